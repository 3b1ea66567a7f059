// Which back end the networks run on, and what happens when that fails.

import { Failure, isCrash, sentence } from "./failure";
import type { FillEngine } from "./fill-types";
import { probeGpu } from "./gpu";
import { Service } from "./services";
import { type Backend, fileUrl, site } from "./site";
import { pause, until } from "./waiting";

export type BackendChoice = "auto" | Backend;

type State =
  | { phase: "idle" | "compiling" | "loading" }
  | { phase: "ready"; device: string }
  | { phase: "failed"; message: string };

const POLL_MS = 2000;

/** Induction has weights of its own, which few need. */
export function shippedWeights(engine: FillEngine | undefined): string {
  return fileUrl(engine === "induction" ? "induction.weights" : "fill.weights");
}

/** Fires "change" when its state does, and "switch" when earlier answers are no longer its own. */
class Network extends EventTarget {
  choice: BackendChoice = "auto";
  state: State = { phase: "idle" };
  /** Why WebGPU is not in use, where the user would expect it. */
  note = "";
  private attempt = new AbortController();
  private readonly service = new Service("networks", "cpu");

  constructor() {
    super();
    this.service.onCrash = (message) => {
      if (this.service.build === "webgpu") this.fallBack(new Error(message));
    };
  }

  switchTo(choice: BackendChoice) {
    this.choice = choice;
    this.start();
    this.dispatchEvent(new Event("switch"));
  }

  /** Waits for a back end to load, and asks again if its worker is lost on the way. */
  async ask<T>(signal: AbortSignal, call: (service: Service<"networks">) => Promise<T>) {
    if (["idle", "failed"].includes(this.state.phase)) this.start();
    for (let crashes = 0; ;) {
      await until(this, () => ["ready", "failed"].includes(this.state.phase), signal);
      const { state } = this;
      if (state.phase === "failed") throw new Failure({ message: state.message });
      if (state.phase !== "ready") continue;
      try {
        return { value: await call(this.service), device: state.device };
      } catch (error) {
        if (!isCrash(error) || (state === this.state && ++crashes > 1)) throw error;
      }
    }
  }

  private start() {
    this.restart("", (signal) => this.loadChoice(signal));
  }

  private restart(note: string, load: (signal: AbortSignal) => Promise<void>) {
    this.attempt.abort();
    const { signal } = (this.attempt = new AbortController());
    this.note = note;
    this.enter({ phase: "loading" });
    this.service.stop();
    load(signal).catch((error: unknown) => {
      if (!signal.aborted) this.enter({ phase: "failed", message: sentence(error) });
    });
  }

  private async loadChoice(signal: AbortSignal) {
    const gpu = this.choice === "cpu" ? undefined : await probeGpu();
    const isPending = gpu?.usable && (await site.isPending("webgpu"));
    signal.throwIfAborted();
    if (!gpu?.usable || (gpu.software && this.choice === "auto")) {
      if (gpu?.usable === false && this.choice === "webgpu") this.note = gpu.why;
      return this.load("cpu", "CPU", signal);
    }
    if (isPending) {
      this.note = "The WebGPU build is still compiling.";
      await this.load("cpu", "CPU", signal);
      while (await site.isPending("webgpu")) await pause(POLL_MS);
      if (!signal.aborted) this.start();
      return;
    }
    const device = gpu.software ? "WebGPU (software adapter)" : "WebGPU";
    await this.load("webgpu", device, signal).catch((error: unknown) => {
      if (!signal.aborted) this.fallBack(error);
    });
  }

  private async load(backend: Backend, device: string, signal: AbortSignal) {
    while (await site.isPending(backend)) {
      signal.throwIfAborted();
      this.enter({ phase: "compiling" });
      await pause(POLL_MS);
    }
    signal.throwIfAborted();
    this.enter({ phase: "loading" });
    this.service.build = backend;
    await this.service.call("start", backend);
    signal.throwIfAborted();
    this.enter({ phase: "ready", device });
  }

  private fallBack(error: unknown) {
    this.restart(`WebGPU failed. ${sentence(error)}`, (signal) => this.load("cpu", "CPU", signal));
  }

  private enter(state: State) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

export const network = new Network();
