import { expectAccessible, expectNoSideScroll } from "./axe";
import { expect, test } from "./playground";

for (const width of [1280, 360]) {
  test(`Fill passes axe, and fits ${width} pixels @network`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await app.open({ network: true });
    const tabs = [
      ["Attention", /wins the pooling/],
      ["Beam search", /heavy line/],
      ["Compare engines", /as in your table.*as in your table/s],
    ] as const;
    await page.getByRole("tab").first().focus();
    for (const [name, text] of tabs) {
      await expect(page.getByRole("tabpanel", { name })).toContainText(text);
      await expectAccessible(page);
      await expectNoSideScroll(page);
      await page.keyboard.press("ArrowRight");
    }
  });

  test(`Find and the dialogs pass axe, and fit ${width} pixels`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 900 });
    await app.open({ hash: "#find" });
    const check = async () => {
      await expectAccessible(page);
      await expectNoSideScroll(page);
    };
    for (const [name, text] of [
      ["Paths", "ranked by"],
      ["Yen's algorithm", "Candidate heap"],
      ["Compare", "ranked by keyword"],
    ] as const) {
      await app.tab(name);
      await expect(page.getByRole("tabpanel")).toContainText(text);
      await check();
    }
    await app.link();
    await check();
    await page.keyboard.press("Escape");
    await page.getByRole("link", { name: "Fill" }).click();
    await app.sample("Typos");
    await expect(app.cell(3, 2)).toContainText("typo?");
    await check();
    await app.button("Paste your own").click();
    await page.getByLabel("Your table").fill("a,b\n1,2");
    await expect(page.getByRole("dialog")).toContainText("1 row and 2 columns");
    await check();
  });
}
