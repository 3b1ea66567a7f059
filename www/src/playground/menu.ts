import { css, html, LitElement } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { base } from "../ui/styles";

export type Action = [text: string, run: () => void];

/** A button that opens a list of actions. */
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
    `,
  ];

  @property() label = "";
  @property({ attribute: false }) actions: Action[] = [];
  @state() private open = false;
  @query(".toggle") private toggle!: HTMLElement;

  override render() {
    // Safari gives a clicked button no focus, which would close the list before the click lands.
    const keepFocus = (event: Event) => event.preventDefault();
    return html`<div @keydown=${this.onKey} @focusout=${this.onFocusOut} @mousedown=${keepFocus}>
      <button class="toggle" aria-expanded=${this.open} @click=${() => this.setOpen(!this.open)}>
        ${this.label}
      </button>
      <div class="actions scroll" ?hidden=${!this.open}>
        ${this.actions.map(([text, run]) => html`<button @click=${() => this.choose(run)}>${text}</button>`)}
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

  private onKey({ key }: KeyboardEvent) {
    if (key === "Escape") this.setOpen(false);
  }

  private onFocusOut({ relatedTarget }: FocusEvent) {
    if (!this.renderRoot.contains(relatedTarget as Node | null)) this.open = false;
  }
}
