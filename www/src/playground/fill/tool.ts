import { css, html, nothing } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { sentence } from "../../core/failure";
import { prior } from "../../core/services";
import type { Format } from "../../core/table-types";
import type { Job } from "../../fill/job";
import { isGuess } from "../../fill/verdict";
import { adoptWeights } from "../../fill/weights";
import { errorMessage } from "../controls";
import { chooseFile, download } from "../files";
import "../menu";
import type { Action } from "../menu";
import "../share";
import { Tool, toolStyles } from "../tool";
import "./gallery";
import { guessNotice } from "./guesses";
import "./import-dialog";
import type { ImportDialog } from "./import-dialog";
import "./inside";
import "./insight";
import { type ProgramFile, programJson, runProgram, tableBytes } from "./job-files";
import { linkedJob, shareJob } from "./job-link";
import "./sheet";
import type { Sheet } from "./sheet";
import { Shelf } from "./shelf";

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
      .out {
        margin-left: auto;
      }
      @media (max-width: 520px) {
        .out {
          justify-content: space-between;
          gap: 2px;
          width: 100%;
          font-size: 12px;
        }
        .out .quiet {
          padding-inline: 2px;
        }
      }
    `,
  ];

  @state() private shelf?: Shelf;
  @state() private program?: ProgramFile;
  /** That the last file to be saved holds a guess. */
  @state() private notice?: string;
  @query("showtell-import-dialog") private importer!: ImportDialog;
  @query("showtell-sheet") private sheet?: Sheet | null;

  constructor() {
    super();
    document.addEventListener("paste", (event) => this.onPaste(event));
  }

  override render() {
    const { shelf } = this;
    if (!shelf) return errorMessage(this.error);
    const { job, sample } = shelf.shown;
    const open = () => chooseFile(".csv,.tsv,.txt,.xlsx,.json,.weights", (file) => this.take(file));
    const save = (suffix: string, ending: string, make: () => Promise<BlobPart>) => () =>
      this.attempt(async () => {
        const content = await make();
        // The name goes wherever the file does, and a table has no other room for a warning.
        const name =
          job.title.replace(/\.\w+$/, "") + (job.filled.some(isGuess) ? "-guess" : suffix) + ending;
        download(name, content);
        this.notice = guessNotice(job, name);
      });
    const discard = () => {
      const question = sample
        ? `Put the sample “${job.title}” back as it was?`
        : `Forget “${job.title}” and all that you typed in it?`;
      if (confirm(question)) shelf.discard(shelf.shown);
    };
    // A block that overflows the grid, or that is pasted over an untouched sample, is a new table.
    const takesTable = (text: string, fits: boolean) => {
      const isNew = !fits || (sample !== undefined && !shelf.shown.isTouched);
      if (isNew) void this.importer.openText(text);
      return isNew;
    };
    return html`<div class="stack">
        <showtell-gallery .shelf=${shelf}></showtell-gallery>
        <div class="row">
          <button class="primary" @click=${() => this.importer.openText("")}>Paste your own</button>
          <button
            title="A CSV, TSV or xlsx table, a saved program, or weights from trainer export. You can also drop it here."
            @click=${open}
          >
            Open table or program
          </button>
          <div class="row out">
            <button class="quiet" @click=${discard}>
              ${sample ? "Start again" : "Close table"}
            </button>
            <showtell-share .make=${() => shareJob(job)}></showtell-share>
            <button @click=${save("", ".showtell.json", () => programJson(job))}>
              Save program
            </button>
            <showtell-menu
              label="Download"
              .actions=${FORMATS.map(([format, text]): Action => [text, save("-filled", `.${format}`, () => tableBytes(job, format))])}
            ></showtell-menu>
          </div>
        </div>
        ${errorMessage(this.error)} ${this.renderNotice()}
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
        @job=${({ detail }: CustomEvent<Job>) => shelf.add(detail)}
        @done=${this.focusSheet}
      ></showtell-import-dialog>`;
  }

  protected restore(records: Map<string, unknown>) {
    this.shelf = new Shelf(records);
    this.shelf.addEventListener("change", () => {
      this.error = this.notice = undefined;
      this.requestUpdate();
      if (!this.importer.isOpen) this.focusSheet();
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
    await runProgram(job, this.program).catch((cause: unknown) => {
      const advice = "Open the table that it is for, and choose the program there";
      throw new Error(`this program does not fit this table. ${sentence(cause)} ${advice}`, {
        cause,
      });
    });
  }

  private renderNotice() {
    if (!this.notice) return nothing;
    return html`<div class="message doubt row spread">
      <p role="alert">${this.notice}</p>
      <button class="small" @click=${() => (this.notice = undefined)}>Dismiss</button>
    </div>`;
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
