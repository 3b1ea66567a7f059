import { css, html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import { count } from "../../ui/format";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import type { Item, Shelf } from "./shelf";
import { shortTitle } from "./titles";

/** The user's tables, and then the samples. */
@customElement("showtell-gallery")
export class Gallery extends LitElement {
  static override styles = [
    base,
    css`
      .scroll {
        display: grid;
        grid: auto auto / auto-flow minmax(max-content, 1fr);
        gap: 6px;
        margin: -3px;
        padding: 3px;
      }
      button {
        display: grid;
        padding: 3px 10px;
        border-radius: 10px;
        text-align: left;
        white-space: nowrap;
      }
      button[aria-pressed="true"] {
        border-color: var(--st-accent);
      }
      b {
        font-weight: 600;
      }
      .muted {
        font-size: 12px;
      }
      @media (max-width: 640px) {
        .scroll {
          grid-template-rows: auto;
        }
      }
    `,
  ];

  @property({ attribute: false }) shelf!: Shelf;

  constructor() {
    super();
    watch(this, () => this.shelf, ["change", "label"]);
  }

  override updated() {
    // Measured now, the page would be laid out half rendered, and then again.
    requestAnimationFrame(() => this.reveal());
  }

  private reveal() {
    const [strip, shown] = [".scroll", '[aria-pressed="true"]'].map((own) =>
      this.renderRoot.querySelector(own),
    );
    if (!strip || !shown) return;
    const [outer, inner] = [strip.getBoundingClientRect(), shown.getBoundingClientRect()];
    strip.scrollBy(
      Math.min(inner.left - outer.left - 3, Math.max(0, inner.right - outer.right + 3)),
      0,
    );
  }

  override render() {
    const { shelf } = this;
    const card = (item: Item) =>
      html`<button aria-pressed=${item === shelf.shown} @click=${() => shelf.show(item)}>
        <b>${shortTitle(item.job.title)}</b>
        <span class="muted">${item.sample?.about ?? count(item.job.rowCount, "row")}</span>
      </button>`;
    return html`<div class="scroll" role="group" aria-label="Tables">
      ${shelf.items.toSorted((a, b) => Number(!b.sample) - Number(!a.sample)).map(card)}
    </div>`;
  }
}
