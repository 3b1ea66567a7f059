import { expect, test } from "./playground";

test.beforeEach(({ app }) => app.open());

test("code is short for the table as it stands, and says so", async ({ app, page }) => {
  const code = app.region("Program").locator("pre");
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.writeProgram('[name].after(last " ")');
  await app.button("Formula").click();
  await expect(code).toHaveText('=TEXTAFTER(A2," ",-1)');
  await expect(app.region("Program")).toContainText("Checked on the table's 2 rows only.");

  await app.type(2, 1, "Cher");
  await expect(code).toHaveText('=IFNA(TEXTAFTER(A2," ",-1),"")');
  await page.getByLabel("Decimal comma").check();
  await expect(code).toHaveText('=IFNA(TEXTAFTER(A2;" ";-1);"")');
  await app.choose("For", "Google Sheets");
  await expect(code).toContainText("REGEXEXTRACT(A2;");
  await page.getByLabel("General form").check();
  await expect(code).toContainText("IFERROR(");
});

test("all columns come as one SELECT or one module", async ({ app, page }) => {
  const code = app.region("Program").locator("pre");
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.rename("last");
  await app.type(1, 2, "Byron");
  await app.act("Add column", "A new column");
  await app.type(1, 3, "Ada");
  await expect(app.column(3)).toHaveText(["Ada", "Alan"]);
  await app.button("SQL").click();
  await page.getByLabel("All columns").check();
  await expect(code).toHaveText(/SELECT.*AS "last".*AS "Result".*FROM my_table/s);
  await app.button("Python").click();
  await app.choose("For", "pandas");
  await expect(code).toHaveText(/frame\["last"\] =.*frame\["Result"\] =/s);
});
