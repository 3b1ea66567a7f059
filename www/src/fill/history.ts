import type { Column } from "./column";

export type Write = [column: Column, row: number, value: string | null];

/** Cells to set, and the number of rows to have. */
export interface Change {
  writes: Write[];
  rowCount: number;
}

const MAX_STEPS = 200;

/** The changes that would take each step back, or make it again. */
export class History {
  undos: Change[] = [];
  redos: Change[] = [];

  record(inverse: Change) {
    this.undos = [...this.undos.slice(1 - MAX_STEPS), inverse];
    this.redos = [];
  }

  forget(column: Column) {
    const without = (steps: Change[]) =>
      steps
        .map((step) => ({ ...step, writes: step.writes.filter(([other]) => other !== column) }))
        .filter(({ writes }) => writes.length > 0);
    [this.undos, this.redos] = [without(this.undos), without(this.redos)];
  }
}
