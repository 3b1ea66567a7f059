import type { Reason } from "../core/fill-types";

/** A word for the cell's tag, and a phrase for the list of doubts. */
export const REASONS: Record<Reason, { tag: string; text: string }> = {
  unfilled: { tag: "no value", text: "the program does not apply" },
  disputed: { tag: "disputed", text: "other likely programs disagree" },
  "date-order": { tag: "day or month?", text: "day and month could be either way round" },
  unsure: { tag: "unsure", text: "the network is unsure" },
  unlike: { tag: "unusual", text: "unlike the examples" },
  "empty-input": { tag: "no input", text: "the input is empty" },
  guess: { tag: "guess", text: "the program is only a guess" },
  memorised: { tag: "copied", text: "the value is copied from a single example" },
};
