// The cpu or the webgpu build, with Fill's weights and a pack's networks.

import type { Question } from "../core/column-types";
import type { BranchAttention, FillEngine, FillReply, FillRequest } from "../core/fill-types";
import type { FindReply, FindRequest } from "../core/find-types";
import type { Task, Trial } from "../core/protocol";
import { Asked, type Phraser } from "./column";
import { probeGpu } from "./gpu";
import { loadBytes, once } from "./load";
import { type Listed, type Listing, loadListed, oncePerListing } from "./packs";
import {
  expectAlike,
  fastestRun,
  fillScores,
  findScores,
  lengthened,
  LONG_FILL,
  type Scores,
  USUAL_FILL,
} from "./trial";

interface Network {
  fill(request: FillRequest, signal: AbortSignal): Promise<FillReply>;
  attend(request: FillRequest, program: string, signal: AbortSignal): Promise<BranchAttention[]>;
  serves(engine: FillEngine): boolean;
  card(): [key: string, text: string][];
}

interface Finder {
  find(request: FindRequest, signal: AbortSignal): Promise<FindReply>;
}

type Networks = Task<
  Phraser & {
    Network: { load(weights: Uint8Array): Promise<Network> };
    Finder: { load(pack: Uint8Array, decoder?: Uint8Array, encoder?: Uint8Array): Promise<Finder> };
    /** Only the webgpu build has it. */
    crashOnLostDevice(): Promise<void>;
  }
>;

const NO_DECODER =
  "this pack has no decoder, which `trainer index --neural` makes. Choose another engine";

function networkOf({ wasm }: Networks, weights: string) {
  return once(weights, async () => wasm.Network.load(await loadBytes(weights)));
}

async function openFinder({ wasm }: Networks, folder: string, listing: Listing, isNeural: boolean) {
  const { pack, decoder, encoder } = listing;
  if (isNeural && !decoder) throw new Error(NO_DECODER);
  const load = (file?: Listed) => Promise.resolve(file && loadListed(folder, file));
  const files = await Promise.all([
    loadListed(folder, pack),
    load(decoder),
    load(isNeural ? undefined : encoder),
  ]);
  return wasm.Finder.load(...files);
}

function finderOf(task: Networks, folder: string, isNeural: boolean): Promise<Finder> {
  if (!folder.endsWith("/")) throw new Error(NO_DECODER);
  return oncePerListing(isNeural ? "decoder" : "networks", folder, (listing) =>
    openFinder(task, folder, listing, isNeural),
  );
}

async function fill(task: Networks, weights: string, request: FillRequest) {
  return (await networkOf(task, weights)).fill(request, task.signal);
}

async function find(task: Networks, folder: string, request: FindRequest) {
  return (await finderOf(task, folder, request.engine === "neural")).find(request, task.signal);
}

async function scoreLongInput(task: Networks, trial: Trial): Promise<Scores> {
  return "weights" in trial
    ? fillScores(await fill(task, trial.weights, LONG_FILL))
    : findScores(await find(task, trial.pack, lengthened(trial.request)));
}

export const networks = {
  /** Any call loads the build, and this does no more. */
  start() {},
  probeGpu,
  knownAnswer(this: Networks, trial: Trial) {
    return scoreLongInput(this, trial);
  },
  /** The first call to the webgpu build. `known` is the cpu build's answer. */
  async check(this: Networks, trial: Trial, known: Scores) {
    await this.wasm.crashOnLostDevice();
    expectAlike(await scoreLongInput(this, trial), known);
  },
  time(this: Networks, trial: Trial) {
    return fastestRun(() =>
      "weights" in trial
        ? fill(this, trial.weights, USUAL_FILL)
        : find(this, trial.pack, trial.request),
    );
  },
  async describe(this: Networks, weights: string) {
    const network = await networkOf(this, weights);
    return { isInduction: network.serves("induction"), card: new Map(network.card()) };
  },
  fill(this: Networks, weights: string, request: FillRequest) {
    return fill(this, weights, request);
  },
  async learn(this: Networks, weights: string, question: Question) {
    const asked = new Asked(question, this.wasm);
    return asked.learned(await fill(this, weights, asked.request));
  },
  async attend(this: Networks, weights: string, question: Question, program: string) {
    const { request } = new Asked(question, this.wasm);
    const network = await networkOf(this, weights);
    return network.attend(request, program, this.signal);
  },
  find(this: Networks, folder: string, request: FindRequest) {
    return find(this, folder, request);
  },
};
