import { html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import { shorten } from "../ui/format";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";
import { cellLook } from "./cell-look";
import { type Column, isStale, valueAt } from "./column";
import { columnSpans, ROW_HEIGHT, rowsInView, type Span } from "./grid-layout";
import { gridStyles } from "./grid-styles";
import type { Cursor, Job } from "./job";

/** The table. Only the cells in view exist, and one text field moves between them. */
@customElement("showtell-grid")
export class Grid extends LitElement {
  static override styles = [base, gridStyles];

  @property({ attribute: false }) job!: Job;
  @state() private view = { top: 0, left: 0, width: 0, height: 0 };
  /** The cell being typed in, with what Escape brings back. */
  @state() private edit?: { cursor: Cursor; before: string | null };
  @query(".scroll") private scroller!: HTMLElement;
  @query("textarea") private editor?: HTMLTextAreaElement | null;
  private revealed?: Cursor;
  private readonly resizes = new ResizeObserver(() => this.measure());

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override connectedCallback() {
    super.connectedCallback();
    this.resizes.observe(this);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.resizes.disconnect();
  }

  /** Puts the keyboard in the cursor's cell. */
  override focus() {
    void this.updateComplete.then(() => this.editor?.focus({ preventScroll: true }));
  }

  override willUpdate() {
    if (this.edit && this.edit.cursor !== this.job.cursor) this.endEdit();
  }

  override render() {
    const { job, view } = this;
    const { gutter, spans, width } = columnSpans(job, view.width);
    const shown = job.columns.flatMap((column, at) => {
      const span = spans[at];
      const isIn = span && span.left + span.width > view.left && span.left < view.left + view.width;
      return isIn ? [{ column, at, span }] : [];
    });
    const gutterStyle = styleMap({ width: `${gutter}px` });
    const size = { width: `${width}px`, height: `${(job.rowCount + 1) * ROW_HEIGHT}px` };
    return html`<div class="scroll" tabindex="-1" @scroll=${this.measure}>
      <div
        role="grid"
        aria-label=${job.title}
        aria-rowcount=${job.rowCount + 1}
        aria-colcount=${job.columns.length + 1}
        aria-busy=${job.filled.some(isStale)}
        style=${styleMap(size)}
      >
        <div role="row" class="head" aria-rowindex="1">
          <div role="columnheader" class="gutter" aria-label="Row" style=${gutterStyle}></div>
          ${shown.map(
            ({ column, at, span }) =>
              html`<div
                role="columnheader"
                aria-colindex=${at + 2}
                class=${classMap({ cell: true, active: column === job.active })}
                style=${place(span)}
                @click=${() => this.pick(job.cursor?.row ?? 0, column)}
              >
                <span class="text">${column.name}</span>
              </div>`,
          )}
        </div>
        ${rowsInView(view.top, view.height, job.rowCount).map(
          (row) =>
            html`<div
              role="row"
              aria-rowindex=${row + 2}
              style=${styleMap({ top: `${(row + 1) * ROW_HEIGHT}px` })}
            >
              <div role="rowheader" class="gutter number" style=${gutterStyle}>${row + 1}</div>
              ${shown.map(({ column, at, span }) => this.renderCell(row, column, at, span))}
            </div>`,
        )}
      </div>
      ${this.renderEditor(spans)}
    </div>`;
  }

  override updated() {
    const { cursor } = this.job;
    if (!cursor || cursor === this.revealed || this.view.width === 0) return;
    this.revealed = cursor;
    const { gutter, spans } = columnSpans(this.job, this.view.width);
    const span = spans[this.job.columns.indexOf(cursor.column)];
    if (!span) return;
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = this.scroller;
    const top = cursor.row * ROW_HEIGHT;
    this.scroller.scrollTo(
      Math.min(span.left - gutter, Math.max(scrollLeft, span.left + span.width - clientWidth)),
      Math.min(top, Math.max(scrollTop, top + 2 * ROW_HEIGHT - clientHeight)),
    );
  }

  private renderCell(row: number, column: Column, at: number, span: Span) {
    const { state, text, tag } = cellLook(column, row);
    const isCursor = row === this.job.cursor?.row && column === this.job.cursor.column;
    const invites = isCursor && state === "empty" && !column.filling?.answer;
    const stale = isStale(column) && column.cells[row] === null;
    return html`<div
      role="gridcell"
      aria-colindex=${at + 2}
      aria-selected=${isCursor}
      data-state=${state}
      class=${classMap({ cell: true, stale })}
      style=${place(span)}
      @mousedown=${(event: Event) => event.preventDefault()}
      @click=${() => this.pick(row, column)}
    >
      <span class="text" data-hint=${invites ? "Type here" : nothing}
        >${shorten(text, 200).replace(/\r\n?|\n/g, "↵")}</span
      >
      ${tag ? html`<span class="tag">${tag}</span>` : nothing}
    </div>`;
  }

  private renderEditor(spans: Span[]) {
    const { cursor, columns, rowCount } = this.job;
    const span = cursor && spans[columns.indexOf(cursor.column)];
    if (!span || rowCount === 0) return nothing;
    const { text, tag } = cellLook(cursor.column, cursor.row);
    const label = [`${cursor.column.name}, row ${cursor.row + 1}`];
    if (!this.edit) label.push(shorten(text, 200) || "empty", ...(tag ? [tag] : []));
    return html`<textarea
      rows="1"
      wrap="off"
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      aria-label=${label.join(": ")}
      class=${classMap({ editing: Boolean(this.edit) })}
      style=${place(span, { top: `${(cursor.row + 1) * ROW_HEIGHT}px` })}
      @input=${this.onInput}
      @keydown=${this.onKey}
      @click=${this.editInPlace}
      @copy=${this.onCopy}
      @paste=${this.onPaste}
      @blur=${this.endEdit}
    ></textarea>`;
  }

  private measure() {
    const { scrollTop, scrollLeft, clientWidth, clientHeight } = this.scroller;
    this.view = { top: scrollTop, left: scrollLeft, width: clientWidth, height: clientHeight };
  }

  private pick(row: number, column: Column) {
    this.endEdit();
    this.job.moveTo(row, column);
    this.editor?.focus({ preventScroll: true });
  }

  private beginEdit(cursor: Cursor) {
    this.edit ??= { cursor, before: cursor.column.cells[cursor.row] ?? null };
  }

  private editInPlace() {
    const { cursor } = this.job;
    if (this.edit || !cursor || !this.editor) return;
    this.beginEdit(cursor);
    this.editor.value = valueAt(cursor.column, cursor.row);
  }

  private endEdit() {
    this.edit = undefined;
    if (this.editor) this.editor.value = "";
  }

  private onInput() {
    const { cursor } = this.job;
    if (!cursor) return;
    this.beginEdit(cursor);
    this.job.setCell(cursor.row, cursor.column, this.editor?.value || null);
  }

  private onCopy(event: ClipboardEvent) {
    const { cursor } = this.job;
    if (this.edit || !cursor) return;
    event.clipboardData?.setData("text/plain", valueAt(cursor.column, cursor.row));
    event.preventDefault();
  }

  /** One value goes in the cell. Several are a table, which is left to the element above. */
  private onPaste(event: ClipboardEvent) {
    // Spreadsheets end even a single cell with a line break.
    const text = (event.clipboardData?.getData("text/plain") ?? "").replace(/\r?\n$/, "");
    if (!this.editor || !text || (!this.edit && /[\t\n]/.test(text))) return;
    event.preventDefault();
    event.stopPropagation();
    this.editor.setRangeText(text, this.editor.selectionStart, this.editor.selectionEnd, "end");
    this.onInput();
  }

  private onKey(event: KeyboardEvent) {
    const { cursor } = this.job;
    const action = cursor && !event.isComposing && this.keyAction(event, cursor);
    if (!action) return;
    event.preventDefault();
    action();
  }

  private keyAction(event: KeyboardEvent, { row, column }: Cursor): (() => void) | undefined {
    const { job, edit } = this;
    const control = event.ctrlKey || event.metaKey;
    const move =
      (down: number, right = 0) =>
      () => {
        const at = Math.max(
          0,
          Math.min(job.columns.indexOf(column) + right, job.columns.length - 1),
        );
        this.pick(row + down, job.columns[at] ?? column);
      };
    const set = (value: string | null) => () => {
      this.endEdit();
      job.setCell(row, column, value);
    };
    const step = control ? Infinity : 1;
    const page = Math.max(1, Math.floor(this.view.height / ROW_HEIGHT) - 2);
    const always = {
      ArrowUp: move(-step),
      ArrowDown: move(step),
      PageUp: move(-page),
      PageDown: move(page),
    };
    const keys: Record<string, () => void> = edit
      ? { ...always, Enter: move(event.shiftKey ? -1 : 1), Escape: set(edit.before) }
      : {
          ...always,
          ArrowLeft: move(0, -step),
          ArrowRight: move(0, step),
          Home: move(control ? -Infinity : 0, -Infinity),
          End: move(control ? Infinity : 0, Infinity),
          Enter: control
            ? set(valueAt(column, row) || (column.cells[row] ?? null))
            : () => this.editInPlace(),
          F2: () => this.editInPlace(),
          Delete: set(control ? "" : null),
          Backspace: set(control ? "" : null),
        };
    // An outdated value is hidden, so it must not be confirmed either.
    return control && event.key === "Enter" && !edit && isStale(column)
      ? () => undefined
      : keys[event.key];
  }
}

function place({ left, width }: Span, more: Record<string, string> = {}) {
  return styleMap({ left: `${left}px`, width: `${width}px`, ...more });
}
