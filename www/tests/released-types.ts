// Code that was written against the released package's types. tsc checks it, and nothing runs it.

import type * as showtell from "../src/package/index";

export type Names = [
  showtell.Applied,
  showtell.Attention,
  showtell.BeamEntry,
  showtell.BeamStep,
  showtell.Candidate,
  showtell.Doubt,
  showtell.Example,
  showtell.ExampleAttention,
  showtell.Explanation,
  showtell.FillEngine,
  showtell.FillReply,
  showtell.FillRequest,
  showtell.FindEngine,
  showtell.FindOptions,
  showtell.FindReply,
  showtell.FindRequest,
  showtell.Heatmap,
  showtell.Hit,
  showtell.Options,
  showtell.Reason,
  showtell.SavedColumn,
  showtell.Target,
  showtell.Trace,
  showtell.TracePath,
  showtell.YenStep,
];

// Each has only the keys that were required.
export const fillRequest: showtell.FillRequest = { examples: [{ in: ["a"], out: "A" }] };
export const findRequest: showtell.FindRequest = { query: "delete a file" };
export const column: showtell.SavedColumn = { name: "", inputs: [], text: "" };

/** An optional key is absent, and never null. */
export function optionals(reply: showtell.FillReply, { trace }: showtell.FindReply) {
  return [findRequest.api, reply.explanation, trace, trace?.paths[0]?.attention] satisfies (
    string | object | undefined
  )[];
}

export function asApplied(reply: showtell.FillReply): showtell.Applied {
  return reply;
}
