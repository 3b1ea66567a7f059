import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import type { FilledColumn } from "../../fill/column";
import { pieceStyles, programText } from "../../fill/pieces";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { errorMessage } from "../controls";
import "../copy";
import { Exporter, type Language } from "./exporter";
import type { PlaygroundJob } from "./playground-job";
import "./program-editor";
import type { ProgramEditor } from "./program-editor";

type Form = "readable" | Language;
const FORMS: [Form, string][] = [
  ["readable", "Readable"],
  ["python", "Python"],
  ["sql", "SQL"],
  ["formula", "Formula"],
];

/** The active column's program: to read, to edit, or as code to copy. */
@customElement("showtell-program")
export class Program extends LitElement {
  static override styles = [
    base,
    pieceStyles,
    css`
      .stack {
        gap: 8px;
      }
      .forms {
        gap: 2px;
      }
      .text {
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

  @property({ attribute: false }) job!: PlaygroundJob;
  @property({ attribute: false }) column!: FilledColumn;
  @state() private form: Form = "readable";
  @state() private isEditing = false;
  @query("showtell-program-editor") private editor?: ProgramEditor | null;
  private readonly exporter = new Exporter(this);

  constructor() {
    super();
    watch(this, () => this.job, ["change", "light"]);
  }

  /** It may hear of its column's removal before its parent takes it away. */
  override shouldUpdate() {
    return this.column === this.job.active;
  }

  override willUpdate() {
    const { form, column, job } = this;
    // Text that is not in force stays in sight, and the editor does not close as it is mended.
    if (column.filling.draft !== undefined && form === "readable") this.isEditing = true;
    if (column.filling.settings.kept) this.isEditing = false;
    if (form !== "readable") this.exporter.ask(form, job, column);
  }

  override render() {
    const { form, column, isEditing } = this;
    const { answer, settings } = column.filling;
    const isExported = form !== "readable" && answer?.saved;
    const { code, error } = isExported
      ? this.exporter.result
      : { code: answer?.saved?.text, error: undefined };
    const isGuess = answer?.saved?.guess === true;
    const show = (next: Form) => () => ([this.form, this.isEditing] = [next, false]);
    return html`<div class="stack">
      <div class="row spread">
        <div class="row forms" role="group" aria-label="Form of the program">
          ${FORMS.map(([own, text]) => html`<button class="small quiet" aria-pressed=${own === form} @click=${show(own)}>${text}</button>`)}
        </div>
        <div class="row">
          ${settings.kept ? nothing : html`<button class="small" @click=${isEditing ? this.finish : this.edit}>${isEditing ? "Done" : "Edit"}</button>`}
          <showtell-copy
            .text=${code}
            .done=${isGuess ? "Copied a guess" : "Copied"}
          ></showtell-copy>
        </div>
      </div>
      ${isGuess && !isEditing ? html`<p class="message doubt answer">This program is <b>only a guess</b>.</p>` : nothing}
      ${
        isEditing
          ? html`<showtell-program-editor
              .job=${this.job}
              .column=${column}
              @close=${() => (this.isEditing = false)}
            ></showtell-program-editor>`
          : html`${isExported ? this.exporter.renderChoices(form, this.job) : nothing}
            ${this.renderCode(code)} ${errorMessage(error)}`
      }
    </div>`;
  }

  private renderCode(code?: string) {
    if (!this.column.filling.answer?.saved) return html`<slot></slot>`;
    if (this.form === "readable")
      return html`<div class="text scroll answer">${programText(this.job)}</div>`;
    if (code === undefined) return nothing;
    // Other code says it in a comment.
    const note = this.form === "formula" ? this.exporter.result.note : undefined;
    return html`<pre class="text scroll answer ${this.form}" tabindex="0">${code}</pre>
      ${note ? html`<p class="muted">${note}</p>` : nothing}`;
  }

  private async edit() {
    [this.form, this.isEditing] = ["readable", true];
    await this.updateComplete;
    this.editor?.focus();
  }

  private finish() {
    void this.editor?.finish();
  }
}
