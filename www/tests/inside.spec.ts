// The panels under Fill's table must show the computation that they name, and no other.

import type { Locator, Page } from "@playwright/test";
import { expect, type Playground, test } from "./playground";

const PHONE = { width: 360, height: 740 };

function tokens(page: Page): Locator {
  return page.getByRole("group", { name: "Tokens" }).getByRole("button");
}

function examples(page: Page): Locator {
  return page.getByRole("list", { name: "Examples" }).getByRole("listitem");
}

async function edit(app: Playground, program: string) {
  await app.button("Edit").click();
  await app.page.getByLabel("Program text").fill(program);
  await app.button("Done").click();
}

/** Fills in the second of two columns, whose cells are the examples. */
async function openHalfFilled(app: Playground, rows: string[]) {
  await app.button("Paste your own").click();
  await app.page.getByLabel("Your table").fill(["name,part", ...rows].join("\n"));
  await app.page.getByLabel("Has a header").check();
  await app.choose("Fill", "the empty cells of “part”");
  await app.accept();
}

/** Ten examples fit the last word as well as the second. Only the later ones tell them apart. */
async function openLateExamples(app: Playground) {
  const early = ["Ada Byron", "Alan Turing", "Grace Hopper", "Emmy Noether", "Niels Bohr"];
  early.push("Vera Rubin", "Max Planck", "Lise Meitner", "Edwin Hubble", "Paul Dirac");
  const late = ["Mary Lucy Cartwright", "John Forbes Nash"];
  const typed = [...early, ...late].map((name) => `${name},${name.split(" ")[1] ?? ""}`);
  await openHalfFilled(app, [...typed, "Carl Friedrich Gauss,", "Sophie Germain,"]);
  await expect(app.cell(13, 2)).toContainText("Friedrich");
}

test("after Use or Edit, the pictures tell the user's program from the search's @network", async ({
  app,
  page,
}) => {
  await app.open({ network: true });
  const panel = page.getByRole("tabpanel");
  await expect(panel).toContainText("at each token of the program");
  const learned = await tokens(page).allTextContents();
  const rival = app.region("Candidates").getByRole("listitem").nth(1);
  const chosen = await rival.locator("code").innerText();
  await rival.getByRole("button", { name: "Use" }).click();
  await expect(panel).toContainText("the program that you chose");
  await expect(panel.locator("code")).toHaveText(chosen);
  expect(await tokens(page).allTextContents()).not.toEqual(learned);

  await edit(app, '"x" + "y"');
  await expect(tokens(page)).toHaveText(["Const(x)", "|", "Const(y)", "EOS"]);
  await app.tab("Beam search");
  await expect(panel).toContainText("Your column does not use it");
  await app.choose("Engine", "dp-beam");
  await expect(app.button("Back to auto")).toBeVisible();
  await expect(panel).toContainText("Your column does not use it");
  await app.button("Fill the column with it").click();
  await expect(panel).toContainText("The heavy line is the answer");
  await expect(app.cell(3, 2)).toContainText("Hopper, G.");
});

test("each branch of a condition has its own attention, the busiest first @network", async ({
  app,
  page,
}) => {
  await app.open({ network: true });
  await openHalfFilled(app, [
    "curie@example.org,CURIE",
    'Johannes Kepler,"Kepler, J."',
    "tesla@example.com,TESLA",
    'Charles Darwin,"Darwin, C."',
    ...["volta@example.net,", "Gregor Mendel,", "anning@example.org,", "bohr@example.org,"],
  ]);
  const branches = page.getByRole("group", { name: "Branches" }).getByRole("button");
  await expect(branches).toHaveText([/^\s*if /, /^\s*otherwise: /]);
  await expect(branches.filter({ hasText: "fills 3 rows" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(examples(page)).toHaveText([/Example 1.*CURIE/s, /Example 3.*TESLA/s]);
  await branches.filter({ hasText: "fills 1 row" }).click();
  await expect(examples(page)).toHaveText([/Example 2.*Kepler/s, /Example 4.*Darwin/s]);
  await expect(tokens(page).filter({ hasText: "Const(,)" })).toHaveCount(1);

  await edit(app, 'if [name] has a digit: "a"\notherwise: "b"');
  await expect(branches).toHaveText([/fills 0 rows/, /fills 4 rows/]);
  await expect(tokens(page)).toHaveText(["Const(b)", "EOS"]);
  await branches.first().click();
  await expect(page.getByRole("tabpanel")).toContainText("No example takes this line");
});

test("a text that the network reads only in part says so @network", async ({ app, page }) => {
  await app.open({ network: true });
  const tail = " and so on".repeat(12);
  await openHalfFilled(app, [`Ada Byron${tail},Ada`, "Alan Turing,Alan", "Grace Hopper,"]);
  await expect(examples(page).locator(".named")).toHaveText([
    "input, cut to its first 100 characters",
    "output",
    "input",
    "output",
  ]);
  await expect(page.getByRole("application", { name: "the decoder" })).toContainText("cut to");

  await app.choose("Engine", "induction");
  await expect(examples(page).first()).toContainText(
    /new input \(row 3\)\s*Grace␣Hopper∎\s*example's output\s*Ada∎/,
  );
});

test("the beam on the side finds what it then fills the column with @network", async ({
  app,
  page,
}) => {
  await app.open({ network: true });
  await openLateExamples(app);
  await app.tab("Beam search");
  const panel = page.getByRole("tabpanel");
  await app.choose("Width", "30");
  await expect(panel).toContainText("reads the first 4 examples");
  await expect(panel).toContainText("checked against all 12");
  const found = await panel.locator("code.message").innerText();
  await app.button("Fill the column with it").click();
  await expect(app.region("Program")).toContainText("by dp-beam");
  await expect(app.region("Program").locator("code.program")).toHaveText(found);
  await expect(app.cell(13, 2)).toContainText("Friedrich");
});

test("a beam with no program is not offered for the column @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.tab("Beam search");
  await expect(app.button("Fill the column with it")).toBeVisible();
  await app.type(3, 2, "a rear admiral of the navy");
  await expect(page.getByRole("tabpanel")).toContainText("the best attempt");
  await expect(app.button("Fill the column with it")).toHaveCount(0);
});

test("what steers the column's beam stands beside its engine @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.choose("Engine", "dp-beam");
  await app.tab("Beam search");
  await page.getByRole("slider").press("Home");
  await page.locator("tr.kept").last().getByRole("button", { name: "Force" }).click();
  await app.tab("Attention");
  const steering = app.region("Program").getByRole("group", { name: "Steering" });
  await expect(steering).toContainText("Forced:");
  await app.choose("Engine", "auto");
  await expect(steering).toHaveCount(0);
  await app.choose("Engine", "dp-beam");
  await steering.getByRole("button").click();
  await expect(steering).toHaveCount(0);
  await expect(app.cell(3, 2)).toContainText("Hopper, G.");
});

test("on a phone the tree opens at its step, with Force and Ban in reach @network", async ({
  app,
  page,
}) => {
  await page.setViewportSize(PHONE);
  await app.open({ network: true });
  await app.tab("Beam search");
  const tree = page.getByRole("img", { name: "The beam search as a tree" });
  await tree.scrollIntoViewIfNeeded();
  await expect(tree.locator(".lit rect").last()).toBeInViewport({ ratio: 0.9 });
  await expect(tree.getByText("outranked")).toBeInViewport({ ratio: 0.9 });
  await page.getByRole("columnheader", { name: "Prefix" }).evaluate((th) => th.scrollIntoView());
  for (const name of ["Force", "Ban"])
    await expect(app.button(name).first()).toBeInViewport({ ratio: 1 });
});

test("Compare learns from every example", async ({ app, page }) => {
  await app.open();
  await openLateExamples(app);
  await app.tab("Compare engines");
  await app.choose("Left", "prior");
  const panel = page.getByRole("tabpanel");
  await expect(panel.getByRole("status").first()).toHaveText("2 of 2 rows as in your table");
  await expect(panel).toContainText("Only 12 of the 14 rows are listed");
});

test("Compare gives no credit for a row that nothing fills", async ({ app, page }) => {
  await app.open();
  await app.sample("Dates");
  await app.tab("Compare engines");
  await app.choose("Left", "prior");
  const status = page.getByRole("tabpanel").getByRole("status").first();
  await expect(status).toHaveText("7 of 7 rows as in your table");
  const typed = ['Alan Turing,"Turing, Alan"', 'Grace Hopper,"Hopper, Grace"'];
  await openHalfFilled(app, [...typed, "Emmy Noether,a founder of modern algebra", "Ada Byron,"]);
  await expect(app.verdict).toContainText("Nothing filled");
  await expect(status).toHaveText("0 rows filled, and none in your table");
});

test("Compare's typos need no network, and stay the same until others are asked for", async ({
  app,
  page,
}) => {
  await app.open();
  await app.sample("Phones");
  await app.tab("Compare engines");
  for (const side of ["Left", "Right"]) await app.choose(side, "prior");
  const panel = page.getByRole("tabpanel");
  const [slider, typos] = [panel.getByRole("slider"), panel.locator(".typo")];
  const settled = async () => {
    await expect(typos.first()).toBeVisible();
    await expect(panel.getByRole("status")).toHaveText([/in your table/, /in your table/]);
    return typos.allTextContents();
  };
  await slider.press("End");
  const first = await settled();
  await slider.press("Home");
  await expect(typos).toHaveCount(0);
  await slider.press("End");
  expect(await settled()).toEqual(first);
  await app.button("Other typos").click();
  expect(await settled()).not.toEqual(first);
});

test("on a phone Compare shows both engines' cells", async ({ app, page }) => {
  await page.setViewportSize(PHONE);
  await app.open();
  await app.sample("Addresses");
  await app.tab("Compare engines");
  for (const side of ["Left", "Right"]) await app.choose(side, "prior");
  const cells = page.getByRole("tabpanel").getByRole("cell", { name: "l.meitner@theory" });
  await expect(cells).toHaveCount(2);
  await page.getByRole("tabpanel").getByRole("rowheader", { name: "3" }).scrollIntoViewIfNeeded();
  for (const cell of await cells.all()) await expect(cell).toBeInViewport({ ratio: 0.9 });
});
