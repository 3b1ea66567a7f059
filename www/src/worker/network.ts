// The cpu or the webgpu build, with Fill's weights and a pack's networks.

import type { Question } from "../core/column-types";
import { Failure, failureData } from "../core/failure";
import type { FillEngine, FillReply, FillRequest } from "../core/fill-types";
import type { FindReply, FindRequest } from "../core/find-types";
import type { Task } from "../core/protocol";
import type { Backend } from "../core/site";
import { Asked, type Phraser } from "./column";
import { loadBytes, once } from "./load";
import { type Listed, loadListed, loadListing } from "./packs";

type Proceed = () => Promise<boolean>;

interface Network {
  fill(request: FillRequest, proceed: Proceed): Promise<FillReply>;
  serves(engine: FillEngine): boolean;
  card(): [key: string, text: string][];
}

interface Finder {
  find(request: FindRequest, proceed: Proceed): Promise<FindReply>;
}

type Networks = Task<
  Phraser & {
    Network: { load(weights: Uint8Array): Promise<Network> };
    Finder: { load(pack: Uint8Array, decoder?: Uint8Array, encoder?: Uint8Array): Promise<Finder> };
  }
>;

declare const GPUAdapter: {
  prototype: {
    requestDevice: (descriptor: unknown) => Promise<{ lost: Promise<{ message: string }> }>;
  };
};

/** What is loaded belongs to one build. */
let started: Backend | undefined;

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

/** Lets a waiting cancellation in. Nested timers would cost 4 ms a step. */
function proceed({ signal }: Networks): Proceed {
  return () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve(!signal.aborted);
      };
      port2.postMessage(null);
    });
}

/** A failure of the device ends the worker, so that the CPU can take over. */
function blameDevice(error: unknown): never {
  const { message } = failureData(error);
  throw message.startsWith("the network's device failed")
    ? new Failure({ message, kind: "crash" })
    : error;
}

function networkOf({ wasm }: Networks, weights: string) {
  return once(`${started ?? ""} ${weights}`, async () =>
    wasm.Network.load(await loadBytes(weights)).catch(blameDevice),
  );
}

function finderOf({ wasm }: Networks, folder: string, isNeural: boolean) {
  return once(`${started ?? ""} ${String(isNeural)} ${folder}`, async () => {
    const { pack, decoder, encoder } = folder.endsWith("/") ? await loadListing(folder) : {};
    if (!pack || (isNeural && !decoder)) {
      throw new Error(
        "this pack has no decoder, which `trainer index --neural` makes. Choose another engine",
      );
    }
    const load = (file?: Listed) => Promise.resolve(file && loadListed(folder, file));
    const files = await Promise.all([
      loadListed(folder, pack),
      load(decoder),
      load(isNeural ? undefined : encoder),
    ]);
    return wasm.Finder.load(...files).catch(blameDevice);
  });
}

async function fill(task: Networks, weights: string, request: FillRequest) {
  return (await networkOf(task, weights)).fill(request, proceed(task)).catch(blameDevice);
}

export const networks = {
  start(backend: Backend) {
    if (backend === "webgpu") crashOnLostDevice();
    started = backend;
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
  async find(this: Networks, folder: string, request: FindRequest) {
    const finder = await finderOf(this, folder, request.engine === "neural");
    return finder.find(request, proceed(this)).catch(blameDevice);
  },
};
