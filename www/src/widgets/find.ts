import { css, html, nothing, type PropertyValues } from "lit";
import { property, query, state } from "lit/decorators.js";
import type { Hit } from "../core/find-types";
import { packFolder } from "../core/packs";
import { site } from "../core/site";
import { callList, comboboxStyles, linkOf, outcome, searchBox } from "../find/combobox";
import { Search } from "../find/search";
import type { ShowtellFind } from "../package/elements";
import { element } from "../ui/element";
import { progress } from "../ui/progress";
import { watch } from "../ui/watch";
import { Widget, widgetStyles } from "./widget";

/** A search of an API's documentation, inline or as a dialog. */
@element("showtell-find")
export class FindWidget extends Widget implements ShowtellFind {
  static override styles = [
    widgetStyles,
    comboboxStyles,
    css`
      .popup {
        display: grid;
        grid-template-columns: minmax(0, 1fr);
        gap: 4px;
        margin-top: 6px;
      }
      .frame > .box > .popup {
        position: absolute;
        /* Above the text, and below the header that it scrolls under: Material's is at 4. */
        z-index: 2;
        width: 100%;
        padding: 4px;
        border: 1px solid var(--st-line-strong);
        border-radius: var(--st-radius);
        background: var(--st-surface);
        box-shadow: 0 8px 28px rgb(0 0 0 / 0.18);
      }
      .popup > p {
        padding: 4px 10px;
      }
      [role="listbox"] {
        max-height: 62vh;
      }
      .opener {
        display: flex;
        align-items: baseline;
        justify-content: space-between;
        gap: 1em;
        width: 100%;
        border-color: var(--st-line-strong);
        color: var(--st-muted);
      }
      kbd {
        font: 12px var(--st-mono);
        white-space: nowrap;
      }
      /* A touch screen seldom has a keyboard. */
      @media (hover: none) {
        kbd {
          display: none;
        }
      }
      .line > button {
        flex: none;
      }
      .line {
        display: flex;
        gap: 8px;
      }
    `,
  ];

  @property() pack?: string;
  @property() base?: string;
  @property() api?: string;
  @property() label = "Search the API";
  @property() hotkey?: string;
  @property({ type: Boolean }) dialog = false;
  @property({ type: Boolean }) networks = false;
  @state() private isOpen = false;
  @query("dialog") private modal?: HTMLDialogElement | null;
  @query("input") private input?: HTMLInputElement | null;
  private readonly search = new Search({ pack: "", query: "", networks: "none" });
  #isUsed = false;
  #links?: string;

  constructor() {
    super();
    watch(this, () => this.search);
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.search.stop();
    this.#close();
  }

  override focus() {
    this.modal?.showModal();
    this.input?.focus();
    this.input?.select();
  }

  /** Addresses are resolved once, as the page's own may change without a reload. */
  override willUpdate(changed: PropertyValues<this>) {
    const { search } = this;
    const resolves = (url?: string): url is string =>
      Boolean(url) && URL.canParse(url ?? "", document.baseURI);
    if (changed.has("pack") || !this.hasUpdated) {
      const own = new URL(".", site.locate("worker.js"));
      search.settings.pack = packFolder(resolves(this.pack) ? this.pack : own, document.baseURI);
    }
    if (changed.has("pack") || changed.has("base") || !this.hasUpdated) {
      this.#links = resolves(this.base)
        ? packFolder(this.base, document.baseURI)
        : new URL("..", search.settings.pack).href;
    }
    Object.assign(search.settings, {
      api: this.api || undefined,
      networks: this.networks ? "any" : "none",
    });
    if (this.#isUsed && (["pack", "api", "networks"] as const).some((name) => changed.has(name)))
      void search.ask();
  }

  protected renderContent() {
    if (!this.dialog) return this.#renderBox();
    const closeOutside = ({ target, offsetX, offsetY }: MouseEvent) => {
      const { modal } = this;
      if (
        modal === target &&
        modal &&
        (Math.min(offsetX, offsetY) < 0 ||
          offsetX > modal.clientWidth ||
          offsetY > modal.clientHeight)
      )
        this.#close();
    };
    const modifier = /Mac|iP/.test(navigator.userAgent) ? "⌘" : "Ctrl ";
    return html`<button class="opener" part="button" aria-haspopup="dialog" @click=${this.focus}>
        ${this.label}
        ${this.hotkey ? html`<kbd>${modifier}${this.hotkey.toUpperCase()}</kbd>` : nothing}
      </button>
      <dialog part="dialog" aria-label=${this.label} @click=${closeOutside}>
        ${this.#renderBox()}
      </dialog>`;
  }

  protected override onAnyKey(event: KeyboardEvent): void {
    const isHotkey =
      (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === this.hotkey?.toLowerCase();
    // A modal that cannot be seen would still block the page.
    if (
      !isHotkey ||
      event.type !== "keydown" ||
      !this.checkVisibility({ visibilityProperty: true })
    )
      return super.onAnyKey(event);
    event.preventDefault();
    event.stopImmediatePropagation();
    this.focus();
  }

  #renderBox() {
    const { search, label, dialog } = this;
    const [isOpen, message, bar] = [dialog || this.isOpen, outcome(search), progress()];
    const setOpen = dialog ? undefined : (open: boolean) => (this.isOpen = open);
    const hasNews = Boolean(message || search.error) || bar !== nothing;
    const isPlain = search.reply?.results.length && !search.reply.unsure;
    return html`<div
        class="box"
        aria-busy=${search.isBusy}
        @focusin=${this.#onFocus}
        @focusout=${this.#onBlur}
      >
        <div class="line">
          ${searchBox(search, { label, isOpen, setOpen })}
          ${dialog ? html`<button class="quiet" @click=${this.#close}>Close</button>` : nothing}
        </div>
        <div class="popup" part="popup" ?hidden=${!isOpen || !hasNews} @mousedown=${keepFocus}>
          ${bar}
          ${search.error ? html`<p class="message error" part="message" role="alert">${search.error}</p>` : nothing}
          ${message && !isPlain ? html`<p class="muted" part="message" aria-hidden="true">${message}</p>` : nothing}
          ${callList(search, {
            link: (hit) => linkOf(hit, this.#links),
            aside: ({ api }) => (search.apis.length > 1 ? api : ""),
            choose: (hit, event) => this.#choose(hit, event),
          })}
        </div>
      </div>
      <p class="unseen" role="status">${isOpen ? message : ""}</p>`;
  }

  #onFocus() {
    this.isOpen = this.#isUsed = true;
    if (!this.search.isBusy) void this.search.ask();
  }

  #onBlur({ relatedTarget }: FocusEvent) {
    if (!this.renderRoot.contains(relatedTarget as Node | null)) this.isOpen = false;
  }

  #choose(hit: Hit, event: MouseEvent) {
    const detail: Hit = { ...hit, url: linkOf(hit, this.#links) ?? null };
    const goesOn = this.dispatchEvent(
      new CustomEvent("showtell-select", { detail, bubbles: true, cancelable: true }),
    );
    if (!goesOn) event.preventDefault();
    if ((detail.url || !goesOn) && !event.ctrlKey && !event.metaKey) this.#close();
  }

  #close() {
    this.modal?.close();
    this.isOpen = false;
  }
}

/** A press on the list would take the focus from the box, and close it before the click. */
function keepFocus(event: Event) {
  if (!(event.target as Element).matches(".error")) event.preventDefault();
}
