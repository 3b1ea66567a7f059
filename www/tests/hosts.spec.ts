// Runs the manual's recipes with the real tools.

import { appendFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import type { Page } from "@playwright/test";
import { ROOT, run, TARGET, TRAINER } from "./programs";
import { expect, type Site, test } from "./site";

const MANUAL = readFileSync(join(ROOT, "docs/hosts.md"), "utf8");
const LABEL = "Find how to…";
const PHONE = { width: 375, height: 700 };
const HOSTS = [
  ["mdBook", "book", "guide/start.html", "api.html#unlink"],
  ["rustdoc", "target/doc", "mylib/index.html", "mylib/struct.Folder.html#method.unlink"],
] as const;

interface Theme {
  tool: "Sphinx" | "MkDocs";
  name: string;
  /** What the reader presses to reach the theme's own search field, if it is not in view. */
  opener?: string;
  field: string;
  /** What holds the results of that search. */
  results: string;
  searchesAsOneTypes?: boolean;
  hasDarkMode?: boolean;
  flags?: string;
}

const SPHINX_SEARCH = { tool: "Sphinx", field: "[name=q]", results: "#search-results" } as const;
const THEMES: Theme[] = [
  { ...SPHINX_SEARCH, name: "alabaster" },
  { ...SPHINX_SEARCH, name: "furo", hasDarkMode: true, flags: "-b dirhtml" },
  { ...SPHINX_SEARCH, name: "sphinx_rtd_theme" },
  {
    ...SPHINX_SEARCH,
    name: "pydata_sphinx_theme",
    opener: ".search-button__button",
    hasDarkMode: true,
  },
  {
    tool: "MkDocs",
    name: "material",
    field: "[name=query]",
    results: ".md-search-result",
    searchesAsOneTypes: true,
    hasDarkMode: true,
  },
  {
    tool: "MkDocs",
    name: "mkdocs",
    opener: "[data-bs-target='#mkdocs_search_modal']",
    field: "#mkdocs-search-query",
    results: "#mkdocs-search-results",
    searchesAsOneTypes: true,
  },
  { tool: "MkDocs", name: "readthedocs", field: "[name=q]", results: "#mkdocs-search-results" },
];

/** Adds the manual's blocks to a small project, and runs its commands. */
function followRecipe({ folder, host }: Site, tool: string, theme = "", flags = "") {
  cpSync(`tests/hosts/${tool.toLowerCase()}`, folder, { recursive: true });
  cpSync("tests/hosts/mylib", join(folder, "mylib"), { recursive: true });
  const recipe = MANUAL.split("\n## ").find((section) => section.startsWith(tool)) ?? "";
  for (const [, file = "", text = ""] of recipe.matchAll(
    /`([^`\n]+\.\w+)`[^\n]*:\n\n```\w+\n(.*?)```/gs,
  )) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    appendFileSync(join(folder, file), text);
  }
  const tools = [TRAINER, process.env.SHOWTELL_PYTHON, process.env.SHOWTELL_MDBOOK].flatMap(
    (program) => (program ? dirname(program) : []),
  );
  const commands = /```sh\n(.*?)\n```/s.exec(recipe)?.[1] ?? "false";
  run(folder, ["bash", "-ec", `${commands} ${flags}`], {
    PATH: [...tools, process.env.PATH].join(delimiter),
    CARGO_TARGET_DIR: "target",
    SITE_URL: host.url,
    THEME: theme,
  });
}

function photograph(page: Page, name: string) {
  return page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

/** Leaves the right result chosen. */
async function search(site: Site, label: string) {
  const { page } = site;
  const here = page.url();
  await page.getByRole("button", { name: label }).click();
  // Each of these is a shortcut of some host.
  await page.keyboard.type("s/?np");
  for (const key of ["ArrowLeft", "ArrowRight"]) await page.keyboard.press(key);
  await expect(site.box).toHaveValue("s/?np");
  await expect(site.box).toBeFocused();
  await site.finds();
  expect(page.url()).toBe(here);
}

async function expectOwnSearch(page: Page, { opener, field, results, searchesAsOneTypes }: Theme) {
  const shown = (selector: string) => page.locator(selector).filter({ visible: true }).first();
  if (opener) await shown(opener).click();
  await shown(field).click();
  await page.keyboard.type("unlink");
  if (!searchesAsOneTypes) await page.keyboard.press("Enter");
  await expect(page.locator(results).getByRole("link").first()).toHaveAttribute("href", /api/);
}

for (const [name, output, start, anchor] of HOSTS) {
  test(`${name} leads to the right anchor @hosts`, async ({ site, page }) => {
    const { folder, host } = site;
    mkdirSync(join(folder, "node_modules"));
    symlinkSync(join(ROOT, "pkg"), join(folder, "node_modules/showtell"));
    followRecipe(site, name);
    host.folder = join(folder, output);

    await page.goto(host.url + start);
    await search(site, "Search the API");
    await photograph(page, "host");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(host.url + anchor);
    await expect(page.locator(":target")).toContainText("unlink");
    if (name !== "mdBook") return;
    // Its anchors are in lower case.
    await page.keyboard.press("Control+k");
    await site.box.fill("PathWalker");
    await page.keyboard.press("Enter");
    await expect(page.locator(":target")).toContainText("PathWalker");
  });
}

for (const theme of THEMES) {
  const { tool, name, flags, hasDarkMode } = theme;
  test(`${tool} with ${name} gains the box and keeps its own search @hosts`, async ({
    site,
    page,
  }) => {
    const { folder, host } = site;
    followRecipe(site, tool, name, flags);
    host.folder = join(folder, "site");
    const button = page.getByRole("button", { name: LABEL });
    const api = tool === "MkDocs" || flags ? "api/index.html" : "api.html";

    await page.goto(host.url);
    await expect(button).toBeInViewport({ ratio: 1 });
    await photograph(page, "home");
    await page
      .getByRole("link", { name: /^(Start|Read the guide)$/ })
      .last()
      .click();
    await expect(page).toHaveURL(/guide\/start/);
    await site.fills();
    await expect(button).toBeInViewport({ ratio: 1 });
    await expect(page.locator("a[href*=api]").filter({ visible: true }).first()).toHaveText("API");
    await photograph(page, "wide");
    const guide = page.url();
    await search(site, LABEL);
    await photograph(page, "dialog");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`${host.url}${api}#mylib.unlink`);
    await expect(page.locator(":target")).toContainText("unlink");

    // Material closes its search a moment after it arrives at an anchor.
    await page.goto(guide);
    await expectOwnSearch(page, theme);

    await page.emulateMedia({ colorScheme: "dark" });
    await page.goto(guide);
    await expect(button).toHaveCSS("color-scheme", hasDarkMode ? "dark" : "light");
    await page.setViewportSize(PHONE);
    await expect(button).toBeInViewport({ ratio: 1 });
    await photograph(page, "phone");
    await search(site, LABEL);
    await photograph(page, "phone-dialog");
    await site.options.first().click();
    await expect(page.locator(":target")).toBeInViewport();
  });
}

test("a page's own box is its only one, and scrolls under Material's header @hosts", async ({
  site,
  page,
}) => {
  followRecipe(site, "MkDocs", "material");
  site.host.folder = join(site.folder, "site");
  await page.goto(site.host.url, { waitUntil: "networkidle" });
  const first = await page.evaluate(() => performance.timeOrigin);
  await page.getByRole("link", { name: "Ask a question" }).click();
  await site.finds();
  await expect(page.locator("showtell-find")).toHaveCount(1);
  const coverer = await site.options.first().evaluate((option) => {
    document.body.style.height = "300vh";
    option.scrollIntoView();
    const { left, top } = option.getBoundingClientRect();
    return document.elementFromPoint(left + 20, top + 20)?.closest("header, showtell-find")
      ?.localName;
  });
  expect(coverer).toBe("header");

  await page.goBack();
  await search(site, LABEL);
  // Instant navigation has loaded no new document.
  expect(await page.evaluate(() => performance.timeOrigin)).toBe(first);
});

test("the manual carries both widgets @hosts", async ({ site, page }) => {
  site.host.folder = join(TARGET, "manual");
  await page.goto(site.host.url);
  await site.fills();
  await site.box.fill("content security policy");
  await expect(site.options.first()).toContainText("What the site must allow");
  await photograph(page, "host");
  await site.options.first().click();
  await expect(page.locator(":target")).toHaveText("What the site must allow");
});
