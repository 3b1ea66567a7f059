// Fill as a table asks it and hears it: every row has its number in the table.

import type { OwnCells, Packed, Values } from "./cells";
import type { Doubt, FillReply, FillRequest, Phrase, SavedColumn } from "./generated";

export type { Phrase, Touch } from "./generated";

export type Steering = Required<Pick<FillRequest, "engine" | "beam" | "prefix" | "banned">>;

export interface Question extends Steering {
  rowCount: number;
  target: OwnCells;
  inputs: Values[];
  names: string[];
  explain: boolean;
}

export interface RowGroup extends Omit<Doubt, "rows"> {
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
