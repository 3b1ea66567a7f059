import { expectAccessible, expectNoSideScroll } from "./axe";
import { expect, type Playground, test } from "./playground";

const PEOPLE = "name\nAda Byron\nAlan Turing\nGrace Hopper\nKurt Gödel\nEmmy Noether";

/** A town has nothing to do with a name. */
async function guess(app: Playground) {
  await app.paste(PEOPLE);
  await app.type(1, 2, "London");
  await expect(app.verdict).toContainText("Only a guess");
}

/** The examples are not the first rows, so a row's number is not its example's. */
async function refuse(app: Playground) {
  await app.paste(PEOPLE);
  await app.type(2, 2, "Turing, Alan");
  await app.type(3, 2, "Hopper, Grace");
  await app.type(5, 2, "a founder of modern algebra");
  await expect(app.verdict).toContainText("Nothing filled");
}

test.beforeEach(({ app }) => app.open());

test("a believed answer gives its confidence, and no warning", async ({ app, page }) => {
  await app.sample("Totals");
  await expect(app.verdict).toContainText(/Believed: [1-9]\d?% likely to be right in every row/);
  await expect(page.getByText("only a guess")).toHaveCount(0);
  const download = page.waitForEvent("download");
  await app.act("Download", "CSV");
  expect((await download).suggestedFilename()).toBe("Totals-filled.csv");
});

test("a guess says so, why, and which row would settle it", async ({ app, page }) => {
  await guess(app);
  await expect(app.verdict).toContainText(/guess: [1-9]\d?% likely.*too few examples/s);
  await expect(page.getByRole("columnheader", { name: "Result guess" })).toBeVisible();
  await expect(page.getByRole("gridcell", { name: "only a guess" })).toHaveCount(4);
  await expect(app.cell(2, 2)).toHaveCSS("font-style", "italic");
  await expect(app.counts).toContainText("4 guessed");
  await app.button("Go there").click();
  await expect(page.getByRole("gridcell", { selected: true })).toContainText("type this next");
  await expect(page.getByText("type this next")).toHaveCount(2);

  for (const [at, text] of ["Byron", "Turing", "Hopper"].entries()) await app.type(at + 1, 2, text);
  await expect(app.verdict).toContainText("Believed");
  await expect(page.getByText("only a guess")).toHaveCount(0);
});

test("a guess is still one when it is copied, exported, downloaded or saved", async ({
  app,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await guess(app);
  await page.keyboard.press("Control+c");
  await expect(page.getByText("What you copied is only a guess")).toBeVisible();
  await app.select(1, 2);
  await page.keyboard.press("Control+c");
  await expect(page.getByText("What you copied")).toBeHidden();

  await expect(app.region("Program")).toContainText("This program is only a guess");
  await app.button("SQL").click();
  await expect(page.locator("pre")).toContainText(/^-- Only a guess/);
  await app.button("Python").click();
  await expect(page.locator("pre")).toContainText("def transform");
  await app.button("Copy").click();
  await expect(app.button("Copied a guess")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^# Only a guess/);

  const download = page.waitForEvent("download");
  await app.act("Download", "CSV");
  expect((await download).suggestedFilename()).toMatch(/-guess\.csv$/);
  await expect(page.getByRole("alert")).toContainText("“Result” is only a guess");

  const program = await app.downloaded(() => app.button("Save program").click());
  await app.paste("name\nClaude Shannon\nLise Meitner");
  await app.openFile("guess.json", program);
  await expect(app.verdict).toContainText("only a guess when it was saved");
  await expect(page.locator('[data-state="guess"]')).toHaveCount(2);
});

test("a column that reads a guess is a guess", async ({ app, page }) => {
  await guess(app);
  await app.act("Add column", "A new column");
  await page.getByRole("checkbox", { name: "Result" }).check();
  await app.button("Edit").click();
  await page.getByLabel("Program text").fill("[Result].upper()");
  await expect(app.verdict).toContainText("It reads “Result”, which is only a guess");
  await expect(app.cell(3, 3)).toHaveAttribute("data-state", "guess");
  for (const [at, text] of ["Byron", "Turing", "Hopper"].entries()) await app.type(at + 1, 2, text);
  await expect(app.cell(4, 3)).toHaveText("GÖDEL");
  await expect(app.cell(4, 3)).toHaveAttribute("data-state", "filled");
});

test("a refusal gives its cause, marks the odd example, and offers no answer", async ({
  app,
  page,
}) => {
  await refuse(app);
  await expect(app.verdict).toContainText("another rule than the rest: row 5.");
  await expect(app.verdict).not.toContainText("%");
  await expect(app.cell(5, 2)).toContainText("stands apart");
  await expect(app.column(2).first()).toHaveText("");
  await expect(app.region("Program")).toContainText("There is no program. One example");
  const candidates = app.region("Candidates");
  await expect(candidates).toContainText("None of these is the answer");
  await expect(candidates).not.toContainText(/%|In use|Differs/, { useInnerText: true });
  await app.button("Save program").click();
  await expect(page.getByRole("alert")).toContainText("has no program: one example");

  await app.button("Use anyway").first().click();
  await expect(app.verdict).toContainText(/Only a guess.*the program that you chose/s);
  await expect(app.cell(1, 2)).toHaveAttribute("data-state", "guess");
  await app.button("Learn from examples instead").click();
  await app.type(5, 2, "Noether, Emmy");
  await expect(app.column(2).first()).toHaveText("Byron, Ada");
});

test("the engines' own verdicts stand in Compare, by the table's rows", async ({ app, page }) => {
  await refuse(app);
  await app.tab("Compare engines");
  await app.choose("Left", "prior");
  await expect(page.getByRole("tabpanel")).toContainText(/Nothing filled.*row 5\./s);
  await guess(app);
  await app.choose("Left", "prior");
  await expect(page.getByRole("columnheader", { name: "prior (only a guess)" })).toBeVisible();
});

for (const width of [1280, 360]) {
  test(`verdicts pass axe, fit ${width} pixels, and leave the grid where it is`, async ({
    app,
    page,
  }) => {
    await page.setViewportSize({ width, height: 900 });
    const height = async () => (await page.locator(".prompt").boundingBox())?.height;
    await expect(app.verdict).toContainText("likely");
    const steady = await height();
    for (const reach of [guess, refuse]) {
      await reach(app);
      expect(await height()).toBe(steady);
      await expectAccessible(page);
      await expectNoSideScroll(page);
    }
  });
}
