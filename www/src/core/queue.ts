/** Runs tasks one at a time, so that those which are outdated while they wait never start. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  /** Rejects if the signal is aborted before the task ends: a stale result is never returned. */
  run<T>(signal: AbortSignal, task: () => Promise<T>): Promise<T> {
    const result = this.last.then(async () => {
      signal.throwIfAborted();
      const value = await task();
      signal.throwIfAborted();
      return value;
    });
    this.last = result.catch(() => undefined);
    return result;
  }
}
