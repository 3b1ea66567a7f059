import { cellAt, packed, type Packed, type Values } from "../core/cells";
import type { Steering } from "../core/column-types";
import type { FillEngine, SavedColumn } from "../core/fill-types";
import type { Shown } from "./answer";

export interface Settings extends Steering {
  /** A saved program, which runs in place of one learned from the examples. */
  kept?: SavedColumn;
  /** A program that the user picked or typed, which runs beside the learned one. */
  edited?: string;
}

export type Setup = Partial<Settings> & { inputs?: Column[] };

export const ENGINES: FillEngine[] = ["auto", "prior", "beam", "dp-beam", "induction"];

/** How a column's unset cells are filled. Answers live here, so they cannot overwrite its own. */
export class Filling {
  settings: Settings = { engine: "auto", beam: 10, prefix: [], banned: [] };
  /** Text that the user typed for the program, and that is not in force. */
  draft?: string;
  answer?: Shown;
  /** A column that the answer reads, and that is only a guess. */
  guessedInput?: Column;
  /** Beside an answer, it is why the network did not improve on it. */
  error?: string;
  /** "stale": the answer is to an older question. "refining": the network may still improve it. */
  phase: "stale" | "refining" | "done" = "done";
  run = new AbortController();

  constructor(public inputs: Column[]) {}

  configure({ inputs = this.inputs, ...settings }: Setup) {
    this.inputs = inputs;
    this.settings = { ...this.settings, ...settings };
  }
}

export class Column implements Values {
  readonly edits = new Map<number, string | null>();
  filling?: Filling;
  #rows?: number[];

  constructor(
    public name: string,
    readonly base: Packed = packed([]),
  ) {}

  get outputs(): Packed | undefined {
    return this.filling?.answer?.outputs;
  }

  /** As plain data, for a worker. */
  get values(): Values {
    return { base: this.base, edits: this.edits, outputs: this.outputs };
  }

  /** The rows that hold a cell of the user's own, in order. */
  get ownRows(): number[] {
    if (this.#rows) return this.#rows;
    const rows = [...this.edits].flatMap(([row, value]) => (value === null ? [] : row));
    this.base.held.forEach((isHeld, row) => isHeld && !this.edits.has(row) && rows.push(row));
    return (this.#rows = rows.sort((a, b) => a - b));
  }

  /** The first row that holds none. */
  get firstGap(): number {
    const gap = this.ownRows.findIndex((row, at) => row !== at);
    return gap < 0 ? this.ownRows.length : gap;
  }

  /** Whether any cell is unset. */
  hasGaps(rowCount: number): boolean {
    if (this.edits.size > 0) return this.ownRows.length < rowCount;
    return this.base.held.length < rowCount || this.base.held.includes(0);
  }

  set(row: number, value: string | null) {
    if (value === cellAt(this.base, row)) this.edits.delete(row);
    else this.edits.set(row, value);
    this.#rows = undefined;
  }
}

export type FilledColumn = Column & { filling: Filling };

export function isFilled(column: Column | undefined): column is FilledColumn {
  return column?.filling !== undefined;
}

export function isStale(column: Column): boolean {
  return column.filling?.phase === "stale";
}

/** The inputs that its last answer's program reads, which may be fewer than it is offered. */
export function readBy({ filling: { inputs, answer } }: FilledColumn): Column[] {
  return inputs.filter(({ name }) => answer?.saved?.inputs.includes(name));
}

export function usesBeam(engine: FillEngine | undefined): boolean {
  return engine === "beam" || engine === "dp-beam";
}

/** What the search said, even where the user has chosen another program. */
export function searched({ filling: { answer } }: FilledColumn): Shown | undefined {
  return answer?.learned ?? answer;
}
