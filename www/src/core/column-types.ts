// Fill as a table asks it and hears it: every row has its number in the table.

import type { OwnCells, Packed, Values } from "./cells";
import type { FillReply, FillRequest, Reason, SavedColumn } from "./fill-types";

export type Steering = Required<Pick<FillRequest, "engine" | "beam" | "prefix" | "banned">>;

export interface Question extends Steering {
  rowCount: number;
  target: OwnCells;
  inputs: Values[];
  names: string[];
  explain: boolean;
}

/** A stretch of a program's readable form. Guards and expressions are its pieces. */
export interface Phrase {
  text: string;
  piece: number | null;
}

/**
 * What one piece did on one row, in UTF-16 units. `column` is among the program's inputs.
 * A piece that reads several columns has one of these for each.
 */
export interface Touch {
  piece: number;
  column: number | null;
  read: [start: number, end: number][];
  written: [start: number, end: number] | null;
}

export interface RowGroup {
  reason: Reason;
  shape: string | null;
  rows: Uint32Array;
}

export interface Answer {
  outputs: Packed;
  examples: Uint32Array;
  filled: number;
  doubts: RowGroup[];
  /** For each row, the place of its group in `doubts`, or -1. */
  doubted: Int8Array;
  /** The examples that the program misses. */
  suspects: Set<number>;
  /** The example that stands apart, where that is why the answer is not believed. */
  oddRow?: number;
  saved: SavedColumn | null;
  phrases: Phrase[];
  /** How it was found. Absent where the program was given. */
  search?: Pick<FillReply, "engine" | "stop" | "explanation" | "verdict" | "confidence" | "cause">;
}
