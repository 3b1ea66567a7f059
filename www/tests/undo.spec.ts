// One history holds every change of a job.

import { expect, type Playground, test } from "./playground";

const PEOPLE = "name\nAda Byron\nAlan Turing\nMary Lucy Cartwright";
const LOUD = "[name].upper()";

test.beforeEach(async ({ app, page }) => {
  page.on("dialog", (dialog) => void dialog.accept());
  await app.open();
  await app.paste(PEOPLE);
});

async function writeLoud(app: Playground) {
  await app.writeProgram(LOUD);
  await app.button("Done").click();
  await expect(app.column(2).nth(1)).toHaveText("ALAN TURING");
}

function programOf({ page }: Playground) {
  return page.locator(".program");
}

test("an example, a picked program and an edit are undone and redone in order", async ({
  app,
  page,
}) => {
  await expect(app.button("Undo")).toBeDisabled();
  await app.type(1, 2, "Byron");
  await expect(app.column(2).nth(1)).toHaveText("Turing");
  const learned = await programOf(app).innerText();
  const second = app.region("Candidates").getByRole("listitem").nth(1);
  const picked = await second.locator("code").innerText();
  await second.getByRole("button", { name: "Use" }).click();
  await expect(programOf(app)).toHaveText(picked);
  await app.writeProgram("[name]");
  await expect(app.column(2).nth(1)).toHaveText("Alan Turing");
  await page.keyboard.type(".upper()");
  await app.button("Done").click();
  await expect(programOf(app)).toHaveText(LOUD);

  for (const program of [picked, learned]) {
    await app.button("Undo").click();
    await expect(programOf(app)).toHaveText(program);
    await expect(app.cell(1, 2).locator(".text")).toHaveText("Byron");
  }
  await app.button("Undo").click();
  await expect(app.column(2)).toHaveText(["", "", ""]);
  await expect(app.button("Undo")).toBeDisabled();
  for (const program of [learned, picked, LOUD]) {
    await app.button("Redo").click();
    await expect(programOf(app)).toHaveText(program);
  }
});

for (const button of ["Use", "Learn from examples instead", "Remove"]) {
  test(`a typed program comes back after “${button}”, by the keyboard`, async ({ app, page }) => {
    await app.type(1, 2, "Byron");
    await writeLoud(app);
    await app.button(button).first().click();
    await expect(page.getByText("ALAN TURING", { exact: true })).toHaveCount(0);
    await page.keyboard.press("Control+z");
    await expect(app.column(2)).toHaveText(["Byron", "ALAN TURING", "MARY LUCY CARTWRIGHT"]);
  });
}

test("a saved program says that it replaced a typed one, which comes back", async ({
  app,
  page,
}) => {
  await app.type(1, 2, "Byron");
  const program = await app.downloaded(() => app.button("Save program").click());
  await writeLoud(app);
  await app.openFile("job.json", program);
  await expect(page.getByRole("alert")).toContainText("replaced your program for “Result”");
  await expect(app.column(2).nth(1)).toHaveText("Turing");
  await app.button("Undo").click();
  await expect(programOf(app)).toHaveText(LOUD);
});

test("a program whose input is removed stays as text, and comes back with it", async ({
  app,
  page,
}) => {
  const text = '[Result] + "!"';
  await writeLoud(app);
  await app.act("Add column", "A new column");
  await page.getByRole("checkbox", { name: "Result" }).check();
  await app.writeProgram(text);
  await expect(app.column(3).first()).toHaveText("ADA BYRON!");
  await app.select(1, 2);
  const asked = page.waitForEvent("dialog");
  await app.button("Remove").click();
  expect((await asked).message()).toContain("Your program for “Result 2” reads it");
  await expect(app.headers).toHaveText(["name", "Result 2"]);
  await expect(app.programText).toHaveValue(text);
  await app.button("Undo").click();
  await expect(app.headers).toHaveText(["name", "Result", "Result 2"]);
  await expect(app.column(3).first()).toHaveText("ADA BYRON!");
});

test("columns, names, inputs and engines are steps too", async ({ app, page }) => {
  const engine = page.getByRole("combobox", { name: "Engine", exact: true });
  await app.type(1, 2, "Byron");
  await app.choose("Engine", "prior");
  await app.rename("last");
  await app.act("Add column", "A new column");
  await page.getByRole("checkbox", { name: "last" }).check();
  await app.button("Undo").click();
  await expect(page.getByRole("checkbox", { name: "last" })).not.toBeChecked();
  await app.button("Undo").click();
  await expect(app.headers).toHaveText(["name", "last"]);
  await app.button("Undo").click();
  await expect(page.getByLabel("Column name")).toHaveValue("Result");
  await expect(engine).toHaveValue("prior");
  await app.button("Undo").click();
  await expect(engine).toHaveValue("auto");
  await expect(app.column(2).nth(1)).toHaveText("Turing");
});

test("a block's rows go with it, after a removed column has come back", async ({ app }) => {
  await app.select(3, 1);
  await app.pasteKeys("a\tA\nb\tB");
  await app.button("Remove").click();
  await app.button("Undo").click();
  await expect(app.column(2).last()).toHaveText("B");
  await app.button("Undo").click();
  await expect(app.column(1)).toHaveText(["Ada Byron", "Alan Turing", "Mary Lucy Cartwright"]);
});

test("a cancelled edit is no step, and leaves what could be redone", async ({ app, page }) => {
  await app.type(1, 2, "Byron");
  await page.keyboard.press("Control+z");
  await page.keyboard.type("oops");
  await page.keyboard.press("Escape");
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Redo").click();
  await expect(app.column(2).first()).toHaveText("Byron");
  await expect(app.button("Redo")).toBeDisabled();
});
