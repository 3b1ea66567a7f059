// Find's `neural` engine in the page, on a small pack whose calls differ only in their order of words.

import { expect, type Playground, test } from "./playground";

const MOVES = "../tests/fixtures/moves-1";

async function searchMoves(app: Playground, query: string) {
  await app.open({ hash: "#find", network: true });
  await app.box.fill(query);
  await app.choose("Engine", "neural");
}

test("the decoder reads the order of words, and shows where it looked @network", async ({
  app,
  page,
}) => {
  await app.servePack(MOVES);
  await searchMoves(app, "move disk to tape");
  await expect(app.region("Inside")).toContainText("10 paths, ranked by neural, on CPU");
  await expect(app.calls.first()).toContainText("move.disk.tape()");
  await app.box.fill("move tape to disk");
  await expect(app.calls.first()).toContainText("move.tape.disk()");

  const heatmap = page.getByRole("application", { name: "Where the decoder looked" });
  const readout = page.locator("showtell-heatmap", { has: heatmap }).locator(".readout");
  const words = await heatmap.locator("text[text-anchor=middle][y='11']").count();
  await heatmap.focus();
  let sum = 0;
  for (let word = 0; word < words; word++) {
    sum += Number(/[\d.]+$/.exec(await readout.innerText())?.[0]);
    await heatmap.press("ArrowRight");
  }
  expect(sum).toBeCloseTo(1, 2);
  await app.calls.nth(1).click();
  const tokens = (await app.calls.nth(1).locator("code").innerText()).match(/\w+/g) ?? [];
  await expect(heatmap.locator("text[text-anchor=end]")).toHaveText([/moves/, ...tokens, "*end*"]);
});

test("Yen's steps under the decoder lead to the decoder's results @network", async ({
  app,
  page,
}) => {
  await app.servePack(MOVES);
  await searchMoves(app, "move disk to tape");
  await app.choose("Paths (k)", "3");
  await app.tab("Yen's algorithm");
  await expect(app.calls).toHaveCount(3);
  await expect(page.getByRole("tabpanel")).toContainText("The search of the neural engine");
  await page.getByRole("slider").press("End");
  const results = page.getByRole("table", { name: "Results" });
  const costs = async (texts: Promise<string[]>) =>
    (await texts).map((text) => Number(/[\d.]+\s*$/.exec(text)?.[0])).sort((a, b) => a - b);
  const listed = await costs(app.calls.locator(".number").allTextContents());
  await expect(results.getByRole("row")).toHaveCount(3);
  expect(await costs(results.locator(".number").allTextContents())).toEqual(
    listed.map((cost) => expect.closeTo(cost, 0.9)),
  );
});

test("the decoder runs on the side in Compare, and its link keeps the call @network", async ({
  app,
  page,
}) => {
  await app.servePack(MOVES);
  await searchMoves(app, "move tape to disk");
  await expect(app.region("Inside")).toContainText("ranked by neural");
  await app.calls.nth(2).click();
  const chosen = await app.calls.nth(2).locator("code").innerText();
  const link = await app.link();
  await page.keyboard.press("Escape");
  await app.choose("Engine", "exact");
  await app.tab("Compare");
  await app.choose("Right engine", "neural");
  await expect(app.region("Left")).toContainText("ranked by exact");
  await expect(app.region("Right")).toContainText("ranked by neural, on CPU");
  await expect(app.region("Right").getByRole("row").first()).toContainText("move.tape.disk()");
  await app.box.fill("");
  await page.goto(link);
  await expect(page.locator(".call")).toHaveText(chosen);
});

test("a damaged decoder gets a message and no calls, and is tried again @network", async ({
  app,
  page,
}) => {
  await app.servePack(MOVES);
  await page.route("**/decoder.bin*", (route) => route.fulfill({ body: "cut" }), { times: 1 });
  await searchMoves(app, "move disk to tape");
  await expect(page.getByRole("alert")).toContainText(/decoder/);
  await expect(app.calls).toHaveCount(0);
  await app.button("Try again").click();
  await expect(app.calls.first()).toContainText("move.disk.tape()");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a pack with no decoder says so, until another is chosen @network", async ({ app, page }) => {
  await app.servePack(MOVES);
  await app.open({ hash: "#find", network: true });
  await app.choose("Pack", "Figure 2");
  await app.choose("Engine", "neural");
  await expect(page.getByRole("alert")).toContainText("no decoder");
  await app.choose("Pack", "demo");
  await expect(page.getByRole("alert")).toHaveCount(0);
});
