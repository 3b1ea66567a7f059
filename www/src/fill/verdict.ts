// How far an answer can be trusted, in the words that the playground and the widget share.

import type { Answer } from "../core/column-types";
import type { Verdict } from "../core/fill-types";
import { count } from "../ui/format";
import type { Shown } from "./answer";
import type { Column, Filling } from "./column";

/** No answer is certain, and none is hopeless. */
const [LEAST_PERCENT, MOST_PERCENT] = [1, 99];

const TITLES: Record<Verdict, string> = {
  believed: "Believed",
  guess: "Only a guess",
  unexplained: "Nothing filled",
};

export interface Statement {
  verdict: Verdict;
  title: string;
  /** The rest of the title's sentence. */
  claim: string;
  /** A sentence, unless it is believed. */
  cause?: string;
}

export function isRefused(answer: Answer | undefined): boolean {
  return answer?.search?.verdict === "unexplained";
}

/** Whether its filled cells are only a guess, by its own verdict or by that of a column it reads. */
export function isGuess({ filling }: Column): boolean {
  const answer = filling?.answer;
  if (!answer?.filled) return false;
  return Boolean(
    answer.search?.verdict === "guess" || answer.saved?.guess || filling?.guessedInput,
  );
}

/** The row that would settle the most, if it were typed. */
export function nextRow(answer: Answer): number | undefined {
  return answer.doubts.find(({ reason }) => reason !== "empty-input")?.rows[0];
}

function stated(verdict: Verdict, claim: string, cause?: string): Statement {
  return { verdict, title: TITLES[verdict], claim, cause };
}

/** There is none on a program that the user wrote, or saved while it was believed. */
export function statementOn({
  search,
  saved,
  oddRow,
  doubts,
  learned,
}: Shown): Statement | undefined {
  if (!search) {
    const cause = learned
      ? "The examples do not bear out the program that you chose."
      : "This program was only a guess when it was saved.";
    return saved?.guess ? stated("guess", "check every row.", cause) : undefined;
  }
  const { verdict, confidence, cause } = search;
  const percent = Math.max(LEAST_PERCENT, Math.min(Math.round(100 * confidence), MOST_PERCENT));
  const odd = oddRow === undefined ? "" : `: row ${oddRow + 1}`;
  const claim = `${percent}% likely to be right in every row.`;
  const doubtful = doubts.reduce((sum, { rows }) => sum + rows.length, 0);
  // One doubtful row can sink the confidence, which would look odd beside a bare "Believed".
  if (verdict === "believed" && doubtful > 0)
    return { verdict, title: `Believed, apart from ${count(doubtful, "row")}`, claim };
  return stated(
    verdict,
    verdict === "unexplained" ? "Fill cannot explain these examples." : claim,
    cause ? `${cause.text.charAt(0).toUpperCase()}${cause.text.slice(1)}${odd}.` : undefined,
  );
}

/** A program's confidence takes its inputs for right, so a guess among them overrules it. */
export function statement({ answer, guessedInput }: Filling): Statement | undefined {
  return guessedInput
    ? stated("guess", "check every row.", `It reads “${guessedInput.name}”, which is only a guess.`)
    : answer && statementOn(answer);
}
