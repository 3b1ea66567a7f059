import { defineConfig } from "vite";
import { buildId } from "./build-id.ts";

export default defineConfig({
  base: "./",
  define: buildId(),
  // A build that has not been made yet must be a 404, not the page.
  appType: "mpa",
  worker: { format: "es" },
  // The terminal is shared with the Rust builds.
  clearScreen: false,
});
