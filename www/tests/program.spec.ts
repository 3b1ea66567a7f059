import { expect, test } from "./playground";

test.beforeEach(({ app }) => app.open());

test("a piece lights what it read and wrote in every row, and the reverse", async ({
  app,
  page,
}) => {
  const pieces = page.locator(".program mark");
  const lit = (row: number) => page.locator(`[aria-rowindex="${row + 1}"] mark.lit`);
  await pieces.first().hover();
  await expect(lit(3)).toHaveText(["Hopper", "Hopper"]);
  await expect(lit(4)).toHaveText(["Gödel", "Gödel"]);
  await app.cell(3, 1).locator("mark").first().hover();
  await expect(page.locator(".program mark.lit")).toContainText("first");
  await expect(lit(4)).toHaveText(["K", "K"]);
  await page.mouse.move(0, 0);
  await pieces.last().focus();
  await expect(lit(3)).toHaveText(["."]);
});

test("emoji, combining marks and right-to-left text light the right characters", async ({
  app,
  page,
}) => {
  const firsts = ["A", "👩‍🔬", "e\u0301\u0323", "ש", "🇳🇴"];
  const cells = ["😀/Ada", "🧑‍🚀😀/👩‍🔬x", "n\u0303/e\u0301\u0323te", "مرحبا/שלום", "x/🇳🇴🇸🇪"];
  await app.paste(["text", ...cells].join("\n"));
  await app.button("Edit").click();
  await page
    .getByLabel("Program text")
    .fill('"👉" + [text].after(first "/").take(first character)');
  await expect(app.column(2).first()).toHaveText("👉A");
  await app.button("Done").click();
  await page.locator(".program mark").last().hover();
  for (const [at, first] of firsts.entries()) {
    await expect(page.locator(`[aria-rowindex="${at + 2}"] mark.lit`)).toHaveText([first, first]);
  }
});

test("an edited program shows the rows that it changes, and a slip changes nothing", async ({
  app,
  page,
}) => {
  await app.paste("name\nAda Byron\nAlan Turing\nMary Lucy Cartwright");
  await app.type(1, 2, "Byron");
  await app.type(2, 2, "Turing");
  await expect(app.column(2).nth(2)).toHaveText("Cartwright");
  await app.button("Edit").click();
  await page.getByLabel("Program text").fill("[name].take(2nd word)");
  await expect(app.cell(3, 2)).toHaveText(/Lucy\s+was Cartwright/);
  await expect(app.region("Table")).toContainText("changes 1 row");
  await page.getByLabel("Program text").fill("[name].tak(");
  await expect(app.region("Program").getByRole("alert")).toBeVisible();
  await expect(app.column(2).nth(2)).toHaveText("Lucy");
  await app.button("Learn from examples instead").click();
  await expect(app.column(2).nth(2)).toHaveText("Cartwright");
});

test("another candidate changes the rows that it said it would", async ({ app, page }) => {
  const second = app.region("Candidates").getByRole("listitem").nth(1);
  const [, rows = ""] = /Differs on (\d+ rows?)/.exec(await second.innerText()) ?? [];
  await second.getByRole("button", { name: "Use" }).click();
  await expect(app.region("Table")).toContainText(`changes ${rows}.`);
  await expect(page.locator('[data-state="changed"]')).toHaveCount(parseInt(rows));
  await app.region("Candidates").getByRole("button", { name: "Use", exact: true }).first().click();
  await expect(page.locator('[data-state="changed"]')).toHaveCount(0);
});
