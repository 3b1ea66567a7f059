import { css, html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { FIGURE } from "../../core/packs";
import { finder } from "../../core/services";
import { callList, comboboxStyles, outcome, searchBox } from "../../find/combobox";
import { Search } from "../../find/search";
import { shorten } from "../../ui/format";
import { watch } from "../../ui/watch";
import { controlStyles, errorMessage, picker, tabs } from "../controls";
import { DEMO } from "../demo";
import { chooseFile } from "../files";
import { makeLink, readLink } from "../link";
import "../network-status";
import "../share";
import type { Shared } from "../share";
import { storage } from "../storage";
import { Tool, toolStyles } from "../tool";
import { waitingNotice } from "../waiting-notice";
import { Choice, selectedCall } from "./choice";
import { sidePickers } from "./compare";
import "./paths";
import {
  FIRST,
  KS,
  SAMPLES,
  sampleView,
  STARTS,
  TABS,
  type View,
  ViewSchema,
  within,
} from "./view";
import "./yen";

interface OwnPack {
  name: string;
  blob: Blob;
}

/** Find, whole: the search box, the calls, and how they were found. */
@customElement("showtell-find-tool")
export class FindTool extends Tool {
  static override styles = [
    toolStyles,
    comboboxStyles,
    controlStyles,
    css`
      [role="combobox"] {
        border-radius: 12px;
        font-size: 18px;
      }
      .settings {
        gap: 8px 16px;
      }
      .out {
        margin-left: auto;
      }
      .samples {
        gap: 6px;
      }
      .panels {
        grid-template-columns: minmax(0, 1fr) minmax(0, 2fr);
      }
      .calls {
        gap: 0;
        padding: 6px;
      }
      .calls > p {
        padding: 4px 10px;
      }
      /* The pictures come under the list here, which must not push them off the screen. */
      @media (max-width: 960px) {
        #calls {
          max-height: 55vh;
        }
      }
    `,
  ];

  /** Its query and call are only those that it opened with: see `current`. */
  @state() private view?: View;
  @state() private own?: OwnPack & { url: string };
  private readonly search = new Search({
    pack: DEMO,
    query: "",
    networks: "with an encoder",
    explain: true,
  });
  private readonly choice = new Choice(this.search, () => this.save());
  /** What each pack showed when the user left it. */
  private readonly left = { ...STARTS };
  /** The view of a link that came without its pack. It waits for the next file. */
  private linked?: View;

  constructor() {
    super();
    watch(this, () => this.search);
  }

  override render() {
    const { view, search, own } = this;
    if (!view) return errorMessage(this.error);
    const packs: [View["pack"], string][] = [
      ["demo", "demo"],
      ["figure", "Figure 2"],
    ];
    if (own) packs.push(["own", shorten(own.name, 24)]);
    const sample = (change: Partial<View>) => () => this.open(sampleView(change, view));
    return html`<div class="stack">
      <div role="search" @input=${this.onQuery}>
        ${searchBox(search, { label: "Say what you want to do, or type a name", isOpen: true })}
      </div>
      <div class="row samples">
        <span class="muted">Try</span>
        ${SAMPLES.map(([title, change]) => html`<button class="small" @click=${sample(change)}>${title}</button>`)}
      </div>
      <div class="row settings">
        ${picker("Pack", packs, view.pack, (pack) => this.open(this.left[pack]))}
        ${sidePickers("", view.main, search.apis, (main) => this.show({ main }))}
        ${picker("Paths (k)", KS, view.k, (k) => this.show({ k }))}
        <div class="row out">
          <button
            title="A pack.bin from trainer index, or entries as JSON Lines. You can also drop it here."
            @click=${() => chooseFile(".bin,.gz,.jsonl", (file) => this.take(file))}
          >
            Open pack or entries
          </button>
          <showtell-share .make=${() => this.share()}></showtell-share>
        </div>
      </div>
      ${search.usesNetworks ? html`<showtell-network-status></showtell-network-status>` : nothing}
      ${waitingNotice("find", "demo", "decoder")} ${errorMessage(this.error)}
      ${errorMessage(search.error, () => this.askAgain())}
      <div class="panels" aria-busy=${search.isBusy}>
        <div class="card calls">
          <p class="muted" role="status">
            ${outcome(search) || (search.error ? "No calls." : "The calls appear as you type.")}
          </p>
          ${callList(search, { aside: ({ api, cost }) => `${search.apis.length > 1 ? `${api} · ` : ""}${cost.toFixed(1)}` })}
        </div>
        <section class="card" aria-label="Inside">
          ${tabs(TABS, view.tab, (tab) => this.show({ tab }), this.renderPanel(view))}
        </section>
      </div>
    </div>`;
  }

  protected restore(records: Map<string, unknown>) {
    const [view, own] = [
      records.get("find") as View | undefined,
      records.get("pack") as OwnPack | undefined,
    ];
    if (own) this.hold(own);
    this.open(view?.pack === "own" && !own ? FIRST : { ...FIRST, ...view });
  }

  protected askAgain() {
    void this.search.ask();
  }

  protected async openLink(packed: string) {
    const view = await readLink(packed, ViewSchema);
    if (view.pack !== "own") {
      this.open(view);
      return;
    }
    this.open({ ...FIRST, query: view.query });
    this.linked = view;
    this.error =
      "This link was made with a pack of the sender's own, which it does not hold. Ask for that file, and drop it here.";
  }

  protected async openFile(file: File) {
    const queryBefore = this.current.query;
    const isEntries =
      /^\s*[{[]|^\s*$/.test(await file.slice(0, 256).text()) || /\.jsonl?$/i.test(file.name);
    const bytes = isEntries
      ? await finder.call("index", file, file.name.replace(/\..*/, ""))
      : await file.arrayBuffer();
    const own = { name: file.name, blob: new Blob([bytes]) };
    // A file that does not open leaves the earlier pack in place.
    const url = URL.createObjectURL(own.blob);
    const { apis } = await finder.call("describe", url);
    const view = within(this.viewFor(file), apis);
    this.hold(own, url);
    storage.save("pack", () => [["pack", own]]);
    // What was typed while the file was being read is meant for it.
    const { query } = this.current;
    this.open(query === queryBefore ? view : { ...view, query });
  }

  /** Only the file of a link, or a new version of the last file, carries on with a query. */
  private viewFor({ name }: File): View {
    if (this.linked) return this.linked;
    if (name !== this.own?.name) return STARTS.own;
    return this.view?.pack === "own" ? this.current : this.left.own;
  }

  private hold(own: OwnPack, url = URL.createObjectURL(own.blob)) {
    if (this.own) URL.revokeObjectURL(this.own.url);
    this.own = { ...own, url };
  }

  private renderPanel(view: View) {
    const { search } = this;
    if (view.tab === "Paths")
      return html`<showtell-paths class="answer" .search=${search}></showtell-paths>`;
    if (view.tab === "Yen's algorithm")
      return html`<showtell-yen .search=${search}></showtell-yen>`;
    return html`<showtell-compare-find
      .search=${search}
      .view=${view}
      @view=${({ detail }: CustomEvent<Partial<View>>) => this.show(detail)}
    ></showtell-compare-find>`;
  }

  private get current(): View {
    return { ...FIRST, ...this.view, query: this.search.settings.query, call: this.choice.call };
  }

  /** Shows a whole view, so that nothing is left over from the last. */
  private open(view: View) {
    if (this.view) this.left[this.view.pack] = this.current;
    this.linked = undefined;
    this.choice.call = view.call;
    this.show(view);
  }

  private show(change: Partial<View>) {
    const { pack, query, k, main } = (this.view = { ...this.current, ...change });
    const url = { demo: DEMO, figure: FIGURE, own: this.own?.url ?? DEMO }[pack];
    const asks = Object.keys(change).some((key) => key !== "tab" && key !== "other");
    if (asks) {
      this.error = undefined;
      void this.search.ask({ pack: url, query, k, engine: main.engine, api: main.api });
    }
    this.save();
  }

  private onQuery() {
    this.choice.call = this.error = undefined;
    this.save();
  }

  private save() {
    storage.save("find", () => [["find", this.current]]);
  }

  private async share(): Promise<Shared> {
    const link = await makeLink("find", { ...this.current, call: selectedCall(this.search) });
    if (!link) throw new Error("this query is too long for a link");
    const lacks = this.view?.pack === "own" ? " Your pack is not in it: send that too." : "";
    return {
      link,
      holds: `This link holds your data: the query, its settings and the chosen call.${lacks}`,
    };
  }
}
