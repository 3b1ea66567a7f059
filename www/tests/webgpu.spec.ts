import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";
import type { Attention, FillReply, FillRequest } from "../src/core/fill-types";
import type { FindReply } from "../src/core/find-types";
import type { Search } from "../src/find/search";
import { expect, test } from "./playground";
import { SHOWTELL } from "./programs";
import { AS_HARDWARE, prefixWorkers, SLOW, SOFTWARE_GPU } from "./software-gpu";

test.use(SOFTWARE_GPU);

function native(flags: string[], request: object): unknown {
  const input = `${JSON.stringify(request)}\n`;
  return JSON.parse(execFileSync(SHOWTELL, flags, { input, encoding: "utf8" }));
}

async function gpuWorker(page: Page) {
  const names = await Promise.all(page.workers().map((worker) => worker.evaluate("name")));
  return page.workers()[names.lastIndexOf("webgpu")];
}

test("WebGPU gives the native CPU's logits, and its loss is survived @network", async ({
  app,
  page,
}) => {
  test.setTimeout(2 * SLOW.timeout);
  const flags = ["fill", "--jsonl"];
  const request: FillRequest = {
    examples: [{ in: ["ab cd"], out: "cd" }],
    rows: [["ef gh"]],
    names: ["text"],
    engine: "auto",
    beam: 10,
    explain: true,
  };
  const expected = (native(flags, request) as FillReply).explanation?.attention;

  await app.open({ network: true });
  await app.choose("Engine", "prior");
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText(
    /Network on WebGPU|WebGPU could not be used/,
    SLOW,
  );
  await expect(app.region("Program")).toContainText("Network on WebGPU (software adapter)");

  // Keeps hold of the device that is given work.
  const worker = await gpuWorker(page);
  await worker?.evaluate(`{
    const create = GPUDevice.prototype.createCommandEncoder;
    GPUDevice.prototype.createCommandEncoder = function (...args) {
      self.usedDevice = this;
      return create.apply(this, args);
    };
  }`);

  await app.paste("text\nab cd\nef gh");
  await app.editor.focus();
  await page.keyboard.insertText("cd");
  await expect(app.region("Program")).toContainText("by auto, on WebGPU", SLOW);
  expect(await worker?.evaluate("self.usedDevice instanceof GPUDevice")).toBe(true);

  const attention = await page
    .locator("showtell-attention")
    .evaluate((element: HTMLElement & { attention: Attention }) => element.attention);
  expect(expected?.logits.length).toBeGreaterThan(0);
  expect(attention.tokens).toEqual(expected?.tokens);
  expect(attention.logits).toEqual(expected?.logits.map((logit) => expect.closeTo(logit, 2)));

  await worker?.evaluate("setTimeout(() => self.usedDevice.destroy())");
  await expect(app.region("Program")).toContainText("the device was lost", { ignoreCase: true });
  await page.keyboard.insertText("!");
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(app.column(2)).toHaveText(["cd!", "gh!"]);
});

test("Find's decoder gives the native CPU's costs on WebGPU @network", async ({ app, page }) => {
  test.setTimeout(2 * SLOW.timeout);
  const query = "square root";
  const flags = ["find", "--jsonl", "--pack", "public/packs/demo"];
  const [expected] = (native(flags, { query, engine: "neural", k: 1 }) as FindReply).results;

  await app.open({ hash: "#find", network: true });
  await app.choose("Paths (k)", "1");
  await app.box.fill(query);
  await app.choose("Engine", "neural");
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Inside")).toContainText("by neural, on WebGPU", SLOW);
  const results = await page
    .locator("showtell-paths")
    .evaluate((element: HTMLElement & { search: Search }) => element.search.reply?.results);
  expect(results).toEqual([{ ...expected, cost: expect.closeTo(expected?.cost ?? NaN, 2) }]);
});

test("Find's encoder and decoder rank on WebGPU as on the CPU @network", async ({ app, page }) => {
  test.setTimeout(2 * SLOW.timeout);
  const results = () =>
    page
      .locator("showtell-paths")
      .evaluate((element: HTMLElement & { search: Search }) => element.search.reply?.results ?? []);
  await app.servePack("../tests/fixtures/moves-1");
  await app.open({ hash: "#find", network: true });
  // Only the encoder knows this word.
  await app.box.fill("move floppy to tape");
  await expect(app.region("Inside")).toContainText("with the encoder, on CPU");
  const onCpu = await results();
  expect(onCpu[0]?.id).toContain("disk");

  await app.choose("Back end", "WebGPU");
  await expect(app.region("Inside")).toContainText("with the encoder, on WebGPU", SLOW);
  const costs = (hits: FindReply["results"]) => hits.map((hit) => hit.cost);
  const onGpu = await results();
  expect(onGpu[0]?.id).toBe(onCpu[0]?.id);
  expect(costs(onGpu)).toEqual(costs(onCpu).map((cost) => expect.closeTo(cost, 1)));
});

test("automatic times the real build, and a value that is not finite fails its device @network", async ({
  app,
  page,
}) => {
  test.setTimeout(2 * SLOW.timeout);
  const program = app.region("Program");
  // The CPU seems to take a day, so that WebGPU wins.
  const slowCpu = `if (name !== "webgpu") { let now = 0; performance.now = () => (now += 86_400_000); }`;
  await prefixWorkers(page, AS_HARDWARE + slowCpu);
  await app.open({ network: true });
  await expect(program).toContainText("by auto, on CPU");
  await expect(program).toContainText(/A warm request|WebGPU could not be used/, SLOW);
  await expect(program).toContainText("Network on WebGPU");

  // All ones is a NaN.
  await (
    await gpuWorker(page)
  )?.evaluate(`{
    const { getMappedRange } = GPUBuffer.prototype;
    GPUBuffer.prototype.getMappedRange = function (...args) {
      const range = getMappedRange.apply(this, args);
      if (this.usage & GPUBufferUsage.MAP_READ) new Uint8Array(range).fill(0xff);
      return range;
    };
  }`);
  await app.type(3, 2, "Hopper, G.");
  await expect(program).toContainText("not finite", SLOW);
  await expect(program).toContainText("by auto, on CPU");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a software adapter is not the default, and a missing build falls back @network", async ({
  app,
  page,
}) => {
  await page.route("**/webgpu.*", (route) => route.fulfill({ status: 404 }));
  await app.open({ network: true });
  await expect(app.region("Program")).toContainText("Network on CPU");
  await expect(app.region("Program")).not.toContainText("WebGPU could not be used");
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText("WebGPU could not be used");
  await expect(app.region("Program")).toContainText("Network on CPU");
});
