import type { PlaygroundJob } from "./playground-job";
import { type Sample, sampleJob } from "./samples";

function typedCells({ columns }: PlaygroundJob): string {
  const cells = columns.flatMap(({ edits }, at) =>
    [...edits].map((edit) => JSON.stringify([at, edit])),
  );
  return cells.sort().join();
}

/** Whether the job's cells are the sample's own, whatever was typed and taken back. */
export function isUntouched(job: PlaygroundJob, sample: Sample): boolean {
  const fresh = sampleJob(sample);
  return job.rowCount === fresh.rowCount && typedCells(job) === typedCells(fresh);
}
