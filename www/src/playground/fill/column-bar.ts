import { css, html, LitElement, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { fold } from "../../core/cells";
import "../menu";
import type { Action } from "../menu";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { type Column, type FilledColumn, isFilled } from "../../fill/column";
import type { Job } from "../../fill/job";

/** More inputs than this fold away. */
const INPUTS_IN_LINE = 5;

/** The active column's name and inputs, and the way to add another. */
@customElement("showtell-column-bar")
export class ColumnBar extends LitElement {
  static override styles = [
    base,
    css`
      .name {
        width: 10em;
        font-weight: 600;
      }
      .bar {
        display: flex;
        flex-wrap: wrap;
        align-items: start;
        gap: 8px 12px;
      }
      .inputs {
        flex: 1 1 15em;
        min-width: 0;
      }
      .inputs.row,
      .inputs .row {
        min-height: 32px;
        gap: 2px 12px;
      }
      .inputs .scroll {
        max-height: 9em;
      }
      .inputs label {
        gap: 2px;
        overflow-wrap: anywhere;
      }
      summary {
        color: var(--st-muted);
        cursor: pointer;
        font-size: 13px;
        line-height: 32px;
      }
      .actions {
        margin-left: auto;
        gap: 4px;
      }
    `,
  ];

  @property({ attribute: false }) job!: Job;

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override render() {
    const { job } = this;
    const { active } = job;
    const start = (begin: () => void) => () => {
      begin();
      this.dispatchEvent(new Event("column-added"));
    };
    const open = job.columns.filter((column) => !isFilled(column) && column.hasGaps(job.rowCount));
    const fill = (column: Column): Action => [
      `Fill the empty cells of “${column.name}”`,
      start(() => {
        job.dropUnused();
        job.fill(column);
      }),
    ];
    return html`<div class="bar">
      ${active ? keyed(active, this.renderActive(active)) : nothing}
      <div class="row actions">
        ${active ? html`<button class="quiet" @click=${() => this.stop(active)}>${job.isNew(active) ? "Remove" : "Stop filling"}</button>` : nothing}
        <showtell-menu
          label="Add column"
          .actions=${[["A new column", start(() => job.addColumn())], ...open.map(fill)]}
        ></showtell-menu>
      </div>
    </div>`;
  }

  private renderActive(column: FilledColumn) {
    const {
      inputs,
      settings: { kept },
    } = column.filling;
    const readable = kept ? inputs : this.job.readable(column);
    const choose = (wanted: (other: Column) => boolean) =>
      this.job.configure(column, { inputs: readable.filter(wanted) });
    const boxes = readable.map(
      (input) =>
        html`<label>
          <input
            type="checkbox"
            .checked=${live(inputs.includes(input))}
            ?disabled=${Boolean(kept)}
            @change=${() => choose((other) => (other === input) !== inputs.includes(other))}
          />${input.name || "(no name)"}</label
        >`,
    );
    return html`<label>
        <span>Fill</span>
        <input
          class="name"
          aria-label="Column name"
          .value=${column.name}
          ?readonly=${!this.job.isNew(column)}
          @change=${(event: Event) => this.rename(column, event.target as HTMLInputElement)}
          @input=${(event: Event) => (event.target as HTMLInputElement).setCustomValidity("")}
        />
      </label>
      ${
        readable.length <= INPUTS_IN_LINE
          ? html`<div class="inputs row" role="group" aria-label="Inputs">
              <span class="muted">from</span>${boxes}
            </div>`
          : html`<details class="inputs">
              <summary>from ${inputs.length} of ${readable.length} columns</summary>
              <div class="row scroll" role="group" aria-label="Inputs">
                <button
                  class="small"
                  ?disabled=${Boolean(kept)}
                  @click=${() => choose(() => inputs.length === 0)}
                >
                  ${inputs.length === 0 ? "All" : "None"}
                </button>
                ${boxes}
              </div>
            </details>`
      }`;
  }

  private rename(column: Column, field: HTMLInputElement) {
    const name = field.value.trim();
    const isTaken = this.job.columns.some(
      (other) => other !== column && fold(other.name) === fold(name),
    );
    if (name && !isTaken) {
      this.job.rename(column, name);
      return;
    }
    field.value = column.name;
    field.setCustomValidity(
      name ? `Another column is called “${name}”.` : "A column needs a name.",
    );
    field.reportValidity();
  }

  private stop(column: FilledColumn) {
    const losesCells = this.job.isNew(column) && column.ownRows.length > 0;
    const question = losesCells
      ? `Remove “${column.name}” and all that you typed in it?`
      : column.filling.settings.edited && `Forget your program for “${column.name}”?`;
    if (!question || confirm(question)) this.job.stopFilling(column);
  }
}
