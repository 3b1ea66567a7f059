// A pack's folder, as `pack.json` lists it.

import { fileError, loadBytes } from "./load";

export interface Listed {
  path: string;
  bytes: number;
  crc32: number;
}

export interface Listing {
  version: number;
  pack: Listed;
  decoder?: Listed;
  encoder?: Listed;
}

/** It is never taken from a cache unasked, and it names the others by their checksums. */
export async function loadListing(folder: string): Promise<Listing> {
  const url = new URL("pack.json", folder).href;
  const text = new TextDecoder().decode(await loadBytes(url, { isFresh: true }));
  let listing: Listing;
  try {
    listing = JSON.parse(text) as Listing;
  } catch (cause) {
    throw fileError(
      url,
      "is not a pack's list. Check that `pack` names the folder that `trainer index` wrote",
      cause,
    );
  }
  if (listing.version === 1) return listing;
  throw fileError(
    url,
    "is from a newer Showtell than this script. Reload the page, or update the script",
  );
}

export function loadListed(folder: string, { path, bytes, crc32 }: Listed) {
  // Only a name, so that no list can lead a visitor's browser elsewhere.
  const url = new URL(`${encodeURIComponent(path)}?crc32=${crc32}`, folder);
  return loadBytes(url.href, { size: bytes });
}
