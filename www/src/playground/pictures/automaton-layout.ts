// Places the lanes: from left to right, or from the top down where the screen is narrow.

import type { LanedEdge, Lanes } from "./automaton-lanes";
import { textWidth } from "./text";

interface Point {
  x: number;
  y: number;
}

export interface PlacedEdge extends LanedEdge {
  line: string;
  /** A hairline from the edge to a label that stands away from it. */
  leader?: string;
  labelAt: Point;
  noteAt: Point;
}

export interface AutomatonLayout {
  nodes: (Point & { id: number })[];
  edges: PlacedEdge[];
  width: number;
  height: number;
}

const MARGIN = 8;
/** How far along a bend its first control point lies. */
const EASE = 0.7;
const ACROSS = { lane: 30, notedLane: 44, bend: 16, top: 22, bottom: 10, text: 9, clearance: 15 };
const DOWN = { lane: 14, row: 22, bend: 10, gap: 8 };

export function layOutAcross({ count, edges, nodes }: Lanes): AutomatonLayout {
  const { bend, top, text, clearance } = ACROSS;
  const hasNotes = edges.some(({ note }) => note);
  const yOf = (lane = 0) => top + lane * (hasNotes ? ACROSS.notedLane : ACROSS.lane);

  // Edges come in topological order, so one pass puts each node as far left as its labels allow.
  const xs = new Map([[0, MARGIN]]);
  const xOf = (node: number) => xs.get(node) ?? 0;
  for (const { from, to, label, note } of edges) {
    const written = Math.max(textWidth(label), textWidth(note));
    xs.set(to, Math.max(xOf(to), xOf(from) + bend + written + clearance));
  }
  const placeNode = (id: number) => ({ id, x: xOf(id), y: yOf(nodes.get(id)) });
  const placeEdge = (edge: LanedEdge): PlacedEdge => {
    const [a, b] = [placeNode(edge.from), placeNode(edge.to)];
    const [x, y] = [a.x + bend, yOf(edge.lane)];
    const line =
      `M${a.x} ${a.y}C${a.x + bend * EASE} ${a.y} ${a.x} ${y} ${x} ${y}H${b.x - bend}` +
      `C${b.x} ${y} ${b.x - bend * EASE} ${b.y} ${b.x} ${b.y}`;
    return { ...edge, line, labelAt: { x, y: y - text }, noteAt: { x, y: y + text } };
  };
  return {
    nodes: [...nodes.keys()].map(placeNode),
    edges: edges.map(placeEdge),
    width: Math.max(...xs.values()) + MARGIN,
    height: yOf(count - 1) + ACROSS.bottom + (hasNotes ? text : 0),
  };
}

/** A topological order that follows one path as far as it can, so that its tokens read in a run. */
function depthFirst(edges: LanedEdge[]): LanedEdge[] {
  const waiting = new Set(edges);
  const order: LanedEdge[] = [];
  const leave = (node: number): void => {
    const outgoing = edges.filter(({ from }) => from === node).sort((a, b) => a.lane - b.lane);
    for (const edge of outgoing) {
      order.push(edge);
      waiting.delete(edge);
      if (![...waiting].some(({ to }) => to === edge.to)) leave(edge.to);
    }
  };
  leave(0);
  return order;
}

/** As a graph of commits is drawn: each edge has a row, and its label stands beside the lanes. */
export function layOutDown({ count, edges, nodes }: Lanes, room: number): AutomatonLayout {
  const { row, bend, gap } = DOWN;
  const widest = (texts: string[]) => Math.max(0, ...texts.map(textWidth)) + gap;
  const labels = widest(edges.map(({ label }) => label));
  const notes = widest(edges.map(({ note }) => note));
  const pitch = Math.min(DOWN.lane, Math.max(0, room - labels - notes - MARGIN - gap) / count);
  const xOf = (lane = 0) => MARGIN + lane * pitch;
  const left = xOf(count) + gap;

  const order = depthFirst(edges);
  // A node lies under the last of the edges that lead to it.
  const rowsAbove = new Map(order.map(({ to }, at) => [to, at + 1]));
  const yOf = (rows = 0) => MARGIN + rows * row;
  const placeNode = (id: number) => ({ id, x: xOf(nodes.get(id)), y: yOf(rowsAbove.get(id)) });
  const placeEdge = (edge: LanedEdge, at: number): PlacedEdge => {
    const [a, b] = [placeNode(edge.from), placeNode(edge.to)];
    const [x, y] = [xOf(edge.lane), yOf(at) + row / 2];
    const line =
      `M${a.x} ${a.y}C${a.x} ${a.y + bend * EASE} ${x} ${a.y} ${x} ${a.y + bend}V${b.y - bend}` +
      `C${x} ${b.y} ${b.x} ${b.y - bend * EASE} ${b.x} ${b.y}`;
    const leader = `M${x} ${y}H${left - gap / 2}`;
    return { ...edge, line, leader, labelAt: { x: left, y }, noteAt: { x: left + labels, y } };
  };
  return {
    nodes: [...nodes.keys()].map(placeNode),
    edges: order.map(placeEdge),
    width: room,
    height: yOf(order.length) + MARGIN,
  };
}
