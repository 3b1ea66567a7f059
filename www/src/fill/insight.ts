import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { FillEngine, FillReply } from "../core/fill-types";
import { network } from "../core/network";
import { picker } from "../ui/controls";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";
import type { Answer } from "./answer";
import "./attention";
import "./candidates";
import { type FilledColumn, isStale, usesBeam } from "./column";
import type { Job } from "./job";
import "../ui/network-status";
import "./own-weights";
import "./program";

const ENGINES: Record<FillEngine, string> = {
  auto: "Programs that fit, ranked by the prior and the network.",
  prior: "Programs that fit, ranked by the prior alone.",
  beam: "The network writes programs unaided, with no dates, numbers or conditions.",
  "dp-beam": "As beam, but it drops a program as soon as it strays from an output.",
  induction: "Another network writes each cell itself, with no program.",
};
const WIDTHS = [1, 3, 10, 30, 100];

/** The active column's program, and how it was found. */
@customElement("showtell-insight")
export class Insight extends LitElement {
  static override styles = [
    base,
    css`
      showtell-network-status {
        padding-top: 10px;
        border-top: 1px solid var(--st-line);
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override render() {
    const column = this.job.active;
    if (!column) return nothing;
    const { answer, kept } = column.filling;
    return html`<div class="stack" aria-busy=${isStale(column)}>
      <section class="card" aria-label="Program">
        <div class="row spread">
          <h2>Program</h2>
          <p class="muted origin answer">${answer ? origin(answer) : nothing}</p>
        </div>
        ${
          answer?.saved
            ? html`<showtell-program
                class="answer"
                .saved=${answer.saved}
                .name=${column.name}
                .headers=${this.job.columns.map(({ name }) => name)}
              ></showtell-program>`
            : html`<p class="message muted answer">
                ${answer?.reply ? whyNone(answer.reply) : "The program appears here once there is an example."}
              </p>`
        }
        ${
          kept
            ? html`<p>
                <button
                  class="small"
                  @click=${() => this.job.configure(column, { kept: undefined })}
                >
                  Learn from examples instead
                </button>
              </p>`
            : this.renderEngine(column)
        }
      </section>
      ${network.own ? html`<showtell-own-weights .weights=${network.own} .answer=${answer}></showtell-own-weights>` : nothing}
      ${
        answer?.reply?.explanation?.candidates.length
          ? html`<section class="card" aria-label="Candidates">
              <div class="row spread">
                <h2>Candidates</h2>
                <p class="muted">Costs in nats; lower is better</p>
              </div>
              <showtell-candidates class="answer" .answer=${answer}></showtell-candidates>
            </section>`
          : nothing
      }
      ${answer?.reply ? this.renderAttention(column, answer) : nothing}
    </div>`;
  }

  private renderEngine(column: FilledColumn) {
    const { job } = this;
    const { engine, beam } = column.filling;
    return html`<div class="row">
        ${picker("Engine", Object.keys(ENGINES) as FillEngine[], engine, (engine) => job.configure(column, { engine }))}
        ${usesBeam(engine) ? picker("Width", WIDTHS, beam, (beam) => job.configure(column, { beam })) : nothing}
        <p class="muted">${ENGINES[engine]}</p>
      </div>
      <showtell-network-status></showtell-network-status>`;
  }

  private renderAttention({ filling }: FilledColumn, answer: Answer) {
    const attention = answer.reply?.explanation?.attention;
    const absent = () => {
      if (attention) return "This is the Basic network, which has no attention.";
      if (answer.device) return "The network cannot read this program, so it has nothing to show.";
      if (filling.engine === "prior")
        return "The prior uses no network. Choose another engine to see attention.";
      if (network.state.phase === "ready") return "The network is reading the examples…";
      return network.state.phase === "failed"
        ? "Attention needs the network."
        : "Attention appears once the network has loaded.";
    };
    return html`<section class="card" aria-label="Attention">
      <h2>Attention</h2>
      ${
        attention?.examples[0]?.output.weights.length
          ? html`<p class="muted">
                Where the network looks at each ${written(answer)}. ∎ ends a text.
              </p>
              <showtell-attention class="answer" .answer=${answer}></showtell-attention>`
          : html`<p class="muted">${absent()}</p>`
      }
    </section>`;
  }
}

function origin({ reply, device, shipped }: Answer): string {
  if (!reply) return "from a saved file";
  if (!device) return "by the prior";
  return `by ${reply.engine}, on ${device}${shipped ? ", with your weights" : ""}`;
}

function written({ reply, saved }: Answer): string {
  if (reply?.engine === "induction") return "character of the first cell that it fills";
  return saved ? "token of the program" : "token of its best attempt";
}

function whyNone({ engine, stop }: FillReply): string {
  if (engine === "induction") {
    return "Induction writes no program, so there is nothing to read, save or export. Check its cells.";
  }
  if (usesBeam(engine)) {
    return "No program: nothing that the network wrote unaided fits every example. Its search is drawn under Beam search. Try a wider beam, or the auto engine.";
  }
  return stop === "budget"
    ? "No program was found before the search ran out of work."
    : "No program fits these examples.";
}
