// Where Showtell's own files are. Each entry point says so before anything is asked.

import type { Spawn } from "./spawn";

/** A hash of the code, which the bundler fills in. Files of two builds do not mix. */
declare const SHOWTELL_BUILD: string;
export const BUILD = SHOWTELL_BUILD;

export type Backend = "cpu" | "webgpu";
export type Build = "find" | "fill" | "tables" | Backend;

interface Site {
  /** The address of a file such as `worker.js`, `find.wasm.gz` or `fill.weights`. */
  locate: (file: string) => string;
  /** The address of `showtell.js`, which alone has no hash in it. */
  script?: string;
  /** How `worker.js` is started where there are no web workers. */
  spawn?: Spawn;
  /** Whether each service has a worker to itself, so that none waits for another. */
  isSpread: boolean;
  /** Holds a call back while the files that it needs are being made. Only the playground has it. */
  untilCallable?: (build: Build, args: unknown[], signal?: AbortSignal) => Promise<void>;
}

export const site: Site = {
  locate: (file) => file,
  isSpread: false,
};

/** With the build in its address, so that no cache gives another build's file. */
export function fileUrl(file: string): string {
  const url = new URL(site.locate(file));
  if (url.protocol.startsWith("http")) url.search += `${url.search && "&"}build=${BUILD}`;
  return url.href;
}

export function buildUrls(build: Build) {
  return { glue: fileUrl(`${build}.js`), wasm: fileUrl(`${build}.wasm.gz`) };
}

export type BuildUrls = ReturnType<typeof buildUrls>;
