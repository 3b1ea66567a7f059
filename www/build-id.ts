import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/** What `cargo xtask` makes for the worker to load: the wasm builds and the weights. */
export const RUNTIME = "public/showtell";

/** Defines `SHOWTELL_BUILD`, a hash of all that must come from one build. */
export function buildId(): Record<string, string> {
  const hash = createHash("sha256");
  for (const folder of ["src/core", "src/worker", RUNTIME].filter((path) => existsSync(path))) {
    const files = readdirSync(folder)
      .sort()
      .map((name) => join(folder, name));
    for (const file of files) if (statSync(file).isFile()) hash.update(readFileSync(file));
  }
  return { SHOWTELL_BUILD: JSON.stringify(hash.digest("hex").slice(0, 12)) };
}
