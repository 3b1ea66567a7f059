// What tables are called. A title is often a file's name, whose extension stays at its end.

import { fold } from "../../core/cells";
import { shorten } from "../../ui/format";

const EXTENSION = /\.(csv|tsv|tab|txt|xls[xm]|xlt[xm])$/i;
/** In characters. The end is where a copy differs from its original. */
const SHOWN = { start: 14, end: 14 };

export function stem(title: string): string {
  return title.replace(EXTENSION, "");
}

function marked(title: string, mark: string | number): string {
  return `${stem(title)} ${mark}${title.slice(stem(title).length)}`;
}

export function isTaken(title: string, taken: string[]): boolean {
  return taken.some((other) => fold(other) === fold(title));
}

/** No two tables look alike. */
export function freeTitle(wanted: string, taken: string[]): string {
  let title = wanted;
  for (let number = 2; isTaken(title, taken); number++) title = marked(wanted, number);
  return title;
}

export function copyTitle(title: string, taken: string[]): string {
  return freeTitle(marked(title, "(copy)"), taken);
}

export function shortTitle(title: string): string {
  const characters = Array.from(title);
  if (characters.length <= SHOWN.start + SHOWN.end) return title;
  return shorten(title, SHOWN.start) + characters.slice(-SHOWN.end).join("");
}
