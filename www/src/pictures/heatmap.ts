import { css, html, LitElement, nothing, svg } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import { shorten } from "../ui/format";
import { base } from "../ui/styles";
import { pictureStyles, textWidth } from "./text";

/** Panels lie side by side, and share their rows and their scale. */
export interface HeatmapData {
  title: string;
  /** What a weight is, for the legend. */
  measure: string;
  rows: string[];
  panels: { title?: string; columns: string[]; weights: number[][] }[];
  /** Cells large enough to hold their numbers. */
  numbered?: boolean;
}

const GAP = 10;
const LABEL = 22;

/** Weights as shades of one hue, which reads the same with any colour vision. */
@customElement("showtell-heatmap")
export class Heatmap extends LitElement {
  static override styles = [
    base,
    pictureStyles,
    css`
      .title {
        font-size: 13px;
        font-weight: 600;
        overflow-wrap: anywhere;
      }
      .ramp {
        width: 64px;
        height: 8px;
        border-radius: 2px;
        background: linear-gradient(to right, var(--st-sunken), var(--st-accent));
      }
      .plot {
        display: flex;
      }
      .plot > svg {
        flex: none;
      }
      .ground {
        fill: var(--st-sunken);
      }
      .weight {
        fill: var(--st-accent);
      }
      .weight:hover {
        stroke: var(--st-ink);
      }
      text {
        pointer-events: none;
      }
      svg text.on-dark {
        fill: var(--st-surface);
      }
      .readout {
        min-height: 18px;
        overflow: hidden;
        font-size: 12px;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
    `,
  ];

  @property({ attribute: false }) data!: HeatmapData;
  @state() private readout = "";

  override render() {
    const { title, measure } = this.data;
    return html`<figure>
      <figcaption class="row spread">
        <span class="title">${title}</span>
        <span class="row legend number"
          >${measure} 0
          <span class="ramp"></span> ${guard([this.data], () => this.highest().toFixed(2))}</span
        >
      </figcaption>
      ${guard([this.data], () => this.renderPlot())}
      <p class="readout muted number">${this.readout}</p>
    </figure>`;
  }

  private highest(): number {
    return this.data.panels
      .flatMap(({ weights }) => weights.flat())
      .reduce((a, b) => Math.max(a, b), 0.01);
  }

  private renderPlot() {
    const { title, measure, rows, panels, numbered } = this.data;
    const highest = this.highest();
    const cellHeight = numbered ? 26 : 15;
    const top = panels.some((panel) => panel.title) ? 34 : 20;
    const height = top + rows.length * cellHeight;
    const middle = (row: number) => top + (row + 0.5) * cellHeight;
    const labels = rows.map((row) => shorten(row, LABEL));
    const margin = Math.max(0, ...labels.map(textWidth)) + 8;

    let left = 0;
    const drawn = panels.map((panel) => {
      const start = left;
      const columns = panel.columns.map((name, at) => {
        const label = shorten(name, LABEL);
        const width = numbered ? Math.max(46, Math.ceil(textWidth(label)) + 14) : 12;
        const x = left;
        left += width;
        const cells = panel.weights.map((weights, row) => {
          const weight = weights[at] ?? 0;
          return svg`<rect class="weight" x=${x} y=${top + row * cellHeight} width=${width - 1} height=${cellHeight - 1}
              fill-opacity=${(weight / highest).toFixed(3)} data-readout=${`${rows[row] ?? ""} → ${name}: ${weight.toFixed(3)}`} />
            ${numbered && weight >= 0.05 ? svg`<text class=${weight / highest > 0.65 ? "on-dark" : ""} x=${x + width / 2} y=${middle(row)} text-anchor="middle">${weight.toFixed(2)}</text>` : nothing}`;
        });
        return svg`<text x=${x + width / 2} y=${top - 9} text-anchor="middle">${label}</text>${cells}`;
      });
      const width = left - start;
      left += GAP;
      return svg`<text class="faint" x=${start} y="7">${panel.title}</text>
        <rect class="ground" x=${start} y=${top} width=${width} height=${height - top} />${columns}`;
    });

    // The row labels are a picture of their own, so that they stay while long texts scroll.
    return html`<div class="plot">
      <svg width=${margin} height=${height} aria-hidden="true">
        ${labels.map((label, row) => svg`<text x=${margin - 8} y=${middle(row)} text-anchor="end">${label}</text>`)}
      </svg>
      <div class="scroll" tabindex="0" role="img" aria-label=${`${title}: heatmap of ${measure}`}>
        <svg
          width=${Math.max(0, left - GAP)}
          height=${height}
          @pointerover=${this.point}
          @pointerleave=${() => (this.readout = "")}
        >
          ${drawn}
        </svg>
      </div>
    </div>`;
  }

  private point(event: Event) {
    this.readout = (event.target as SVGElement).dataset.readout ?? "";
  }
}
