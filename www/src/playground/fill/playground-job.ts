import { freeName } from "../../core/cells";
import { Column, type FilledColumn, isFilled, type Setup } from "../../fill/column";
import type { Step } from "../../fill/history";
import { Job } from "../../fill/job";
import { dependsOn, dropInput, hasOwnProgram, renameInput } from "./own-program";
import { differences, type Plan, planOf, restorePlan } from "./plan";
import { orderWith } from "./work-order";

/** A job whose columns and programs the user can change too. Each change is a step of its history. */
export class PlaygroundJob extends Job {
  private isChanging = false;

  isNew(column: Column): boolean {
    return this.columns.indexOf(column) >= this.table.headers.length;
  }

  /** Whether it is a new column with no work in it, and none that depends on it. */
  isUnused(column: Column): boolean {
    return (
      isFilled(column) &&
      this.isNew(column) &&
      column.ownRows.length === 0 &&
      !hasOwnProgram(column) &&
      !this.filled.some((other) => dependsOn(other, column))
    );
  }

  /** The columns that this one could take as inputs. */
  readable(column: FilledColumn): Column[] {
    const place = this.filled.indexOf(column);
    return this.columns.filter((other) => !isFilled(other) || this.filled.indexOf(other) < place);
  }

  /**
   * All that `act` does to the plan is one step to undo, with any other of the same `edit`.
   * What is done before the job starts is how it came, and is no step.
   */
  change<T>(act: () => T, edit?: object): T {
    if (this.isChanging) return act();
    const before = planOf(this);
    this.isChanging = true;
    try {
      return act();
    } finally {
      this.isChanging = false;
      const changed = this.leave(before);
      if (changed.length > 0 && this.isStarted) this.history.record(this.stepTo(before), edit);
    }
  }

  /** Another program, or the choice of none, takes the place of a draft. */
  override configure(column: FilledColumn, setup: Setup, edit?: object) {
    this.change(() => {
      column.filling.configure(setup);
      if ("edited" in setup) column.filling.draft = undefined;
    }, edit);
  }

  setDraft(column: FilledColumn, text: string | undefined, edit?: object) {
    this.change(() => (column.filling.draft = text), edit);
  }

  /** It is worked out after the `earlier` columns, whether it reads them or not. */
  override fill(column: Column, setup: Setup = {}, earlier: Column[] = []): FilledColumn {
    return this.change(() => {
      const order = this.filled;
      const filled = super.fill(column, setup);
      this.filled = orderWith(order, filled, earlier);
      // What it reads cannot read it in turn.
      const before = this.filled.slice(0, this.filled.indexOf(filled));
      for (const other of before) dropInput(other, column);
      // `showtell apply` adds new columns in the order of work, so that is how they stand.
      const added = new Set<Column>(this.filled.filter((other) => this.isNew(other)));
      this.columns = [...this.columns.filter((other) => !added.has(other)), ...added];
      return filled;
    });
  }

  /** For a change that goes on to fill it. */
  newColumn(name: string): Column {
    const taken = this.columns.map((other) => other.name);
    const column = new Column(freeName(name, taken));
    this.columns = [...this.columns, column];
    return column;
  }

  addColumn(name = "Result"): FilledColumn {
    return this.change(() => this.fill(this.newColumn(name)));
  }

  /** A new column goes away, and one of the table's own keeps the user's cells. */
  stopFilling(column: Column) {
    this.change(() => {
      delete column.filling;
      this.filled = this.filled.filter((other) => other !== column);
      if (this.isNew(column)) {
        this.columns = this.columns.filter((other) => other !== column);
        for (const reader of this.readers(column)) dropInput(reader, column);
      }
      this.goTo(this.filled.at(-1));
    });
  }

  dropUnused() {
    this.change(() => {
      for (const column of this.filled) if (this.isUnused(column)) this.stopFilling(column);
    });
  }

  rename(column: FilledColumn, name: string) {
    this.change(() => {
      for (const reader of this.readers(column)) renameInput(reader, column, name);
      column.name = name;
    });
  }

  retitle(title: string) {
    if (title !== this.title) this.history.record(this.takeTitle(title));
  }

  /** Gives the step that takes this back. */
  private takeTitle(title: string): Step {
    const before = this.title;
    this.title = title;
    this.edited();
    return () => this.takeTitle(before);
  }

  private stepTo(plan: Plan): Step {
    return () => {
      const now = planOf(this);
      restorePlan(this, plan);
      const changed = this.leave(now).find((column) => this.columns.includes(column));
      this.goTo(changed ?? this.filled.at(-1));
      return this.stepTo(now);
    };
  }

  /** Ends the work that an earlier plan had begun, and begins this one's. Gives the columns that differ. */
  private leave(before: Plan): Column[] {
    const { changed, outdated } = differences(before, planOf(this));
    for (const column of outdated) before.filled.get(column)?.filling.run.abort();
    if (changed.length > 0) this.edited(...outdated);
    return changed;
  }

  /** After a change that may have taken away the cursor's column, or stopped the active one. */
  private goTo(column: Column | undefined = this.columns[0]) {
    if (!this.active || !this.filled.includes(this.active)) this.active = this.filled.at(-1);
    if (column) this.moveTo(this.cursor?.row ?? 0, column);
  }
}
