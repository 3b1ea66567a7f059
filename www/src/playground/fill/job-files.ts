// What a job gives to keep, and how a saved program joins another job.

import { fold } from "../../core/cells";
import type { SavedColumn } from "../../core/fill-types";
import { prior, tables } from "../../core/services";
import type { Format } from "../../core/table-types";
import { until } from "../../core/waiting";
import { isStale } from "../../fill/column";
import type { Job } from "../../fill/job";
import { isRefused } from "../../fill/verdict";

export interface ProgramFile {
  name: string;
  columns: SavedColumn[];
}

export function settled(job: Job) {
  return until(job, () => !job.filled.some(isStale));
}

export async function tableBytes(job: Job, format: Format) {
  await settled(job);
  const failed = job.filled.find(({ filling }) => filling.error && !filling.answer);
  if (failed) throw new Error(`“${failed.name}” is not filled. ${failed.filling.error ?? ""}`);
  const columns = job.columns.map(({ name, values }) => ({ name, ...values }));
  return tables.call("write", job.file, format, job.rowCount, columns);
}

export async function programJson(job: Job): Promise<string> {
  await settled(job);
  if (job.filled.length === 0) throw new Error("there is no program yet: add a column to fill");
  const columns = job.filled.map(({ name, filling }) => {
    const saved = filling.answer?.saved;
    if (!saved && filling.settings.engine === "induction")
      throw new Error(`“${name}” is filled by induction, which writes no program`);
    if (isRefused(filling.answer))
      throw new Error(`“${name}” has no program: ${filling.answer?.search?.cause?.text ?? ""}`);
    if (!saved) throw new Error(`“${name}” has no program yet: give it an example, or remove it`);
    return { ...saved, name };
  });
  return prior.call("save", columns);
}

/** Binds every input before it changes anything, so a program that does not fit leaves no trace. */
export async function runProgram(job: Job, program: ProgramFile) {
  const names = job.columns.map(({ name }) => name);
  const columns = [...job.columns];
  const plans = [];
  for (const kept of program.columns) {
    const inputs = await Promise.all(
      kept.inputs.map((name) => tables.call("findColumn", names, name)),
    );
    const exists = names.some((name) => fold(name) === fold(kept.name));
    const place = exists
      ? await tables.call("findColumn", names, kept.name)
      : names.push(kept.name) - 1;
    if (inputs.includes(place))
      throw new Error(`the program of “${kept.name}” reads its own column`);
    plans.push({ kept, inputs, place });
  }
  for (const { kept, inputs, place } of plans) {
    const settings = { kept, inputs: inputs.flatMap((at) => columns[at] ?? []) };
    const existing = columns[place];
    columns[place] = existing ? job.fill(existing, settings) : job.addColumn(kept.name, settings);
  }
  job.dropUnused();
}
