import { css, html, LitElement, nothing } from "lit";
import { customElement, property, query, state } from "lit/decorators.js";
import { sentence } from "../core/failure";
import { base } from "../ui/styles";
import { errorMessage } from "./controls";
import "./copy";

export interface Shared {
  link: string;
  /** What of the user's is in it. */
  holds: string;
}

/** A button that makes a link, and says what the link gives away. */
@customElement("showtell-share")
export class Share extends LitElement {
  static override styles = [
    base,
    css`
      :host > button {
        width: 100%;
      }
      input {
        font: 13px var(--st-mono);
      }
    `,
  ];

  @property({ attribute: false }) make!: () => Promise<Shared>;
  @state() private shared: Partial<Shared> & { error?: string } = {};
  @query("dialog") private dialog!: HTMLDialogElement;

  override render() {
    const { link, holds, error } = this.shared;
    return html`<button @click=${this.open}>Share</button>
      <dialog aria-labelledby="title" @paste=${(event: Event) => event.stopPropagation()}>
        <div class="stack">
          <h2 id="title">Share a link</h2>
          ${errorMessage(error)}
          ${
            link
              ? html`<p class="message doubt">
                    ${holds} Anyone who has the link can read it. No server receives it.
                  </p>
                  <input
                    aria-label="Link"
                    readonly
                    .value=${link}
                    @focus=${({ target }: Event) => (target as HTMLInputElement).select()}
                  />`
              : nothing
          }
          <div class="row spread">
            <showtell-copy .text=${link}></showtell-copy>
            <button class="small" @click=${() => this.dialog.close()}>Close</button>
          </div>
        </div>
      </dialog>`;
  }

  private async open() {
    this.shared = await this.make().catch((error: unknown) => ({ error: sentence(error) }));
    await this.updateComplete;
    this.dialog.showModal();
  }
}
