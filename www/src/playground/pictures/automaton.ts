import { css, html, LitElement, nothing, type PropertyValues, svg } from "lit";
import { customElement, property } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Trace } from "../../core/find-types";
import { assignLanes, type Walk } from "./automaton-lanes";
import {
  type AutomatonLayout,
  layOutAcross,
  layOutDown,
  type PlacedEdge,
} from "./automaton-layout";
import { pictureStyles, saveButton } from "./picture";
import { LEAST_SCALE, Viewport } from "./viewport";

export type Role = "lit" | "root" | "spur" | "blocked" | "missed" | "later";

/** Below this width, paths that are too long for it run down the page. */
const NARROW = 480;

function differ(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) !== JSON.stringify(b);
}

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
      .edge.missed {
        --line: var(--st-doubt);
      }
      .edge path.leader {
        stroke-width: 1;
        stroke-dasharray: 1 2;
      }
      :is(.lit, .root, .spur, .blocked, .missed) path {
        stroke-width: 3;
      }
      :is(.lit, .root, .spur, .blocked, .missed) text {
        fill: var(--line);
        font-weight: 700;
      }
      .spur path {
        stroke-dasharray: 9 3;
      }
      .blocked path {
        stroke-dasharray: 2 3;
      }
      .missed path {
        stroke-dasharray: 8 3 2 3;
      }
      .blocked text {
        text-decoration: line-through;
      }
      text.faint {
        font-style: italic;
      }
      .edge text.note {
        font-weight: 400;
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
  @property({ attribute: false, hasChanged: differ }) walks: Walk[] = [];
  /** What to write beside each edge's label. */
  @property({ attribute: false, hasChanged: differ }) notes: string[] = [];
  /** Edges that are "later" keep their room, and are not drawn. */
  @property({ attribute: false }) roles = new Map<number, Role>();
  private layout!: AutomatonLayout;
  /** The width that the layout was made for. */
  private room?: number;
  private readonly viewport: Viewport = new Viewport(this);

  override willUpdate(changed: PropertyValues<this>) {
    const isNew = changed.has("edges") || changed.has("walks") || changed.has("notes");
    if (isNew || this.room !== this.viewport.room) this.layOut(!changed.has("edges"));
    const marked = this.layout.edges.filter(({ at }) =>
      ["lit", "spur"].includes(this.roles.get(at) ?? ""),
    );
    if (changed.has("roles") && marked.length > 0)
      this.viewport.reveal(Math.max(...marked.map(({ labelAt }) => labelAt.y)));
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

  private layOut(keepsView: boolean) {
    const room = (this.room = this.viewport.room);
    const lanes = assignLanes(this.edges, this.walks, this.notes);
    const across = layOutAcross(lanes);
    const runsDown = room > 0 && room < Math.min(NARROW, across.width * LEAST_SCALE);
    this.layout = runsDown ? layOutDown(lanes, room) : across;
    this.viewport.show(this.layout, { keepsView, isFullHeight: runsDown });
  }

  private renderPaths() {
    const { layout, roles } = this;
    // Marked edges are drawn last, so that they lie on top.
    const edges = layout.edges
      .filter(({ at }) => roles.get(at) !== "later")
      .sort((a, b) => Number(roles.has(a.at)) - Number(roles.has(b.at)));
    const ends = new Set(edges.flatMap(({ from, to }) => [from, to]));
    return [
      edges.map((edge) => this.renderEdge(edge)),
      layout.nodes
        .filter(({ id }) => ends.has(id))
        .map(({ x, y }) => svg`<circle cx=${x} cy=${y} r="3.5" />`),
    ];
  }

  private renderEdge({ at, line, leader, label, labelAt, note, noteAt, isMarker }: PlacedEdge) {
    return svg`<g class="edge ${this.roles.get(at) ?? ""}" @click=${() => this.pick(at)}>
      <path class="passing" d=${line} /><path d=${line} />
      ${leader ? svg`<path class="leader" d=${leader} />` : nothing}
      <text class=${isMarker ? "faint" : "token"} x=${labelAt.x} y=${labelAt.y}>${label}</text>
      ${note ? svg`<text class="note" x=${noteAt.x} y=${noteAt.y}>${note}</text>` : nothing}
    </g>`;
  }

  private pick(edge: number) {
    const detail = this.walks.findIndex((walk) => walk.includes(edge));
    this.dispatchEvent(new CustomEvent("pick", { detail }));
  }
}
