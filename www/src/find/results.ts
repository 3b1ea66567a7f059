import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import type { Hit } from "../core/find-types";
import { breakable } from "../ui/breakable";
import { base } from "../ui/styles";

/** The ranked calls. It fires "pick" with a result's place. */
@customElement("showtell-results")
export class Results extends LitElement {
  static override styles = [
    base,
    css`
      button.hit {
        display: grid;
        grid-template-columns: 1.6em minmax(0, 1fr) auto;
        align-items: baseline;
        gap: 0 8px;
        width: 100%;
        padding: 8px 10px;
        border-color: transparent;
        color: inherit;
        text-align: left;
        user-select: text;
      }
      code {
        font-weight: 600;
      }
      [aria-pressed="true"] code {
        color: var(--st-accent);
      }
      .summary {
        grid-column: 2 / -1;
        overflow-wrap: anywhere;
      }
      .api {
        padding: 0 6px;
        border: 1px solid var(--st-line-strong);
        border-radius: 6px;
        font-size: 12px;
      }
      [aria-pressed="false"] .summary {
        overflow: hidden;
        text-overflow: ellipsis;
        white-space: nowrap;
      }
      a {
        display: inline-block;
        margin: 2px 0 6px 42px;
        font-size: 13px;
      }
    `,
  ];

  @property({ attribute: false }) results: Hit[] = [];
  @property({ type: Number }) selected = 0;
  @property({ type: Boolean }) namesApis = false;

  override render() {
    return html`<ol aria-label="Calls">
      ${this.results.map((hit, at) => this.renderHit(hit, at))}
    </ol>`;
  }

  private renderHit({ api, signature, summary, cost, url }: Hit, at: number) {
    const isSelected = at === this.selected;
    // A pack is somebody else's data, and other schemes can run code.
    const isLink = isSelected && url !== null && /^https?:\/\//i.test(url);
    return html`<li>
      <button
        class="hit"
        aria-pressed=${isSelected}
        @click=${() => this.dispatchEvent(new CustomEvent("pick", { detail: at }))}
      >
        <span class="muted number">${at + 1}</span>
        <code>${breakable(signature)}</code>
        <span class="muted number" title="Cost: lower is better">${cost.toFixed(1)}</span>
        <span class="muted summary"
          >${this.namesApis ? html`<span class="api">${api}</span>` : nothing} ${summary}</span
        >
      </button>
      ${isLink ? html`<a href=${url} target="_blank" rel="noreferrer">Documentation</a>` : nothing}
    </li>`;
  }
}
