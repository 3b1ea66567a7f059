// `showtell`: Fill and Find as promises, for browsers and Node. Nothing loads before the first call.

import type {
  Applied,
  Export,
  ExportOptions,
  FillReply,
  FillRequest,
  SavedColumn,
  Target,
} from "../core/fill-types.js";
import type { FindReply, FindRequest } from "../core/find-types.js";
import { shippedWeights } from "../core/network";
import { packFolder } from "../core/packs";
import { finder, prior } from "../core/services";
import { checked, copied, schemas } from "./arguments";
import { onBackend } from "./backends";
import "./bundled";

export type * from "../core/fill-types.js";
export type * from "../core/find-types.js";

export interface Options {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /**
   * Where a network runs. "auto", the default, answers from the CPU, then times both and keeps the
   * faster. "webgpu" rejects where WebGPU cannot be used.
   */
  backend?: "auto" | "cpu" | "webgpu";
}

export interface FindOptions extends Options {
  /** Whether the engine "auto" loads the pack's networks. */
  networks?: boolean;
}

/**
 * Learns a program from the examples, and runs it on the rows. Read the `verdict` before the `outputs`.
 * The engine is "prior" by default, and any other loads a network.
 */
export async function fill(request: FillRequest, options: Options = {}): Promise<FillReply> {
  const { engine = "prior", ...rest } = copied("request", schemas.fillRequest, request);
  const { signal, backend } = checked("options", schemas.options, options);
  const asked = { ...rest, engine };
  if (engine === "prior") return prior.inTurn(signal, "fill", asked);
  const weights = shippedWeights(engine);
  return onBackend(backend, signal, (service) => service.inTurn(signal, "fill", weights, asked));
}

/** Runs a program on rows that hold the cells of its `inputs`, in that order. */
export async function apply(program: SavedColumn, rows: string[][]): Promise<Applied> {
  return prior.call(
    "apply",
    copied("program", schemas.program, program),
    copied("rows", schemas.rows, rows),
  );
}

/** A program as code. A formula names cells by their place among `headers`. */
export async function exportProgram(
  program: SavedColumn,
  to: Target,
  headers?: string[],
): Promise<string> {
  const column = copied("program", schemas.program, program);
  const names = copied("headers", schemas.texts, headers ?? column.inputs);
  return prior.call("export", column, checked("to", schemas.target, to), names);
}

/** Programs as one piece of code, which is short where that is right on all the options' rows. */
export async function exportJob(
  columns: SavedColumn[],
  to: Target,
  options: ExportOptions = {},
): Promise<Export> {
  return prior.call(
    "exportJob",
    copied("columns", schemas.programs, columns),
    checked("to", schemas.target, to),
    copied("options", schemas.exportOptions, options),
  );
}

/** The text of a saved program, which `showtell apply` and the playground also open. */
export async function saveProgram(columns: SavedColumn[]): Promise<string> {
  return prior.call("save", copied("columns", schemas.programs, columns));
}

/** The columns of a saved program. */
export async function openProgram(json: string): Promise<SavedColumn[]> {
  return prior.call("open", checked("json", schemas.text, json));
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
  const folder = locate(checked("pack", schemas.pack, pack));
  const asked = copied("request", schemas.findRequest, request);
  const { signal, backend, networks } = checked("options", schemas.options, options);
  if (!networks && asked.engine !== "neural") return finder.inTurn(signal, "find", folder, asked);
  const trial = { pack: folder, request: asked };
  return onBackend(
    backend,
    signal,
    (service) => service.inTurn(signal, "find", folder, asked),
    trial,
  );
}
