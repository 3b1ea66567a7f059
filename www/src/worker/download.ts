// Fetches a file from a host that may mislabel it, compress it, inflate it or go silent.

import type { Progress } from "../core/protocol";
import { damaged, interrupted, refused, unreachable } from "./faults";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Download {
  /** In bytes, for a host that does not say. */
  size?: number;
  cache?: RequestCache;
}

/** A download that gets no byte for this long is given up. */
export const SILENCE_MS = 20_000;
const REPORT_MS = 100;
const GZIP_MAGIC = [0x1f, 0x8b];
/** Showtell's own, and that of a host which gzips every file and sends no `Content-Encoding`. */
const MAX_GZIP_LAYERS = 2;

export const listeners: { onProgress?: (progress: Progress) => void } = {};

/** Follows one download: it reports the progress, and aborts after a silence. */
class Meter {
  total?: number;
  private loaded = 0;
  private reportedAt = 0;
  private timer?: ReturnType<typeof setTimeout>;
  private readonly silence = new AbortController();
  readonly signal = this.silence.signal;

  constructor(private readonly url: string) {
    this.waitAgain();
  }

  hear(byteCount: number) {
    this.loaded += byteCount;
    this.waitAgain();
    if (Date.now() - this.reportedAt >= REPORT_MS) this.report(false);
  }

  end() {
    clearTimeout(this.timer);
    this.report(true);
  }

  private waitAgain() {
    clearTimeout(this.timer);
    // Bytes may have come while a long search held the thread, so they get one turn to be heard.
    const giveUp = () => (this.timer = setTimeout(() => this.silence.abort(), REPORT_MS));
    this.timer = setTimeout(giveUp, SILENCE_MS);
  }

  private report(isOver: boolean) {
    const { loaded, total = 0 } = this;
    const name = new URL(this.url).pathname.replace(/.*\//, "");
    this.reportedAt = Date.now();
    // A body that is inflated on the way outgrows its stated length.
    const isKnown = total > 0 && total >= loaded;
    listeners.onProgress?.({ name, loaded, total: isKnown ? total : undefined, isOver });
  }
}

function readBody({ body }: Response, meter: Meter): Promise<ArrayBuffer> {
  const counter = new TransformStream<Bytes, Bytes>({
    transform(chunk, stream) {
      meter.hear(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(body?.pipeThrough(counter)).arrayBuffer();
}

async function fetchBytes(url: string, { size, cache }: Download): Promise<Bytes> {
  const meter = new Meter(url);
  try {
    const response = await fetch(url, { cache, signal: meter.signal }).catch(() => {
      throw meter.signal.aborted ? interrupted(url) : unreachable(url, "connect-src");
    });
    if (!response.ok) throw refused(url, response.status);
    meter.total = size ?? Number(response.headers.get("content-length"));
    const body = await readBody(response, meter).catch(() => {
      throw interrupted(url);
    });
    return new Uint8Array(body);
  } finally {
    meter.end();
  }
}

async function readFile(url: string): Promise<Bytes> {
  return new Uint8Array(await process.getBuiltinModule("node:fs/promises").readFile(new URL(url)));
}

function isGzipped(bytes: Bytes): boolean {
  return GZIP_MAGIC.every((byte, at) => bytes[at] === byte);
}

async function inflate(sent: Bytes): Promise<Bytes> {
  let bytes = sent;
  // By the content, as neither a file's name nor its headers say what a host has done to it.
  for (let layer = 0; layer < MAX_GZIP_LAYERS && isGzipped(bytes); layer++) {
    const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
  }
  return bytes;
}

/** A file's content, inflated. */
export async function download(url: string, options: Download = {}): Promise<Bytes> {
  const sent = await (url.startsWith("file:") ? readFile(url) : fetchBytes(url, options));
  if (sent.length === 0) throw damaged(url);
  return inflate(sent).catch(() => {
    throw damaged(url);
  });
}
