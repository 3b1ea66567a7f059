// The RobustFill paper's noise: a character of an example is inserted, deleted or replaced.

import type { ListedRow } from "./compared-rows";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

/** With one seed, more typos add to the fewer. */
export function withTypos(rows: ListedRow[], typos: number, seed: number): ListedRow[] {
  let state = seed * 7919;
  const below = (bound: number) => (state = (state * 48271) % 2147483647) % bound;
  const noisy = structuredClone(rows);
  const examples = noisy.filter(({ output }) => output !== null);
  for (let made = 0; made < typos && examples.length > 0; made++) {
    const example = examples[below(examples.length)] as ListedRow;
    const cell = below(2) === 0 ? below(example.inputs.length) : NaN;
    const characters = Array.from(example.inputs[cell] ?? example.output ?? "");
    const at = below(Math.max(1, characters.length));
    const others = LETTERS.replace(characters[at] ?? "", "");
    const [letter, kind] = [
      others.charAt(below(others.length)),
      characters.length > 0 ? below(3) : 0,
    ];
    characters.splice(at, Number(kind > 0), kind < 2 ? letter : "");
    if (Number.isNaN(cell)) example.output = characters.join("");
    else example.inputs[cell] = characters.join("");
  }
  return noisy;
}
