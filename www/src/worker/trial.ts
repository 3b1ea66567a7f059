// The requests on which a back end is checked and timed, and how two back ends' answers are compared.

import { Failure } from "../core/failure";
import type { FillReply, FillRequest } from "../core/fill-types";
import type { FindReply, FindRequest } from "../core/find-types";

/** A network's numbers, by what each scores. Near ties may rank differently on two devices. */
export type Scores = Map<string, number>;

/** As in the library's own check. */
const TOLERANCE = 0.05;
/** The first run may compile shaders, and a later one may be interrupted. */
const TIMED_RUNS = 3;
const LONG_QUERY_CHARS = 100;

/** An LSTM's cell state grows with its input, and some GPUs fail only on large values. */
export const LONG_FILL: FillRequest = {
  examples: [
    {
      in: [
        "https://www.example.com/maps/1600-Pennsylvania-Avenue-NW/Washington-DC-20500/index.html",
      ],
      out: "html",
    },
  ],
  engine: "auto",
  explain: true,
};

export const USUAL_FILL: FillRequest = {
  examples: [{ in: ["Ada Lovelace"], out: "Lovelace, A." }],
  rows: [["Alan Turing"], ["Grace Hopper"]],
  engine: "auto",
  explain: true,
};

/** It repeats the query, whose words the pack is likely to know. */
export function lengthened(request: FindRequest): FindRequest {
  return { ...request, query: request.query.padEnd(LONG_QUERY_CHARS, ` ${request.query}`) };
}

export function fillScores({ explanation }: FillReply): Scores {
  const scores: Scores = new Map();
  for (const { program, network } of explanation?.candidates ?? [])
    if (network !== null) scores.set(program, network);
  const { tokens = [], logits = [] } = explanation?.attention ?? {};
  logits.forEach((logit, at) => scores.set(JSON.stringify(tokens.slice(0, at + 1)), logit));
  return scores;
}

export function findScores({ results }: FindReply): Scores {
  return new Map(results.map(({ api, id, cost }) => [`${api} ${id}`, cost]));
}

/** Fails unless the two score something in common, and score all such things alike. */
export function expectAlike(answer: Scores, known: Scores) {
  const shared = [...known].filter(([name]) => answer.has(name));
  const isNear = ([name, score]: [string, number]) =>
    Math.abs(score - (answer.get(name) ?? NaN)) <= TOLERANCE;
  if ((shared.length > 0 || known.size === 0) && shared.every(isNear)) return;
  throw new Failure({
    message: "its answer to a long input differs from the CPU's",
    kind: "device",
  });
}

/** In milliseconds. */
export async function fastestRun(run: () => Promise<unknown>): Promise<number> {
  let fastest = Infinity;
  for (let count = 0; count < TIMED_RUNS; count++) {
    const start = performance.now();
    await run();
    fastest = Math.min(fastest, performance.now() - start);
  }
  return fastest;
}
