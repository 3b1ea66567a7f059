import { readFileSync } from "node:fs";
import { expect, test } from "../tests/playground";
import { timeRequests } from "./timing";

// PACK is a pack's folder, and QUERIES holds JSON Lines of {"query"}.
const { PACK, QUERIES } = process.env;
const COUNT = 60;

test("a query, without the encoder and with it", async ({ app, page }) => {
  test.skip(!PACK || !QUERIES, "set PACK and QUERIES");
  const lines = readFileSync(QUERIES ?? "", "utf8")
    .trim()
    .split("\n")
    .slice(0, COUNT);
  await app.servePack(PACK ?? "");
  // The worker without the networks answers first.
  await timeRequests(page, "query");
  await app.open({ hash: "#find", network: true });
  await expect(app.region("Inside")).toContainText("with the encoder");
  await page.evaluate("times.length = 0");
  for (const [at, line] of lines.entries()) {
    await app.box.fill((JSON.parse(line) as { query: string }).query);
    await expect.poll(() => page.evaluate("times.length")).toBe(2 * (at + 1));
  }
  const times = await page.evaluate<number[]>("times");
  for (const [turn, name] of ["without", "with"].entries()) {
    const own = times.filter((_, at) => at % 2 === turn).sort((a, b) => a - b);
    console.log(`${name} the encoder: median ${own[own.length >> 1]?.toFixed(1)} ms`);
  }
});
