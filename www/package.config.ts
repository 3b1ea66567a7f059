// Builds the npm package in three passes: `--mode modules`, which empties `dist`, `worker` and `script`.

import { readdirSync, readFileSync } from "node:fs";
import ts from "typescript";
import { defineConfig, type Plugin, type UserConfig } from "vite";
import { buildId, RUNTIME } from "./build-id.ts";

const PUBLIC_TYPES = [
  "package/index",
  "package/elements",
  "core/fill-types",
  "core/find-types",
  "core/generated",
];

/** The wasm builds and the weights, their addresses, and the public types. */
const companions: Plugin = {
  name: "companions",
  generateBundle() {
    const emit = (fileName: string, source: string | Uint8Array) =>
      this.emitFile({ type: "asset", fileName, source });
    // Only the playground reads tables, or waits for a build.
    const files = readdirSync(RUNTIME).filter((name) => !/^(tables|pending)\./.test(name));
    for (const name of files) emit(name, readFileSync(`${RUNTIME}/${name}`));
    const lines = ["worker.js", ...files].map(
      (name) => `  "${name}": () => new URL("./${name}", import.meta.url),\n`,
    );
    emit("files.js", `export default {\n${lines.join("")}};\n`);
    for (const name of PUBLIC_TYPES) {
      const { outputText } = ts.transpileDeclaration(readFileSync(`src/${name}.ts`, "utf8"), {});
      emit(`types/${name}.d.ts`, outputText.replace(/^import ".*\n/gm, ""));
    }
  },
};

/** A classic script is decoded as its page is, which may not be as UTF-8. */
const ascii: Plugin = {
  name: "ascii",
  generateBundle(_, bundle) {
    const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    for (const file of Object.values(bundle))
      if (file.type === "chunk") file.code = file.code.replace(/[\u0080-\uffff]/g, escape);
  },
};

function tightCss(styles: string): string {
  return styles
    .replace(/\/\*.*?\*\//gs, "")
    .replace(/\s+/g, " ")
    .replace(/([{;:,(`]) | (?=[{})`])/g, "$1")
    .replace(/;} ?/g, "}");
}

/** Takes out the indentation, and the line breaks that Prettier puts inside a tag. */
function tightMarkup(code: string): string {
  return code.replace(/\n +/g, "\n").replace(/\n>/g, ">");
}

/** No minifier looks inside a `css` or `html` template, and every page of a host loads the script. */
const tightTemplates: Plugin = {
  name: "tight-templates",
  enforce: "pre",
  transform(code, id) {
    if (!/\/src\/.*\.(ts|css\?inline)$/.test(id)) return null;
    return id.endsWith(".ts")
      ? tightMarkup(code.replace(/\bcss`[^`]*`/g, tightCss))
      : tightCss(code);
  },
};

const PASSES: Record<string, UserConfig["build"]> = {
  modules: {
    emptyOutDir: true,
    lib: { entry: ["src/package/index.ts", "src/package/elements.ts"], formats: ["es"] },
    rolldownOptions: {
      external: ["showtell:files"],
      output: { paths: { "showtell:files": "./files.js" } },
    },
  },
  worker: { lib: { entry: "src/worker/main.ts", formats: ["es"], fileName: () => "worker.js" } },
  script: {
    minify: true,
    // Otherwise d3-dsv's unused exports stay, since each is made by reading a property.
    rolldownOptions: { treeshake: { propertyReadSideEffects: false } },
    lib: {
      entry: "src/package/script.ts",
      formats: ["iife"],
      name: "showtell",
      fileName: () => "showtell.js",
    },
  },
};

export default defineConfig(({ mode }) => ({
  define: buildId(),
  publicDir: false,
  logLevel: "warn",
  plugins: [mode === "modules" && companions, mode === "script" && [tightTemplates, ascii]],
  build: {
    outDir: "../pkg/dist",
    emptyOutDir: false,
    minify: false,
    cssMinify: false,
    ...PASSES[mode],
  },
}));
