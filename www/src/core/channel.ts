import { Failure } from "./failure";
import type { Call, Outcome } from "./protocol";

type Args<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** Calls the methods of one worker, for as long as that worker lives. */
export class Channel<Api> {
  /** Why it takes no more calls. */
  closed?: Failure;
  private calls = 0;
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();

  constructor(
    private readonly worker: Worker,
    private readonly onCrash?: (failure: Failure) => void,
  ) {
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => {
      if ("failure" in data && data.failure.kind === "crash") this.crash(data.failure.message);
      else this.waiting.get(data.id)?.(data);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that could not be fetched gives no message.
      this.crash(
        event.message
          ? event.message.replace(/^Uncaught (Error: )?/, "")
          : "a worker could not be started",
      );
    };
  }

  call<M extends keyof Api & string>(method: M, ...args: Args<Api[M]>): Promise<Result<Api[M]>> {
    if (this.closed) return Promise.reject(this.closed);
    const id = this.calls++;
    return new Promise((resolve, reject) => {
      this.waiting.set(id, (outcome) => {
        this.waiting.delete(id);
        if ("failure" in outcome) reject(new Failure(outcome.failure));
        else resolve(outcome.value as Result<Api[M]>);
      });
      this.worker.postMessage({ id, method, args } satisfies Call);
    });
  }

  close(message = "the worker was stopped"): Failure {
    this.closed ??= new Failure({ message, kind: "crash" });
    this.worker.terminate();
    for (const [id, settle] of this.waiting) settle({ id, failure: this.closed.data });
    return this.closed;
  }

  private crash(message: string) {
    if (this.closed) return;
    const failure = this.close(message);
    this.onCrash?.(failure);
  }
}
