// Loads a wasm build, and the glue that wasm-bindgen wrote for it.

import type { BuildUrls } from "../core/site";
import { type Bytes, download, SILENCE_MS } from "./download";
import { forbidden, interrupted, unreachable, unusable } from "./faults";
import { loadBytes, once } from "./load";

interface Glue {
  /** A file that is cut off may still parse, without it. */
  default?: (source: { module_or_path: Bytes }) => Promise<unknown>;
}

/** The magic number and the version, which make a whole module. */
const EMPTY_MODULE = new TextEncoder().encode("\0asm\x01\0\0\0");

const tried = new Set<string>();

/** Gives nothing if it fails. */
function importGlue(glue: string): Promise<Glue | undefined> {
  // An import that failed or hangs is remembered under its address, so a retry needs a new one.
  const mark = tried.has(glue) && glue.startsWith("http") ? "&retry=" : "#";
  tried.add(glue);
  const importing = import(/* @vite-ignore */ `${glue}${mark}${Math.random()}`) as Promise<Glue>;
  return importing.catch(() => undefined);
}

/** An import cannot be aborted, and shows no progress. */
function unlessSilent<T>(importing: Promise<T>, url: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(interrupted(url)), SILENCE_MS);
    void importing.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A failed import does not say why, but a download of the same file does. */
async function blameGlue(glue: string): Promise<never> {
  await download(glue, { cache: "reload" });
  throw unreachable(glue, "script-src");
}

async function openBuild({ glue, wasm }: BuildUrls): Promise<Glue> {
  const importing = importGlue(glue);
  const bytes = await loadBytes(wasm);
  // The glue is far smaller, so by now it is late.
  const exports = await unlessSilent(importing, glue);
  if (!exports?.default) return blameGlue(glue);
  await WebAssembly.compile(EMPTY_MODULE).catch(() => {
    throw forbidden(wasm);
  });
  await exports.default({ module_or_path: bytes }).catch((cause: unknown) => {
    throw unusable(wasm, cause);
  });
  return exports;
}

export function loadBuild(urls: BuildUrls): Promise<unknown> {
  return once(urls.wasm, () => openBuild(urls));
}
