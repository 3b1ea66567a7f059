import { cellAt, ownAt, valueAt } from "../core/cells";
import { shorten } from "../ui/format";
import type { Column } from "./column";
import { REASONS } from "./reasons";

export interface CellLook {
  state: "input" | "example" | "blank" | "suspect" | "filled" | "changed" | "doubtful" | "empty";
  text: string;
  /** Says in words what the colour says. */
  tag?: string;
}

export function cellLook(column: Column, row: number): CellLook {
  const text = valueAt(column, row);
  if (!column.filling) return { state: "input", text };
  const { answer, settings, phase } = column.filling;
  if (ownAt(column, row) !== null) {
    if (phase !== "stale" && answer?.suspects.has(row)) {
      return { state: "suspect", text, tag: answer.search ? "typo?" : "not the program's" };
    }
    // As the library's messages count them.
    const tag = settings.kept ? "yours" : `example ${column.ownRows.indexOf(row) + 1}`;
    return { state: text ? "example" : "blank", text, tag };
  }
  const [output, before] = [cellAt(answer?.outputs, row), cellAt(answer?.learned?.outputs, row)];
  if (answer?.learned && output !== before) {
    return { state: "changed", text, tag: `was ${shorten(before || "empty", 40)}` };
  }
  const doubt = answer?.doubts[answer.doubted[row] ?? -1];
  if (doubt) return { state: "doubtful", text, tag: REASONS[doubt.reason].tag };
  return { state: output === null ? "empty" : "filled", text };
}
