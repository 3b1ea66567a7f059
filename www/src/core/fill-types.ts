// The values of `showtell::fill`, as serde writes them.

export type FillEngine = "auto" | "prior" | "beam" | "dp-beam" | "induction";
export type Target = "python" | "sql" | "formula";
export type Reason =
  "unfilled" | "disputed" | "date-order" | "unsure" | "unlike" | "empty-input" | "guess";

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
  /** The readable form. Null if no program fits, and always from "induction". */
  program: string | null;
  /** The examples that the program misses, which are taken for typos. */
  suspects: number[];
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
}

export interface Explanation {
  candidates: Candidate[];
  attention: Attention | null;
  beam: BeamStep[];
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
