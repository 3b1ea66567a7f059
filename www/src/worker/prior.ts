// The fill build: all of Fill that needs no network.

import { valueAt, type Values } from "../core/cells";
import type { Question, Touch } from "../core/column-types";
import type {
  Applied,
  Example,
  Export,
  ExportOptions,
  FillReply,
  FillRequest,
  SavedColumn,
  Target,
} from "../core/fill-types";
import type { Task } from "../core/protocol";
import { Asked, type Phraser } from "./column";

type Prior = Task<
  Phraser & {
    fill(request: FillRequest): FillReply;
    saveProgram(columns: SavedColumn[]): string;
    openProgram(json: string): SavedColumn[];
    applyProgram(column: SavedColumn, rows: string[][]): Applied;
    exportProgram(column: SavedColumn, target: Target, headers: string[]): string;
    exportJob(columns: SavedColumn[], target: Target, options: ExportOptions): Export;
    parseProgram(text: string, names: string[], examples: Example[]): SavedColumn;
    traceProgram(column: SavedColumn, rows: string[][]): Touch[][];
    addTypos(examples: Example[], count: number, seed: number): Example[];
  }
>;

export const prior = {
  fill(this: Prior, request: FillRequest) {
    return this.wasm.fill(request);
  },
  save(this: Prior, columns: SavedColumn[]) {
    return this.wasm.saveProgram(columns);
  },
  open(this: Prior, json: string) {
    return this.wasm.openProgram(json);
  },
  apply(this: Prior, column: SavedColumn, rows: string[][]) {
    return this.wasm.applyProgram(column, rows);
  },
  export(this: Prior, column: SavedColumn, target: Target, headers: string[]) {
    return this.wasm.exportProgram(column, target, headers);
  },
  exportJob(this: Prior, columns: SavedColumn[], target: Target, options: ExportOptions) {
    return this.wasm.exportJob(columns, target, options);
  },
  /** A column of the table that no program reads is null. */
  exportForTable(
    this: Prior,
    columns: SavedColumn[],
    target: Target,
    options: ExportOptions,
    table: { rowCount: number; columns: (Values | null)[] },
  ) {
    const cells = (row: number) => table.columns.map((own) => (own ? valueAt(own, row) : ""));
    const rows = Array.from({ length: table.rowCount }, (_, row) => cells(row));
    return this.wasm.exportJob(columns, target, { ...options, rows });
  },
  parse(this: Prior, text: string, names: string[]) {
    return this.wasm.parseProgram(text, names, []);
  },
  trace(this: Prior, column: SavedColumn, rows: string[][]) {
    return this.wasm.traceProgram(column, rows);
  },
  addTypos(this: Prior, examples: Example[], count: number, seed: number) {
    return this.wasm.addTypos(examples, count, seed);
  },
  learn(this: Prior, question: Question) {
    const asked = new Asked(question, this.wasm);
    return asked.learned(this.wasm.fill(asked.request));
  },
  /** A saved program reads all the question's inputs, in order. A typed one names those it reads. */
  run(this: Prior, question: Question, program: SavedColumn | string) {
    const asked = new Asked(question, this.wasm);
    const { examples, names, rows } = asked.request;
    const isTyped = typeof program === "string";
    const saved = isTyped
      ? this.wasm.parseProgram(program, names, examples)
      : { ...program, inputs: names };
    const places = saved.inputs.map((name) => names.indexOf(name));
    const apply = (cells: string[][]) =>
      this.wasm.applyProgram(
        saved,
        cells.map((row) => places.map((at) => row[at] ?? "")),
      );
    const { outputs } = apply(examples.map((example) => example.in));
    const missed = examples.flatMap(({ out }, at) => (out === (outputs[at] ?? "") ? [] : at));
    return asked.applied(apply(rows), saved, missed);
  },
};
