import { expect, test } from "../tests/playground";

test.use({ viewport: { width: 1280, height: 1176 } });

test("the README's picture", async ({ app, page }) => {
  await app.open({ network: true });
  await expect(app.region("Inside")).toContainText("wins the pooling");
  await page.locator(".program mark").first().hover();
  await expect(app.cell(3, 1).locator("mark.lit")).toBeVisible();
  await page.screenshot({ path: "../docs/playground.png" });
});
