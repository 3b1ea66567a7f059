// `cargo xtask serve` shows the page as soon as Fill is built, and lists in `pending.json` what it
// is still making. A call to a worker waits here until all that it needs has left that list.

import type { FindRequest } from "../core/find-types";
import type { Build } from "../core/site";
import { pause, until } from "../core/waiting";
import { DEMO } from "./demo";

/** "demo" is the demo pack, and "decoder" is the network that is added to it last. */
export type Product = Exclude<Build, "fill"> | "demo" | "decoder";

const POLL_MS = 1000;
const SILENCE_MS = 20_000;

/** Gives nothing if there is no list, or if it is being written. */
async function readList(url: string): Promise<unknown[] | undefined> {
  try {
    const signal = AbortSignal.timeout(SILENCE_MS);
    const list: unknown = await (await fetch(url, { cache: "no-store", signal })).json();
    return Array.isArray(list) ? (list as unknown[]) : undefined;
  } catch {
    return undefined;
  }
}

/** Fires "change" when the list does, and when a wait starts or ends. */
class Pending extends EventTarget {
  /** Absent until it has first been read. */
  #list?: unknown[];
  readonly #waits = new Set<{ product: Product }>();

  /** Reads the list until it is empty. A built site has an empty one or none, and is asked once. */
  async follow(url: string) {
    let list = (await readList(url)) ?? [];
    this.#take(list);
    while (list.length > 0) {
      list = (await readList(url)) ?? list;
      // Before the list is acted on, as Vite serves a new file only once its watcher has seen it.
      await pause(POLL_MS);
      this.#take(list);
    }
  }

  /** Whether it is still being made, and something on the page waits for it. */
  isAwaited(product: Product): boolean {
    const isListed = this.#list?.includes(product) ?? false;
    return isListed && [...this.#waits].some((wait) => wait.product === product);
  }

  /** It also ends if the build has failed. The missing file is then reported as any other is. */
  async untilMade(product: Product, signal?: AbortSignal) {
    const isMade = () => this.#list?.includes(product) === false;
    if (isMade()) return;
    const wait = { product };
    this.#waits.add(wait);
    this.#announce();
    try {
      await until(this, isMade, signal);
    } finally {
      this.#waits.delete(wait);
      this.#announce();
    }
  }

  #take(list: unknown[]) {
    if (list.join() === this.#list?.join()) return;
    this.#list = list;
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}

export const pending = new Pending();

/** A call about a pack has the pack's address as its first argument, and any request as its second. */
function needsOf(build: Build, [pack, request]: unknown[]): Product[] {
  if (build === "fill") return [];
  if (pack !== DEMO) return [build];
  const isNeural = (request as FindRequest | undefined)?.engine === "neural";
  return isNeural ? [build, "demo", "decoder"] : [build, "demo"];
}

export async function untilCallable(build: Build, args: unknown[], signal?: AbortSignal) {
  for (const product of needsOf(build, args)) await pending.untilMade(product, signal);
}
