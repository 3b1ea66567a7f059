import { css, html, LitElement, nothing, type PropertyValues, svg } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Explanation } from "../core/fill-types";
import { base } from "../ui/styles";
import { ancestry, type BeamNode, layOutBeam, NODE_HEIGHT } from "./beam-layout";
import { pictureStyles } from "./text";

/** A beam search as a tree. Pointing at a token traces its prefix. */
@customElement("showtell-beam-tree")
export class BeamTree extends LitElement {
  static override styles = [
    base,
    pictureStyles,
    css`
      .scroll {
        max-height: 520px;
      }
      path {
        fill: none;
        stroke: var(--st-line-strong);
      }
      .lit path,
      .lit rect {
        fill: none;
        stroke: var(--st-accent);
        stroke-width: 2;
        pointer-events: none;
      }
      circle {
        fill: var(--st-accent);
      }
      .kept rect {
        fill: var(--st-sunken);
        stroke: var(--st-line-strong);
      }
      .finished rect {
        fill: var(--st-accent);
      }
      .finished text {
        fill: var(--st-surface);
      }
      .pruned rect {
        fill: var(--st-surface);
        stroke: var(--st-error);
        stroke-dasharray: 3 2;
      }
      .pruned text {
        fill: var(--st-error);
      }
      .legend svg:not(:first-child) {
        margin-left: 8px;
      }
      .readout {
        min-height: 3.1em;
        color: var(--st-muted);
        font-size: 12px;
      }
    `,
  ];

  @property({ attribute: false }) explanation!: Explanation;
  @state() private pointed?: BeamNode;
  private layout = layOutBeam([], []);

  override willUpdate(changed: PropertyValues<this>) {
    if (!changed.has("explanation")) return;
    this.layout = layOutBeam(this.explanation.beam, this.explanation.attention?.tokens ?? []);
    this.pointed = undefined;
  }

  override render() {
    const { width, height, root, best } = this.layout;
    const last = this.pointed ?? best;
    const lit = ancestry(last);
    const key = (fate: string, text: string) =>
      html`<svg class=${fate} width="20" height="12">
          <rect x="1" y="1" width="18" height="10" rx="3" /></svg
        >${text}`;
    return html`<figure>
      <figcaption class="row legend">
        ${key("kept", "kept")} ${key("finished", "finished")} ${key("pruned", "pruned")}
      </figcaption>
      <div class="scroll" tabindex="0" role="img" aria-label="The beam search as a tree">
        <svg width=${width} height=${height} @pointerleave=${() => (this.pointed = undefined)}>
          ${guard([this.layout], () => this.renderTree())}
          <g class="lit">${lit.map((node) => [this.link(node), box(node)])}</g>
          <circle cx=${root.x} cy=${root.y} r="4" />
        </svg>
      </div>
      <code class="readout"
        >${last ? `${lit.map(({ entry }) => entry.token).join(" ")}  (${last.entry.fate}, cost ${last.entry.cost.toFixed(2)})` : nothing}</code
      >
    </figure>`;
  }

  private renderTree() {
    return this.layout.columns.map(
      ({ x, width, nodes, hidden, bottom }, step) => svg`
        <text class="faint" x=${x + width / 2} y="8" text-anchor="middle">${step + 1}</text>
        ${nodes.map(
          (node) => svg`${this.link(node)}
          <g class="node ${node.entry.fate}" @pointerenter=${() => (this.pointed = node)}>
            ${box(node)}<text x=${x + width / 2} y=${node.y} text-anchor="middle">${node.label}</text>
          </g>`,
        )}
        ${hidden ? svg`<text class="faint" x=${x + width / 2} y=${bottom} text-anchor="middle">+${hidden}</text>` : nothing}`,
    );
  }

  private link({ x, y, parent }: BeamNode) {
    const from = parent ?? this.layout.root;
    const start = from.x + from.width;
    const bend = (start + x) / 2;
    return svg`<path d="M${start} ${from.y}C${bend} ${from.y} ${bend} ${y} ${x} ${y}" />`;
  }
}

function box({ x, y, width }: BeamNode) {
  return svg`<rect x=${x} y=${y - NODE_HEIGHT / 2} width=${width} height=${NODE_HEIGHT} rx="4" />`;
}
