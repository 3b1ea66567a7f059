// The cpu or the webgpu build, with the weights. It is given one request at a time.

import { Failure, failureData } from "../core/failure";
import type { FillReply, FillRequest } from "../core/fill-types";
import type { Backend } from "../core/network";
import { loadBuild, loadBytes } from "./load";
import { serve } from "./serve";

interface Network {
  fill(request: FillRequest, proceed: () => Promise<boolean>): Promise<FillReply>;
}

declare const GPUAdapter: {
  prototype: {
    requestDevice: (descriptor: unknown) => Promise<{ lost: Promise<{ message: string }> }>;
  };
};

let network: Network;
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

const service = {
  async start(root: string, backend: Backend) {
    if (backend === "webgpu") crashOnLostDevice();
    const [wasm, weights] = await Promise.all([
      loadBuild<{ Network: { load(weights: Uint8Array): Promise<Network> } }>(root, backend),
      loadBytes(root, "models/fill.weights"),
    ]);
    network = await wasm.Network.load(weights);
  },
  async fill(request: FillRequest) {
    cancelled = false;
    try {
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
