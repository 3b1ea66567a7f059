// A job as a link: the whole table if it fits, and otherwise the programs and their examples.

import * as v from "valibot";
import { cellAt, ownAt, tableOf } from "../../core/cells";
import { isFilled } from "../../fill/column";
import type { Job } from "../../fill/job";
import { makeLink, readLink } from "../link";
import type { Shared } from "../share";
import { settled } from "./job-files";
import type { PlaygroundJob } from "./playground-job";
import { MAX_COLUMNS, resume, type Work, workOf, WorkSchema } from "./work";

/** More never deflate to a link's length, unless they are nearly all alike. */
const MAX_CELLS = 50_000;
const MAX_EXAMPLES = 20;

const Linked = v.pipe(
  v.object({
    headers: v.pipe(v.array(v.string()), v.maxLength(MAX_COLUMNS)),
    rows: v.array(v.array(v.string())),
    work: WorkSchema,
  }),
  v.check(
    ({ headers, rows, work }) =>
      Math.max(rows.length, work.rowCount) * Math.max(headers.length, work.columns.length) <=
      MAX_CELLS,
  ),
);

function whole(job: Job) {
  const { headers, columns, rowCount } = job.table;
  const rows = Array.from({ length: rowCount }, (_, row) =>
    columns.map((cells) => cellAt(cells, row) ?? ""),
  );
  return { headers, rows, work: workOf(job) };
}

/** Only the example rows, and of them only the columns that the programs read or fill. */
function essence({ title, filled, columns: all }: Job) {
  const plans = filled.map((column) => {
    const { inputs, settings, answer } = column.filling;
    const kept = answer?.saved ?? undefined;
    const read =
      kept?.inputs.flatMap((name) => inputs.find((input) => input.name === name) ?? []) ?? inputs;
    return { column, read, settings: { ...settings, kept, edited: undefined } };
  });
  const given = all.filter(
    (column) => !isFilled(column) && plans.some(({ read }) => read.includes(column)),
  );
  const columns = [...given, ...filled];
  const rows = [...new Set(filled.flatMap(({ ownRows }) => ownRows.slice(0, MAX_EXAMPLES)))].sort(
    (a, b) => a - b,
  );
  const work: Work = {
    title,
    rowCount: Math.max(1, rows.length),
    columns: columns.map((column) => ({
      name: column.name,
      edits: isFilled(column) ? rows.map((row, at) => [at, ownAt(column, row)]) : [],
    })),
    filled: plans.map(({ column, read, settings }) => ({
      column: columns.indexOf(column),
      inputs: read.map((input) => columns.indexOf(input)),
      settings,
    })),
  };
  return {
    headers: given.map(({ name }) => name),
    rows: rows.map((row) => given.map((column) => ownAt(column, row) ?? "")),
    work,
  };
}

export async function shareJob(job: Job): Promise<Shared> {
  const { rowCount, columns } = job;
  const mayFit = rowCount * columns.length <= MAX_CELLS && columns.length <= MAX_COLUMNS;
  const link = mayFit && (await makeLink("fill", whole(job)));
  if (link)
    return { link, holds: "This link holds your data: the whole table, and all that you typed." };
  await settled(job);
  const short = job.filled.length > 0 && (await makeLink("fill", essence(job)));
  if (!short)
    throw new Error(
      "this table is too big for a link. Download it, or save its program, and send that",
    );
  return {
    link: short,
    holds: `The table is too big for a link, so this one holds only the program and the rows of up to ${MAX_EXAMPLES} examples a column. They are your data.`,
  };
}

export async function linkedJob(packed: string): Promise<PlaygroundJob> {
  const { headers, rows, work } = await readLink(packed, Linked);
  return resume(work, tableOf(headers, rows));
}
