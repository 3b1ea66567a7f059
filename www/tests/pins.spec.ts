// The inputs that a program reads stay in view.

import type { Locator } from "@playwright/test";
import { expectAccessible, expectNoSideScroll } from "./axe";
import { expect, test } from "./playground";
import { peopleCsv } from "./tables";

/** Whether the pointer would meet this very cell near both its ends: it is neither cut off nor covered. */
function isInSight(cell: Locator): Promise<boolean> {
  return cell.evaluate((own) => {
    const { left, right, top } = own.getBoundingClientRect();
    const [root, inset] = [own.getRootNode() as ShadowRoot, 12];
    return [left + inset, right - inset].every((x) =>
      own.contains(root.elementFromPoint(x, top + inset)),
    );
  });
}

async function expectInSight(...cells: Locator[]) {
  for (const cell of cells) await expect.poll(() => isInSight(cell)).toBe(true);
}

for (const width of [1280, 360]) {
  test(`the inputs that a program reads are pinned at ${width} pixels`, async ({ app, page }) => {
    await page.setViewportSize({ width, height: 1200 });
    await app.open();
    await app.paste(peopleCsv(4, 20));
    await app.type(1, 21, "Byron");
    await expect(app.cell(2, 21)).toContainText("Turing");
    await expectInSight(app.cell(2, 1), app.cell(2, 21));
    await expect(app.cell(2, 2)).toHaveCount(0);

    // A pinned cell is edited where it stands.
    await app.type(3, 1, "Lise Meitner");
    await expect(app.cell(3, 21)).toContainText("Meitner");
    await expectInSight(app.cell(3, 1), app.cell(3, 21));
    expect((await app.editor.boundingBox())?.x).toBe((await app.cell(4, 1).boundingBox())?.x);
    await page.keyboard.press("ArrowRight");
    await expectInSight(app.cell(4, 1), app.cell(4, 2));

    await app.select(1, 2);
    await page.keyboard.press("End");
    await app.writeProgram("[c3] + [c9]");
    await expect(app.cell(2, 21)).toContainText("82184");
    await app.cell(2, 21).scrollIntoViewIfNeeded();
    await expectInSight(app.cell(2, 3), app.cell(2, 9), app.cell(2, 21));
    await expect(app.cell(2, 1)).toHaveCount(0);
    await expectAccessible(page);
    await expectNoSideScroll(page);
  });
}

test("an input far to the right of its column is pinned on that side", async ({ app, page }) => {
  const [header, first, second] = peopleCsv(2, 20)
    .split("\n")
    .map((line) => line.split(",").reverse().join());
  await app.open();
  await app.openFile("wide.csv", `last,${header ?? ""}\nByron,${first ?? ""}\n,${second ?? ""}`);
  await app.choose("Fill", "the empty cells of “last”");
  await app.accept();
  await expect(app.cell(2, 1)).toContainText("Turing");
  await page.getByRole("grid").scrollIntoViewIfNeeded();
  await expectInSight(app.cell(2, 1), app.cell(2, 21));
});
