// What a job gives to keep, and how a saved program joins another job.

import { fold } from "../../core/cells";
import type { SavedColumn } from "../../core/fill-types";
import { prior, tables } from "../../core/services";
import type { Format } from "../../core/table-types";
import { until } from "../../core/waiting";
import { type Column, isStale, readBy } from "../../fill/column";
import type { Job } from "../../fill/job";
import { isRefused } from "../../fill/verdict";
import { pending } from "../pending";
import { hasOwnProgram } from "./own-program";
import type { PlaygroundJob } from "./playground-job";
import { isMisread, Misread, numberFormat, storageOf } from "./readings";

export interface ProgramFile {
  name: string;
  columns: SavedColumn[];
}

export function settled(job: Job) {
  return until(job, () => !job.filled.some(isStale));
}

export async function writtenTable(job: Job, format: Format, guard: boolean) {
  // Before the job is read, as the user may go on changing it during a long wait.
  await pending.untilMade("tables");
  await settled(job);
  const failed = job.filled.find(({ filling }) => filling.error && !filling.answer);
  if (failed) throw new Error(`“${failed.name}” is not filled. ${failed.filling.error ?? ""}`);
  const columns = job.columns.map((column) => ({
    name: column.name,
    numberFormat: numberFormat(column),
    ...column.values,
  }));
  return tables.call("write", job.file, format, job.rowCount, columns, guard);
}

export async function programJson(job: Job): Promise<string> {
  const storage = await storageOf(job);
  await settled(job);
  if (job.filled.length === 0) throw new Error("there is no program yet: add a column to fill");
  const columns = job.filled.map((column) => {
    const { name, filling } = column;
    const saved = filling.answer?.saved;
    if (!saved && filling.settings.engine === "induction")
      throw new Error(`“${name}” is filled by induction, which writes no program`);
    if (isRefused(filling.answer))
      throw new Error(`“${name}” has no program: ${filling.answer?.search?.cause?.text ?? ""}`);
    if (!saved) throw new Error(`“${name}” has no program yet: give it an example, or remove it`);
    if (filling.settings.kept) return { ...saved, name };
    const isOfStored = readBy(column).some((input) => isMisread(job, saved, storage.get(input)));
    const format = storage.get(column)?.number_format ?? undefined;
    return { ...saved, name, as_shown: !isOfStored, number_format: format };
  });
  return prior.call("save", columns);
}

/** A saved column, with the places of its inputs and its own among a table's columns. */
interface Bound {
  kept: SavedColumn;
  inputs: number[];
  place: number;
}

/** As `showtell apply` does it: a column that the table lacks comes after the last. */
async function bind(program: ProgramFile, headers: string[]): Promise<Bound[]> {
  const names = [...headers];
  const find = (name: string) => tables.call("findColumn", names, name);
  const bound: Bound[] = [];
  for (const kept of program.columns) {
    const inputs = await Promise.all(kept.inputs.map(find));
    const exists = names.some((name) => fold(name) === fold(kept.name));
    const place = exists ? await find(kept.name) : names.push(kept.name) - 1;
    if (inputs.includes(place))
      throw new Error(`the program of “${kept.name}” reads its own column`);
    bound.push({ kept, inputs, place });
  }
  return bound;
}

/**
 * Binds every input before it changes anything, so a program that does not fit leaves no trace.
 * Gives the columns that lost a program of the user's own to it.
 */
export async function runProgram(job: PlaygroundJob, program: ProgramFile): Promise<Column[]> {
  // As in `writtenTable`, the columns may change during the wait.
  await pending.untilMade("tables");
  const columns = job.columns.filter((column) => !job.isUnused(column));
  const bound = await bind(
    program,
    columns.map(({ name }) => name),
  );
  const storage = await storageOf(job);
  for (const { kept, inputs } of bound) {
    const read = inputs.flatMap((at) => columns[at] ?? []);
    const misread = read.find((input) => isMisread(job, kept, storage.get(input)));
    if (misread)
      throw new Misread(
        `“${kept.name}” was learned on cells as a workbook ${kept.as_shown ? "shows" : "stores"} them, and “${misread.name}” was read otherwise`,
      );
  }
  const replaced = bound.flatMap(({ place }) => columns[place] ?? []).filter(hasOwnProgram);
  job.change(() => {
    job.dropUnused();
    const earlier: Column[] = [];
    for (const { kept, inputs, place } of bound) {
      const column = (columns[place] ??= job.newColumn(kept.name));
      job.fill(column, { kept, inputs: inputs.flatMap((at) => columns[at] ?? []) }, earlier);
      earlier.push(column);
    }
  });
  return replaced;
}
