// `showtell`: Fill and Find as promises, for browsers and Node. Nothing loads before the first call.

import type { Applied, FillReply, FillRequest, SavedColumn, Target } from "../core/fill-types.js";
import type { FindReply, FindRequest } from "../core/find-types.js";
import { network, shippedWeights } from "../core/network";
import { packFolder } from "../core/packs";
import { finder, prior } from "../core/services";
import "./bundled";

export type * from "../core/fill-types.js";
export type * from "../core/find-types.js";

export interface Options {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface FindOptions extends Options {
  /** Whether the engine "auto" loads the pack's networks. */
  networks?: boolean;
}

/** Learns a program from the examples, and runs it on the rows. Read the `verdict` before the `outputs`. */
export async function fill(request: FillRequest, options: Options = {}): Promise<FillReply> {
  const [{ signal = new AbortController().signal }, { engine = "prior" }] = [options, request];
  if (engine === "prior") return prior.inTurn(signal, "fill", { ...request, engine });
  const weights = shippedWeights(engine);
  return (await network.ask(signal, (service) => service.inTurn(signal, "fill", weights, request)))
    .value;
}

/** Runs a program on rows that hold the cells of its `inputs`, in that order. */
export function apply(program: SavedColumn, rows: string[][]): Promise<Applied> {
  return prior.call("apply", program, rows);
}

/** A program as code. A formula names cells by their place among `headers`. */
export async function exportProgram(
  program: SavedColumn,
  to: Target,
  headers: string[] = program.inputs,
): Promise<string> {
  return prior.call("export", program, to, headers);
}

/** The text of a saved program, which `showtell apply` and the playground also open. */
export function saveProgram(columns: SavedColumn[]): Promise<string> {
  return prior.call("save", columns);
}

/** The columns of a saved program. */
export function openProgram(json: string): Promise<SavedColumn[]> {
  return prior.call("open", json);
}

function locate(pack: string | URL): string {
  if (typeof location !== "undefined")
    return packFolder(pack, typeof document === "undefined" ? location.href : document.baseURI);
  const isPath = typeof pack === "string" && !/^(https?|file):/.test(pack);
  return packFolder(
    isPath ? process.getBuiltinModule("node:url").pathToFileURL(pack) : pack,
    "file:",
  );
}

/** Searches the folder that `trainer index` wrote: an address or, in Node, also a path. */
export async function find(
  pack: string | URL,
  request: FindRequest,
  options: FindOptions = {},
): Promise<FindReply> {
  const [{ signal = new AbortController().signal, networks = false }, folder] = [
    options,
    locate(pack),
  ];
  if (!networks && request.engine !== "neural")
    return finder.inTurn(signal, "find", folder, request);
  return (await network.ask(signal, (service) => service.inTurn(signal, "find", folder, request)))
    .value;
}
