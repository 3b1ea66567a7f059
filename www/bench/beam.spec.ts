import { expect, test } from "../tests/playground";
import { timeRequests } from "./timing";

const OUTPUTS = ["Byron, A.", "Byron", "A.B.", "ADA BYRON", "Ada", "ada.byron", "Byron Ada"];
const ROUNDS = 3;

test("a beam of 10 in the cpu build", async ({ app, page }) => {
  await timeRequests(page, "dp-beam");
  await app.open({ network: true });
  await expect(app.region("Program")).toContainText("Network on CPU");
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.choose("Engine", "dp-beam");
  for (let at = 0; at < ROUNDS * OUTPUTS.length; at++) {
    await app.select(1, 2);
    await page.keyboard.insertText(OUTPUTS[at % OUTPUTS.length] ?? "");
    await page.keyboard.press("Enter");
    await expect.poll(() => page.evaluate("times.length")).toBe(at + 1);
  }
  const times = (await page.evaluate<number[]>("times")).sort((a, b) => a - b);
  const [median, most] = [times[times.length >> 1], times.at(-1)].map((time) => time?.toFixed(0));
  console.log(`dp-beam, width 10, ${times.length} requests: median ${median} ms, most ${most} ms`);
});
