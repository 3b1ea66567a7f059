// A program's pieces, and the characters that each read and wrote. Pointing at either lights both.

import { css, html, type ReactiveControllerHost } from "lit";
import { valueAt } from "../core/cells";
import type { Touch } from "../core/column-types";
import type { SavedColumn } from "../core/fill-types";
import { prior } from "../core/services";
import { breakable } from "../ui/breakable";
import { type Column, isStale } from "./column";
import type { Job } from "./job";

const HUES = 6;

/** Okabe and Ito's colours, which stay apart under colour blindness. */
export const pieceStyles = css`
  .hue0 {
    --piece: #e69f00;
  }
  .hue1 {
    --piece: #56b4e9;
  }
  .hue2 {
    --piece: #cc79a7;
  }
  .hue3 {
    --piece: #009e73;
  }
  .hue4 {
    --piece: #d55e00;
  }
  .hue5 {
    --piece: #0072b2;
  }
  mark {
    border-radius: 3px;
    background: none;
    color: inherit;
  }
  mark.tinted {
    background: color-mix(in srgb, var(--piece) 16%, transparent);
    box-shadow: 0 2px var(--piece);
  }
  mark.lit {
    background: color-mix(in srgb, var(--piece) 42%, transparent);
    box-shadow: 0 2px var(--piece);
    color: var(--st-ink);
  }
  .program {
    display: block;
    line-height: 2;
    direction: ltr;
  }
  .program mark {
    display: inline-block;
    padding: 0 3px;
    line-height: 1.6;
    cursor: default;
    unicode-bidi: isolate;
  }
`;

function mark(job: Job, pieces: number[], content: unknown, isTinted: boolean, isStop = false) {
  const lit = pieces.find((piece) => job.lit.includes(piece));
  const look = lit === undefined ? (isTinted ? "tinted" : "") : "lit";
  const [light, dim] = [() => job.light(pieces), () => job.light([])];
  const classes = `hue${(lit ?? pieces[0] ?? 0) % HUES} ${look}`;
  // prettier-ignore
  return isStop
    ? html`<mark class=${classes} tabindex="0" @pointerenter=${light} @pointerleave=${dim} @focus=${light} @blur=${dim}>${content}</mark>`
    : html`<mark class=${classes} @pointerenter=${light} @pointerleave=${dim}>${content}</mark>`;
}

/** The active column's program. */
export function programText(job: Job) {
  const phrases = job.active?.filling.answer?.phrases.map(({ text, piece }) =>
    piece === null ? text : mark(job, [piece], breakable(text), true, true),
  );
  return html`<code class="program" part="program">${phrases}</code>`;
}

/** What the active column's program did on the rows in view. */
export class Touches {
  #asked?: { saved: SavedColumn; key: string };
  #rows = new Map<number, Touch[]>();
  #inputs: (Column | undefined)[] = [];
  #asking = new AbortController();

  constructor(private readonly host: ReactiveControllerHost) {}

  /** Before each drawing. What was heard about another program is forgotten at once. */
  follow({ active }: Job, rows: number[]) {
    const saved = active && !isStale(active) ? active.filling.answer?.saved : undefined;
    const key = `${rows[0] ?? 0} ${rows.length}`;
    if (saved && saved === this.#asked?.saved && key === this.#asked.key) return;
    if (saved !== this.#asked?.saved) this.#rows = new Map();
    this.#asking.abort();
    this.#asked = saved ? { saved, key } : undefined;
    if (!saved) return;
    this.#inputs = saved.inputs.map((name) =>
      active?.filling.inputs.find((input) => input.name === name),
    );
    const cells = rows.map((row) =>
      this.#inputs.map((input) => (input ? valueAt(input, row) : "")),
    );
    const { signal } = (this.#asking = new AbortController());
    prior.inTurn(signal, "trace", saved, cells).then(
      (touches) => {
        this.#rows = new Map(rows.map((row, at) => [row, touches[at] ?? []]));
        this.host.requestUpdate();
      },
      // The cells are right without their marks.
      () => undefined,
    );
  }

  /** `text` is the start of the cell's. The cursor's row shows every piece, for those without a pointer. */
  marked(job: Job, column: Column, row: number, text: string) {
    const isOutput = column === job.active && !column.filling?.answer?.suspects.has(row);
    const spans = (this.#rows.get(row) ?? []).flatMap(({ piece, column: at, read, written }) => {
      const ranges =
        isOutput && written ? [written] : this.#inputs[at ?? -1] === column ? read : [];
      return ranges.map(([start, end]) => ({ piece, start, end }));
    });
    const cuts = [...new Set([0, text.length, ...spans.flatMap(({ start, end }) => [start, end])])]
      .filter((cut) => cut <= text.length)
      .sort((a, b) => a - b);
    return cuts.slice(0, -1).map((cut, at) => {
      const pieces = spans
        .filter(({ start, end }) => start <= cut && cut < end)
        .map(({ piece }) => piece);
      const part = text.slice(cut, cuts[at + 1]);
      return pieces.length > 0 ? mark(job, pieces, part, row === job.cursor?.row) : part;
    });
  }
}
