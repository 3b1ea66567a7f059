// Starts `worker.js` as a worker.

import { remedy } from "./failure";
import type { Order, Report } from "./protocol";
import { fileUrl } from "./site";

export interface Port {
  post(order: Order): void;
  end(): void;
}

export type Spawn = typeof spawn;

interface Policy {
  createScriptURL(url: string): string;
}

/** A script that is empty or never arrives is no error to a browser, and only its silence tells. */
const SILENCE_MS = 20_000;

let policy: Policy | undefined;

/** For pages that require Trusted Types. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: Policy): Policy };
  };
  policy ??= trustedTypes?.createPolicy("showtell", { createScriptURL: (own) => own });
  return policy?.createScriptURL(url) ?? url;
}

export function spawn(
  name: string,
  hear: (report: Report) => void,
  crash: (why: string) => void,
): Port {
  const url = fileUrl("worker.js");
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
    ? `blob: ${origin}. It must be sent with Access-Control-Allow-Origin`
    : "'self'";
  /** Gives the reader's message. A browser does not say which of these was the cause. */
  const failToStart = () => {
    console.error(
      `Showtell: ${url}: check that it is there and whole, that any Trusted Types allow showtell, and that any Content-Security-Policy has worker-src ${needs}.`,
    );
    return `Showtell could not be loaded. ${remedy()}`;
  };
  let worker: Worker;
  try {
    worker = new Worker(trusted(script), { type: "module", name });
  } catch (cause) {
    throw new Error(failToStart(), { cause });
  }
  let isRunning = false;
  const silence = setTimeout(() => isRunning || crash(failToStart()), SILENCE_MS);
  worker.onmessage = ({ data }: MessageEvent<Report | "started">) => {
    isRunning = true;
    if (data !== "started") hear(data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    crash(isRunning ? event.message : failToStart());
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
