import { html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { linkOf } from "../../find/combobox";
import type { Search } from "../../find/search";
import { breakable } from "../../ui/breakable";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import "../pictures/heatmap";
import type { HeatmapData } from "../pictures/heatmap-layout";
import { costsNote } from "./figure";
import { resultPaths } from "./results";

/** The results as paths, and the selected one's call and word alignments. */
@customElement("showtell-paths")
export class Paths extends LitElement {
  static override styles = base;

  @property({ attribute: false }) search!: Search;

  constructor() {
    super();
    watch(this, () => this.search);
  }

  override render() {
    const { reply, selected } = this.search;
    const [hit, path] = [reply?.results[selected], reply?.trace?.paths[selected]];
    if (!reply?.trace || !hit || !path) return nothing;
    const [{ words, unknown, edges }, { attention }, link] = [reply.trace, path, linkOf(hit)];
    const heatmap = (
      title: string,
      measure: string,
      rows: string[],
      columns: string[],
      weights: number[][],
    ) => {
      const data = (): HeatmapData => ({
        title,
        measure,
        rows,
        panels: [{ columns, weights }],
        numbered: true,
      });
      return html`<showtell-heatmap .data=${guard([path], data)}></showtell-heatmap>`;
    };
    const tokens = path.edges.slice(0, attention?.length).map((at) => edges[at]?.token ?? "");
    return html`<div class="stack">
      ${resultPaths(this.search)} ${costsNote(this.search)}
      <p class="message row spread call">
        <code>${breakable(hit.signature)}</code>
        ${link ? html`<a href=${link} target="_blank" rel="noreferrer">Documentation</a>` : nothing}
      </p>
      ${heatmap("Which token each word came from", "alignment", words, ["(none)", ...path.tokens], path.alignment)}
      ${unknown.length > 0 ? html`<p class="muted">Not in the pack, so skipped: ${unknown.join(", ")}</p>` : nothing}
      ${attention ? heatmap("Where the decoder looked at each edge", "attention", tokens, words, attention) : nothing}
    </div>`;
  }
}
