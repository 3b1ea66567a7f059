import { css, html, LitElement } from "lit";
import { customElement } from "lit/decorators.js";
import { downloads } from "../core/downloads";
import { progress } from "../ui/progress";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";
import { errorMessage } from "./controls";
import { storage } from "./storage";

/** What concerns the whole page: downloads, and storage that fails. */
@customElement("showtell-notices")
export class Notices extends LitElement {
  static override styles = [
    base,
    css`
      .error {
        margin-bottom: 12px;
      }
      .progress {
        position: fixed;
        bottom: 12px;
        left: 12px;
        z-index: 9;
        padding: 6px 12px;
        border: 1px solid var(--st-line);
        border-radius: 20px;
        background: var(--st-surface);
      }
    `,
  ];

  constructor() {
    super();
    watch(this, () => downloads);
    watch(this, () => storage);
  }

  override render() {
    return html`${errorMessage(storage.problem)}${progress()}`;
  }
}
