import { css, html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { sentence } from "../../core/failure";
import { prior } from "../../core/services";
import type { Format } from "../../core/table-types";
import { errorMessage } from "../controls";
import { chooseFile } from "../files";
import "../menu";
import type { Action, Choice } from "../menu";
import "../share";
import { storage } from "../storage";
import { Tool, toolStyles } from "../tool";
import { waitingNotice } from "../waiting-notice";
import "./gallery";
import "./import-dialog";
import type { ImportDialog } from "./import-dialog";
import "./inside";
import "./insight";
import { type ProgramFile, runProgram } from "./job-files";
import { linkedJob, shareJob } from "./job-link";
import type { PlaygroundJob } from "./playground-job";
import { quoted } from "./quoted";
import { type Notice, saveProgram, saveTable } from "./saving";
import "./sheet";
import type { Sheet } from "./sheet";
import { Shelf } from "./shelf";
import "./table-name";
import { undoByKey } from "./undo-keys";
import { isUntouched } from "./untouched";
import { adoptWeights, restoreWeights } from "./weights-file";

const GUARD_KEY = "guard";
const FORMATS: [Format, string][] = [
  ["csv", "CSV"],
  ["tsv", "TSV"],
  ["xlsx", "Excel (xlsx)"],
];

/** Fill, whole: the tables that are open, the ways in and out, and the panels. */
@customElement("showtell-fill-tool")
export class FillTool extends Tool {
  static override styles = [
    toolStyles,
    css`
      .panels {
        grid-template-columns: minmax(0, 7fr) minmax(0, 5fr);
      }
      showtell-table-name {
        flex: 1 1 14em;
        max-width: 24em;
      }
      .notice p {
        flex: 1 1 20em;
      }
      .out {
        margin-left: auto;
      }
      @media (max-width: 520px) {
        .out {
          /* The menu opens to the left, so it must stay on the right even if the row wraps. */
          justify-content: end;
          gap: 2px;
          width: 100%;
          font-size: 12px;
        }
        .out > button {
          padding-inline: 6px;
        }
        .out > button.quiet {
          margin-right: auto;
          padding-inline: 2px;
        }
      }
    `,
  ];

  @state() private shelf?: Shelf;
  @state() private program?: ProgramFile;
  @state() private notices: Notice[] = [];
  /** Whether text that a spreadsheet would run gets an apostrophe in CSV and TSV. */
  @state() private guards = true;
  @query("showtell-import-dialog") private importer!: ImportDialog;
  @query("showtell-sheet") private sheet?: Sheet | null;

  constructor() {
    super();
    document.addEventListener("paste", (event) => this.onPaste(event));
    document.addEventListener("keydown", (event) => {
      if (this.shelf && !this.hidden) undoByKey(event, this.shelf.shown.job.history);
    });
  }

  override render() {
    const { shelf } = this;
    if (!shelf) return errorMessage(this.error);
    const { job, sample } = shelf.shown;
    const open = () =>
      chooseFile(".csv,.tsv,.txt,.xlsx,.xlsm,.json,.weights", (file) => this.take(file));
    const discard = () => {
      const question = sample
        ? `Put the sample “${job.title}” back as it was?`
        : `Forget “${job.title}” and all that you typed in it?`;
      if (confirm(question)) shelf.discard(shelf.shown);
    };
    // A block that overflows the grid, or that is pasted over an untouched sample, is a new table.
    const takesTable = (text: string, fits: boolean) => {
      const isNew = !fits || (sample !== undefined && isUntouched(job, sample));
      if (isNew) void this.importer.openText(text);
      return isNew;
    };
    return html`<div class="stack">
        <showtell-gallery .shelf=${shelf}></showtell-gallery>
        <div class="row">
          <button class="primary" @click=${() => this.importer.openText()}>Paste your own</button>
          <button
            title="A CSV, TSV or xlsx table, a saved program, or weights from trainer export. You can also drop it here."
            @click=${open}
          >
            Open table or program
          </button>
          ${sample ? nothing : html`<showtell-table-name .shelf=${shelf}></showtell-table-name>`}
          <div class="row out">
            <button class="quiet" @click=${discard}>
              ${sample ? "Start again" : "Close table"}
            </button>
            <showtell-share .make=${() => shareJob(job)}></showtell-share>
            <button @click=${() => this.save(() => saveProgram(job))}>Save program</button>
            ${this.renderDownloads(job)}
          </div>
        </div>
        ${waitingNotice("tables")} ${errorMessage(this.error)}
        ${this.notices.map((notice) => this.renderNotice(notice))}
        ${keyed(
          job,
          html`<div class="panels">
            <showtell-sheet .job=${job} .takesTable=${takesTable}></showtell-sheet>
            <showtell-insight .job=${job}></showtell-insight>
          </div>`,
        )}
        <showtell-inside .job=${job}></showtell-inside>
      </div>
      <showtell-import-dialog
        .program=${this.program}
        @job=${({ detail }: CustomEvent<PlaygroundJob>) => shelf.add(detail)}
        @done=${this.focusSheet}
      ></showtell-import-dialog>`;
  }

  protected restore(records: Map<string, unknown>) {
    restoreWeights(records);
    this.guards = records.get(GUARD_KEY) !== false;
    this.shelf = new Shelf(records);
    this.shelf.addEventListener("change", () => {
      this.error = undefined;
      this.notices = [];
      this.requestUpdate();
      if (!this.importer.isOpen) this.focusSheet();
    });
    this.shelf.addEventListener("notice", (event) => {
      this.notices = [{ text: (event as CustomEvent<string>).detail }];
    });
    this.focusSheet();
  }

  protected askAgain() {
    for (const { job } of this.shelf?.items ?? []) job.refresh(...job.filled);
  }

  protected async openLink(packed: string) {
    this.shelf?.add(await linkedJob(packed));
  }

  protected async openFile(file: File) {
    const [magic, job] = [await file.slice(0, 8).text(), this.shelf?.shown.job];
    if (magic === "SHOWCKPT")
      throw new Error("this is a checkpoint: turn it into weights with `trainer export`");
    if (magic === "SHOWFILL" || /\.weights$/i.test(file.name)) return adoptWeights(file);
    if (!job || !/\.json$/i.test(file.name))
      return this.importer.openFile(file.name, new Uint8Array(await file.arrayBuffer()));
    this.program = { name: file.name, columns: await prior.call("open", await file.text()) };
    const replaced = await runProgram(job, this.program).catch((cause: unknown) => {
      const advice = "Open the table that it is for, and choose the program there";
      throw new Error(`this program does not fit this table. ${sentence(cause)} ${advice}`, {
        cause,
      });
    });
    const text = `${file.name} has replaced your program for ${quoted(replaced)}. Undo brings that back.`;
    this.notices = replaced.length > 0 ? [{ text }] : [];
  }

  private renderDownloads(job: PlaygroundJob) {
    const action = ([format, text]: [Format, string]): Action => [
      text,
      () => this.save(() => saveTable(job, format, this.guards)),
    ];
    const guard: Choice = {
      text: "Guard against formulas",
      isOn: this.guards,
      set: (isOn) => this.setGuard(isOn),
    };
    return html`<showtell-menu
      label="Download"
      .actions=${FORMATS.map(action)}
      .choice=${guard}
    ></showtell-menu>`;
  }

  private renderNotice(notice: Notice) {
    const { text, offer } = notice;
    const dismiss = () => (this.notices = this.notices.filter((other) => other !== notice));
    return html`<div class="message doubt row notice">
      <p role="alert">${text}</p>
      ${offer ? html`<button class="small" @click=${() => this.save(offer.save)}>${offer.text}</button>` : nothing}
      <button class="small" @click=${dismiss}>Dismiss</button>
    </div>`;
  }

  private save(make: () => Promise<Notice[]>) {
    this.attempt(async () => {
      this.notices = await make();
    });
  }

  private setGuard(isOn: boolean) {
    this.guards = isOn;
    storage.save(GUARD_KEY, () => [[GUARD_KEY, isOn]]);
  }

  private focusSheet() {
    if (matchMedia("(pointer: fine)").matches)
      void this.updateComplete.then(() => this.sheet?.focus());
  }

  private onPaste(event: ClipboardEvent) {
    const [target] = event.composedPath();
    if (this.hidden || target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)
      return;
    const [text, file] = [
      event.clipboardData?.getData("text/plain"),
      event.clipboardData?.files[0],
    ];
    event.preventDefault();
    if (text) void this.importer.openText(text);
    else if (file) this.take(file);
  }
}
