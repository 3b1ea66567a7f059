import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's own browser: Playwright's is never downloaded. */
export function chromiumPath(): string {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  if (!path) throw new Error("chromium is not on PATH: install it, or set CHROMIUM to its path");
  return path;
}
