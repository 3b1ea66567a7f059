// A question on the side: it tries an engine on the examples and a few rows, and leaves the table alone.

import type { ReactiveController, ReactiveControllerHost } from "lit";
import { ownAt, packed, valueAt } from "../../core/cells";
import type { Steering } from "../../core/column-types";
import { sentence } from "../../core/failure";
import { network } from "../../core/network";
import { learn, type Shown } from "../../fill/answer";
import type { FilledColumn } from "../../fill/column";

const MAX_EXAMPLES = 10;
const MAX_OTHERS = 30;

export interface TrialRow {
  /** Its number in the table. */
  row: number;
  inputs: string[];
  /** Null unless it is an example. */
  output: string | null;
}

export function trialRows(column: FilledColumn, rowCount: number): TrialRow[] {
  const rows = column.ownRows.slice(0, MAX_EXAMPLES);
  for (let row = 0, others = 0; row < rowCount && others < MAX_OTHERS; row++) {
    if (ownAt(column, row) === null && ++others) rows.push(row);
  }
  return rows.map((row) => ({
    row,
    inputs: column.filling.inputs.map((input) => valueAt(input, row)),
    output: ownAt(column, row),
  }));
}

export class Trial implements ReactiveController {
  /** Its rows are places among the trial's. Neither is set while it is under way. */
  answer?: Shown;
  error?: string;
  private key = "";
  private run = new AbortController();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  readonly again = () => {
    this.stop();
    this.host.requestUpdate();
  };

  hostConnected() {
    network.addEventListener("switch", this.again);
  }

  hostDisconnected() {
    network.removeEventListener("switch", this.again);
    this.stop();
  }

  /** Before each drawing. It asks only if the question has changed. */
  follow(column: FilledColumn, rows: TrialRow[], steering: Steering) {
    const names = column.filling.inputs.map(({ name }) => name);
    const key = JSON.stringify([names, rows, steering]);
    if (key === this.key) return;
    this.stop();
    this.key = key;
    const { signal } = (this.run = new AbortController());
    const cells = (cell: (row: TrialRow) => string | null) => ({
      base: packed(rows.map(cell)),
      edits: new Map<number, null>(),
    });
    const inputs = names.map((_, at) => cells((row) => row.inputs[at] ?? ""));
    void learn(
      {
        ...steering,
        rowCount: rows.length,
        target: cells((row) => row.output),
        inputs,
        names,
        explain: true,
      },
      signal,
    )
      .then(
        (answer) => ({ answer }),
        (error: unknown) => ({ error: sentence(error) }),
      )
      .then((outcome) => {
        if (signal.aborted) return;
        Object.assign(this, outcome);
        this.host.requestUpdate();
      });
  }

  stop() {
    this.run.abort();
    this.key = "";
    this.answer = this.error = undefined;
  }
}
