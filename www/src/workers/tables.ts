// The tables build. It keeps no table between calls, so a crash loses nothing.

import type { ColumnChange, Format, ReadTable, Source, TableOptions } from "../core/table-types";
import { loadBuild } from "./load";
import { serve } from "./serve";

interface Table extends ReadTable {
  toBytes(format: Format, columns: ColumnChange[]): Uint8Array<ArrayBuffer>;
  free(): void;
}

interface Exports {
  Table: {
    new (bytes: Uint8Array, options: TableOptions): Table;
    fromRows(headers: string[], rows: string[][]): Table;
  };
  findColumn(headers: string[], name: string): number;
}

let wasm: Exports;

function withTable<T>(source: Source, use: (table: Table) => T): T {
  const table =
    "bytes" in source
      ? new wasm.Table(source.bytes, source.options)
      : wasm.Table.fromRows(source.headers, source.rows);
  try {
    return use(table);
  } finally {
    table.free();
  }
}

const service = {
  async start(root: string) {
    wasm = await loadBuild(root, "tables");
  },
  read: (source: Source): ReadTable =>
    withTable(source, ({ headers, rows, notes, format }) => ({ headers, rows, notes, format })),
  write: (source: Source, format: Format, columns: ColumnChange[]) =>
    withTable(source, (table) => table.toBytes(format, columns)),
  findColumn: (headers: string[], name: string) => wasm.findColumn(headers, name),
};

export type TablesService = typeof service;
serve(service);
