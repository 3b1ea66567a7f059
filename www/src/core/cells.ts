// Columns in a form that crosses to a worker at once, however long: no string is made until it is read.

export interface Packed {
  text: string;
  ends: Uint32Array;
  /** 0 where the cell is null. */
  held: Uint8Array;
}

/** The user's own cells. "" is meant to be blank, and null is unset. */
export interface OwnCells {
  /** As the table came. */
  base: Packed;
  edits: Map<number, string | null>;
}

export interface Values extends OwnCells {
  /** What was filled in for the unset cells. */
  outputs?: Packed;
}

export interface Table {
  headers: string[];
  columns: Packed[];
  rowCount: number;
}

/** Browsers cannot scroll a taller grid. */
export const MAX_ROWS = 500_000;

export function packed(cells: (string | null)[]): Packed {
  let end = 0;
  return {
    text: cells.join(""),
    ends: Uint32Array.from(cells, (cell) => (end += cell?.length ?? 0)),
    held: Uint8Array.from(cells, (cell) => Number(cell !== null)),
  };
}

export function cellAt(cells: Packed | undefined, row: number): string | null {
  return cells?.held[row] ? cells.text.slice(cells.ends[row - 1] ?? 0, cells.ends[row]) : null;
}

export function ownAt({ base, edits }: OwnCells, row: number): string | null {
  const edit = edits.get(row);
  return edit === undefined ? cellAt(base, row) : edit;
}

export function valueAt(values: Values, row: number): string {
  return ownAt(values, row) ?? cellAt(values.outputs, row) ?? "";
}

export function differingRows(a: Packed, b: Packed): number[] {
  const rows = [];
  for (let row = 0; row < a.held.length; row++)
    if (cellAt(a, row) !== cellAt(b, row)) rows.push(row);
  return rows;
}

/** Headers that fold alike name the same column. */
export function fold(name: string): string {
  return name.trim().toLowerCase();
}

/** A program names its columns, so each gets a name of its own. */
export function freeName(wanted: string, taken: string[]): string {
  const folded = new Set(taken.map(fold));
  let name = wanted;
  for (let number = 2; folded.has(fold(name)); number++) name = `${wanted} ${number}`;
  return name;
}

export function tableOf(names: string[], rows: string[][]): Table {
  if (rows.length > MAX_ROWS) {
    const limit = MAX_ROWS.toLocaleString("en");
    throw new Error(
      `a page holds at most ${limit} rows: use the command \`showtell fill\` for more`,
    );
  }
  const headers: string[] = [];
  for (const name of names) headers.push(freeName(name || `Column ${headers.length + 1}`, headers));
  const columns = headers.map((_, at) => packed(rows.map((row) => row[at] || null)));
  return { headers, columns, rowCount: rows.length };
}
