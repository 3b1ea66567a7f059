import type { Progress } from "./protocol";

/** The files that the workers are fetching. It fires "change". */
class Downloads extends EventTarget {
  readonly running = new Map<string, Progress>();

  note(progress: Progress) {
    if (progress.isOver) this.running.delete(progress.name);
    else this.running.set(progress.name, progress);
    this.dispatchEvent(new Event("change"));
  }
}

export const downloads = new Downloads();
