import { type Read, type Records, storage } from "../storage";
import type { PlaygroundJob } from "./playground-job";
import { type Sample, sampleJob, SAMPLES } from "./samples";
import {
  allRecords,
  loadedVersion,
  lookUp,
  newId,
  noRecords,
  storedIds,
  type Version,
  workRecords,
} from "./stored-table";
import { copyTitle, freeTitle } from "./titles";

/** Its stamp is that of the stored version from which its job was read. */
export interface Item extends Version {
  /** A sample's title, or what `newId` gave. */
  id: string;
  sample?: Sample;
}

const SHOWN = "shown";

/**
 * The tables that are open, which are stored as they change. What another tab has stored is never
 * overwritten or deleted unseen. It fires "change" when another table is shown, "label" when the
 * list reads otherwise, and "notice" with what the user must know of another tab's work.
 */
export class Shelf extends EventTarget {
  items: Item[] = [];
  shown: Item;

  constructor(records: Map<string, unknown>) {
    super();
    for (const id of new Set([...SAMPLES.map(({ title }) => title), ...storedIds(records)])) {
      const sample = SAMPLES.find(({ title }) => title === id);
      const version = loadedVersion(records, id) ?? (sample && { job: sampleJob(sample) });
      if (version) this.put({ ...version, id, sample });
    }
    this.shown = this.items.find(({ id }) => id === records.get(SHOWN)) ?? (this.items[0] as Item);
    this.shown.job.start();
  }

  /** The titles of all tables but this one. */
  titlesBeside(job: PlaygroundJob): string[] {
    return this.items.flatMap((item) => (item.job === job ? [] : item.job.title));
  }

  add(job: PlaygroundJob) {
    const item = this.put({ id: newId(), job });
    this.save(item);
    this.show(item);
  }

  show(item: Item) {
    this.shown = item;
    item.job.start();
    this.saveShown();
    this.dispatchEvent(new Event("change"));
  }

  /** A sample starts again, and any other table goes away. */
  discard(item: Item) {
    const { job, sample } = item;
    for (const { filling } of job.filled) filling.run.abort();
    if (sample) this.hold(item, sampleJob(sample));
    else this.items = this.items.filter((other) => other !== item);
    storage.save(item, (read) => this.forgetting(item, read));
    this.show(sample ? item : (this.items[0] as Item));
  }

  private put(item: Item): Item {
    item.job.title = freeTitle(item.job.title, this.titlesBeside(item.job));
    this.hold(item, item.job);
    this.items = [...this.items, item];
    return item;
  }

  private hold(item: Item, job: PlaygroundJob) {
    item.job = job;
    let label = labelOf(job);
    job.addEventListener("edit", () => {
      // A discarded job may still hear from a worker.
      if (item.job === job && this.items.includes(item)) this.save(item);
      if (label !== labelOf(job)) this.dispatchEvent(new Event("label"));
      label = labelOf(job);
    });
  }

  private save(item: Item) {
    storage.save(item, (read) => this.saving(item, read));
  }

  private saveShown() {
    storage.save(SHOWN, () => [[SHOWN, this.shown.id]]);
  }

  private async saving(item: Item, read: Read): Promise<Records> {
    const { isStored, newer } = await lookUp(read, item.id, item.stamp);
    if (newer) this.turnIntoCopy(item, newer);
    // A large table never changes, so it is written once. A sample's may be of an earlier release.
    const hasTable = isStored && !newer && !item.sample;
    return (hasTable ? workRecords : allRecords)(item.id, item.job);
  }

  private async forgetting(item: Item, read: Read): Promise<Records> {
    const { id, sample } = item;
    const { newer } = await lookUp(read, id, item.stamp);
    if (!newer) return noRecords(id);
    const theirs = { ...newer, id, sample };
    this.replace(item, theirs);
    this.show(theirs);
    this.notify(
      `Another tab has changed “${theirs.job.title}”, so it was kept. This is that tab's version.`,
    );
    return [];
  }

  private turnIntoCopy(item: Item, newer: Version) {
    const { id, sample, job } = item;
    const { title } = job;
    job.title = copyTitle(title, [...this.titlesBeside(job), newer.job.title]);
    this.replace(item, { ...newer, id, sample });
    Object.assign(item, { id: newId(), sample: undefined });
    this.items = [...this.items, item];
    this.saveShown();
    this.notify(
      `Another tab has changed “${title}” too. Both versions are kept, and this tab's is now “${job.title}”.`,
    );
  }

  /** In its place, if it is still on the shelf. */
  private replace(item: Item, next: Item) {
    const place = this.items.indexOf(item);
    this.items = this.items.toSpliced(place < 0 ? this.items.length : place, 1, next);
    this.hold(next, next.job);
  }

  private notify(text: string) {
    this.dispatchEvent(new Event("label"));
    this.dispatchEvent(new CustomEvent("notice", { detail: text }));
  }
}

function labelOf({ title, rowCount }: PlaygroundJob): string {
  return `${rowCount} ${title}`;
}
