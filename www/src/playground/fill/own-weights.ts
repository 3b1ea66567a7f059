import { css, html, LitElement, nothing, type PropertyValues } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { cellAt, differingRows } from "../../core/cells";
import type { Answer } from "../../core/column-types";
import type { OwnWeights as Weights } from "../../fill/weights";
import { breakable } from "../../ui/breakable";
import { count, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import type { Shown } from "../../fill/answer";
import { dropWeights, shippedCard } from "./weights-file";

/** The user's weights beside the shipped ones: their answers for this column, and their cards. */
@customElement("showtell-own-weights")
export class OwnWeights extends LitElement {
  static override styles = [
    base,
    css`
      h2 {
        overflow-wrap: anywhere;
      }
      table {
        width: 100%;
        border-collapse: collapse;
        table-layout: fixed;
        font-size: 12px;
      }
      th,
      td {
        padding: 5px 8px 5px 0;
        border-top: 1px solid var(--st-line);
        text-align: left;
        vertical-align: top;
        overflow-wrap: anywhere;
      }
      th {
        color: var(--st-muted);
        font-weight: 400;
      }
      thead th {
        border: 0;
        color: inherit;
        font-weight: 600;
      }
      thead td {
        border: 0;
        width: 26%;
      }
      code {
        font-size: 12px;
      }
    `,
  ];

  @property({ attribute: false }) weights!: Weights;
  @property({ attribute: false }) answer?: Shown;
  @state() private shippedCard = new Map<string, string>();

  override willUpdate(changed: PropertyValues<this>) {
    if (changed.has("weights")) void this.loadShippedCard(this.weights);
  }

  override render() {
    const [{ name, card }, { shippedCard }] = [this.weights, this];
    const [{ answer }, shipped] = [this, this.answer?.shipped];
    const keys = [...new Set([...card.keys(), ...shippedCard.keys()])].sort();
    const row = (key: string, ...cells: unknown[]) =>
      html`<tr>
        <th scope="row">${key}</th>
        ${cells.map((cell) => html`<td>${cell ?? "–"}</td>`)}
      </tr>`;
    const program = ({ saved }: Answer) => saved && html`<code>${breakable(saved.text)}</code>`;
    return html`<section class="card" aria-label="Your weights">
      <div class="row spread">
        <h2>Your weights: ${name}</h2>
        <button class="small" @click=${dropWeights}>Use the shipped weights</button>
      </div>
      <p class="message answer" role="status">${this.compare()}</p>
      <table>
        <thead>
          <tr>
            <td></td>
            <th scope="col">Yours</th>
            <th scope="col">Shipped</th>
          </tr>
        </thead>
        <tbody>
          ${answer && shipped ? row("program here", program(answer), program(shipped)) : nothing}
          ${keys.map((key) => row(key, card.get(key), shippedCard.get(key)))}
        </tbody>
      </table>
    </section>`;
  }

  private async loadShippedCard(weights: Weights) {
    // Weights that do not load fail the column's answer too, which says why.
    const card = await shippedCard(weights).catch(() => new Map<string, string>());
    if (weights === this.weights) this.shippedCard = card;
  }

  private compare(): string {
    const [{ answer }, shipped] = [this, this.answer?.shipped];
    if (!answer || !shipped) {
      const engines = this.weights.isInduction ? "induction" : "auto, beam or dp-beam";
      return `To compare their answers, fill a column with the engine ${engines}.`;
    }
    const differences = differingRows(answer.outputs, shipped.outputs);
    const [first] = differences;
    if (first === undefined) return "The shipped weights fill every row of this column alike.";
    const value = ({ outputs }: Answer) => {
      const cell = cellAt(outputs, first);
      return cell ? `“${shorten(cell, 60)}”` : "nothing";
    };
    return `The shipped weights differ on ${count(differences.length, "row")}. In row ${first + 1} they give ${value(shipped)}, and yours ${value(answer)}.`;
  }
}
