// The user's own weights: opened, stored, and back after a reload.

import { network, shippedWeights } from "../../core/network";
import { type OwnWeights, setWeights } from "../../fill/weights";
import { storage } from "../storage";

const KEY = "weights";

/** The bytes themselves: the file may be written again, and not every browser stores a Blob. */
type StoredWeights = Omit<OwnWeights, "url"> & { bytes: ArrayBuffer };

async function describe(url: string) {
  const { signal } = new AbortController();
  return (await network.ask(signal, (service) => service.call("describe", url))).value;
}

function addressOf(bytes: ArrayBuffer): string {
  return URL.createObjectURL(new Blob([bytes]));
}

/** Weights that do not load leave the earlier ones in place. */
export async function adoptWeights(file: File) {
  const bytes = await file.arrayBuffer();
  const url = addressOf(bytes);
  const about = { ...(await describe(url)), name: file.name };
  setWeights({ ...about, url });
  storage.save(KEY, () => [[KEY, { ...about, bytes } satisfies StoredWeights]]);
}

export function restoreWeights(records: Map<string, unknown>) {
  if (!records.has(KEY)) return;
  const { bytes, ...about } = records.get(KEY) as StoredWeights;
  setWeights({ ...about, url: addressOf(bytes) });
}

export function dropWeights() {
  setWeights(undefined);
  storage.save(KEY, () => [[KEY, undefined]]);
}

/** The card of the shipped weights that these stand in for. */
export async function shippedCard({ isInduction }: OwnWeights): Promise<Map<string, string>> {
  return (await describe(shippedWeights(isInduction ? "induction" : "auto"))).card;
}
