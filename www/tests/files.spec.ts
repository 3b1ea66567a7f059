import { readFile } from "node:fs/promises";
import { expect, type Playground, test } from "./playground";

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

async function rename(app: Playground, name: string) {
  await app.page.getByLabel("Column name").fill(name);
  await app.page.getByLabel("Column name").press("Enter");
}

test("a job of two columns is saved, and runs on other tables", async ({ app, page }) => {
  await app.paste("name\tcity\nAda Byron\tLondon\nAlan Turing\tWilmslow");
  await rename(app, "last");
  await app.type(1, 3, "Byron");
  await app.act("Add column", "A new column");
  await rename(app, "tag");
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
