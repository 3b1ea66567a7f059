import { html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { CharacterWeights } from "../core/fill-types";
import "../pictures/heatmap";
import type { HeatmapData } from "../pictures/heatmap";
import { base } from "../ui/styles";
import type { Answer } from "./answer";

const VISIBLE: Record<string, string> = { "": "∎", " ": "␣", "\n": "↵", "\t": "⇥" };

function panel(title: string, { characters, weights }: CharacterWeights) {
  // The network's separator between columns is a control character.
  const columns = characters.map(
    (character) => VISIBLE[character] ?? character.replace(/\p{Cc}/u, "│"),
  );
  return { title, columns, weights };
}

/** For each example, where the network looked as it wrote each token of the program. */
@customElement("showtell-attention")
export class Attention extends LitElement {
  static override styles = base;

  @property({ attribute: false }) answer!: Answer;

  override render() {
    const { reply, places } = this.answer;
    const { tokens = [], examples = [] } = reply?.explanation?.attention ?? {};
    const heatmaps = examples
      .toSorted((a, b) => a.example - b.example)
      .map(({ example, input, output }) => {
        const data: HeatmapData = {
          title: `Example ${example + 1} (row ${(places.examples[example] ?? example) + 1})`,
          measure: "attention",
          rows: tokens.map((token) => VISIBLE[token] ?? token),
          panels: [
            panel(reply?.engine === "induction" ? "new input" : "input", input),
            panel("output", output),
          ].filter(({ weights }) => weights.length > 0),
        };
        return html`<showtell-heatmap .data=${data}></showtell-heatmap>`;
      });
    return html`<div class="stack">${heatmaps}</div>`;
  }
}
