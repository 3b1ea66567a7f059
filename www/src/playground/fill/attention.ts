import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Attention as Attended, ExampleAttention, Heatmap } from "../../core/fill-types";
import { percent } from "../../ui/format";
import { base } from "../../ui/styles";
import { controlStyles, stepper } from "../controls";
import "../pictures/heatmap";
import { FAINTEST, type HeatmapData } from "../pictures/heatmap-layout";
import { visible } from "../pictures/text";

/** Where an example stands in the table, and what to call the text under each of its heatmaps. */
export interface Captions {
  row: number;
  input: string;
  output: string;
  encoding: string;
}

function panel(title: string, { characters, weights }: Heatmap): HeatmapData["panels"] {
  return weights.length > 0 ? [{ title, columns: characters, weights }] : [];
}

/** One step's weights, on the text itself, which wraps. */
function strip({ characters, weights }: Heatmap, step: number) {
  const row = weights[step] ?? [];
  const highest = Math.max(FAINTEST, ...row);
  return characters.map(
    (character, at) =>
      html`<bdi
        title=${row[at]?.toFixed(3) ?? nothing}
        .style=${`--weight: ${((row[at] ?? 0) / highest).toFixed(2)}`}
        >${visible(character)}</bdi
      >`,
  );
}

/** Where the network looked as it wrote each token: one step in every example, and every step in one. */
@customElement("showtell-attention")
export class Attention extends LitElement {
  static override styles = [
    base,
    controlStyles,
    css`
      .tokens {
        gap: 4px;
      }
      .tokens button {
        font: 12px var(--st-mono);
      }
      li {
        display: grid;
        grid-template-columns: 7em minmax(0, 1fr) minmax(0, 1fr) 15em;
        align-items: center;
        gap: 4px 16px;
        padding: 6px 0;
        border-bottom: 1px solid var(--st-line);
      }
      .strip {
        display: flex;
        flex-wrap: wrap;
        gap: 2px 0;
        font: 14px/1.7 var(--st-mono);
      }
      bdi {
        min-width: 1.5ch;
        background: color-mix(in srgb, var(--st-accent) calc(var(--weight) * 36%), transparent);
        box-shadow: inset 0 calc(var(--weight) * -4px) var(--st-accent);
        text-align: center;
      }
      .named {
        display: block;
        font-size: 12px;
      }
      .won {
        color: var(--st-accent);
        font-weight: 600;
      }
      @media (max-width: 760px) {
        li {
          grid-template-columns: minmax(0, 1fr);
          justify-items: start;
        }
      }
    `,
  ];

  @property({ attribute: false }) attention!: Attended;
  /** For each of its examples. */
  @property({ attribute: false }) captions: Captions[] = [];
  @state() private step = 0;
  @state() private shown = 0;

  override willUpdate(changed: PropertyValues<this>) {
    if (!changed.has("attention")) return;
    this.step = Math.min(this.step, this.attention.tokens.length - 1);
    this.shown = Math.min(this.shown, this.attention.examples.length - 1);
  }

  override render() {
    const { step, shown, attention } = this;
    const { tokens, examples } = attention;
    const go = (next: number) => (this.step = next);
    const maps = (at: number) => guard([attention, shown], () => this.heatmaps()[at]);
    const hasEncoding = Boolean(examples[shown]?.encoding.weights.length);
    return html`<div class="stack">
      ${stepper(step, tokens.length, go)}
      <div class="row tokens" role="group" aria-label="Tokens">
        ${tokens.map((token, at) => html`<button class="small" tabindex="-1" aria-pressed=${at === step} @click=${() => go(at)}>${visible(token)}</button>`)}
      </div>
      <ol aria-label="Examples">
        ${examples.map((example, at) => this.renderExample(example, at))}
      </ol>
      <div class="pair">
        <showtell-heatmap
          .data=${maps(0)}
          .row=${step}
          @pick=${({ detail }: CustomEvent<number>) => go(detail)}
        ></showtell-heatmap>
        ${hasEncoding ? html`<showtell-heatmap .data=${maps(1)}></showtell-heatmap>` : nothing}
      </div>
    </div>`;
  }

  private renderExample({ example, input, output, pooling }: ExampleAttention, at: number) {
    const { step } = this;
    const captions = this.captions[at] as Captions;
    const share = pooling[step] ?? 0;
    const isWinner = this.attention.examples.every((other) => (other.pooling[step] ?? 0) <= share);
    const named = (caption: string, heatmap: Heatmap) =>
      html`<div>
        <span class="muted named">${caption}</span>
        <span class="strip">${strip(heatmap, step)}</span>
      </div>`;
    return html`<li>
      <button class="small" aria-pressed=${at === this.shown} @click=${() => (this.shown = at)}>
        Example ${example + 1}
      </button>
      ${named(captions.input, input)} ${named(captions.output, output)}
      <span
        class="muted number ${isWinner ? "won" : ""}"
        title="The share of the pooled units in which this example had the maximum"
      >
        ${isWinner ? "wins the pooling" : "pooling"}: ${percent(share)}
      </span>
    </li>`;
  }

  private heatmaps(): HeatmapData[] {
    const { tokens, examples } = this.attention;
    const { example, input, output, encoding } = examples[this.shown] as ExampleAttention;
    const captions = this.captions[this.shown] as Captions;
    const name = `Example ${example + 1} (row ${captions.row + 1})`;
    return [
      {
        title: `${name}: the decoder`,
        measure: "attention",
        rows: tokens,
        panels: [...panel(captions.input, input), ...panel(captions.output, output)],
      },
      {
        title: `${name}: the output over the input`,
        measure: "attention",
        rows: output.characters,
        panels: panel(captions.encoding, encoding),
      },
    ];
  }
}
