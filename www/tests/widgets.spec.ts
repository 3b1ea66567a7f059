import { gzipSync } from "node:zlib";
import { expectAccessible, expectNoSideScroll } from "./axe";
import { expect, FILL, FIND, test } from "./site";

test.beforeEach(({ site }) => void site.index());

test("the printed tag searches, and the keys are a combobox's", async ({ site, page }) => {
  await site.open(site.index());
  await site.finds();
  await expect(site.box).toHaveAttribute("aria-expanded", "true");
  await page.keyboard.press("ArrowDown");
  await expect(site.options.nth(1)).toHaveAttribute("aria-selected", "true");
  await expect(site.box).toHaveAttribute(
    "aria-activedescendant",
    (await site.options.nth(1).getAttribute("id")) ?? "",
  );
  await page.keyboard.press("Escape");
  await expect(site.box).toHaveAttribute("aria-expanded", "false");
  await page.keyboard.press("Escape");
  await expect(site.box).toHaveValue("");
  // Enter comes before the answer does.
  await page.keyboard.type("create a directory\n");
  await expect(page).toHaveURL(`${site.host.url}api.html#mkdir`);
});

test("the dialog opens by its hotkey, and a router can take the result", async ({ site, page }) => {
  await site.open(`<showtell-find dialog hotkey="k"></showtell-find><script>
    addEventListener("showtell-select", (event) => { event.preventDefault(); document.title = event.detail.id; })</script>`);
  await page.keyboard.press("Control+k");
  await expect(site.box).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.getByRole("button", { name: "Search the API" }).press("Enter");
  await site.finds();
  await site.options.first().click();
  await expect(page).toHaveTitle("unlink");
  await expect(page).toHaveURL(site.host.url);
  await expect(page.getByRole("button", { name: "Search the API" })).toBeFocused();
});

test("the table fills, is corrected, and starts again", async ({ site, page }) => {
  await site.open(FILL);
  await site.fills();
  await expect(page.locator(".program")).toContainText("[Name]");
  await page.getByRole("gridcell", { name: "Byron, A." }).click();
  await page.keyboard.type("ADA\n");
  await expect(
    page.getByRole("gridcell", { name: /^ALAN( unusual| disputed| only a guess.*)?$/ }),
  ).toBeVisible();
  await page.getByRole("button", { name: "Start again" }).click();
  await expect(page.getByRole("gridcell", { name: "Turing, A." })).toBeVisible();
});

test("the table says when it guesses, and why it fills nothing", async ({ site, page }) => {
  await page.setViewportSize({ width: 340, height: 700 });
  const names = ["Ada Byron", "Alan Turing", "Grace Hopper", "Kurt Gödel"];
  const rows = names.map((name) => `<tr><td>${name}<td>`).join("");
  const style = `<style>:root { color-scheme: light dark; background: Canvas }
    showtell-fill::part(guess) { letter-spacing: 2px }</style>`;
  await site.open(
    `${style}<showtell-fill><table><tr><th>Name<th>Short${rows}</table></showtell-fill>`,
  );
  const status = page.getByRole("status");
  const type = async (...cells: string[]) => {
    await page.getByRole("gridcell").nth(1).click();
    await page.keyboard.press("Escape");
    await page.keyboard.type(cells.map((cell) => `${cell}\n`).join(""));
  };
  await type("London");
  await expect(status).toContainText(/Only a guess: [1-9]\d?% likely.*few examples.*Type row \d/s);
  const guesses = page.getByRole("gridcell", { name: "only a guess" });
  await expect(guesses).toHaveCount(3);
  await expect(guesses.first()).toHaveCSS("letter-spacing", "2px");
  await expectAccessible(page);
  await expectNoSideScroll(page);
  await type("Byron, Ada", "Turing, Alan", "a rear admiral of the navy");
  await expect(status).toContainText(/Nothing filled.*another rule than the rest: row 3\./s);
  await expect(page.getByRole("gridcell", { name: "stands apart" })).toBeVisible();
  await type("Byron, Ada", "Turing, Alan", "Hopper, Grace");
  await expect(status).toContainText(/Believed.*: [1-9]\d?% likely/);
});

test("little loads, late, and into one worker", async ({ site, page }) => {
  await site.open(FIND + FILL);
  await expect(page.getByRole("grid")).toBeVisible();
  const code = () => site.host.log.filter(({ name }) => /\.(js|wasm\.gz|weights)$/.test(name));
  const size = () => code().reduce((sum, { body }) => sum + gzipSync(body).length, 0);
  expect(site.host.log.map(({ name }) => name).filter((name) => name !== "favicon.ico")).toEqual([
    "index.html",
    "showtell.js",
  ]);
  expect(size()).toBeLessThanOrEqual(25_000);
  await site.finds();
  expect(size()).toBeLessThanOrEqual(300_000);
  await page.keyboard.press("Escape");
  await site.fills();
  expect(page.workers()).toHaveLength(1);
  expect(
    code()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["fill.js", "fill.wasm.gz", "find.js", "find.wasm.gz", "showtell.js", "worker.js"]);
});

test("networks load where they are asked for @network", async ({ site }) => {
  site.index(undefined, "--neural", "--epochs", "1", "--device", "cpu");
  await site.open();
  await site.finds();
  const names = () => site.host.log.map(({ name }) => name);
  expect(names()).not.toContain("cpu.wasm.gz");
  await site.open(FILL.replace(">", ' engine="dp-beam">') + FIND.replace(">", " networks>"));
  await site.page.getByRole("button", { name: "Fill the rest" }).click();
  await expect(site.page.locator("showtell-fill").getByRole("status")).toContainText(
    /Believed|Only a guess|Nothing filled/,
  );
  await site.finds();
  await expect.poll(names).toEqual(expect.arrayContaining(["fill.weights", "decoder.bin"]));
  await expect(site.alert).toHaveCount(0);
});

test("they take the host's font, theme and variables, fit a phone, and pass axe", async ({
  site,
  page,
}) => {
  await page.setViewportSize({ width: 340, height: 700 });
  const style = `<style>:root { color-scheme: light dark; font-family: serif; background: Canvas } .own { --showtell-background: rgb(1, 2, 3) }
    .own::part(input) { letter-spacing: 2px }</style>`;
  await site.open(`${style}${FILL}${FIND}`);
  await site.fills();
  await site.finds();
  await expect(site.box).toHaveCSS("font-family", "serif");
  await expectAccessible(page);
  await expectNoSideScroll(page);
  await expect(site.box).toHaveCSS("background-color", "rgb(255, 254, 252)");
  await page.evaluate(() => (document.body.style.color = "white"));
  await expect(site.box).toHaveCSS("background-color", "rgb(28, 32, 36)");
  await page.locator("showtell-find").evaluate((element) => element.classList.add("own"));
  await expect(site.box).toHaveCSS("background-color", "rgb(1, 2, 3)");
  await expect(site.box).toHaveCSS("letter-spacing", "2px");

  await site.open(`${style}<showtell-find dialog></showtell-find>`);
  await page.getByRole("button").click();
  await site.finds();
  await expectAccessible(page);
  await expectNoSideScroll(page);
});

test("the host hears no key that is typed in a widget", async ({ site, page }) => {
  await site.open(`${FIND}${FILL}<script>window.heard = [];
    for (const type of ["keydown", "keypress", "keyup"]) for (const capture of [true, false])
      document.addEventListener(type, (event) => { heard.push(event.key); event.preventDefault(); }, capture)</script>`);
  for (const field of [site.box, page.locator("textarea")]) {
    await field.focus();
    await page.keyboard.type("s/?np");
    await expect(field).toHaveValue("s/?np");
    for (const key of ["Left", "Right", "Up", "Down"]) await page.keyboard.press(`Arrow${key}`);
  }
  expect(await page.evaluate("heard")).toEqual([]);
  await page.getByRole("heading").click();
  await page.keyboard.press("s");
  expect(await page.evaluate("heard")).toContain("s");
});

test("markup stays text, and a javascript: address is no link", async ({ site, page }) => {
  await site.open();
  await site.box.fill("draw markup");
  await expect(site.options.first()).toContainText("Draw <img src=x onerror=alert(1)> markup.");
  await expect(site.options.first()).not.toHaveAttribute("href");
  await site.options.first().click();
  await expect(page.locator("img, b")).toHaveCount(0);
});

test("they survive navigation without a reload, removal, and a second script", async ({
  site,
  page,
}) => {
  await site.open(FIND + FILL);
  await site.finds();
  await page.addScriptTag({ url: `${site.host.url}showtell/showtell.js` });
  await page.evaluate(() => {
    history.pushState(null, "", "guide/deep/page.html");
    const elements = [...document.querySelectorAll("showtell-find, showtell-fill")];
    for (const element of elements) element.remove();
    setTimeout(() => document.body.append(...elements.reverse()));
  });
  await site.fills();
  await site.box.fill("create a directory");
  await expect(site.options.first()).toHaveAttribute("href", `${site.host.url}api.html#mkdir`);
  await page.evaluate(() => (document.body.innerHTML = "<showtell-find></showtell-find>"));
  await site.finds();
  expect(page.workers()).toHaveLength(1);
});

test("a hidden box ignores its hotkey, and Escape spares the host's dialog", async ({
  site,
  page,
}) => {
  await site.open(`<div hidden><showtell-find dialog hotkey="k"></showtell-find></div>
    <button onclick="nextElementSibling.showModal()">Open</button><dialog>${FIND}</dialog>`);
  await page.keyboard.press("Control+k");
  await page.getByRole("button", { name: "Open" }).click();
  await site.finds();
  await page.keyboard.press("Escape");
  await expect(site.box).toHaveAttribute("aria-expanded", "false");
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("the hotkey is shown beside a mouse, and not on a phone", async ({ site, page, browser }) => {
  await site.open('<showtell-find dialog hotkey="k"></showtell-find>');
  await expect(page.getByRole("button")).toHaveAccessibleName("Search the API Ctrl K");
  const phone = await browser.newPage({ isMobile: true, hasTouch: true });
  await phone.goto(site.host.url);
  await expect(phone.getByRole("button")).toHaveAccessibleName("Search the API");
  await phone.close();
});
