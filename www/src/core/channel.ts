import { downloads } from "./downloads";
import { Failure } from "./failure";
import type { Call, Outcome, Progress, Report } from "./protocol";
import { BUILD, site } from "./site";
import { type Port, spawn } from "./spawn";

const STOPPED = "the worker was stopped";

/**
 * A reload checks only the page itself, and would run the old script for as long as that may be
 * cached. The worker renews the other files, but Chromium lets only the page renew this one.
 */
function renewScript() {
  if (!site.script) return;
  fetch(site.script, { cache: "reload" })
    .then((response) => response.blob())
    .catch(() => undefined);
}

/** Makes calls to one worker, for as long as that worker lives. */
export class Channel {
  isClosed = false;
  #calls = 0;
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  readonly #fetches = new Map<string, Progress>();
  readonly #port: Port;

  constructor(
    name: string,
    private readonly onCrash?: (message: string) => void,
  ) {
    this.#port = (site.spawn ?? spawn)(
      name,
      (report) => this.#hear(report),
      (why) => this.#crash(why),
    );
  }

  call(call: Omit<Call, "id" | "build">, signal?: AbortSignal): Promise<unknown> {
    const id = this.#calls++;
    const cancel = () => this.#port.post({ cancel: id });
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Failure({ message: STOPPED, kind: "crash" });
      this.#port.post({ ...call, id, build: BUILD });
      signal?.addEventListener("abort", cancel);
      this.#waiting.set(id, (outcome) => {
        this.#waiting.delete(id);
        signal?.removeEventListener("abort", cancel);
        if ("failure" in outcome) reject(new Failure(outcome.failure));
        else resolve(outcome.value);
      });
    });
  }

  close(message = STOPPED) {
    this.isClosed = true;
    this.#port.end();
    for (const progress of this.#fetches.values()) downloads.note({ ...progress, isOver: true });
    for (const [id, settle] of this.#waiting) settle({ id, failure: { message, kind: "crash" } });
  }

  #hear(report: Report) {
    if ("progress" in report) {
      this.#fetches.set(report.progress.name, report.progress);
      downloads.note(report.progress);
      return;
    }
    const failure = "failure" in report ? report.failure : undefined;
    if (failure?.kind === "release") renewScript();
    if (failure?.kind === "crash") this.#crash(failure.message);
    else this.#waiting.get(report.id)?.(report);
  }

  #crash(message: string) {
    if (this.isClosed) return;
    this.close(message);
    this.onCrash?.(message);
  }
}
