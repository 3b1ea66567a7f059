/** An error as plain data, which survives the trip from a worker. */
export interface FailureData {
  /** For whoever reads the page. */
  message: string;
  /** For whoever keeps the site: what to check or change. */
  advice?: string;
  /**
   * "crash": the worker cannot be used again. "device": nor can the network's device.
   * "release": some files may be out of date. Tables have kinds of their own.
   */
  kind?: string;
  sheets?: string[];
}

/** Its own message is for a programmer, and so holds the advice too. */
export class Failure extends Error {
  constructor(readonly data: FailureData) {
    super(data.advice ? `${data.message}. ${data.advice}` : data.message);
  }
}

export function failureData(error: unknown): FailureData {
  if (error instanceof Failure) return error.data;
  if (!(error instanceof Error)) return { message: String(error) };
  if (error instanceof WebAssembly.RuntimeError) {
    return { message: `Showtell stopped unexpectedly (${error.message})`, kind: "crash" };
  }
  const { message, kind, sheets } = error as FailureData;
  return { message, kind, sheets };
}

export function isCrash(error: unknown): boolean {
  return failureData(error).kind === "crash";
}

/** What a reader can do about a file that did not come, when the cause is not known. */
export function remedy(): string {
  // Node 20 has no navigator, and later ones have no `onLine`.
  return (globalThis as { navigator?: { onLine?: boolean } }).navigator?.onLine === false
    ? "You are offline. Try again once you are connected"
    : "Try again, and tell the site's owner if this lasts";
}

/** The library's messages start in lower case, and have no full stop. */
export function sentence(error: unknown): string {
  const { message } = failureData(error);
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}
