import { html, LitElement, nothing } from "lit";
import { property, query, state } from "lit/decorators.js";
import { ownAt } from "../core/cells";
import { element } from "../ui/element";
import { shorten } from "../ui/format";
import { composes } from "../ui/keys";
import { common } from "../ui/common-styles";
import { watch } from "../ui/watch";
import { cellLook } from "./cell-look";
import { type Column, isStale } from "./column";
import { type Editor, keyAction } from "./grid-keys";
import { columnSpans, ROW_HEIGHT, rowsInView, type Span } from "./grid-layout";
import { gridStyles } from "./grid-styles";
import type { Cursor, Job } from "./job";
import { pieceStyles, Touches } from "./pieces";
import { held, type Pins, pinsOf, roomFor } from "./pins";
import {
  type Block,
  copied,
  fits,
  holdsGuess,
  paste,
  pastedRows,
  selection,
  setSelected,
  shownAt,
} from "./selection";
import { isGuess } from "./verdict";

const MAX_SHOWN = 200;

/** The table. Only the cells in view exist, and one text field moves between them. */
@element("showtell-grid")
export class Grid extends LitElement {
  static override styles = [common, gridStyles, pieceStyles];

  @property({ attribute: false }) job!: Job;
  /** Offered each pasted block, and whether it fits. If it takes it, the grid does not. */
  @property({ attribute: false }) takesTable?: (text: string, fits: boolean) => boolean;
  @state() private view = { top: 0, left: 0, width: 0, height: 0 };
  /** The cell being typed in. */
  @state() private edit?: { cursor: Cursor; mode: Editor["mode"] };
  /** Where the cursor stood when guessed cells were copied. The warning lasts until it moves. */
  @state() private copiedGuessAt?: Cursor;
  @query(".scroll") private scroller!: HTMLElement;
  @query("textarea") private editor?: HTMLTextAreaElement | null;
  #pins: Pins = new Map();
  /** What was last scrolled into view, and beside how much of the pins. */
  #revealed?: { cursor: Cursor; room: string };
  /** Whether the pointer went down on the cursor's cell, so that its click starts an edit. */
  #isSecondClick = false;
  readonly #touches = new Touches(this);
  readonly #resizes = new ResizeObserver(() => this.#measure());

  constructor() {
    super();
    watch(this, () => this.job, ["change", "light"]);
  }

  override connectedCallback() {
    super.connectedCallback();
    this.#resizes.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  /** Puts the keyboard in the cursor's cell. */
  override focus() {
    void this.updateComplete.then(() => this.editor?.focus({ preventScroll: true }));
  }

  override willUpdate() {
    if (this.edit && this.edit.cursor !== this.job.cursor) this.#endEdit();
  }

  override render() {
    const { job, view } = this;
    const layout = columnSpans(job, view.width);
    const { gutter, width } = layout;
    // Each key may bring another program, and typing moves nothing.
    if (!this.edit) this.#pins = pinsOf(job, layout, view.width);
    const spans = layout.spans.map((span, at) => {
      const least = this.#pins.get(job.columns[at] as Column);
      return least ? held(span, least, this.#roomFor(at, gutter), view.left) : span;
    });
    const shown = job.columns.flatMap((column, at) => {
      const span = spans[at];
      const isIn = span && span.left + span.width > view.left && span.left < view.left + view.width;
      return isIn || span?.pin ? [{ column, at, span }] : [];
    });
    const [rows, block] = [rowsInView(view.top, view.height, job.rowCount), selection(job)];
    this.#touches.follow(job, rows);
    // Styles are set as properties: a Content-Security-Policy may forbid the attribute.
    return html`<div class="scroll" part="table" tabindex="-1" @scroll=${this.#measure}>
        <div
          role="grid"
          aria-label=${job.title}
          aria-multiselectable="true"
          aria-rowcount=${job.rowCount + 1}
          aria-colcount=${job.columns.length + 1}
          aria-busy=${job.filled.some(isStale)}
          .style=${`--gutter: ${gutter}px; width: ${width}px; height: ${(job.rowCount + 1) * ROW_HEIGHT}px`}
        >
          <div role="row" class="head" aria-rowindex="1">
            <div role="columnheader" class="gutter"><span class="unseen">Row</span></div>
            ${shown.map(
              ({ column, at, span }) =>
                html`<div
                  role="columnheader"
                  part="header"
                  aria-colindex=${at + 2}
                  class="cell ${column === job.active ? "active" : ""}"
                  data-pin=${span.pin ?? nothing}
                  .style=${place(span)}
                  @click=${() => this.#pick(job.cursor?.row ?? 0, column)}
                >
                  <span class="text">${column.name}</span>
                  ${isGuess(column) ? html`<span class="tag" part="badge">guess</span>` : nothing}
                </div>`,
            )}
          </div>
          ${rows.map(
            (row) =>
              html`<div
                role="row"
                aria-rowindex=${row + 2}
                .style=${`top: ${(row + 1) * ROW_HEIGHT}px`}
              >
                <div role="rowheader" class="gutter number">${row + 1}</div>
                ${shown.map(({ column, at, span }) => this.#renderCell(row, column, at, span, block))}
              </div>`,
          )}
        </div>
        ${this.#renderEditor(spans, width)}
      </div>
      <div aria-live="polite">${this.#renderCopyWarning()}</div>`;
  }

  /** Brings the cursor into view when it moves, and from under a pin that has come since. */
  override updated() {
    const { cursor, columns } = this.job;
    if (!cursor || this.view.width === 0) return;
    const { gutter, spans } = columnSpans(this.job, this.view.width);
    const at = columns.indexOf(cursor.column);
    const [span, { start, end }] = [spans[at], this.#roomFor(at, gutter)];
    const [hasMoved, room] = [cursor !== this.#revealed?.cursor, `${start} ${end}`];
    if (!span || (!hasMoved && room === this.#revealed?.room)) return;
    this.#revealed = { cursor, room };
    const { scroller } = this;
    const top = cursor.row * ROW_HEIGHT;
    if (hasMoved)
      scroller.scrollTop = within(
        scroller.scrollTop,
        top + 2 * ROW_HEIGHT - scroller.clientHeight,
        top,
      );
    if (!this.#pins.has(cursor.column))
      scroller.scrollLeft = within(
        scroller.scrollLeft,
        span.left + span.width - end,
        span.left - start,
      );
  }

  #roomFor(at: number, gutter: number) {
    return roomFor(at, this.job, this.#pins, gutter, this.view.width);
  }

  #renderCopyWarning() {
    if (!this.copiedGuessAt || this.copiedGuessAt !== this.job.cursor) return nothing;
    return html`<p class="message doubt" part="message">What you copied is only a guess.</p>`;
  }

  #renderCell(row: number, column: Column, at: number, span: Span, block: Block) {
    const { job } = this;
    const { state, text, tag, spoken } = cellLook(column, row);
    const isCursor = row === job.cursor?.row && column === job.cursor.column;
    const isSelected = row >= block.top && row <= block.bottom && block.columns.includes(column);
    const invites = isCursor && state === "empty" && !column.filling?.answer;
    const isOutdated = isStale(column) && ownAt(column, row) === null;
    const press = (event: MouseEvent) => {
      event.preventDefault();
      this.#isSecondClick = isCursor && !job.anchor && this.editor?.matches(":focus") === true;
      if (!this.#isSecondClick) this.#pick(row, column, event.shiftKey);
    };
    const drag = ({ buttons }: MouseEvent) => {
      if (buttons === 1 && !this.edit && !isCursor && this.editor?.matches(":focus"))
        job.moveTo(row, column, true);
    };
    // One unit for one, so that the marks keep their places.
    const visible = shorten(text, MAX_SHOWN).replace(/\r/g, "\u200b").replace(/\n/g, "↵");
    return html`<div
      role="gridcell"
      part="cell ${state} ${state === "guess" ? "doubtful" : ""}"
      aria-colindex=${at + 2}
      aria-selected=${isSelected}
      data-state=${state}
      data-pin=${span.pin ?? nothing}
      class="cell ${isOutdated ? "stale" : ""} ${isSelected && job.anchor ? "ranged" : ""}"
      .style=${place(span)}
      @mousedown=${press}
      @mouseenter=${drag}
      @click=${() => this.#isSecondClick && this.#editInPlace()}
    >
      <span class="text" data-hint=${invites ? "Type here" : nothing}
        >${this.#touches.marked(job, column, row, visible)}</span
      >
      ${spoken ? html`<span class="unseen">${spoken}</span>` : nothing}
      ${tag ? html`<span class="tag">${tag}</span>` : nothing}
    </div>`;
  }

  #renderEditor(spans: Span[], width: number) {
    const { cursor, columns, rowCount } = this.job;
    const span = cursor && spans[columns.indexOf(cursor.column)];
    if (!span || rowCount === 0) return nothing;
    const { text, tag, spoken } = cellLook(cursor.column, cursor.row);
    const where = `${cursor.column.name}, row ${cursor.row + 1}`;
    const what = [where, shorten(text, MAX_SHOWN) || "empty", spoken, tag]
      .filter(Boolean)
      .join(": ");
    // The focus stays in one field, so a screen reader must be told of each move.
    return html`<div
        class="lane"
        .style=${`top: ${(cursor.row + 1) * ROW_HEIGHT}px; width: ${width}px`}
      >
        <textarea
          rows="1"
          wrap="off"
          dir="auto"
          spellcheck="false"
          autocapitalize="off"
          autocomplete="off"
          aria-label=${where}
          class=${this.edit ? "editing" : ""}
          data-pin=${span.pin ?? nothing}
          .style=${place(span)}
          @input=${this.#onInput}
          @compositionend=${this.#onInput}
          @keydown=${this.#onKey}
          @beforecopy=${this.#offerCopy}
          @beforecut=${this.#offerCopy}
          @copy=${this.#onCopy}
          @cut=${this.#onCopy}
          @paste=${this.#onPaste}
          @blur=${this.#endEdit}
        ></textarea>
      </div>
      <span class="unseen" aria-live="polite">${this.edit ? nothing : what}</span>`;
  }

  #measure() {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = this.scroller;
    this.view = { top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight };
  }

  #pick(row: number, column: Column, extending = false) {
    this.#endEdit();
    this.job.moveTo(row, column, extending);
    this.editor?.focus({ preventScroll: true });
  }

  #editInPlace() {
    const { cursor } = this.job;
    if (this.edit || !cursor || !this.editor) return;
    this.edit = { cursor, mode: "caret" };
    this.editor.value = shownAt(cursor.column, cursor.row);
  }

  #endEdit() {
    this.edit = undefined;
    if (this.editor) this.editor.value = "";
  }

  #insert(text: string) {
    this.editor?.setRangeText(text, this.editor.selectionStart, this.editor.selectionEnd, "end");
    this.#onInput();
  }

  /** What an input method is still composing is shown, but is no example yet. */
  #onInput(event?: Partial<InputEvent>) {
    const { cursor } = this.job;
    const value = this.editor?.value || null;
    if (!cursor || (!this.edit && value === null)) return;
    const edit = (this.edit ??= { cursor, mode: "typing" });
    if (event?.isComposing) return;
    this.job.write([[cursor.column, cursor.row, value]], edit);
  }

  /** WebKit copies from an empty field only if this event is cancelled. */
  #offerCopy(event: Event) {
    if (!this.edit) event.preventDefault();
  }

  #onCopy(event: ClipboardEvent) {
    if (this.edit) return;
    event.preventDefault();
    event.clipboardData?.setData("text/plain", copied(this.job));
    this.copiedGuessAt = holdsGuess(this.job) ? this.job.cursor : undefined;
    if (event.type === "cut") setSelected(this.job, () => null);
  }

  #onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain");
    if (!text) return;
    event.preventDefault();
    event.stopPropagation();
    // Spreadsheets end even a single cell with a line break.
    if (this.edit) return this.#insert(text.replace(/\r?\n$/, ""));
    const rows = pastedRows(text);
    const isBlock = rows.length > 1 || rows[0]?.length !== 1;
    if (!isBlock || !this.takesTable?.(text, fits(this.job, rows))) paste(this.job, rows);
  }

  #onKey(event: KeyboardEvent) {
    const { job, edit } = this;
    if (!job.cursor || composes(event)) return;
    const action = keyAction(event, job, job.cursor, {
      mode: edit?.mode,
      pageRows: Math.max(1, Math.floor(this.view.height / ROW_HEIGHT) - 2),
      begin: () => this.#editInPlace(),
      cancel: () => {
        this.#endEdit();
        if (edit) job.history.cancel(edit);
      },
      breakLine: () => this.#insert("\n"),
    });
    if (!action) return;
    event.preventDefault();
    action();
  }
}

function place({ left, width }: Span): string {
  return `left: ${left}px; width: ${width}px`;
}

/** Where they conflict, `most` wins. */
function within(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(value, least));
}
