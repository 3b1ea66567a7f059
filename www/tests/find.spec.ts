import { expect, test } from "./playground";

test("plain words find a call, with its path and its alignment", async ({ app, page }) => {
  await app.open();
  await page.getByRole("link", { name: "Find" }).click();
  await app.choose("API", "javascript");
  await page.getByRole("searchbox").fill("square root of a number zzyzx");
  const calls = page.getByRole("list", { name: "Calls" }).getByRole("button");
  await expect(calls.first()).toContainText("Math.sqrt");
  await expect(calls).toHaveCount(10);
  const lit = app.region("Paths").locator(".edge.lit .token");
  await expect(lit.filter({ hasText: "sqrt" })).toHaveCount(1);
  await expect(app.region("Alignment")).toContainText(/square\s*root/);
  await expect(app.region("Alignment")).toContainText("skipped: zzyzx");

  const first = await lit.allTextContents();
  await calls.nth(1).click();
  await expect(lit).not.toHaveText(first);
  await expect(app.region("Alignment")).not.toContainText("Math.sqrt");
  await page.getByRole("searchbox").press("ArrowUp");
  await expect(calls.first()).toHaveAttribute("aria-pressed", "true");
});

test("one query finds the call in each API", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  await app.button("split a string").click();
  const calls = page.getByRole("list", { name: "Calls" });
  for (const call of ["String.prototype.split(", "str.split(", "Regex::split("])
    await expect(calls).toContainText(call);
  await page.getByRole("searchbox").fill("bake a lemon cake");
  await expect(page.getByText("Nothing here answers that well")).toBeVisible();
});

test("results come before the encoder, and improve with it @network", async ({ app, page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/networks.json", (route) => route.fulfill({ json: ["encoder.bin"] }));
  await page.route("**/packs/demo/*.bin", async (route) => {
    const name = route.request().url().split("/").at(-1) ?? "";
    if (name === "encoder.bin") await released;
    await route.fulfill({ path: `../tests/fixtures/moves-1/${name}` });
  });
  await app.open({ hash: "#find", network: true });
  await page.getByRole("searchbox").fill("move floppy");
  await expect(app.region("Alignment")).toContainText("skipped: floppy");
  await expect(app.region("Paths")).not.toContainText("encoder");
  release();
  await expect(app.region("Paths")).toContainText("ranked by auto with the encoder, on CPU");
  const calls = page.getByRole("list", { name: "Calls" }).getByRole("button");
  await expect(calls.filter({ hasText: "disk" })).toHaveCount(10);
});

test("the engine and k can be picked", async ({ app }) => {
  await app.open({ hash: "#find" });
  await app.button("square root of a number").click();
  await app.choose("Paths (k)", "3");
  for (const engine of ["lexical", "keyword", "auto"]) {
    await app.choose("Engine", engine);
    await expect(app.region("Paths")).toContainText(`3 paths, ranked by ${engine}`);
  }
});

test("an empty query and unknown words get messages, and markup stays text", async ({
  app,
  page,
}) => {
  await app.open({ hash: "#find" });
  await page.getByRole("searchbox").fill("");
  await expect(page.getByRole("status")).toContainText("The query is empty");
  await page.getByRole("searchbox").fill("zzyzx 李雷");
  await expect(page.getByRole("status")).toContainText("No calls found");
  await page.getByRole("searchbox").fill("<img src=x> square root");
  await expect(app.region("Alignment")).toContainText("root");
  await expect(page.locator("img")).toHaveCount(0);
});

test("a damaged pack gets a message", async ({ app, page }) => {
  await app.damage("pack.bin");
  await app.open({ hash: "#find" });
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("the decoder searches, and shows where it looked @network", async ({ app, page }) => {
  await page.route("**/networks.json", (route) => route.fulfill({ json: [] }));
  await app.open({ hash: "#find", network: true });
  await app.choose("Engine", "neural");
  await expect(page.getByRole("alert")).toContainText("no decoder yet");

  await page.unroute("**/networks.json");
  await app.choose("API", "javascript");
  await app.button("square root of a number").click();
  await expect(app.region("Paths")).toContainText("10 paths, ranked by neural, on CPU");
  await expect(page.getByRole("list", { name: "Calls" })).toContainText("Math.sqrt");
  await expect(app.region("Attention")).toContainText(/square.*root/s);
  await expect(app.region("Attention")).toContainText("*end*");
});
