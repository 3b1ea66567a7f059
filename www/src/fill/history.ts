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
    const spares = ({ writes }: Change) => writes.every(([other]) => other !== column);
    [this.undos, this.redos] = [this.undos.filter(spares), this.redos.filter(spares)];
  }
}
