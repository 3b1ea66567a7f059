// The widgets in WebKitGTK, the nearest to Safari that Linux has.
// It needs Debian's packages webkit2gtk-driver, xvfb and xauth.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { expect, FILL, FIND, test } from "../tests/site";

const DRIVER_PORT = 4191;
/** WebDriver holds it down for the rest of the text. */
const CONTROL = "\uE009";

/** Playwright drives only its own build of WebKit, and this one speaks plain WebDriver. */
class WebKit {
  private session = `http://127.0.0.1:${DRIVER_PORT}/session`;

  async start() {
    const { sessionId } = await this.send<{ sessionId: string }>("POST", "", { capabilities: {} });
    this.session += `/${sessionId}`;
  }

  async send<T>(method: string, path: string, body?: object): Promise<T> {
    const response = await fetch(this.session + path, { method, body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  }

  /** `inside` leads through shadow roots, one selector for each. */
  evaluate<T>(expression: string): Promise<T> {
    const inside = `const inside = (...selectors) => selectors.reduce(
      (node, selector) => (node?.shadowRoot ?? node)?.querySelector(selector), document);`;
    return this.send("POST", "/execute/sync", {
      script: `${inside} return ${expression}`,
      args: [],
    });
  }

  async type(field: string, text: string) {
    const [id = ""] = Object.values(await this.evaluate<Record<string, string>>(field));
    await this.send("POST", `/element/${id}/value`, { text });
  }
}

const webkitTest = test.extend<{ webkit: WebKit }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from it.
  webkit: async ({}, use) => {
    const command = ["--auto-servernum", "WebKitWebDriver", `--port=${DRIVER_PORT}`];
    const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
    await once(driver, "spawn");
    const webkit = new WebKit();
    try {
      await expect(() => webkit.start()).toPass({ timeout: 60_000 });
      await use(webkit);
      await webkit.send("DELETE", "");
    } finally {
      // Its whole group, which holds the display too.
      if (driver.pid) process.kill(-driver.pid);
    }
  },
});

/** Safari's keys for these work only while they are enabled. A page may ask that during a key press. */
const WATCH_COMMANDS = `<script>addEventListener("keydown", () => {
  self.enabled = ["copy", "cut"].filter((command) => document.queryCommandEnabled(command));
}, true)</script>`;
const GRID = 'inside("showtell-fill", "showtell-grid", "[role=grid]").textContent';
const CURSOR = 'inside("showtell-fill", "showtell-grid", "textarea")';
const BOX = 'inside("showtell-find", "input")';

webkitTest("both widgets work in WebKit, and cells are copied", async ({ site, webkit }) => {
  site.index();
  site.write(WATCH_COMMANDS + FILL + FIND);
  await webkit.send("POST", "/url", { url: site.host.url });
  await webkit.evaluate('inside("showtell-fill", "button").click()');
  await expect.poll(() => webkit.evaluate(GRID)).toContain("Turing, A.");

  await webkit.type(CURSOR, `${CONTROL}c`);
  expect.soft(await webkit.evaluate("enabled")).toEqual(["copy", "cut"]);
  await webkit.type(BOX, `${CONTROL}v`);
  await expect.poll(() => webkit.evaluate(`${BOX}.value`)).toBe("Turing, A.");

  await webkit.type(BOX, " delete a file");
  await expect
    .poll(() => webkit.evaluate('inside("showtell-find", "[role=option]")?.textContent'))
    .toContain("unlink(");
  const picture = await webkit.send<string>("GET", "/screenshot");
  writeFileSync(test.info().outputPath("webkit.png"), picture, "base64");
});
