import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import type { Answer } from "../../core/column-types";
import { network } from "../../core/network";
import { type FilledColumn, isStale, searched, usesBeam } from "../../fill/column";
import type { Job, Setup } from "../../fill/job";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, picker, stepper } from "../controls";
import { ancestry, type BeamNode, layOutBeam, spelled, verdict } from "../pictures/beam-layout";
import "../pictures/beam-tree";
import { Trial, trialRows } from "./trial";

const WIDTHS = [1, 3, 10, 30, 100];
const SEARCHES = ["dp-beam", "beam"] as const;
const MAX_LISTED = 40;

/** The beam, step by step, and the ways to steer it. Under another engine it runs on the side. */
@customElement("showtell-beam-panel")
export class BeamPanel extends LitElement {
  static override styles = [
    base,
    controlStyles,
    css`
      :host {
        min-height: 560px;
      }
      .list {
        max-height: 250px;
      }
      table {
        min-width: 620px;
      }
      code {
        font-size: 12px;
      }
      td:last-child {
        text-align: right;
        white-space: nowrap;
      }
      tr.pruned {
        color: var(--st-error);
      }
      tr.picked {
        background: var(--st-accent-soft);
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;
  @state() private search: (typeof SEARCHES)[number] = "dp-beam";
  @state() private step = 0;
  @state() private picked?: BeamNode;
  private readonly trial = new Trial(this);
  private answer?: Answer;
  private layout = layOutBeam([], []);

  constructor() {
    super();
    watch(this, () => this.job);
    watch(this, () => network);
  }

  override willUpdate() {
    const { active: column, rowCount } = this.job;
    if (!column) return;
    const { engine, beam, prefix, banned, kept } = column.filling.settings;
    const isOwn = usesBeam(engine) && !kept;
    if (isOwn) this.trial.stop();
    else
      this.trial.follow(column, trialRows(column, rowCount), {
        engine: this.search,
        beam,
        prefix,
        banned,
      });
    const answer = !isOwn ? this.trial.answer : isStale(column) ? undefined : searched(column);
    if (answer === this.answer) return;
    const { beam: steps = [], attention } = answer?.search?.explanation ?? {};
    [this.answer, this.layout] = [answer, layOutBeam(steps, attention?.tokens ?? [])];
    this.step = Math.max(0, (ancestry(this.layout.best).length || steps.length) - 1);
    this.picked = undefined;
  }

  override render() {
    const { job, answer, layout, step } = this;
    const column = job.active;
    if (!column) return nothing;
    const { engine, beam, prefix, banned, kept } = column.filling.settings;
    const isOwn = usesBeam(engine) && !kept;
    const steer = (setup: Setup) => job.configure(column, setup);
    const choose = (next: typeof this.search) => {
      this.search = next;
      if (isOwn) steer({ engine: next });
    };
    const chip = (text: string, setup: Setup) =>
      html`<button
        class="small"
        title="Take this back"
        @click=${() => this.redirect(column, setup)}
      >
        ${text} ✕
      </button>`;
    const error = isOwn ? column.filling.error : this.trial.error;
    const pick = ({ detail }: CustomEvent<BeamNode>) =>
      ([this.picked, this.step] = [detail, ancestry(detail).length - 1]);
    return html`<div class="stack">
      <div class="row">
        ${picker("Search", SEARCHES, isOwn ? (engine as typeof this.search) : this.search, choose)}
        ${picker("Width", [...new Set([...WIDTHS, beam])], beam, (beam) => steer({ beam }))}
        <button
          class="small"
          @click=${() => steer({ engine: isOwn ? "auto" : this.search, kept: undefined, edited: undefined })}
        >
          ${isOwn ? "Back to auto" : "Fill the column with it"}
        </button>
        ${prefix.length > 0 ? chip(`Forced: ${prefix.join(" ")}`, { prefix: [] }) : nothing}
        ${banned.map((token) => chip(`Banned: ${token}`, { banned: banned.filter((other) => other !== token) }))}
      </div>
      ${errorMessage(error, isOwn ? () => job.refresh(column) : this.trial.again)}
      <p class="muted" role="status" tabindex="-1">
        ${answer ? outcome(answer) : error ? nothing : network.state.phase === "ready" ? "Searching…" : "Waiting for the network…"}
      </p>
      ${
        layout.columns.length > 0
          ? html`${answer?.saved ? html`<code class="message">${answer.saved.text}</code>` : nothing}
              ${stepper(step, layout.columns.length, (next) => (this.step = next))}
              <showtell-beam-tree
                .layout=${layout}
                .step=${step}
                .picked=${this.picked}
                @pick=${pick}
              ></showtell-beam-tree>
              ${this.renderStep(column)}`
          : nothing
      }
    </div>`;
  }

  /** For a button that the new search takes away, along with the focus. */
  private redirect(column: FilledColumn, setup: Setup) {
    this.renderRoot.querySelector<HTMLElement>("[role=status]")?.focus({ preventScroll: true });
    this.job.configure(column, setup);
  }

  private renderStep(column: FilledColumn) {
    const { nodes = [], all = [] } = this.layout.columns[this.step] ?? {};
    const listed = [...new Set([...nodes, ...all])].slice(0, MAX_LISTED);
    const rank = (node: BeamNode) => (node === this.picked ? -Infinity : node.entry.cost);
    const { banned, prefix } = column.filling.settings;
    const row = (node: BeamNode) => {
      const { token, cost, fate } = node.entry;
      const force = () =>
        this.redirect(column, {
          prefix: spelled(node),
          banned: banned.filter((own) => !spelled(node).includes(own)),
        });
      const ban = () =>
        this.redirect(column, {
          banned: [...banned, token],
          prefix: prefix.includes(token) ? [] : prefix,
        });
      return html`<tr class="${fate} ${node === this.picked ? "picked" : ""}">
        <td>
          <code>${spelled(node.parent).join(" ")} <b>${token}</b></code>
        </td>
        <td class="number">${cost.toFixed(2)}</td>
        <td>${verdict(node)}</td>
        <td>
          <button class="small" title="Search only programs that start so" @click=${force}>
            Force
          </button>
          <button
            class="small"
            title="Search without ${token}"
            ?disabled=${banned.includes(token)}
            @click=${ban}
          >
            Ban
          </button>
        </td>
      </tr>`;
    };
    return html`<div class="scroll list">
      <table aria-label="Prefixes at step ${this.step + 1}">
        <tr>
          <th>Prefix</th>
          <th>Cost</th>
          <th>Fate</th>
          <td></td>
        </tr>
        ${listed.sort((a, b) => rank(a) - rank(b)).map(row)}
      </table>
    </div>`;
  }
}

function outcome({ search, saved }: Answer): string {
  const why = search?.cause?.text ?? "";
  const beam = search?.explanation?.beam ?? [];
  const finished = beam
    .flatMap(({ entries }) => entries)
    .filter(({ fate }) => fate === "finished").length;
  const steps = count(beam.length, "step");
  const work = `${count(finished, "program")} finished in ${steps}`;
  if (saved?.guess) return `${work}. The heavy line is only a guess: ${why}.`;
  if (saved) return `${work}. The heavy line is the answer.`;
  const unfinished =
    search?.stop === "budget"
      ? `No program finished within ${steps}`
      : `No program: every path was pruned within ${steps}`;
  return `${finished > 0 ? `${work}, but none is accepted: ${why}` : unfinished}. The heavy line is the best attempt.`;
}
