// The inputs that the active program reads stay in view, at the side where they would leave it.

import { type Column, readBy } from "./column";
import type { Layout, Span } from "./grid-layout";
import type { Job } from "./job";

/** In pixels. A narrower pin shows too little to be worth its room. */
const LEAST_WIDTH = 60;

/** The width that each pinned column may shrink to, in the order of the columns. */
export type Pins = Map<Column, number>;

/** They leave room for the active column. Before there is a program they are all its inputs, or none. */
export function pinsOf({ active, columns }: Job, layout: Layout, viewWidth: number): Pins {
  if (!active) return new Map();
  const widthOf = (column: Column) => layout.spans[columns.indexOf(column)]?.width ?? 0;
  const room = viewWidth - layout.gutter - Math.min(widthOf(active), viewWidth / 2);
  const most = Math.max(0, Math.floor(room / LEAST_WIDTH));
  const { inputs, answer } = active.filling;
  const read = answer?.saved ? readBy(active) : inputs.length <= most ? inputs : [];
  const pinned = columns.filter((column) => read.includes(column)).slice(0, most);
  return new Map(pinned.map((column) => [column, Math.min(widthOf(column), room / pinned.length)]));
}

/** The part of the view that the gutter and the other pins leave to a column, from the view's left edge. */
export function roomFor(at: number, job: Job, pins: Pins, gutter: number, viewWidth: number) {
  const room = { start: gutter, end: viewWidth };
  for (const [column, width] of pins) {
    const place = job.columns.indexOf(column);
    if (place < at) room.start += width;
    if (place > at) room.end -= width;
  }
  return room;
}

/** A pinned column stops at the edge of its room. On the left it shrinks as the next one comes. */
export function held(
  span: Span,
  least: number,
  { start, end }: ReturnType<typeof roomFor>,
  scrolled: number,
): Span {
  const left = span.left - scrolled;
  if (left < start)
    return { left: start, width: Math.max(least, left + span.width - start), pin: "start" };
  return left > end - least ? { left: end - least, width: least, pin: "end" } : span;
}
