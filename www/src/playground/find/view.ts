// What Find shows, as plain data: for storage and for links.

import * as v from "valibot";

export const ENGINES = ["auto", "lexical", "exact", "neural", "keyword"] as const;
export const TABS = ["Paths", "Yen's algorithm", "Compare"] as const;
export const KS = [1, 2, 3, 5, 10, 20, 50];

/** With no API, all are searched. */
const Side = v.object({ engine: v.picklist(ENGINES), api: v.optional(v.string()) });

const Call = v.object({ api: v.string(), id: v.string() });

export const ViewSchema = v.object({
  pack: v.picklist(["demo", "figure", "own"]),
  query: v.string(),
  k: v.picklist(KS),
  main: Side,
  /** What the main search is compared with. */
  other: Side,
  tab: v.picklist(TABS),
  /** The result that was chosen. Without it, the first is. */
  call: v.optional(Call),
});

export type Side = v.InferOutput<typeof Side>;
export type Call = v.InferOutput<typeof Call>;
export type View = v.InferOutput<typeof ViewSchema>;

export const FIRST: View = {
  pack: "demo",
  query: "split a string",
  k: 10,
  main: { engine: "auto" },
  other: { engine: "keyword" },
  tab: "Paths",
};

/** What each pack first shows. One pack's query and APIs mean nothing to another. */
export const STARTS: Record<View["pack"], View> = {
  demo: FIRST,
  figure: {
    pack: "figure",
    query: "function_1",
    k: 1,
    main: { engine: "lexical" },
    other: { engine: "exact" },
    tab: "Compare",
  },
  own: { ...FIRST, pack: "own", query: "" },
};

/** A sample shows what it is meant to, whatever came before. The demo's engine and tab may stay. */
export function sampleView(sample: Partial<View>, { pack, main, tab }: View): View {
  const kept = pack === "demo" ? { main: { engine: main.engine }, tab } : {};
  return { ...FIRST, ...kept, ...sample };
}

/** The view, without what it says of APIs other than these. */
export function within(view: View, apis: string[]): View {
  const side = ({ engine, api }: Side): Side => ({ engine, api: apis.find((own) => own === api) });
  return { ...view, main: side(view.main), other: side(view.other) };
}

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
  ["Supplement Figure 2", STARTS.figure],
];
