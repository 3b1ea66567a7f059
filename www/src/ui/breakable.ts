import { html } from "lit";
import { join } from "lit/directives/join.js";

/** Code that wraps between chained calls or before a first argument, rather than inside a name. */
export function breakable(code: string) {
  return join(code.split(/(?<=[\])])(?=\.)|(?<=\()(?!\))/), html`<wbr />`);
}
