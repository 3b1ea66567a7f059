import { Network } from "../core/network";
import type { Trial } from "../core/protocol";
import type { Service } from "../core/services";

const networks = new Map<Network["choice"], Network>();

/** The page falls back from WebGPU and says so. A caller who named it could not tell, and gets an error. */
export async function onBackend<T>(
  backend: Network["choice"],
  signal: AbortSignal,
  call: (service: Service<"networks">) => Promise<T>,
  trial?: Trial,
): Promise<T> {
  const network = networks.get(backend) ?? new Network(backend);
  networks.set(backend, network);
  const callOnChosen = (service: Service<"networks">) => {
    if (backend !== "webgpu" || service.build === "webgpu") return call(service);
    // So that the next call tries WebGPU afresh.
    if (networks.get(backend) === network) networks.delete(backend);
    throw new Error(network.note);
  };
  return (await network.ask(signal, callOnChosen, trial)).value;
}
