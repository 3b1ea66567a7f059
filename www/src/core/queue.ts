import { unlessAborted } from "./waiting";

/** Runs tasks one at a time, so that those which are outdated while they wait never start. */
export class Queue {
  #last: Promise<unknown> = Promise.resolve();

  /** Rejects as soon as the signal is aborted: a stale result is never returned. */
  run<T>(signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    const result = this.#last.then(async () => {
      signal.throwIfAborted();
      return task();
    });
    const forget = () => undefined;
    this.#last = result.then(forget, forget);
    return unlessAborted(result, signal);
  }
}
