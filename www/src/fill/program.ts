import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { sentence } from "../core/failure";
import type { SavedColumn, Target } from "../core/fill-types";
import { prior } from "../core/services";
import { errorMessage } from "../ui/controls";
import { base } from "../ui/styles";
import { breakable } from "../ui/breakable";

type Form = "readable" | Target;
const FORMS: [Form, string][] = [
  ["readable", "Readable"],
  ["python", "Python"],
  ["sql", "SQL"],
  ["formula", "Formula"],
];

/** A program, in its readable form or as code to copy. */
@customElement("showtell-program")
export class Program extends LitElement {
  static override styles = [
    base,
    css`
      .stack {
        gap: 8px;
      }
      .forms {
        gap: 2px;
      }
      pre {
        max-height: 20em;
        padding: 10px 12px;
        border-radius: 7px;
        background: var(--st-sunken);
      }
      pre.python {
        white-space: pre;
      }
    `,
  ];

  @property({ attribute: false }) saved!: SavedColumn;
  @property() name = "";
  /** A formula names cells by their place among these. */
  @property({ attribute: false, hasChanged: (a, b) => JSON.stringify(a) !== JSON.stringify(b) })
  headers: string[] = [];
  @state() private form: Form = "readable";
  @state() private shown: { code?: string; error?: string; copied?: boolean } = {};

  override willUpdate(changed: PropertyValues) {
    if (![...changed.keys()].some((key) => key !== "shown")) return;
    const shown = (this.shown = this.form === "readable" ? { code: this.saved.text } : {});
    if (this.form === "readable") return;
    void prior
      .call("export", { ...this.saved, name: this.name }, this.form, this.headers)
      .then(
        (code) => ({ code }),
        (error: unknown) => ({ error: sentence(error) }),
      )
      .then((result) => {
        if (this.shown === shown) this.shown = result;
      });
  }

  override render() {
    const { code, error, copied } = this.shown;
    return html`<div class="stack">
      <div class="row spread">
        <div class="row forms" role="group" aria-label="Form of the program">
          ${FORMS.map(([form, text]) => html`<button class="small quiet" aria-pressed=${form === this.form} @click=${() => (this.form = form)}>${text}</button>`)}
        </div>
        <button class="small" ?disabled=${code === undefined} @click=${this.copy}>
          ${copied ? "Copied" : "Copy"}
        </button>
      </div>
      ${code === undefined ? nothing : html`<pre class="scroll ${this.form}" tabindex="0">${this.form === "readable" ? breakable(code) : code}</pre>`}
      ${errorMessage(error)}
    </div>`;
  }

  private async copy() {
    const { shown } = this;
    try {
      await navigator.clipboard.writeText(shown.code ?? "");
      if (this.shown === shown) this.shown = { code: shown.code, copied: true };
    } catch {
      this.shown = {
        code: this.shown.code,
        error: "The browser refused to copy: select the text instead.",
      };
    }
  }
}
