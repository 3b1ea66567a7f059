// The values of `showtell::find`, as serde writes them.

export type FindEngine = "auto" | "lexical" | "neural" | "keyword";

export interface FindRequest {
  query: string;
  api?: string;
  k: number;
  engine: FindEngine;
  explain: boolean;
}

export interface FindReply {
  results: Hit[];
  engine: FindEngine;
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
}

export interface Trace {
  words: string[];
  unknown: string[];
  nodes: { id: number; layer: number }[];
  edges: { from: number; to: number; token: string }[];
  paths: TracePath[];
}

export interface TracePath {
  edges: number[];
  tokens: string[];
  cost: number;
  alignment: number[][];
  attention?: number[][];
}
