import { MAX_ROWS, ownAt, type Table } from "../core/cells";
import type { Question } from "../core/column-types";
import { sentence } from "../core/failure";
import type { TableFile } from "../core/table-types";
import { answers } from "./answer";
import {
  Column,
  type FilledColumn,
  Filling,
  isFilled,
  isStale,
  readBy,
  type Setup,
} from "./column";
import { History, type Step } from "./history";
import { isGuess } from "./verdict";

export interface Cursor {
  row: number;
  column: Column;
}

export type { Setup };
export type Write = [column: Column, row: number, value: string | null];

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
    public title: string,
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

  moveTo(row: number, column: Column, extending = false) {
    this.anchor = extending ? (this.anchor ?? this.cursor) : undefined;
    this.cursor = { row: Math.max(0, Math.min(row, this.rowCount - 1)), column };
    if (isFilled(column)) this.active = column;
    this.#fire("change");
  }

  light(pieces: number[]) {
    if (String(pieces) === String(this.lit)) return;
    this.lit = pieces;
    this.#fire("light");
  }

  /** One step to undo, with any other of the same `edit`. Rows are added as they are needed. */
  write(writes: Write[], edit?: object) {
    const rowCount = writes.reduce((most, [, row]) => Math.max(most, row + 1), this.rowCount);
    if (rowCount <= MAX_ROWS) this.history.record(this.#apply(writes, rowCount), edit);
  }

  /** Starts to fill a column. The cells that it has are its examples. */
  fill(column: Column, setup: Setup = {}): FilledColumn {
    const inputs = this.columns.filter((other) => other !== column && !isFilled(other));
    const filled = Object.assign(column, { filling: new Filling(inputs) });
    this.filled = [...this.filled.filter((other) => other !== column), filled];
    this.configure(filled, setup);
    this.moveTo(column.firstGap, column);
    return filled;
  }

  configure(column: FilledColumn, setup: Setup) {
    column.filling.configure(setup);
    this.edited(column);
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
      if (!filling.inputs.some(isStale)) void this.#solve(column, filling.run.signal);
    }
    this.#fire("change");
  }

  async #solve(column: FilledColumn, signal: AbortSignal) {
    const { filling } = column;
    const publish = (state: Partial<Filling>) => {
      if (signal.aborted) return;
      Object.assign(filling, state);
      filling.guessedInput = readBy(column).find(isGuess);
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
      this.#fire("change");
    }
  }

  /** Gives the step that takes this back. */
  #apply(writes: Write[], rowCount: number): Step {
    const before = writes.map(([column, row]): Write => [column, row, ownAt(column, row)]);
    const rowsBefore = this.rowCount;
    for (const [column, row, value] of writes) column.set(row, value);
    this.rowCount = rowCount;
    const touched =
      rowCount === rowsBefore ? new Set(writes.map(([column]) => column)) : this.filled;
    this.edited(...touched);
    return () => {
      const again = this.#apply(before, rowsBefore);
      const [first] = before;
      if (first) this.moveTo(first[1], first[0]);
      return again;
    };
  }

  readers(column: Column): FilledColumn[] {
    return this.filled.filter(({ filling }) => filling.inputs.includes(column));
  }

  protected edited(...columns: Column[]) {
    this.refresh(...columns);
    this.#fire("edit");
  }

  #fire(type: "change" | "edit" | "light") {
    this.dispatchEvent(new Event(type));
  }
}
