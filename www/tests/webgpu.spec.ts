import { execFileSync } from "node:child_process";
import type { FillReply, FillRequest } from "../src/core/fill-types";
import type { FindReply } from "../src/core/find-types";
import type { Answer } from "../src/core/column-types";
import type { Search } from "../src/find/search";
import { chromiumPath } from "./chromium";
import { expect, test } from "./playground";
import { SHOWTELL } from "./programs";

test.use({
  launchOptions: {
    executablePath: chromiumPath(),
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  },
});

// The software adapter compiles every shader on first use.
const SLOW = { timeout: 480_000 };

function native(flags: string[], request: object): unknown {
  const input = `${JSON.stringify(request)}\n`;
  return JSON.parse(execFileSync(SHOWTELL, flags, { input, encoding: "utf8" }));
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

  // With the cpu build out of reach, only WebGPU can answer.
  await page.route("**/cpu.*", (route) => route.abort());
  await app.open({ network: true });
  await app.choose("Engine", "prior");
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText(/Network on|WebGPU failed/, SLOW);
  await expect(app.region("Program")).toContainText("Network on WebGPU (software adapter)");

  // Keeps hold of the device that is given work.
  const names = await Promise.all(page.workers().map((worker) => worker.evaluate("name")));
  const worker = page.workers()[names.lastIndexOf("networks")];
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
    .evaluate(
      (element: HTMLElement & { answer: Answer }) => element.answer.search?.explanation?.attention,
    );
  expect(expected?.logits.length).toBeGreaterThan(0);
  expect(attention?.tokens).toEqual(expected?.tokens);
  expect(attention?.logits).toEqual(expected?.logits.map((logit) => expect.closeTo(logit, 2)));

  await page.unroute("**/cpu.*");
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

  await page.route("**/cpu.*", (route) => route.abort());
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

test("a software adapter is not the default, and a missing build falls back @network", async ({
  app,
  page,
}) => {
  await page.route("**/webgpu.*", (route) => route.fulfill({ status: 404 }));
  await app.open({ network: true });
  await expect(app.region("Program")).toContainText("Network on CPU");
  await expect(app.region("Program")).not.toContainText("WebGPU failed");
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText("WebGPU failed");
  await expect(app.region("Program")).toContainText("Network on CPU");
});
