import { freeName, MAX_ROWS, ownAt, type Table } from "../core/cells";
import type { Question } from "../core/column-types";
import { sentence } from "../core/failure";
import type { TableFile } from "../core/table-types";
import { answers } from "./answer";
import { Column, type FilledColumn, Filling, isFilled, isStale, type Settings } from "./column";
import { type Change, History, type Write } from "./history";
import { isGuess } from "./verdict";

export interface Cursor {
  row: number;
  column: Column;
}

export type Setup = Partial<Settings> & { inputs?: Column[] };

/**
 * A table, and the columns that are being filled in it. It fires "change" after every change,
 * "edit" after those that the user would want kept, and "light" when `lit` changes.
 */
export class Job extends EventTarget {
  columns: Column[];
  /** In the order of work: each may read only those before it, so there are no cycles. */
  filled: FilledColumn[] = [];
  rowCount: number;
  cursor?: Cursor;
  /** The other corner of the selection. */
  anchor?: Cursor;
  /** The filled column that the cursor was last in. */
  active?: FilledColumn;
  /** The pieces of its program that are pointed at. */
  lit: number[] = [];
  notes: string[] = [];
  readonly history = new History();
  /** Until `start`, nothing is worked out, so nothing is downloaded. */
  isStarted = false;

  constructor(
    readonly title: string,
    readonly table: Table,
    readonly file?: TableFile,
  ) {
    super();
    this.rowCount = table.rowCount;
    this.columns = table.headers.map((name, at) => new Column(name, table.columns[at]));
  }

  start() {
    if (this.isStarted) return;
    this.isStarted = true;
    this.refresh(...this.filled);
  }

  isNew(column: Column): boolean {
    return this.columns.indexOf(column) >= this.table.headers.length;
  }

  /** The columns that this one could take as inputs. */
  readable(column: FilledColumn): Column[] {
    const place = this.filled.indexOf(column);
    return this.columns.filter((other) => !isFilled(other) || this.filled.indexOf(other) < place);
  }

  moveTo(row: number, column: Column, extending = false) {
    this.anchor = extending ? (this.anchor ?? this.cursor) : undefined;
    this.cursor = { row: Math.max(0, Math.min(row, this.rowCount - 1)), column };
    if (isFilled(column)) this.active = column;
    this.fire("change");
  }

  light(pieces: number[]) {
    if (String(pieces) === String(this.lit)) return;
    this.lit = pieces;
    this.fire("light");
  }

  /** One step to undo, unless it `continues` the last. Rows are added as they are needed. */
  write(writes: Write[], continues = false) {
    const rowCount = writes.reduce((most, [, row]) => Math.max(most, row + 1), this.rowCount);
    if (rowCount > MAX_ROWS) return;
    const inverse = this.apply({ writes, rowCount });
    if (!continues) this.history.record(inverse);
  }

  undo() {
    this.travel(this.history.undos, this.history.redos);
  }

  redo() {
    this.travel(this.history.redos, this.history.undos);
  }

  addColumn(name = "Result", setup?: Setup): FilledColumn {
    const column = new Column(
      freeName(
        name,
        this.columns.map((other) => other.name),
      ),
    );
    this.columns.push(column);
    return this.fill(column, setup);
  }

  /** Starts to fill a column. The cells that it has are its examples. */
  fill(column: Column, setup: Setup = {}): FilledColumn {
    column.filling?.run.abort();
    const { inputs = this.columns.filter((other) => other !== column && !isFilled(other)) } = setup;
    const filled = Object.assign(column, { filling: new Filling(inputs) });
    const others = this.filled.filter((other) => other !== column);
    // It goes before the programs that need it, but after its own inputs.
    const first = others.findIndex((other) => needs(other, column));
    const leads = first >= 0 && !others.slice(first).some((other) => inputs.includes(other));
    const before = others.splice(0, leads ? first : Infinity);
    this.filled = [...before, filled, ...others];
    this.dropInput(column, before);
    this.configure(filled, setup);
    const gap = column.ownRows.findIndex((row, at) => row !== at);
    this.moveTo(gap < 0 ? column.ownRows.length : gap, column);
    return filled;
  }

  /** A new column goes away, and one of the table's own keeps the user's cells. */
  stopFilling(column: Column) {
    column.filling?.run.abort();
    delete column.filling;
    this.filled = this.filled.filter((other) => other !== column);
    if (this.isNew(column)) {
      this.columns = this.columns.filter((other) => other !== column);
      this.history.forget(column);
      this.dropInput(column, this.filled);
    }
    this.active = this.filled.at(-1);
    const next = this.active ?? this.columns[0];
    if (next) this.moveTo(this.cursor?.row ?? 0, next);
    this.edited(column);
  }

  /** Takes away the new columns in which nothing was typed. */
  dropUnused() {
    for (const column of this.filled) {
      const { kept, edited } = column.filling.settings;
      if (!kept && !edited && column.ownRows.length === 0 && this.isNew(column))
        this.stopFilling(column);
    }
  }

  configure(column: FilledColumn, { inputs = column.filling.inputs, ...settings }: Setup) {
    Object.assign(column.filling, {
      inputs,
      settings: { ...column.filling.settings, ...settings },
    });
    this.edited(column);
  }

  rename(column: Column, name: string) {
    for (const { filling } of this.readers(column)) {
      // A typed program names its columns. Its constants are left alone.
      const text =
        filling.settings.edited && (filling.answer?.saved?.text ?? filling.settings.edited);
      const edited = text
        ?.split(/("(?:\\.|[^"\\])*")/)
        .map((part, at) => (at % 2 ? part : part.split(`[${column.name}]`).join(`[${name}]`)))
        .join("");
      filling.settings = { ...filling.settings, edited };
    }
    column.name = name;
    this.edited(...this.readers(column));
  }

  question(column: FilledColumn): Question {
    const {
      inputs,
      settings: { engine, beam, prefix, banned },
    } = column.filling;
    return {
      rowCount: this.rowCount,
      target: { base: column.base, edits: column.edits },
      inputs: inputs.map((input) => input.values),
      names: inputs.map((input) => input.name),
      engine,
      beam,
      prefix,
      banned,
      explain: true,
    };
  }

  /** Works out these columns again, and all that read them. */
  refresh(...columns: Column[]) {
    const touched = new Set(columns);
    for (const column of this.isStarted ? this.filled : []) {
      const { filling } = column;
      if (!touched.has(column) && !filling.inputs.some((input) => touched.has(input))) continue;
      touched.add(column);
      filling.run.abort();
      filling.run = new AbortController();
      filling.phase = "stale";
      // Otherwise the input's answer will bring it here again.
      if (!filling.inputs.some(isStale)) void this.solve(column, filling.run.signal);
    }
    this.fire("change");
  }

  private async solve(column: FilledColumn, signal: AbortSignal) {
    const { filling } = column;
    const publish = (state: Partial<Filling>) => {
      if (signal.aborted) return;
      Object.assign(filling, state);
      filling.guessedInput = filling.inputs.find((input) => isGuess(input) && needs(column, input));
      this.refresh(...this.readers(column));
    };
    let error: string | undefined;
    try {
      for await (const answer of answers(
        this.question(column),
        filling.settings,
        column.ownRows.length > 0,
        signal,
      )) {
        publish({ answer, error, phase: "refining" });
      }
    } catch (thrown) {
      error = sentence(thrown);
    }
    if (isStale(column)) {
      publish({ answer: undefined, error, phase: "done" });
    } else if (!signal.aborted) {
      Object.assign(filling, { error, phase: "done" });
      this.fire("change");
    }
  }

  /** Gives the change that takes this one back. */
  private apply({ writes, rowCount }: Change): Change {
    const before = writes.map(([column, row]): Write => [column, row, ownAt(column, row)]);
    const inverse = { writes: before, rowCount: this.rowCount };
    for (const [column, row, value] of writes) column.set(row, value);
    const touched =
      rowCount === this.rowCount ? new Set(writes.map(([column]) => column)) : this.filled;
    this.rowCount = rowCount;
    this.edited(...touched);
    return inverse;
  }

  private travel(from: Change[], to: Change[]) {
    const change = from.pop();
    const [column, row = 0] = change?.writes[0] ?? [];
    if (!change || !column) return;
    to.push(this.apply(change));
    this.moveTo(row, column);
  }

  private readers(column: Column): FilledColumn[] {
    return this.filled.filter(({ filling }) => filling.inputs.includes(column));
  }

  /** For a column that these may no longer read. A given program cannot do without it. */
  private dropInput(column: Column, among: FilledColumn[]) {
    for (const reader of among.filter(({ filling }) => filling.inputs.includes(column))) {
      const inputs = reader.filling.inputs.filter((input) => input !== column);
      const edited = needs(reader, column) ? undefined : reader.filling.settings.edited;
      this.configure(reader, { inputs, kept: undefined, edited });
    }
  }

  private edited(...columns: Column[]) {
    this.refresh(...columns);
    this.fire("edit");
  }

  private fire(type: "change" | "edit" | "light") {
    this.dispatchEvent(new Event(type));
  }
}

/** Whether its program reads that column, which being among its inputs does not say. */
function needs({ filling }: FilledColumn, { name }: Column): boolean {
  return filling.answer?.saved?.inputs.includes(name) ?? false;
}
