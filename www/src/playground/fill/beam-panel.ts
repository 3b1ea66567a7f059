import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import type { Answer } from "../../core/column-types";
import { network } from "../../core/network";
import { learn } from "../../fill/answer";
import { type FilledColumn, isStale, searched, usesBeam } from "../../fill/column";
import type { Job, Setup } from "../../fill/job";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, picker, stepper } from "../controls";
import { ancestry, type BeamNode, layOutBeam } from "../pictures/beam-layout";
import "../pictures/beam-tree";
import { stepStyles, stepTable } from "./beam-step";
import { steeringChips, steeringStyles } from "./steering";
import { Trial } from "./trial";

const WIDTHS = [1, 3, 10, 30, 100];
const SEARCHES = ["dp-beam", "beam"] as const;
type SearchName = (typeof SEARCHES)[number];

/** Whether the column's own engine runs the beam. */
function runsBeam({ filling: { settings } }: FilledColumn): boolean {
  return usesBeam(settings.engine) && !settings.kept;
}

function isFilledByBeam(column: FilledColumn): boolean {
  return runsBeam(column) && column.filling.settings.edited === undefined;
}

/**
 * The beam, step by step, and the ways to steer it. Under another engine it runs on the side, on
 * the column's whole question, so that it finds what it would fill the column with.
 */
@customElement("showtell-beam-panel")
export class BeamPanel extends LitElement {
  static override styles = [
    base,
    controlStyles,
    steeringStyles,
    stepStyles,
    css`
      :host {
        min-height: 560px;
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @state() private search: SearchName = "dp-beam";
  @state() private step = 0;
  @state() private picked?: BeamNode;
  @query("[role=status]") private status!: HTMLElement;
  private readonly trial = new Trial<Answer>(this);
  private answer?: Answer;
  private layout = layOutBeam([], []);

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override willUpdate() {
    const column = this.job.active;
    if (!column) return;
    if (runsBeam(column)) this.search = column.filling.settings.engine as SearchName;
    const answer = runsBeam(column) ? this.ownAnswer(column) : this.sideAnswer(column);
    if (answer === this.answer) return;
    const { beam: steps = [], attention } = answer?.search?.explanation ?? {};
    this.answer = answer;
    this.layout = layOutBeam(steps, attention?.tokens ?? []);
    this.step = Math.max(0, (ancestry(this.layout.best).length || steps.length) - 1);
    this.picked = undefined;
  }

  override render() {
    const { job, answer } = this;
    const column = job.active;
    if (!column) return nothing;
    const error = runsBeam(column) ? column.filling.error : this.trial.error;
    const retry = runsBeam(column) ? () => job.refresh(column) : this.trial.again;
    const waiting = network.state.phase === "ready" ? "Searching…" : "Waiting for the network…";
    return html`<div class="stack">
      ${this.renderControls(column)} ${errorMessage(error, retry)}
      <p class="muted" role="status" tabindex="-1">
        ${answer ? `${outcome(answer, column)} ${examplesRead(answer)}` : error ? nothing : waiting}
      </p>
      ${this.layout.columns.length > 0 ? this.renderSearch(column) : nothing}
    </div>`;
  }

  private ownAnswer(column: FilledColumn): Answer | undefined {
    this.trial.stop();
    const answer = searched(column);
    // A program of the user's own fills the column before the search has ended.
    return answer?.search && !isStale(column) ? answer : undefined;
  }

  private sideAnswer(column: FilledColumn): Answer | undefined {
    const engine = this.search;
    this.trial.follow(column, engine, (signal) =>
      learn({ ...this.job.question(column), engine }, signal),
    );
    return this.trial.answer;
  }

  private renderControls(column: FilledColumn) {
    const { settings } = column.filling;
    const widths = [...new Set([...WIDTHS, settings.beam])];
    const choose = (engine: SearchName) => {
      this.search = engine;
      if (runsBeam(column)) this.job.configure(column, { engine });
    };
    const button = (text: string, setup: Setup) =>
      html`<button class="small" @click=${() => this.redirect(column, setup)}>${text}</button>`;
    const adopted: Setup = { engine: this.search, kept: undefined, edited: undefined };
    const isOffered = this.answer?.saved && !isFilledByBeam(column);
    return html`<div class="row">
      ${picker("Search", SEARCHES, this.search, choose)}
      ${picker("Width", widths, settings.beam, (beam) => this.job.configure(column, { beam }))}
      ${steeringChips(settings, (change) => this.redirect(column, change))}
      ${runsBeam(column) ? button("Back to auto", { engine: "auto" }) : nothing}
      ${isOffered ? button("Fill the column with it", adopted) : nothing}
    </div>`;
  }

  private renderSearch(column: FilledColumn) {
    const { answer, layout, step, picked } = this;
    const steer = (change: Setup) => this.redirect(column, change);
    return html`${answer?.saved ? html`<code class="message">${answer.saved.text}</code>` : nothing}
      ${stepper(step, layout.columns.length, (next) => (this.step = next))}
      <showtell-beam-tree
        .layout=${layout}
        .step=${step}
        .picked=${picked}
        @pick=${this.pick}
      ></showtell-beam-tree>
      ${stepTable({ layout, step, picked, steering: column.filling.settings, steer })}`;
  }

  private pick({ detail: node }: CustomEvent<BeamNode>) {
    this.picked = node;
    this.step = ancestry(node).length - 1;
  }

  /** For a button that the new search takes away, along with the focus. */
  private redirect(column: FilledColumn, setup: Setup) {
    this.status.focus({ preventScroll: true });
    this.job.configure(column, setup);
  }
}

/** What the search's program is to the column. */
function standing({ saved, search }: Answer, column: FilledColumn): string {
  const guess = saved?.guess ? `only a guess: ${search?.cause?.text ?? ""}` : undefined;
  if (isFilledByBeam(column)) return `The heavy line is ${guess ?? "the answer"}.`;
  const isSame = saved?.text === column.filling.answer?.saved?.text;
  const use = isSame ? "Your column has the same program." : "Your column does not use it.";
  return `The heavy line is ${guess ?? "what this search found"}. ${use}`;
}

function outcome(answer: Answer, column: FilledColumn): string {
  const { search, saved } = answer;
  const beam = search?.explanation?.beam ?? [];
  const finished = beam
    .flatMap(({ entries }) => entries)
    .filter(({ fate }) => fate === "finished").length;
  const steps = count(beam.length, "step");
  const work = `${count(finished, "program")} finished in ${steps}`;
  if (saved) return `${work}. ${standing(answer, column)}`;
  const refused = `${work}, but none is accepted: ${search?.cause?.text ?? ""}`;
  const unfinished =
    search?.stop === "budget"
      ? `No program finished within ${steps}`
      : `No program: every path was pruned within ${steps}`;
  return `${finished > 0 ? refused : unfinished}. The heavy line is the best attempt.`;
}

function examplesRead({ search, examples }: Answer): string {
  const read = search?.explanation?.attention?.examples.length ?? examples.length;
  if (read === examples.length) return "";
  return `The network reads the first ${read} examples, and its programs are checked against all ${examples.length.toLocaleString("en")}.`;
}
