// Installs from a copy of the source, which is deleted before anything is run.

import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { emptyFolder, ROOT, run, TARGET } from "../tests/programs";

let folder: string;
// Unoptimised, and kept between runs, as burn takes long to compile.
const env = {
  CARGO_TARGET_DIR: join(TARGET, "installs"),
  CARGO_PROFILE_DEV_OPT_LEVEL: "0",
  CARGO_PROFILE_DEV_DEBUG: "false",
};
const cargo = (where: string, ...args: string[]) =>
  run(join(folder, where), ["cargo", ...args], env);
const INSTALL = ["install", "--locked", "--debug", "--root", "."];
const TRAINS = ["--no-default-features", "--features", "train"];

test.beforeEach(() => {
  folder = emptyFolder();
  const files = run(ROOT, [
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  ]).split("\0");
  for (const file of files)
    if (file && existsSync(join(ROOT, file)))
      cpSync(join(ROOT, file), join(folder, "source", file));
  const git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"];
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Copy"]])
    run(join(folder, "source"), [...git, ...args]);
});

test.afterEach(() => rmSync(folder, { recursive: true }));

function expectProgramsToWork() {
  cpSync(join(ROOT, "www/tests/hosts/mylib"), join(folder, "mylib"), { recursive: true });
  writeFileSync(join(folder, "people.csv"), "Name,Short\nAda Byron,Byron\nAlan Turing,\n");
  const call = (line: string) => run(folder, `bin/${line}`.split(" "));
  expect(call("showtell fill people.csv --column Short --engine dp-beam")).toContain(
    "Alan Turing,Turing",
  );
  expect(() => call("trainer index mylib -o pack --widget")).toThrow("npm install ./showtell-");
  run(folder, [
    "npm",
    "install",
    "--prefix",
    ".",
    `./${run(folder, ["npm", "pack", "--silent", join(ROOT, "pkg")]).trim()}`,
  ]);
  expect(call("trainer index mylib -o pack --widget --neural --epochs 1")).toContain(
    "<showtell-find",
  );
  expect(call("showtell find --pack pack -k 1 delete a file")).toContain("unlink");
}

test("both programs install from a git URL", () => {
  const url = pathToFileURL(join(folder, "source")).href;
  cargo(".", ...INSTALL, "--git", url, "showtell-cli");
  cargo(".", ...INSTALL, "--git", url, "showtell-trainer", ...TRAINS);
  rmSync(join(folder, "source"), { recursive: true });
  expectProgramsToWork();
});

test("both programs install from packaged crates, and the library's example runs", () => {
  const names = ["showtell", "showtell-cli", "showtell-trainer"];
  const packages = join(env.CARGO_TARGET_DIR, "package");
  rmSync(packages, { recursive: true, force: true });
  cargo("source", "package", "--no-verify", ...names.map((name) => `--package=${name}`));
  rmSync(join(folder, "source"), { recursive: true });
  for (const crate of readdirSync(packages).filter((name) => name.endsWith(".crate"))) {
    const home = join(folder, crate.replace(/-\d.*/, ""));
    mkdirSync(home);
    run(home, ["tar", "-xzmf", join(packages, crate), "--strip-components=1"]);
  }
  // In place of the registry, which does not have this version yet.
  const patch = [
    "--config",
    `patch.crates-io.showtell.path=${JSON.stringify(join(folder, "showtell"))}`,
  ];
  cargo(".", ...INSTALL, ...patch, "--path", "showtell-cli");
  cargo(".", ...INSTALL, ...patch, "--path", "showtell-trainer", ...TRAINS);

  cargo(".", "new", "--vcs", "none", "user");
  cpSync(join(folder, "showtell/examples/both.rs"), join(folder, "user/src/main.rs"));
  cpSync(join(folder, "showtell-cli/Cargo.lock"), join(folder, "user/Cargo.lock"));
  cargo("user", "add", "showtell", "--path", "../showtell", "--features", "cpu");
  cargo("user", "add", "pollster@0.4");
  expect(cargo("user", "run")).toMatch(/Turing, A\..*unlink\(path\)/s);
  for (const name of names) rmSync(join(folder, name), { recursive: true });
  expectProgramsToWork();
});

test("a trainer that only indexes installs without burn", () => {
  const light = ["--no-default-features", "--package", "showtell-trainer"];
  expect(cargo("source", "tree", "--edges", "normal,build", ...light)).not.toContain("burn");
  cargo(".", ...INSTALL, "--path", "source/trainer", "--no-default-features");
  rmSync(join(folder, "source"), { recursive: true });
  const widget = ["-o", "pack", "--widget", "--widget-from", join(ROOT, "pkg")];
  const tag = run(folder, ["bin/trainer", "index", join(ROOT, "www/tests/hosts/mylib"), ...widget]);
  expect(tag).toContain("<showtell-find");
});
