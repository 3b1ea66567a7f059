// Figure 2 is small enough to draw whole, with a cost on every edge.

import { html, nothing } from "lit";
import type { Trace, TracePath } from "../../core/find-types";
import { FIGURE } from "../../core/packs";
import type { Search } from "../../find/search";
import type { Role } from "../pictures/automaton";

/** Costs that print alike count as equal. */
export const TIE = 0.005;

/** All the figure's paths, with the results first. Any other pack gives none. */
export function figurePaths({ settings, reply }: Search): TracePath[] {
  const trace = settings.pack === FIGURE && reply?.results.length ? reply.trace : undefined;
  return trace ? [...trace.paths, ...(trace.others ?? [])] : [];
}

/** For each edge, the cost so far. Paths that share an edge may reach it at different costs. */
export function edgeCosts({ edges }: Trace, paths: TracePath[]): string[] {
  const costsAt = (edge: number) =>
    paths.flatMap((path) => path.costs[path.edges.indexOf(edge)]?.toFixed(2) ?? []);
  return edges.map((_, edge) => [...new Set(costsAt(edge))].join(" or "));
}

/** The path that a search should have found, in place of one that costs this much. */
export function missedFor(cost: number, paths: TracePath[]): TracePath | undefined {
  return paths.find((path) => path.cost < cost - TIE);
}

/** Marks those of its edges that have no other role. */
export function withMissed(roles: Map<number, Role>, missed?: TracePath): Map<number, Role> {
  const marks = missed?.edges.map((edge): [number, Role] => [edge, "missed"]) ?? [];
  return new Map([...marks, ...roles]);
}

export function costsNote(search: Search) {
  if (search.settings.pack !== FIGURE || !search.reply?.results.length) return nothing;
  return html`<p class="muted">
    The number on an edge is the path's cost so far. The last edge also charges its length.
  </p>`;
}
