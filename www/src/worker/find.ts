// The find build. A pack is the address of a folder, a user's own file as a blob, or Figure 2.

import type { FindReply, FindRequest } from "../core/find-types";
import { FIGURE } from "../core/packs";
import type { Task } from "../core/protocol";
import { loadBytes, once } from "./load";
import { loadListed, loadListing } from "./packs";

interface Pack {
  apis(): string[];
  find(request: FindRequest): FindReply;
}

interface Exports {
  Pack: { new (bytes: Uint8Array): Pack; build(entries: unknown[]): Uint8Array<ArrayBuffer> };
  findInFigure(request: FindRequest): FindReply;
}

function open(wasm: Exports, url: string) {
  return once(`pack ${url}`, async () => {
    const listing = url.startsWith("blob:") ? undefined : await loadListing(url);
    const pack = new wasm.Pack(await (listing ? loadListed(url, listing.pack) : loadBytes(url)));
    return {
      pack,
      apis: pack.apis(),
      hasEncoder: Boolean(listing?.encoder),
      hasDecoder: Boolean(listing?.decoder),
    };
  });
}

function entry(line: string, at: number, api: string): unknown {
  try {
    return { api, ...(JSON.parse(line) as object) };
  } catch (cause) {
    throw new Error(`line ${at + 1} is not JSON. Give a pack.bin, or entries as JSON Lines`, {
      cause,
    });
  }
}

export const finder = {
  async describe(this: Task<Exports>, url: string) {
    if (url === FIGURE) return { apis: [], hasEncoder: false, hasDecoder: false };
    const { apis, hasEncoder, hasDecoder } = await open(this.wasm, url);
    return { apis, hasEncoder, hasDecoder };
  },
  async find(this: Task<Exports>, url: string, request: FindRequest) {
    if (url === FIGURE) return this.wasm.findInFigure(request);
    const { pack } = await open(this.wasm, url);
    this.signal.throwIfAborted();
    return pack.find(request);
  },
  /** A pack's bytes. `api` is for entries that name none. */
  async index(this: Task<Exports>, file: Blob, api: string) {
    const lines = (await file.text()).split(/\r\n?|\n/);
    return this.wasm.Pack.build(
      lines.flatMap((line, at) => (line.trim() ? [entry(line, at, api)] : [])),
    );
  },
};
