import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { styleMap } from "lit/directives/style-map.js";
import type { Candidate } from "../../core/fill-types";
import { count, percent, shorten } from "../../ui/format";
import { base } from "../../ui/styles";
import { breakable } from "../../ui/breakable";

const AT_FIRST = 3;
const CHANGE = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

/** The programs that fit the examples, best first, and how each departs from the answer. It fires "pick". */
@customElement("showtell-candidates")
export class Candidates extends LitElement {
  static override styles = [
    base,
    css`
      li {
        display: grid;
        grid-template-columns: 44px minmax(0, 1fr) auto;
        align-items: start;
        gap: 12px;
        padding: 8px 0;
        border-top: 1px solid var(--st-line);
      }
      li.refused {
        grid-template-columns: minmax(0, 1fr) auto;
      }
      .share {
        font-size: 13px;
        font-weight: 600;
      }
      .track {
        height: 4px;
        border-radius: 2px;
        background: var(--st-line);
        overflow: hidden;
      }
      .track div {
        height: 100%;
        background: var(--st-accent);
      }
      code {
        display: block;
        font-size: 12px;
      }
      .muted {
        font-size: 12px;
        overflow-wrap: anywhere;
      }
      q {
        color: var(--st-ink);
        white-space: pre-wrap;
      }
    `,
  ];

  @property({ attribute: false }) candidates: Candidate[] = [];
  /** The program that fills the column. */
  @property() used?: string;
  /** Then there is no answer to depart from, and a share among them would read as a confidence. */
  @property({ attribute: false }) areRefused = false;
  @state() private all = false;

  override render() {
    const { candidates } = this;
    const shown = this.all ? candidates : candidates.slice(0, AT_FIRST);
    return html`<ol>
        ${shown.map((candidate) => this.renderCandidate(candidate))}
      </ol>
      ${
        candidates.length > AT_FIRST
          ? html`<button class="small" @click=${() => (this.all = !this.all)}>
              ${this.all ? "Show fewer" : `Show all ${candidates.length}`}
            </button>`
          : nothing
      }`;
  }

  private renderCandidate({
    program,
    probability,
    cost,
    prior,
    network,
    differs,
    difference,
  }: Candidate) {
    // Beside a prior, the network's score is what it adds.
    const signed = (name: string) => name === "network" && prior !== null;
    const scores = Object.entries({ cost, prior, network }).flatMap(([name, score]) =>
      score === null ? [] : `${name} ${signed(name) ? CHANGE.format(score) : score.toFixed(1)}`,
    );
    const [at, value] = difference ?? [];
    const { areRefused } = this;
    return html`<li class=${areRefused ? "refused" : ""}>
      <div class="share number" ?hidden=${areRefused}>
        ${percent(probability)}
        <div class="track"><div style=${styleMap({ width: `${probability * 100}%` })}></div></div>
      </div>
      <div>
        <code>${breakable(program)}</code>
        <p class="muted number">${scores.join(" · ")}</p>
        ${
          at === undefined || areRefused
            ? nothing
            : html`<p class="muted">
                Differs on ${count(differs, "row")}: row ${at + 1}
                ${value ? html`gets <q>${shorten(value, 60)}</q>` : "stays empty"}
              </p>`
        }
      </div>
      <button
        class="small"
        aria-pressed=${program === this.used}
        @click=${() => this.dispatchEvent(new CustomEvent("pick", { detail: program }))}
      >
        ${program === this.used ? "In use" : areRefused ? "Use anyway" : "Use"}
      </button>
    </li>`;
  }
}
