// What hosts do to files. Each either works, or tells the reader what to do and the owner what to change.

import { isAscii } from "node:buffer";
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

const status = (pattern: RegExp, code: number) => only(pattern, (served) => (served.status = code));
const OLDER_SCRIPT = body(/^showtell\.js/, edit(/(?<=["`])[0-9a-f]{12}(?=["`])/, "older"));
const OWNERS_WORDS = /Content-Security|Access-Control|upload|trainer|http:/i;

/** What the host does, what the reader is told, and what the console tells the owner. */
const HARMFUL: Record<string, [Meddle, RegExp, RegExp]> = {
  "a policy without wasm": [
    policy(LEAST.replace(" 'wasm-unsafe-eval'", "")),
    /may not run on this site/,
    /'wasm-unsafe-eval'/,
  ],
  "a policy without workers": [
    policy(LEAST.replace("worker-src 'self'", "worker-src 'none'")),
    /Showtell could not be loaded/,
    /worker-src 'self'/,
  ],
  "a policy without connections": [
    policy(LEAST.replace("connect-src 'self'", "")),
    /find\.wasm\.gz could not be loaded/,
    /connect-src 'self'/,
  ],
  "a refused ending": [status(/\.gz$/, 403), /\.gz could not be loaded \(403\)/, /this ending/],
  "a host that is down": [status(/\.gz$/, 503), /\(503\)\. Try again later/, /error of its own/],
  "a missing worker": [
    status(/^worker/, 404),
    /Showtell could not/,
    /worker\.js.* there and whole/,
  ],
  "missing glue": [
    status(/^find\.js/, 404),
    /find\.js could not be loaded \(404\)/,
    /whole folder/,
  ],
  "a missing pack": [
    status(/^pack\.json/, 404),
    /pack\.json could not be loaded \(404\)/,
    /mylib\/showtell\/pack\.json: check the address/,
  ],
  "a page in place of the pack": [
    body(/^pack\.json/, () => Buffer.from("<html>")),
    /not a pack's list/,
    /`pack` names the folder/,
  ],
  "other JSON in place of the pack": [
    body(/^pack\.json/, () => Buffer.from("null")),
    /not a pack's list/,
    /`pack` names the folder/,
  ],
  "a cut-off worker": [body(/^worker/, half), /Showtell could not/, /worker\.js.* there and whole/],
  "cut-off glue": [body(/^find\.js/, half), /find\.js could not/, /find\.js.* there and whole/],
  "empty glue": [body(/^find\.js/, nothing), /find\.js is damaged/, /upload it again/],
  "an empty pack": [body(/^pack\.bin/, nothing), /pack\.bin\.gz is damaged/, /upload it again/],
  "cut-off wasm": [body(/wasm/, half), /find\.wasm\.gz is damaged or cut off/, /upload it again/],
  "cut-off wasm, inflated": [
    body(/wasm/, (bytes) => half(gunzipSync(bytes))),
    /find\.wasm\.gz is damaged or from another release/,
    /Upload all the files/,
  ],
  "a cut-off pack": [
    body(/^pack\.bin/, half),
    /pack\.bin\.gz is damaged or cut/,
    /upload it again/,
  ],
  "a list from a newer release": [
    body(/^pack\.json/, edit(/"version": ?1/, '"version":2')),
    /another release\. Reload the page/,
    /newer Showtell/,
  ],
  "a pack from a newer release": [
    body(/^pack\.bin/, (bytes) => gunzipSync(bytes).fill(9, 8, 9)),
    /another release\. Reload the page/,
    /update Showtell/,
  ],
  "a script from another release": [
    OLDER_SCRIPT,
    /another release\. Reload the page/,
    /cache showtell\.js only briefly/,
  ],
};

for (const [name, [meddle, message, advice]] of Object.entries(HARMFUL)) {
  test(`${name} gets advice`, async ({ site }) => {
    site.host.meddle = meddle;
    await site.open();
    await site.box.fill("delete");
    await expect(site.alert).toContainText(message);
    await expect(site.alert).not.toContainText(OWNERS_WORDS);
    await expect.poll(() => site.advice).toMatch(advice);
    // A policy and the script last as long as the page does.
    if (/policy|script/.test(name)) return;
    site.host.meddle = undefined;
    await site.finds();
  });
}

const SILENCES: Record<string, Meddle> = {
  "wasm that stops halfway": only(/wasm/, (served) => (served.stall = new Promise(() => {}))),
  "glue that is never answered": only(/^find\.js/, (served) => (served.isSilent = true)),
  "a list that is never answered": only(/^pack\.json/, (served) => (served.isSilent = true)),
};

for (const [name, meddle] of Object.entries(SILENCES)) {
  test(`${name} is given up, and then fetched afresh`, async ({ site, page }) => {
    site.host.meddle = meddle;
    await site.open();
    await site.box.fill("delete");
    await expect(site.alert).toContainText("stopped arriving. Try again");
    await expect(page.getByRole("progressbar")).toHaveCount(0);
    site.host.meddle = undefined;
    await site.finds();
  });
}

test("a reader who is offline is told so, and nothing else", async ({ site, page, context }) => {
  await site.open(FILL + FIND);
  await context.setOffline(true);
  await site.box.fill("delete");
  await expect(site.alert).toHaveText(
    "Showtell could not be loaded. You are offline. Try again once you are connected.",
  );
  await context.setOffline(false);
  await site.finds();
  // Now the worker runs, and it is a download of its own that fails.
  await context.setOffline(true);
  await page.getByRole("button", { name: "Fill the rest" }).click();
  await expect(site.alert).toContainText("fill.wasm.gz could not be loaded. You are offline.");
  await context.setOffline(false);
  await site.fills();
});

const FETCHES_OF_THE_PAGE = `performance.getEntriesByType("resource")
  .filter(({ initiatorType }) => initiatorType === "fetch").length`;

test("a reload cures a script from another release, though it was cached for good", async ({
  site,
  page,
}) => {
  const cacheForGood: Meddle = (_, { headers }) => (headers["cache-control"] = "max-age=31536000");
  site.host.meddle = (name, served) => {
    cacheForGood(name, served);
    OLDER_SCRIPT(name, served);
  };
  await site.open(FIND, "showtell/showtell.js?theme=1");
  site.host.meddle = cacheForGood;
  await site.box.fill("delete");
  await expect(site.alert).toContainText("Reload the page");
  await expect.poll(() => page.evaluate(FETCHES_OF_THE_PAGE)).toBeGreaterThan(0);
  await page.reload();
  await site.finds();
});

test("an open page takes up a replaced pack, and keeps its own if the host is down", async ({
  site,
  page,
}) => {
  const letAMinutePass = () =>
    page.workers()[0]?.evaluate("{ const { now } = Date; Date.now = () => now() + 60_000; }");
  const fetches = (file: string) => site.host.log.filter(({ name }) => name === file).length;
  await site.open();
  await site.finds();
  await letAMinutePass();
  await site.box.fill("create a directory");
  await expect(site.options.first()).toContainText("mkdir(");
  await expect.poll(() => fetches("pack.json")).toBeGreaterThan(1);
  expect(fetches("pack.bin.gz")).toBe(1);

  site.index([{ id: "erase", signature: "erase(path)", summary: "Delete a file." }]);
  site.host.meddle = status(/./, 503);
  await letAMinutePass();
  await site.finds();

  site.host.meddle = undefined;
  await letAMinutePass();
  await expect(async () => {
    await site.box.fill("delete the file");
    expect(await site.options.allTextContents()).toEqual([expect.stringContaining("erase(path)")]);
  }).toPass();
});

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
  await expect(site.alert).toContainText("could not be loaded");
  expect(site.advice).toContain("Access-Control-Allow-Origin");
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
    expect(await site.alert.allTextContents()).toEqual([expect.stringContaining("be loaded")]);
  }).toPass();
  expect(site.advice).toContain("and whole");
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
