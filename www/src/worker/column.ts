// Turns a table's question into a request, and renumbers the reply by the table's rows.

import { ownAt, packed, valueAt } from "../core/cells";
import type { Answer, Phrase, Question } from "../core/column-types";
import type { Applied, FillReply, FillRequest, SavedColumn } from "../core/fill-types";

export interface Phraser {
  phraseProgram(column: SavedColumn): Phrase[];
}

export class Asked {
  readonly request: Required<FillRequest>;
  /** The table's row for each example, and for each row to fill. */
  private readonly examples: number[] = [];
  private readonly rows: number[] = [];

  constructor(
    { rowCount, target, inputs, ...settings }: Question,
    private readonly wasm: Phraser,
  ) {
    this.request = { ...settings, examples: [], rows: [] };
    for (let row = 0; row < rowCount; row++) {
      const [cells, out] = [inputs.map((input) => valueAt(input, row)), ownAt(target, row)];
      (out === null ? this.rows : this.examples).push(row);
      if (out === null) this.request.rows.push(cells);
      else this.request.examples.push({ in: cells, out });
    }
  }

  applied(applied: Applied, saved: SavedColumn | null, suspects: number[]): Answer {
    const { examples, rows } = this;
    const outputs = new Array<string | null>(rows.length + examples.length).fill(null);
    rows.forEach((row, at) => (outputs[row] = applied.outputs[at] ?? null));
    const doubted = new Int8Array(outputs.length).fill(-1);
    const doubts = applied.doubts.map((doubt, place) => {
      const own = Uint32Array.from(doubt.rows, (at) => rows[at] ?? 0);
      for (const row of own) doubted[row] = place;
      return { ...doubt, rows: own };
    });
    return {
      outputs: packed(outputs),
      examples: Uint32Array.from(examples),
      filled: applied.outputs.filter((output) => output !== null).length,
      doubts,
      doubted,
      suspects: new Set(suspects.flatMap((at) => examples[at] ?? [])),
      saved,
      phrases: saved ? this.wasm.phraseProgram(saved) : [],
    };
  }

  learned(reply: FillReply): Answer {
    const { engine, stop, explanation, verdict, confidence, cause } = reply;
    for (const { difference } of explanation?.candidates ?? []) {
      if (difference) difference[0] = this.rows[difference[0]] ?? 0;
    }
    return {
      ...this.applied(reply, reply.saved, reply.suspects),
      oddRow: this.examples[cause?.example ?? -1],
      search: { engine, stop, explanation, verdict, confidence, cause },
    };
  }
}
