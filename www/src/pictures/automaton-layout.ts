// Lays paths out like railway lines. Each path has a lane, and a shared edge or node lies in the
// first lane that uses it. No lane has two edges in one place, so labels never collide.

import type { Trace } from "../core/find-types";
import { shorten } from "../ui/format";
import { textWidth } from "./text";

const LANE = 30;
const BEND = 16;
const MARGIN = { x: 8, y: 22 };

/** Paths with a common prefix become neighbours, and the better ones come first. */
function laneOrder({ paths }: Trace): number[] {
  const firstUser = (edge: number) => paths.findIndex(({ edges }) => edges.includes(edge));
  const keys = paths.map(({ edges }, path) => ({ path, users: edges.map(firstUser) }));
  keys.sort((a, b) => a.users.map((user, at) => user - (b.users[at] ?? user)).find(Boolean) ?? 0);
  return keys.map(({ path }) => path);
}

export function layOutAutomaton(trace: Trace) {
  const [edgeLanes, nodeLanes] = [new Map<number, number>(), new Map<number, number>()];
  let lanes = 0;
  for (const path of laneOrder(trace)) {
    const fresh = trace.paths[path]?.edges.filter((edge) => !edgeLanes.has(edge)) ?? [];
    for (const at of fresh) {
      edgeLanes.set(at, lanes);
      for (const node of [trace.edges[at]?.from ?? 0, trace.edges[at]?.to ?? 0]) {
        if (!nodeLanes.has(node)) nodeLanes.set(node, lanes);
      }
    }
    if (fresh.length > 0) lanes++;
  }

  const labelOf = (token: string) =>
    token === "*end*" ? "end" : shorten(token.replace(/^<!(.*)!>$/, "$1"), 20);
  // Edges come in topological order, so one pass puts each node as far left as its labels allow.
  const xs = trace.nodes.map(() => MARGIN.x);
  for (const { from, to, token } of trace.edges) {
    xs[to] = Math.max(xs[to] ?? 0, (xs[from] ?? 0) + BEND + textWidth(labelOf(token)) + 15);
  }
  const yOf = (lane = 0) => MARGIN.y + lane * LANE;

  const nodes = trace.nodes.map(({ id }) => ({ x: xs[id] ?? 0, y: yOf(nodeLanes.get(id)) }));
  const edges = trace.edges.map(({ from, to, token }, at) => {
    const [a = { x: 0, y: 0 }, b = a] = [nodes[from], nodes[to]];
    const y = yOf(edgeLanes.get(at));
    const line =
      `M${a.x} ${a.y}C${a.x + BEND * 0.7} ${a.y} ${a.x} ${y} ${a.x + BEND} ${y}H${b.x - BEND}` +
      `C${b.x} ${y} ${b.x - BEND * 0.7} ${b.y} ${b.x} ${b.y}`;
    const label = labelOf(token);
    return {
      from,
      to,
      line,
      label,
      isMarker: /^(<!.*!>|\*end\*)$/.test(token),
      x: a.x + BEND,
      y: y - 9,
    };
  });
  return { nodes, edges, width: Math.max(0, ...xs) + MARGIN.x, height: yOf(lanes - 1) + 10 };
}
