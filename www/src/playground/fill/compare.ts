import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { cellAt } from "../../core/cells";
import type { Question } from "../../core/column-types";
import type { FillEngine } from "../../core/fill-types";
import { learn, type Shown } from "../../fill/answer";
import { ENGINES, type FilledColumn, isStale, usesBeam } from "../../fill/column";
import type { Job } from "../../fill/job";
import { shownAt } from "../../fill/selection";
import { statementOn } from "../../fill/verdict";
import { breakable } from "../../ui/breakable";
import { count, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, picker, valueOf } from "../controls";
import { type ListedRow, listedRows, onlyAbout, withExamples, withTypos } from "./compared-rows";
import { Trial } from "./trial";

const MAX_TYPOS = 8;
const MAX_CELL = 60;

/** An engine's answer, and its cell in each listed row. */
interface Tried {
  shown: Shown;
  cells: string[];
}

async function tryOn(question: Question, rows: ListedRow[], signal: AbortSignal): Promise<Tried> {
  // Induction is slow on every row, and no row sways another. A program depends on them all.
  if (question.engine === "induction") {
    const shown = await learn(onlyAbout(question, rows), signal);
    return { shown, cells: rows.map((_, at) => cellAt(shown.outputs, at) ?? "") };
  }
  const shown = await learn(withExamples(question, rows), signal);
  return { shown, cells: rows.map(({ row }) => cellAt(shown.outputs, row) ?? "") };
}

function isGuessed(trial: Trial<Tried> | undefined): boolean {
  return trial?.answer?.shown.search?.verdict === "guess";
}

/** Two engines on the same examples, which may be given typos. */
@customElement("showtell-compare-fill")
export class CompareFill extends LitElement {
  static override styles = [
    base,
    controlStyles,
    css`
      .side {
        gap: 6px;
      }
      .side .message {
        min-height: 56px;
      }
      table {
        table-layout: fixed;
      }
      :is(th, td) {
        padding-inline: 6px;
        overflow-wrap: anywhere;
        unicode-bidi: plaintext;
      }
      th:first-child {
        width: 4.5em;
      }
      .example {
        font-weight: 600;
      }
      .typo {
        color: var(--st-error);
        text-decoration: underline wavy;
      }
      .guess {
        color: var(--st-doubt);
        font-style: italic;
      }
      .differs {
        background: var(--st-doubt-soft);
      }
      .differs::before {
        content: "≠ " / "differs: ";
        color: var(--st-doubt);
      }
      /* The input gets a line of its own, so that both engines stay on a narrow screen. */
      @media (max-width: 640px) {
        tr {
          display: grid;
          grid-template-columns: 4.5em repeat(2, minmax(0, 1fr)) 4.5em;
          border-bottom: 1px solid var(--st-line);
        }
        tr > :is(th, td) {
          grid-column: span 2;
          border: 0;
        }
        tr > :first-child {
          grid-column: 1;
        }
        tr > :nth-child(2) {
          grid-column: 2 / -1;
          color: var(--st-muted);
        }
        tr > .typo {
          color: var(--st-error);
        }
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @state() private engines: FillEngine[] = ["auto", "induction"];
  @state() private typos = 0;
  @state() private seed = 1;
  private readonly trials = [new Trial<Tried>(this), new Trial<Tried>(this)];
  private readonly noise = new Trial<ListedRow[]>(this);
  private clean: ListedRow[] = [];
  private rows: ListedRow[] = [];

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override willUpdate() {
    const { job } = this;
    const column = job.active;
    if (!column) return;
    this.clean = listedRows(column, job.rowCount);
    const rows = this.noisyRows(column);
    this.rows = rows ?? this.clean;
    if (!rows) {
      for (const trial of this.trials) trial.stop();
      return;
    }
    for (const [side, engine] of this.engines.entries()) {
      const question = { ...job.question(column), engine, prefix: [], banned: [], explain: false };
      this.trials[side]?.follow(column, [engine, rows], (signal) => tryOn(question, rows, signal));
    }
  }

  /** The listed rows with their typos. There are none until the worker has made those. */
  private noisyRows(column: FilledColumn): ListedRow[] | undefined {
    const { clean, noise, typos, seed } = this;
    if (typos === 0) {
      noise.stop();
      return clean;
    }
    noise.follow(column, [clean, typos, seed], (signal) => withTypos(clean, typos, seed, signal));
    return noise.answer;
  }

  override render() {
    const column = this.job.active;
    if (!column) return nothing;
    return html`<div class="stack">
      <div class="row">
        <label
          ><span>Typos in the examples</span>
          <input
            type="range"
            max=${MAX_TYPOS}
            .value=${String(this.typos)}
            @input=${(event: Event) => (this.typos = Number(valueOf(event)))}
        /></label>
        <span class="number">${this.typos}</span>
        <button class="small" ?disabled=${this.typos === 0} @click=${() => this.seed++}>
          Other typos
        </button>
        <p class="muted">Your table stays as it is. ≠ marks a cell that differs from it.</p>
      </div>
      ${errorMessage(this.noise.error, this.noise.again)}
      <div class="pair">${this.trials.map((trial, at) => this.renderSide(column, trial, at))}</div>
      ${this.renderScope(column)}
      <table aria-label="Both engines' cells">
        <tr>
          <th>Row</th>
          <th>Input</th>
          ${this.engines.map((engine, at) => html`<th>${engine}${isGuessed(this.trials[at]) ? " (only a guess)" : nothing}</th>`)}
        </tr>
        ${this.rows.map((row, at) => this.renderRow(column, row, at))}
      </table>
    </div>`;
  }

  private renderScope({ ownRows }: FilledColumn) {
    const { rowCount } = this.job;
    if (this.rows.length === rowCount) return nothing;
    const induction = this.engines.includes("induction") ? ", but induction only from these" : "";
    return html`<p class="muted">
      Only ${this.rows.length} of the ${count(rowCount, "row")} are listed and counted. The engines
      learn from the whole table, with its ${count(ownRows.length, "example")}${induction}.
    </p>`;
  }

  /** A row that the table leaves empty is no credit to an engine that does so too. */
  private tally(column: FilledColumn, { cells }: Tried): string {
    const pairs = this.rows.flatMap(({ row, output }, at) =>
      output === null ? { own: cells[at], wanted: shownAt(column, row) } : [],
    );
    const filled = pairs.filter(({ wanted }) => wanted);
    const alike = filled.filter(({ own, wanted }) => own === wanted).length;
    const more = pairs.filter(({ own, wanted }) => own && !wanted).length;
    if (filled.length === 0) return `${count(more, "row")} filled, and none in your table`;
    const beyond = more > 0 ? `, and ${more} filled that it leaves empty` : "";
    return `${alike} of ${count(filled.length, "row")} as in your table${beyond}`;
  }

  private renderSide(column: FilledColumn, trial: Trial<Tried>, side: number) {
    const { answer, error } = trial;
    const engine = this.engines[side] ?? "auto";
    const none =
      engine === "induction"
        ? "It writes each cell itself, with no program."
        : "There is no program.";
    const program = answer?.shown.saved?.text;
    const said = answer && statementOn(answer.shown);
    const status = answer && !isStale(column) ? this.tally(column, answer) : "Working…";
    const choose = (next: FillEngine) => (this.engines = this.engines.with(side, next));
    return html`<div class="stack side">
      <div class="row spread">
        ${picker(side === 0 ? "Left" : "Right", ENGINES, engine, choose)}
        <p class="muted" role="status">${error ? nothing : status}</p>
      </div>
      ${error ? errorMessage(error, trial.again) : html`<p class="message">${program ? html`<code>${breakable(program)}</code>` : answer && none}</p>`}
      ${said ? html`<p class="muted"><b>${said.title}:</b> ${said.claim} ${said.cause}</p>` : nothing}
      ${usesBeam(engine) ? html`<p class="muted">Its width is ${column.filling.settings.beam}, and nothing is forced or banned.</p>` : nothing}
    </div>`;
  }

  private renderRow(column: FilledColumn, { row, inputs, output }: ListedRow, at: number) {
    const clean = this.clean[at];
    const input = inputs.join(" │ ");
    const example = html`<td class="example ${output === clean?.output ? "" : "typo"}">
      ${shorten(output ?? "", MAX_CELL)}
    </td>`;
    const filled = (trial: Trial<Tried>) => {
      const cell = trial.answer?.cells[at];
      const differs = cell !== undefined && !isStale(column) && cell !== shownAt(column, row);
      return html`<td class=${classMap({ differs, guess: isGuessed(trial) })}>
        ${shorten(cell ?? "", MAX_CELL)}
      </td>`;
    };
    return html`<tr>
      <th scope="row" class="number">${row + 1}</th>
      <td class=${input === clean?.inputs.join(" │ ") ? "" : "typo"}>
        ${shorten(input, MAX_CELL)}
      </td>
      ${this.trials.map((trial) => (output === null ? filled(trial) : example))}
    </tr>`;
  }
}
