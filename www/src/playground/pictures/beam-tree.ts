import { css, html, LitElement, nothing, type PropertyValues, svg } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import {
  ancestry,
  type BeamLayout,
  type BeamNode,
  NODE_HEIGHT,
  spelled,
  verdict,
} from "./beam-layout";
import { pictureStyles, saveButton } from "./picture";

const FATES = ["kept", "finished", "pruned", "outranked"];

/** A beam search as a tree, up to a step. Pointing traces a prefix, and a click fires "pick" with its node. */
@customElement("showtell-beam-tree")
export class BeamTree extends LitElement {
  static override styles = [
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
      .outranked rect {
        fill: var(--st-surface);
        stroke: var(--st-line-strong);
        stroke-dasharray: 1 3;
      }
      .outranked text {
        fill: var(--st-muted);
      }
      .node {
        cursor: pointer;
      }
      .readout {
        flex: 1;
        min-height: 3.1em;
      }
    `,
  ];

  @property({ attribute: false }) layout!: BeamLayout;
  @property({ attribute: false }) step = 0;
  @property({ attribute: false }) picked?: BeamNode;
  @state() private pointed?: BeamNode;
  @query(".scroll") private frame!: HTMLElement;

  override willUpdate(changed: PropertyValues<this>) {
    if (changed.has("layout")) this.pointed = undefined;
  }

  override updated(changed: PropertyValues<this>) {
    if (!changed.has("step") || changed.has("layout")) return;
    const { x = 0, width = 0 } = this.layout.columns[this.step] ?? {};
    const { scrollLeft, clientWidth } = this.frame;
    this.frame.scrollLeft = Math.min(
      x - clientWidth / 2,
      Math.max(scrollLeft, x + width + 8 - clientWidth),
    );
  }

  override render() {
    const { layout, step } = this;
    const { width, height, root, best } = layout;
    const lit = ancestry(this.pointed ?? this.picked ?? best).slice(0, step + 1);
    const last = lit.at(-1);
    return html`<figure>
      <div
        class="scroll"
        tabindex="0"
        role="img"
        aria-label="The beam search as a tree. The table below lists each step"
      >
        <svg width=${width} height=${height} @pointerleave=${() => (this.pointed = undefined)}>
          ${FATES.map((fate, at) => svg`<g class=${fate}><rect x=${1 + 90 * at} y="2" width="80" height="16" rx="4" /><text x=${41 + 90 * at} y="10" text-anchor="middle">${fate}</text></g>`)}
          ${guard([layout, step], () => this.renderTree())}
          <g class="lit">${lit.map((node) => [this.link(node), box(node)])}</g>
          <circle cx=${root.x} cy=${root.y} r="4" />
        </svg>
      </div>
      <figcaption class="row">
        <code class="readout"
          >${last ? `${spelled(last).join(" ")}\ncost ${last.entry.cost.toFixed(2)}, ${verdict(last)}` : nothing}</code
        >
        ${saveButton("beam", layout)}
      </figcaption>
    </figure>`;
  }

  private renderTree() {
    return this.layout.columns.slice(0, this.step + 1).map(
      ({ x, width, nodes, hidden, bottom }, step) => svg`
        <text class="faint" x=${x + width / 2} y="34" text-anchor="middle">${step + 1}</text>
        ${nodes.map(
          (node) => svg`${this.link(node)}
          <g class="node ${node.entry.fate}" @pointerenter=${() => (this.pointed = node)} @click=${() => this.dispatchEvent(new CustomEvent("pick", { detail: node }))}>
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
