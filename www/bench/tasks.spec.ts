import { expect, test } from "../tests/playground";
import { peopleCsv } from "../tests/tables";

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  /** The part of `dur` in which the thread had a core. */
  tdur?: number;
  args: { name?: string };
}

// Nothing is looked up by its role while it measures, as that is itself a long task in the page.
test("the main thread's longest tasks", async ({ app, page, browser }) => {
  await app.open({ network: true });
  const shows = (selector: string, text: string | RegExp) =>
    expect(page.locator(selector).first()).toContainText(text);
  const click = (text: string) => page.locator("button, nav a", { hasText: text }).first().click();
  const measure = async (name: string, act: () => Promise<void>) => {
    await browser.startTracing(page, { categories: ["toplevel"] });
    await act();
    await page.waitForTimeout(500);
    const { traceEvents } = JSON.parse(String(await browser.stopTracing())) as {
      traceEvents: TraceEvent[];
    };
    const mains = traceEvents.filter(({ args }) => args.name === "CrRendererMain");
    const tasks = traceEvents.filter(
      ({ name, pid, tid }) =>
        name.endsWith("::RunTask") && mains.some((main) => main.pid === pid && main.tid === tid),
    );
    const times = tasks.map(({ dur = 0 }) => dur / 1000);
    // With no first value, so that a trace without tasks fails.
    const longest = times.reduce((a, b) => Math.max(a, b));
    const busiest = Math.max(...tasks.map(({ tdur = 0 }) => tdur / 1000));
    console.log(
      `${name}: longest of ${times.length} tasks ${longest.toFixed(0)} ms, ${times.filter((time) => time > 50).length} over 50 ms; most CPU time ${busiest.toFixed(0)} ms`,
    );
    expect.soft(longest, name).toBeLessThanOrEqual(50);
  };
  await shows(".origin", "by auto");

  await measure("typing in a sample, with attention", async () => {
    await page.keyboard.type("Ada L.\nClaude S.", { delay: 250 });
    await shows(".origin", "by auto");
  });
  await measure("the beam", async () => {
    await click("Beam search");
    await shows("showtell-beam-panel", "heavy line");
    for (let step = 0; step < 5; step++) await page.locator('[aria-label="Previous step"]').click();
    await click("Compare engines");
    await shows("showtell-compare-fill", /as in your table.*as in your table/s);
    await click("Attention");
  });
  await app.openFile("people.csv", peopleCsv(100_000, 3));
  await shows("showtell-import-dialog", "100,000 rows");
  await measure("100,000 rows: opening, typing and scrolling", async () => {
    await click("Use this table");
    await expect(app.editor).toBeFocused();
    await page.keyboard.type("Byron, A.", { delay: 120 });
    await shows(".counts", "99,999 filled");
    await shows(".origin", "by auto");
    await page.mouse.move(300, 450);
    for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, 100_000);
  });
  await click("Find");
  await shows("showtell-paths", "ranked by");
  await measure("typing in Find, and Yen's steps", async () => {
    await page.locator("[role=combobox]").selectText();
    await page.keyboard.type("remove the last element of an array", { delay: 80 });
    await click("Yen");
    for (let step = 0; step < 20; step++)
      await page.locator('showtell-yen [aria-label="Next step"]').click();
  });
});
