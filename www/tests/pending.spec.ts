// The playground under `cargo xtask serve`, which shows it while most of its files are being made.

import { expect, type Playground, test } from "./playground";

const MOVES = "../tests/fixtures/moves-1";
const PEOPLE = "name\nAda Byron\nAlan Turing";
const TABLES_NOTICE = "The code that reads and writes files is still being compiled";
const FILES: Record<string, RegExp> = {
  tables: /\/tables\.(js|wasm)/,
  find: /\/find\.(js|wasm)/,
  demo: /\/packs\/demo\//,
  cpu: /\/cpu\.(js|wasm)/,
  webgpu: /\/webgpu\.(js|wasm)/,
  decoder: /\/decoder\.bin/,
};

/** As on a first run: only Fill's files are there, and the others are missing while they are listed. */
async function openEarly(app: Playground, hash = "") {
  for (const [name, files] of Object.entries(FILES)) {
    await app.page.route(files, (route) =>
      app.pending.includes(name) ? route.fulfill({ status: 404 }) : route.fallback(),
    );
  }
  await app.open({ hash, pending: Object.keys(FILES) });
}

function finish(app: Playground, ...names: string[]) {
  app.pending = app.pending.filter((name) => !names.includes(name));
}

function notice({ page }: Playground, text: string) {
  return page.getByText(text).filter({ visible: true });
}

test("Fill's grid, export, saved program and link need nothing else", async ({ app, page }) => {
  await openEarly(app);
  await app.sample("Dates");
  await expect(page.getByRole("grid")).toContainText("22 April 2024");
  await app.sample("Names");
  await app.type(1, 2, "Ada");
  await app.type(2, 2, "Claude");
  await expect(app.column(2).nth(2)).toHaveText("Grace");
  await expect(notice(app, "The networks are still being compiled")).toBeVisible();
  await app.button("SQL").click();
  await expect(app.region("Program").locator("pre")).toContainText('"Name"');
  expect(String(await app.downloaded(() => app.button("Save program").click()))).toContain("Name");
  await page.goto(await app.link());
  await expect(app.ownTables).toHaveCount(1);
  await expect(app.column(2).nth(2)).toHaveText("Grace");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(notice(app, TABLES_NOTICE)).toHaveCount(0);
});

test("a file that is cancelled stops waiting, and a paste goes on", async ({ app, page }) => {
  await openEarly(app);
  await app.openFile("people.csv", PEOPLE);
  await expect(page.getByRole("dialog")).toContainText(TABLES_NOTICE);
  await app.button("Cancel").click();
  await expect(notice(app, TABLES_NOTICE)).toHaveCount(0);

  await app.button("Paste your own").click();
  await page.getByLabel("Your table").fill(PEOPLE);
  await expect(page.getByRole("dialog")).toContainText(TABLES_NOTICE);
  finish(app, "tables");
  await app.accept();
  await expect(app.column(1)).toHaveText(["Ada Byron", "Alan Turing"]);
  await expect(notice(app, TABLES_NOTICE)).toHaveCount(0);
});

test("a download that has waited holds what was typed in the meantime", async ({ app }) => {
  await openEarly(app);
  const csv = await app.downloaded(async () => {
    await app.act("Download", "CSV");
    await expect(notice(app, TABLES_NOTICE)).toBeVisible();
    await app.type(1, 2, "Ada");
    await app.type(2, 2, "Claude");
    finish(app, "tables");
  });
  expect(String(csv)).toContain("Grace Hopper,Grace");
});

test("a build that fails ends the wait with a message", async ({ app, page }) => {
  await openEarly(app);
  await page.route(/\/tables\.wasm/, (route) => route.fulfill({ status: 404 }));
  await app.act("Download", "CSV");
  await expect(notice(app, TABLES_NOTICE)).toBeVisible();
  finish(app, "tables");
  await expect(page.getByRole("alert")).toContainText("tables.wasm.gz could not be loaded (404)");
  await expect(notice(app, TABLES_NOTICE)).toHaveCount(0);
});

test("a list that is caught half written ends no wait", async ({ app, page }) => {
  await openEarly(app, "#find");
  await expect(notice(app, "Find is still being compiled")).toBeVisible();
  let asks = 0;
  await page.route("**/pending.json", (route) =>
    ++asks === 1 ? route.fulfill({ body: "" }) : route.fallback(),
  );
  await expect.poll(() => asks).toBeGreaterThan(1);
  await expect(notice(app, "Find is still being compiled")).toBeVisible();
});

test("Find waits for its build, and only the demo waits for its pack", async ({ app, page }) => {
  await openEarly(app, "#find");
  await app.box.fill("square root of a number");
  await expect(notice(app, "Find is still being compiled")).toBeVisible();
  finish(app, "find");
  await expect(notice(app, "The demo pack is still being made")).toBeVisible();
  await app.choose("Pack", "Figure 2");
  await expect(app.calls.first()).toBeVisible();
  await expect(notice(app, "still being")).toHaveCount(0);
  await app.choose("Pack", "demo");
  await expect(notice(app, "The demo pack is still being made")).toBeVisible();
  finish(app, "demo");
  await expect(app.calls.first()).toContainText("sqrt");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Find's wait for its decoder does not hold up Fill's network @network", async ({
  app,
  page,
}) => {
  await app.servePack(MOVES);
  await openEarly(app, "#find");
  finish(app, "find", "demo");
  await app.box.fill("move tape to disk");
  await app.choose("Engine", "neural");
  await expect(notice(app, "The networks are still being compiled")).toBeVisible();
  finish(app, "cpu");
  await expect(notice(app, "decoder is still being trained")).toBeVisible();

  await page.getByRole("link", { name: "Fill" }).click();
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await page.getByRole("link", { name: "Find" }).click();
  finish(app, "decoder");
  await expect(page.getByText("ranked by neural, on CPU")).toBeVisible();
  await expect(app.calls.first()).toContainText("move.tape.disk()");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
