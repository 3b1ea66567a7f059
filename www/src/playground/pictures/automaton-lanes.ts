// Gives paths lanes, like railway lines. A shared edge or node lies in the first lane that uses
// it, so no lane has two edges in one place, and labels never collide.

import type { Trace } from "../../core/find-types";
import { shorten } from "../../ui/format";

const MAX_LABEL = 20;

/** A path, as places in the trace's `edges`. */
export type Walk = number[];

export interface LanedEdge {
  /** Its place in the trace's `edges`. */
  at: number;
  from: number;
  to: number;
  lane: number;
  label: string;
  /** What is written beside the label, if anything. */
  note: string;
  /** Whether it names an API or the end, and is no token. */
  isMarker: boolean;
}

export interface Lanes {
  count: number;
  /** In topological order. */
  edges: LanedEdge[];
  /** The lane of each node. */
  nodes: Map<number, number>;
}

export function labelOf(token: string): string {
  return token === "*end*" ? "end" : shorten(token.replace(/^<!(.*)!>$/, "$1"), MAX_LABEL);
}

/** Paths with a common prefix become neighbours, and the earlier ones come first. */
function laneOrder(walks: Walk[]): Walk[] {
  const firstUser = (edge: number) => walks.findIndex((walk) => walk.includes(edge));
  const keys = walks.map((walk) => ({ walk, users: walk.map(firstUser) }));
  keys.sort((a, b) => a.users.map((user, at) => user - (b.users[at] ?? user)).find(Boolean) ?? 0);
  return keys.map(({ walk }) => walk);
}

export function assignLanes(all: Trace["edges"], walks: Walk[], notes: string[]): Lanes {
  const edgeLanes = new Map<number, number>();
  const nodes = new Map<number, number>();
  let count = 0;
  for (const walk of laneOrder(walks)) {
    const fresh = walk.filter((edge) => !edgeLanes.has(edge));
    for (const at of fresh) {
      edgeLanes.set(at, count);
      for (const node of [all[at]?.from ?? 0, all[at]?.to ?? 0]) {
        if (!nodes.has(node)) nodes.set(node, count);
      }
    }
    if (fresh.length > 0) count++;
  }
  const edges = all.flatMap(({ from, to, token }, at) => {
    const lane = edgeLanes.get(at);
    if (lane === undefined) return [];
    const isMarker = /^(<!.*!>|\*end\*)$/.test(token);
    return { at, from, to, lane, label: labelOf(token), note: notes[at] ?? "", isMarker };
  });
  return { count, edges, nodes };
}
