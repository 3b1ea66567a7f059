// Replays the steps of Yen's algorithm, as the search logged them.

import type { YenStep } from "../../core/find-types";
import type { Role } from "../pictures/automaton";
import type { Walk } from "../pictures/automaton-lanes";

export interface Priced {
  path: Walk;
  cost: number;
}

/** After step `at`. The picture holds the accepted paths and one round's spurs, so that it stays small and still. */
export function yenState(steps: YenStep[], at: number) {
  const [heap, accepted] = [new Map<string, Priced>(), new Array<Priced>()];
  let round = 0;
  steps.slice(0, at + 1).forEach((step, place) => {
    const key = String(step.path);
    if (step.kind === "accept") {
      accepted.push({ path: step.path, cost: heap.get(key)?.cost ?? NaN });
      heap.delete(key);
      round = place + 1;
    } else if (step.cost !== null && !heap.has(key))
      heap.set(key, { path: step.path, cost: step.cost });
  });
  const end = steps.findIndex(({ kind }, place) => place >= round && kind === "accept");
  const spurs = steps.slice(round, end < 0 ? undefined : end);
  const walksOf = (own: YenStep[]) => [
    ...accepted.map(({ path }) => path),
    ...own.flatMap((spur) =>
      spur.kind === "spur" ? [spur.path, ...spur.blocked.map((edge) => [...spur.root, edge])] : [],
    ),
  ];
  const [walks, known] = [walksOf(spurs), new Set(walksOf(spurs.slice(0, at + 1 - round)).flat())];
  const roles = new Map<number, Role>();
  const cast = (edges: number[], role: Role) => edges.forEach((edge) => roles.set(edge, role));
  cast(
    walks.flat().filter((edge) => !known.has(edge)),
    "later",
  );
  const step = steps[at];
  cast(step?.path ?? [], step?.kind === "spur" ? "spur" : "lit");
  if (step?.kind === "spur") {
    cast(step.root, "root");
    cast(step.blocked, "blocked");
  }
  return { step, accepted, heap: [...heap.values()].sort((a, b) => a.cost - b.cost), walks, roles };
}
