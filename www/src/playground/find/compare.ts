import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Hit } from "../../core/find-types";
import { FIGURE } from "../../core/packs";
import { outcome } from "../../find/combobox";
import type { Search } from "../../find/search";
import { breakable } from "../../ui/breakable";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, picker } from "../controls";
import { costsNote } from "./figure";
import { origin, resultPaths } from "./results";
import { SideSearch } from "./side-search";
import { ENGINES, type Side, type View } from "./view";

/** The pickers of an engine and an API. */
export function sidePickers(name: string, side: Side, apis: string[], set: (side: Side) => void) {
  const all: [string, string] = ["", "all"];
  // A link or stored work may name an API that the pack lacks, and the user must be able to leave it.
  const lacking = side.api === undefined || apis.includes(side.api) ? [] : [side.api];
  return [
    apis.length > 1 || lacking.length > 0
      ? picker(`${name}API`, [all, ...apis, ...lacking], side.api ?? "", (api) =>
          set({ ...side, api: api || undefined }),
        )
      : nothing,
    picker(name ? `${name}engine` : "Engine", ENGINES, side.engine, (engine) =>
      set({ ...side, engine }),
    ),
  ];
}

/** One query under two engines or APIs. It fires "view" with what the user changes. */
@customElement("showtell-compare-find")
export class CompareFind extends LitElement {
  static override styles = [
    base,
    controlStyles,
    css`
      td {
        vertical-align: top;
      }
      td + td {
        color: var(--st-muted);
        text-align: right;
        white-space: nowrap;
      }
      td code {
        font-size: 12px;
      }
      td.only {
        color: var(--st-change);
      }
    `,
  ];

  @property({ attribute: false }) search!: Search;
  @property({ attribute: false }) view!: View;
  private readonly side = new SideSearch(this);

  constructor() {
    super();
    watch(this, () => this.search);
  }

  override willUpdate() {
    this.side.follow(this.search, { api: undefined, ...this.view.other });
  }

  override render() {
    const [left, right] = [this.search, this.side.search];
    return html`<div class="stack">
      ${verdict(left, right)}
      <div class="pair">
        ${this.renderSide("main", left, right)}${this.renderSide("other", right, left)}
      </div>
      ${costsNote(left)}
    </div>`;
  }

  private renderSide(key: "main" | "other", own: Search, peer: Search) {
    const name = key === "main" ? "Left" : "Right";
    const set = (side: Side) =>
      this.dispatchEvent(new CustomEvent("view", { detail: { [key]: side } }));
    const row = ({ id, api, signature, cost }: Hit) => {
      const place = peer.reply?.results.findIndex((hit) => hit.id === id && hit.api === api) ?? -1;
      const note = place < 0 ? "only here" : `#${place + 1} there`;
      return html`<tr>
        <td><code>${breakable(signature)}</code></td>
        <td class="number">${cost.toFixed(2)}</td>
        ${own.settings.api === peer.settings.api ? html`<td class=${place < 0 ? "only" : ""}>${note}</td>` : nothing}
      </tr>`;
    };
    return html`<section class="stack" aria-label=${name} aria-busy=${own.isBusy}>
      <div class="row">${sidePickers(`${name} `, this.view[key], this.search.apis, set)}</div>
      ${key === "other" ? this.side.errorBeside(peer) : nothing}
      ${own.settings.pack === FIGURE ? resultPaths(own) : html`<p class="muted">${own.reply?.results.length ? origin(own) : outcome(own)}</p>`}
      <table class="answer">
        ${own.reply?.results.map(row)}
      </table>
    </section>`;
  }
}

/** `lexical` and `exact` minimise the same cost, so one can be said to win. */
function verdict(...sides: Search[]) {
  const [lexical, exact] = ["lexical", "exact"].map((engine) =>
    sides.find(({ reply, isBusy }) => !isBusy && reply?.engine === engine),
  );
  const [rough, best] = [lexical, exact].map((side) =>
    side?.reply?.trace?.paths[0]?.cost.toFixed(2),
  );
  if (!rough || !best || lexical?.settings.api !== exact?.settings.api) return nothing;
  return html`<p class="message" role="status">
    ${
      Number(best) < Number(rough)
        ? `The exact search wins: its path costs ${best}, against ${rough}. The lexical search keeps one prefix at each node, and chooses it before its length is charged.`
        : `Both searches find a best path, at a cost of ${best}.`
    }
  </p>`;
}
