// The tables build. It keeps no table between calls, so a crash loses nothing.

import { cellAt, tableOf, valueAt, type Values } from "../core/cells";
import type { Change, Written } from "../core/generated";
import type { Task } from "../core/protocol";
import type { Format, ReadTable, Storage, TableFile, TableOptions } from "../core/table-types";

interface Table {
  headers: string[];
  rows: string[][];
  notes: string[];
  format: Format;
  workbookExtension?: string;
  storage: Storage[];
  toBytes(
    format: Format,
    changes: Change[],
    guard: boolean,
    forExcel: boolean,
  ): Written & { bytes: Uint8Array<ArrayBuffer> };
  free(): void;
}

type Tables = Task<{
  Table: {
    new (bytes: Uint8Array, options: TableOptions): Table;
    fromRows(headers: string[], rows: string[][]): Table;
  };
  findColumn(headers: string[], name: string): number;
}>;

function using<T>(table: Table, use: (table: Table) => T): T {
  try {
    return use(table);
  } finally {
    table.free();
  }
}

export const tables = {
  read(this: Tables, { bytes, options }: TableFile): ReadTable {
    return using(new this.wasm.Table(bytes, options), ({ headers, rows, notes, format }) => ({
      ...tableOf(headers, rows),
      notes,
      format,
    }));
  },
  storage(this: Tables, { bytes, options }: TableFile): Storage[] {
    return using(new this.wasm.Table(bytes, { ...options, as_shown: true }), (own) => own.storage);
  },
  write(
    this: Tables,
    file: TableFile | undefined,
    format: Format,
    rowCount: number,
    columns: (Values & { name: string; numberFormat?: string })[],
    guard: boolean,
  ) {
    const { Table } = this.wasm;
    const changes = columns.map((column, index): Change => {
      const cells = Array.from({ length: rowCount }, (_, row) => {
        const value = valueAt(column, row);
        return value === ((file && cellAt(column.base, row)) ?? "") ? null : value;
      });
      return { index, name: column.name, cells, number_format: column.numberFormat };
    });
    const names = columns.map(({ name }) => name);
    const table = file ? new Table(file.bytes, file.options) : Table.fromRows(names, []);
    return using(table, () => {
      // A text file keeps the byte order mark that it had, or its lack of one.
      const forExcel = !file || file.isPasted === true || table.format === "xlsx";
      const extension = format === "xlsx" ? (table.workbookExtension ?? format) : format;
      return { ...table.toBytes(format, changes, guard, forExcel), extension };
    });
  },
  findColumn(this: Tables, headers: string[], name: string) {
    return this.wasm.findColumn(headers, name);
  },
};
