import { expect, test } from "./playground";
import { peopleCsv } from "./tables";

const PEOPLE = "name\nAda Byron\nAlan Turing\nGrace Hopper";

test.beforeEach(({ app }) => app.open());

test("the sample fills as you type, before the network has loaded", async ({ app, page }) => {
  await expect(app.editor).toBeFocused();
  await expect(app.column(2).nth(2)).toHaveText("Hopper, G.");
  await page.keyboard.type("Ada\nClaude");
  await expect(app.column(2).nth(2)).toHaveText("Grace");
  await expect(app.region("Program")).toContainText("[Name]");
  await expect(app.region("Program")).toContainText("by the prior");
  await expect(app.region("Program")).toContainText("Network still compiling");
  await expect(app.region("Candidates").getByRole("listitem").first()).toContainText(/%.*cost/s);
});

test("every sample works, and keeps its work while another is shown", async ({ app }) => {
  const samples = [
    ["Dates", 2, "22 April 2024"],
    ["Amounts", 2, "$38.00"],
    ["Addresses", 5, "v.rubin@sky.example.org"],
    ["Phones", 7, "(617) 555-0105"],
    ["Conditions", 6, "McClintock, B."],
    ["Typos", 5, "PAYROLL (2024)"],
    ["Scripts", 5, "Hà Nội 🍜"],
  ] as const;
  for (const [sample, row, text] of samples) {
    await app.sample(sample);
    await expect(app.page.locator(`[aria-rowindex="${row + 1}"] .text`).last()).toHaveText(text);
  }
  await app.sample("Dates");
  await app.type(1, 3, "March");
  await app.sample("Names");
  await app.sample("Dates");
  await expect(app.column(3).nth(1)).toHaveText("April");
});

test("a corrected cell becomes an example, and typed cells stay", async ({ app }) => {
  await app.paste("name\nAda Byron\nMary Lucy Cartwright\nJohn Horton Conway");
  await app.type(1, 2, "Byron");
  await app.type(2, 2, "Lucy Cartwright");
  await expect(app.column(2)).toHaveText(["Byron", "Lucy Cartwright", "Horton Conway"]);
  await app.type(2, 2, "Cartwright");
  await expect(app.column(2)).toHaveText(["Byron", "Cartwright", "Conway"]);
  await expect(app.cell(2, 2)).toHaveAttribute("data-state", "example");
  await expect(app.counts).toHaveText(/2 examples\s+1 filled\s+0 empty/);
});

test("a typo is marked and left as it was typed", async ({ app }) => {
  await app.paste(peopleCsv(7));
  for (const [at, text] of [
    "Byron, Ada",
    "Turing, Alan",
    "Hoper, Grace",
    "Noether, Kurt",
  ].entries()) {
    await app.type(at + 1, 2, text);
  }
  await expect(app.column(2).nth(4)).toHaveText("Shannon, Emmy");
  await expect(app.cell(3, 2)).toHaveText(/Hoper, Grace\s+typo\?/);
});

test("the keyboard moves, edits, confirms, blanks and takes back", async ({ app, page }) => {
  await app.paste(PEOPLE);
  await app.type(1, 2, "Byron");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
  await page.keyboard.press("F2");
  await page.keyboard.type("!!");
  await expect(app.editor).toHaveValue("Turing!!");
  await page.keyboard.press("Escape");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
  await page.keyboard.press("Control+Enter");
  await expect(app.cell(2, 2)).toHaveAttribute("data-state", "example");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Control+Delete");
  await expect(app.cell(3, 2).locator(".text")).toHaveText("");
  await expect(app.counts).toContainText("3 examples");
  await page.keyboard.press("Delete");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("Kurt Gödel");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Gödel"]);
  await page.keyboard.press("Tab");
  await expect(app.editor).not.toBeFocused();
});

test("an answer to older text is never shown as current", async ({ app, page }) => {
  await app.openFile("people.csv", peopleCsv(2000));
  await app.accept();
  // After every change to the grid: what is typed, and what the next row shows unless it is stale.
  const seen = await page.locator("showtell-grid").evaluateHandle(({ shadowRoot }) => {
    const pairs: [string, string][] = [];
    const text = (row: number) =>
      shadowRoot?.querySelector(`[aria-rowindex="${row}"] [aria-colindex="3"]:not(.stale) .text`)
        ?.textContent;
    const observer = new MutationObserver(() => pairs.push([text(2) ?? "", text(3) ?? ""]));
    observer.observe(shadowRoot as Node, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    return pairs;
  });
  await app.editor.focus();
  await page.keyboard.insertText("Byron");
  await page.keyboard.type("!".repeat(30), { delay: 15 });
  await expect(app.column(2).nth(1)).toHaveText(`Turing${"!".repeat(30)}`);
  const shown = (await seen.jsonValue()).filter(([, filled]) => filled !== "");
  expect(shown.length).toBeGreaterThan(0);
  for (const [typed, filled] of shown) expect(filled).toBe(typed.replace("Byron", "Turing"));
});

test("doubts come in groups that lead to their rows", async ({ app }) => {
  await app.sample("Dates");
  await expect(app.counts).toHaveText(/7 filled\s+2 empty/);
  await expect(app.verdict).toContainText(/Believed, apart from \d rows/);
  await expect(app.cell(9, 3)).toHaveAttribute("data-state", "doubtful");
  const group = app.page.getByRole("listitem").filter({ hasText: "the input is empty" });
  await group.getByRole("button", { name: "Show me" }).click();
  await expect(app.cell(6, 3)).toHaveAttribute("aria-selected", "true");
  await app.button("Mark blank").click();
  await expect(app.cell(6, 3)).toHaveAttribute("data-state", "blank");
  await expect(group).toBeHidden();
  await expect(app.region("Table")).toContainText("Most useful next example");
  await app.button("Go there").click();
  await expect(app.page.getByRole("gridcell", { selected: true })).toHaveAttribute(
    "data-state",
    "doubtful",
  );
});

test("contradictory examples get a message, and can be mended", async ({ app, page }) => {
  await app.paste("name\nAda Byron\nAda Byron\nAlan Turing");
  await app.type(1, 2, "Ada");
  await app.type(2, 2, "Byron");
  await expect(page.getByRole("alert")).toContainText("Examples 1 and 2 contradict each other");
  await expect(app.column(2)).toHaveText(["Ada", "Byron", ""]);
  await app.select(2, 2);
  await app.button("Clear").click();
  await expect(app.column(2)).toHaveText(["Ada", "Ada", "Alan"]);
});

test("empty cells, non-ASCII text and markup are ordinary input", async ({ app, page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await app.paste(`<b>who</b>\tn\nZoë\t1\n\t2\n李雷 👩‍🔬\t3\n${markup}\t4`);
  await page.getByRole("checkbox", { name: "n", exact: true }).uncheck();
  await app.type(1, 3, "<i>Zoë</i>");
  await app.type(3, 3, "<i>李雷 👩‍🔬</i>");
  await expect(app.column(3).nth(3)).toHaveText(`<i>${markup}</i>`);
  await expect(app.region("Program")).toContainText("[<b>who</b>]");
  await expect(page.locator("main img, i")).toHaveCount(0);
});

test("a column can be pasted straight onto the grid, without a header", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("Byron, Ada\r\nTuring, Alan\r\n"));
  await app.editor.press("Control+V");
  await page.getByLabel("Has a header").uncheck();
  await app.accept();
  await page.evaluate(() => navigator.clipboard.writeText("Ada Byron\r\n"));
  await app.editor.press("Control+V");
  await expect(app.column(2)).toHaveText(["Ada Byron", "Alan Turing"]);
});

test("blocks are selected, copied, pasted, undone and redone", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.paste(PEOPLE);
  await app.type(1, 2, "Byron");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
  for (const key of ["Shift+ArrowDown", "Shift+ArrowLeft", "Control+c"])
    await page.keyboard.press(key);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    "Alan Turing\tTuring\nGrace Hopper\tHopper",
  );
  await page.evaluate(() => navigator.clipboard.writeText("Kurt Gödel\r\nEmmy Noether\r\n"));
  await app.cell(3, 2).click();
  for (const key of ["ArrowLeft", "Control+v"]) await page.keyboard.press(key);
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Gödel", "Noether"]);
  await page.keyboard.press("Control+z");
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
  await page.keyboard.press("Control+z");
  await expect(app.column(2)).toHaveText(["", "", ""]);
  await app.button("Redo").click();
  await expect(app.column(2)).toHaveText(["Byron", "Turing", "Hopper"]);
});

test("what an input method composes is no example until it is confirmed", async ({
  app,
  page,
  context,
}) => {
  await app.paste(PEOPLE);
  await expect(app.editor).toBeFocused();
  const session = await context.newCDPSession(page);
  await session.send("Input.imeSetComposition", {
    text: "さま",
    selectionStart: 2,
    selectionEnd: 2,
  });
  await session.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "ArrowDown",
    windowsVirtualKeyCode: 229,
  });
  await expect(app.editor).toHaveValue("さま");
  await expect(app.cell(1, 2)).toHaveAttribute("data-state", "empty");
  await session.send("Input.insertText", { text: "様" });
  await page.keyboard.type("Byron");
  await expect(app.column(2)).toHaveText(["様Byron", "様Turing", "様Hopper"]);
});

test("100,000 rows by 12 columns fill, scroll and download", async ({ app, page }) => {
  await app.openFile("big.csv", peopleCsv(100_000, 12));
  await app.accept();
  await expect(app.editor).toBeFocused();
  await page.keyboard.insertText("Byron");
  await page.keyboard.press("Enter");
  await expect(app.counts).toContainText("99,999 filled");
  await page.keyboard.press("Control+End");
  await expect(app.cell(100_000, 13)).toContainText("Hamming");
  expect(await page.getByRole("gridcell").count()).toBeLessThan(1000);
  const lines = String(await app.downloaded(() => app.act("Download", "CSV")))
    .trim()
    .split("\n");
  expect(lines).toHaveLength(100_001);
  expect(lines.at(-1)).toMatch(/^Emmy Hamming,.*,Hamming$/);
});

test("a cell of two lines stays one, however late in the paste", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.paste(PEOPLE);
  await app.select(1, 1);
  await page.evaluate(() =>
    navigator.clipboard.writeText(`${"Ada Lovelace\n".repeat(1000)}"two\nlines"`),
  );
  await page.keyboard.press("Control+v");
  await expect(page.getByRole("grid")).toHaveAttribute("aria-rowcount", "1002");
});

test("a block pasted on a sample is a new table, if what was typed there was taken back", async ({
  app,
  page,
}) => {
  for (const [column, key] of [
    [1, "Escape"],
    [2, "Control+z"],
  ] as const) {
    await app.select(1, column);
    await page.keyboard.type("oops");
    await page.keyboard.press(key);
  }
  await app.choose("Engine", "prior");
  await app.select(1, 1);
  await app.pasteKeys("city\nParis\nRome");
  await app.accept();
  await expect(app.column(1)).toHaveText(["Paris", "Rome"]);

  await app.sample("Names");
  await app.type(1, 2, "Lovelace");
  await app.select(3, 1);
  await app.pasteKeys("Lise Meitner\nOtto Hahn");
  await expect(app.cell(4, 1)).toHaveText("Otto Hahn");
});
