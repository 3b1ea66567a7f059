/** An error as plain data, which survives the trip from a worker. */
export interface FailureData {
  message: string;
  /** "crash" means that the worker cannot be used again. Tables have kinds of their own. */
  kind?: string;
  sheets?: string[];
}

export class Failure extends Error {
  constructor(readonly data: FailureData) {
    super(data.message);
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

/** The library's messages start in lower case, and have no full stop. */
export function sentence(error: unknown): string {
  const { message } = failureData(error);
  if (/^\w+:\//.test(message)) return `The file ${message}.`;
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}
