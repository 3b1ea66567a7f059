// The tarball, in an empty folder: nothing leads back to the checkout.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, TRAINER } from "../tests/programs";
import { expect, FILL, type Site, test } from "../tests/site";

const EXAMPLE =
  /```js\n(.*?)```/s.exec(readFileSync(join(ROOT, "docs/javascript.md"), "utf8"))?.[1] ?? "";
const USE = `${EXAMPLE}
const neural = await fill({ examples: [{ in: ["ab cd"], out: "cd" }], rows: [["ef gh"]], engine: "dp-beam" });
const outcome = [outputs[0], Boolean(program), results[0]?.id, neural.outputs[0]].join("|");`;
const OUTCOME = "Turing, A.|true|mylib.unlink|gh";
const PAGE = `import "showtell/elements";\n${USE}\ndocument.title = outcome;`;
const WIDGETS = `${FILL}<showtell-find pack="pack/"></showtell-find>`;

function install({ folder }: Site, pack: string, ...others: string[]) {
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  const tarball = run(folder, ["npm", "pack", "--silent", join(ROOT, "pkg")]).trim();
  run(folder, ["npm", "install", `./${tarball}`, ...others]);
  run(folder, [TRAINER, "index", join(ROOT, "www/tests/hosts/mylib"), "-o", pack]);
}

async function expectWorking(site: Site, url: string) {
  await site.page.goto(url);
  await expect(site.page).toHaveTitle(OUTCOME);
  await site.fills();
  await site.finds();
}

test("in Node, with its types, where the elements are harmless", ({ site }) => {
  install(site, "pack", "typescript@5");
  const more = `import { apply, exportProgram, openProgram, saveProgram } from "showtell";
    const { saved } = await fill({ examples: [{ in: ["ab"], out: "AB" }], names: ["x"] });
    const [opened] = await openProgram(await saveProgram([saved!]));
    // @ts-expect-error An engine is one of a few.
    const refusal = await fill({ examples: [], engine: "other" }).catch(() => "refused");
    console.log(outcome, (await apply(opened, [["cd"]])).outputs[0], String(/upper/i.test(await exportProgram(opened, "sql"))), refusal);`;
  writeFileSync(join(site.folder, "main.ts"), `import "showtell/elements";\n${USE}\n${more}`);
  run(site.folder, [
    "npx",
    "tsc",
    "--strict",
    "--module",
    "nodenext",
    "--target",
    "es2022",
    "main.ts",
  ]);
  expect(run(site.folder, ["node", "main.js"])).toBe(`${OUTCOME} CD true refused\n`);
});

test("in Node, an aborted call rejects and holds up no other", ({ site }) => {
  install(site, "pack");
  writeFileSync(
    join(site.folder, "main.js"),
    `import { createServer } from "node:http";
    import { find } from "showtell";
    const [request, control] = [{ query: "delete a file" }, new AbortController()];
    const silent = createServer(() => control.abort()).listen(0, "127.0.0.1", async () => {
      const url = "http://127.0.0.1:" + silent.address().port;
      const error = await find(url, request, control).catch(({ name }) => name);
      console.log(error, (await find("pack", request)).results[0].id);
      process.exit();
    });`,
  );
  expect(run(site.folder, ["timeout", "60", "node", "main.js"])).toBe("AbortError mylib.unlink\n");
});

test("in a plain page", async ({ site }) => {
  install(site, "pack");
  const imports = {
    showtell: "./node_modules/showtell/dist/index.js",
    "showtell/elements": "./node_modules/showtell/dist/elements.js",
  };
  writeFileSync(
    join(site.folder, "index.html"),
    `<script type="importmap">${JSON.stringify({ imports })}</script><script type="module">${PAGE}</script>${WIDGETS}`,
  );
  await expectWorking(site, site.host.url);
});

for (const vite of ["vite@7", "vite@8"]) {
  test(`in an app with ${vite}, built and in development`, async ({ site }) => {
    const { folder, host } = site;
    install(site, "public/pack", vite);
    writeFileSync(join(folder, "main.js"), PAGE);
    writeFileSync(
      join(folder, "index.html"),
      `<script type="module" src="/main.js"></script>${WIDGETS}`,
    );
    run(folder, ["npx", "vite", "build", "--base", "./"]);
    host.folder = join(folder, "dist");
    await expectWorking(site, host.url);

    host.stop();
    const flags = ["--host", "127.0.0.1", "--port", new URL(host.url).port, "--strictPort"];
    const server = spawn("node", ["node_modules/vite/bin/vite.js", ...flags], { cwd: folder });
    try {
      const url = new URL("/", host.url).href;
      await expect
        .poll(() =>
          fetch(url).then(
            ({ ok }) => ok,
            () => false,
          ),
        )
        .toBe(true);
      await expectWorking(site, url);
    } finally {
      server.kill();
      await once(server, "exit");
    }
  });
}
