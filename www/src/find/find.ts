import { css, html, LitElement, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { live } from "lit/directives/live.js";
import { sentence } from "../core/failure";
import type { FindEngine, FindReply, FindRequest, Trace } from "../core/find-types";
import { network } from "../core/network";
import { Queue } from "../core/queue";
import { finder } from "../core/services";
import "../pictures/automaton";
import "../pictures/heatmap";
import type { HeatmapData } from "../pictures/heatmap";
import { errorMessage, picker, valueOf } from "../ui/controls";
import { count } from "../ui/format";
import { base } from "../ui/styles";
import "../ui/network-status";
import "./results";

const SUGGESTIONS = [
  "split a string",
  "remove the last element of an array",
  "square root of a number",
  "readText",
] as const;
const ALL = "all";
const ENGINES: FindEngine[] = ["auto", "lexical", "neural", "keyword"];
const KS = [1, 3, 5, 10, 20, 50];

/** Find, whole: the search box, the calls, and how they were found. */
@customElement("showtell-find")
export class Find extends LitElement {
  static override styles = [
    base,
    css`
      form.row {
        gap: 8px 16px;
      }
      form input[type="search"] {
        flex: 1 1 22em;
        min-width: 0;
        padding: 10px 14px;
        border-color: var(--st-line-strong);
        border-radius: 10px;
        font-size: 17px;
      }
      .suggestions {
        gap: 6px;
      }
      .panels {
        display: grid;
        grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
        align-items: start;
        gap: 12px 16px;
      }
      .calls {
        padding: 6px;
      }
      @media (max-width: 960px) {
        .panels {
          grid-template-columns: minmax(0, 1fr);
        }
      }
    `,
  ];

  @state() private request: FindRequest = {
    query: SUGGESTIONS[0],
    k: 10,
    engine: "auto",
    explain: true,
  };
  @state() private reply?: FindReply;
  @state() private pack = { apis: [] as string[], hasEncoder: false };
  /** Why the results lack the encoder, if it failed. */
  @state() private note?: string;
  /** Where the networks ran, if they did. */
  @state() private device?: string;
  @state() private error?: string;
  @state() private busy = false;
  @state() private selected = 0;
  private asking = new AbortController();
  private readonly queue = new Queue();
  private readonly again = () => void this.ask({});

  override connectedCallback() {
    super.connectedCallback();
    network.addEventListener("switch", this.again);
    this.again();
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    network.removeEventListener("switch", this.again);
  }

  override render() {
    const { query, api, engine, k } = this.request;
    const submit = (event: Event) => {
      event.preventDefault();
      void this.ask({});
    };
    return html`<div class="stack" aria-busy=${this.busy}>
      <form class="row" role="search" @submit=${submit}>
        <input
          type="search"
          aria-label="What do you want to do?"
          placeholder="Say what you want to do, or type a name"
          autocomplete="off"
          .value=${live(query)}
          @input=${(event: Event) => this.ask({ query: valueOf(event) })}
          @keydown=${this.onKey}
        />
        ${picker("API", [ALL, ...this.pack.apis], api ?? ALL, (api) => void this.ask({ api: api === ALL ? undefined : api }))}
        ${picker("Engine", ENGINES, engine, (engine) => void this.ask({ engine }))}
        ${picker("Paths (k)", KS, k, (k) => void this.ask({ k }))}
      </form>
      <div class="row suggestions">
        <span class="muted">Try</span>
        ${SUGGESTIONS.map((query) => html`<button class="small" @click=${() => this.ask({ query })}>${query}</button>`)}
      </div>
      ${engine === "neural" || this.wantsEncoder ? html`<showtell-network-status></showtell-network-status>` : nothing}
      ${this.note ? html`<p class="muted">The encoder is not in use. ${this.note}</p>` : nothing}
      ${this.renderOutcome()}
    </div>`;
  }

  private get wantsEncoder() {
    return this.request.engine === "auto" && this.pack.hasEncoder;
  }

  private renderOutcome() {
    const { reply, error, selected } = this;
    // An empty box is where every search starts, so it is no cause for alarm.
    if (error)
      return this.request.query.trim()
        ? errorMessage(error)
        : html`<p class="card muted" role="status">${error}</p>`;
    if (!reply) return html`<p class="card muted" role="status">Loading the pack…</p>`;
    const { results, trace } = reply;
    if (results.length === 0) {
      return html`<p class="card muted answer" role="status">No calls found. Try other words.</p>`;
    }
    const pick = ({ detail }: CustomEvent<number>) => (this.selected = detail);
    return html`${reply.unsure ? html`<p class="card muted" role="status">Nothing here answers that well. These are the nearest.</p>` : nothing}
      <div class="panels answer">
        <showtell-results
          class="card calls"
          .results=${results}
          .namesApis=${this.pack.apis.length > 1}
          .selected=${selected}
          @pick=${pick}
        ></showtell-results>
        ${
          trace
            ? html`<div class="stack">
                <section class="card" aria-label="Paths">
                  <div class="row spread">
                    <h2>Paths through the automaton</h2>
                    <p class="muted" role="status">
                      ${count(results.length, "path")}, ranked by
                      ${reply.engine}${this.device && reply.engine === "auto" ? " with the encoder" : ""}${this.device ? `, on ${this.device}` : ""}
                    </p>
                  </div>
                  <showtell-automaton
                    .trace=${trace}
                    .selected=${selected}
                    @pick=${pick}
                  ></showtell-automaton>
                </section>
                ${this.renderAttention(trace, results[selected]?.id ?? "")}
                <section class="card" aria-label="Alignment">
                  <h2>Which token each word came from</h2>
                  <showtell-heatmap
                    .data=${alignment(trace, selected, results[selected]?.id ?? "")}
                  ></showtell-heatmap>
                  ${trace.unknown.length > 0 ? html`<p class="muted">Not in the pack, so skipped: ${trace.unknown.join(", ")}</p>` : nothing}
                </section>
              </div>`
            : nothing
        }
      </div>`;
  }

  private renderAttention({ words, edges, paths }: Trace, title: string) {
    const path = paths[this.selected];
    if (!path?.attention) return nothing;
    const data: HeatmapData = {
      title,
      measure: "attention",
      rows: path.edges.slice(0, path.attention.length).map((at) => edges[at]?.token ?? ""),
      panels: [{ columns: words, weights: path.attention }],
      numbered: true,
    };
    return html`<section class="card" aria-label="Attention">
      <h2>Where the decoder looked at each edge</h2>
      <showtell-heatmap .data=${data}></showtell-heatmap>
    </section>`;
  }

  private onKey(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const length = this.reply?.results.length;
    if (!step || !length || event.isComposing) return;
    event.preventDefault();
    this.selected = (this.selected + step + length) % length;
  }

  private async ask(change: Partial<FindRequest>) {
    this.asking.abort();
    const { signal } = (this.asking = new AbortController());
    const request = (this.request = { ...this.request, ...change });
    this.busy = true;
    try {
      if (request.engine === "neural") this.show(await network.find(request, signal));
      else {
        this.pack = await finder.call("describe");
        this.show({ reply: await this.queue.run(signal, () => finder.call("find", request)) });
      }
    } catch (error) {
      if (signal.aborted) return;
      this.reply = undefined;
      this.error = sentence(error);
    }
    this.busy = false;
    if (this.wantsEncoder && !this.error) await this.improve(request, signal);
  }

  /** The encoder loads late, and the results that are already shown do without it. */
  private async improve(request: FindRequest, signal: AbortSignal) {
    try {
      const answer = await network.find(request, signal);
      if (!signal.aborted) this.show(answer);
    } catch (error) {
      if (!signal.aborted) this.note = sentence(error);
    }
  }

  private show({ reply, device }: { reply: FindReply; device?: string }) {
    this.reply = reply;
    this.device = device;
    this.error = this.note = undefined;
    this.selected = 0;
  }
}

function alignment({ words, paths }: Trace, selected: number, title: string): HeatmapData {
  const { tokens = [], alignment: weights = [] } = paths[selected] ?? {};
  return {
    title,
    measure: "probability",
    rows: words,
    panels: [{ columns: ["(none)", ...tokens], weights }],
    numbered: true,
  };
}
