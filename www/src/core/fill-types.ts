// The values of `showtell::fill`, as serde writes them.

export type FillEngine = "auto" | "prior" | "beam" | "dp-beam" | "induction";
export type Target = "python" | "sql" | "formula";
export type Reason = "unfilled" | "disputed" | "date-order" | "unsure" | "unlike" | "empty-input";
export type Fate = "kept" | "finished" | "pruned";

export interface FillRequest {
  examples: { in: string[]; out: string }[];
  rows: string[][];
  names: string[];
  engine: FillEngine;
  beam: number;
  explain: boolean;
}

export interface Applied {
  outputs: (string | null)[];
  doubts: Doubt[];
}

export interface FillReply extends Applied {
  program: string | null;
  suspects: number[];
  doubtful: number[];
  engine: FillEngine;
  stop: "found" | "exhausted" | "budget";
  saved: SavedColumn | null;
  explanation?: Explanation;
}

export interface Doubt {
  reason: Reason;
  shape: string | null;
  rows: number[];
}

/** Its other keys are carried along unread. */
export interface SavedColumn {
  name: string;
  inputs: string[];
  text: string;
}

export interface Explanation {
  candidates: Candidate[];
  attention: Attention | null;
  beam: BeamEntry[][];
}

export interface Candidate {
  program: string;
  tokens: string[][];
  cost: number;
  prior: number | null;
  network: number | null;
  probability: number;
  differs: number;
  difference: [row: number, value: string | null] | null;
}

export interface Attention {
  tokens: string[];
  logits: number[];
  examples: { example: number; input: CharacterWeights; output: CharacterWeights }[];
}

export interface CharacterWeights {
  characters: string[];
  /** Empty where this network does not attend. */
  weights: number[][];
}

export interface BeamEntry {
  parent: number | null;
  token: string;
  cost: number;
  fate: Fate;
}
