// The values of `showtell::table`, as serde writes them.

import type { Table } from "./cells";

export type Format = "csv" | "tsv" | "xlsx";

export interface TableOptions {
  encoding?: string;
  delimiter?: string;
  sheet?: string;
  header?: "auto" | "none" | { row: number };
  /** Work that an earlier release stored lacks it, so its workbook is read as it was then. */
  as_shown?: boolean;
}

/** How a workbook stores a column. */
export interface Storage {
  number_format: string | null;
  /** Whether any cell is shown otherwise than it is stored. */
  differs: boolean;
}

export interface ReadTable extends Table {
  notes: string[];
  format: Format;
}

/** A download reads it again, to keep its title and dialect, or the rest of its workbook. */
export interface TableFile {
  bytes: Uint8Array;
  options: TableOptions;
  isPasted?: boolean;
}
