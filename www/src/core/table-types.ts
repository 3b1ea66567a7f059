// A table's file, and what is read from it.

import type { Table } from "./cells";
import type { Format, TableOptions } from "./generated";

export type { Format, Storage, TableOptions } from "./generated";

export interface ReadTable extends Table {
  notes: string[];
  format: Format;
}

/** A download reads it again, to keep its title and dialect, or the rest of its workbook. */
export interface TableFile {
  bytes: Uint8Array;
  /** Work that an earlier release stored lacks `as_shown`, so its workbook is read as it was then. */
  options: TableOptions;
  isPasted?: boolean;
}
