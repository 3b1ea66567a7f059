// Starts `worker.js`: as a worker in a browser, and in this thread in Node.

import type { Connect, Order, Report } from "./protocol";
import { fileUrl } from "./site";

export interface Port {
  post(order: Order): void;
  end(): void;
}

interface Policy {
  createScriptURL(url: string): string;
}

/** An empty script is no error to a browser, and only its silence tells. */
const SILENCE_MS = 40_000;

let policy: Policy | undefined;
let started = 0;

/** For pages that require Trusted Types. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: Policy): Policy };
  };
  policy ??= trustedTypes?.createPolicy("showtell", { createScriptURL: (own) => own });
  return policy?.createScriptURL(url) ?? url;
}

function inThread(url: string, hear: (report: Report) => void, crash: (why: string) => void): Port {
  const loading = import(/* @vite-ignore */ /* webpackIgnore: true */ `${url}#${started++}`);
  const send = (loading as Promise<{ connect: Connect }>).then(({ connect }) => connect(hear));
  const fail = () => crash(`${url} could not be loaded`);
  return { post: (order) => void send.then((take) => take(order), fail), end: () => undefined };
}

export function spawn(
  name: string,
  hear: (report: Report) => void,
  crash: (why: string) => void,
): Port {
  const url = fileUrl("worker.js");
  if (typeof location === "undefined" || typeof Worker === "undefined")
    return inThread(url, hear, crash);
  if (location.protocol === "file:") {
    throw new Error(
      "a page that is opened as a file cannot run Showtell. Serve its folder, as `python3 -m http.server` does",
    );
  }
  // A worker's own script must come from the page's origin, but it may import from another.
  const { origin } = new URL(url);
  const isForeign = origin !== location.origin;
  const script = isForeign
    ? URL.createObjectURL(new Blob([`import ${JSON.stringify(url)};`], { type: "text/javascript" }))
    : url;
  const needs = isForeign
    ? `is sent with Access-Control-Allow-Origin, and that any Content-Security-Policy has worker-src blob: ${origin}`
    : "that any Content-Security-Policy has worker-src 'self'";
  const advice = `${url.replace(/\?.*/, "")} could not be started. Check that it is there and whole, ${isForeign ? "" : "and "}${needs}`;
  let worker: Worker;
  try {
    worker = new Worker(trusted(script), { type: "module", name });
  } catch (cause) {
    throw new Error(`${advice} and trusted-types showtell`, { cause });
  }
  let isRunning = false;
  const silence = setTimeout(() => isRunning || crash(advice), SILENCE_MS);
  worker.onmessage = ({ data }: MessageEvent<Report>) => {
    isRunning = true;
    hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    crash(isRunning ? event.message.replace(/^Uncaught (Error: )?/, "") : advice);
  };
  return {
    post: (order) => worker.postMessage(order),
    end() {
      clearTimeout(silence);
      worker.terminate();
      if (isForeign) URL.revokeObjectURL(script);
    },
  };
}
