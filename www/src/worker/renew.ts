import type { Call } from "../core/protocol";
import { SILENCE_MS } from "./download";

/** Replaces the browser's copies of the worker's code, which a reload of the page would leave. */
export async function renewCode({ urls }: Call): Promise<void> {
  const signal = AbortSignal.timeout(SILENCE_MS);
  const renew = async (url: string) => (await fetch(url, { cache: "reload", signal })).blob();
  const files = [import.meta.url, urls.glue, urls.wasm];
  await Promise.allSettled(files.map(renew));
}
