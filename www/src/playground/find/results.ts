// What the panels say and draw about a search's results.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import type { Search } from "../../find/search";
import { count } from "../../ui/format";
import "../pictures/automaton";
import type { Role } from "../pictures/automaton";
import { edgeCosts, figurePaths, missedFor, withMissed } from "./figure";

export function origin({ reply, device }: Search): string {
  if (!reply) return "";
  const helped = device && reply.engine === "auto" ? " with the encoder" : "";
  return `${count(reply.results.length, "path")}, ranked by ${reply.engine}${helped}${device ? `, on ${device}` : ""}`;
}

/** The results' paths, with the selected one lit. */
export function resultPaths(search: Search) {
  const { reply, selected } = search;
  if (!reply?.trace) return nothing;
  const { trace } = reply;
  const { edges, paths, others = [] } = trace;
  const lit = new Map(paths[selected]?.edges.map((edge): [number, Role] => [edge, "lit"]));
  const missed = missedFor(paths[0]?.cost ?? -Infinity, others);
  const roles = () => withMissed(lit, missed);
  const pick = ({ detail }: CustomEvent<number>) => detail < paths.length && search.select(detail);
  return html`<showtell-automaton
    .edges=${edges}
    .walks=${[...paths, ...others].map((path) => path.edges)}
    .notes=${edgeCosts(trace, figurePaths(search))}
    .roles=${guard([reply, selected], roles)}
    @pick=${pick}
    >${origin(search)}${missed ? ", which missed the broken line" : nothing}</showtell-automaton
  >`;
}
