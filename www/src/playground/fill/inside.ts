import { html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { network } from "../../core/network";
import { type FilledColumn, isStale, searched } from "../../fill/column";
import type { Job } from "../../fill/job";
import { isRefused } from "../../fill/verdict";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, tabs } from "../controls";
import "./attention";
import "./beam-panel";
import "./compare";

const TABS = ["Attention", "Beam search", "Compare engines"] as const;

/** How the active column's answer was found. */
@customElement("showtell-inside")
export class Inside extends LitElement {
  static override styles = [base, controlStyles];

  @property({ attribute: false }) job!: Job;
  @state() private tab: (typeof TABS)[number] = "Attention";

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override render() {
    const { job, tab } = this;
    if (!job.active) return nothing;
    const panel = (column: FilledColumn) => {
      if (column.ownRows.length === 0) return html`<p class="muted">Type an example first.</p>`;
      if (tab === "Beam search")
        return html`<showtell-beam-panel .job=${job}></showtell-beam-panel>`;
      if (tab === "Compare engines")
        return html`<showtell-compare-fill .job=${job}></showtell-compare-fill>`;
      const answer = searched(column);
      return answer?.search?.explanation?.attention?.examples[0]?.output.weights.length &&
        !isStale(column)
        ? html`<showtell-attention .answer=${answer}></showtell-attention>`
        : html`<p class="muted">${whyNone(column)}</p>`;
    };
    return html`<section class="card" aria-label="Inside">
      ${tabs(TABS, tab, (next) => (this.tab = next), panel(job.active))}
    </section>`;
  }
}

function whyNone(column: FilledColumn): string {
  const [{ settings, phase }, answer] = [column.filling, searched(column)];
  if (settings.kept) return "A saved program runs without the network.";
  if (settings.engine === "prior")
    return "The prior uses no network. Choose another engine to see attention.";
  if (phase !== "done")
    return network.state.phase === "ready"
      ? "The network is reading the examples…"
      : "Attention appears once the network has loaded.";
  if (answer?.search?.explanation?.attention)
    return "This is the Basic network, which has no attention.";
  if (isRefused(answer)) return "There is no program, so there is no attention to show.";
  return answer?.device
    ? "This program is beyond the network's language, which has no dates, numbers or conditions. The sample Names shows attention."
    : "Attention needs an answer from the network.";
}
