// `worker.js`: every service, each of which loads its wasm build on first use.

import { failureData } from "../core/failure";
import type { Call, Connect, Order, Task } from "../core/protocol";
import { BUILD } from "../core/site";
import { finder } from "./find";
import { listeners, loadBuild } from "./load";
import { networks } from "./network";
import { prior } from "./prior";
import { tables } from "./tables";

const services = { prior, tables, finder, networks };
export type Services = typeof services;

type Method = (this: Task<unknown>, ...args: unknown[]) => unknown;

async function answer({ build, service, urls, method, args }: Call, signal: AbortSignal) {
  if (build !== BUILD) {
    throw new Error(
      "Showtell's script and its worker are from different releases. Reload the page; if that does not help, the site must upload all its files again, and cache showtell.js only briefly",
    );
  }
  const wasm = await loadBuild(urls);
  signal.throwIfAborted();
  return (services[service] as unknown as Record<string, Method>)[method]?.apply(
    { wasm, signal },
    args,
  );
}

export const connect: Connect = (report) => {
  const running = new Map<number, AbortController>();
  listeners.onProgress = (progress) => report({ progress });
  return (order) => {
    if ("cancel" in order) return running.get(order.cancel)?.abort();
    const [{ id }, control] = [order, new AbortController()];
    running.set(id, control);
    void answer(order, control.signal)
      .then((value) => report({ id, value }))
      .catch((error: unknown) => report({ id, failure: failureData(error) }))
      .finally(() => running.delete(id));
  };
};

if ("WorkerGlobalScope" in globalThis) {
  const take = connect((report) => self.postMessage(report));
  self.onmessage = ({ data }: MessageEvent<Order>) => take(data);
  // A panic in asynchronous Rust leaves its promise open, and would leave the page waiting.
  self.onunhandledrejection = (event) => reportError(event.reason);
}
