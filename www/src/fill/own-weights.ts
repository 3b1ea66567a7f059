import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { FillReply } from "../core/fill-types";
import { network, type OwnWeights as Weights } from "../core/network";
import { breakable } from "../ui/breakable";
import { count, shorten } from "../ui/format";
import { base } from "../ui/styles";
import type { Answer } from "./answer";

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
      thead th:first-child {
        width: 26%;
      }
      code {
        font-size: 12px;
      }
    `,
  ];

  @property({ attribute: false }) weights!: Weights;
  @property({ attribute: false }) answer?: Answer;

  override render() {
    const { name, card, shippedCard } = this.weights;
    const { reply, shipped } = this.answer ?? {};
    const keys = [...new Set([...card.keys(), ...shippedCard.keys()])].sort();
    const row = (key: string, ...cells: unknown[]) =>
      html`<tr>
        <th scope="row">${key}</th>
        ${cells.map((cell) => html`<td>${cell ?? "–"}</td>`)}
      </tr>`;
    const program = ({ program }: FillReply) =>
      program === null ? undefined : html`<code>${breakable(program)}</code>`;
    return html`<section class="card" aria-label="Your weights">
      <div class="row spread">
        <h2>Your weights: ${name}</h2>
        <button class="small" @click=${() => network.dropOwn()}>Use the shipped weights</button>
      </div>
      <p class="message answer" role="status">${this.compare()}</p>
      <table>
        <thead>
          <tr>
            <th></th>
            <th scope="col">Yours</th>
            <th scope="col">Shipped</th>
          </tr>
        </thead>
        <tbody>
          ${reply && shipped ? row("program here", program(reply), program(shipped)) : nothing}
          ${keys.map((key) => row(key, card.get(key), shippedCard.get(key)))}
        </tbody>
      </table>
    </section>`;
  }

  private compare(): string {
    const { reply, shipped, places } = this.answer ?? {};
    if (!reply || !shipped || !places) {
      const engines = this.weights.isInduction ? "induction" : "auto, beam or dp-beam";
      return `To compare their answers, fill a column with the engine ${engines}.`;
    }
    const differences = reply.outputs.flatMap((own, at) => (own === shipped.outputs[at] ? [] : at));
    const [first] = differences;
    if (first === undefined) return "The shipped weights fill every row of this column alike.";
    const value = ({ outputs }: FillReply) =>
      outputs[first] ? `“${shorten(outputs[first], 60)}”` : "nothing";
    return `The shipped weights differ on ${count(differences.length, "row")}. In row ${(places.rows[first] ?? first) + 1} they give ${value(shipped)}, and yours ${value(reply)}.`;
  }
}
