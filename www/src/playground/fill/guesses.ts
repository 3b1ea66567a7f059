// A guess says that it is one when it leaves the page.

import type { Job } from "../../fill/job";
import { isGuess } from "../../fill/verdict";

const LIST = new Intl.ListFormat("en");

/** What to say of a file that was made from this job, if it holds a guess. */
export function guessNotice(job: Job, file: string): string | undefined {
  const names = job.filled.filter(isGuess).map(({ name }) => `“${name}”`);
  if (names.length === 0) return undefined;
  const verdict = names.length === 1 ? "is only a guess" : "are only guesses";
  return `In ${file}, ${LIST.format(names)} ${verdict}. Check every row before you rely on it.`;
}
