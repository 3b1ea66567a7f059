import { css, html, LitElement, svg } from "lit";
import { customElement, property } from "lit/decorators.js";
import { classMap } from "lit/directives/class-map.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Trace } from "../core/find-types";
import { base } from "../ui/styles";
import { layOutAutomaton } from "./automaton-layout";
import { pictureStyles } from "./text";

/** The results' paths through the automaton. A click on an edge fires "pick" with a path's place. */
@customElement("showtell-automaton")
export class Automaton extends LitElement {
  static override styles = [
    base,
    pictureStyles,
    css`
      .scroll {
        max-height: 640px;
      }
      .edge {
        cursor: pointer;
      }
      path {
        fill: none;
        stroke: var(--st-line-strong);
        stroke-width: 1.2;
      }
      path.reach {
        stroke: transparent;
        stroke-width: 12;
      }
      .edge:hover .line {
        stroke: var(--st-ink);
      }
      .edge.lit .line {
        stroke: var(--st-accent);
        stroke-width: 3;
      }
      .edge.lit text {
        fill: var(--st-accent);
        font-weight: 700;
      }
      text.faint {
        font-style: italic;
      }
      circle {
        fill: var(--st-surface);
        stroke: var(--st-line-strong);
        stroke-width: 1.5;
      }
      circle.lit {
        stroke: var(--st-accent);
        stroke-width: 2.5;
      }
    `,
  ];

  @property({ attribute: false }) trace!: Trace;
  @property({ type: Number }) selected = 0;

  override render() {
    const { nodes, edges, width, height } = layOutAutomaton(this.trace);
    const litEdges = new Set(this.trace.paths[this.selected]?.edges);
    const litNodes = new Set(
      edges.flatMap(({ from, to }, at) => (litEdges.has(at) ? [from, to] : [])),
    );
    // The lit path is drawn last, so that it lies on top.
    const order = [...edges.entries()].sort(
      ([a], [b]) => Number(litEdges.has(a)) - Number(litEdges.has(b)),
    );
    // It scales to the room, as far as its labels stay legible, and then it scrolls.
    const size = { minWidth: `${width * 0.85}px`, maxWidth: `${width * 1.2}px` };
    return html`<div
      class="scroll"
      tabindex="0"
      role="img"
      aria-label="The results as paths through the automaton"
    >
      <svg viewBox="0 0 ${width} ${height}" style=${styleMap(size)}>
        ${order.map(
          ([at, { line, label, isMarker, x, y }]) => svg`
          <g class=${classMap({ edge: true, lit: litEdges.has(at) })} @click=${() => this.pick(at)}>
            <path class="reach" d=${line} /><path class="line" d=${line} />
            <text class=${isMarker ? "faint" : "token"} x=${x} y=${y}>${label}</text>
          </g>`,
        )}
        ${nodes.map(({ x, y }, at) => svg`<circle class=${classMap({ lit: litNodes.has(at) })} cx=${x} cy=${y} r="4" />`)}
      </svg>
    </div>`;
  }

  private pick(edge: number) {
    const detail = this.trace.paths.findIndex(({ edges }) => edges.includes(edge));
    this.dispatchEvent(new CustomEvent("pick", { detail }));
  }
}
