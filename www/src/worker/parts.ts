// A large pack, of which only the head and the parts that queries have needed are fetched.

import { isCrash } from "../core/failure";
import type { FindReply, FindRequest } from "../core/find-types";
import { unusable } from "./faults";
import { distrustCache, loadBytes } from "./load";
import { forgetListing } from "./packs";

export interface PartialPack {
  apis(): string[];
  add(part: Uint8Array): void;
  /** The reply, or the numbers of the parts to add first. */
  find(request: FindRequest): FindReply | number[];
}

export class PackInParts {
  private readonly coming = new Map<number, Promise<void>>();

  /** `edition` is the head's checksum, so that no cache can give a part of an older pack. */
  constructor(
    private readonly pack: PartialPack,
    private readonly folder: string,
    private readonly edition: number,
  ) {}

  apis(): string[] {
    return this.pack.apis();
  }

  async find(request: FindRequest): Promise<FindReply> {
    for (const asked = new Set<number>(); ;) {
      const answer = this.pack.find(request);
      if (!Array.isArray(answer)) return answer;
      const lacking = answer.find((part) => asked.has(part));
      if (lacking !== undefined) {
        this.forget(lacking);
        throw unusable(this.url(lacking), "it is another part");
      }
      answer.forEach((part) => asked.add(part));
      await Promise.all(answer.map((part) => this.fetchOnce(part)));
    }
  }

  private url(part: number): string {
    return new URL(`parts/${part}.bin.gz?crc32=${this.edition}`, this.folder).href;
  }

  private fetchOnce(part: number): Promise<void> {
    const coming = this.coming.get(part) ?? this.fetch(part);
    this.coming.set(part, coming);
    return coming;
  }

  private async fetch(part: number): Promise<void> {
    try {
      this.add(part, await loadBytes(this.url(part)));
    } catch (error) {
      this.forget(part);
      throw error;
    }
  }

  private forget(part: number): void {
    // The site may have a newer pack, whose parts are not this head's.
    forgetListing(this.folder);
    distrustCache();
    this.coming.delete(part);
  }

  private add(part: number, bytes: Uint8Array): void {
    try {
      this.pack.add(bytes);
    } catch (cause) {
      throw isCrash(cause) ? cause : unusable(this.url(part), cause);
    }
  }
}
