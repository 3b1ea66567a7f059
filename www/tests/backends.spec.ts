// How a back end is chosen and checked. The cpu build stands in for the webgpu one, so that it can be
// made fast, slow or faulty at will. `webgpu.spec.ts` runs the real one.

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { expect, test } from "./playground";
import { test as siteTest } from "./site";
import { AS_HARDWARE, prefixWorkers, SOFTWARE_GPU } from "./software-gpu";

test.use(SOFTWARE_GPU);

const RUNTIME = "public/showtell";
const TIMES = /A warm request took ([\d,.]+)\sms on the CPU and ([\d,.]+)\sms on WebGPU\./;

/** Each worker's clock moves on by a fixed time whenever it is read, so no real time counts. */
function clocks(cpu: number, webgpu: number): string {
  return `{
    let now = 0;
    performance.now = () => (now += self.name === "webgpu" ? ${webgpu} : ${cpu});
  }`;
}

/** `fault` is code that may change the `reply` to a `request`, or throw. */
async function standIn(page: Page, fault = "", ready?: Promise<void>) {
  const glue = `${readFileSync(`${RUNTIME}/cpu.js`, "utf8")};
    export function crashOnLostDevice() {}
    for (const [{ prototype }, method] of [[Network, "fill"], [Finder, "find"]]) {
      const sound = prototype[method];
      prototype[method] = async function (request, signal) {
        const reply = await sound.call(this, request, signal);
        ${fault};
        return reply;
      };
    }`;
  await page.route("**/webgpu.js*", (route) =>
    route.fulfill({ contentType: "text/javascript", body: glue }),
  );
  await page.route("**/webgpu.wasm.gz*", async (route) => {
    await ready;
    await route.fulfill({ path: `${RUNTIME}/cpu.wasm.gz` });
  });
}

test("automatic answers from the CPU at once, then shows both times and keeps the faster @network", async ({
  app,
  page,
}) => {
  const program = app.region("Program");
  let release = () => {};
  await standIn(page, "", new Promise((resolve) => (release = resolve)));
  await prefixWorkers(page, AS_HARDWARE + clocks(1234, 56));
  await app.open({ network: true });
  await expect(program).toContainText("by auto, on CPU");
  await expect(program).not.toContainText(TIMES);
  release();
  await expect(program).toContainText("took 1,230 ms on the CPU and 56 ms on WebGPU.");
  await expect(program).toContainText("Network on WebGPU");
  await app.type(3, 2, "Hopper, G.");
  await expect(program).toContainText("by auto, on WebGPU");
  await page.screenshot({ path: test.info().outputPath("times.png") });
  await app.choose("Back end", "CPU");
  await expect(program).toContainText("by auto, on CPU");
  await expect(program).not.toContainText(TIMES);
});

test("where the CPU is faster it stays, and WebGPU's worker ends @network", async ({
  app,
  page,
}) => {
  await standIn(page);
  await prefixWorkers(page, AS_HARDWARE + clocks(40, 41));
  await app.open({ network: true });
  await expect(app.region("Program")).toContainText("took 40 ms on the CPU and 41 ms on WebGPU.");
  await expect(app.region("Program")).toContainText("Network on CPU");
  // The prior's and the CPU's.
  await expect.poll(() => page.workers().length).toBe(2);
});

test("Find is checked and timed on its pack's own networks @network", async ({ app, page }) => {
  await page.route("**/fill.weights*", (route) => route.abort());
  await app.servePack("../tests/fixtures/moves-1");
  await standIn(page);
  await prefixWorkers(page, AS_HARDWARE + clocks(2, 1));
  await app.open({ hash: "#find", network: true });
  await app.box.fill("move floppy");
  await expect(page.getByText(TIMES)).toBeVisible();
  await app.box.fill("move the floppy");
  await expect(app.region("Inside")).toContainText("with the encoder, on WebGPU");
});

test("a device that is wrong only on long inputs is not used, however fast @network", async ({
  app,
  page,
}) => {
  await standIn(
    page,
    "if (request.examples[0].in[0].length > 80) reply.explanation.attention.logits[0] += 1",
  );
  await prefixWorkers(page, AS_HARDWARE + clocks(2, 1));
  await app.open({ network: true });
  for (const choice of ["automatic", "WebGPU"]) {
    await app.choose("Back end", choice);
    await expect(app.region("Program")).toContainText("long input differs from the CPU's");
    await expect(app.region("Program")).toContainText("Network on CPU");
  }
});

test("choosing the CPU ends a wait for WebGPU's build @network", async ({ app, page }) => {
  await app.open({ pending: ["webgpu"] });
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText("WebGPU back end is still being compiled");
  await app.choose("Back end", "CPU");
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(page.getByText("still being compiled")).toHaveCount(0);
});

test("a request on which the device fails is answered by the CPU @network", async ({
  app,
  page,
}) => {
  await standIn(
    page,
    `if (request.examples.length > 2) throw Object.assign(new Error("it failed"), { kind: "device" })`,
  );
  await app.open({ network: true });
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText("by auto, on WebGPU");
  await app.type(3, 2, "Hopper, G.");
  await expect(app.region("Program")).toContainText("WebGPU could not be used. It failed.");
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

siteTest(
  "each call of the package runs on the back end that it names @network",
  async ({ site, page }) => {
    site.index();
    // Its answers can be told from the CPU's, and it fails when it is told to.
    await standIn(
      page,
      `if (request.names?.[0] === "fail") throw Object.assign(new Error("it failed"), { kind: "device" });
    reply.outputs = ["from WebGPU"]`,
    );
    site.prefixWorker(AS_HARDWARE + clocks(2, 1));
    await site.openPackage();
    const request = { examples: [{ in: ["ab cd"], out: "cd" }], rows: [["ef gh"]], engine: "auto" };
    const fill = (backend?: string, name = "text") => {
      const args = JSON.stringify([{ ...request, names: [name] }, { backend }]);
      return page.evaluate(`showtell.fill(...${args}).then(({ outputs }) => outputs[0], String)`);
    };
    expect(await fill("cpu")).toBe("gh");
    expect(await fill("webgpu")).toBe("from WebGPU");
    expect(await fill("webgpu", "fail")).toBe("Error: WebGPU could not be used. It failed.");
    expect(await fill("webgpu")).toBe("from WebGPU");
    expect(await fill()).toBe("gh");
    await expect.poll(fill).toBe("from WebGPU");
    expect(await fill("cpu")).toBe("gh");
    expect(await fill("auto", "fail")).toBe("gh");
  },
);
