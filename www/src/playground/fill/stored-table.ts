// A table in storage: one record for the table as it came, and one for the work done on it.
// Every write stamps the work, so that a tab can tell a version that it has never seen.

import type { Table } from "../../core/cells";
import type { TableFile } from "../../core/table-types";
import type { Job } from "../../fill/job";
import type { Read, Records } from "../storage";
import type { PlaygroundJob } from "./playground-job";
import { resume, type Work, workOf } from "./work";

/** The first release wrote no stamp. */
type StoredWork = Work & { stamp?: string };

interface Source {
  table: Table;
  file?: TableFile;
}

export interface Version {
  job: PlaygroundJob;
  stamp?: string;
}

const WORK = "work ";
const workKey = (id: string) => WORK + id;
const tableKey = (id: string) => `table ${id}`;

/** Starts every stamp of this tab. `randomUUID` is missing where a site is served over plain HTTP. */
const TAB = `${crypto.getRandomValues(new BigUint64Array(1)).join()} `;
let stamps = 0;

function newStamp(): string {
  return `${TAB}${++stamps}`;
}

/** Storage lists them in the order in which they were made. */
export function newId(): string {
  return `${Date.now()} ${newStamp()}`;
}

export function storedIds(records: Map<string, unknown>): string[] {
  return [...records.keys()].flatMap((key) => (key.startsWith(WORK) ? key.slice(WORK.length) : []));
}

function versionOf(work?: StoredWork, source?: Source): Version | undefined {
  return work && source && { job: resume(work, source.table, source.file), stamp: work.stamp };
}

export function loadedVersion(records: Map<string, unknown>, id: string): Version | undefined {
  const work = records.get(workKey(id)) as StoredWork | undefined;
  return versionOf(work, records.get(tableKey(id)) as Source | undefined);
}

/** Whether anything is stored, and the stored version if this tab has neither `seen` nor written it. */
export async function lookUp(
  read: Read,
  id: string,
  seen: string | undefined,
): Promise<{ isStored: boolean; newer?: Version }> {
  const work = await read<StoredWork>(workKey(id));
  if (!work) return { isStored: false };
  if (work.stamp === seen || work.stamp?.startsWith(TAB)) return { isStored: true };
  return { isStored: true, newer: versionOf(work, await read<Source>(tableKey(id))) };
}

export function workRecords(id: string, job: Job): Records {
  return [[workKey(id), { ...workOf(job), stamp: newStamp() } satisfies StoredWork]];
}

export function allRecords(id: string, job: Job): Records {
  const source: Source = { table: job.table, file: job.file };
  return [...workRecords(id, job), [tableKey(id), source]];
}

export function noRecords(id: string): Records {
  return [workKey(id), tableKey(id)].map((key) => [key, undefined]);
}
