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
const services: Service<ServiceName>[] = [];

export class Service<Name extends ServiceName, Api = Services[Name]> {
  /** Hears of its worker's crash. Without it, a call that a crash ended is made once more. */
  onCrash?: (message: string) => void;
  private readonly queue = new Queue();

  constructor(
    private readonly name: Name,
    public build: Build,
  ) {
    services.push(this);
  }

  call<M extends keyof Api & string>(method: M, ...args: Args<Api[M]>) {
    return this.send(method, args) as Promise<Result<Api[M]>>;
  }

  /** In turn with others like it. Once aborted it never starts, is cancelled, and gives no result. */
  inTurn<M extends keyof Api & string>(signal: AbortSignal, method: M, ...args: Args<Api[M]>) {
    return this.queue.run(signal, () => this.send(method, args, signal)) as Promise<Result<Api[M]>>;
  }

  /** Ends its worker, unless that is shared. */
  stop() {
    channels.get(this.name)?.close();
  }

  private get worker() {
    return site.isSpread ? this.name : "showtell";
  }

  private async send(method: string, args: unknown[], signal?: AbortSignal) {
    const call = { service: this.name, urls: buildUrls(this.build), method, args };
    try {
      return await this.channel().call(call, signal);
    } catch (error) {
      if (!isCrash(error) || this.onCrash || signal?.aborted) throw error;
      return this.channel().call(call, signal);
    }
  }

  private channel(): Channel {
    const open = channels.get(this.worker);
    if (open && !open.isClosed) return open;
    const channel = new Channel(this.worker, (message) => {
      for (const other of services) if (other.worker === this.worker) other.onCrash?.(message);
    });
    channels.set(this.worker, channel);
    return channel;
  }
}

export const prior = new Service("prior", "fill");
export const tables = new Service("tables", "tables");
export const finder = new Service("finder", "find");
