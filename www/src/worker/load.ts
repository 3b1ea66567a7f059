// Fetches files from hosts that may mislabel, compress or inflate them, and says what to change if it cannot.

import type { Progress } from "../core/protocol";
import type { BuildUrls } from "../core/site";

type Bytes = Uint8Array<ArrayBuffer>;

export const listeners: { onProgress?: (progress: Progress) => void } = {};
const REPORT_MS = 100;
/** Our own layer, and those that hosts add without saying so. */
const MAX_LAYERS = 3;

const opened = new Map<string, Promise<unknown>>();
/** After a failure, the browser's copy may be the bad one. */
let cache: RequestCache = "default";

/** Opens each thing once. One that fails is tried again when it is next needed. */
export function once<T>(key: string, open: () => Promise<T>): Promise<T> {
  const opening =
    opened.get(key) ??
    open().catch((error: unknown) => {
      opened.delete(key);
      cache = "reload";
      throw error;
    });
  opened.set(key, opening);
  return opening as Promise<T>;
}

export function fileError(url: string, problem: string, cause?: unknown): Error {
  return new Error(
    `${url.startsWith("blob:") ? "this file" : url.replace(/\?.*/, "")} ${problem}`,
    { cause },
  );
}

function unreachable(url: string, directive: string, cause: unknown): Error {
  const { origin } = new URL(url);
  const needs =
    origin === (globalThis as { origin?: string }).origin
      ? `that any Content-Security-Policy has ${directive} 'self'`
      : `that it is sent with Access-Control-Allow-Origin, and any Content-Security-Policy has ${directive} ${origin}`;
  return fileError(
    url,
    `could not be loaded. Check the connection, that it is there and whole, and ${needs}`,
    cause,
  );
}

async function download(url: string, size: number | undefined, isFresh: boolean): Promise<Bytes> {
  if (url.startsWith("file:"))
    return new Uint8Array(
      await process.getBuiltinModule("node:fs/promises").readFile(new URL(url)),
    );
  const response = await fetch(url, { cache: isFresh ? "no-cache" : cache }).catch(
    (cause: unknown) => {
      throw unreachable(url, "connect-src", cause);
    },
  );
  if (!response.ok) {
    const advice =
      "Check the address, that the whole folder was uploaded, and that the host serves files with this ending";
    throw fileError(url, `could not be loaded (${response.status}). ${advice}`);
  }
  const name = new URL(url).pathname.replace(/.*\//, "");
  const total = size ?? (Number(response.headers.get("content-length")) || undefined);
  let [loaded, reported] = [0, 0];
  // A body that is inflated on the way outgrows its stated length.
  const report = (isOver: boolean) =>
    listeners.onProgress?.({
      name,
      loaded,
      total: total && total >= loaded ? total : undefined,
      isOver,
    });
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, stream) {
      loaded += chunk.length;
      stream.enqueue(chunk);
      if (Date.now() - reported < REPORT_MS) return;
      reported = Date.now();
      report(false);
    },
  });
  try {
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  } catch (cause) {
    throw fileError(url, "was cut off on its way. Try again", cause);
  } finally {
    report(true);
  }
}

/** Its content, with every layer of gzip taken off. */
export async function loadBytes(
  url: string,
  { size, isFresh = false }: { size?: number; isFresh?: boolean } = {},
) {
  let bytes = await download(url, size, isFresh);
  if (bytes.length < 2) throw fileError(url, "is empty. Upload it again");
  for (let layer = 0; layer < MAX_LAYERS && bytes[0] === 0x1f && bytes[1] === 0x8b; layer++) {
    const inflated = new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")),
    );
    bytes = new Uint8Array(
      await inflated.arrayBuffer().catch((cause: unknown) => {
        throw fileError(url, "is damaged or cut off. Upload it again", cause);
      }),
    );
  }
  return bytes;
}

interface Glue {
  /** A file that is cut off may still parse, without it. */
  default?(source: { module_or_path: Bytes }): Promise<unknown>;
}

export function loadBuild({ glue, wasm }: BuildUrls): Promise<unknown> {
  return once(wasm, async () => {
    // A failed import is remembered for ever under its address, of which the fragment is part.
    const importing = import(/* @vite-ignore */ `${glue}#${Math.random()}`) as Promise<Glue>;
    const [exports, bytes] = await Promise.all([
      importing.catch((cause: unknown) => {
        throw unreachable(glue, "script-src", cause);
      }),
      loadBytes(wasm),
    ]);
    if (!exports.default) throw unreachable(glue, "script-src", undefined);
    await exports.default({ module_or_path: bytes }).catch((cause: unknown) => {
      const problem = /unsafe-eval|CSP/.test(String(cause))
        ? "may not run. The Content-Security-Policy needs script-src 'wasm-unsafe-eval'"
        : "is damaged, cut off or from another release. Upload all the files again";
      throw fileError(wasm, problem, cause);
    });
    return exports;
  });
}
