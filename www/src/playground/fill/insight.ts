import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import type { FillEngine } from "../../core/fill-types";
import { network } from "../../core/network";
import { ownWeights } from "../../fill/weights";
import { errorMessage, picker } from "../controls";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import type { Shown } from "../../fill/answer";
import "./candidates";
import { ENGINES, type FilledColumn, isStale, searched, usesBeam } from "../../fill/column";
import type { Job, Setup } from "../../fill/job";
import { isRefused, statementOn } from "../../fill/verdict";
import "../network-status";
import "./own-weights";
import "./program";
import { isSteered, steeringChips, steeringStyles } from "./steering";

const ABOUT: Record<FillEngine, string> = {
  auto: "Programs that fit, ranked by the prior, and by the network as far as it was measured to help.",
  prior: "Programs that fit, ranked by the prior alone.",
  beam: "The network writes programs without conditions, and the examples fill in their details.",
  "dp-beam": "As beam, but it drops a program as soon as it strays from an output.",
  induction: "Another network writes each cell itself, with no program.",
};

/** The active column's program, its engine, and the other candidates. */
@customElement("showtell-insight")
export class Insight extends LitElement {
  static override styles = [
    base,
    steeringStyles,
    css`
      showtell-network-status {
        padding-top: 10px;
        border-top: 1px solid var(--st-line);
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override render() {
    const column = this.job.active;
    if (!column) return nothing;
    const [{ job }, { answer, settings }, found] = [this, column.filling, searched(column)];
    const candidates = found?.search?.explanation?.candidates ?? [];
    const learn = () => job.configure(column, { kept: undefined, edited: undefined });
    const pick = ({ detail }: CustomEvent<string>) =>
      job.configure(column, { edited: detail === found?.saved?.text ? undefined : detail });
    const isGiven = settings.kept !== undefined || settings.edited !== undefined;
    return html`<div class="stack" aria-busy=${isStale(column)}>
      <section class="card" aria-label="Program">
        <div class="row spread">
          <h2>Program</h2>
          <p class="muted origin answer">${answer ? origin(answer, column) : nothing}</p>
        </div>
        ${keyed(
          column,
          html`<showtell-program .job=${job} .column=${column}
            ><p class="message muted answer">${whyNone(column)}</p></showtell-program
          >`,
        )}
        ${isGiven ? html`<p><button class="small" @click=${learn}>Learn from examples instead</button></p>` : nothing}
        ${settings.kept ? nothing : this.renderEngine(column)}
      </section>
      ${ownWeights ? html`<showtell-own-weights .weights=${ownWeights} .answer=${found}></showtell-own-weights>` : nothing}
      ${
        candidates.length > 0
          ? html`<section class="card" aria-label="Candidates">
              <div class="row spread">
                <h2>${isRefused(found) ? "Refused candidates" : "Candidates"}</h2>
                <p class="muted">
                  ${isRefused(found) ? "Costs in nats" : "Shares among these; costs in nats"}
                </p>
              </div>
              ${isRefused(found) ? html`<p class="muted">None of these is the answer. They are the best that the search found.</p>` : nothing}
              <showtell-candidates
                .areRefused=${isRefused(found)}
                class="answer"
                .candidates=${candidates}
                .used=${answer?.saved?.text}
                @pick=${pick}
              ></showtell-candidates>
            </section>`
          : nothing
      }
    </div>`;
  }

  private renderEngine(column: FilledColumn) {
    const {
      settings: { engine },
      answer,
      error,
    } = column.filling;
    const isNews = answer && network.state.phase !== "failed";
    return html`<div class="row">
        ${picker("Engine", ENGINES, engine, (engine) => this.job.configure(column, { engine }))}
        <p class="muted">${ABOUT[engine]}</p>
      </div>
      ${this.renderSteering(column)}
      <showtell-network-status></showtell-network-status>
      ${errorMessage(isNews ? error : undefined, () => this.job.refresh(column))}`;
  }

  private renderSteering(column: FilledColumn) {
    const { settings } = column.filling;
    if (!usesBeam(settings.engine) || !isSteered(settings)) return nothing;
    const steer = (change: Setup) => {
      // The button goes, and would take the focus with it.
      this.renderRoot.querySelector("select")?.focus();
      this.job.configure(column, change);
    };
    return html`<div class="row" role="group" aria-label="Steering">
      <span class="muted">You steer this search:</span> ${steeringChips(settings, steer)}
    </div>`;
  }
}

function origin({ search, device, shipped }: Shown, { filling }: FilledColumn): string {
  if (!search) return filling.settings.kept ? "as it was saved" : "by you";
  if (!device) return "by the prior";
  return `by ${search.engine}, on ${device}${shipped ? ", with your weights" : ""}`;
}

function whyNone({ filling: { answer, settings } }: FilledColumn): string {
  if (!answer?.search) return "The program appears here once there is an example.";
  const { engine, cause } = answer.search;
  if (engine === "induction")
    return "Induction writes no program, so there is nothing to read, save or export. Check its cells.";
  if (usesBeam(engine) && isSteered(settings))
    return "The search found no program with what you forced or banned. Take that back, or try the auto engine.";
  if (usesBeam(engine) && (cause?.kind === "no-program" || cause?.kind === "budget"))
    return "Nothing that the network wrote fits every example. Try a wider beam, or the auto engine.";
  return `There is no program. ${statementOn(answer)?.cause ?? ""}`;
}
