import { css, LitElement } from "lit";
import { state } from "lit/decorators.js";
import { sentence } from "../core/failure";
import { network } from "../core/network";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";
import { pending } from "./pending";
import { storage } from "./storage";

export const toolStyles = [
  base,
  css`
    :host([dropping]) {
      border-radius: 10px;
      outline: 2px dashed var(--st-accent);
      outline-offset: 6px;
    }
    .panels {
      display: grid;
      align-items: start;
      gap: 12px 16px;
    }
    @media (max-width: 960px) {
      div.panels {
        grid-template-columns: minmax(0, 1fr);
      }
    }
  `,
];

/** What Fill and Find share: stored work, links, dropped files, and a place for errors. It lives as long as the page. */
export abstract class Tool extends LitElement {
  @state() protected error?: string;
  private readonly restoring = storage
    .load()
    .then((records) => this.restore(records))
    .catch((error: unknown) => (this.error = sentence(error)));

  constructor() {
    super();
    watch(this, () => pending);
    network.addEventListener("switch", () => this.askAgain());
    // On the document, because a drop that misses the tool is still meant for it.
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      document.addEventListener(type, (event) => this.onDrag(event));
    }
  }

  follow(packed: string) {
    this.attempt(() => this.restoring.then(() => this.openLink(packed)));
  }

  protected abstract restore(records: Map<string, unknown>): void;
  protected abstract openLink(packed: string): Promise<void>;
  protected abstract openFile(file: File): Promise<void>;
  protected abstract askAgain(): void;

  protected take(file: File) {
    this.attempt(() => this.openFile(file));
  }

  protected attempt(action: () => Promise<void>) {
    this.error = undefined;
    action().catch((error: unknown) => (this.error = sentence(error)));
  }

  private onDrag(event: DragEvent) {
    if (this.hidden || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    this.toggleAttribute("dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) this.take(file);
  }
}
