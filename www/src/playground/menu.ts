import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, queryAll, state } from "lit/decorators.js";
import { base } from "../ui/styles";

export type Action = [text: string, run: () => void];

/** A setting that bears on the actions. */
export interface Choice {
  text: string;
  isOn: boolean;
  set: (isOn: boolean) => void;
}

/** A button that opens a list of actions, through which the arrow keys move. */
@customElement("showtell-menu")
export class Menu extends LitElement {
  static override styles = [
    base,
    css`
      :host {
        position: relative;
      }
      .toggle {
        width: 100%;
        white-space: nowrap;
      }
      .toggle::after {
        content: "";
        display: inline-block;
        width: 6px;
        height: 6px;
        margin: 0 2px 3px 8px;
        border: solid currentColor;
        border-width: 0 1.5px 1.5px 0;
        rotate: 45deg;
      }
      .actions {
        position: absolute;
        top: calc(100% + 4px);
        right: 0;
        z-index: 5;
        display: grid;
        width: max-content;
        min-width: 100%;
        max-width: 80vw;
        max-height: 60vh;
        padding: 4px;
        border: 1px solid var(--st-line);
        border-radius: 10px;
        background: var(--st-surface);
        box-shadow: 0 6px 20px rgb(0 0 0 / 0.14);
      }
      .actions button {
        border-color: transparent;
        text-align: left;
      }
      .actions label {
        min-height: 36px;
        margin-top: 4px;
        padding: 4px 10px 0 6px;
        border-top: 1px solid var(--st-line);
        cursor: pointer;
      }
    `,
  ];

  @property() label = "";
  @property({ attribute: false }) actions: Action[] = [];
  @property({ attribute: false }) choice?: Choice;
  @state() private open = false;
  @query(".toggle") private toggle!: HTMLElement;
  @queryAll(".actions :is(button, input)") private items!: NodeListOf<HTMLElement>;

  override render() {
    // Safari gives a clicked button no focus, which would close the list before the click lands.
    const keepFocus = (event: Event) => event.preventDefault();
    return html`<div @keydown=${this.onKey} @focusout=${this.onFocusOut} @mousedown=${keepFocus}>
      <button class="toggle" aria-expanded=${this.open} @click=${() => this.setOpen(!this.open)}>
        ${this.label}
      </button>
      <div class="actions scroll" ?hidden=${!this.open}>
        ${this.actions.map(([text, run]) => html`<button @click=${() => this.choose(run)}>${text}</button>`)}
        ${this.choice ? renderChoice(this.choice) : nothing}
      </div>
    </div>`;
  }

  private setOpen(open: boolean) {
    this.toggle.focus();
    this.open = open;
  }

  private choose(run: () => void) {
    this.setOpen(false);
    run();
  }

  private onKey(event: KeyboardEvent) {
    if (event.key === "Escape") this.setOpen(false);
    const place = this.placeAfter(event.key);
    if (place === undefined) return;
    event.preventDefault();
    this.open = true;
    void this.updateComplete.then(() => [...this.items].at(place)?.focus());
  }

  /** Where a key takes the focus; -1 is the last item. The arrows go round, and open a closed list. */
  private placeAfter(key: string): number | undefined {
    const at = [...this.items].findIndex((item) => item === this.shadowRoot?.activeElement);
    const arrows = { ArrowDown: (at + 1) % this.items.length, ArrowUp: Math.max(at, 0) - 1 };
    const places: Record<string, number> = this.open ? { ...arrows, Home: 0, End: -1 } : arrows;
    return places[key];
  }

  private onFocusOut({ relatedTarget }: FocusEvent) {
    if (!this.renderRoot.contains(relatedTarget as Node | null)) this.open = false;
  }
}

function renderChoice({ text, isOn, set }: Choice) {
  return html`<label>
    <input type="checkbox" .checked=${isOn} @change=${() => set(!isOn)} />${text}
  </label>`;
}
