// Which wasm builds exist. Under `cargo xtask serve`, some are still compiling when the page opens.

import { pause } from "./waiting";

export type Build = "find" | "fill" | "tables" | "cpu" | "webgpu";

const POLL_MS = 2000;

/** Where `wasm/`, `models/` and `packs/` are. */
export const root = new URL(".", document.baseURI).href;

export async function isPending(build: Build): Promise<boolean> {
  try {
    const response = await fetch(new URL("wasm/builds.json", root), { cache: "no-store" });
    const { pending } = (await response.json()) as { pending: Build[] };
    return pending.includes(build);
  } catch {
    // Without the list, loading the build will tell what is wrong.
    return false;
  }
}

export async function whileCompiling(build: Build): Promise<void> {
  while (await isPending(build)) await pause(POLL_MS);
}
