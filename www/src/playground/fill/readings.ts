// A workbook is read either as it shows its cells or, as earlier releases did, as it stores them.
// A program must get the text that it was learned on.

import type { SavedColumn } from "../../core/fill-types";
import { tables } from "../../core/services";
import type { Storage } from "../../core/table-types";
import type { Column } from "../../fill/column";
import type { Job } from "../../fill/job";

const ZIP = "PK\x03\x04";
const TEXT_FORMAT = "@";

export class Misread extends Error {}

/** How a workbook stores each of the job's columns. Other tables have nothing to say. */
export async function storageOf({ file, columns }: Job): Promise<Map<Column, Storage | undefined>> {
  const isWorkbook = file && String.fromCharCode(...file.bytes.subarray(0, ZIP.length)) === ZIP;
  const storage = isWorkbook ? await tables.call("storage", file) : [];
  return new Map(columns.map((column, at) => [column, storage[at]]));
}

/** Whether a program would get other text from this column than it is meant to. */
export function isMisread(job: Job, program: SavedColumn, storage: Storage | undefined): boolean {
  return Boolean(storage?.differs) && !program.as_shown !== !job.file?.options.as_shown;
}

/** What a saved program writes into a column that has no cells to go by. Older ones wrote text. */
export function numberFormat({ filling }: Column): string | undefined {
  const kept = filling?.settings.kept;
  return kept && (kept.number_format ?? (kept.as_shown ? undefined : TEXT_FORMAT));
}
