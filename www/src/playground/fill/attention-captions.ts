// Names the texts that the network read, and says where it read less than the cell holds.

import { ownAt, valueAt } from "../../core/cells";
import type { Answer } from "../../core/column-types";
import type { ExampleAttention, Heatmap } from "../../core/fill-types";
import type { FilledColumn } from "../../fill/column";
import type { Captions } from "./attention";

function caption(name: string, { characters }: Heatmap, whole: string): string {
  const read = characters.join("");
  if (read.length >= whole.length) return name;
  return `${name}, cut to its first ${Array.from(read).length} characters`;
}

/** As the network gets them: with a tab between the columns. */
function inputsAt({ filling }: FilledColumn, row: number): string {
  return filling.inputs.map((input) => valueAt(input, row)).join("\t");
}

/** Induction's attention is that of the first cell that it fills. */
export function inducedRow({ search, outputs }: Answer): number | undefined {
  return search?.engine === "induction" ? outputs.held.indexOf(1) : undefined;
}

export function captionsOf(
  { example, input, output, encoding }: ExampleAttention,
  answer: Answer,
  column: FilledColumn,
): Captions {
  const row = answer.examples[example] ?? example;
  const inputs = inputsAt(column, row);
  const typed = ownAt(column, row) ?? "";
  const induced = inducedRow(answer);
  if (induced === undefined) {
    return {
      row,
      input: caption("input", input, inputs),
      output: caption("output", output, typed),
      encoding: caption("input", encoding, inputs),
    };
  }
  return {
    row,
    input: caption(`new input (row ${induced + 1})`, input, inputsAt(column, induced)),
    output: caption("example's output", output, typed),
    encoding: caption("example's input", encoding, inputs),
  };
}
