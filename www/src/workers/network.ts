// The cpu or the webgpu build, with the weights and the pack's networks. It is given one request at a time.

import { Failure, failureData } from "../core/failure";
import type { FillEngine, FillReply, FillRequest } from "../core/fill-types";
import type { FindEngine, FindReply, FindRequest } from "../core/find-types";
import type { Backend } from "../core/network";
import { loadBuild, loadBytes, loadNetworks, PACK } from "./load";
import { serve } from "./serve";

interface Network {
  fill(request: FillRequest, proceed: () => Promise<boolean>): Promise<FillReply>;
  serves(engine: FillEngine): boolean;
  card(): [key: string, text: string][];
  free(): void;
}

interface Finder {
  find(request: FindRequest, proceed: () => Promise<boolean>): Promise<FindReply>;
}

declare const GPUAdapter: {
  prototype: {
    requestDevice: (descriptor: unknown) => Promise<{ lost: Promise<{ message: string }> }>;
  };
};

let site: string;
let wasm: {
  Network: { load(weights: Uint8Array): Promise<Network> };
  Finder: { load(pack: Uint8Array, decoder?: Uint8Array, encoder?: Uint8Array): Promise<Finder> };
};
let finder: { networks: string[]; loaded: Finder } | undefined;
let own: Network | undefined;
const loaded = new Map<string, Network>();
let cancelled = false;

/** The device is made inside the wasm, so this is the one place to hear of its loss. */
function crashOnLostDevice() {
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    void device.lost.then(({ message }) =>
      reportError(new Error(`the device was lost: ${message}`)),
    );
    return device;
  };
}

/** Lets a waiting `cancel` in. Nested timers would cost 4 ms a step. */
function proceed(): Promise<boolean> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve(!cancelled);
    };
    port2.postMessage(null);
  });
}

/** Induction has weights of its own, which few need. */
async function shipped(engine: FillEngine): Promise<Network> {
  const path = `models/${engine === "induction" ? engine : "fill"}.weights`;
  const network = loaded.get(path) ?? (await wasm.Network.load(await loadBytes(site, path)));
  loaded.set(path, network);
  return network;
}

async function finderFor(engine: FindEngine): Promise<Finder> {
  const needed = engine === "neural" ? "decoder.bin" : "encoder.bin";
  if (finder?.networks.includes(needed)) return finder.loaded;
  const networks = await loadNetworks(site);
  if (!networks.includes(needed)) {
    const advice = "`cargo xtask serve` makes it after its builds. Choose another engine";
    throw new Error(`the pack has no ${needed.replace(".bin", "")} yet: ${advice}`);
  }
  const load = (name: string) => loadBytes(site, `${PACK}/${name}`);
  const held = async (name: string) => (networks.includes(name) ? load(name) : undefined);
  const files = await Promise.all([load("pack.bin"), held("decoder.bin"), held("encoder.bin")]);
  finder = { networks, loaded: await wasm.Finder.load(...files) };
  return finder.loaded;
}

/** A failure of the device ends the worker, so that the CPU can take over. */
async function answer<Reply>(compute: () => Promise<Reply>): Promise<Reply> {
  cancelled = false;
  try {
    return await compute();
  } catch (error) {
    const { message } = failureData(error);
    const isDevice = message.startsWith("the network's device failed");
    throw isDevice ? new Failure({ message, kind: "crash" }) : error;
  }
}

const service = {
  async start(root: string, backend: Backend) {
    if (backend === "webgpu") crashOnLostDevice();
    site = root;
    wasm = await loadBuild(root, backend);
    await shipped("auto");
  },
  /** Weights that do not load leave the earlier ones in place. */
  async adopt(weights: Uint8Array) {
    const network = await wasm.Network.load(weights);
    const isInduction = network.serves("induction");
    const peer = await shipped(isInduction ? "induction" : "auto");
    own?.free();
    own = network;
    return { isInduction, card: new Map(own.card()), shippedCard: new Map(peer.card()) };
  },
  fill: (request: FillRequest, byOwn: boolean) =>
    answer(async () => (byOwn && own ? own : await shipped(request.engine)).fill(request, proceed)),
  find: (request: FindRequest) =>
    answer(async () => (await finderFor(request.engine)).find(request, proceed)),
  cancel() {
    cancelled = true;
  },
};

export type NetworkService = typeof service;
serve(service);
