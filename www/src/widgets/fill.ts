import { css, html, nothing, type PropertyValues } from "lit";
import { property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { tableOf } from "../core/cells";
import type { FillEngine } from "../core/fill-types";
import { ENGINES, isStale } from "../fill/column";
import "../fill/grid";
import { Job } from "../fill/job";
import { pieceStyles, programText } from "../fill/pieces";
import { nextRow, statement } from "../fill/verdict";
import type { ShowtellFill } from "../package/elements";
import { element } from "../ui/element";
import { count } from "../ui/format";
import { progress } from "../ui/progress";
import { watch } from "../ui/watch";
import { Widget, widgetStyles } from "./widget";

const PARTS =
  "table, header, cell, input, example, filled, doubtful, guess, suspect, badge, message";

/** The `<table>` inside it, made live: its last column is filled from the cells that it has. */
@element("showtell-fill")
export class FillWidget extends Widget implements ShowtellFill {
  static override styles = [
    widgetStyles,
    pieceStyles,
    css`
      .stack {
        gap: 6px;
      }
      .foot {
        min-height: 32px;
        padding: 6px 10px;
        border-radius: var(--st-radius);
        background: var(--st-sunken);
      }
      .verdict b {
        color: var(--st-ink);
      }
      .foot.doubt {
        background: var(--st-doubt-soft);
      }
      .foot .row {
        flex-wrap: nowrap;
      }
    `,
  ];

  @property() engine: FillEngine = "prior";
  @state() private job?: Job;
  /** Frameworks may add the table after the element, or change it. */
  readonly #mutations = new MutationObserver(() => this.#read());

  constructor() {
    super();
    watch(this, () => this.job, ["change", "light"]);
    this.#mutations.observe(this, { childList: true, subtree: true, characterData: true });
  }

  override willUpdate(changed: PropertyValues<this>) {
    const { job } = this;
    if (!this.hasUpdated) this.#read();
    else if (changed.has("engine") && job?.active)
      job.configure(job.active, { engine: this.#knownEngine });
  }

  protected renderContent() {
    const { job } = this;
    if (!job?.active) {
      return html`<p class="message error" part="message" role="alert">
        showtell-fill needs a table inside it, with a header, some rows, and at least two columns.
      </p>`;
    }
    const { answer, error } = job.active.filling;
    const start = () => (error ? job.refresh(...job.filled) : job.start());
    const isWorking = job.isStarted && !error;
    const verdict = statement(job.active.filling)?.verdict ?? "believed";
    const reset = () => {
      this.#read();
      this.job?.start();
    };
    return html`<div class="stack" aria-busy=${isStale(job.active)}>
      ${keyed(job, html`<showtell-grid exportparts=${PARTS} .job=${job} @focusin=${start}></showtell-grid>`)}
      ${error ? html`<p class="message error" part="message" role="alert">${error}</p>` : nothing}
      <div class="foot ${verdict === "believed" ? "" : "doubt"}" part="footer">
        <div class="answer">${answer?.saved ? programText(job) : nothing}</div>
        <div class="row spread">
          <p class="muted verdict" part="verdict" role="status">${status(job)}</p>
          ${job.isStarted && !answer ? progress() : nothing}
          <button class="small" part="button" @click=${isWorking ? reset : start}>
            ${isWorking ? "Start again" : "Fill the rest"}
          </button>
        </div>
      </div>
    </div>`;
  }

  get #knownEngine(): FillEngine {
    return ENGINES.find((engine) => engine === this.engine) ?? "prior";
  }

  #read() {
    const [headers = [], ...rows] = Array.from(this.querySelectorAll("tr"), ({ cells }) =>
      Array.from(cells, ({ textContent }) => textContent.trim()),
    );
    const job = new Job("Table to fill", tableOf(headers, rows));
    const last = job.columns.at(-1);
    if (last && headers.length > 1 && rows.length > 0)
      job.fill(last, { engine: this.#knownEngine });
    this.job = job;
  }
}

function status({ active, isStarted }: Job) {
  const answer = active?.filling.answer;
  if (!active?.ownRows.length) return `Type what one row's ${active?.name ?? ""} should be.`;
  if (!answer)
    return isStarted && isStale(active) ? "Working…" : "Every cell that you type is an example.";
  const [{ title, claim, cause } = {}, next] = [statement(active.filling), nextRow(answer)];
  const done = `${count(answer.filled, "row")} filled from ${count(answer.examples.length, "example")}. Type over any that is wrong.`;
  const advice = cause && next !== undefined ? `Type row ${next + 1} next.` : nothing;
  return html`<b>${title}:</b> ${claim} ${cause ?? done} ${advice}`;
}
