// The native programs that the tests run, and folders to run them in.

import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../..");
export const TARGET = process.env.SHOWTELL_TARGET ?? join(ROOT, "target");
export const SHOWTELL = join(TARGET, "release/showtell");
export const TRAINER = process.env.SHOWTELL_TRAINER ?? join(TARGET, "release/trainer");

export function emptyFolder(): string {
  return mkdtempSync(join(tmpdir(), "showtell-"));
}

export function run(
  cwd: string,
  [program = "", ...args]: string[],
  env: NodeJS.ProcessEnv = {},
): string {
  return execFileSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 1e8,
  });
}
