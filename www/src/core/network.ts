// Which back end the networks run on, and what happens when that fails.
//
// The CPU is always loaded: it answers first, gives the known answer that WebGPU must match, and
// takes over when WebGPU fails. WebGPU has a worker to itself, so that it holds up nothing.

import { Channel } from "./channel";
import { Failure, failureData, isCrash, sentence } from "./failure";
import type { FillEngine } from "./fill-types";
import type { Trial } from "./protocol";
import { Service } from "./services";
import { type Backend, fileUrl } from "./site";
import { until } from "./waiting";

export type BackendChoice = "auto" | Backend;

type Networks = Service<"networks">;

type State =
  | { phase: "idle" | "loading" }
  | { phase: "ready"; device: string; service: Networks }
  | { phase: "failed"; error: Failure };

const cpu: Networks = new Service("networks", "cpu");

/** Induction has weights of its own, which few need. */
export function shippedWeights(engine?: FillEngine): string {
  return fileUrl(engine === "induction" ? "induction.weights" : "fill.weights");
}

/** Fires "change" when its state does, and "switch" when earlier answers are no longer its own. */
export class Network extends EventTarget {
  state: State = { phase: "idle" };
  /** Why WebGPU is not in use, where the user would expect it. */
  note = "";
  /** What a warm request took on each back end, in milliseconds, once "auto" has timed them. */
  times?: Record<Backend, number>;
  /** Whether "auto" has yet to try WebGPU. */
  #isUntried = false;
  /** Aborting it ends WebGPU's worker, and all that is being loaded or tried. */
  #attempt = new AbortController();

  constructor(public choice: BackendChoice = "auto") {
    super();
  }

  switchTo(choice: BackendChoice) {
    this.choice = choice;
    this.#start();
    this.dispatchEvent(new Event("switch"));
  }

  /**
   * Waits for a back end to load, and asks again if WebGPU is lost on the way. If this is the first
   * answer under "auto", both back ends are then tried on `trial`, or else on Fill's network.
   */
  async ask<T>(signal: AbortSignal, call: (service: Networks) => Promise<T>, trial?: Trial) {
    if (["idle", "failed"].includes(this.state.phase)) this.#start();
    for (;;) {
      await until(this, () => ["ready", "failed"].includes(this.state.phase), signal);
      const { state } = this;
      if (state.phase === "failed") throw state.error;
      if (state.phase !== "ready") continue;
      try {
        const value = await call(state.service);
        if (this.#isUntried) this.#tryGpu(trial);
        return { value, device: state.device };
      } catch (error) {
        const isDeviceLost = isCrash(error) || failureData(error).kind === "device";
        if (state.service === cpu || !isDeviceLost) throw error;
        if (state === this.state) this.#fallBack(error);
      }
    }
  }

  #start() {
    this.#attempt.abort();
    const { signal } = (this.#attempt = new AbortController());
    [this.note, this.times, this.#isUntried] = ["", undefined, false];
    this.#enter({ phase: "loading" });
    this.#load(signal).catch((error: unknown) => {
      if (!signal.aborted) this.#enter({ phase: "failed", error: new Failure(failureData(error)) });
    });
  }

  async #load(signal: AbortSignal) {
    await cpu.inTurn(signal, "start");
    this.#isUntried = this.choice === "auto";
    if (this.choice === "webgpu") this.#tryGpu();
    else this.#useCpu();
  }

  #tryGpu(trial: Trial = { weights: shippedWeights() }) {
    const { signal } = this.#attempt;
    this.#isUntried = false;
    this.#loadGpu(trial, signal).catch((error: unknown) => {
      if (!signal.aborted) this.#fallBack(error);
    });
  }

  async #loadGpu(trial: Trial, signal: AbortSignal): Promise<void> {
    const [gpu, isChosen] = [await cpu.call("probeGpu"), this.choice === "webgpu"];
    signal.throwIfAborted();
    if (!gpu.usable) {
      this.#useCpu(isChosen ? gpu.why : "");
      return;
    }
    // A GPU that the CPU imitates cannot win, and would take the CPU's time to lose.
    if (gpu.software && !isChosen) return;

    const channel = new Channel("webgpu", (message) => this.#fallBack(message));
    signal.addEventListener("abort", () => channel.close());
    const service: Networks = new Service("networks", "webgpu", channel);
    await service.inTurn(signal, "check", trial, await cpu.inTurn(signal, "knownAnswer", trial));

    if (!isChosen) {
      const time = (on: Networks) => on.inTurn(signal, "time", trial);
      // One after the other, so that they do not compete for a core.
      this.times = { webgpu: await time(service), cpu: await time(cpu) };
      if (this.times.cpu <= this.times.webgpu) {
        channel.close();
        this.#useCpu();
        return;
      }
    }
    this.note = "";
    const device = gpu.software ? "WebGPU (software adapter)" : "WebGPU";
    this.#enter({ phase: "ready", device, service });
  }

  #fallBack(error: unknown) {
    this.#attempt.abort();
    this.#useCpu(`WebGPU could not be used. ${sentence(error)}`);
  }

  #useCpu(note = "") {
    this.note = note;
    this.#enter({ phase: "ready", device: "CPU", service: cpu });
  }

  #enter(state: State) {
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}

/** The one that the page and the widgets share. */
export const network = new Network();
