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
/** The legend's boxes, which together fit a phone. */
const KEY = { width: 68, pitch: 73, top: 2, height: 16 };
const CLEARANCE = 8;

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
  @state() private scrolled = 0;
  @query(".scroll") private frame!: HTMLElement;

  override willUpdate(changed: PropertyValues<this>) {
    if (changed.has("layout")) this.pointed = undefined;
  }

  override firstUpdated() {
    // A frame that was hidden could not scroll, and one that narrows may lose its step.
    new ResizeObserver(() => this.reveal()).observe(this.frame);
  }

  override updated(changed: PropertyValues<this>) {
    if (changed.has("step") || changed.has("layout")) this.reveal();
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
        @scroll=${() => (this.scrolled = this.frame.scrollLeft)}
      >
        <svg width=${width} height=${height} @pointerleave=${() => (this.pointed = undefined)}>
          <g transform="translate(${this.scrolled})">${FATES.map(legendKey)}</g>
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

  /** Scrolls no further than it must to show the step, and the heavy line's node in it. */
  private reveal() {
    const { frame, layout, step } = this;
    const { x = 0, width = 0 } = layout.columns[step] ?? {};
    const { y = 0 } = ancestry(this.picked ?? layout.best)[step] ?? {};
    const leastLeft = x + width + CLEARANCE - frame.clientWidth;
    // Half of the frame is kept for the steps that led here, where the step leaves that room.
    frame.scrollLeft = Math.max(leastLeft, Math.min(frame.scrollLeft, x - frame.clientWidth / 2));
    const leastTop = y + NODE_HEIGHT - frame.clientHeight;
    frame.scrollTop = Math.max(leastTop, Math.min(frame.scrollTop, y - NODE_HEIGHT));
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

function legendKey(fate: string, at: number) {
  const { width, pitch, top, height } = KEY;
  const x = 1 + pitch * at;
  return svg`<g class=${fate}>
    <rect x=${x} y=${top} width=${width} height=${height} rx="4" />
    <text x=${x + width / 2} y=${top + height / 2} text-anchor="middle">${fate}</text>
  </g>`;
}

function box({ x, y, width }: BeamNode) {
  return svg`<rect x=${x} y=${y - NODE_HEIGHT / 2} width=${width} height=${NODE_HEIGHT} rx="4" />`;
}
