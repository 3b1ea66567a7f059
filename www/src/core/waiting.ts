export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Checks `holds` now, and after each "change" of the subject. */
export async function until(subject: EventTarget, holds: () => boolean, signal?: AbortSignal) {
  while (!holds() && !signal?.aborted) {
    const heard = new AbortController();
    await new Promise((resolve) => {
      subject.addEventListener("change", resolve, { signal: heard.signal });
      signal?.addEventListener("abort", resolve, { signal: heard.signal });
    });
    heard.abort();
  }
  signal?.throwIfAborted();
}

/** Stops waiting once the signal is aborted. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
