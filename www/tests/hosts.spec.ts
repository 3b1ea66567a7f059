// Runs the manual's recipes with the real tools.

import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { ROOT, run, TARGET, TRAINER } from "./programs";
import { expect, type Site, test } from "./site";

const MANUAL = readFileSync(join(ROOT, "docs/hosts.md"), "utf8");
const HOSTS = [
  ["mdBook", "mdbook", "book", "guide/start.html", "api.html#unlink"],
  ["Sphinx", "sphinx", "site", "guide/start.html", "api.html#mylib.unlink"],
  ["MkDocs Material", "mkdocs", "site", "", "api/index.html#mylib.unlink"],
  [
    "rustdoc",
    "rustdoc",
    "target/doc",
    "mylib/index.html",
    "mylib/struct.Folder.html#method.unlink",
  ],
] as const;

/** Scrolls the open list to where Material's header stays. */
async function expectListUnderHeader({ page, options }: Site) {
  const coverer = await options.first().evaluate((option) => {
    document.body.style.height = "300vh";
    option.scrollIntoView();
    const { left, top } = option.getBoundingClientRect();
    return document.elementFromPoint(left + 20, top + 20)?.closest("header, showtell-find")
      ?.localName;
  });
  await page.screenshot({ path: test.info().outputPath("scrolled.png") });
  expect(coverer).toBe("header");
}

for (const [name, project, output, start, anchor] of HOSTS) {
  test(`${name} leads to the right anchor @hosts`, async ({ site, page }) => {
    const { folder, host } = site;
    cpSync(`tests/hosts/${project}`, folder, { recursive: true });
    cpSync("tests/hosts/mylib", join(folder, "mylib"), { recursive: true });
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(join(ROOT, "pkg"), join(folder, "node_modules/showtell"));
    const recipe = MANUAL.split("\n## ").find((section) => section.startsWith(name)) ?? "";
    for (const [, file = "", text = ""] of recipe.matchAll(
      /`([^`\n]+\.\w+)`[^\n]*:\n\n```\w+\n(.*?)```/gs,
    )) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      appendFileSync(join(folder, file), text);
    }
    const tools = [TRAINER, process.env.SHOWTELL_PYTHON, process.env.SHOWTELL_MDBOOK].flatMap(
      (tool) => (tool ? dirname(tool) : []),
    );
    run(folder, ["bash", "-ec", /```sh\n(.*?)```/s.exec(recipe)?.[1] ?? "false"], {
      PATH: [...tools, process.env.PATH].join(delimiter),
      CARGO_TARGET_DIR: "target",
      SITE_URL: host.url,
    });
    host.folder = join(folder, output);

    await page.goto(host.url + start);
    if (project === "mkdocs") {
      await page.getByRole("link", { name: "Read the guide" }).click();
      await expect(page.getByRole("heading", { name: "Start" })).toBeVisible();
      await site.box.click();
    } else await page.getByRole("button", { name: "Search the API" }).click();
    // Each of these is a shortcut of some host.
    const here = page.url();
    await page.keyboard.type("s/?np");
    for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
    await expect(site.box).toHaveValue("s/?np");
    await expect(site.box).toBeFocused();
    await site.finds();
    expect(page.url()).toBe(here);
    await page.screenshot({ path: test.info().outputPath("host.png") });
    if (project === "mkdocs") await expectListUnderHeader(site);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(host.url + anchor);
    await expect(page.locator(":target")).toContainText("unlink");
    if (project !== "mdbook") return;
    // Its anchors are in lower case.
    await page.keyboard.press("Control+k");
    await site.box.fill("PathWalker");
    await page.keyboard.press("Enter");
    await expect(page.locator(":target")).toContainText("PathWalker");
  });
}

test("the manual carries both widgets @hosts", async ({ site, page }) => {
  site.host.folder = join(TARGET, "manual");
  await page.goto(site.host.url);
  await site.fills();
  await site.box.fill("content security policy");
  await expect(site.options.first()).toContainText("What the site must allow");
  await page.screenshot({ path: test.info().outputPath("host.png") });
  await site.options.first().click();
  await expect(page.locator(":target")).toHaveText("What the site must allow");
});
