import type { FillEngine } from "../core/fill-types";
import { network, shippedWeights } from "../core/network";

/** What `trainer export` wrote for the user. */
export interface OwnWeights {
  name: string;
  url: string;
  isInduction: boolean;
  card: Map<string, string>;
  shippedCard: Map<string, string>;
}

export let ownWeights: OwnWeights | undefined;

/** The address of the user's weights, if they are for this engine. */
export function ownWeightsFor(engine: FillEngine): string | undefined {
  return ownWeights?.isInduction === (engine === "induction") ? ownWeights.url : undefined;
}

/** Weights that do not load leave the earlier ones in place. */
export async function adoptWeights(file: File) {
  const [url, { signal }] = [URL.createObjectURL(file), new AbortController()];
  const describe = async (weights: string) =>
    (await network.ask(signal, (service) => service.call("describe", weights))).value;
  const own = await describe(url);
  const shipped = await describe(shippedWeights(own.isInduction ? "induction" : "auto"));
  setWeights({ ...own, name: file.name, url, shippedCard: shipped.card });
}

export function setWeights(weights: OwnWeights | undefined) {
  if (ownWeights) URL.revokeObjectURL(ownWeights.url);
  ownWeights = weights;
  network.dispatchEvent(new Event("switch"));
}
