import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";

/** A labelled drop-down list. An option is a value, or a value and its text. */
export function picker<T extends string | number>(
  label: string,
  options: readonly (T | readonly [T, string])[],
  value: T,
  pick: (value: T) => void,
) {
  const pairs = options.map((option) =>
    typeof option === "object" ? option : ([option, String(option)] as const),
  );
  const change = (event: Event) => {
    const pair = pairs[(event.target as HTMLSelectElement).selectedIndex];
    if (pair) pick(pair[0]);
  };
  return html`<label>
    <span>${label}</span>
    <select aria-label=${label} @change=${change}>
      ${pairs.map(([own, text]) => html`<option value=${own} .selected=${live(own === value)}>${text}</option>`)}
    </select>
  </label>`;
}

export function errorMessage(message: string | undefined) {
  return message ? html`<p class="message error" role="alert">${message}</p>` : nothing;
}

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
