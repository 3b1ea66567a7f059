// What Find shows, as plain data: for storage and for links.

import * as v from "valibot";

export const ENGINES = ["auto", "lexical", "exact", "neural", "keyword"] as const;
export const TABS = ["Paths", "Yen's algorithm", "Compare"] as const;
export const KS = [1, 2, 3, 5, 10, 20, 50];

/** With no API, all are searched. */
const Side = v.object({ engine: v.picklist(ENGINES), api: v.optional(v.string()) });

export const ViewSchema = v.object({
  pack: v.picklist(["demo", "figure", "own"]),
  query: v.string(),
  k: v.picklist(KS),
  main: Side,
  /** What the main search is compared with. */
  other: Side,
  tab: v.picklist(TABS),
});

export type Side = v.InferOutput<typeof Side>;
export type View = v.InferOutput<typeof ViewSchema>;

export const FIRST: View = {
  pack: "demo",
  query: "split a string",
  k: 10,
  main: { engine: "auto" },
  other: { engine: "keyword" },
  tab: "Paths",
};

export const SAMPLES: [title: string, view: Partial<View>][] = [
  ...[
    FIRST.query,
    "remove the last element of an array",
    "square root of a number",
    "readText",
  ].map((query): [string, Partial<View>] => [query, { query }]),
  [
    "JavaScript beside Python",
    {
      query: "convert text to upper case",
      main: { engine: "auto", api: "javascript" },
      other: { engine: "auto", api: "python" },
      tab: "Compare",
    },
  ],
  [
    "Supplement Figure 2",
    {
      pack: "figure",
      query: "function_1",
      k: 1,
      main: { engine: "lexical" },
      other: { engine: "exact" },
      tab: "Compare",
    },
  ],
];
