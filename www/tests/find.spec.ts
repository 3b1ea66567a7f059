import { readFileSync } from "node:fs";
import { expect, test } from "./playground";

const OPEN = "Open pack or entries";

test("plain words find a call, with its path and its alignment", async ({ app, page }) => {
  await app.open();
  await page.getByRole("link", { name: "Find" }).click();
  await app.choose("API", "javascript");
  await app.box.fill("square root of a number zzyzx");
  await expect(app.calls.first()).toContainText("Math.sqrt");
  await expect(app.calls).toHaveCount(10);
  await expect(page.locator(".edge.lit .token", { hasText: "sqrt" })).toHaveCount(1);
  await expect(app.region("Inside")).toContainText("skipped: zzyzx");
  await page.getByRole("application", { name: "Which token" }).press("ArrowRight");
  await expect(page.locator("showtell-heatmap .readout")).toHaveText(/squar\w* → math: \d\.\d{3}/i);

  const other = page.locator(".edge:not(.lit) .token").first();
  const token = await other.textContent();
  await other.click();
  await expect(page.locator(".call")).toContainText(token ?? "?", { ignoreCase: true });
  await expect(app.calls.first()).toHaveAttribute("aria-selected", "false");
});

test("one query finds the call in each API", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  for (const call of ["String.prototype.split(", "str.split(", "Regex::split("])
    await expect(page.getByRole("listbox")).toContainText(call);
  await app.box.fill("bake a lemon cake");
  await expect(page.getByText("Nothing here answers that well")).toBeVisible();
});

test("the picture pans, zooms, and saves as an SVG that stands alone", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  const [picture, label] = [
    page.getByRole("application", { name: "Paths" }),
    page.locator(".edge.lit .token").first(),
  ];
  const box = async () => (await label.boundingBox()) ?? { x: NaN, y: NaN, width: NaN };
  const first = await box();
  await picture.press("+");
  await expect.poll(async () => (await box()).width / first.width).toBeCloseTo(1.25, 1);
  const second = await box();
  await picture.dragTo(picture, {
    sourcePosition: { x: 100, y: 100 },
    targetPosition: { x: 160, y: 100 },
  });
  await expect.poll(async () => (await box()).x - second.x).toBeCloseTo(60, 0);
  const labels = await page.locator(".edge text").allTextContents();
  const file = await app.downloaded(() => app.button("Save SVG").first().click());
  expect(String(file)).not.toMatch(/var\(|color\(|class=/);
  await page.goto(`data:image/svg+xml;base64,${file.toString("base64")}`);
  await expect(page.locator("text")).toHaveText(labels);
});

test("Yen's steps lead to the results", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  await app.choose("Engine", "lexical");
  await app.choose("Paths (k)", "3");
  await app.tab("Yen's algorithm");
  const panel = page.getByRole("tabpanel");
  const rows = (name: string) => panel.getByRole("table", { name }).getByRole("row");
  await expect(app.calls).toHaveCount(3);
  await expect(panel).toContainText("Start at the source");
  await expect(rows("Candidate heap")).toHaveCount(1);
  await app.button("Next step").click();
  await expect(rows("Results")).toHaveCount(1);
  await expect(rows("Candidate heap")).toHaveCount(0);
  while (await panel.getByText("joins the heap").isHidden()) await app.button("Next step").click();
  for (const role of ["root", "blocked", "spur"])
    await expect(panel.locator(`.edge.${role}`).first()).toBeAttached();
  await page.getByRole("slider").press("End");
  await expect(rows("Results")).toHaveCount(3);
  const costs = async (texts: Promise<string[]>) =>
    (await texts).map((text) => Number(/[\d.]+\s*$/.exec(text)?.[0]));
  const listed = await costs(app.calls.locator(".number").allTextContents());
  expect(
    (await costs(rows("Results").locator(".number").allTextContents())).sort((a, b) => a - b),
  ).toEqual(listed.map((cost) => expect.closeTo(cost, 0.9)));
});

test("APIs and engines stand side by side, and the exact search wins on Figure 2", async ({
  app,
}) => {
  await app.open({ hash: "#find" });
  await app.button("JavaScript beside Python").click();
  await expect(app.region("Left")).toContainText("toUpperCase");
  await expect(app.region("Right")).toContainText("str.upper");
  await app.choose("Right engine", "keyword");
  await expect(app.region("Right")).toContainText("ranked by keyword");
  await app.button("Supplement Figure 2").click();
  await expect(app.region("Inside")).toContainText(
    "The exact search wins: its path costs 1.12, against 1.39",
  );
  await app.button("readText").click();
  await expect(app.calls.first()).toContainText("read_text");
});

test("one's own entries and packs open, and a bad file loses nothing", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  const entry = {
    id: "brew",
    signature: "brew(<b>pot</b>)",
    summary: "Make tea.",
    url: "javascript:alert(1)",
  };
  await app.openFile("tea.jsonl", `\ufeff${JSON.stringify(entry)}\r\n\r\n`, OPEN);
  await app.box.fill("make tea");
  await expect(app.calls).toHaveText([/brew\(<b>pot/]);
  await expect(page.getByRole("link", { name: "Documentation" })).toHaveCount(0);
  await app.openFile("bad.jsonl", "{", OPEN);
  await expect(page.getByRole("alert")).toContainText("Line 1 is not JSON");
  await page.reload();
  await expect(app.calls).toHaveText([/brew/]);
  await app.openFile("pack.bin", readFileSync("../tests/fixtures/moves-1/pack.bin"), OPEN);
  await app.box.fill("move disk");
  await expect(app.calls.first()).toContainText("disk");
});

test("an error in an entries file names its line", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  const good = JSON.stringify({ id: "brew", signature: "brew()" });
  for (const [bad, message] of [
    ['{"id": "pour"}', "Line 3: missing field `signature`"],
    ['{"id": "pour", "signature": " "}', "Line 3: an entry has a blank `signature`"],
    ['{"id": 7, "signature": "pour()"}', "Line 3: invalid type"],
    [good, "Line 3: the id `brew` is used twice"],
  ] as const) {
    await app.openFile("tea.jsonl", `${good}\n\n${bad}\n`, OPEN);
    await expect(page.getByRole("alert")).toContainText(message);
  }
});

test("a link and a reload keep the chosen call, and a new query lets it go", async ({
  app,
  page,
}) => {
  await app.open({ hash: "#find" });
  await app.calls.nth(3).click();
  const chosen = await app.calls.nth(3).locator("code").innerText();
  const link = await app.link();
  await page.keyboard.press("Escape");
  await app.box.fill("split a string up");
  await expect(app.calls.first()).toHaveAttribute("aria-selected", "true");
  await page.goto(link);
  await expect(page.locator(".call code")).toHaveText(chosen);
  await expect(app.calls.nth(3)).toHaveAttribute("aria-selected", "true");
  await page.reload();
  await expect(page.locator(".call code")).toHaveText(chosen);
});

test("a sample or a pack leaves nothing of the one before", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  const setting = (name: string) => page.getByRole("combobox", { name, exact: true });
  await app.button("JavaScript beside Python").click();
  await app.choose("Paths (k)", "2");
  await app.openFile("bad.jsonl", "{", OPEN);
  await expect(page.getByRole("alert")).toBeVisible();
  await app.button("readText").click();
  await expect(app.calls.first()).toContainText("read_text");
  await expect(setting("Paths (k)")).toHaveValue("10");
  await expect(page.getByRole("alert")).toHaveCount(0);

  await app.choose("API", "python");
  await app.choose("Pack", "Figure 2");
  await expect(app.calls).toHaveText([/fun1 x/]);
  await app.choose("Pack", "demo");
  await expect(app.box).toHaveValue("readText");
  await expect(setting("API")).toHaveValue("python");
  await expect(setting("Paths (k)")).toHaveValue("10");

  await app.button("Supplement Figure 2").click();
  await app.openFile("tea.jsonl", JSON.stringify({ id: "brew", signature: "brew()" }), OPEN);
  await expect(setting("Pack")).toHaveValue("own");
  await expect(app.box).toHaveValue("");
  await expect(setting("Paths (k)")).toHaveValue("10");
});

test("a link to one's own pack shows its call once the file is opened", async ({ app, page }) => {
  const entries = ["brew", "steep"].map((id) =>
    JSON.stringify({ id, signature: `${id}()`, summary: "Make tea." }),
  );
  await app.open({ hash: "#find" });
  await app.openFile("tea.jsonl", entries.join("\n"), OPEN);
  await expect(app.box).toHaveValue("");
  await app.box.fill("make tea");
  await app.calls.nth(1).click();
  const chosen = await app.calls.nth(1).locator("code").innerText();
  const link = await app.link();
  await page.keyboard.press("Escape");
  await app.openFile("other.jsonl", entries[0] ?? "", OPEN);
  await expect(app.box).toHaveValue("");
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("a pack of the sender's own");
  await app.openFile("tea.jsonl", entries.join("\n"), OPEN);
  await expect(page.locator(".call code")).toHaveText(chosen);
});

test("an API that the pack has lost can be left", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  await app.choose("API", "python");
  const link = await app.link();
  await app.servePack("../tests/fixtures/moves-1");
  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText("no API named `python`");
  await app.choose("API", "all");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("Figure 2 shows the miss in Compare and at Yen's first step, with its costs", async ({
  app,
  page,
}) => {
  await app.open({ hash: "#find" });
  await app.button("Supplement Figure 2").click();
  const [left, right] = [app.region("Left"), app.region("Right")];
  await expect(left.locator(".edge.lit .note")).toHaveText([
    "3.00",
    "0.43",
    "0.29",
    "1.39 or 1.12",
  ]);
  await expect(left.locator(".edge.missed text")).toHaveText(["fun1", "0.43"]);
  await expect(right.locator(".edge.lit .note")).toHaveText(["3.00", "0.43", "1.12 or 1.39"]);
  await expect(right.locator(".edge.missed")).toHaveCount(0);

  await app.tab("Yen's algorithm");
  const story = page.getByRole("tabpanel").getByRole("status");
  await expect(story).toContainText(/costs 1\.39.*misses\s+figure fun1 end, which costs 1\.12/s);
  await expect(page.locator(".edge.missed text")).toHaveText(["fun1", "0.43"]);
  await app.box.fill("function_1 arg_x");
  await expect(story).not.toContainText("misses");
});

test("on a phone the paths start under the calls, and every label is on the screen", async ({
  app,
  page,
}) => {
  const phone = { width: 360, height: 740 };
  await page.setViewportSize(phone);
  await app.open({ hash: "#find" });
  await expect(app.calls).toHaveCount(10);
  await page.getByRole("listbox").evaluate((list) => list.scrollIntoView());
  await expect(page.locator(".edge.lit .token").first()).toBeInViewport();
  for (const tab of ["Paths", "Yen's algorithm"]) {
    await app.tab(tab);
    if (tab !== "Paths") await page.getByRole("slider").press("End");
    const picture = page.getByRole("application", { name: "Paths through" }).locator("svg");
    const hiddenLabels = () =>
      picture.evaluate((svg) => {
        const frame = svg.getBoundingClientRect();
        const boxes = [...svg.querySelectorAll("text")].map((text) => text.getBoundingClientRect());
        return boxes.filter((box) => box.right > frame.right || box.bottom > frame.bottom).length;
      });
    await expect(picture.locator("text").nth(10)).toBeAttached();
    await expect.poll(hiddenLabels).toBe(0);
  }
});

test("fast typing never shows an older query's calls as current", async ({ app, page }) => {
  await app.open({ hash: "#find" });
  await expect(app.calls).toHaveCount(10);
  const seen = await page.locator("showtell-find-tool").evaluateHandle(({ shadowRoot }) => {
    const pairs: string[][] = [];
    const root = shadowRoot as ShadowRoot;
    new MutationObserver(() => {
      if (root.querySelector(".panels")?.ariaBusy === "true") return;
      pairs.push([
        root.querySelector("input")?.value ?? "",
        root.querySelector("[role=option] code")?.textContent ?? "",
      ]);
    }).observe(root, { subtree: true, attributes: true, childList: true, characterData: true });
    return pairs;
  });
  const names = ["Math.sqrt", "Math.cos", "str.split", "Math.tan", "json.dumps"];
  await app.box.evaluate(async (box: HTMLInputElement, names) => {
    for (let at = 0; at < 100; at++) {
      box.value = names[at % names.length] ?? "";
      box.dispatchEvent(new Event("input"));
      await new Promise((resolve) => setTimeout(resolve, (at % 7) * 6));
    }
  }, names);
  await expect(app.calls.first()).toContainText("json.dumps");
  const pairs = await seen.jsonValue();
  expect(pairs.length).toBeGreaterThan(0);
  for (const [query = "", call] of pairs) expect(call).toContain(query);
});

test("results come before the encoder, and improve with it @network", async ({ app, page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await app.servePack("../tests/fixtures/moves-1", (name) => name === "encoder.bin" && released);
  await app.open({ hash: "#find", network: true });
  await app.box.fill("move floppy");
  await expect(app.region("Inside")).toContainText("skipped: floppy");
  await expect(app.region("Inside")).not.toContainText("encoder");
  release();
  await expect(app.region("Inside")).toContainText("ranked by auto with the encoder, on CPU");
  await expect(page.getByRole("option").filter({ hasText: "disk" })).toHaveCount(10);
});

test("an empty query and unknown words get messages, and markup stays text", async ({
  app,
  page,
}) => {
  await app.open({ hash: "#find" });
  await app.box.fill("");
  await expect(page.getByText("The calls appear as you type")).toBeVisible();
  await app.box.fill("zzyzx 李雷");
  await expect(page.getByText("No calls found")).toBeVisible();
  await app.box.fill("<img src=x> square root");
  await expect(app.region("Inside")).toContainText("root");
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a damaged pack gets a message", async ({ app, page }) => {
  await app.damage("pack.bin");
  await app.open({ hash: "#find" });
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("the decoder searches, and shows where it looked @network", async ({ app, page }) => {
  await app.open({ hash: "#find", network: true });
  await app.button("square root of a number").click();
  await app.choose("API", "javascript");
  await app.choose("Engine", "neural");
  await expect(app.region("Inside")).toContainText("10 paths, ranked by neural, on CPU");
  await expect(page.getByRole("listbox")).toContainText("Math.sqrt");
  await expect(page.getByRole("application", { name: "decoder" })).toContainText(
    /square.*root.*\*end\*/s,
  );
});
