import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { cellAt } from "../../core/cells";
import type { FillEngine } from "../../core/fill-types";
import { ENGINES, isStale } from "../../fill/column";
import type { Job } from "../../fill/job";
import { shownAt } from "../../fill/selection";
import { statementOn } from "../../fill/verdict";
import { breakable } from "../../ui/breakable";
import { count, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, picker, valueOf } from "../controls";
import { Trial, type TrialRow, trialRows } from "./trial";
import { withTypos } from "./typos";

const MAX_TYPOS = 8;

function isGuessed(trial: Trial | undefined): boolean {
  return trial?.answer?.search?.verdict === "guess";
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
      td {
        padding-left: 8px;
        white-space: nowrap;
        unicode-bidi: plaintext;
      }
      th {
        padding-left: 8px;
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
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @state() private engines: FillEngine[] = ["auto", "induction"];
  @state() private typos = 0;
  @state() private seed = 1;
  private readonly trials = [new Trial(this), new Trial(this)];
  private clean: TrialRow[] = [];
  private rows: TrialRow[] = [];

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override willUpdate() {
    const { active: column, rowCount } = this.job;
    if (!column) return;
    this.clean = trialRows(column, rowCount);
    this.rows = withTypos(this.clean, this.typos, this.seed);
    const { beam } = column.filling.settings;
    this.engines.forEach((engine, at) =>
      this.trials[at]?.follow(column, this.rows, { engine, beam, prefix: [], banned: [] }),
    );
  }

  override render() {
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
      <div class="pair">${this.trials.map((trial, at) => this.renderSide(trial, at))}</div>
      <div class="scroll" tabindex="0" role="group" aria-label="Both engines' cells">
        <table>
          <tr>
            <th>Row</th>
            <th>Input</th>
            ${this.engines.map((engine, at) => html`<th>${engine}${isGuessed(this.trials[at]) ? " (only a guess)" : nothing}</th>`)}
          </tr>
          ${this.rows.map((row, at) => this.renderRow(row, at))}
        </table>
      </div>
    </div>`;
  }

  /** Whether a trial's cell is unlike the table's. */
  private differs({ answer }: Trial, at: number): boolean {
    const [column, { row, output }] = [this.job.active, this.rows[at] as TrialRow];
    if (!answer || !column || isStale(column) || output !== null) return false;
    return (cellAt(answer.outputs, at) ?? "") !== shownAt(column, row);
  }

  private renderSide(trial: Trial, side: number) {
    const { answer, error } = trial;
    const engine = this.engines[side] ?? "auto";
    const others = this.rows.filter(({ output }) => output === null).length;
    const alike = others - this.rows.filter((_, at) => this.differs(trial, at)).length;
    const none =
      engine === "induction"
        ? "It writes each cell itself, with no program."
        : "There is no program.";
    // The trial numbers its own rows.
    const said = answer && statementOn({ ...answer, oddRow: this.rows[answer.oddRow ?? -1]?.row });
    return html`<div class="stack side">
      <div class="row spread">
        ${picker(side === 0 ? "Left" : "Right", ENGINES, engine, (next) => (this.engines = this.engines.with(side, next)))}
        <p class="muted" role="status">
          ${answer ? `${alike} of ${count(others, "row")} as in your table` : error ? nothing : "Working…"}
        </p>
      </div>
      ${error ? errorMessage(error, trial.again) : html`<p class="message">${answer?.saved ? html`<code>${breakable(answer.saved.text)}</code>` : answer && none}</p>`}
      ${said ? html`<p class="muted"><b>${said.title}:</b> ${said.claim} ${said.cause}</p>` : nothing}
    </div>`;
  }

  private renderRow({ row, inputs, output }: TrialRow, at: number) {
    const [clean, input] = [this.clean[at], inputs.join(" │ ")];
    const looks = (trial: Trial) =>
      classMap({ differs: this.differs(trial, at), guess: isGuessed(trial) });
    const cell = (trial: Trial) =>
      output === null
        ? html`<td class=${looks(trial)}>
            ${shorten(cellAt(trial.answer?.outputs, at) ?? "", 60)}
          </td>`
        : html`<td class="example ${output === clean?.output ? "" : "typo"}">
            ${shorten(output, 60)}
          </td>`;
    return html`<tr>
      <th scope="row" class="number">${row + 1}</th>
      <td class=${input === clean?.inputs.join(" │ ") ? "" : "typo"}>${shorten(input, 60)}</td>
      ${this.trials.map(cell)}
    </tr>`;
  }
}
