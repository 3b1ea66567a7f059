// Asks the workers about a column.

import { differingRows } from "../core/cells";
import type { Answer, Question } from "../core/column-types";
import { network, shippedWeights } from "../core/network";
import { prior } from "../core/services";
import { pause } from "../core/waiting";
import type { Settings } from "./column";
import { ownWeightsFor } from "./weights";

export interface Shown extends Answer {
  /** Where the network ran, if it did. */
  device?: string;
  /** Where the user's own weights answered, what the shipped ones say. */
  shipped?: Answer;
  /** Where the user chose the program, what the search says, and the rows on which they differ. */
  learned?: Shown;
  changed?: number[];
}

/** The network is left alone while keys come faster than this. */
const TYPING_MS = 150;

/** The answer of the question's own engine. */
export async function learn(question: Question, signal: AbortSignal): Promise<Shown> {
  if (question.engine === "prior") return prior.inTurn(signal, "learn", question);
  await pause(TYPING_MS);
  signal.throwIfAborted();
  const ask = (weights: string, asked: Question) =>
    network.ask(signal, (service) => service.inTurn(signal, "learn", weights, asked));
  const [own, shipped] = [ownWeightsFor(question.engine), shippedWeights(question.engine)];
  const { value, device } = await ask(own ?? shipped, question);
  const peer = own ? await ask(shipped, { ...question, explain: false }) : undefined;
  return { ...value, device, shipped: peer?.value };
}

/** To pick another candidate of a guess or a refusal does not make that candidate any surer. */
function beside(given: Answer, learned: Shown): Shown {
  const [{ saved }, { verdict, explanation }] = [given, { ...learned.search }];
  const isGuess =
    verdict !== "believed" &&
    explanation?.candidates.some(({ program }) => program === saved?.text);
  return {
    ...given,
    saved: saved && isGuess ? { ...saved, guess: true } : saved,
    learned,
    changed: differingRows(given.outputs, learned.outputs),
  };
}

/** Each answer is better than the one before. None is given once the signal is aborted. */
export async function* answers(
  question: Question,
  { kept, edited }: Settings,
  hasExamples: boolean,
  signal: AbortSignal,
): AsyncGenerator<Shown> {
  const program = kept ?? edited;
  const given =
    program === undefined ? undefined : await prior.inTurn(signal, "run", question, program);
  if (kept || !hasExamples) {
    if (given) yield given;
    return;
  }
  // It needs no network, so it must not wait for one.
  if (given && question.engine !== "auto" && question.engine !== "prior") yield given;
  for (const engine of question.engine === "auto"
    ? (["prior", "auto"] as const)
    : [question.engine]) {
    const learned = await learn({ ...question, engine }, signal);
    yield given ? beside(given, learned) : learned;
  }
}
