// The values of `showtell::table`, as serde writes them.

export type Format = "csv" | "tsv" | "xlsx";

export interface TableOptions {
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  header?: "auto" | "none" | { row: number };
}

export interface Cells {
  headers: string[];
  rows: string[][];
}

export interface ReadTable extends Cells {
  notes: string[];
  format: Format;
}

export interface TableFile {
  bytes: Uint8Array;
  options: TableOptions;
}

/** What a table was made from. A download reads it again, to keep its title, dialect and types. */
export type Source = TableFile | Cells;

/** A null cell stays as it is. */
export interface ColumnChange {
  index: number;
  name: string;
  cells: (string | null)[];
}
