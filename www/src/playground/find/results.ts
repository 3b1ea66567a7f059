// What the panels say and draw about a search's results.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { FIGURE } from "../../core/packs";
import type { Search } from "../../find/search";
import { count } from "../../ui/format";
import "../pictures/automaton";
import type { Role } from "../pictures/automaton";

export function origin({ reply, device }: Search): string {
  if (!reply) return "";
  const helped = device && reply.engine === "auto" ? " with the encoder" : "";
  return `${count(reply.results.length, "path")}, ranked by ${reply.engine}${helped}${device ? `, on ${device}` : ""}`;
}

/** The results' paths, with the selected one lit. Figure 2 is small enough to show whole. */
export function resultPaths(search: Search) {
  const { reply, selected, settings } = search;
  if (!reply?.trace) return nothing;
  const { edges, paths } = reply.trace;
  const walks = [
    ...paths.map((path) => path.edges),
    ...(settings.pack === FIGURE ? [[...edges.keys()]] : []),
  ];
  const roles = () => new Map(paths[selected]?.edges.map((edge): [number, Role] => [edge, "lit"]));
  const pick = ({ detail }: CustomEvent<number>) => detail < paths.length && search.select(detail);
  return html`<showtell-automaton
    .edges=${edges}
    .walks=${walks}
    .roles=${guard([reply, selected], roles)}
    @pick=${pick}
    >${origin(search)}</showtell-automaton
  >`;
}
