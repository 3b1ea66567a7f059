// Downloads a job's table or its program, and says what the user must know of that file.

import { sentence } from "../../core/failure";
import type { Format } from "../../core/table-types";
import type { Job } from "../../fill/job";
import { isGuess } from "../../fill/verdict";
import { count } from "../../ui/format";
import { download } from "../files";
import { guessNotice } from "./guesses";
import { programJson, writtenTable } from "./job-files";
import { stem } from "./titles";

export interface Notice {
  text: string;
  /** Another way to save the file. */
  offer?: { text: string; save: () => Promise<Notice[]> };
}

/** The name goes wherever the file does, and a table has no other room for a warning. */
function fileName(job: Job, suffix: string, ending: string): string {
  return stem(job.title) + (job.filled.some(isGuess) ? "-guess" : suffix) + ending;
}

function save(job: Job, name: string, content: BlobPart): Notice[] {
  download(name, content);
  const text = guessNotice(job, name);
  return text ? [{ text }] : [];
}

export async function saveProgram(job: Job): Promise<Notice[]> {
  const json = await programJson(job);
  return save(job, fileName(job, "", ".showtell.json"), json);
}

export async function saveTable(job: Job, format: Format, guard: boolean): Promise<Notice[]> {
  const { bytes, guarded, notes, extension } = await writtenTable(job, format, guard);
  const name = fileName(job, "-filled", `.${extension}`);
  const notices = [...save(job, name, bytes), ...notes.map((note) => ({ text: sentence(note) }))];
  if (guarded === 0) return notices;
  const text = `In ${name}, ${count(guarded, "cell")} got an apostrophe in front, because a spreadsheet may run text that starts with =, +, - or @ as a formula.`;
  const offer = { text: "Download without apostrophes", save: () => saveTable(job, format, false) };
  return [...notices, { text, offer }];
}
