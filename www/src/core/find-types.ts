// The values of `showtell::find`, as serde writes them.

export type FindEngine = "auto" | "lexical" | "exact" | "neural" | "keyword";

export interface FindRequest {
  query: string;
  /** The one API to search. Without it, all are searched. */
  api?: string;
  /** The most results to give; 10 by default. */
  k?: number;
  engine?: FindEngine;
  /** Whether the reply holds a trace. */
  explain?: boolean;
}

export interface FindReply {
  /** Cheapest first. */
  results: Hit[];
  engine: FindEngine;
  /** Whether the results are merely the nearest. */
  unsure: boolean;
  trace?: Trace;
}

export interface Hit {
  id: string;
  api: string;
  signature: string;
  summary: string;
  url: string | null;
  cost: number;
  /** A guide's `signature` is the heading of one of its sections. */
  kind: "call" | "guide";
  /** The title of a section's page, or the module to import a call from. */
  context: string | null;
  deprecated: boolean;
  /** A parameter that the query names. */
  parameter: string | null;
  /** The summary or a passage of the rest, with the query's words marked. It may be empty. */
  snippet: { text: string; marked: boolean }[];
  example: string | null;
}

export interface Trace {
  words: string[];
  unknown: string[];
  /** In topological order, from node 0. */
  edges: { from: number; to: number; token: string }[];
  paths: TracePath[];
  /** In Figure 2, the paths that are not among the results. */
  others?: TracePath[];
  steps: YenStep[];
}

/** Each list holds places in the trace's `edges`. A spur with no cost found no path. */
export type YenStep =
  | { kind: "spur"; root: number[]; blocked: number[]; path: number[]; cost: number | null }
  | { kind: "accept"; path: number[] };

export interface TracePath {
  edges: number[];
  tokens: string[];
  cost: number;
  /** The cost so far, after each edge. */
  costs: number[];
  alignment: number[][];
  attention?: number[][];
}
