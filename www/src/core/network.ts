// The network's worker: which back end it runs on, and what happens when that fails.

import type { NetworkService } from "../workers/network";
import { isPending, root, whileCompiling } from "./builds";
import { Channel } from "./channel";
import { sentence } from "./failure";
import type { FillReply, FillRequest } from "./fill-types";
import { probeGpu } from "./gpu";
import { Queue } from "./queue";
import { until } from "./waiting";

export type Backend = "cpu" | "webgpu";
export type BackendChoice = "auto" | Backend;

export type NetworkState =
  | { phase: "idle" | "compiling" | "loading" }
  | { phase: "ready"; device: string; channel: Channel<NetworkService> }
  | { phase: "failed"; message: string };

/** Fires "change" when its state does. */
class Network extends EventTarget {
  choice: BackendChoice = "auto";
  state: NetworkState = { phase: "idle" };
  /** Why WebGPU is not in use, where the user would expect it. */
  note = "";
  private attempt = new AbortController();
  private readonly queue = new Queue();

  start() {
    if (this.state.phase === "idle") this.choose(this.choice);
  }

  choose(choice: BackendChoice) {
    this.choice = choice;
    this.restart("", (signal) => this.loadChoice(signal));
  }

  /** Waits for the network to load, and asks again if its worker is replaced on the way. */
  fill(request: FillRequest, signal: AbortSignal): Promise<{ reply: FillReply; device: string }> {
    this.start();
    return this.queue.run(signal, async () => {
      for (;;) {
        await until(this, () => ["ready", "failed"].includes(this.state.phase), signal);
        if (this.state.phase !== "ready") {
          throw new Error("this engine needs the network, which could not be loaded");
        }
        const { channel, device } = this.state;
        const cancel = () => void channel.call("cancel").catch(() => undefined);
        signal.addEventListener("abort", cancel);
        try {
          return { reply: await channel.call("fill", request), device };
        } catch (error) {
          if (!channel.closed) throw error;
        } finally {
          signal.removeEventListener("abort", cancel);
        }
      }
    });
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
