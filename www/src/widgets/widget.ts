import { css, html, LitElement, unsafeCSS } from "lit";
import { state } from "lit/decorators.js";
import { downloads } from "../core/downloads";
import { common } from "../ui/common-styles";
import { composes } from "../ui/keys";
import palette from "../ui/palette.css?inline";
import { watch } from "../ui/watch";

const KEY_EVENTS = ["keydown", "keypress", "keyup"] as const;

export const widgetStyles = [
  unsafeCSS(palette),
  common,
  css`
    .frame {
      position: relative;
      color: var(--st-ink);
      color-scheme: light;
      line-height: 1.45;
      text-align: start;
    }
    .dark {
      color-scheme: dark;
    }
    /* Its transition tells of any change in the host's colour, however the host makes it. */
    .probe {
      position: absolute;
      border-color: color-mix(in srgb, currentColor, currentColor);
      transition: color 1ms;
    }
  `,
];

/** What a guest on another's page needs: the host's theme, and its own keys. */
export abstract class Widget extends LitElement {
  @state() private isDark = false;
  #connection = new AbortController();

  constructor() {
    super();
    watch(this, () => downloads);
  }

  override connectedCallback() {
    super.connectedCallback();
    const { signal } = (this.#connection = new AbortController());
    for (const type of KEY_EVENTS)
      addEventListener(type, (event) => this.onAnyKey(event), { capture: true, signal });
  }

  override disconnectedCallback() {
    super.disconnectedCallback();
    this.#connection.abort();
  }

  override render() {
    return html`<i class="probe" @transitionend=${this.#readTheme}></i>
      <div class="frame ${this.isDark ? "dark" : ""}">${this.renderContent()}</div>`;
  }

  override updated() {
    this.#readTheme();
  }

  protected abstract renderContent(): unknown;

  /**
   * To the host, a key typed here seems typed in no field, so it would run its shortcuts. The key
   * is stopped on its way in, and a copy that cannot leave the shadow root takes its place.
   */
  protected onAnyKey(event: KeyboardEvent) {
    const path = event.composedPath();
    if (!path.includes(this.renderRoot)) return;
    event.stopImmediatePropagation();
    const { type, key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const isComposing = composes(event);
    const copy = new KeyboardEvent(type, {
      key,
      ctrlKey,
      metaKey,
      altKey,
      shiftKey,
      isComposing,
      bubbles: true,
      cancelable: true,
    });
    if (!path[0]?.dispatchEvent(copy)) event.preventDefault();
  }

  /** Light text means a dark page. */
  #readTheme() {
    const probe = this.renderRoot.querySelector(".probe");
    const channels = probe && getComputedStyle(probe).borderTopColor.match(/[\d.]+/g);
    const [red = 0, green = 0, blue = 0] = channels?.map(Number) ?? [];
    this.isDark = 0.3 * red + 0.6 * green + 0.1 * blue > 0.5;
  }
}
