// Keeps the user's work in IndexedDB.

import { createStore, delMany, entries, setMany } from "idb-keyval";

type Records = () => [key: string, value: unknown][];

/** Fires "change" when `problem` does. */
class Storage extends EventTarget {
  problem?: string;
  /** The keys that it holds, so that a large record that never changes is written once. */
  readonly held = new Set<string>();
  /** The names under which another tab has saved or forgotten something since this one opened. */
  readonly foreign = new Set<string>();
  private readonly tabs = new BroadcastChannel("showtell");
  private readonly store = createStore("showtell", "work-1");
  /** What is yet to be written. A save that fails stays here for the next try. */
  private readonly waiting = new Map<string, Records>();
  private isWriting = false;

  constructor() {
    super();
    this.tabs.onmessage = ({ data }: MessageEvent<string>) => this.foreign.add(data);
  }

  async load(): Promise<Map<string, unknown>> {
    try {
      const records = new Map(await entries<string, unknown>(this.store));
      for (const key of records.keys()) this.held.add(key);
      return records;
    } catch (error) {
      this.report(error);
      return new Map();
    }
  }

  /** `records` is called when their turn comes, so a burst of edits is written once. */
  save(name: string, records: Records) {
    this.waiting.set(name, () => records());
    this.tabs.postMessage(name);
    // In a task of its own, as a large table takes a while to copy.
    setTimeout(() => void this.write());
  }

  async forget(name: string, keys: string[]) {
    this.waiting.delete(name);
    this.tabs.postMessage(name);
    for (const key of keys) this.held.delete(key);
    try {
      await delMany(keys, this.store);
    } catch (error) {
      this.report(error);
    }
    await this.write();
  }

  private async write() {
    if (this.isWriting) return;
    this.isWriting = true;
    const failed = new Set<Records>();
    let failure: unknown;
    for (let next; (next = [...this.waiting].find(([, records]) => !failed.has(records)));) {
      const [name, records] = next;
      try {
        const made = records();
        await setMany(made, this.store);
        for (const [key] of made) this.held.add(key);
        if (this.waiting.get(name) === records) this.waiting.delete(name);
      } catch (error) {
        failed.add(records);
        failure = error;
      }
    }
    this.isWriting = false;
    this.report(failure);
  }

  private report(error: unknown) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "This browser's storage is full" : "This browser refuses storage";
    this.problem =
      error === undefined
        ? undefined
        : `${cause}, so a reload would lose your latest work. Download your table${isFull ? ", or close another" : ""}.`;
    this.dispatchEvent(new Event("change"));
  }
}

export const storage = new Storage();
