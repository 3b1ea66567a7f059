import { css, html, LitElement, type PropertyValues, svg } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Trace } from "../../core/find-types";
import { layOutAutomaton, type Walk } from "./automaton-layout";
import { pictureStyles, saveButton } from "./picture";
import { Viewport } from "./viewport";

export type Role = "lit" | "root" | "spur" | "blocked" | "later";

/** Paths through the automaton. A click on an edge fires "pick" with the place of a walk that takes it. */
@customElement("showtell-automaton")
export class Automaton extends LitElement {
  static override styles = [
    pictureStyles,
    css`
      svg {
        cursor: grab;
      }
      .edge {
        --line: var(--st-line-strong);
        cursor: pointer;
      }
      .edge:hover {
        --line: var(--st-ink);
      }
      path {
        fill: none;
        stroke: var(--line);
        stroke-width: 1.2;
      }
      .edge path.passing {
        stroke: transparent;
        stroke-width: 14;
        stroke-dasharray: none;
      }
      .edge.lit,
      .edge.root {
        --line: var(--st-accent);
      }
      .edge.spur {
        --line: var(--st-change);
      }
      .edge.blocked {
        --line: var(--st-error);
      }
      :is(.lit, .root, .spur, .blocked) path {
        stroke-width: 3;
      }
      :is(.lit, .root, .spur, .blocked) text {
        fill: var(--line);
        font-weight: 700;
      }
      .spur path {
        stroke-dasharray: 9 3;
      }
      .blocked path {
        stroke-dasharray: 2 3;
      }
      .blocked text {
        text-decoration: line-through;
      }
      text.faint {
        font-style: italic;
      }
      circle {
        fill: var(--st-surface);
        stroke: var(--st-line-strong);
        stroke-width: 1.5;
      }
      figcaption .row {
        gap: 0;
      }
    `,
  ];

  @property({ attribute: false }) edges: Trace["edges"] = [];
  @property({ attribute: false, hasChanged: (a, b) => JSON.stringify(a) !== JSON.stringify(b) })
  walks: Walk[] = [];
  /** Edges that are "later" keep their room, and are not drawn. */
  @property({ attribute: false }) roles = new Map<number, Role>();
  private layout = layOutAutomaton([], []);
  private readonly viewport: Viewport = new Viewport(this);

  override willUpdate(changed: PropertyValues<this>) {
    if (changed.has("edges") || changed.has("walks")) {
      this.layout = layOutAutomaton(this.edges, this.walks);
      this.viewport.show(this.layout, !changed.has("edges"));
    }
    const marked = this.layout.edges.filter(({ at }) =>
      ["lit", "spur"].includes(this.roles.get(at) ?? ""),
    );
    if (changed.has("roles") && marked.length > 0)
      this.viewport.reveal(Math.max(...marked.map(({ y }) => y)));
  }

  override render() {
    const { viewport, layout, roles } = this;
    return html`<figure>
      <figcaption class="row spread">
        <slot class="muted"></slot>
        <span class="row">${viewport.buttons()}${saveButton("paths", layout)}</span>
      </figcaption>
      <div
        tabindex="0"
        role="application"
        aria-label="Paths through the automaton. The arrow keys pan, and + and - zoom"
        @keydown=${viewport.onKey}
      >
        <svg width="100%" height=${viewport.height} aria-hidden="true">
          <g class="view" transform=${viewport.transform.toString()}>
            ${guard([layout, roles], () => this.renderPaths())}
          </g>
        </svg>
      </div>
    </figure>`;
  }

  private renderPaths() {
    const { layout, roles } = this;
    // Marked edges are drawn last, so that they lie on top.
    const edges = layout.edges
      .filter(({ at }) => roles.get(at) !== "later")
      .sort((a, b) => Number(roles.has(a.at)) - Number(roles.has(b.at)));
    const ends = new Set(edges.flatMap(({ from, to }) => [from, to]));
    const pick = (edge: number) => () =>
      this.dispatchEvent(
        new CustomEvent("pick", { detail: this.walks.findIndex((walk) => walk.includes(edge)) }),
      );
    return [
      edges.map(
        ({
          at,
          line,
          label,
          isMarker,
          x,
          y,
        }) => svg`<g class="edge ${roles.get(at) ?? ""}" @click=${pick(at)}>
          <path class="passing" d=${line} /><path d=${line} />
          <text class=${isMarker ? "faint" : "token"} x=${x} y=${y}>${label}</text>
        </g>`,
      ),
      layout.nodes
        .filter(({ id }) => ends.has(id))
        .map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="3.5" />`),
    ];
  }
}
