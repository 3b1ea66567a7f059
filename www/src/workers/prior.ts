// The fill build. It has a worker to itself, so that it never waits behind the network.

import type { Applied, FillReply, FillRequest, SavedColumn, Target } from "../core/fill-types";
import { loadBuild } from "./load";
import { serve } from "./serve";

interface Exports {
  fill(request: FillRequest): FillReply;
  saveProgram(columns: SavedColumn[]): string;
  openProgram(json: string): SavedColumn[];
  applyProgram(column: SavedColumn, rows: string[][]): Applied;
  exportProgram(column: SavedColumn, target: Target, headers: string[]): string;
}

let wasm: Exports;

const service = {
  async start(root: string) {
    wasm = await loadBuild(root, "fill");
  },
  fill: (request: FillRequest) => wasm.fill(request),
  save: (columns: SavedColumn[]) => wasm.saveProgram(columns),
  open: (json: string) => wasm.openProgram(json),
  apply: (column: SavedColumn, rows: string[][]) => wasm.applyProgram(column, rows),
  export: (column: SavedColumn, target: Target, headers: string[]) =>
    wasm.exportProgram(column, target, headers),
};

export type PriorService = typeof service;
serve(service);
