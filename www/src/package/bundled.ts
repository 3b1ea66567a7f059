import files from "showtell:files";
import { site } from "../core/site";
import { inThread } from "./in-thread";

/** Up to version 7, Vite's dev server moves the package's code here, and leaves its other files behind. */
const VITE_CACHE = "/node_modules/.vite/deps/";

if (typeof location === "undefined" || typeof Worker === "undefined") site.spawn = inThread;

site.locate = (file) => {
  const url = files[file]?.();
  if (!url) throw new Error(`this copy of the package lacks ${file}`);
  return url.href.replace(VITE_CACHE, "/node_modules/showtell/dist/");
};
