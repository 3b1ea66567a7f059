import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { sentence } from "../../core/failure";
import { prior } from "../../core/services";
import type { FilledColumn } from "../../fill/column";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { valueOf } from "../controls";
import type { PlaygroundJob } from "./playground-job";

/** What the parser says of a text, among these inputs. */
interface Check {
  key: string;
  error: Promise<string | undefined>;
}

/**
 * A column's program as text. What is typed is the column's draft, and takes over once it is a
 * program. It fires "close" when it is no longer wanted.
 */
@customElement("showtell-program-editor")
export class ProgramEditor extends LitElement {
  static override styles = [
    base,
    css`
      .stack {
        gap: 8px;
      }
      textarea {
        max-height: 20em;
        padding: 10px 12px;
        border-radius: 7px;
        background: var(--st-sunken);
        font: 13px/1.55 var(--st-mono);
        resize: vertical;
      }
    `,
  ];

  @property({ attribute: false }) job!: PlaygroundJob;
  @property({ attribute: false }) column!: FilledColumn;
  @state() private error?: string;
  /** Whether the draft is known to be out of force, and is not just waiting for the parser. */
  @state() private isHeld = true;
  @query("textarea") private field!: HTMLElement;
  /** The program that this editor last saw or set. All its changes are one step to undo. */
  private edit!: { edited?: string; learned: string };
  private check?: Check;

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override focus() {
    void this.updateComplete.then(() => this.field.focus());
  }

  /** It stays open on text that is no program, which closing would hide. */
  async finish() {
    // The last error may have been that of a download.
    this.check = undefined;
    await this.enforce();
    if (this.column.filling.draft === undefined) this.close();
    else this.focus();
  }

  /** It may hear of its column's removal before it is taken away, and of other changes after. */
  override shouldUpdate() {
    return this.isConnected && this.column === this.job.active;
  }

  override willUpdate() {
    const { settings, answer, draft } = this.column.filling;
    const isOverruled = this.hasUpdated && this.edit.edited !== settings.edited;
    if (!this.hasUpdated || isOverruled)
      this.edit = { edited: settings.edited, learned: answer?.saved?.text ?? "" };
    // Until something is typed, it follows the examples.
    if (draft === undefined && settings.edited === undefined && answer?.saved)
      this.edit.learned = answer.saved.text;
    if (isOverruled) this.close();
    if (draft === undefined) this.error = this.check = undefined;
    else void this.errorIn(draft);
  }

  override render() {
    const { draft, settings } = this.column.filling;
    return html`<div class="stack">
      <textarea
        rows="4"
        aria-label="Program text"
        aria-invalid=${this.error !== undefined}
        spellcheck="false"
        autocapitalize="off"
        .value=${live(draft ?? settings.edited ?? this.edit.learned)}
        @input=${this.onInput}
      ></textarea>
      ${draft !== undefined && this.isHeld ? this.renderHeld() : nothing}
      ${this.error ? html`<p class="message error" role="alert">${this.error}</p>` : nothing}
    </div>`;
  }

  private renderHeld() {
    const discard = () => {
      this.job.setDraft(this.column, undefined);
      this.close();
    };
    return html`<div class="row spread">
      <p class="muted">This text is kept, but does not fill the column.</p>
      <button class="small" @click=${discard}>Discard it</button>
    </div>`;
  }

  private onInput(event: Event) {
    this.isHeld = this.error !== undefined;
    this.job.setDraft(this.column, valueOf(event), this.edit);
    void this.enforce();
  }

  /** Puts the draft in force, if it is a program. Otherwise the last one stays. */
  private async enforce() {
    const { job, column, edit } = this;
    const { filling } = column;
    const { draft } = filling;
    if (draft === undefined) return;
    const error = await this.errorIn(draft);
    if (column.filling !== filling || filling.draft !== draft) return;
    this.isHeld = true;
    if (error) return;
    edit.edited = draft;
    job.configure(column, { edited: draft }, edit);
  }

  /** Asks the parser once for each text, and shows what it says of the latest. */
  private async errorIn(text: string): Promise<string | undefined> {
    const names = this.column.filling.inputs.map(({ name }) => name);
    const key = JSON.stringify([text, names]);
    if (this.check?.key !== key)
      this.check = { key, error: prior.call("parse", text, names).then(() => undefined, sentence) };
    const { check } = this;
    const error = await check.error;
    if (check === this.check) this.error = error;
    return error;
  }

  private close() {
    this.dispatchEvent(new Event("close"));
  }
}
