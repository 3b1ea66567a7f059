// Lays paths out like railway lines. Each path has a lane, and a shared edge or node lies in the
// first lane that uses it. No lane has two edges in one place, so labels never collide.

import type { Trace } from "../../core/find-types";
import { shorten } from "../../ui/format";
import { textWidth } from "./text";

const LANE = 30;
const BEND = 16;
const MARGIN = { x: 8, y: 22 };

export function labelOf(token: string): string {
  return token === "*end*" ? "end" : shorten(token.replace(/^<!(.*)!>$/, "$1"), 20);
}

/** A path, as places in the trace's `edges`. */
export type Walk = number[];

/** Paths with a common prefix become neighbours, and the earlier ones come first. */
function laneOrder(walks: Walk[]): Walk[] {
  const firstUser = (edge: number) => walks.findIndex((walk) => walk.includes(edge));
  const keys = walks.map((walk) => ({ walk, users: walk.map(firstUser) }));
  keys.sort((a, b) => a.users.map((user, at) => user - (b.users[at] ?? user)).find(Boolean) ?? 0);
  return keys.map(({ walk }) => walk);
}

export function layOutAutomaton(all: Trace["edges"], walks: Walk[]) {
  const [edgeLanes, nodeLanes] = [new Map<number, number>(), new Map<number, number>()];
  let lanes = 0;
  for (const walk of laneOrder(walks)) {
    const fresh = walk.filter((edge) => !edgeLanes.has(edge));
    for (const at of fresh) {
      edgeLanes.set(at, lanes);
      for (const node of [all[at]?.from ?? 0, all[at]?.to ?? 0]) {
        if (!nodeLanes.has(node)) nodeLanes.set(node, lanes);
      }
    }
    if (fresh.length > 0) lanes++;
  }
  const used = all.flatMap((edge, at) => (edgeLanes.has(at) ? { ...edge, at } : []));

  // Edges come in topological order, so one pass puts each node as far left as its labels allow.
  const xs = new Map([[0, MARGIN.x]]);
  const xOf = (node: number) => xs.get(node) ?? 0;
  for (const { from, to, token } of used) {
    xs.set(to, Math.max(xOf(to), xOf(from) + BEND + textWidth(labelOf(token)) + 15));
  }
  const yOf = (lane = 0) => MARGIN.y + lane * LANE;
  const place = (id: number) => ({ id, x: xOf(id), y: yOf(nodeLanes.get(id)) });

  const nodes = [...nodeLanes.keys()].map(place);
  const edges = used.map(({ from, to, token, at }) => {
    const [a, b] = [place(from), place(to)];
    const y = yOf(edgeLanes.get(at));
    const line =
      `M${a.x} ${a.y}C${a.x + BEND * 0.7} ${a.y} ${a.x} ${y} ${a.x + BEND} ${y}H${b.x - BEND}` +
      `C${b.x} ${y} ${b.x - BEND * 0.7} ${b.y} ${b.x} ${b.y}`;
    const label = labelOf(token);
    return {
      at,
      from,
      to,
      line,
      label,
      isMarker: /^(<!.*!>|\*end\*)$/.test(token),
      x: a.x + BEND,
      y: y - 9,
    };
  });
  return { nodes, edges, width: Math.max(...xs.values()) + MARGIN.x, height: yOf(lanes - 1) + 10 };
}
