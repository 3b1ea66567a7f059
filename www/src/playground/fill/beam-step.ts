// The prefixes of one step of a beam, as a table with the buttons that steer it.

import { css, html, type TemplateResult } from "lit";
import type { Steering } from "../../core/column-types";
import { type BeamLayout, type BeamNode, spelled, verdict } from "../pictures/beam-layout";
import { banning, forcing, type Steer } from "./steering";

const MAX_LISTED = 40;

export const stepStyles = css`
  .list {
    max-height: 250px;
  }
  td code {
    font-size: 12px;
  }
  .fate {
    overflow-wrap: anywhere;
  }
  .buttons {
    text-align: right;
    white-space: nowrap;
  }
  tr.pruned {
    color: var(--st-error);
  }
  tr.picked {
    background: var(--st-accent-soft);
  }
  /* The prefix gets a line of its own, so that the buttons stay on a narrow screen. */
  @media (max-width: 760px) {
    .list {
      max-height: 360px;
    }
    tr {
      display: grid;
      grid-template-columns: 3.5em minmax(0, 1fr) auto;
      align-items: center;
      border-bottom: 1px solid var(--st-line);
    }
    tr > :is(th, td) {
      padding-right: 4px;
      border: 0;
    }
    tr > :first-child {
      grid-column: 1 / -1;
      padding-bottom: 0;
    }
  }
`;

interface Step {
  layout: BeamLayout;
  step: number;
  /** It is listed first. */
  picked?: BeamNode;
  steering: Steering;
  steer: Steer;
}

function prefixRow(node: BeamNode, { picked, steering, steer }: Step): TemplateResult {
  const { token, cost, fate } = node.entry;
  return html`<tr class="${fate} ${node === picked ? "picked" : ""}">
    <td>
      <code>${spelled(node.parent).join(" ")} <b>${token}</b></code>
    </td>
    <td class="number">${cost.toFixed(2)}</td>
    <td class="fate">${verdict(node)}</td>
    <td class="buttons">
      <button
        class="small"
        title="Search only programs that start so"
        @click=${() => steer(forcing(steering, spelled(node)))}
      >
        Force
      </button>
      <button
        class="small"
        title="Search without ${token}"
        ?disabled=${steering.banned.includes(token)}
        @click=${() => steer(banning(steering, token))}
      >
        Ban
      </button>
    </td>
  </tr>`;
}

export function stepTable(shown: Step): TemplateResult {
  const { nodes = [], all = [] } = shown.layout.columns[shown.step] ?? {};
  const listed = [...new Set([...nodes, ...all])].slice(0, MAX_LISTED);
  const rank = (node: BeamNode) => (node === shown.picked ? -Infinity : node.entry.cost);
  return html`<div class="scroll list">
    <table aria-label="Prefixes at step ${shown.step + 1}">
      <tr>
        <th>Prefix</th>
        <th>Cost</th>
        <th>Fate</th>
        <td></td>
      </tr>
      ${listed.sort((a, b) => rank(a) - rank(b)).map((node) => prefixRow(node, shown))}
    </table>
  </div>`;
}
