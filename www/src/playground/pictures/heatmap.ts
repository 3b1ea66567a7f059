import { css, html, LitElement, nothing, type PropertyValues, svg } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { type HeatmapData, layOutHeatmap, SHADES } from "./heatmap-layout";
import { pictureStyles, saveButton } from "./picture";
import { textWidth } from "./text";

const MOVES: Record<string, [down: number, right: number] | undefined> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Weights as shades of one hue, which read alike with any colour vision. A click fires "pick" with its row. */
@customElement("showtell-heatmap")
export class Heatmap extends LitElement {
  static override styles = [
    pictureStyles,
    css`
      .ground {
        fill: var(--st-sunken);
      }
      .weight {
        fill: var(--st-accent);
      }
      .paper,
      text.on-dark {
        fill: var(--st-surface);
      }
      .cursor,
      .band {
        fill: none;
        stroke: var(--st-ink);
      }
      .band {
        stroke: var(--st-doubt);
      }
    `,
  ];

  @property({ attribute: false }) data!: HeatmapData;
  /** A row to outline. */
  @property({ attribute: false }) row?: number;
  @state() private cell?: { row: number; column: number };
  @state() private scrolled = 0;
  private layout!: ReturnType<typeof layOutHeatmap>;

  override willUpdate(changed: PropertyValues<this>) {
    if (!changed.has("data")) return;
    this.layout = layOutHeatmap(this.data);
    this.cell = undefined;
  }

  override render() {
    const { data, layout, cell, row } = this;
    const { labels, margin, top, cellHeight, columns, width, height } = layout;
    const column = cell && columns[cell.column];
    const outline = (kind: string, x: number, at: number, wide: number) =>
      svg`<rect class="passing ${kind}" x=${x - 0.5} y=${top + at * cellHeight - 0.5} width=${wide} height=${cellHeight} />`;
    const end = columns.at(-1);
    return html`<figure>
      <figcaption class="row spread">
        <span class="title">${data.title}</span>${saveButton(data.measure, layout)}
      </figcaption>
      <div
        class="scroll"
        tabindex="0"
        role="application"
        aria-roledescription="heatmap"
        aria-label="${data.title}. The arrow keys read its values"
        @scroll=${({ target }: Event) => (this.scrolled = (target as Element).scrollLeft)}
        @focus=${() => (this.cell ??= { row: row ?? 0, column: 0 })}
        @blur=${this.leave}
        @keydown=${this.onKey}
      >
        <svg
          width=${width}
          height=${height}
          aria-hidden="true"
          @pointermove=${this.point}
          @pointerdown=${this.point}
          @pointerleave=${this.leave}
          @click=${this.pick}
        >
          ${guard([layout], () => this.renderCells())}
          ${row === undefined || !end ? nothing : outline("band", margin, row, end.x + end.width - margin)}
          ${column ? outline("cursor", column.x, cell.row, column.width) : nothing}
          <g transform="translate(${this.scrolled})">
            <rect class="paper" width=${margin - 2} height=${height} />
            ${guard([layout], () => this.renderLabels())}
          </g>
        </svg>
      </div>
      <p class="readout number" aria-live="polite">
        ${column ? html`<bdi>${labels[cell.row]}</bdi> → <bdi>${column.label}</bdi>: ${column.weights[cell.row]?.toFixed(3)}` : nothing}
      </p>
    </figure>`;
  }

  private renderCells() {
    const { frames, columns, shades, top, bottom, cellHeight, highest } = this.layout;
    const figure = (weight: number, x: number, row: number) =>
      weight < 0.05
        ? nothing
        : svg`<text class=${weight / highest > 0.65 ? "on-dark" : ""} x=${x} y=${top + (row + 0.5) * cellHeight} text-anchor="middle">${weight.toFixed(2)}</text>`;
    return [
      frames.map(
        ({ title, x, width }) =>
          svg`<text class="faint" x=${x} y="8">${title}</text><rect class="ground" x=${x} y=${top} width=${width} height=${bottom - top} />`,
      ),
      shades.map((cells, shade) =>
        cells ? svg`<path class="weight" fill-opacity=${shade / SHADES} d=${cells} />` : nothing,
      ),
      columns.map(({ label, x, width, weights }) => [
        svg`<text x=${x + width / 2} y=${top - 9} text-anchor="middle">${label}</text>`,
        this.data.numbered
          ? weights.map((weight, row) => figure(weight, x + width / 2, row))
          : nothing,
      ]),
    ];
  }

  /** The rows' names and the legend, which stay while a long text scrolls. */
  private renderLabels() {
    const { labels, margin, top, bottom, cellHeight, highest } = this.layout;
    const name = `${this.data.measure} 0`;
    const [x, y] = [textWidth(name) + 6, bottom + 15];
    return [
      labels.map(
        (label, row) =>
          svg`<text x=${margin - 8} y=${top + (row + 0.5) * cellHeight} text-anchor="end">${label}</text>`,
      ),
      svg`<text class="faint" y=${y}>${name}</text><rect class="ground" x=${x} y=${y - 4} width="72" height="8" />`,
      Array.from(
        { length: 9 },
        (_, at) =>
          svg`<rect class="weight" x=${x + 8 * at} y=${y - 4} width="8" height="8" fill-opacity=${at / 8} />`,
      ),
      svg`<text class="faint" x=${x + 78} y=${y}>${highest.toFixed(2)}</text>`,
    ];
  }

  private point({ clientX, clientY, currentTarget }: PointerEvent) {
    const { columns, top, cellHeight, labels } = this.layout;
    const box = (currentTarget as Element).getBoundingClientRect();
    const [left, row] = [clientX - box.x, Math.floor((clientY - box.y - top) / cellHeight)];
    const column = columns.findIndex(({ x, width }) => x <= left && left < x + width);
    this.cell = column >= 0 && row >= 0 && row < labels.length ? { row, column } : undefined;
  }

  private leave({ pointerType }: Partial<PointerEvent>) {
    if (pointerType !== "touch") this.cell = undefined;
  }

  private pick() {
    if (this.cell) this.dispatchEvent(new CustomEvent("pick", { detail: this.cell.row }));
  }

  private onKey(event: KeyboardEvent) {
    const [move, { labels, columns, margin }] = [MOVES[event.key], this.layout];
    if (!move) return;
    event.preventDefault();
    const within = (at: number, { length }: unknown[]) => Math.max(0, Math.min(at, length - 1));
    const { row = 0, column = 0 } = this.cell ?? {};
    this.cell = { row: within(row + move[0], labels), column: within(column + move[1], columns) };
    const [{ x = 0, width = 0 } = {}, frame] = [
      columns[this.cell.column],
      event.currentTarget as Element,
    ];
    frame.scrollLeft = Math.min(
      x - margin,
      Math.max(frame.scrollLeft, x + width - frame.clientWidth),
    );
  }
}
