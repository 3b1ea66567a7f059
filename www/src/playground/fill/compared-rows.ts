// The rows that Compare lists, and the questions that it asks about them.

import { ownAt, type OwnCells, packed, valueAt } from "../../core/cells";
import type { Question } from "../../core/column-types";
import { prior } from "../../core/services";
import type { FilledColumn } from "../../fill/column";

const MAX_EXAMPLES = 10;
const MAX_OTHERS = 30;

export interface ListedRow {
  /** Its number in the table. */
  row: number;
  inputs: string[];
  /** Null unless it is an example. */
  output: string | null;
}

/** The first examples, and then the first of the other rows. */
export function listedRows(column: FilledColumn, rowCount: number): ListedRow[] {
  const rows = column.ownRows.slice(0, MAX_EXAMPLES);
  const most = rows.length + MAX_OTHERS;
  for (let row = 0; row < rowCount && rows.length < most; row++) {
    if (ownAt(column, row) === null) rows.push(row);
  }
  return rows.map((row) => ({
    row,
    inputs: column.filling.inputs.map((input) => valueAt(input, row)),
    output: ownAt(column, row),
  }));
}

/** The rows with the trainer's noise in their examples. With one seed, more typos add to the fewer. */
export async function withTypos(
  rows: ListedRow[],
  typos: number,
  seed: number,
  signal: AbortSignal,
): Promise<ListedRow[]> {
  const examples = rows.flatMap(({ inputs, output }) =>
    output === null ? [] : { in: inputs, out: output },
  );
  const noisy = await prior.inTurn(signal, "addTypos", examples, typos, seed);
  return rows.map((row) => {
    const example = row.output === null ? undefined : noisy.shift();
    return example ? { ...row, inputs: example.in, output: example.out } : row;
  });
}

/** The table's whole question, with these examples in place of its own. */
export function withExamples(question: Question, rows: ListedRow[]): Question {
  const examples = rows.filter(({ output }) => output !== null);
  const overlay = <Cells extends OwnCells>(
    cells: Cells,
    cell: (row: ListedRow) => string | null,
  ) => {
    const edits = new Map(cells.edits);
    for (const example of examples) edits.set(example.row, cell(example));
    return { ...cells, edits };
  };
  return {
    ...question,
    target: overlay(question.target, ({ output }) => output),
    inputs: question.inputs.map((input, at) => overlay(input, ({ inputs }) => inputs[at] ?? "")),
  };
}

/** The question about these rows alone. Its answer numbers them by their places in the list. */
export function onlyAbout(question: Question, rows: ListedRow[]): Question {
  const cells = (cell: (row: ListedRow) => string | null): OwnCells => ({
    base: packed(rows.map(cell)),
    edits: new Map(),
  });
  return {
    ...question,
    rowCount: rows.length,
    target: cells(({ output }) => output),
    inputs: question.inputs.map((_, at) => cells(({ inputs }) => inputs[at] ?? "")),
  };
}
