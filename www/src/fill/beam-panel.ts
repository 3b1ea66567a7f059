import { html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { FillReply } from "../core/fill-types";
import { network } from "../core/network";
import "../pictures/beam-tree";
import { count } from "../ui/format";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";
import { isStale, usesBeam } from "./column";
import type { Job } from "./job";

/** The beam's tree, or the way to it from the other engines. */
@customElement("showtell-beam-panel")
export class BeamPanel extends LitElement {
  static override styles = base;

  @property({ attribute: false }) job!: Job;

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  /** The user has just asked for the tree, which may be drawn below the fold. */
  private awaited = false;

  override updated() {
    const column = this.job.active;
    if (!this.awaited || (column && isStale(column))) return;
    this.awaited = false;
    requestAnimationFrame(() => this.scrollIntoView({ block: "nearest" }));
  }

  override render() {
    const column = this.job.active;
    if (!column || column.filling.kept) return nothing;
    const { engine, answer, error } = column.filling;
    const isOn = usesBeam(engine);
    const reply = isOn && usesBeam(answer?.reply?.engine) ? answer?.reply : undefined;
    const toggle = () => {
      this.awaited = !isOn;
      this.job.configure(column, { engine: isOn ? "auto" : "dp-beam" });
    };
    const status = () => {
      if (!isOn) return "The network can also write a program unaided, token by token.";
      if (isStale(column))
        return network.state.phase === "ready" ? "Searching…" : "Waiting for the network…";
      return reply
        ? outcome(reply)
        : error
          ? "The search could not run."
          : "Type an example to start the search.";
    };
    return html`<section class="card" aria-label="Beam search" aria-busy=${isStale(column)}>
      <div class="row spread">
        <h2>Beam search</h2>
        <button class="small" @click=${toggle}>${isOn ? "Back to auto" : "Watch the beam"}</button>
      </div>
      <p class="muted" role="status">${status()}</p>
      ${reply?.explanation ? html`<showtell-beam-tree class="answer" .explanation=${reply.explanation}></showtell-beam-tree>` : nothing}
    </section>`;
  }
}

function outcome({ explanation, program, stop }: FillReply): string {
  const beam = explanation?.beam ?? [];
  const finished = beam.flat().filter(({ fate }) => fate === "finished").length;
  const steps = count(beam.length, "step");
  const work = `${count(finished, "program")} finished in ${steps}`;
  if (program !== null) return `${work}. The heavy line is the answer.`;
  const unfinished =
    stop === "budget"
      ? `No program finished within ${steps}`
      : `No program: every path was pruned within ${steps}`;
  const why = finished > 0 ? `${work}, but none fits every example` : unfinished;
  return `${why}. The heavy line is the best attempt.`;
}
