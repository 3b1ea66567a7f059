import { readFile } from "node:fs/promises";
import { expect, test } from "./playground";

test.beforeEach(({ app }) => app.open());

test("a dropped, half-filled file is finished and comes back in its own dialect", async ({
  app,
  page,
}) => {
  await expect(page.getByRole("grid")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(["id;name;last\r\n007;Ada Byron;Byron\r\n008;Alan Turing;\r\n"], "staff.csv"),
    );
    return transfer;
  });
  await page.getByRole("grid").dispatchEvent("drop", { dataTransfer });
  await app.choose("Fill", "the empty cells of “last”");
  await app.accept();
  await expect(app.column(3)).toHaveText(["Byron", "Turing"]);
  const csv = await app.downloaded(() => app.act("Download", "CSV"));
  expect(String(csv)).toBe("id;name;last\r\n007;Ada Byron;Byron\r\n008;Alan Turing;Turing\r\n");
});

test("a table with an added row downloads as TSV and as xlsx", async ({ app, page }) => {
  await app.paste("name\nAda Byron");
  await app.type(1, 2, "Byron");
  await app.button("Add row").click();
  await page.keyboard.type("Alan Turing");
  const tsv = await app.downloaded(() => app.act("Download", "TSV"));
  expect(String(tsv)).toBe("name\tResult\nAda Byron\tByron\nAlan Turing\tTuring\n");
  await app.openFile("again.xlsx", await app.downloaded(() => app.act("Download", "Excel (xlsx)")));
  await app.accept();
  await expect(app.column(2)).toHaveText(["Byron", "Turing"]);
  await expect(app.cell(2, 2)).toHaveAttribute("data-state", "input");
});

test("a file can be given its encoding and its header row", async ({ app, page }) => {
  await app.openFile("old.csv", Buffer.from("Staff\nname,city\nZoë,Köln\n", "latin1"));
  await expect(page.getByRole("alert")).toContainText("encoding");
  await app.choose("Encoding", "windows-1252");
  await page.getByLabel("Header row").fill("2");
  await app.accept();
  await expect(app.column(2)).toHaveText(["Köln"]);
});

test("a workbook with several sheets asks which", async ({ app, page }) => {
  await app.openFile(
    "book.xlsx",
    await readFile(new URL("fixtures/two-sheets.xlsx", import.meta.url)),
  );
  await expect(page.getByRole("alert")).toContainText("several sheets");
  await app.choose("Sheet", "People");
  await app.accept();
  await expect(app.column(1)).toHaveText(["Ada Byron", "Alan Turing"]);
});

test("a job of two columns is saved, and runs on other tables", async ({ app, page }) => {
  await app.paste("name\tcity\nAda Byron\tLondon\nAlan Turing\tWilmslow");
  await app.rename("last");
  await app.type(1, 3, "Byron");
  await app.act("Add column", "A new column");
  await app.rename("tag");
  await page.getByRole("checkbox", { name: "name" }).uncheck();
  await page.getByRole("checkbox", { name: "last" }).check();
  await app.type(1, 4, "Byron@London");
  await expect(app.column(4)).toHaveText(["Byron@London", "Turing@Wilmslow"]);
  const program = await app.downloaded(() => app.button("Save program").click());

  await app.paste("city\tname\nArlington\tGrace Hopper\nPrinceton\t");
  await app.openFile("job.json", program);
  await expect(app.column(4).first()).toHaveText("Hopper@Arlington");
  await expect(page.getByRole("columnheader")).toHaveText(["Row", "city", "name", "last", "tag"]);
  await expect(app.cell(2, 3)).toHaveAttribute("data-state", "doubtful");

  // On a table that lacks an input it changes nothing, and waits for the right one.
  await app.sample("Dates");
  await app.openFile("job.json", program);
  await expect(page.getByRole("alert")).toContainText('no column "name"');
  await app.openFile("next.csv", "name,city\nEmmy Noether,Erlangen\n");
  await app.choose("Fill", "with job.json");
  await app.accept();
  await expect(app.column(4)).toHaveText(["Noether@Erlangen"]);
});

test("a file that is no program, and a column with no program, get messages", async ({
  app,
  page,
}) => {
  await app.openFile("other.json", "{}");
  await expect(page.getByRole("alert")).toContainText("not a saved Showtell program");
  await app.paste("name\nAda");
  await app.button("Save program").click();
  await expect(page.getByRole("alert")).toContainText("has no program yet");
});

test("the program is copied as Python, SQL and a formula", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.paste("name\nAda\nAlan");
  await app.type(1, 2, "ADA!");
  await expect(app.column(2)).toHaveText(["ADA!", "ALAN!"]);
  const forms = [
    ["Python", /def transform/],
    ["SQL", /upper\(/i],
    ["Formula", /^=.*A2/s],
  ] as const;
  for (const [form, code] of forms) {
    await app.button(form).click();
    await expect(app.region("Program").locator("pre")).toHaveText(code);
    await app.button("Copy").click();
    await expect(app.button("Copied")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(code);
  }
});

test("a saved program's new columns come in its own order, as from the command", async ({
  app,
}) => {
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.rename("last");
  await app.type(1, 2, "Byron");
  await app.act("Add column", "A new column");
  await app.type(1, 3, "Ada");
  const program = await app.downloaded(() => app.button("Save program").click());

  // The table's own "Result" is there first, both unused and with a cell in it.
  for (const typed of ["", "Grace"]) {
    await app.paste("name\nGrace Hopper\nEmmy Noether");
    if (typed) await app.type(1, 2, typed);
    await app.openFile("job.json", program);
    await expect(app.headers).toHaveText(["name", "last", "Result"]);
    expect(String(await app.downloaded(() => app.act("Download", "CSV")))).toBe(
      "name,last,Result\nGrace Hopper,Hopper,Grace\nEmmy Noether,Noether,Emmy\n",
    );
  }
});

test("a column keeps its place when a saved program takes it over, in the table and in the file", async ({
  app,
}) => {
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.rename("last");
  await app.type(1, 2, "Byron");
  const program = await app.downloaded(() => app.button("Save program").click());
  await app.act("Add column", "A new column");
  await app.type(1, 3, "Ada");
  await app.openFile("last.json", program);
  await expect(app.region("Program")).toContainText("as it was saved");
  await expect(app.headers).toHaveText(["name", "last", "Result"]);
  const again = await app.downloaded(() => app.button("Save program").click());
  expect(JSON.parse(String(again))).toMatchObject({
    columns: [{ name: "last" }, { name: "Result" }],
  });
});

test("a paste's first line is its header, even with an empty cell, unless another is chosen", async ({
  app,
  page,
}) => {
  const headers = page.getByRole("dialog").locator("th");
  await app.button("Paste your own").click();
  for (const [text, expected] of [
    ["name\t\nAda\tByron\nAlan\tTuring", ["name", "Column 2"]],
    ["\n\nwho,\nAda,Byron\nAlan,Turing", ["who", "Column 2"]],
    ["Staff\t\n\t\nfirst\tlast\nAda\tByron", ["first", "last"]],
    ["Staff\t\nname\tcity\nAda\tLondon", ["Staff", "Column 2"]],
  ] as const) {
    await page.getByLabel("Your table").fill(text);
    await expect(headers).toHaveText(expected);
  }
  await page.getByLabel("Header row").fill("2");
  await app.accept();
  await expect(app.column(2)).toHaveText(["London"]);
});

test("the paste dialog keeps its text until it is used", async ({ app, page }) => {
  await app.button("Paste your own").click();
  await page.getByLabel("Your table").fill("name\nAda");
  await page.keyboard.press("Escape");
  await app.button("Paste your own").click();
  await app.accept();
  await expect(app.column(1)).toHaveText(["Ada"]);
  await app.button("Paste your own").click();
  await expect(page.getByLabel("Your table")).toHaveValue("");
});

test("the formula guard says when it acts, and can be turned off", async ({ app, page }) => {
  const csv = async () => String(await app.downloaded(() => app.act("Download", "CSV")));
  const exact = "name,Result\nada,@ada\nalan,@alan\n";
  await app.paste("name\nada\nalan");
  await app.type(1, 2, "@ada");
  expect(await csv()).toBe("name,Result\nada,'@ada\nalan,'@alan\n");
  const notice = page.getByRole("alert").filter({ hasText: "apostrophe" });
  await expect(notice).toContainText("2 cells got an apostrophe");
  const offered = await app.downloaded(() => app.button("Download without apostrophes").click());
  expect(String(offered)).toBe(exact);
  await expect(notice).toHaveCount(0);
  expect(await csv()).toContain("'@ada");
  await app.downloaded(() => app.act("Download", "Excel (xlsx)"));
  await expect(notice).toHaveCount(0);

  await app.button("Download").click();
  await page.getByLabel("Guard against formulas").uncheck();
  await page.keyboard.press("Escape");
  expect(await csv()).toBe(exact);
  await page.reload();
  expect(await csv()).toBe(exact);
});

test("copied cells are never guarded", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.paste("name\n@ada\n-3 kg");
  await app.select(1, 1);
  for (const key of ["Shift+ArrowDown", "Control+c"]) await page.keyboard.press(key);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("@ada\n-3 kg");
});

test("a menu stays on a narrow screen", async ({ app, page }) => {
  await page.setViewportSize({ width: 320, height: 900 });
  await app.paste("name\nAda");
  await app.button("Download").click();
  await expect(app.button("CSV")).toBeInViewport({ ratio: 1 });
});

test("the arrow keys open a menu, and move round it", async ({ app, page }) => {
  await app.button("Download").focus();
  const guard = page.getByLabel("Guard against formulas");
  for (const [key, item] of [
    ["ArrowDown", app.button("CSV")],
    ["ArrowDown", app.button("TSV")],
    ["End", guard],
    ["ArrowDown", app.button("CSV")],
    ["ArrowUp", guard],
    ["Home", app.button("CSV")],
    ["Escape", app.button("Download")],
    ["ArrowUp", guard],
  ] as const) {
    await page.keyboard.press(key);
    await expect(item).toBeFocused();
  }
});
