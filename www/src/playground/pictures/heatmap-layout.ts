// Where a heatmap's cells lie. Cells of one shade share a path, so that thousands cost little to draw.

import { shorten } from "../../ui/format";
import { textWidth, visible } from "./text";

/** Panels lie side by side, and share their rows and their scale. */
export interface HeatmapData {
  title: string;
  /** What a weight is, for the legend. */
  measure: string;
  rows: string[];
  panels: { title?: string; columns: string[]; weights: number[][] }[];
  /** Cells large enough to hold their numbers. */
  numbered?: boolean;
}

export const SHADES = 32;
/** The least weight that gets the full colour, so that noise is not blown up. */
export const FAINTEST = 0.01;
const GAP = 12;
const LABEL = 22;

export function layOutHeatmap({ rows, panels, numbered }: HeatmapData) {
  const label = (text: string) => shorten(visible(text), LABEL);
  const [labels, cellHeight] = [rows.map(label), numbered ? 26 : 15];
  const margin = Math.ceil(Math.max(0, ...labels.map(textWidth))) + 10;
  const top = panels.some(({ title }) => title) ? 36 : 20;
  let left = margin;
  const frames = panels.map(({ title, columns: names, weights }) => {
    const x = left;
    const columns = names.map((name, at) => {
      const width = numbered ? Math.max(46, Math.ceil(textWidth(label(name))) + 14) : 14;
      left += width;
      return {
        label: label(name),
        x: left - width,
        width,
        weights: weights.map((row) => row[at] ?? 0),
      };
    });
    const width = left - x;
    // A title may be wider than the text under it.
    left = Math.max(left, x + Math.ceil(textWidth(title ?? ""))) + GAP;
    return { title, x, width, columns };
  });
  const columns = frames.flatMap((frame) => frame.columns);
  const highest = columns.reduce((most, { weights }) => Math.max(most, ...weights), FAINTEST);
  const shades = new Array<string>(SHADES + 1).fill("");
  for (const { x, width, weights } of columns) {
    weights.forEach((weight, row) => {
      const shade = Math.round((weight / highest) * SHADES);
      if (shade > 0)
        shades[shade] =
          `${shades[shade] ?? ""}M${x} ${top + row * cellHeight}h${width - 1}v${cellHeight - 1}h${1 - width}z`;
    });
  }
  const bottom = top + rows.length * cellHeight;
  return {
    labels,
    margin,
    top,
    bottom,
    cellHeight,
    frames,
    columns,
    highest,
    shades,
    width: Math.max(left - GAP, 230),
    height: bottom + 26,
  };
}
