import { expect, test } from "../tests/playground";

const [WARM_UP, SEARCHES] = [200, 1000];
const WORDS = [
  "split",
  "string",
  "array",
  "remove",
  "file",
  "number",
  "sort",
  "date",
  "match",
  "copy",
  "read",
];

/** Put before a worker's own code, to learn of its wasm memories. */
const SPY = `{
  const instantiate = WebAssembly.instantiate;
  self.memories = [];
  WebAssembly.instantiate = async (...args) => {
    const made = await instantiate(...args);
    memories.push((made.instance ?? made).exports.memory);
    return made;
  };
}`;

for (const tool of ["find", "fill"]) {
  test(`memory is flat over ${SEARCHES} searches in ${tool}`, async ({ app, page, context }) => {
    await page.route("**/assets/*.js*", async (route) =>
      route.fulfill({
        contentType: "text/javascript",
        body: SPY + (await (await route.fetch()).text()),
      }),
    );
    await app.open({ hash: `#${tool}`, network: true });
    if (tool === "fill")
      await app.paste(`text\n${WORDS.join(" ")}\n${WORDS.toReversed().join(" ")}`);
    const session = await context.newCDPSession(page);
    const search = async (from: number, count: number) => {
      // Each run ends on the same search, since the size of the pictures depends on the answer.
      for (const at of [...Array.from({ length: count }, (_, step) => from + step), 0]) {
        const words = [at, Math.floor(at / 11), Math.floor(at / 121)]
          .map((digit) => WORDS[digit % 11])
          .join(" ");
        // Not typed, since Chromium's own undo stack keeps a node for each of the last 1,000 edits.
        await (tool === "fill" ? app.editor : page.locator("[role=combobox]")).evaluate(
          (field: HTMLInputElement, value) => {
            field.value = value;
            field.dispatchEvent(new InputEvent("input"));
          },
          words,
        );
        await page.locator(tool === "fill" ? ".origin:has-text('by auto')" : ".panels").waitFor();
        await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
      }
      await session.send("HeapProfiler.collectGarbage");
      const sizes = await Promise.all(
        page
          .workers()
          .map((worker) =>
            worker.evaluate<number>(
              "memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0)",
            ),
          ),
      );
      const [{ usedSize }, { nodes }] = [
        await session.send("Runtime.getHeapUsage"),
        await session.send("Memory.getDOMCounters"),
      ];
      return { heap: usedSize, wasm: sizes.reduce((a, b) => a + b), nodes };
    };
    const [before, after] = [await search(0, WARM_UP), await search(WARM_UP, SEARCHES)];
    console.log(tool, before, after);
    expect(before.wasm).toBeGreaterThan(0);
    for (const key of ["heap", "wasm", "nodes"] as const)
      expect(after[key] / before[key], key).toBeLessThan(1.2);
  });
}
