// The find build. A pack is the address of a folder, a user's own file as a blob, or Figure 2.

import type { FindReply, FindRequest } from "../core/find-types";
import { FIGURE } from "../core/packs";
import type { Task } from "../core/protocol";
import { unlessAborted } from "../core/waiting";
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

async function load(wasm: Exports, url: string) {
  const listing = url.startsWith("blob:") ? undefined : await loadListing(url);
  const pack = new wasm.Pack(await (listing ? loadListed(url, listing.pack) : loadBytes(url)));
  return { pack, hasEncoder: Boolean(listing?.encoder), hasDecoder: Boolean(listing?.decoder) };
}

/** A download that stalls must not hold up the calls for other packs. */
function open({ wasm, signal }: Task<Exports>, url: string) {
  return unlessAborted(
    once(`pack ${url}`, () => load(wasm, url)),
    signal,
  );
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
    const { pack, ...networks } = await open(this, url);
    return { apis: pack.apis(), ...networks };
  },
  async find(this: Task<Exports>, url: string, request: FindRequest) {
    if (url === FIGURE) return this.wasm.findInFigure(request);
    return (await open(this, url)).pack.find(request);
  },
  /** A pack's bytes. `api` is for entries that name none. */
  async index(this: Task<Exports>, file: Blob, api: string) {
    const lines = (await file.text()).split(/\r\n?|\n/);
    return this.wasm.Pack.build(
      lines.flatMap((line, at) => (line.trim() ? [entry(line, at, api)] : [])),
    );
  },
};
