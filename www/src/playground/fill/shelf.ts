import type { Table } from "../../core/cells";
import type { TableFile } from "../../core/table-types";
import type { Job } from "../../fill/job";
import { storage } from "../storage";
import { type Sample, sampleJob, SAMPLES } from "./samples";
import { resume, type Work, workOf } from "./work";

export interface Item {
  /** A sample's title, or the time at which the table was opened. */
  id: string;
  job: Job;
  sample?: Sample;
  isTouched?: boolean;
}

/** The tables that are open, which are stored as they change. It fires "change". */
export class Shelf extends EventTarget {
  items: Item[] = [];
  shown!: Item;

  constructor(records: Map<string, unknown>) {
    super();
    const stored = [...records.keys()].flatMap((key) =>
      key.startsWith("work ") ? key.slice(5) : [],
    );
    for (const id of new Set([...SAMPLES.map(({ title }) => title), ...stored])) {
      const sample = SAMPLES.find(({ title }) => title === id);
      const work = records.get(`work ${id}`) as Work | undefined;
      const source = records.get(`table ${id}`) as { table: Table; file?: TableFile } | undefined;
      const job =
        work && source ? resume(work, source.table, source.file) : sample && sampleJob(sample);
      if (job) this.items.push(this.keep({ id, job, sample, isTouched: work !== undefined }));
    }
    this.shown =
      this.items.find(({ id }) => id === records.get("shown")) ?? (this.items[0] as Item);
    this.shown.job.start();
  }

  add(job: Job) {
    const item = this.keep({ id: String(Date.now()), job });
    this.items = [...this.items, item];
    this.save(item);
    this.show(item);
  }

  show(item: Item) {
    this.shown = item;
    item.job.start();
    storage.save("shown", () => [["shown", item.id]]);
    this.dispatchEvent(new Event("change"));
  }

  /** A sample starts again, and any other table goes away. */
  discard(item: Item) {
    const { id, job, sample } = item;
    for (const { filling } of job.filled) filling.run.abort();
    void storage.forget(id, [`table ${id}`, `work ${id}`]);
    const fresh = sample && this.keep({ id, sample, job: sampleJob(sample) });
    this.items = this.items.flatMap((other) => (other === item ? (fresh ?? []) : other));
    this.show(fresh ?? (this.items[0] as Item));
  }

  private keep(item: Item): Item {
    item.job.addEventListener("edit", () => this.save(item));
    return item;
  }

  private save(item: Item) {
    item.isTouched = true;
    // What another tab has stored is never overwritten: this tab's version becomes a copy.
    if (storage.foreign.has(item.id)) {
      item.id = String(Date.now());
      storage.save("shown", () => [["shown", this.shown.id]]);
    }
    const { id, job } = item;
    storage.save(id, () => {
      const records: [string, unknown][] = [[`work ${id}`, workOf(job)]];
      if (!storage.held.has(`table ${id}`))
        records.push([`table ${id}`, { table: job.table, file: job.file }]);
      return records;
    });
  }
}
