// The values of `showtell::table`, as serde writes them.

import type { Table } from "./cells";

export type Format = "csv" | "tsv" | "xlsx";

export interface TableOptions {
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  header?: "auto" | "none" | { row: number };
}

export interface ReadTable extends Table {
  notes: string[];
  format: Format;
}

/** A download reads it again, to keep its title, dialect and types. */
export interface TableFile {
  bytes: Uint8Array;
  options: TableOptions;
}
