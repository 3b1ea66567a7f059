import { cellAt, ownAt, valueAt } from "../core/cells";
import { shorten } from "../ui/format";
import type { Column } from "./column";
import { REASONS } from "./reasons";
import { isGuess, isRefused, nextRow } from "./verdict";

const NEXT = "type this next";

export interface CellLook {
  state:
    | "input"
    | "example"
    | "blank"
    | "suspect"
    | "filled"
    | "changed"
    | "doubtful"
    | "guess"
    | "empty";
  text: string;
  /** Says in words what the colour says. */
  tag?: string;
  /** What the header says for the whole column, and a screen reader must hear at each cell. */
  spoken?: string;
}

export function cellLook(column: Column, row: number): CellLook {
  const text = valueAt(column, row);
  if (!column.filling) return { state: "input", text };
  const { answer, settings, phase } = column.filling;
  if (ownAt(column, row) !== null) {
    if (phase !== "stale" && row === answer?.oddRow)
      return { state: "suspect", text, tag: "stands apart" };
    if (phase !== "stale" && answer?.suspects.has(row)) {
      return { state: "suspect", text, tag: answer.search ? "typo?" : "not the program's" };
    }
    // As the library's messages count them.
    const tag = settings.kept ? "yours" : `example ${column.ownRows.indexOf(row) + 1}`;
    return { state: text ? "example" : "blank", text, tag };
  }
  const [output, before] = [cellAt(answer?.outputs, row), cellAt(answer?.learned?.outputs, row)];
  const isNext = answer?.search && row === nextRow(answer);
  if (isRefused(answer) && !isNext) return { state: "empty", text };
  if (isRefused(answer)) return { state: "doubtful", text, tag: NEXT };
  const was =
    answer?.learned && output !== before ? `was ${shorten(before || "empty", 40)}` : undefined;
  if (output !== null && isGuess(column))
    return { state: "guess", text, tag: isNext ? NEXT : was, spoken: "only a guess" };
  if (was) return { state: "changed", text, tag: was };
  const doubt = answer?.doubts[answer.doubted[row] ?? -1];
  if (doubt) return { state: "doubtful", text, tag: REASONS[doubt.reason].tag };
  return { state: output === null ? "empty" : "filled", text };
}
