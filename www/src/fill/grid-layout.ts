// Where the grid's cells lie, in pixels, and which of them are in view.

import { cellAt } from "../core/cells";
import type { Job } from "./job";

export const ROW_HEIGHT = 34;
const SPARE_ROWS = 4;
/** Widths come from the first rows only, and never from answers, so typing moves nothing. */
const MEASURED_ROWS = 50;

export interface Span {
  left: number;
  width: number;
  /** The side of the view that it is held at. Then `left` counts from the view's edge. */
  pin?: "start" | "end";
}

export interface Layout {
  gutter: number;
  spans: Span[];
  width: number;
}

export function columnSpans(job: Job, available: number): Layout {
  const gutter = 22 + 8 * String(job.rowCount).length;
  const wanted = job.columns.map(({ name, base, filling }) => {
    const lengths = Array.from(
      { length: MEASURED_ROWS },
      (_, row) => cellAt(base, row)?.length ?? 0,
    );
    const own = Math.min(320, 28 + 7.5 * Math.max(6, name.length, ...lengths));
    return filling ? Math.max(own, Math.min(230, available / 2)) : own;
  });
  // Columns stretch to fill the room, and give a little to avoid scrolling sideways.
  const fit = (available - gutter) / wanted.reduce((sum, width) => sum + width, 0);
  const scale = fit > 0.8 ? fit : 1;
  let left = gutter;
  const spans = wanted.map((own): Span => {
    const span = { left, width: Math.floor(own * scale) };
    left += span.width;
    return span;
  });
  return { gutter, spans, width: left };
}

export function rowsInView(top: number, height: number, rowCount: number): number[] {
  const first = Math.max(0, Math.floor(top / ROW_HEIGHT) - SPARE_ROWS);
  const end = Math.min(rowCount, Math.ceil((top + height) / ROW_HEIGHT) + SPARE_ROWS);
  return Array.from({ length: Math.max(0, end - first) }, (_, at) => first + at);
}
