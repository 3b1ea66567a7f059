import { html, nothing, type ReactiveControllerHost } from "lit";
import { live } from "lit/directives/live.js";
import { sentence } from "../../core/failure";
import type { Export, ExportOptions, SavedColumn, Target } from "../../core/fill-types";
import { prior } from "../../core/services";
import { type FilledColumn, readBy } from "../../fill/column";
import type { Job } from "../../fill/job";
import { picker } from "../controls";

export type Language = "python" | "sql" | "formula";

const TARGETS: Record<Language, [Target, string][]> = {
  python: [
    ["python", "plain Python"],
    ["pandas", "pandas"],
    ["polars", "Polars"],
  ],
  sql: [
    ["sql", "DuckDB"],
    ["postgres", "PostgreSQL"],
  ],
  formula: [
    ["formula", "Excel"],
    ["sheets", "Google Sheets"],
    ["calc", "LibreOffice Calc"],
  ],
};

type Switch = "exact" | "hasSemicolons" | "isWholeJob";

function withProgram(columns: FilledColumn[]): FilledColumn[] {
  return columns.filter((column) => column.filling.answer?.saved);
}

/** How the user wants the code, and the code for the table as it stands. */
export class Exporter {
  result: Partial<Export> & { error?: string } = {};
  private readonly targets: Partial<Record<Language, Target>> = {};
  private readonly switches = { exact: false, hasSemicolons: false, isWholeJob: false };
  /** What the result is for. An edit to a cell that a program reads brings a new answer. */
  private asked: unknown[] = [];

  constructor(private readonly host: ReactiveControllerHost) {}

  ask(language: Language, job: Job, active: FilledColumn) {
    const { exact, hasSemicolons, isWholeJob } = this.switches;
    const columns = withProgram(isWholeJob ? job.filled : [active]);
    const target = this.targets[language] ?? language;
    const options: ExportOptions = { headers: job.columns.map(({ name }) => name), exact };
    if (hasSemicolons) options.separator = "semicolon";
    const key = JSON.stringify([target, options, job.rowCount]);
    const asked = [key, ...columns.map(({ filling }) => filling.answer)];
    const isKnown =
      asked.length === this.asked.length && asked.every((own, at) => own === this.asked[at]);
    if (isKnown || columns.length === 0) return;
    [this.asked, this.result] = [asked, {}];
    const programs = columns.flatMap(({ name, filling: { answer } }): SavedColumn[] =>
      answer?.saved ? [{ ...answer.saved, name }] : [],
    );
    const read = new Set(columns.flatMap(readBy));
    const cells = job.columns.map((column) => (read.has(column) ? column.values : null));
    void prior
      .call("exportForTable", programs, target, options, { rowCount: job.rowCount, columns: cells })
      .catch((error: unknown) => ({ error: sentence(error) }))
      .then((result) => {
        if (this.asked !== asked) return;
        this.result = result;
        this.host.requestUpdate();
      });
  }

  renderChoices(language: Language, job: Job) {
    const pick = (target: Target) => {
      this.targets[language] = target;
      this.host.requestUpdate();
    };
    return html`<div class="row">
      ${picker("For", TARGETS[language], this.targets[language] ?? language, pick)}
      ${this.renderSwitch("exact", "General form", "Longer code, which follows the program on rows unlike these too")}
      ${language === "formula" ? this.renderSwitch("hasSemicolons", "Decimal comma", "For a spreadsheet that has semicolons between arguments") : nothing}
      ${withProgram(job.filled).length > 1 ? this.renderSwitch("isWholeJob", "All columns", "One piece of code for every column that is filled") : nothing}
    </div>`;
  }

  private renderSwitch(name: Switch, label: string, title: string) {
    const toggle = () => {
      this.switches[name] = !this.switches[name];
      this.host.requestUpdate();
    };
    return html`<label title=${title}>
      <input type="checkbox" .checked=${live(this.switches[name])} @change=${toggle} /> ${label}
    </label>`;
  }
}
