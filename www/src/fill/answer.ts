// Asks the workers about a column, and renumbers what they say by the table's rows.

import type {
  Applied,
  Doubt,
  FillReply,
  FillRequest,
  Reason,
  SavedColumn,
} from "../core/fill-types";
import { network } from "../core/network";
import { Queue } from "../core/queue";
import { prior } from "../core/services";
import { pause } from "../core/waiting";
import { type FilledColumn, valueAt } from "./column";

/** The table's row for each example, and for each row to fill, of a request. */
interface Places {
  examples: number[];
  rows: number[];
}

export interface Answer {
  places: Places;
  outputs: (string | null)[];
  filled: number;
  doubts: Doubt[];
  reasons: Map<number, Reason>;
  suspects: Set<number>;
  saved: SavedColumn | null;
  /** Absent for a saved program. */
  reply?: FillReply;
  /** Where the network ran, if it did. */
  device?: string;
  /** Where the user's own weights answered, what the shipped ones say. */
  shipped?: FillReply;
}

/** The network is left alone while keys come faster than this. */
const TYPING_MS = 150;

const queue = new Queue();

/** Each answer is better than the one before. None is given once the signal is aborted. */
export async function* answers(column: FilledColumn, signal: AbortSignal): AsyncGenerator<Answer> {
  const { kept, engine, beam, inputs } = column.filling;
  const places: Places = { examples: [], rows: [] };
  column.cells.forEach((cell, row) => (cell === null ? places.rows : places.examples).push(row));
  const read = (row: number) => inputs.map((input) => valueAt(input, row));

  if (kept) {
    const applied = await queue.run(signal, () => prior.call("apply", kept, places.rows.map(read)));
    yield { ...placed(applied, places), suspects: new Set(), saved: kept };
    return;
  }
  if (places.examples.length === 0) return;

  // Made late and once: on a large table, most keystrokes are outdated before their turn comes.
  let made: FillRequest | undefined;
  const request = () =>
    (made ??= {
      examples: places.examples.map((row) => ({ in: read(row), out: valueAt(column, row) })),
      rows: places.rows.map(read),
      names: inputs.map(({ name }) => name),
      engine,
      beam,
      explain: true,
    });

  if (engine === "auto" || engine === "prior") {
    yield learned(await queue.run(signal, () => prior.call("fill", request())), places);
  }
  if (engine === "prior") return;
  await pause(TYPING_MS);
  signal.throwIfAborted();
  try {
    const byOwn = network.ownServes(engine);
    const { reply, device } = await network.fill(request(), byOwn, signal);
    const peer = byOwn ? await network.fill({ ...request(), explain: false }, false, signal) : null;
    yield { ...learned(reply, places), device, shipped: peer?.reply };
  } catch (error) {
    // The prior's answer stands, and the network's status says why it is the only one.
    if (engine !== "auto" || network.state.phase !== "failed") throw error;
  }
}

function learned(reply: FillReply, places: Places): Answer {
  const suspects = new Set(reply.suspects.flatMap((example) => places.examples[example] ?? []));
  return { ...placed(reply, places), suspects, saved: reply.saved, reply };
}

function placed(applied: Applied, places: Places) {
  const outputs = new Array<string | null>(places.rows.length + places.examples.length).fill(null);
  let filled = 0;
  places.rows.forEach((row, at) => {
    outputs[row] = applied.outputs[at] ?? null;
    if (outputs[row] !== null) filled++;
  });
  const reasons = new Map<number, Reason>();
  const doubts = applied.doubts.map((doubt) => {
    const rows = doubt.rows.flatMap((at) => places.rows[at] ?? []);
    for (const row of rows) reasons.set(row, doubt.reason);
    return { ...doubt, rows };
  });
  return { places, outputs, filled, doubts, reasons };
}
