import { html } from "lit";

/** Code that wraps between chained calls or before a first argument, rather than inside a name. */
export function breakable(code: string) {
  const parts = code.split(/(?<=[\])])(?=\.)|(?<=\()(?!\))/);
  return parts.map((part, at) => (at === 0 ? part : html`<wbr />${part}`));
}
