import { expect, test } from "./playground";
import { peopleCsv } from "./tables";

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

test("a typed program outlives changes to the columns that it reads", async ({ app, page }) => {
  await app.paste("name,last\nAda Byron,Byron\nAlan Turing,Turing\nGrace Hopper,Hopper");
  const write = async (text: string) => {
    await app.button("Edit").click();
    await page.getByLabel("Program text").fill(text);
    await expect(app.region("Table")).toContainText("Your program fills this column");
  };
  await write("[last].upper()");
  await app.select(3, 2);
  await page.keyboard.press("Delete");
  await app.act("Add column", "Fill the empty cells of “last”");
  await expect(app.column(3)).toHaveText(["BYRON", "TURING", "HOPPER"]);

  await app.act("Add column", "A new column");
  await page.getByRole("checkbox", { name: "Result" }).check();
  await write('[result] + "[Result]"');
  await app.select(1, 3);
  await page.getByLabel("Column name").fill("Loud");
  await page.keyboard.press("Tab");
  await app.select(1, 4);
  await expect(page.locator(".program")).toContainText("[Loud]");
  await expect(app.column(4).last()).toHaveText("HOPPER[Result]");
});

test("a typed program does not wait for the network", async ({ app, page }) => {
  await app.button("Edit").click();
  await page.getByLabel("Program text").fill("[Name].upper()");
  await expect(app.column(2).nth(2)).toHaveText("GRACE HOPPER");
  await app.choose("Engine", "beam");
  await expect(app.region("Table")).toContainText("Your program fills this column");
  await expect(app.column(2).nth(2)).toHaveText("GRACE HOPPER");
});

test("a computed piece lights every column that it reads", async ({ app, page }) => {
  await app.sample("Totals");
  const lit = page.locator('[aria-rowindex="4"] mark.lit');
  await expect(app.cell(3, 4)).toHaveText("27.60");
  await page.locator(".program mark").hover();
  await expect(lit).toHaveText(["1.15", "24", "27.60"]);
  await app.cell(5, 3).locator("mark").hover();
  await expect(lit).toHaveText(["1.15", "24", "27.60"]);
  await expect(page.locator(".program mark.lit")).toHaveCount(1);
});

test("a computed program is edited, exported, linked and saved", async ({ app, page }) => {
  await app.sample("Totals");
  await app.button("Edit").click();
  await page
    .getByLabel("Program text")
    .fill('([Count].number(first) + [Price].number(first)).write("0.00")');
  await expect(app.column(4).nth(2)).toHaveText("25.15");
  for (const [form, code] of [
    ["Python", /def transform/],
    ["SQL", /"Count".*"Price"|"Price".*"Count"/s],
    ["Formula", /^=.*C2/s],
  ] as const) {
    await app.button(form).click();
    await expect(page.locator("pre")).toContainText(code);
  }
  const program = await app.downloaded(() => app.button("Save program").click());
  await page.goto(await app.link());
  await page.reload();
  await expect(app.column(4).nth(2)).toHaveText("25.15");
  await app.paste("Count,Price\n2,0.75");
  await app.openFile("totals.json", program);
  await expect(app.column(3)).toHaveText(["2.75"]);
});

test("an input that the user's program reads stays ticked, and the page says why", async ({
  app,
  page,
}) => {
  await app.paste("name,city\nAda,London\nAlan,Wilmslow");
  await app.writeProgram("[NAME].upper()");
  await expect(app.column(3)).toHaveText(["ADA", "ALAN"]);
  await page.getByRole("checkbox", { name: "name" }).click();
  await expect(page.getByRole("alert")).toContainText("Your program reads “name”");
  await expect(page.getByRole("checkbox", { name: "name" })).toBeChecked();
  await page.getByRole("checkbox", { name: "city" }).uncheck();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(app.column(3)).toHaveText(["ADA", "ALAN"]);
});

test("“None” leaves the inputs that the user's program reads", async ({ app, page }) => {
  await app.paste(peopleCsv(2, 7));
  await app.writeProgram("[name].upper()");
  await expect(app.column(8)).toHaveText(["ADA BYRON", "ALAN TURING"]);
  await page.getByText("from 7 of 7 columns").click();
  await app.button("None").click();
  await expect(page.getByText("from 1 of 7 columns")).toBeVisible();
  await expect(app.column(8)).toHaveText(["ADA BYRON", "ALAN TURING"]);
  await app.button("All").click();
  await expect(page.getByText("from 7 of 7 columns")).toBeVisible();
});
