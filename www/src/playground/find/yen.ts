import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Trace, TracePath, YenStep } from "../../core/find-types";
import type { Search } from "../../find/search";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, stepper } from "../controls";
import "../pictures/automaton";
import { labelOf, type Walk } from "../pictures/automaton-lanes";
import { costsNote, edgeCosts, figurePaths, missedFor, TIE, withMissed } from "./figure";
import { SideSearch } from "./side-search";
import { type Priced, yenState } from "./yen-state";

const MAX_LISTED = 12;

type Spur = Extract<YenStep, { kind: "spur" }>;

function spell({ edges }: Trace, walk: Walk): string {
  return walk.map((edge) => labelOf(edges[edge]?.token ?? "")).join(" ");
}

function spurStory(trace: Trace, { root, blocked, cost }: Spur, accepted: Priced[]) {
  const start =
    root.length > 0
      ? html`Keep the <span class="root">root</span> <code>${spell(trace, root)}</code>`
      : "Start at the source";
  const blocking =
    blocked.length > 0
      ? html`, and <span class="blocked">block</span> ${count(blocked.length, "edge")} that earlier
          results took from there`
      : nothing;
  if (cost === null) return html`${start}${blocking}. No path is left.`;
  const isCheaper = accepted.some((result) => cost < result.cost - TIE);
  return html`${start}${blocking}. The best <span class="spur">spur</span> costs ${cost.toFixed(2)},
    and joins the heap.
    ${isCheaper ? "It beats an earlier result: this search is not exact." : nothing}`;
}

function missStory(trace: Trace, missed: TracePath | undefined) {
  if (!missed) return nothing;
  return html`The search <span class="missed">misses</span>
    <code>${spell(trace, missed.edges)}</code>, which costs ${missed.cost.toFixed(2)}. Where the two
    meet, it keeps only the one that is cheaper so far, before their lengths are charged.`;
}

/** Yen's k shortest paths, step by step. Under an engine that does not use it, `lexical` runs on the side. */
@customElement("showtell-yen")
export class Yen extends LitElement {
  static override styles = [
    base,
    controlStyles,
    css`
      .message {
        min-height: 58px;
      }
      .root,
      .spur,
      .blocked,
      .missed {
        border-bottom: 3px solid;
        color: var(--st-accent);
        font-weight: 600;
      }
      .spur {
        border-bottom-style: dashed;
        color: var(--st-change);
      }
      .blocked {
        border-bottom-style: dotted;
        color: var(--st-error);
      }
      .missed {
        border-bottom-style: double;
        color: var(--st-doubt);
      }
      caption {
        font-weight: 600;
        text-align: left;
      }
      td:last-child {
        text-align: right;
      }
      td code {
        font-size: 12px;
      }
      tr.current {
        background: var(--st-accent-soft);
      }
    `,
  ];

  @property({ attribute: false }) search!: Search;
  @state() private step = 0;
  private readonly side = new SideSearch(this);
  private trace?: Trace;

  constructor() {
    super();
    watch(this, () => this.search);
  }

  private get shown(): Search {
    return ["lexical", "neural"].includes(this.search.settings.engine ?? "")
      ? this.search
      : this.side.search;
  }

  override willUpdate() {
    if (this.shown !== this.search) this.side.follow(this.search, { engine: "lexical" });
    const trace = this.shown.reply?.trace;
    if (trace !== this.trace) [this.trace, this.step] = [trace, 0];
  }

  override render() {
    const { trace, shown } = this;
    if (!trace?.steps.length)
      return shown === this.search ? nothing : this.side.errorBeside(this.search);
    const { step, accepted, heap, walks, roles } = yenState(trace.steps, this.step);
    const whole = figurePaths(shown);
    // Only the first path is sought among all. Later ones are sought among those that are left.
    const first = accepted.length + heap.length === 1 ? (accepted[0] ?? heap[0]) : undefined;
    const missed = missedFor(first?.cost ?? -Infinity, whole);
    const marks =
      whole.length > 0 ? new Map([...roles].filter(([, role]) => role !== "later")) : roles;
    const story = step?.kind === "spur" ? spurStory(trace, step, accepted) : this.acceptStory(step);
    const list = (title: string, paths: Priced[], most?: number) =>
      html`<table>
        <caption>
          ${title} (${paths.length})
        </caption>
        ${paths.slice(0, most).map(
          ({ path, cost }) =>
            html`<tr class=${String(path) === String(step?.path) ? "current" : ""}>
              <td><code>${spell(trace, path)}</code></td>
              <td class="number">${cost.toFixed(2)}</td>
            </tr>`,
        )}
      </table>`;
    return html`<div class="stack" aria-busy=${shown.isBusy}>
      ${stepper(this.step, trace.steps.length, (next) => (this.step = next))}
      <p class="message answer" role="status">${story} ${missStory(trace, missed)}</p>
      <showtell-automaton
        class="answer"
        .edges=${trace.edges}
        .walks=${whole.length > 0 ? whole.map(({ edges }) => edges) : walks}
        .notes=${edgeCosts(trace, whole)}
        .roles=${withMissed(marks, missed)}
      >
        The search of the ${shown.reply?.engine}
        engine${shown === this.search ? "" : ", as the one that you chose does not use Yen's algorithm"}
      </showtell-automaton>
      ${costsNote(shown)}
      <div class="pair answer">
        ${list("Results", accepted)}${list("Candidate heap", heap, MAX_LISTED)}
      </div>
    </div>`;
  }

  private acceptStory(step: YenStep | undefined) {
    // The results are sorted by cost, which need not be the order in which they were found.
    const place = this.trace?.paths.findIndex(({ edges }) => String(edges) === String(step?.path));
    const called = this.shown.reply?.results[place ?? -1];
    return html`The cheapest candidate leaves the heap, and becomes a result:
      <code>${called?.signature}</code>.`;
  }
}
