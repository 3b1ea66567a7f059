// A job apart from its cells: its columns, and how they are filled. Undo goes from one plan to another.

import type { Column, FilledColumn, Filling } from "../../fill/column";
import type { Job } from "../../fill/job";

type ColumnPlan = { name: string; filling: Filling } & Pick<
  Filling,
  "inputs" | "settings" | "draft"
>;

/** It shares the job's arrays and settings, which are replaced and never changed in place. */
export interface Plan {
  columns: Column[];
  /** In the order of work. */
  filled: Map<Column, ColumnPlan>;
}

export function planOf({ columns, filled }: Job): Plan {
  const entry = (column: FilledColumn): [Column, ColumnPlan] => {
    const { name, filling } = column;
    const { inputs, settings, draft } = filling;
    return [column, { name, filling, inputs, settings, draft }];
  };
  return { columns, filled: new Map(filled.map(entry)) };
}

export function restorePlan(job: Job, { columns, filled }: Plan) {
  for (const column of job.filled as Column[]) delete column.filling;
  job.columns = columns;
  job.filled = [...filled].map(([column, { name, filling, ...state }]) =>
    Object.assign(column, { name, filling: Object.assign(filling, state) }),
  );
}

function asksAlike(a: ColumnPlan | undefined, b: ColumnPlan | undefined): boolean {
  return (
    a !== undefined &&
    a.filling === b?.filling &&
    a.name === b.name &&
    a.inputs.length === b.inputs.length &&
    a.inputs.every((input, at) => input === b.inputs[at]) &&
    (a.settings === b.settings || JSON.stringify(a.settings) === JSON.stringify(b.settings))
  );
}

/** The columns that differ at all, and those of them whose answers no longer hold. */
export function differences(before: Plan, after: Plan): { changed: Column[]; outdated: Column[] } {
  const columns = [...new Set([...after.filled.keys(), ...before.filled.keys()])];
  const isOutdated = (column: Column) =>
    !asksAlike(before.filled.get(column), after.filled.get(column));
  const hasOtherDraft = (column: Column) =>
    before.filled.get(column)?.draft !== after.filled.get(column)?.draft;
  return {
    changed: columns.filter((column) => isOutdated(column) || hasOtherDraft(column)),
    outdated: columns.filter(isOutdated),
  };
}
