import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Answer, Question } from "../../core/column-types";
import type { Attention, BranchAttention } from "../../core/fill-types";
import { network, shippedWeights } from "../../core/network";
import { type FilledColumn, isStale } from "../../fill/column";
import type { Job } from "../../fill/job";
import { isRefused } from "../../fill/verdict";
import { ownWeightsFor } from "../../fill/weights";
import { breakable } from "../../ui/breakable";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { errorMessage } from "../controls";
import "./attention";
import { captionsOf, inducedRow } from "./attention-captions";
import { Trial } from "./trial";

/** The token that ends a program, and an output under induction. */
const END = "EOS";

/** Has the network read a program that it did not choose. */
async function attend(question: Question, program: string, signal: AbortSignal) {
  const weights = ownWeightsFor("auto") ?? shippedWeights("auto");
  const { value } = await network.ask(signal, (service) =>
    service.inTurn(signal, "attend", weights, question, program),
  );
  return value;
}

/** What the search itself attended to. Without a condition, the whole program is one branch. */
function searchedBranches({ search, saved, filled }: Answer): BranchAttention[] | undefined {
  const { branches, attention } = search?.explanation ?? {};
  if (branches) return branches;
  return attention ? [{ text: saved?.text ?? "", rows: filled, attention }] : undefined;
}

/** The place of the branch that fills most rows, of those that have a picture. */
function busiest(branches: BranchAttention[]): number {
  const ranks = branches.map(({ rows, attention }) => (attention ? rows : -1));
  return ranks.indexOf(Math.max(...ranks));
}

/** The attention for the program that fills the active column, a branch at a time. */
@customElement("showtell-attention-panel")
export class AttentionPanel extends LitElement {
  static override styles = [
    base,
    css`
      .branches {
        gap: 4px;
      }
      .branches button {
        display: flex;
        flex-wrap: wrap;
        justify-content: space-between;
        gap: 0 16px;
        text-align: left;
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  /** The text of the branch that the user asked for. */
  @state() private chosen?: string;
  private readonly trial = new Trial<BranchAttention[]>(this);

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override willUpdate() {
    const column = this.job.active;
    const program = column && chosenProgram(column);
    if (!column || program === undefined) this.trial.stop();
    else
      this.trial.follow(column, program, (signal) =>
        attend(this.job.question(column), program, signal),
      );
  }

  override render() {
    const column = this.job.active;
    if (!column) return nothing;
    if (this.trial.error) return errorMessage(this.trial.error, this.trial.again);
    const answer = isStale(column) ? undefined : column.filling.answer;
    const branches = this.trial.answer ?? (answer && searchedBranches(answer));
    if (!answer || !branches) return html`<p class="muted">${whyNone(column)}</p>`;
    const branch = branches.find(({ text }) => text === this.chosen) ?? branches[busiest(branches)];
    if (!branch) return nothing;
    return html`<div class="stack">
      <p class="muted">
        Where the network looks ${occasion(answer)}. A stronger colour is more, and ∎ ends a text.
      </p>
      ${branches.length > 1 ? this.renderBranches(branches, branch, answer) : nothing}
      ${branches.length === 1 && branch.text ? html`<code class="message">${breakable(branch.text)}</code>` : nothing}
      ${picture(branch.attention, answer, column)}
    </div>`;
  }

  private renderBranches(branches: BranchAttention[], shown: BranchAttention, answer: Answer) {
    const button = (branch: BranchAttention) =>
      html`<button aria-pressed=${branch === shown} @click=${() => (this.chosen = branch.text)}>
        <code>${breakable(branch.text)}</code>
        ${answer.saved ? html`<span class="number">fills ${count(branch.rows, "row")}</span>` : nothing}
      </button>`;
    return html`<p class="muted">It reads each branch apart, and never the conditions.</p>
      <div class="stack branches" role="group" aria-label="Branches">${branches.map(button)}</div>`;
  }
}

/** The program that the user picked or typed, where the column's engine has a network to read it. */
function chosenProgram(column: FilledColumn): string | undefined {
  const { settings, answer } = column.filling;
  const isRead = settings.edited !== undefined && !settings.kept && settings.engine !== "prior";
  return isRead && !isStale(column) ? answer?.saved?.text : undefined;
}

function occasion(answer: Answer): string {
  const induced = inducedRow(answer);
  if (induced !== undefined) return `as it writes each character of row ${induced + 1}`;
  if (!answer.search) return "as it reads each token of the program that you chose";
  if (!answer.saved) return "at each token of its best attempt, which is not the answer";
  return `at each token of the ${answer.saved.guess ? "guessed " : ""}program`;
}

function picture(attention: Attention | null, answer: Answer, column: FilledColumn) {
  const note = (text: string) => html`<p class="muted">${text}</p>`;
  if (!attention)
    return note("No example takes this line, or it is beyond the network's language.");
  const { tokens, examples } = attention;
  if (!examples[0]?.output.weights.length)
    return note("This is the Basic network, which has no attention.");
  // An attempt may be unfinished by itself.
  const isCut = answer.saved && tokens.at(-1) !== END;
  const cut = `The picture stops after ${count(tokens.length, "token")}, as the network cannot read the rest.`;
  const some = `It reads only ${examples.length} of your ${count(answer.examples.length, "example")} here.`;
  return html`${isCut ? note(cut) : nothing}
    ${examples.length < answer.examples.length ? note(some) : nothing}
    <showtell-attention
      .attention=${attention}
      .captions=${examples.map((example) => captionsOf(example, answer, column))}
    ></showtell-attention>`;
}

function whyNone(column: FilledColumn): string {
  const { settings, phase, answer } = column.filling;
  if (settings.kept) return "A saved program runs without the network.";
  if (settings.engine === "prior")
    return "The prior uses no network. Choose another engine to see attention.";
  if (phase !== "done" || chosenProgram(column) !== undefined)
    return network.state.phase === "ready"
      ? "The network is reading the examples…"
      : "Attention appears once the network has loaded.";
  if (isRefused(answer)) return "There is no program, so there is no attention to show.";
  if (!answer?.device) return "Attention needs an answer from the network.";
  return settings.engine === "induction"
    ? "Induction filled no cell, so there is no attention to show."
    : "This program is beyond the network's language. The sample Names shows attention.";
}
