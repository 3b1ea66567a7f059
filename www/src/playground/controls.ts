import { css, html, nothing } from "lit";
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

export const controlStyles = css`
  [role="tablist"] {
    display: flex;
    gap: 20px;
    border-bottom: 1px solid var(--st-line);
  }
  button[role="tab"] {
    margin-bottom: -1px;
    padding: 2px 0 8px;
    border-width: 0 0 2px;
    border-color: transparent;
    border-radius: 0;
    background: none;
    color: var(--st-muted);
    font-weight: 600;
  }
  button[role="tab"][aria-selected="true"] {
    border-color: var(--st-accent);
    color: var(--st-ink);
  }
  [role="tabpanel"] {
    min-height: 220px;
  }
  .stepper input {
    flex: 1 1 6em;
    min-width: 0;
    max-width: 26em;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    font-size: 13px;
  }
  th,
  td {
    padding: 4px 10px 4px 0;
    border-bottom: 1px solid var(--st-line);
    text-align: left;
  }
  th {
    color: var(--st-muted);
    font-weight: 400;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 300px), 1fr));
    align-items: start;
    gap: 12px 20px;
  }
`;

/** The ARIA tabs pattern, with the chosen tab's panel. */
export function tabs<T extends string>(
  names: readonly T[],
  shown: T,
  show: (name: T) => void,
  panel: unknown,
) {
  const onKey = ({ key, currentTarget }: KeyboardEvent) => {
    const at = names.indexOf(shown);
    const next = { ArrowRight: (at + 1) % names.length, ArrowLeft: at - 1, Home: 0, End: -1 }[key];
    if (next === undefined) return;
    const tab = Array.from((currentTarget as Element).querySelectorAll("button")).at(next);
    tab?.focus();
    tab?.click();
  };
  return html`<div role="tablist" aria-label="How it was found" @keydown=${onKey}>
      ${names.map((name) => html`<button role="tab" aria-selected=${name === shown} tabindex=${name === shown ? 0 : -1} @click=${() => show(name)}>${name}</button>`)}
    </div>
    <div role="tabpanel" aria-label=${shown}>${panel}</div>`;
}

/** Steps are counted from 0, and shown from 1. */
export function stepper(at: number, steps: number, go: (step: number) => void) {
  const by = (step: number) => () => go(Math.max(0, Math.min(at + step, steps - 1)));
  return html`<div class="row stepper">
    <button class="small" aria-label="Previous step" @click=${by(-1)}>←</button>
    <button class="small" aria-label="Next step" @click=${by(1)}>→</button>
    <input
      type="range"
      aria-label="Step"
      min="1"
      max=${steps}
      .value=${live(String(at + 1))}
      @input=${(event: Event) => go(Number(valueOf(event)) - 1)}
    />
    <span class="muted number">Step ${at + 1} of ${steps}</span>
  </div>`;
}

export function errorMessage(message: string | undefined, retry?: () => void) {
  if (!message) return nothing;
  return html`<div class="message error row spread">
    <p role="alert">${message}</p>
    ${retry ? html`<button class="small" @click=${retry}>Try again</button>` : nothing}
  </div>`;
}

export function valueOf(event: Event): string {
  return (event.target as HTMLInputElement).value;
}
