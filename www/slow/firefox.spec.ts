import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";

// Playwright drives only its own build of Firefox, and Puppeteer any, by WebDriver BiDi.
test("both halves work in Firefox", async ({ baseURL }) => {
  const browser = await launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
  try {
    const [page, errors] = [await browser.newPage(), new Array<unknown>()];
    page.on("pageerror", (error) => errors.push(error));
    const text = (selector: string) =>
      page.$$eval(`>>> ${selector}`, (all) => all.map(({ textContent }) => textContent).join(" "));
    await page.setViewport({ width: 1280, height: 1200 });
    await page.goto(baseURL ?? "");
    await expect.poll(() => text(".text")).toContain("Hopper, G.");
    await page.click('>>> [aria-rowindex="2"] [aria-colindex="3"]');
    await page.keyboard.type("ADA\nCLAUDE\n");
    await expect.poll(() => text(".text")).toContain("GRACE");
    await expect.poll(() => text(".won")).toContain("wins the pooling");
    await page.screenshot({ path: test.info().outputPath("fill.png") });

    await page.click('a[href="#find"]');
    await page.locator(">>> [role=combobox]").click({ count: 3 });
    await page.keyboard.type("square root");
    await expect.poll(() => text("#call-0")).toContain("sqrt");
    await expect.poll(() => text(".edge.lit")).toContain("sqrt");
    await page.screenshot({ path: test.info().outputPath("find.png") });
    expect(errors).toEqual([]);
    console.log(await browser.version());
  } finally {
    await browser.close();
  }
});
