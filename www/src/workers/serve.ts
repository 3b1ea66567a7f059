import { failureData } from "../core/failure";
import type { Call, Outcome } from "../core/protocol";

/** Answers the page's calls with the methods of `service`. */
export function serve(service: object) {
  const methods = service as Record<string, (...args: unknown[]) => unknown>;
  self.onmessage = async ({ data: { id, method, args } }: MessageEvent<Call>) => {
    try {
      self.postMessage({ id, value: await methods[method]?.(...args) } satisfies Outcome);
    } catch (error) {
      self.postMessage({ id, failure: failureData(error) } satisfies Outcome);
    }
  };
  // A panic in asynchronous Rust leaves its promise open, and would leave the page waiting.
  self.onunhandledrejection = (event) => reportError(event.reason);
}
