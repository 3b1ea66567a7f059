import { defineConfig } from "@playwright/test";
import { chromiumPath } from "./tests/chromium";

const port = Number(process.env.SHOWTELL_TEST_PORT ?? 4179);
// Not `dist`, which a test run should neither need nor replace.
const site = "node_modules/.cache/site";

export default defineConfig({
  workers: 1,
  reporter: "list",
  // These only end a hang. No test is timed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  forbidOnly: Boolean(process.env.CI),
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1280, height: 900 },
    launchOptions: { executablePath: chromiumPath() },
  },
  projects: [
    { name: "tests", testDir: "tests" },
    { name: "slow", testDir: "slow", timeout: 3_600_000 },
    { name: "screenshot", testDir: "screenshot" },
    { name: "bench", testDir: "bench" },
  ],
  webServer: {
    command: `vite build --outDir ${site} && vite preview --outDir ${site} --host 127.0.0.1 --port ${port} --strictPort`,
    port,
  },
});
