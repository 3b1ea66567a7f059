import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { cellAt } from "../../core/cells";
import { failureData, sentence } from "../../core/failure";
import { tables } from "../../core/services";
import type { ReadTable, TableFile, TableOptions } from "../../core/table-types";
import { pause } from "../../core/waiting";
import { errorMessage, picker, valueOf } from "../controls";
import { count, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { pending } from "../pending";
import { waitingNotice } from "../waiting-notice";
import { type ProgramFile, runProgram } from "./job-files";
import { pastedHeader } from "./pasted-header";
import { PlaygroundJob } from "./playground-job";
import { Misread } from "./readings";

const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "iso-8859-15",
  "macintosh",
  "utf-16le",
  "utf-16be",
  "shift_jis",
  "gb18030",
  "big5",
  "euc-kr",
];
const DELIMITERS: [string, string][] = [
  ["", "automatic"],
  ["\t", "tabs only"],
  [",", "commas"],
  [";", "semicolons"],
  ["|", "bars"],
];
/** A text field takes seconds to lay out more, so a longer paste is read as a file. */
const MAX_SHOWN_TEXT = 200_000;
const PASTED = "Pasted table";
const AS_STORED =
  "the program is from an earlier Showtell, so cells were read as they are stored, and not as they are shown";
const PREVIEW = { rows: 5, columns: 30 };

/** Reads pasted text or a file, shows how it came out, and fires "job" and then "done". */
@customElement("showtell-import-dialog")
export class ImportDialog extends LitElement {
  static override styles = [
    base,
    css`
      h2 {
        font-size: 16px;
        overflow-wrap: anywhere;
      }
      textarea {
        height: 9em;
        font: 13px/1.5 var(--st-mono);
        resize: vertical;
        white-space: pre;
      }
      input[type="number"] {
        width: 5.5em;
      }
      .options {
        gap: 8px 16px;
      }
      table {
        min-width: 100%;
        border-collapse: collapse;
        font-size: 13px;
      }
      th,
      td {
        height: 28px;
        padding: 0 10px;
        border: 1px solid var(--st-line);
        text-align: left;
        white-space: nowrap;
      }
      th {
        background: var(--st-sunken);
        font-weight: 600;
      }
      .end {
        margin-left: auto;
      }
    `,
  ];

  /** The program that was last opened, which can be run on this table too. */
  @property({ attribute: false }) program?: ProgramFile;
  /** Absent for pasted text. */
  @state() private fileName?: string;
  private bytes: Uint8Array = new Uint8Array();
  /** What the user has chosen. */
  @state() private options: TableOptions = {};
  /** The header of pasted text, unless the user chooses one. */
  private usualHeader?: TableOptions["header"];
  @state() private table?: ReadTable;
  @state() private error?: string;
  @state() private sheets: string[] = [];
  @state() private busy = false;
  /** A column's place, or what else to fill. */
  @state() private target: number | "new" | "program" = "new";
  @state() private text = "";
  @query("dialog") private dialog!: HTMLDialogElement;
  private reading = new AbortController();

  constructor() {
    super();
    watch(this, () => pending);
  }

  get isOpen(): boolean {
    return this.dialog.open;
  }

  /** Without text, it has what it held when it was last closed unused. */
  async openText(text = this.text) {
    const isShown = text.length <= MAX_SHOWN_TEXT;
    await this.open(isShown ? undefined : PASTED);
    this.text = isShown ? text : "";
    this.readText(text);
  }

  async openFile(name: string, bytes: Uint8Array) {
    await this.open(name);
    void this.read(bytes);
  }

  override render() {
    const { table, fileName } = this;
    return html`<dialog aria-labelledby="title" @paste=${this.onPaste} @close=${this.onClose}>
      <div class="stack" aria-busy=${this.busy}>
        <h2 id="title">${fileName ?? "Paste a column or a table"}</h2>
        ${
          fileName === undefined
            ? html`<textarea
                aria-label="Your table"
                placeholder="Paste from a spreadsheet, or type one value on each line"
                wrap="off"
                spellcheck="false"
                .value=${this.text}
                @input=${(event: Event) => this.setText(valueOf(event))}
              ></textarea>`
            : nothing
        }
        ${this.renderSettings()} ${errorMessage(this.error)}
        ${table ? renderPreview(table) : this.renderWait()}
        <div class="row">
          ${table ? this.renderTarget(table) : nothing}
          <button class="end" @click=${() => this.dialog.close()}>Cancel</button>
          <button class="primary" ?disabled=${!table || this.busy} @click=${this.accept}>
            Use this table
          </button>
        </div>
      </div>
    </dialog>`;
  }

  private renderWait() {
    if (!this.busy) return nothing;
    return pending.isAwaited("tables")
      ? waitingNotice("tables")
      : html`<p class="muted">Reading…</p>`;
  }

  private renderSettings() {
    const { options } = this;
    const { header, sheet = "", encoding = "utf-8", delimiter = "" } = options;
    const set = (change: TableOptions) => {
      this.options = { ...options, ...change };
      void this.read(this.bytes);
    };
    const setRow = (event: Event) => {
      const row = Math.floor(Number(valueOf(event)));
      set({ header: row >= 1 ? { row } : undefined });
    };
    const isFile = this.fileName !== undefined;
    // With no header to go by, a pasted column of "Byron, Ada" would be split at its commas.
    const toggleHeader = () =>
      set(
        header === "none"
          ? { header: undefined }
          : { header: "none", delimiter: options.delimiter ?? (isFile ? undefined : "\t") },
      );
    const isText = this.sheets.length === 0 && this.table?.format !== "xlsx";
    return html`<div class="row options">
      <label
        ><input type="checkbox" .checked=${header !== "none"} @change=${toggleHeader} />Has a
        header</label
      >
      ${
        header !== "none"
          ? html`<label
              ><span>Header row</span
              ><input
                type="number"
                min="1"
                placeholder="auto"
                .value=${typeof header === "object" ? String(header.row) : ""}
                @input=${setRow}
            /></label>`
          : nothing
      }
      ${this.sheets.length > 0 ? picker("Sheet", [["", "choose…"], ...this.sheets], sheet, (name) => set({ sheet: name || undefined })) : nothing}
      ${isText ? picker("Split at", DELIMITERS, delimiter, (at) => set({ delimiter: at || undefined })) : nothing}
      ${isText && isFile ? picker("Encoding", ENCODINGS, encoding, (encoding) => set({ encoding })) : nothing}
    </div>`;
  }

  private renderTarget({ headers, columns }: ReadTable) {
    const targets: [typeof this.target, string][] = [["new", "a new column"]];
    if (this.program) targets.push(["program", `with ${this.program.name}`]);
    headers.forEach((name, at) => {
      if (columns[at]?.held.includes(0))
        targets.push([at, `the empty cells of “${shorten(name, 30)}”`]);
    });
    return picker("Fill", targets, this.target, (target) => (this.target = target));
  }

  private async open(fileName: string | undefined) {
    this.fileName = fileName;
    this.options = {};
    this.table = this.error = this.usualHeader = undefined;
    this.sheets = [];
    this.target = "new";
    await this.updateComplete;
    if (!this.dialog.open) this.dialog.showModal();
  }

  private onClose() {
    // The event comes late, and the dialog may be open again by then.
    if (!this.isOpen) this.reading.abort();
  }

  private onPaste(event: ClipboardEvent) {
    event.stopPropagation();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= MAX_SHOWN_TEXT) return;
    event.preventDefault();
    void this.openText(text);
  }

  private setText(text: string) {
    this.text = text;
    this.readText(text);
  }

  private readText(text: string) {
    this.usualHeader = pastedHeader(text);
    void this.read(new TextEncoder().encode(text));
  }

  private get file(): TableFile {
    const { header = this.usualHeader ?? "auto", ...options } = this.options;
    const isPasted = (this.fileName ?? PASTED) === PASTED;
    return { bytes: this.bytes, options: { ...options, header, as_shown: true }, isPasted };
  }

  private async read(bytes: Uint8Array) {
    this.reading.abort();
    const { signal } = (this.reading = new AbortController());
    this.bytes = bytes;
    this.busy = true;
    const isBlank = this.fileName === undefined && bytes.length === 0;
    try {
      const table = isBlank ? undefined : await tables.inTurn(signal, "read", this.file);
      const { target } = this;
      if (typeof target === "number" && table?.headers[target] !== this.table?.headers[target])
        this.target = "new";
      this.table = table;
      this.error = undefined;
    } catch (error) {
      if (signal.aborted) return;
      this.table = undefined;
      this.error = sentence(error);
      this.sheets = failureData(error).sheets ?? this.sheets;
    }
    this.busy = false;
  }

  private async newJob(table: ReadTable, file: TableFile): Promise<PlaygroundJob> {
    const { target, program } = this;
    const job = new PlaygroundJob(this.fileName ?? PASTED, table, file);
    job.notes = table.notes;
    const column = typeof target === "number" && job.columns[target];
    if (target === "program" && program) await runProgram(job, program);
    else if (column) job.fill(column);
    else job.addColumn();
    return job;
  }

  /** For a program that was learned on a workbook's stored values. */
  private async newJobAsStored(): Promise<PlaygroundJob> {
    const file = { ...this.file, options: { ...this.file.options, as_shown: false } };
    const table = await tables.call("read", file);
    return this.newJob({ ...table, notes: [...table.notes, AS_STORED] }, file);
  }

  private async accept() {
    if (!this.table) return;
    let job;
    try {
      job = await this.newJob(this.table, this.file).catch((error: unknown) => {
        if (error instanceof Misread) return this.newJobAsStored();
        throw error;
      });
    } catch (error) {
      this.error = sentence(error);
      return;
    }
    this.busy = true;
    this.dispatchEvent(new CustomEvent("job", { detail: job }));
    // Closing restyles the whole page, which is too much for the task that renders a new table.
    await pause(0);
    this.busy = false;
    this.dialog.close();
    if (this.fileName === undefined) this.text = "";
    this.dispatchEvent(new Event("done"));
  }
}

function renderPreview({ headers, columns, rowCount, notes }: ReadTable) {
  const rows = Array.from({ length: Math.min(rowCount, PREVIEW.rows) }, (_, row) =>
    columns.map((cells) => cellAt(cells, row) ?? ""),
  );
  const cut = (cells: string[]) => cells.slice(0, PREVIEW.columns).map((cell) => shorten(cell, 40));
  return html`<div class="scroll answer" tabindex="0" role="group" aria-label="Preview">
      <table>
        <tr>
          ${cut(headers).map((name) => html`<th>${name}</th>`)}
        </tr>
        ${rows.map(
          (row) =>
            html`<tr>
              ${cut(row).map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </table>
    </div>
    <p class="muted">
      ${[`${count(rowCount, "row")} and ${count(headers.length, "column")}.`, ...notes.map(sentence)].join(" ")}
    </p>`;
}
