import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentence } from "../../core/failure";
import type { SavedColumn, Target } from "../../core/fill-types";
import { prior } from "../../core/services";
import type { FilledColumn } from "../../fill/column";
import { pieceStyles, programText } from "../../fill/pieces";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { errorMessage } from "../controls";
import "../copy";
import type { PlaygroundJob } from "./playground-job";
import "./program-editor";
import type { ProgramEditor } from "./program-editor";

type Form = "readable" | Target;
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
  @state() private exported: { saved?: SavedColumn; key?: string; code?: string; error?: string } =
    {};
  @state() private isEditing = false;
  @query("showtell-program-editor") private editor?: ProgramEditor | null;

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
    const [saved, headers] = [column.filling.answer?.saved, job.columns.map(({ name }) => name)];
    const key = JSON.stringify([form, headers]);
    if (
      !saved ||
      form === "readable" ||
      (saved === this.exported.saved && key === this.exported.key)
    )
      return;
    const asked = (this.exported = { saved, key });
    void prior
      .call("export", { ...saved, name: column.name }, form, headers)
      .then(
        (code) => ({ code }),
        (error: unknown) => ({ error: sentence(error) }),
      )
      .then((result) => {
        if (this.exported === asked) this.exported = { ...asked, ...result };
      });
  }

  override render() {
    const { form, column, isEditing } = this;
    const { answer, settings } = column.filling;
    const { code, error } =
      form === "readable" || !answer?.saved
        ? { code: answer?.saved?.text, error: undefined }
        : this.exported;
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
          : html`${this.renderCode(code)} ${errorMessage(error)}`
      }
    </div>`;
  }

  private renderCode(code?: string) {
    if (!this.column.filling.answer?.saved) return html`<slot></slot>`;
    if (this.form === "readable")
      return html`<div class="text scroll answer">${programText(this.job)}</div>`;
    return code === undefined
      ? nothing
      : html`<pre class="text scroll answer ${this.form}" tabindex="0">${code}</pre>`;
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
