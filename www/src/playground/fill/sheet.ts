import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query } from "lit/decorators.js";
import { ownAt, valueAt } from "../../core/cells";
import type { Answer, RowGroup } from "../../core/column-types";
import { count, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import {
  type Column,
  type FilledColumn,
  isFilled,
  isStale,
  readBy,
  usesBeam,
} from "../../fill/column";
import "./column-bar";
import "../../fill/grid";
import type { Grid } from "../../fill/grid";
import type { Job } from "../../fill/job";
import { shownAt } from "../../fill/selection";
import { REASONS } from "../../fill/reasons";
import { isGuess, isRefused, nextRow, statement } from "../../fill/verdict";

/** The grid, with what to do next above it, and the counts and doubts below. */
@customElement("showtell-sheet")
export class Sheet extends LitElement {
  static override styles = [
    base,
    css`
      /* Its height is steady, so that the grid does not move under the user's hands. */
      .prompt {
        display: flex;
        align-items: center;
        justify-content: space-between;
        gap: 12px;
        min-height: calc(3lh + 8px);
        padding-block: 4px;
        font-size: 13px;
      }
      .prompt.doubt {
        outline: 1px dashed var(--st-doubt);
        outline-offset: -1px;
      }
      .line {
        display: block;
      }
      .counts {
        gap: 2px 14px;
      }
      .counts b {
        color: var(--st-ink);
        font-weight: 600;
      }
      .actions {
        gap: 4px;
      }
      .doubts li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 7px 0;
        border-top: 1px solid var(--st-line);
      }
      .doubts b {
        flex: 0 0 auto;
        min-width: 4em;
        color: var(--st-doubt);
        font-weight: 600;
      }
      .doubts .suspects b {
        color: var(--st-error);
      }
      .doubts p {
        flex: 1;
        min-width: 0;
        overflow-wrap: anywhere;
      }
      .doubts code {
        padding: 1px 5px;
        border-radius: 4px;
        background: var(--st-sunken);
        font-size: 12px;
      }
      @media (max-width: 640px) {
        .prompt {
          min-height: calc(7lh + 8px);
          font-size: 12px;
        }
        .card {
          padding: 10px;
        }
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @property({ attribute: false }) takesTable: Grid["takesTable"];
  @query("showtell-grid") private grid!: Grid;

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override focus() {
    void this.updateComplete.then(() => this.grid.focus());
  }

  override render() {
    const { job } = this;
    const { active } = job;
    return html`<section
      class="card"
      aria-label="Table"
      aria-busy=${Boolean(active && isStale(active))}
    >
      <showtell-column-bar .job=${job} @column-added=${this.focus}></showtell-column-bar>
      ${this.renderPrompt()}
      <showtell-grid .job=${job} .takesTable=${this.takesTable}></showtell-grid>
      <div class="row spread">${this.renderCounts()} ${this.renderActions()}</div>
      ${active?.filling.answer ? this.renderDoubts(active, active.filling.answer) : nothing}
      ${job.notes.map((note) => html`<p class="muted">Note: ${note}</p>`)}
    </section>`;
  }

  private renderPrompt() {
    const prompt = (text: unknown, tone = "", button?: [string, () => void]) =>
      html`<div class="message prompt ${tone}">
        <p role=${tone === "error" ? "alert" : "status"}>${text}</p>
        ${button ? html`<button class="small" @click=${button[1]}>${button[0]}</button>` : nothing}
      </div>`;
    const { job } = this;
    const column = job.active;
    if (!column) return prompt("Add a column to fill.");
    const {
      answer,
      error,
      settings: { kept, edited, engine },
    } = column.filling;
    // Beside an answer, the error is the network's, which has a place of its own.
    if (error && !answer) return prompt(error, "error", ["Try again", () => job.refresh(column)]);
    if (!answer) {
      const isAsked = isStale(column) && (kept !== undefined || column.ownRows.length > 0);
      return prompt(
        isAsked ? "Working…" : "Type what one row should become, and the rest fill in.",
      );
    }
    const said = statement(column.filling);
    const isBelieved = !said?.cause;
    if (edited !== undefined && !kept && isBelieved) {
      const { changed } = answer;
      if (!changed) return prompt("Your program fills this column.");
      const next = changed.find((row) => row > (job.cursor?.row ?? 0)) ?? changed[0];
      const text = html`The program that you chose changes <b>${count(changed.length, "row")}</b>.`;
      return prompt(
        text,
        "",
        next === undefined ? undefined : ["Show next", () => this.show(next, column)],
      );
    }
    if (!said)
      return prompt("A saved program fills this column. The cells that you type stay as they are.");
    const verdict = (advice: unknown) =>
      html`<span class="line"><b>${said.title}:</b> ${said.claim}</span>
        <span class="line">${said.cause}</span> <span class="line">${advice}</span>`;
    const tone = isBelieved ? "" : "doubt";
    if (isRefused(answer) && usesBeam(answer.search?.engine)) {
      return prompt(verdict(`The ${engine} search knows fewer rules than auto does.`), tone, [
        "Back to auto",
        () => job.configure(column, { engine: "auto" }),
      ]);
    }
    const next = answer.search && !column.filling.guessedInput ? nextRow(answer) : undefined;
    if (next === undefined)
      return prompt(
        verdict(
          isBelieved
            ? "The bold cells were typed, and the rest follow them. Type over any cell."
            : nothing,
        ),
        tone,
      );
    return prompt(
      verdict(html`Most useful next example: row ${next + 1}, <b>${inputsAt(column, next)}</b>`),
      tone,
      ["Go there", () => this.show(next, column)],
    );
  }

  private renderCounts() {
    const { active, rowCount } = this.job;
    const answer = active?.filling.answer;
    const figure = (number: number, label: string) =>
      html`<span><b>${number.toLocaleString("en")}</b> ${label}</span> `;
    if (!answer) return html`<p class="row counts muted number">${count(rowCount, "row")}</p>`;
    const { examples, filled, doubts } = answer;
    return html`<p class="row counts muted number answer">
      ${figure(examples.length, active.filling.settings.kept ? "yours" : examples.length === 1 ? "example" : "examples")}
      ${figure(filled, isGuess(active) ? "guessed" : "filled")}
      ${figure(answer.outputs.held.length - examples.length - filled, "empty")}
      ${figure(
        doubts.reduce((sum, { rows }) => sum + rows.length, 0),
        "doubtful",
      )}
    </p>`;
  }

  private renderActions() {
    const { job } = this;
    const { row = 0, column } = job.cursor ?? {};
    const own = column ? ownAt(column, row) : null;
    const offered = isFilled(column) && own === null && shownAt(column, row);
    const action = (text: string, title: string, value: string | null, enabled: boolean) => {
      const run = () => {
        if (!column) return;
        job.write([[column, row, value]]);
        this.show(row, column);
      };
      return html`<button class="small" title=${title} ?disabled=${!enabled} @click=${run}>
        ${text}
      </button>`;
    };
    const addRow = () => {
      const [first] = job.columns;
      if (!first) return;
      job.write([[first, job.rowCount, null]]);
      this.show(job.rowCount - 1, first);
    };
    return html`<div class="row actions">
      <button
        class="small"
        title="Ctrl+Z"
        ?disabled=${job.history.undos.length === 0}
        @click=${() => job.history.undo()}
      >
        Undo
      </button>
      <button
        class="small"
        title="Ctrl+Y"
        ?disabled=${job.history.redos.length === 0}
        @click=${() => job.history.redo()}
      >
        Redo
      </button>
      ${action("Confirm", "This value is right: make it an example (Ctrl+Enter)", offered || null, Boolean(offered))}
      ${action("Mark blank", "This cell is meant to be blank (Ctrl+Delete)", "", isFilled(column) && own !== "")}
      ${action("Clear", "Take back what was typed in this cell (Delete)", null, own !== null)}
      <button class="small" @click=${addRow}>Add row</button>
    </div>`;
  }

  private renderDoubts(column: FilledColumn, answer: Answer) {
    const { suspects } = answer;
    // What holds for every row is said once, above the grid.
    const general = isRefused(answer) ? "unfilled" : "guess";
    const doubts = answer.doubts.filter(({ reason }) => reason !== general);
    if (doubts.length === 0 && suspects.size === 0) return nothing;
    const group = (rows: number[] | Uint32Array, text: unknown, kind = "") => {
      const { cursor } = this.job;
      const at = cursor?.column === column ? rows.indexOf(cursor.row) : -1;
      return html`<li class=${kind}>
        <b class="number">${count(rows.length, "row")}</b>
        <p>${text}</p>
        <button class="small" @click=${() => this.show(rows[(at + 1) % rows.length] ?? 0, column)}>
          ${at >= 0 && rows.length > 1 ? "Show next" : "Show me"}
        </button>
      </li>`;
    };
    const sample = ({ rows: [row = 0], reason, shape }: RowGroup) =>
      reason === "empty-input"
        ? nothing
        : html`<span class="muted"
            >${shape === null ? "mixed shapes, such as" : "as in"}
            <code>${inputsAt(column, row)}</code></span
          >`;
    return html`<ul class="doubts answer" aria-label="Rows to check">
      ${suspects.size > 0 ? group([...suspects], "the program gives something other than what was typed", "suspects") : nothing}
      ${doubts.map((doubt) => group(doubt.rows, html`${REASONS[doubt.reason].text} ${sample(doubt)}`))}
    </ul>`;
  }

  private show(row: number, column: Column) {
    this.job.moveTo(row, column);
    this.grid.scrollIntoView({ block: "nearest" });
    this.grid.focus();
  }
}

/** What the program reads in a row, in short. */
function inputsAt(column: FilledColumn, row: number): string {
  const read = readBy(column);
  const cells = (read.length > 0 ? read : column.filling.inputs).map((input) =>
    valueAt(input, row),
  );
  return shorten(cells.join(", "), 32);
}
