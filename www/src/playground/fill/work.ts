// What the user has done to a table, as plain data: for storage and for links.

import * as v from "valibot";
import { MAX_ROWS, type Table } from "../../core/cells";
import type { TableFile } from "../../core/table-types";
import { Column, ENGINES, type Settings } from "../../fill/column";
import type { Job } from "../../fill/job";
import { PlaygroundJob } from "./playground-job";

export const MAX_COLUMNS = 1000;
const Place = v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(MAX_ROWS));
const Texts = v.array(v.string());

export const WorkSchema = v.object({
  title: v.string(),
  rowCount: Place,
  /** The table's own, and then the new ones. */
  columns: v.pipe(
    v.array(
      v.object({ name: v.string(), edits: v.array(v.tuple([Place, v.nullable(v.string())])) }),
    ),
    v.maxLength(MAX_COLUMNS),
  ),
  filled: v.pipe(
    v.array(
      v.object({
        column: Place,
        inputs: v.pipe(v.array(Place), v.maxLength(MAX_COLUMNS)),
        settings: v.object({
          engine: v.picklist(ENGINES),
          beam: Place,
          prefix: Texts,
          banned: Texts,
          kept: v.optional(v.looseObject({ name: v.string(), inputs: Texts, text: v.string() })),
          edited: v.optional(v.string()),
        }),
        draft: v.optional(v.string()),
      }),
    ),
    v.maxLength(MAX_COLUMNS),
  ),
});

export interface Work {
  title: string;
  rowCount: number;
  columns: { name: string; edits: [number, string | null][] }[];
  filled: { column: number; inputs: number[]; settings: Settings; draft?: string }[];
}

export function workOf({ title, rowCount, columns, filled }: Job): Work {
  return {
    title,
    rowCount,
    columns: columns.map(({ name, edits }) => ({ name, edits: [...edits] })),
    filled: filled.map((column) => ({
      column: columns.indexOf(column),
      inputs: column.filling.inputs.map((input) => columns.indexOf(input)),
      settings: column.filling.settings,
      draft: column.filling.draft,
    })),
  };
}

export function resume(work: Work, table: Table, file?: TableFile): PlaygroundJob {
  const job = new PlaygroundJob(work.title, table, file);
  job.rowCount = work.rowCount;
  work.columns.forEach(({ name, edits }, at) => {
    const column = (job.columns[at] ??= new Column(name));
    for (const [row, value] of edits) column.set(row, value);
  });
  // Filling a column may move it.
  const stored = job.columns;
  for (const { column: at, inputs: places, settings, draft } of work.filled) {
    const column = stored[at];
    if (!column) continue;
    const inputs = places.flatMap((place) => (place === at ? [] : (stored[place] ?? [])));
    job.fill(column, { ...settings, inputs }).filling.draft = draft;
  }
  return job;
}
