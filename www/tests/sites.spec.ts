// The search box over a whole site: why a result matched, guides, and a pack that comes in parts.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./site";

const READ = {
  id: "read",
  signature: `read(path, skiprows, ${Array.from({ length: 40 }, (_, at) => `option${at}`).join(", ")})`,
  summary: "Read a table.",
  body: "A byte order mark is dropped. So is a <b>footer</b>.",
  example: "read('<i>.csv')",
  url: "api.html#read",
};
const ENTRIES = [
  READ,
  {
    id: "load",
    signature: "load(path)",
    summary: "Read a table.",
    deprecated: true,
    successor: "read",
  },
  {
    id: "guide.html#slow",
    kind: "guide",
    signature: "Why is it slow?",
    context: "Questions",
    summary: "Types are guessed.",
    url: "guide.html#slow",
  },
];

test("a result shows why it matched, and its text stays text", async ({ site }) => {
  site.index(ENTRIES);
  await site.open();
  const first = site.options.first();
  await site.box.fill("skiprows");
  await expect(first.locator("[part=match]")).toHaveText("Has the parameter skiprows");
  await expect(first.locator("pre")).toHaveText(READ.example);
  await site.box.fill("ignore the footer");
  await expect(first.locator("[part=match]")).toHaveText("So is a <b>footer</b>.");
  await expect(first.locator("mark")).toHaveText(["footer"]);
  await site.box.fill("why slow");
  await expect(first).toContainText("Questions");
  await expect(first).toHaveAttribute("href", `${site.host.url}guide.html#slow`);
});

test("an old call follows its successor, says it has no page, and a long one folds", async ({
  site,
}) => {
  site.index(ENTRIES);
  await site.open();
  await site.box.fill("load a table");
  const [read, load] = [site.options.nth(0), site.options.nth(1)];
  await expect(load).toContainText("deprecated · no page");
  await expect(read).not.toContainText("no page");
  const height = async () => (await read.locator("code").boundingBox())?.height ?? 0;
  const unfolded = await height();
  await site.box.press("ArrowDown");
  await expect.poll(height).toBeLessThan(unfolded / 2);
});

test("a large pack is fetched in the parts that a query needs", async ({ site, context }) => {
  let seed = 1;
  const word = () => ((seed = (seed * 48271) % 2147483647) % 20_000).toString(36).padEnd(4, "x");
  const text = (length: number) => Array.from({ length }, word).join(" ");
  const entry = (at: number) => ({
    id: `f${at}`,
    signature: `f${at}()`,
    summary: text(3),
    body: text(200),
  });
  site.index([...ENTRIES, ...Array.from({ length: 1000 }, (_, at) => entry(at))]);
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(new URL(request.url()).pathname));
  await site.open();
  await site.box.fill("ignore the footer");
  await expect(site.options.first().locator("[part=match]")).toContainText("footer");

  const folder = join(site.folder, "showtell");
  const size = (path: string) => statSync(join(folder, path.replace(/.*\/showtell\//, ""))).size;
  const ofPack = fetched.filter((path) => path.endsWith(".bin.gz"));
  expect(ofPack.filter((path) => path.includes("/parts/")).length).toBeLessThan(
    readdirSync(join(folder, "parts")).length / 2,
  );
  expect(ofPack.map(size).reduce((sum, own) => sum + own)).toBeLessThan(size("pack.bin.gz") / 2);
});
