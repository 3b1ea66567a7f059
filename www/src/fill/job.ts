import { sentence } from "../core/failure";
import type { Cells, Source } from "../core/table-types";
import { answers } from "./answer";
import { type Column, type FilledColumn, Filling, isFilled, isStale } from "./column";

export interface Cursor {
  row: number;
  column: Column;
}

type Settings = Partial<Pick<Filling, "inputs" | "engine" | "beam" | "kept">>;

/** A table, and the columns that are being filled in it. It fires "change" after every change. */
export class Job extends EventTarget {
  columns: Column[];
  /** In the order of work: each may read only those before it, so there are no cycles. */
  filled: FilledColumn[] = [];
  rowCount: number;
  cursor?: Cursor;
  /** The filled column that the cursor was last in. */
  active?: FilledColumn;
  notes: string[] = [];
  /** For a sample: what to type in the first row. */
  hint?: string;

  constructor(
    readonly title: string,
    readonly table: Cells,
    readonly source: Source = table,
  ) {
    super();
    this.rowCount = table.rows.length;
    this.columns = table.headers.map((name, at) => ({
      name,
      cells: table.rows.map((row) => row[at] || null),
    }));
  }

  isNew(column: Column): boolean {
    return this.columns.indexOf(column) >= this.table.headers.length;
  }

  /** The columns that this one could take as inputs. */
  readable(column: FilledColumn): Column[] {
    const place = this.filled.indexOf(column);
    return this.columns.filter((other) => !isFilled(other) || this.filled.indexOf(other) < place);
  }

  moveTo(row: number, column: Column) {
    this.cursor = { row: Math.max(0, Math.min(row, this.rowCount - 1)), column };
    if (isFilled(column)) this.active = column;
    this.changed();
  }

  setCell(row: number, column: Column, value: string | null) {
    if (row >= this.rowCount || column.cells[row] === value) return;
    column.cells[row] = value;
    this.refresh(column);
  }

  addRow() {
    this.rowCount++;
    for (const column of this.columns) column.cells.push(null);
    this.refresh(...this.filled);
  }

  addColumn(name = this.freeName(), settings?: Settings): FilledColumn {
    const column = { name, cells: new Array<null>(this.rowCount).fill(null) };
    this.columns.push(column);
    return this.fill(column, settings);
  }

  /** Starts to fill a column. The cells that it has are its examples. */
  fill(column: Column, settings?: Settings): FilledColumn {
    column.filling?.run.abort();
    const inputs = this.columns.filter((other) => other !== column && !isFilled(other));
    const filled = Object.assign(column, { filling: Object.assign(new Filling(inputs), settings) });
    this.filled = [...this.filled.filter((other) => other !== column), filled];
    this.dropInput(column);
    this.refresh(column);
    this.moveTo(column.cells.indexOf(null), column);
    return filled;
  }

  /** A new column goes away, and one of the table's own keeps the user's cells. */
  stopFilling(column: Column) {
    column.filling?.run.abort();
    delete column.filling;
    this.filled = this.filled.filter((other) => other !== column);
    if (this.isNew(column)) {
      this.columns = this.columns.filter((other) => other !== column);
      this.dropInput(column);
    }
    this.active = this.filled.at(-1);
    const next = this.active ?? this.columns[0];
    if (next) this.moveTo(this.cursor?.row ?? 0, next);
    this.refresh(column);
  }

  /** Takes away the new columns in which nothing was typed. */
  dropUnused() {
    for (const column of this.filled) {
      const isUnused = !column.filling.kept && column.cells.every((cell) => cell === null);
      if (isUnused && this.isNew(column)) this.stopFilling(column);
    }
  }

  configure(column: FilledColumn, settings: Settings) {
    Object.assign(column.filling, settings);
    this.refresh(column);
  }

  rename(column: Column, name: string) {
    column.name = name;
    this.refresh(...this.filled.filter(({ filling }) => filling.inputs.includes(column)));
  }

  /** Works out these columns again, and all that read them. */
  refresh(...columns: Column[]) {
    const touched = new Set(columns);
    for (const column of this.filled) {
      const { filling } = column;
      if (!touched.has(column) && !filling.inputs.some((input) => touched.has(input))) continue;
      touched.add(column);
      filling.run.abort();
      filling.run = new AbortController();
      filling.phase = "stale";
      // Otherwise the input's answer will bring it here again.
      if (!filling.inputs.some(isStale)) void this.solve(column, filling.run.signal);
    }
    this.changed();
  }

  private async solve(column: FilledColumn, signal: AbortSignal) {
    const { filling } = column;
    const publish = (state: Partial<Filling>) => {
      if (signal.aborted) return;
      Object.assign(filling, state);
      this.refresh(...this.filled.filter((other) => other.filling.inputs.includes(column)));
    };
    let error: string | undefined;
    try {
      for await (const answer of answers(column, signal)) {
        publish({ answer, error, phase: "refining" });
      }
    } catch (thrown) {
      error = sentence(thrown);
    }
    if (isStale(column)) {
      publish({ answer: undefined, error, phase: "done" });
    } else if (!signal.aborted) {
      Object.assign(filling, { error, phase: "done" });
      this.changed();
    }
  }

  /** For a column that no other may read any longer. */
  private dropInput(column: Column) {
    for (const reader of this.filled) {
      const inputs = reader.filling.inputs.filter((input) => input !== column);
      // A saved program cannot do without one of its inputs.
      if (inputs.length < reader.filling.inputs.length)
        this.configure(reader, { inputs, kept: undefined });
    }
  }

  private freeName(): string {
    const taken = new Set(this.columns.map(({ name }) => name.trim().toLowerCase()));
    let name = "Result";
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `Result ${number}`;
    return name;
  }

  private changed() {
    this.dispatchEvent(new Event("change"));
  }
}
