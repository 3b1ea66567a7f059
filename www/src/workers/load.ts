// Static files are fetched at run time, so the site builds and type-checks without them.

export const PACK = "packs/demo";

export async function loadBytes(root: string, path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(path, root)).catch(() => undefined);
  if (!response?.ok) {
    throw new Error(`${path} could not be loaded (${response?.status ?? "no connection"})`);
  }
  return new Uint8Array(await response.arrayBuffer());
}

export async function loadBuild<Exports>(root: string, name: string): Promise<Exports> {
  try {
    const url = new URL(`wasm/${name}/showtell.js`, root).href;
    const build = (await import(/* @vite-ignore */ url)) as Exports & { default(): Promise<void> };
    await build.default();
    return build;
  } catch (cause) {
    throw new Error(`the ${name} build could not be loaded from wasm/${name}`, { cause });
  }
}

/** The files of the networks that the pack holds. */
export async function loadNetworks(root: string): Promise<string[]> {
  const listing = await loadBytes(root, `${PACK}/networks.json`);
  return JSON.parse(new TextDecoder().decode(listing)) as string[];
}
