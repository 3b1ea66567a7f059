// Keeps the user's work in IndexedDB.

import { createStore, entries, promisifyRequest } from "idb-keyval";

/** An undefined value deletes its key. */
export type Records = [key: string, value: unknown][];
export type Read = <T>(key: string) => Promise<T | undefined>;
/** No other tab can write between its reads and its records. It may wait for nothing but `read`. */
type Update = (read: Read) => Records | Promise<Records>;

/** All of it is stored, or none. */
async function transact(store: IDBObjectStore, update: Update) {
  const read: Read = <T>(key: string) => promisifyRequest(store.get(key) as IDBRequest<T>);
  const records = await update(read);
  try {
    for (const [key, value] of records) {
      if (value === undefined) store.delete(key);
      else store.put(value, key);
    }
  } catch (error) {
    store.transaction.abort();
    throw error;
  }
  await promisifyRequest(store.transaction);
}

/** Fires "change" when `problem` does. */
class Storage extends EventTarget {
  problem?: string;
  private readonly store = createStore("showtell", "work-1");
  /** What is yet to be written. A save that fails stays here for the next try. */
  private readonly waiting = new Map<string | object, Update>();
  private isWriting = false;

  async load(): Promise<Map<string, unknown>> {
    try {
      return new Map(await entries<string, unknown>(this.store));
    } catch (error) {
      this.report(error);
      return new Map();
    }
  }

  /** Only the latest update of a subject runs, when its turn comes, so a burst of edits is written once. */
  save(subject: string | object, update: Update) {
    this.waiting.set(subject, (read) => update(read));
    // In a task of its own, as a large table takes a while to copy.
    setTimeout(() => void this.write());
  }

  private async write() {
    if (this.isWriting) return;
    this.isWriting = true;
    const failed = new Set<Update>();
    let failure: unknown;
    for (let next; (next = [...this.waiting].find(([, update]) => !failed.has(update)));) {
      const [subject, update] = next;
      try {
        await this.store("readwrite", (store) => transact(store, update));
        if (this.waiting.get(subject) === update) this.waiting.delete(subject);
      } catch (error) {
        failed.add(update);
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
