// The cpu or the webgpu build, with the weights. It is given one request at a time.

import { Failure, failureData } from "../core/failure";
import type { FillEngine, FillReply, FillRequest } from "../core/fill-types";
import type { Backend } from "../core/network";
import { loadBuild, loadBytes } from "./load";
import { serve } from "./serve";

interface Network {
  fill(request: FillRequest, proceed: () => Promise<boolean>): Promise<FillReply>;
  serves(engine: FillEngine): boolean;
  card(): [key: string, text: string][];
  free(): void;
}

declare const GPUAdapter: {
  prototype: {
    requestDevice: (descriptor: unknown) => Promise<{ lost: Promise<{ message: string }> }>;
  };
};

let site: string;
let wasm: { Network: { load(weights: Uint8Array): Promise<Network> } };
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
  async fill(request: FillRequest, byOwn: boolean) {
    cancelled = false;
    try {
      const network = byOwn && own ? own : await shipped(request.engine);
      return await network.fill(request, proceed);
    } catch (error) {
      const { message } = failureData(error);
      const isDevice = message.startsWith("the network's device failed");
      throw isDevice ? new Failure({ message, kind: "crash" }) : error;
    }
  },
  cancel() {
    cancelled = true;
  },
};

export type NetworkService = typeof service;
serve(service);
