// What a worker has opened: each thing once, and again after a failure.

import { type Bytes, download } from "./download";

const opened = new Map<string, { edition: string; thing: Promise<unknown> }>();
/** After a failure, the browser's copy may be the bad one. */
let cache: RequestCache = "default";

export function distrustCache(): void {
  cache = "reload";
}

/** Opens each thing once. Another `edition` of it takes its place, and one that fails is forgotten. */
export function once<T>(key: string, open: () => Promise<T>, edition = ""): Promise<T> {
  const held = opened.get(key);
  if (held?.edition === edition) return held.thing as Promise<T>;
  const thing = open();
  opened.set(key, { edition, thing });
  thing.catch(() => {
    if (opened.get(key)?.thing === thing) opened.delete(key);
    distrustCache();
  });
  return thing;
}

export function loadBytes(url: string, size?: number): Promise<Bytes> {
  return download(url, { size, cache });
}
