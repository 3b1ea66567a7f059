import { expect, test } from "../tests/playground";
import { peopleCsv } from "../tests/tables";

const ROWS = 1000;
const OUTPUTS = ["Byron, A.", "ada.byron@example.org", "Ada B."];

test("keystroke to filled column", async ({ app, page }) => {
  await app.open();
  await app.openFile("people.csv", peopleCsv(ROWS));
  await app.accept();

  // From the key's own timestamp until the frame that shows its answer has been drawn.
  const clock = await page.locator("showtell-grid").evaluateHandle(({ shadowRoot }) => {
    const clock = { time: Promise.resolve(0) };
    const grid = shadowRoot?.querySelector("[role=grid]") as Element;
    addEventListener("keydown", ({ timeStamp }) => {
      clock.time = new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (grid.ariaBusy === "true") return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
        });
        observer.observe(grid, { attributeFilter: ["aria-busy"] });
      });
    });
    return clock;
  });

  const times: number[] = [];
  for (const output of OUTPUTS) {
    await app.editor.focus();
    for (const key of output) {
      await page.keyboard.press(key);
      times.push(await clock.evaluate(({ time }) => time));
    }
    await expect(app.counts).toContainText(`${ROWS - 1} filled`);
    await page.keyboard.press("Escape");
  }

  times.sort((a, b) => a - b);
  const at = (share: number) => times[Math.floor(share * times.length)]?.toFixed(0) ?? "";
  console.log(
    `keystroke to filled column, ${ROWS} rows, ${times.length} keys: median ${at(0.5)} ms, p95 ${at(0.95)} ms (target: median 100 ms)`,
  );
});
