/** Stands for a pack: the graph of Figure 2 in the Polyglot paper's supplement. */
export const FIGURE = "figure:2";

/** The address of a pack's folder, however it was typed. */
export function packFolder(pack: string | URL, base: string): string {
  const url = new URL(pack, base);
  url.pathname = url.pathname.replace(/\/pack\.(json|bin|bin\.gz)$/, "").replace(/\/*$/, "/");
  return url.href;
}
