import { html, LitElement } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { base } from "../ui/styles";

/** A button that copies its text. */
@customElement("showtell-copy")
export class Copy extends LitElement {
  static override styles = base;

  @property({ attribute: false }) text?: string;
  /** What it says once it has copied. */
  @property({ attribute: false }) done = "Copied";
  @state() private last?: { text: string; outcome: string };

  override render() {
    const { text, last } = this;
    return html`<button
      class="small"
      aria-live="polite"
      ?disabled=${text === undefined}
      @click=${this.copy}
    >
      ${last && last.text === text ? last.outcome : "Copy"}
    </button>`;
  }

  private async copy() {
    const { text = "" } = this;
    try {
      await navigator.clipboard.writeText(text);
      this.last = { text, outcome: this.done };
    } catch {
      this.last = { text, outcome: "Refused: select the text instead" };
    }
  }
}
