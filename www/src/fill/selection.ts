// The selected block of cells, and how it is copied, pasted and cleared.

import { tsvFormatRows, tsvParseRows } from "d3-dsv";
import { ownAt, valueAt } from "../core/cells";
import { type Column, isStale } from "./column";
import type { Job, Write } from "./job";
import { isGuess } from "./verdict";

export interface Block {
  top: number;
  bottom: number;
  columns: Column[];
}

export function selection({ cursor, anchor = cursor, columns }: Job): Block {
  if (!cursor || !anchor) return { top: 0, bottom: -1, columns: [] };
  const sides = [cursor, anchor].map(({ column }) => columns.indexOf(column));
  return {
    top: Math.min(cursor.row, anchor.row),
    bottom: Math.max(cursor.row, anchor.row),
    columns: columns.slice(Math.min(...sides), Math.max(...sides) + 1),
  };
}

function rowsOf({ top, bottom }: Block): number[] {
  return Array.from({ length: bottom - top + 1 }, (_, at) => top + at);
}

/** An outdated value is hidden, so it is neither copied nor confirmed. */
export function shownAt(column: Column, row: number): string {
  return isStale(column) ? (ownAt(column, row) ?? "") : valueAt(column, row);
}

export function copied(job: Job): string {
  const block = selection(job);
  return tsvFormatRows(
    rowsOf(block).map((row) => block.columns.map((column) => shownAt(column, row))),
  );
}

export function holdsGuess(job: Job): boolean {
  const block = selection(job);
  return block.columns.some(
    (column) => isGuess(column) && rowsOf(block).some((row) => ownAt(column, row) === null),
  );
}

export function setSelected(job: Job, value: (column: Column, row: number) => string | null) {
  const block = selection(job);
  const writes = rowsOf(block)
    .flatMap((row) => block.columns.map((column): Write => [column, row, value(column, row)]))
    .filter(([column, row, next]) => next !== ownAt(column, row));
  if (writes.length > 0) job.write(writes);
}

/** Spreadsheets quote only the cells that need it, so other text keeps its quotation marks. */
export function pastedRows(text: string): string[][] {
  const trimmed = text.replace(/\r?\n$/, "");
  const opening = trimmed.search(/(^|[\t\n])"[^"\t\n]*(""|[\t\n])/);
  const isQuoted = opening >= 0 && /"([\t\r\n]|$)/.test(trimmed.slice(opening + 2));
  return isQuoted
    ? tsvParseRows(trimmed)
    : trimmed.split(/\r\n?|\n/).map((line) => line.split("\t"));
}

export function fits(job: Job, rows: string[][]): boolean {
  const room =
    job.columns.length - job.columns.findIndex((column) => column === selection(job).columns[0]);
  return rows.every((cells) => cells.length <= room);
}

/** From the selection's first cell on. One value fills all of it. */
export function paste(job: Job, rows: string[][]): void {
  if (rows.length === 1 && rows[0]?.length === 1)
    return setSelected(job, () => rows[0]?.[0] || null);
  const {
    top,
    columns: [first],
  } = selection(job);
  const columns = job.columns.slice(job.columns.findIndex((column) => column === first));
  job.write(
    rows.flatMap((cells, at) =>
      columns
        .slice(0, cells.length)
        .map((column, place): Write => [column, top + at, cells[place] || null]),
    ),
  );
}
