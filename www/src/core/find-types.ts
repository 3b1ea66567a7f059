// The types of `showtell::find` that the package exports.

export type {
  FindEngine,
  FindReply,
  FindRequest,
  Hit,
  Trace,
  TracePath,
  YenStep,
} from "./generated.js";
