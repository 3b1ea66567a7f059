import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentence } from "../../core/failure";
import type { SavedColumn, Target } from "../../core/fill-types";
import { prior } from "../../core/services";
import type { FilledColumn } from "../../fill/column";
import type { Job } from "../../fill/job";
import { pieceStyles, programText } from "../../fill/pieces";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { errorMessage, valueOf } from "../controls";
import "../copy";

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
      .text,
      textarea {
        max-height: 20em;
        padding: 10px 12px;
        border-radius: 7px;
        background: var(--st-sunken);
      }
      textarea {
        font: 13px/1.55 var(--st-mono);
        resize: vertical;
      }
      pre.python {
        white-space: pre;
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @property({ attribute: false }) column!: FilledColumn;
  @state() private form: Form = "readable";
  @state() private exported: { saved?: SavedColumn; key?: string; code?: string; error?: string } =
    {};
  /** What is being typed, and the column's own setting when it last ran. */
  @state() private draft?: { text: string; edited?: string; error?: string };
  @query("textarea") private field?: HTMLElement | null;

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
    if (this.draft?.edited !== column.filling.settings.edited) this.draft = undefined;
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
    const { draft, form, column } = this;
    const { answer, settings } = column.filling;
    const { code, error } =
      form === "readable" || !answer?.saved
        ? { code: answer?.saved?.text, error: undefined }
        : this.exported;
    const isGuess = answer?.saved?.guess === true;
    const show = (next: Form) => () => ([this.form, this.draft] = [next, undefined]);
    return html`<div class="stack">
      <div class="row spread">
        <div class="row forms" role="group" aria-label="Form of the program">
          ${FORMS.map(([own, text]) => html`<button class="small quiet" aria-pressed=${own === form} @click=${show(own)}>${text}</button>`)}
        </div>
        <div class="row">
          ${settings.kept ? nothing : html`<button class="small" @click=${this.toggleEdit}>${draft ? "Done" : "Edit"}</button>`}
          <showtell-copy
            .text=${code}
            .done=${isGuess ? "Copied a guess" : "Copied"}
          ></showtell-copy>
        </div>
      </div>
      ${isGuess && !draft ? html`<p class="message doubt answer">This program is <b>only a guess</b>.</p>` : nothing}
      ${
        draft
          ? html`<textarea
              rows="4"
              aria-label="Program text"
              spellcheck="false"
              autocapitalize="off"
              .value=${draft.text}
              @input=${this.onInput}
            ></textarea>`
          : this.renderCode(code)
      }
      ${errorMessage(draft ? draft.error : error)}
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

  private async toggleEdit() {
    const {
      answer,
      settings: { edited },
    } = this.column.filling;
    this.draft = this.draft ? undefined : { text: edited ?? answer?.saved?.text ?? "", edited };
    this.form = "readable";
    await this.updateComplete;
    this.field?.focus();
  }

  /** While the text is not a program, the last one that was stays in force. */
  private async onInput(event: Event) {
    const [text, { filling }] = [valueOf(event), this.column];
    const draft = (this.draft = { ...this.draft, text });
    const error = await prior
      .call(
        "parse",
        text,
        filling.inputs.map(({ name }) => name),
      )
      .then(() => undefined, sentence);
    if (this.draft !== draft) return;
    if (!error) this.job.configure(this.column, { edited: text });
    this.draft = { text, error, edited: filling.settings.edited };
  }
}
