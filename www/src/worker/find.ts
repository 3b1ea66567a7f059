// The find build. A pack is the address of a folder, a user's own file as a blob, or Figure 2.

import { isCrash } from "../core/failure";
import type { FindReply, FindRequest } from "../core/find-types";
import { FIGURE } from "../core/packs";
import type { Task } from "../core/protocol";
import { unlessAborted } from "../core/waiting";
import { unusable } from "./faults";
import { loadBytes, once } from "./load";
import { type Listing, listedUrl, loadListed, oncePerListing } from "./packs";
import { PackInParts, type PartialPack } from "./parts";

interface Pack {
  apis(): string[];
  find(request: FindRequest): FindReply | Promise<FindReply>;
}

interface Exports {
  PartialPack: new (head: Uint8Array) => PartialPack;
  Pack: {
    new (bytes: Uint8Array): Pack;
    build(entries: unknown[], lineNumbers: Uint32Array): Uint8Array<ArrayBuffer>;
  };
  findInFigure(request: FindRequest): FindReply;
}

interface Opened {
  pack: Pack;
  hasEncoder: boolean;
  hasDecoder: boolean;
}

async function openOwnFile(wasm: Exports, url: string): Promise<Opened> {
  return { pack: new wasm.Pack(await loadBytes(url)), hasEncoder: false, hasDecoder: false };
}

async function openFolder(wasm: Exports, folder: string, listing: Listing): Promise<Opened> {
  const { head } = listing;
  const file = head ?? listing.pack;
  const bytes = await loadListed(folder, file);
  const [hasEncoder, hasDecoder] = [Boolean(listing.encoder), Boolean(listing.decoder)];
  try {
    const pack = head
      ? new PackInParts(new wasm.PartialPack(bytes), folder, head.crc32)
      : new wasm.Pack(bytes);
    return { pack, hasEncoder, hasDecoder };
  } catch (cause) {
    throw isCrash(cause) ? cause : unusable(listedUrl(folder, file), cause);
  }
}

/** A download that stalls must not hold up the calls for other packs. */
function open({ wasm, signal }: Task<Exports>, url: string): Promise<Opened> {
  const opening = url.startsWith("blob:")
    ? once(`pack ${url}`, () => openOwnFile(wasm, url))
    : oncePerListing("pack", url, (listing) => openFolder(wasm, url, listing));
  return unlessAborted(opening, signal);
}

function entry(line: string, number: number, api: string): unknown {
  try {
    return { api, ...(JSON.parse(line) as object) };
  } catch (cause) {
    throw new Error(`line ${number} is not JSON. Give a pack.bin, or entries as JSON Lines`, {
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
    const { pack } = await open(this, url);
    return unlessAborted(Promise.resolve(pack.find(request)), this.signal);
  },
  /** A pack's bytes. `api` is for entries that name none. */
  async index(this: Task<Exports>, file: Blob, api: string) {
    const lines = (await file.text()).split(/\r\n?|\n/);
    const numbers = lines.flatMap((line, at) => (line.trim() ? at + 1 : []));
    const entries = numbers.map((number) => entry(lines[number - 1] ?? "", number, api));
    return this.wasm.Pack.build(entries, Uint32Array.from(numbers));
  },
};
