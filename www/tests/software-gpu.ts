// WebGPU on a machine that has no GPU.

import type { Page } from "@playwright/test";
import { chromiumPath } from "./chromium";

/** Chromium's options for WebGPU on SwiftShader, which runs on the CPU. */
export const SOFTWARE_GPU = {
  launchOptions: {
    executablePath: chromiumPath(),
    args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  },
};

/** The software adapter compiles every shader on first use. */
export const SLOW = { timeout: 480_000 };

/** Put before a worker's code, it hides that the adapter is a software one. */
export const AS_HARDWARE = `Object.defineProperty(GPUAdapter.prototype, "info", {
  get: () => ({ isFallbackAdapter: false, vendor: "", architecture: "", device: "", description: "" }),
});`;

/** Runs this code first in each of the playground's workers. */
export async function prefixWorkers(page: Page, code: string) {
  await page.route("**/assets/*.js?build=*", async (route) => {
    const body = code + (await (await route.fetch()).text());
    await route.fulfill({ contentType: "text/javascript", body });
  });
}
