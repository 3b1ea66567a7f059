// Lays a beam out as a tree: one column for each step, with children in their parents' order.

import type { BeamEntry, BeamStep } from "../../core/fill-types";
import { shorten } from "../../ui/format";
import { textWidth } from "./text";

export const NODE_HEIGHT = 18;
const ROW = 23;
const LINK = 40;
const TOP = 44;
/** Of each fate, in each step. Their ancestors are drawn too, however costly. */
const MOST = { kept: 10, finished: 10, pruned: 4, outranked: 2 };

export interface BeamNode {
  entry: BeamEntry;
  parent?: BeamNode;
  label: string;
  x: number;
  y: number;
  width: number;
}

export function ancestry(node: BeamNode | undefined): BeamNode[] {
  return node ? [...ancestry(node.parent), node] : [];
}

export function spelled(node: BeamNode | undefined): string[] {
  return ancestry(node).map(({ entry }) => entry.token);
}

/** Its fate, and the reason. */
export function verdict({ entry: { fate, why } }: BeamNode): string {
  if (fate === "outranked") return "outranked: cheaper prefixes filled the beam";
  return why ? `${fate}: ${why}` : fate;
}

/** The entries that spell these tokens, as far as the beam went along them. */
function follow(steps: BeamNode[][], tokens: string[]): BeamNode | undefined {
  let last: BeamNode | undefined;
  for (const [at, token] of tokens.entries()) {
    const next = steps[at]?.find((node) => node.parent === last && node.entry.token === token);
    if (!next) break;
    last = next;
  }
  return last;
}

export function layOutBeam(beam: BeamStep[], tokens: string[]) {
  const steps: BeamNode[][] = [];
  for (const { entries } of beam) {
    const before = steps.at(-1);
    steps.push(
      entries.map((entry) => ({
        entry,
        parent: before?.[entry.parent ?? -1],
        label: shorten(entry.token, 18),
        x: 0,
        y: 0,
        width: 0,
      })),
    );
  }

  const best = follow(steps, tokens);
  const shown = new Set(ancestry(best));
  for (const nodes of steps) {
    const room = { ...MOST };
    for (const node of nodes) {
      if (room[node.entry.fate]-- <= 0) continue;
      for (let up: BeamNode | undefined = node; up && !shown.has(up); up = up.parent) shown.add(up);
    }
  }

  let x = LINK;
  const columns = steps.map((all, step) => {
    const nodes = all
      .filter((node) => shown.has(node))
      .sort((a, b) => (a.parent?.y ?? 0) - (b.parent?.y ?? 0));
    const width = Math.max(28, ...nodes.map(({ label }) => textWidth(label) + 12));
    nodes.forEach((node, row) => Object.assign(node, { x, y: TOP + (row + 0.5) * ROW, width }));
    const column = {
      x,
      width,
      nodes,
      all,
      hidden: all.length - nodes.length + (beam[step]?.unlisted ?? 0),
      bottom: TOP + (nodes.length + 0.5) * ROW,
    };
    x += width + LINK;
    return column;
  });
  const height = Math.max(
    TOP,
    ...columns.map(({ bottom, hidden }) => bottom + (hidden ? ROW / 2 : -ROW / 2)),
  );
  return {
    columns,
    best,
    root: { x: 5, y: TOP + ROW / 2, width: 0 },
    width: Math.max(x - LINK + 2, 400),
    height,
  };
}

export type BeamLayout = ReturnType<typeof layOutBeam>;
