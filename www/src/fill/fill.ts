import { css, html, LitElement } from "lit";
import { customElement, query, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { sentence } from "../core/failure";
import { network } from "../core/network";
import { prior } from "../core/services";
import type { Format } from "../core/table-types";
import { errorMessage } from "../ui/controls";
import { chooseFile, download } from "../ui/files";
import { shorten } from "../ui/format";
import "../ui/menu";
import type { Action } from "../ui/menu";
import { base } from "../ui/styles";
import "./beam-panel";
import "./import-dialog";
import type { ImportDialog } from "./import-dialog";
import "./insight";
import type { Job } from "./job";
import { type ProgramFile, programJson, runProgram, tableBytes } from "./job-files";
import { sampleJobs } from "./samples";
import "./sheet";
import type { Sheet } from "./sheet";

const FORMATS: [Format, string][] = [
  ["csv", "CSV"],
  ["tsv", "TSV"],
  ["xlsx", "Excel (xlsx)"],
];

/** Fill, whole: the tables that are open, the ways in and out, and the panels. */
@customElement("showtell-fill")
export class Fill extends LitElement {
  static override styles = [
    base,
    css`
      :host([dropping]) {
        border-radius: 10px;
        outline: 2px dashed var(--st-accent);
        outline-offset: 6px;
      }
      .tables {
        gap: 2px;
      }
      .tables button[aria-pressed="true"] {
        font-weight: 600;
      }
      .files {
        justify-content: end;
        margin-left: auto;
      }
      @media (max-width: 520px) {
        .files {
          display: grid;
          grid-template-columns: 1fr auto;
          width: 100%;
        }
      }
      .panels {
        display: grid;
        grid-template: "sheet insight" auto "beam insight" 1fr / minmax(0, 7fr) minmax(0, 5fr);
        align-items: start;
        gap: 12px 16px;
      }
      showtell-sheet {
        grid-area: sheet;
      }
      showtell-insight {
        grid-area: insight;
      }
      showtell-beam-panel {
        grid-area: beam;
      }
      @media (max-width: 960px) {
        .panels {
          grid-template: "sheet" "insight" "beam" / minmax(0, 1fr);
        }
      }
    `,
  ];

  /** Every table keeps its work while another is shown. */
  @state() private jobs = sampleJobs();
  @state() private job = this.jobs[0] as Job;
  @state() private program?: ProgramFile;
  @state() private error?: string;
  @query("showtell-import-dialog") private importer!: ImportDialog;
  @query("showtell-sheet") private sheet!: Sheet;
  private connection?: AbortController;

  override connectedCallback() {
    super.connectedCallback();
    prior.warm();
    network.start();
    const { signal } = (this.connection = new AbortController());
    const refresh = () => this.jobs.forEach((job) => job.refresh(...job.filled));
    network.addEventListener("switch", refresh, { signal });
    // On the document, because a paste or a drop that misses the table is still meant for it.
    document.addEventListener("paste", (event) => this.onPaste(event), { signal });
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => this.onDrag(event), { signal });
    }
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.connection?.abort();
  }

  override firstUpdated() {
    if (matchMedia("(pointer: fine)").matches) this.sheet.focus();
  }

  override render() {
    const { job } = this;
    const open = () =>
      chooseFile(".csv,.tsv,.txt,.xlsx,.json,.weights", (file) => this.openFile(file));
    return html`<div class="stack">
        <div class="row spread">
          <div class="row tables" role="group" aria-label="Tables">
            ${this.jobs.map((other) => html`<button class="quiet" aria-pressed=${other === job} @click=${() => this.show(other)}>${shorten(other.title, 24)}</button>`)}
          </div>
          <div class="row files">
            <button class="primary" @click=${() => this.importer.openText("")}>
              Paste your own
            </button>
            <button
              title="A CSV, TSV or xlsx table, a saved program, or weights from trainer export. You can also drop it here."
              @click=${open}
            >
              Open table or program
            </button>
            <button @click=${this.saveProgram}>Save program</button>
            <showtell-menu
              label="Download"
              .actions=${FORMATS.map(([format, text]): Action => [text, () => this.saveTable(format)])}
            ></showtell-menu>
          </div>
        </div>
        ${errorMessage(this.error)}
        ${keyed(
          job,
          html`<div class="panels">
            <showtell-sheet .job=${job}></showtell-sheet>
            <showtell-insight .job=${job}></showtell-insight>
            <showtell-beam-panel .job=${job}></showtell-beam-panel>
          </div>`,
        )}
      </div>
      <showtell-import-dialog
        .program=${this.program}
        @job=${({ detail }: CustomEvent<Job>) => this.show(detail)}
      ></showtell-import-dialog>`;
  }

  private show(job: Job) {
    if (!this.jobs.includes(job)) this.jobs = [...this.jobs, job];
    this.job = job;
    this.error = undefined;
    void this.updateComplete.then(() => this.sheet.focus());
  }

  private onPaste(event: ClipboardEvent) {
    if (this.hidden || event.composedPath()[0] instanceof HTMLInputElement) return;
    const text = event.clipboardData?.getData("text/plain");
    const file = event.clipboardData?.files[0];
    event.preventDefault();
    if (text) void this.importer.openText(text);
    else if (file) this.openFile(file);
  }

  private onDrag(event: DragEvent) {
    if (this.hidden || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.toggleAttribute("dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) this.openFile(file);
  }

  private openFile(file: File) {
    this.attempt(async () => {
      const magic = await file.slice(0, 8).text();
      if (magic === "SHOWCKPT") {
        throw new Error("this is a checkpoint: turn it into weights with `trainer export`");
      }
      if (magic === "SHOWFILL" || /\.weights$/i.test(file.name)) {
        await network.adopt(file.name, new Uint8Array(await file.arrayBuffer()));
        return;
      }
      if (!/\.json$/i.test(file.name)) {
        await this.importer.openFile(file.name, new Uint8Array(await file.arrayBuffer()));
        return;
      }
      const { job } = this;
      this.program = { name: file.name, columns: await prior.call("open", await file.text()) };
      await runProgram(job, this.program).catch((cause: unknown) => {
        const advice = "Open the table that it is for, and choose the program there";
        throw new Error(`this program does not fit this table. ${sentence(cause)} ${advice}`, {
          cause,
        });
      });
    });
  }

  private saveTable(format: Format) {
    const { job } = this;
    this.attempt(async () =>
      download(`${stem(job)}-filled.${format}`, await tableBytes(job, format)),
    );
  }

  private saveProgram() {
    const { job } = this;
    this.attempt(async () => download(`${stem(job)}.showtell.json`, await programJson(job)));
  }

  private attempt(action: () => Promise<void>) {
    this.error = undefined;
    action().catch((error: unknown) => (this.error = sentence(error)));
  }
}

function stem({ title }: Job): string {
  return title.replace(/\.\w+$/, "");
}
