import { css, html, LitElement, nothing } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { fold } from "../../core/cells";
import "../menu";
import type { Action } from "../menu";
import { base } from "../../ui/styles";
import { watch } from "../../ui/watch";
import { type Column, type FilledColumn, isFilled, type Settings } from "../../fill/column";
import { dependsOn, hasOwnProgram } from "./own-program";
import type { PlaygroundJob } from "./playground-job";
import { quoted } from "./quoted";
import { clearRefusal, refuse } from "./refusal";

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
      .message {
        width: 100%;
        font-size: 13px;
      }
      .actions {
        margin-left: auto;
        gap: 4px;
      }
    `,
  ];

  @property({ attribute: false }) job!: PlaygroundJob;
  /** Inputs that were not unticked, because the program reads them. It is said until the settings change. */
  @state() private refused?: { settings: Settings; inputs: Column[] };

  constructor() {
    super();
    watch(this, () => this.job);
  }

  override render() {
    const { job } = this;
    const { active } = job;
    const start = (begin: () => void) => () => {
      job.change(begin);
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
      ${this.renderRefusal()}
    </div>`;
  }

  private renderRefusal() {
    const { refused, job } = this;
    if (!refused || refused.settings !== job.active?.filling.settings) return nothing;
    return html`<p class="message doubt" role="alert">
      Your program reads ${quoted(refused.inputs)}. Edit it first, or learn from examples instead.
    </p>`;
  }

  private renderActive(column: FilledColumn) {
    const {
      inputs,
      settings: { kept },
    } = column.filling;
    const readable = kept ? inputs : this.job.readable(column);
    const choose = (isWanted: (other: Column) => boolean) => this.choose(column, isWanted);
    const hasNone = inputs.every((input) => dependsOn(column, input));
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
          @input=${clearRefusal}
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
                  @click=${() => choose((input) => hasNone || dependsOn(column, input))}
                >
                  ${hasNone ? "All" : "None"}
                </button>
                ${boxes}
              </div>
            </details>`
      }`;
  }

  private choose(column: FilledColumn, isWanted: (input: Column) => boolean) {
    const { inputs, settings } = column.filling;
    const needed = inputs.filter((input) => !isWanted(input) && dependsOn(column, input));
    if (needed.length > 0) this.refused = { settings, inputs: needed };
    else this.job.configure(column, { inputs: this.job.readable(column).filter(isWanted) });
  }

  private rename(column: FilledColumn, field: HTMLInputElement) {
    const name = field.value.trim();
    const isTaken = this.job.columns.some(
      (other) => other !== column && fold(other.name) === fold(name),
    );
    if (!name) refuse(field, column.name, "A column needs a name.");
    else if (isTaken) refuse(field, column.name, `Another column is called “${name}”.`);
    else this.job.rename(column, name);
  }

  /** Undo takes it back, but only until the page is reloaded. */
  private stop(column: FilledColumn) {
    const question = questionBeforeStopping(this.job, column);
    if (!question || confirm(question)) this.job.stopFilling(column);
  }
}

function questionBeforeStopping(job: PlaygroundJob, column: FilledColumn): string | undefined {
  const name = quoted([column]);
  if (job.isNew(column)) {
    const dependents = job.filled.filter((other) => dependsOn(other, column));
    if (dependents.length > 0)
      return `Remove ${name}? Your program for ${quoted(dependents)} reads it, and will stop.`;
    if (column.ownRows.length > 0) return `Remove ${name} and all that you typed in it?`;
  }
  return hasOwnProgram(column) ? `Forget your program for ${name}?` : undefined;
}
