// The messages between the page and a worker.

import type { FailureData } from "./failure";
import type { FindRequest } from "./find-types";
import type { BuildUrls } from "./site";

export type ServiceName = "prior" | "tables" | "finder" | "networks";

/** A worker keeps only caches, so each call says all that it needs, and can be made again. */
export interface Call {
  id: number;
  /** The page's `BUILD`. */
  build: string;
  service: ServiceName;
  urls: BuildUrls;
  method: string;
  args: unknown[];
}

export type Order = Call | { cancel: number };

/** What a service's methods get as `this`. */
export interface Task<Exports> {
  wasm: Exports;
  signal: AbortSignal;
}

/** The network on which the back ends are compared: Fill's, or a pack's with a request that it has answered. */
export type Trial = { weights: string } | { pack: string; request: FindRequest };

export interface Progress {
  name: string;
  loaded: number;
  total?: number;
  isOver: boolean;
}

export type Outcome = { id: number; value: unknown } | { id: number; failure: FailureData };
export type Report = Outcome | { progress: Progress };

/** Gives the function that takes the page's orders. */
export type Connect = (report: (report: Report) => void) => (order: Order) => void;
