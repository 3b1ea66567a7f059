import { readFileSync } from "node:fs";
import { expect, type Playground, test } from "./playground";

const BOOK = readFileSync(new URL("../../tests/fixtures/pivot.xlsm", import.meta.url));
/** The fixture's columns, counted from 1. */
const [ZIP, NEW] = [3, 11];

test.use({ viewport: { width: 2800, height: 900 } });
test.beforeEach(({ app }) => app.open());

async function openBook(app: Playground, fill: string, book: Buffer = BOOK) {
  await app.openFile("staff.xlsm", book);
  await app.choose("Sheet", "My Data");
  await app.choose("Fill", fill);
  await app.accept();
}

async function savedColumn(app: Playground) {
  const json = String(await app.downloaded(() => app.button("Save program").click()));
  return { json, column: (JSON.parse(json) as { columns: object[] }).columns[0] };
}

test("a workbook comes back whole, even after a reload", async ({ app, page }) => {
  await openBook(app, "the empty cells of “Kg”");
  await expect(app.column(ZIP).first()).toHaveText("00501");
  await expect(app.counts).toContainText("2 filled");
  expect((await savedColumn(app)).column).toMatchObject({ number_format: "#,##0.00" });

  await page.reload();
  const download = page.waitForEvent("download");
  const book = await app.downloaded(() => app.act("Download", "Excel (xlsx)"));
  expect((await download).suggestedFilename()).toBe("staff-filled.xlsm");
  expect(book.includes("xl/pivotTables/pivotTable1.xml")).toBe(true);
  await expect(page.getByRole("alert")).toContainText("depend on the filled cells");

  await openBook(app, "a new column", book);
  const csv = String(await app.downloaded(() => app.act("Download", "CSV")));
  expect(csv).toMatch(/^\uFEFFStaff report/);
  expect(csv).toContain("00601,2024-06-21 00:00:00,6,41.75 kg,12,41.75,");
});

test("a released program gets a workbook's stored values", async ({ app, page }) => {
  await openBook(app, "a new column");
  await app.writeProgram('[Zip] + "!"');
  await expect(app.column(NEW).first()).toHaveText("00501!");
  const released = (await savedColumn(app)).json.replace(/,\s*"as_shown": true/, "");

  await app.openFile("old.json", released);
  await expect(page.getByRole("alert")).toContainText("as a workbook stores them");
  await openBook(app, "with old.json");
  await expect(app.column(NEW).first()).toHaveText("501!");

  // What is learned on that table needs the stored values too.
  await app.button("Learn from examples instead").click();
  await app.type(1, NEW, "501?");
  await expect(app.column(NEW).nth(1)).toHaveText("2134?");
  expect((await savedColumn(app)).column).not.toHaveProperty("as_shown");
});

test("CSV from a paste tells Excel that it is UTF-8", async ({ app }) => {
  await app.paste("name\nZoë\nJosé");
  await app.type(1, 2, "Zoë!");
  const csv = await app.downloaded(() => app.act("Download", "CSV"));
  expect(String(csv)).toBe("\uFEFFname,Result\nZoë,Zoë!\nJosé,José!\n");
});
