import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Trace } from "../../core/find-types";
import type { Search } from "../../find/search";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, stepper } from "../controls";
import "../pictures/automaton";
import { labelOf, type Walk } from "../pictures/automaton-layout";
import { SideSearch } from "./side-search";
import { type Priced, yenState } from "./yen-state";

const MAX_LISTED = 12;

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
      .blocked {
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
    if (!trace?.steps.length) return errorMessage(shown.error);
    const { step, accepted, heap, walks, roles } = yenState(trace.steps, this.step);
    const spell = (walk: Walk) =>
      walk.map((edge) => labelOf(trace.edges[edge]?.token ?? "")).join(" ");
    const list = (title: string, paths: Priced[]) =>
      html`<table>
        <caption>
          ${title} (${paths.length})
        </caption>
        ${paths.slice(0, title === "Results" ? undefined : MAX_LISTED).map(
          ({ path, cost }) =>
            html`<tr class=${String(path) === String(step?.path) ? "current" : ""}>
              <td><code>${spell(path)}</code></td>
              <td class="number">${cost.toFixed(2)}</td>
            </tr>`,
        )}
      </table>`;
    // The results are sorted by cost, which need not be the order in which they were found.
    const called =
      shown.reply?.results[
        trace.paths.findIndex(({ edges }) => String(edges) === String(step?.path))
      ];
    const story = () => {
      if (step?.kind !== "spur")
        return html`The cheapest candidate leaves the heap, and becomes a result:
          <code>${called?.signature}</code>`;
      const root =
        step.root.length > 0
          ? html`Keep the <span class="root">root</span> <code>${spell(step.root)}</code>`
          : "Start at the source";
      const blocked =
        step.blocked.length > 0
          ? html`, and <span class="blocked">block</span> ${count(step.blocked.length, "edge")} that
              earlier results took from there`
          : nothing;
      const spur =
        step.cost === null
          ? "No path is left."
          : html`The best <span class="spur">spur</span> costs ${step.cost.toFixed(2)}, and joins
              the heap.`;
      const isCheaper = accepted.some(({ cost }) => (step.cost ?? Infinity) < cost - 0.005);
      return html`${root}${blocked}. ${spur}
      ${isCheaper ? "It beats an earlier result: this search is not exact." : nothing}`;
    };
    return html`<div class="stack" aria-busy=${shown.isBusy}>
      ${stepper(this.step, trace.steps.length, (next) => (this.step = next))}
      <p class="message answer" role="status">${story()}</p>
      <showtell-automaton class="answer" .edges=${trace.edges} .walks=${walks} .roles=${roles}>
        The search of the ${shown.reply?.engine}
        engine${shown === this.search ? "" : ", as the one that you chose does not use Yen's algorithm"}
      </showtell-automaton>
      <div class="pair answer">${list("Results", accepted)}${list("Candidate heap", heap)}</div>
    </div>`;
  }
}
