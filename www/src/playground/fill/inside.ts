import { html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { FilledColumn } from "../../fill/column";
import type { Job } from "../../fill/job";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, tabs } from "../controls";
import "./attention-panel";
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
      return html`<showtell-attention-panel .job=${job}></showtell-attention-panel>`;
    };
    return html`<section class="card" aria-label="Inside">
      ${tabs(TABS, tab, (next) => (this.tab = next), panel(job.active))}
    </section>`;
  }
}
