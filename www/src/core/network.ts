// The network's worker: which back end it runs on, and what happens when that fails.

import type { NetworkService } from "../workers/network";
import { isPending, root, whileCompiling } from "./builds";
import { Channel } from "./channel";
import { sentence } from "./failure";
import type { FillEngine, FillReply, FillRequest } from "./fill-types";
import type { FindRequest } from "./find-types";
import { probeGpu } from "./gpu";
import { Queue } from "./queue";
import { until } from "./waiting";

export type Backend = "cpu" | "webgpu";
export type BackendChoice = "auto" | Backend;

interface Ready {
  phase: "ready";
  device: string;
  channel: Channel<NetworkService>;
}

export type NetworkState =
  { phase: "idle" | "compiling" | "loading" } | Ready | { phase: "failed"; message: string };

/** What `trainer export` wrote for the user. */
export interface OwnWeights {
  name: string;
  bytes: Uint8Array;
  isInduction: boolean;
  card: Map<string, string>;
  shippedCard: Map<string, string>;
}

/** Fires "change" when its state does, and "switch" when earlier answers are no longer its own. */
class Network extends EventTarget {
  choice: BackendChoice = "auto";
  state: NetworkState = { phase: "idle" };
  /** Why WebGPU is not in use, where the user would expect it. */
  note = "";
  own?: OwnWeights;
  private attempt = new AbortController();
  private readonly queue = new Queue();

  start() {
    if (this.state.phase === "idle") this.choose(this.choice);
  }

  switchTo(choice: BackendChoice) {
    this.choose(choice);
    this.dispatchEvent(new Event("switch"));
  }

  private choose(choice: BackendChoice) {
    this.choice = choice;
    this.restart("", (signal) => this.loadChoice(signal));
  }

  /** Whether the user's weights are for this engine. */
  ownServes(engine: FillEngine): boolean {
    return this.own?.isInduction === (engine === "induction");
  }

  async adopt(name: string, bytes: Uint8Array) {
    const { signal } = new AbortController();
    const cards = await this.ask(signal, ({ channel }) => channel.call("adopt", bytes));
    this.setOwn({ name, bytes, ...cards });
  }

  dropOwn() {
    this.setOwn(undefined);
  }

  fill(request: FillRequest, byOwn: boolean, signal: AbortSignal) {
    return this.ask(signal, async ({ channel, device }) => {
      const reply: FillReply = await channel.call("fill", request, byOwn);
      return { reply, device };
    });
  }

  find(request: FindRequest, signal: AbortSignal) {
    return this.ask(signal, async ({ channel, device }) => ({
      reply: await channel.call("find", request),
      device,
    }));
  }

  /** Waits for the network to load, and asks again if its worker is replaced on the way. */
  private ask<T>(signal: AbortSignal, call: (ready: Ready) => Promise<T>): Promise<T> {
    this.start();
    return this.queue.run(signal, async () => {
      for (;;) {
        await until(this, () => ["ready", "failed"].includes(this.state.phase), signal);
        if (this.state.phase !== "ready") {
          throw new Error("this needs the network, which could not be loaded");
        }
        const { channel } = this.state;
        const cancel = () => void channel.call("cancel").catch(() => undefined);
        signal.addEventListener("abort", cancel);
        try {
          return await call(this.state);
        } catch (error) {
          if (!channel.closed) throw error;
        } finally {
          signal.removeEventListener("abort", cancel);
        }
      }
    });
  }

  private setOwn(own: OwnWeights | undefined) {
    this.own = own;
    this.enter(this.state);
    this.dispatchEvent(new Event("switch"));
  }

  /** Ends every worker of the attempt before. */
  private restart(note: string, load: (signal: AbortSignal) => Promise<void>) {
    this.attempt.abort();
    const { signal } = (this.attempt = new AbortController());
    this.note = note;
    this.enter({ phase: "loading" });
    load(signal).catch((error: unknown) => {
      if (!signal.aborted) this.enter({ phase: "failed", message: sentence(error) });
    });
  }

  private async loadChoice(signal: AbortSignal) {
    const gpu = this.choice === "cpu" ? undefined : await probeGpu();
    signal.throwIfAborted();
    if (!gpu?.usable || (gpu.software && this.choice === "auto")) {
      if (gpu?.usable === false && this.choice === "webgpu") this.note = gpu.why;
      return this.load("cpu", "CPU", signal);
    }
    if (await isPending("webgpu")) {
      signal.throwIfAborted();
      this.note = "The WebGPU build is still compiling.";
      await this.load("cpu", "CPU", signal);
      await whileCompiling("webgpu");
      if (!signal.aborted) this.choose(this.choice);
      return;
    }
    const device = gpu.software ? "WebGPU (software adapter)" : "WebGPU";
    await this.load("webgpu", device, signal).catch((error: unknown) => {
      if (!signal.aborted) this.fallBack(error);
    });
  }

  private async load(backend: Backend, device: string, signal: AbortSignal) {
    if (await isPending(backend)) {
      signal.throwIfAborted();
      this.enter({ phase: "compiling" });
      await whileCompiling(backend);
    }
    signal.throwIfAborted();
    this.enter({ phase: "loading" });
    const worker = new Worker(new URL("../workers/network.ts", import.meta.url), {
      type: "module",
    });
    const channel = new Channel<NetworkService>(worker, (failure) => {
      if (backend === "webgpu") this.fallBack(failure);
      else this.enter({ phase: "failed", message: sentence(failure) });
    });
    signal.addEventListener("abort", () => channel.close());
    await channel.call("start", root, backend);
    if (this.own) await channel.call("adopt", this.own.bytes);
    this.enter({ phase: "ready", device, channel });
  }

  private fallBack(error: unknown) {
    this.restart(`WebGPU failed. ${sentence(error)}`, (signal) => this.load("cpu", "CPU", signal));
  }

  private enter(state: NetworkState) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const network = new Network();
