// The values of `showtell::fill`, as serde writes them.

export type FillEngine = "auto" | "prior" | "beam" | "dp-beam" | "induction";
export type Target =
  "python" | "pandas" | "polars" | "sql" | "postgres" | "formula" | "sheets" | "calc";

export interface ExportOptions {
  /** The table's, in order. With none, the table is taken to hold just the inputs. */
  headers?: string[];
  /** The table's cells. Short code is written where it is right on all of them. */
  rows?: string[][];
  /** Write the general form, even where short code is right on the rows. */
  exact?: boolean;
  /** What parts a formula's arguments. */
  separator?: "comma" | "semicolon";
  /** The sheet's row, counted from 1, where the data starts and a formula goes. By default it is 2. */
  first_row?: number;
}

export interface Export {
  code: string;
  /** What was checked. Code that can hold a comment has it there too. */
  note: string;
}
export type Reason =
  | "unfilled"
  | "disputed"
  | "date-order"
  | "unsure"
  | "unlike"
  | "empty-input"
  | "guess"
  | "memorised";

/**
 * "believed": the rows that are not doubtful can be trusted. "guess": there are values, and every
 * row is doubtful. "unexplained": there is no program and no value.
 */
export type Verdict = "believed" | "guess" | "unexplained";
export type CauseKind =
  | "few-examples"
  | "same-outputs"
  | "memorised"
  | "accidental"
  | "rows-unlike"
  | "misses"
  | "odd-example"
  | "no-program"
  | "budget"
  | "too-many-keys"
  | "no-rule";

/** Why an answer is only a guess, or why there is none. */
export interface Cause {
  kind: CauseKind;
  /** The index of the example that stands apart from the others, if one does. */
  example: number | null;
  /** In plain words. */
  text: string;
}

/** A row's input cells, and the cell that should come of them. */
export interface Example {
  in: string[];
  out: string;
}

export interface FillRequest {
  examples: Example[];
  /** The input cells of the rows to fill. */
  rows?: string[][];
  /** The input columns' headers, for the readable program. */
  names?: string[];
  /** "prior" by default. Any other loads a network. */
  engine?: FillEngine;
  /** For "beam" and "dp-beam": the width, the tokens to start with, and those never to write. */
  beam?: number;
  prefix?: string[];
  banned?: string[];
  /** Whether the reply shows how it was found. */
  explain?: boolean;
}

export interface Applied {
  /** Null where the program does not apply. */
  outputs: (string | null)[];
  /** The rows to check, in groups. The first row is the most useful next example. */
  doubts: Doubt[];
}

export interface FillReply extends Applied {
  /** The readable form. Null if nothing explains the examples, and always from "induction". */
  program: string | null;
  verdict: Verdict;
  /** The probability that every row is right. */
  confidence: number;
  /** Null if the answer is believed. */
  cause: Cause | null;
  /** The examples that the program misses, which are taken for typos. */
  suspects: number[];
  /** The rows to check. The first is the example that would settle the most. */
  doubtful: number[];
  engine: FillEngine;
  stop: "found" | "exhausted" | "budget";
  /** The program in the form that can be run, saved and exported. */
  saved: SavedColumn | null;
  explanation?: Explanation;
}

export interface Doubt {
  reason: Reason;
  shape: string | null;
  rows: number[];
}

/** The program of one column. It has more keys, which must be carried along. */
export interface SavedColumn {
  name: string;
  /** The headers of the columns that it reads, and no others. */
  inputs: string[];
  text: string;
  /** True if it was only a guess when it was learned. Then every row that it fills is doubtful. */
  guess?: boolean;
  /** True if it reads a workbook's cells as the sheet shows them. */
  as_shown?: boolean;
  /** That of its examples, if their file had types. */
  number_format?: string;
}

export interface Explanation {
  /** Best first. If the verdict is "unexplained", all were refused, and none is the answer. */
  candidates: Candidate[];
  attention: Attention | null;
  /** Under "auto", where the best program has conditions. */
  branches?: BranchAttention[];
  beam: BeamStep[];
}

export interface BranchAttention {
  /** Its line of the readable form. */
  text: string;
  /** The number of rows that it fills. */
  rows: number;
  /** Null if it has no example, or the network does not know its first token. */
  attention: Attention | null;
}

/** Costs are in nats; lower is better. */
export interface Candidate {
  program: string;
  tokens: string[][];
  cost: number;
  prior: number | null;
  network: number | null;
  probability: number;
  /** On how many rows it differs from the answer, and the first of them. */
  differs: number;
  difference: [row: number, value: string | null] | null;
}

export interface Attention {
  tokens: string[];
  logits: number[];
  examples: ExampleAttention[];
}

export interface ExampleAttention {
  example: number;
  /** The decoder's, with a row for each token. */
  input: Heatmap;
  output: Heatmap;
  /** The output's over the input, with a row for each of its characters. */
  encoding: Heatmap;
  /** For each token, the share of the pooled units in which this example had the maximum. */
  pooling: number[];
}

export interface Heatmap {
  /** The last is empty, and marks the end. */
  characters: string[];
  /** Empty where this network does not attend. */
  weights: number[][];
}

export interface BeamStep {
  entries: BeamEntry[];
  /** The number of costlier ones that were pruned too. */
  unlisted: number;
}

export interface BeamEntry {
  /** Its parent's place in the step before. */
  parent: number | null;
  token: string;
  cost: number;
  fate: "kept" | "finished" | "pruned" | "outranked";
  why: string | null;
}
