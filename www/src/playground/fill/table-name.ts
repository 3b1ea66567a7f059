import { css, html, LitElement } from "lit";
import { customElement, property } from "lit/decorators.js";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { clearRefusal, refuse } from "./refusal";
import type { Shelf } from "./shelf";
import { isTaken } from "./titles";

/** The title of the table that is shown, to change. */
@customElement("showtell-table-name")
export class TableName extends LitElement {
  static override styles = [
    base,
    css`
      label {
        display: flex;
      }
      input {
        flex: 1;
        min-width: 0;
        font-weight: 600;
        text-overflow: ellipsis;
      }
    `,
  ];

  @property({ attribute: false }) shelf!: Shelf;

  constructor() {
    super();
    watch(this, () => this.shelf, ["change", "label"]);
  }

  override render() {
    return html`<label>
      <span>Table</span>
      <input
        aria-label="Table name"
        .value=${this.shelf.shown.job.title}
        @change=${this.rename}
        @input=${clearRefusal}
      />
    </label>`;
  }

  private rename({ target }: Event) {
    const [field, { job }] = [target as HTMLInputElement, this.shelf.shown];
    const title = field.value.trim();
    if (!title) refuse(field, job.title, "A table needs a name.");
    else if (isTaken(title, this.shelf.titlesBeside(job)))
      refuse(field, job.title, `Another table is called “${title}”.`);
    else job.retitle(title);
  }
}
