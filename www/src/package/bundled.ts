import files from "showtell:files";
import { site } from "../core/site";

site.locate = (file) => {
  const url = files[file]?.();
  if (!url) throw new Error(`this copy of the package lacks ${file}`);
  return url.href;
};
