import { readFile } from "node:fs/promises";
import { defineConfig, type Plugin } from "vite";
import { buildId } from "./build-id.ts";

/** `cargo xtask serve` keeps its list of what it is still making outside the site, which would outlive it. */
function pendingList(file = process.env.SHOWTELL_PENDING): Plugin {
  return {
    name: "pending-list",
    configureServer({ middlewares }) {
      if (!file) return;
      middlewares.use("/showtell/pending.json", (_request, response, next) => {
        readFile(file).then((list) => response.end(list), next);
      });
    },
  };
}

export default defineConfig({
  base: "./",
  define: buildId(),
  plugins: [pendingList()],
  // A build that has not been made yet must be a 404, not the page.
  appType: "mpa",
  worker: { format: "es" },
  // The terminal is shared with the Rust builds.
  clearScreen: false,
});
