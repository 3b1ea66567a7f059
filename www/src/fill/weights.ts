import type { FillEngine } from "../core/fill-types";
import { network } from "../core/network";

/** What `trainer export` wrote for the user. */
export interface OwnWeights {
  name: string;
  url: string;
  isInduction: boolean;
  card: Map<string, string>;
}

export let ownWeights: OwnWeights | undefined;

/** The address of the user's weights, if they are for this engine. */
export function ownWeightsFor(engine: FillEngine): string | undefined {
  return ownWeights?.isInduction === (engine === "induction") ? ownWeights.url : undefined;
}

export function setWeights(weights: OwnWeights | undefined) {
  if (ownWeights) URL.revokeObjectURL(ownWeights.url);
  ownWeights = weights;
  network.dispatchEvent(new Event("switch"));
}
