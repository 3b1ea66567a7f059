import type { FillEngine, SavedColumn } from "../core/fill-types";
import type { Answer } from "./answer";

export interface Column {
  name: string;
  /** The user's own cells, typed or from their file. "" is meant to be blank, and null is unset. */
  cells: (string | null)[];
  filling?: Filling;
}

export type FilledColumn = Column & { filling: Filling };

/** How a column's unset cells are filled. Answers live here, so they cannot overwrite `cells`. */
export class Filling {
  engine: FillEngine = "auto";
  beam = 10;
  /** A saved program, which runs in place of one learned from the examples. */
  kept?: SavedColumn;
  answer?: Answer;
  error?: string;
  /** "stale": the answer is to an older question. "refining": the network may still improve it. */
  phase: "stale" | "refining" | "done" = "done";
  run = new AbortController();

  constructor(public inputs: Column[]) {}
}

export function isFilled(column: Column | undefined): column is FilledColumn {
  return column?.filling !== undefined;
}

export function isStale(column: Column): boolean {
  return column.filling?.phase === "stale";
}

export function usesBeam(engine: FillEngine | undefined): boolean {
  return engine === "beam" || engine === "dp-beam";
}

export function valueAt(column: Column, row: number): string {
  return column.cells[row] ?? column.filling?.answer?.outputs[row] ?? "";
}
