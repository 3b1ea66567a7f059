// A link's fragment: `#TOOL&contains-your-data=VERSION.STATE`, where the state is JSON, deflated, in base64url.

import { type GenericSchema, safeParse } from "valibot";

export type ToolName = "fill" | "find";

const MARK = "&contains-your-data=";
const VERSION = "1";
/** Chat and mail programs cut longer ones. */
const MAX_LINK = 16_000;
export const MAX_INFLATED = 2_000_000;

export function parseFragment(hash: string): { name: ToolName; packed?: string } {
  const [name, packed] = hash.split(MARK);
  return { name: name === "#find" ? "find" : "fill", packed };
}

/** Nothing, if the state is too big. */
export async function makeLink(name: ToolName, state: object): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MAX_INFLATED) return undefined;
  const bytes = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  if (bytes.byteLength > MAX_LINK) return undefined;
  const text = btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const { href } = new URL(`#${name}${MARK}${VERSION}.${text}`, location.href);
  return href.length <= MAX_LINK ? href : undefined;
}

export async function readLink<T>(packed: string, schema: GenericSchema<unknown, T>): Promise<T> {
  const [version = "", text = ""] = packed.split(".");
  if (Number(version) > Number(VERSION)) throw new Error("this link is from a newer Showtell");
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((size += chunk.length) > MAX_INFLATED) throw new RangeError();
      stream.enqueue(chunk);
    },
  });
  let state: unknown;
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (byte) =>
      byte.charCodeAt(0),
    );
    state = await new Response(
      new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit),
    ).json();
  } catch (cause) {
    const isBig = size > MAX_INFLATED;
    const problem = isBig
      ? `unpacks to more than the limit of ${MAX_INFLATED / 1e6} MB`
      : "is damaged or cut off. Ask for it again";
    throw new Error(`this link ${problem}`, { cause });
  }
  const result = safeParse(schema, state, { abortEarly: true });
  if (!result.success) throw new Error("this link does not hold what Showtell puts in one");
  return result.output;
}
