// The messages between the page and a worker.

import type { FailureData } from "./failure";

/** `start` comes first, with the address of the site's static files. */
export interface Service {
  start(root: string): Promise<unknown>;
}

export interface Call {
  id: number;
  method: string;
  args: unknown[];
}

export type Outcome = { id: number; value: unknown } | { id: number; failure: FailureData };
