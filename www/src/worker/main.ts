// `worker.js`: every service, each of which loads its wasm build on first use.

import { type FailureData, failureData } from "../core/failure";
import type { Call, Connect, Order, Report, Task } from "../core/protocol";
import { BUILD } from "../core/site";
import { unlessAborted } from "../core/waiting";
import { loadBuild } from "./builds";
import { listeners } from "./download";
import { unusable } from "./faults";
import { finder } from "./find";
import { networks } from "./network";
import { prior } from "./prior";
import { renewCode } from "./renew";
import { tables } from "./tables";

const services = { prior, tables, finder, networks };
export type Services = typeof services;

const IS_WORKER = "WorkerGlobalScope" in globalThis;
/** The page numbers its calls from 0. */
const NO_CALL = -1;

type Method = (this: Task<unknown>, ...args: unknown[]) => unknown;

async function answer({ build, service, urls, method, args }: Call, signal: AbortSignal) {
  if (build !== BUILD) throw unusable(import.meta.url, "it does not match the page's script");
  // The next call then shares this download, and does not wait to start another after it fails.
  const wasm = await unlessAborted(loadBuild(urls), signal);
  return (services[service] as unknown as Record<string, Method>)[method]?.apply(
    { wasm, signal },
    args,
  );
}

/** The page shows only the message, so the advice goes to the browser's console. */
async function explain(call: Call, error: unknown): Promise<FailureData> {
  const failure = failureData(error);
  if (!IS_WORKER) return failure;
  if (failure.advice) console.error(`Showtell: ${failure.advice}.`);
  if (failure.kind === "release") await renewCode(call);
  return failure;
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
      .catch(async (error: unknown) => report({ id, failure: await explain(order, error) }))
      .finally(() => running.delete(id));
  };
};

function reportCrash(error: unknown) {
  const failure = { message: failureData(error).message, kind: "crash" };
  self.postMessage({ id: NO_CALL, failure } satisfies Report);
}

if (IS_WORKER) {
  const take = connect((report) => self.postMessage(report));
  self.onmessage = ({ data }: MessageEvent<Order>) => take(data);
  self.postMessage("started");
  // Of an error that no call caught, the browser would give the page only its own wording.
  self.addEventListener("error", (event) => {
    event.preventDefault();
    reportCrash(event.error ?? event.message);
  });
  // A panic in asynchronous Rust leaves its promise open, and would leave the page waiting.
  self.onunhandledrejection = (event) => reportCrash(event.reason);
}
