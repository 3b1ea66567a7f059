// The npm package's functions, in a page and in Node.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run } from "./programs";
import { expect, test } from "./site";

const ENTRY = join(ROOT, "pkg/dist/index.js");

test.beforeEach(({ site }) => void site.index());

test("every function takes state that is a Proxy at every depth, as Vue's is", async ({ site }) => {
  await site.openPackage();
  const outcome: unknown = await site.page.evaluate(`(async () => {
    const reactive = (value) => Object(value) === value && typeof value !== "function"
      ? new Proxy(value, { get: (target, key) => reactive(target[key]) })
      : value;
    const { fill, find, apply, exportProgram, exportJob, saveProgram, openProgram } = showtell;
    const request = { examples: [{ in: ["ab"], out: "AB" }], rows: [["cd"]], names: ["x"] };
    const { outputs, saved } = reactive(await fill(reactive(request), reactive({})));
    return [
      outputs[0],
      (await apply(saved, reactive([["ef"]]))).outputs[0],
      await exportProgram(saved, "formula", reactive(["w", "x"])),
      (await exportJob([saved], "formula", reactive({ headers: ["x"], rows: [["cd"]] }))).code,
      (await openProgram(await saveProgram(reactive([saved]))))[0].inputs,
      (await find("showtell/", reactive({ query: "delete a file", k: null }))).results[0].id,
    ];
  })()`);
  expect(outcome).toEqual([
    "CD",
    "EF",
    expect.stringContaining("B2"),
    "=UPPER(A2)",
    ["x"],
    "unlink",
  ]);
});

test("a formula is written for the row where the data starts", async ({ site }) => {
  await site.openPackage();
  const code: unknown = await site.page.evaluate(`(async () => {
    const { saved } = await showtell.fill({ examples: [{ in: ["ab"], out: "AB" }], names: ["x"] });
    return (await showtell.exportJob([saved], "calc", { rows: [["cd"]], first_row: 5 })).code;
  })()`);
  expect(code).toBe("=UPPER(A5)");
});

const WRONG: Record<string, string> = {
  "fill()": "request is missing",
  "fill({ rows: [] })": "request.examples is missing",
  "fill({ examples: [{ in: 'a', out: 'b' }] })":
    'request.examples[0].in: expected Array, but got "a"',
  "fill({ examples: [], rows: [['a'], ['b', 7]] })":
    "request.rows[1][1]: expected string, but got 7",
  "fill({ examples: [], beam: 1.5 })": "request.beam: expected a whole number, but got 1.5",
  "fill({ examples: [] }, { backend: 'gpu' })":
    'options.backend: expected ("auto" | "cpu" | "webgpu"), but got "gpu"',
  "fill({ examples: [] }, { signal: new AbortController() })":
    "options.signal: expected an AbortSignal, but got AbortController",
  "find({ query: 'a' })": "pack: expected (string | URL), but got Object",
  "find('showtell', { text: 'a' })": "request.query is missing",
  "apply(null, [])": "program: expected Object, but got null",
  "apply({ name: 'a', inputs: [], text: '' }, ['a'])": 'rows[0]: expected Array, but got "a"',
  "exportProgram({ name: 'a', inputs: [], text: '' }, 'c')":
    'to: expected ("python" | "pandas" | "polars" | "sql" | "postgres" | "formula" | "sheets" | "calc"), but got "c"',
  "saveProgram([{}])": "columns[0].name is missing",
  "openProgram({})": "json: expected string, but got Object",
};

test("a wrong argument rejects with the name of its field", async ({ site }) => {
  await site.openPackage();
  for (const [call, message] of Object.entries(WRONG))
    expect.soft(await site.page.evaluate(`showtell.${call}.catch((e) => e.message)`)).toBe(message);
});

test("a failed download rejects with the advice too", async ({ site }) => {
  await site.openPackage();
  await expect(site.page.evaluate("showtell.find('absent', { query: 'a' })")).rejects.toThrow(
    /\(404\).*absent\/pack\.json: check the address/,
  );
});

test("Node sees a replaced pack at its next call", ({ site }) => {
  cpSync(join(site.folder, "showtell"), join(site.folder, "pack"), { recursive: true });
  site.index([{ id: "erase", signature: "erase(path)", summary: "Delete a file." }]);
  const script = `import { cpSync } from "node:fs";
    import { find } from ${JSON.stringify(ENTRY)};
    const best = async () => (await find("pack", { query: "delete a file" })).results[0].id;
    const before = await best();
    cpSync("showtell", "pack", { recursive: true });
    console.log(before, await best());`;
  expect(run(site.folder, ["node", "--input-type=module", "-e", script])).toBe("unlink erase\n");
});

test("in Node, the CPU answers, and WebGPU is refused with the reason @network", ({ site }) => {
  const script = `import { fill } from ${JSON.stringify(ENTRY)};
    const request = { examples: [{ in: ["ab cd"], out: "cd" }], rows: [["ef gh"]], engine: "auto" };
    for (const backend of ["webgpu", "cpu", "auto"])
      console.log(await fill(request, { backend }).then(({ outputs }) => outputs[0], String));`;
  expect(run(site.folder, ["node", "--input-type=module", "-e", script])).toMatch(
    /^Error: .*no WebGPU adapter.*\ngh\ngh\n$/,
  );
});
