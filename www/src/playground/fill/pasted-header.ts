import type { TableOptions } from "../../core/table-types";

/** The first line that holds more than delimiters, what is above it, and the line below. */
const TOP = /^(?<above>[\s,;|]*\n)?(?<first>.*)\r?\n(?<next>.*)/;

/**
 * A paste is what the user selected, so its first line is its header, even where a header is empty
 * and a file's reader would take the line for a title. The reader still decides on a line that has
 * no words, is a comment, or has an empty one below it.
 */
export function pastedHeader(text: string): TableOptions["header"] {
  const { above = "", first = "", next = "" } = TOP.exec(text)?.groups ?? {};
  const isHeader = /\p{L}/u.test(first) && !first.startsWith("#") && /[^\s,;|]/.test(next);
  return isHeader ? { row: above.split("\n").length } : "auto";
}
