import { isAscii } from "node:buffer";
// What hosts do to files. Each either works, or tells the site's owner what to change.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gunzipSync, gzipSync } from "node:zlib";
import type { Served } from "./host";
import { ROOT } from "./programs";
import { expect, FILL, FIND, test } from "./site";

type Meddle = (name: string, served: Served) => void;

const LEAST = /^default-src .*/m.exec(readFileSync(`${ROOT}/docs/widgets.md`, "utf8"))?.[0] ?? "";
const policy =
  (text: string): Meddle =>
  (_, { headers }) =>
    (headers["content-security-policy"] = text);
const only =
  (pattern: RegExp, change: (served: Served) => unknown): Meddle =>
  (name, served) => {
    if (pattern.test(name)) change(served);
  };
const body = (pattern: RegExp, change: (bytes: Buffer) => Buffer) =>
  only(pattern, (served) => (served.body = change(served.body)));
const half = (bytes: Buffer) => bytes.subarray(0, bytes.length >> 1);
const nothing = () => Buffer.alloc(0);
const edit = (from: RegExp, to: string) => (bytes: Buffer) =>
  Buffer.from(String(bytes).replace(from, to));

test.beforeEach(({ site }) => void site.index());

const HARMLESS: Record<string, Meddle> = {
  "the least policy that the manual gives": policy(LEAST),
  "Trusted Types": policy(
    `${LEAST}; require-trusted-types-for 'script'; trusted-types lit-html showtell`,
  ),
  "wrong types": only(/\.(gz|json)$/, ({ headers }) =>
    Object.assign(headers, { "content-type": "text/plain", "x-content-type-options": "nosniff" }),
  ),
  "only common endings": only(/\.(?!(html|js|json|gz)$)\w+$/, (served) => (served.status = 404)),
  "files gzipped twice": body(/\.(gz|json)$/, gzipSync),
  "files inflated by the host": body(/\.gz$/, gunzipSync),
  "files inflated by the browser": only(
    /\.gz$/,
    ({ headers }) => (headers["content-encoding"] = "gzip"),
  ),
};

for (const [name, meddle] of Object.entries(HARMLESS)) {
  test(`both work with ${name}`, async ({ site, page }) => {
    const refusals: string[] = [];
    page.on(
      "console",
      (message) =>
        /Content Security Policy|Trusted/.test(message.text()) &&
        !message.text().includes("favicon") &&
        refusals.push(message.text()),
    );
    site.host.meddle = meddle;
    await site.open(FILL + FIND);
    await site.fills();
    await site.finds();
    await expect(site.options.first()).toHaveCSS("display", "grid");
    expect(refusals).toEqual([]);
  });
}

const HARMFUL: Record<string, [Meddle, RegExp]> = {
  "a policy without wasm": [policy(LEAST.replace(" 'wasm-unsafe-eval'", "")), /'wasm-unsafe-eval'/],
  "a policy without workers": [
    policy(LEAST.replace("worker-src 'self'", "worker-src 'none'")),
    /worker-src 'self'/,
  ],
  "a policy without connections": [
    policy(LEAST.replace("connect-src 'self'", "")),
    /connect-src 'self'/,
  ],
  "a refused ending": [
    only(/\.gz$/, (served) => (served.status = 403)),
    /\.gz could not be loaded \(403\).*this ending/,
  ],
  "a missing worker": [
    only(/^worker/, (served) => (served.status = 404)),
    /worker\.js could not be started/,
  ],
  "missing glue": [
    only(/^find\.js/, (served) => (served.status = 404)),
    /find\.js could not be loaded/,
  ],
  "a missing pack": [
    only(/^pack\.json/, (served) => (served.status = 404)),
    /pack\.json could not be loaded \(404\)/,
  ],
  "a page in place of the pack": [
    body(/^pack\.json/, () => Buffer.from("<html>")),
    /not a pack's list/,
  ],
  "a cut-off worker": [body(/^worker/, half), /worker\.js .* there and whole/],
  "empty glue": [body(/^find\.js/, nothing), /find\.js .* there and whole/],
  "an empty pack": [body(/^pack\.bin/, nothing), /pack\.bin\.gz is empty/],
  "cut-off wasm": [body(/wasm/, half), /find\.wasm\.gz is damaged or cut off/],
  "a cut-off pack": [body(/^pack\.bin/, half), /pack\.bin\.gz is damaged or cut off/],
  "a list from a newer release": [
    body(/^pack\.json/, edit(/"version": ?1/, '"version":2')),
    /newer Showtell.*update the script/,
  ],
  "a pack from a newer release": [
    body(/^pack\.bin/, (bytes) => gunzipSync(bytes).fill(9, 8, 9)),
    /update Showtell/,
  ],
  "a cached script from another release": [
    body(/^showtell\.js/, edit(/(?<=["`])[0-9a-f]{12}(?=["`])/, "older")),
    /different releases/,
  ],
};

for (const [name, [meddle, advice]] of Object.entries(HARMFUL)) {
  test(`${name} gets advice`, async ({ site }) => {
    site.host.meddle = meddle;
    await site.open();
    await site.box.fill("delete");
    await expect(site.alert).toContainText(advice);
    // A policy and the script last as long as the page does.
    if (/policy|script/.test(name)) return;
    site.host.meddle = undefined;
    await site.finds();
  });
}

test("a script that is cached for good sees a new pack", async ({ site, page }) => {
  site.host.meddle = (_, { headers }) => (headers["cache-control"] = "max-age=31536000");
  await site.open();
  await site.finds();
  site.index([{ id: "erase", signature: "erase(path)", summary: "Delete a file." }]);
  await page.goto(`${site.host.url}api.html`);
  await site.box.fill("delete a file");
  await expect(site.options.first()).toContainText("erase(path)");
  expect(site.host.log.filter(({ name }) => name === "showtell.js")).toHaveLength(1);
});

test("the folder may be on another origin, if that allows it", async ({ site }) => {
  const other = await site.serve();
  const { origin } = new URL(other.url);
  site.host.meddle = policy(
    LEAST.replaceAll("'self'", origin).replace("worker-src", "worker-src blob:"),
  );
  await site.open(
    `${FILL}<showtell-find base="."></showtell-find>`,
    `${other.url}showtell/showtell.js`,
  );
  await site.box.fill("delete");
  await expect(site.alert).toContainText("Access-Control-Allow-Origin");
  other.meddle = (_, { headers }) => (headers["access-control-allow-origin"] = "*");
  await site.fills();
  await site.finds();
  await expect(site.options.first()).toHaveAttribute("href", `${site.host.url}api.html#unlink`);
});

test("a page that is opened as a file says to serve it", async ({ site, page }) => {
  site.write(FIND);
  await page.goto(pathToFileURL(`${site.folder}/index.html`).href);
  await site.box.fill("delete");
  await expect(site.alert).toContainText("Serve its folder");
});

test("a slow download shows its progress", async ({ site, page }) => {
  let finish = () => {};
  site.host.meddle = only(
    /wasm/,
    (served) => (served.stall = new Promise((resolve) => (finish = resolve))),
  );
  await site.open();
  await site.box.fill("delete");
  await expect
    .poll(async () => Number(await page.getByRole("progressbar").getAttribute("value")))
    .toBeGreaterThan(0);
  finish();
  await site.finds();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("an empty worker gets advice, after a silence", async ({ site, page }) => {
  site.host.meddle = body(/^worker/, nothing);
  await page.clock.install();
  await site.open();
  await site.box.fill("delete");
  await expect(async () => {
    await page.clock.fastForward("01:00");
    expect(await site.alert.allTextContents()).toEqual([expect.stringContaining("and whole")]);
  }).toPass();
});

test("the table tries again after a failed download, with what was typed", async ({
  site,
  page,
}) => {
  site.host.meddle = only(/wasm/, (served) => (served.status = 503));
  await site.open(FILL);
  await page.getByRole("gridcell", { name: "Byron, A." }).click();
  await page.keyboard.type("ADA\n");
  await expect(site.alert).toContainText("503");
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  site.host.meddle = undefined;
  await page.getByRole("button", { name: "Fill the rest" }).click();
  await expect(page.getByRole("gridcell", { name: /^ALAN/ })).toBeVisible();
});

test("an Enter that waits for its answer is dropped once the query changes", async ({
  site,
  page,
}) => {
  let finish = () => {};
  const stall = new Promise<void>((resolve) => (finish = resolve));
  site.host.meddle = only(/wasm/, (served) => (served.stall = stall));
  await site.open();
  await site.box.pressSequentially("delete\n a file");
  finish();
  await expect(site.options.first()).toContainText("unlink(");
  await site.box.fill("create a directory");
  await expect(site.options.first()).toContainText("mkdir(");
  await expect(page).toHaveURL(site.host.url);
});

test("the script reads the same in any encoding", ({ site }) => {
  expect(isAscii(readFileSync(`${site.folder}/showtell/showtell.js`))).toBe(true);
});
