// The worker's services, as the page calls them. A worker starts on first use, and again after a crash.

import type { Services } from "../worker/main";
import { Channel } from "./channel";
import { isCrash } from "./failure";
import type { ServiceName } from "./protocol";
import { Queue } from "./queue";
import { type Build, buildUrls, site } from "./site";

type Args<F> = F extends (...args: infer A) => unknown ? A : never;
type Result<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

const channels = new Map<string, Channel>();

function channelFor(service: ServiceName): Channel {
  const worker = site.isSpread ? service : "showtell";
  let channel = channels.get(worker);
  if (!channel || channel.isClosed) channels.set(worker, (channel = new Channel(worker)));
  return channel;
}

export class Service<Name extends ServiceName, Api = Services[Name]> {
  readonly #queue = new Queue();

  /** With a channel of its `own`, it ends when that does. Otherwise a call that a crash ended is made once more. */
  constructor(
    private readonly name: Name,
    readonly build: Build,
    private readonly own?: Channel,
  ) {}

  async call<M extends keyof Api & string>(method: M, ...args: Args<Api[M]>) {
    if (site.untilCallable) await site.untilCallable(this.build, args);
    return this.#send(method, args) as Promise<Result<Api[M]>>;
  }

  /** In turn with others like it. Once aborted it never starts, is cancelled, and gives no result. */
  async inTurn<M extends keyof Api & string>(
    signal: AbortSignal,
    method: M,
    ...args: Args<Api[M]>
  ) {
    // Outside the queue, where it would hold up calls that need less.
    if (site.untilCallable) await site.untilCallable(this.build, args, signal);
    return this.#queue.run(signal, () => this.#send(method, args, signal)) as Promise<
      Result<Api[M]>
    >;
  }

  async #send(method: string, args: unknown[], signal?: AbortSignal) {
    const call = { service: this.name, urls: buildUrls(this.build), method, args };
    if (this.own) return this.own.call(call, signal);
    try {
      return await channelFor(this.name).call(call, signal);
    } catch (error) {
      if (!isCrash(error) || signal?.aborted) throw error;
      return channelFor(this.name).call(call, signal);
    }
  }
}

export const prior = new Service("prior", "fill");
export const tables = new Service("tables", "tables");
export const finder = new Service("finder", "find");
