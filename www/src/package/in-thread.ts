// Node has no web workers, so there `worker.js` runs in the calling thread.

import type { Connect } from "../core/protocol";
import { fileUrl } from "../core/site";
import type { Spawn } from "../core/spawn";

let started = 0;

export const inThread: Spawn = (_name, hear, crash) => {
  const url = fileUrl("worker.js");
  // Each fragment gives a fresh copy of the module, as a new worker would.
  const loading = import(/* @vite-ignore */ /* webpackIgnore: true */ `${url}#${started++}`);
  const send = (loading as Promise<{ connect: Connect }>).then(({ connect }) => connect(hear));
  const fail = () => crash(`${url} could not be loaded`);
  return { post: (order) => void send.then((take) => take(order), fail), end: () => undefined };
};
