import { type Column, valueAt } from "./column";
import { REASONS } from "./reasons";

export interface CellLook {
  state: "input" | "example" | "blank" | "suspect" | "filled" | "doubtful" | "empty";
  text: string;
  /** Says in words what the colour says. */
  tag?: string;
}

export function cellLook(column: Column, row: number): CellLook {
  const text = valueAt(column, row);
  if (!column.filling) return { state: "input", text };
  const { answer, kept, phase } = column.filling;
  if (column.cells[row] !== null) {
    if (phase !== "stale" && answer?.suspects.has(row))
      return { state: "suspect", text, tag: "typo?" };
    return {
      state: text ? "example" : "blank",
      text,
      tag: kept ? "yours" : `example ${exampleNumber(column, row)}`,
    };
  }
  const reason = answer?.reasons.get(row);
  if (reason) return { state: "doubtful", text, tag: REASONS[reason].tag };
  return { state: (answer?.outputs[row] ?? null) === null ? "empty" : "filled", text };
}

/** As the library's messages count them. */
function exampleNumber(column: Column, row: number): number {
  let number = 0;
  for (let at = 0; at <= row; at++) if (column.cells[at] !== null) number++;
  return number;
}
