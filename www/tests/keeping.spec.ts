// Links, storage, and what survives a failure.

import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./playground";
import { peopleCsv } from "./tables";

const MARK = "#fill&contains-your-data=1.";
const PEOPLE = "name\nAda Byron\nAlan Turing";

function stored(page: Page) {
  return page.evaluate<string>(`new Promise((resolve) => {
    indexedDB.open("showtell").onsuccess = ({ target }) => {
      target.result.transaction("work-1").objectStore("work-1").getAll().onsuccess = ({ target }) => resolve(JSON.stringify(target.result));
    };
  })`);
}

test("a link holds the table and says so, and its markup stays text", async ({ app, page }) => {
  await app.open();
  await app.paste("<i>name</i>\nAda Byron\nAlan <img/src=x>");
  await app.type(1, 2, "Ada Byron!");
  const link = await app.link();
  expect(link).toContain(MARK);
  await expect(page.getByRole("dialog")).toContainText("holds your data");
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("group", { name: "Tables" }).getByText("Pasted table")).toHaveCount(
    2,
  );
  await expect(app.column(2)).toHaveText(["Ada Byron!", "Alan <img/src=x>!"]);
  await expect(page.locator("main img, i")).toHaveCount(0);
  await expect(page).toHaveURL(/#fill$/);
});

test("a big table's link holds only the program and the examples", async ({ app, page }) => {
  await app.open();
  await app.openFile("big.csv", peopleCsv(9000, 3));
  await app.accept();
  await app.type(2, 4, "Turing");
  const link = await app.link();
  await expect(page.getByRole("dialog")).toContainText("too big");
  expect(String(inflateSync(Buffer.from(link.split(MARK)[1] ?? "", "base64url")))).not.toMatch(
    /Byron|c2/,
  );
  await app.button("Close").click();
  await page.goto(link);
  await expect(app.column(1)).toHaveText(["Alan Turing"]);
  await app.button("Add row").click();
  await page.keyboard.type("Emmy Noether");
  await expect(app.column(2)).toHaveText(["Turing", "Noether"]);
});

test("links and storage of version 1 open", async ({ app, page }) => {
  const [fill = "", find = ""] = readFileSync("tests/fixtures/links-1.txt", "utf8").split("\n");
  await app.open({ hash: fill });
  await expect(app.column(2)).toHaveText(["Byron", "Turing"]);
  await page.goto(`./${find}`);
  await expect(app.region("Inside")).toContainText("The exact search wins");

  await page.evaluate(readFileSync("tests/fixtures/storage-1.txt", "utf8"));
  await page.goto("./");
  await app.sample("kept.csv");
  await expect(app.column(2)).toHaveText(["Byron", "Turing"]);
  expect(String(await app.downloaded(() => app.act("Download", "CSV")))).toBe(
    "name,Last\r\nAda Byron,Byron\r\nAlan Turing,Turing\r\n",
  );
});

const pack = (json: string) => MARK + deflateSync(json).toString("base64url");
const work = { title: "t", rowCount: 500_000, columns: [{ name: "a", edits: [] }], filled: [] };
const BAD_LINKS = {
  "limit of 2 MB": pack(`"${"a".repeat(5e7)}"`),
  "damaged or cut off": pack(JSON.stringify(peopleCsv(50))).slice(0, -20),
  "does not hold": pack(JSON.stringify({ headers: [], rows: [], work })),
  "newer Showtell": MARK.replace("1.", "2.x"),
};

for (const [message, hash] of Object.entries(BAD_LINKS)) {
  test(`a link is refused: ${message}`, async ({ app, page }) => {
    await app.open({ hash });
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(app.column(2).nth(2)).toHaveText("Hopper, G.");
  });
}

test("work survives a reload, until its table is closed", async ({ app, page }) => {
  await app.open();
  await app.paste(PEOPLE);
  await app.type(1, 2, "Byron!");
  await page.getByRole("link", { name: "Find" }).click();
  await app.box.fill("square root");
  await expect.poll(() => stored(page)).toContain("square root");
  await page.reload();
  await expect(app.box).toHaveValue("square root");
  await page.getByRole("link", { name: "Fill" }).click();
  await expect(app.column(2)).toHaveText(["Byron!", "Turing!"]);
  page.once("dialog", (dialog) => void dialog.accept());
  await app.button("Close table").click();
  await expect.poll(() => stored(page)).not.toContain("Byron");
});

test("full storage is reported, and the work is stored once there is room", async ({
  app,
  page,
  context,
  baseURL,
}) => {
  const [session, origin] = [await context.newCDPSession(page), new URL(baseURL ?? "").origin];
  await page.goto("showtell/pending.json");
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 40_000 });
  await app.open();
  await app.openFile("big.csv", peopleCsv(20_000, 3));
  await app.accept();
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await app.type(1, 4, "Byron");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await expect(app.counts).toContainText("19,999 filled");
});

test("a crashed worker is replaced, with the table intact", async ({ app, page }) => {
  await app.open();
  await app.paste(PEOPLE);
  await app.type(1, 2, "Byron");
  await expect(app.column(2)).toHaveText(["Byron", "Turing"]);
  const before = page.workers();
  for (const worker of before)
    await worker.evaluate("self.onmessage = () => { throw new Error('out of memory'); }; 0");
  await app.type(1, 2, "Ada");
  await expect(app.column(2)).toHaveText(["Ada", "Alan"]);
  expect(String(await app.downloaded(() => app.act("Download", "CSV")))).toContain(
    "Alan Turing,Alan",
  );
  expect(page.workers().filter((worker) => !before.includes(worker))).toHaveLength(2);
});

test("a failed download is tried again, with the table intact", async ({ app, page }) => {
  await page.route("**/fill.wasm.gz*", (route) => route.abort());
  await app.open();
  await app.type(3, 2, "Hopper, G.");
  await expect(page.getByRole("alert")).toContainText("fill.wasm.gz could not be loaded");
  await page.unroute("**/fill.wasm.gz*");
  await app.button("Try again").click();
  await expect(app.counts).toContainText("3 examples");
  await expect(app.column(2).nth(3)).toHaveText("Gödel, K.");
});

async function anotherTab({ page }: Playground): Promise<Playground> {
  const other = new Playground(await page.context().newPage());
  await other.open();
  await expect(other.editor).toBeVisible();
  return other;
}

async function discard(app: Playground, button: string) {
  app.page.once("dialog", (dialog) => void dialog.accept());
  await app.button(button).click();
}

test("two tabs that change one table both keep their work, and the later says so", async ({
  app,
  page,
}) => {
  await app.open();
  const other = await anotherTab(app);
  await app.type(4, 1, "Kurt First");
  await expect.poll(() => stored(page)).toContain("Kurt First");
  await other.type(6, 1, "Alan Second");
  await expect(other.page.getByRole("alert")).toContainText("this tab's is now “Names (copy)”");
  await expect(other.ownTables).toHaveText(["Names (copy)"]);
  await expect.poll(() => stored(page)).toContain("Alan Second");
  await page.reload();
  await expect(app.cell(6, 1)).toHaveText("Alan Second");
  for (const tab of [app, other]) {
    await tab.sample("Names");
    await expect(tab.cell(4, 1)).toHaveText("Kurt First");
    await expect(tab.cell(6, 1)).toHaveText("Alan Turing");
  }
});

for (const button of ["Close table", "Start again"]) {
  test(`“${button}” in a stale tab spares the newer work, until it has been seen`, async ({
    app,
    page,
  }) => {
    await app.open();
    if (button === "Close table") await app.paste(PEOPLE);
    await app.type(1, 1, "Ada Older");
    await expect.poll(() => stored(page)).toContain("Ada Older");
    const other = await anotherTab(app);
    await other.type(2, 1, "Alan Newer");
    await expect.poll(() => stored(page)).toContain("Alan Newer");
    await discard(app, button);
    await expect(page.getByRole("alert")).toContainText("Another tab has changed");
    await expect(app.cell(2, 1)).toHaveText("Alan Newer");
    expect(await stored(page)).toContain("Alan Newer");
    await discard(app, button);
    await expect.poll(() => stored(page)).not.toContain("Alan Newer");
  });
}

test("a table that another tab has closed is stored again, whole, when it changes", async ({
  app,
  page,
}) => {
  await app.open();
  await app.paste(PEOPLE);
  await expect.poll(() => stored(page)).toContain("Ada Byron");
  await discard(await anotherTab(app), "Close table");
  await expect.poll(() => stored(page)).not.toContain("Ada Byron");
  await app.type(1, 2, "Byron!");
  await expect.poll(() => stored(page)).toContain("Byron!");
  await page.reload();
  await expect(app.ownTables).toHaveText(["Pasted table"]);
  await app.sample("Pasted table");
  await expect(app.column(2)).toHaveText(["Byron!", "Turing!"]);
});

test("no two tables have one name, and a table can be renamed", async ({ app, page }) => {
  await app.open();
  await app.paste(PEOPLE);
  await app.paste(PEOPLE);
  await expect(app.ownTables).toHaveText(["Pasted table", "Pasted table 2"]);
  await app.rename("Dates", "Table name");
  await expect(page.getByLabel("Table name")).toHaveValue("Pasted table 2");
  await app.rename("Staff 1.5", "Table name");
  await app.button("Undo").click();
  await expect(page.getByLabel("Table name")).toHaveValue("Pasted table 2");
  await app.button("Redo").click();
  await expect.poll(() => stored(page)).toContain("Staff 1.5");
  await page.reload();
  await expect(app.ownTables).toHaveText(["Pasted table", "Staff 1.5"]);
  const download = page.waitForEvent("download");
  await app.act("Download", "CSV");
  expect((await download).suggestedFilename()).toBe("Staff 1.5-filled.csv");
});

test("text that is no program outlives Done, other views and a reload", async ({ app, page }) => {
  const slip = "[Name].uper()";
  await app.open();
  await app.writeProgram(slip);
  await app.button("Done").click();
  await expect(app.programText).toBeFocused();
  await expect(app.region("Program").getByRole("alert")).toBeVisible();
  await expect(app.region("Program")).toContainText("does not fill the column");
  await app.button("Python").click();
  await app.sample("Dates");
  await app.sample("Names");
  await expect(app.programText).toHaveValue(slip);
  await expect.poll(() => stored(page)).toContain(slip);
  await page.reload();
  await expect(app.programText).toHaveValue(slip);
  await app.button("Discard it").click();
  await expect(app.programText).toBeHidden();
  await app.button("Undo").click();
  await expect(app.programText).toHaveValue(slip);
  await app.programText.fill("[Name].upper()");
  await expect(app.column(2).nth(2)).toHaveText("GRACE HOPPER");
  await app.button("Done").click();
  await expect(app.programText).toBeHidden();
});

test("the user's weights survive a reload, until they are put away @network", async ({
  app,
  page,
}) => {
  await app.open({ network: true });
  await app.openFile("mine.weights", readFileSync("../tests/fixtures/tiny-1.weights"));
  await expect.poll(() => stored(page)).toContain("mine.weights");
  await page.reload();
  await expect(app.region("Your weights").getByRole("row", { name: /^network/ })).toContainText(
    /hidden size 4,.*hidden size 128,/s,
  );
  await expect(app.region("Program")).toContainText("with your weights");
  await app.button("Use the shipped weights").click();
  await expect.poll(() => stored(page)).not.toContain("mine.weights");
});

test("a column that failed is not downloaded as blanks", async ({ app, page }) => {
  await page.route("**/fill.wasm.gz*", (route) => route.abort());
  await app.open();
  await app.act("Download", "CSV");
  await expect(page.getByText("“Citation” is not filled")).toBeVisible();
});
