// Counts what costs time on any GPU. The counts hold for every adapter; this one's times would not.

import type { FillReply, FillRequest } from "../src/core/fill-types";
import { expect, test } from "../tests/site";
import { SLOW, SOFTWARE_GPU } from "../tests/software-gpu";

interface Counts {
  dispatches: number;
  readBacks: number;
  pipelines: number;
}

const REQUEST: FillRequest = {
  examples: [{ in: ["Ada Lovelace"], out: "Lovelace, A." }],
  rows: [["Alan Turing"], ["Grace Hopper"]],
  explain: true,
};

/**
 * Put before the worker's own code. `stretches` holds the counts between the worker's pauses, each
 * of which makes a MessageChannel. A search pauses once in each step.
 */
const SPY = `{
  const none = () => ({ dispatches: 0, readBacks: 0, pipelines: 0 });
  let stretches = [none()];
  self.takeStretches = () => stretches.splice(0, Infinity, none());
  const count = (what, { prototype }, method, counts = () => true) => {
    const original = prototype[method];
    prototype[method] = function (...args) {
      if (counts(...args)) stretches.at(-1)[what]++;
      return original.apply(this, args);
    };
  };
  count("dispatches", GPUComputePassEncoder, "dispatchWorkgroups");
  count("dispatches", GPUComputePassEncoder, "dispatchWorkgroupsIndirect");
  count("readBacks", GPUBuffer, "mapAsync", (mode) => mode === GPUMapMode.READ);
  count("pipelines", GPUDevice, "createComputePipeline");
  count("pipelines", GPUDevice, "createComputePipelineAsync");
  self.MessageChannel = class extends MessageChannel {
    constructor() {
      super();
      stretches.push(none());
    }
  };
}`;

function combined(stretches: Counts[], combine: (counts: number[]) => number): Counts {
  const of = (what: keyof Counts) => combine(stretches.map((counts) => counts[what]));
  return { dispatches: of("dispatches"), readBacks: of("readBacks"), pipelines: of("pipelines") };
}

function sum(counts: number[]): number {
  return counts.reduce((a, b) => a + b, 0);
}

function median(counts: number[]): number {
  return counts.toSorted((a, b) => a - b)[counts.length >> 1] ?? NaN;
}

test.use(SOFTWARE_GPU);

test("WebGPU's dispatches, read-backs and pipelines", async ({ site, page }) => {
  test.setTimeout(3 * SLOW.timeout);
  site.index();
  site.prefixWorker(SPY);
  await site.openPackage();
  const measure = async (change: Partial<FillRequest>) => {
    const request = JSON.stringify({ ...REQUEST, ...change });
    const reply = await page.evaluate<FillReply>(
      `showtell.fill(${request}, { backend: "webgpu" })`,
    );
    // The CPU's worker was started first.
    const stretches = (await page.workers().at(-1)?.evaluate<Counts[]>("takeStretches()")) ?? [];
    return { stretches, total: combined(stretches, sum), steps: reply.explanation?.beam.length };
  };

  const first = await measure({ engine: "auto" });
  const warm = await measure({ engine: "auto" });
  await measure({ engine: "dp-beam" });
  const beam = await measure({ engine: "dp-beam" });
  expect(warm.total.dispatches).toBeGreaterThan(0);
  console.table({
    "the first answer, with the device's checks": first.total,
    "a warm request to auto": warm.total,
    [`a warm beam of 10, in ${beam.steps ?? 0} steps`]: beam.total,
    "its median step": combined(beam.stretches, median),
  });
});
