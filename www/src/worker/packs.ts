// A pack's folder, as `pack.json` lists it. The folder may be replaced while a page is open.

import { type Bytes, download } from "./download";
import { notAListing, unusable } from "./faults";
import { loadBytes, once } from "./load";

export interface Listed {
  path: string;
  bytes: number;
  crc32: number;
}

export interface Listing {
  version: number;
  pack: Listed;
  /** Of a large pack that is also there in parts. */
  head?: Listed;
  decoder?: Listed;
  encoder?: Listed;
}

const VERSION = 1;
/** How long a host's list is trusted, and how long a search then waits to hear of a newer one. */
const [TRUST_MS, PATIENCE_MS] = [10_000, 1000];

const known = new Map<string, { listing: Listing; askedAt: number }>();

function parseListing(url: string, bytes: Bytes): Listing {
  let listing: Partial<Listing> | null;
  try {
    listing = JSON.parse(new TextDecoder().decode(bytes)) as typeof listing;
  } catch {
    throw notAListing(url);
  }
  const { version = VERSION, pack } = listing ?? {};
  if (version !== VERSION) throw unusable(url, "it is from a newer Showtell than the script");
  if (!pack) throw notAListing(url);
  return { ...listing, version, pack };
}

/** It is never taken from a cache unasked, and it names the others by their checksums. */
async function loadListing(folder: string): Promise<Listing> {
  const url = new URL("pack.json", folder).href;
  const listing = parseListing(url, await download(url, { cache: "no-cache" }));
  known.set(folder, { listing, askedAt: Date.now() });
  return listing;
}

function currentListing(folder: string): Listing | Promise<Listing> {
  const last = known.get(folder);
  if (!last || folder.startsWith("file:")) return loadListing(folder);
  if (Date.now() - last.askedAt < TRUST_MS) return last.listing;
  last.askedAt = Date.now();
  // A pack that is loaded goes on working when its host is slow or out of reach.
  return new Promise((resolve) => {
    const keepLast = () => resolve(last.listing);
    setTimeout(keepLast, PATIENCE_MS);
    loadListing(folder).then(resolve, keepLast);
  });
}

export function forgetListing(folder: string): void {
  known.delete(folder);
}

/** Opens something of a folder once, and again whenever its list has changed. */
export async function oncePerListing<T>(
  purpose: string,
  folder: string,
  open: (listing: Listing) => Promise<T>,
): Promise<T> {
  const listing = await currentListing(folder);
  return once(`${purpose} ${folder}`, () => open(listing), JSON.stringify(listing)).catch(
    (error: unknown) => {
      // The list may be what is out of date.
      forgetListing(folder);
      throw error;
    },
  );
}

export function listedUrl(folder: string, { path, crc32 }: Listed): string {
  // Only a name, so that no list can lead a visitor's browser elsewhere.
  return new URL(`${encodeURIComponent(path)}?crc32=${crc32}`, folder).href;
}

export function loadListed(folder: string, file: Listed): Promise<Bytes> {
  return loadBytes(listedUrl(folder, file), file.bytes);
}
