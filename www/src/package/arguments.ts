// Checks what a caller passes, and copies it as plain data, which alone can cross to a worker.

import * as v from "valibot";
import type {
  ExportOptions,
  FillEngine,
  FillRequest,
  FindEngine,
  FindRequest,
  SavedColumn,
  Separator,
  Target,
} from "../core/generated";

/** A schema for each key, so that tsc notices when Rust gains one. */
type Entries<T> = Record<keyof T, v.GenericSchema>;

/** The names are given as keys, so that tsc notices one that is missing. */
function oneOf<Name extends string>(names: Record<Name, true>): v.GenericSchema<Name> {
  return v.picklist(Object.keys(names) as Name[]);
}

const text = v.string();
const texts = v.array(text);
const count = v.pipe(v.number(), v.integer("a whole number"), v.minValue(0, "at least 0"));

const rows = v.array(texts);

const fillRequest: v.GenericSchema<FillRequest> = v.looseObject({
  examples: v.array(v.object({ in: texts, out: text })),
  rows: v.optional(rows),
  names: v.optional(texts),
  engine: v.optional(
    oneOf<FillEngine>({ auto: true, prior: true, beam: true, "dp-beam": true, induction: true }),
  ),
  beam: v.optional(count),
  prefix: v.optional(texts),
  banned: v.optional(texts),
  explain: v.optional(v.boolean()),
} satisfies Entries<FillRequest>);

/** Find takes null for "the default". */
function unset<T>(schema: v.GenericSchema<T>): v.GenericSchema<unknown, T | undefined> {
  return v.optional(
    v.pipe(
      v.nullable(schema),
      v.transform((value) => value ?? undefined),
    ),
  );
}

const findRequest: v.GenericSchema<unknown, FindRequest> = v.looseObject({
  query: text,
  api: unset(text),
  k: unset(count),
  engine: unset(
    oneOf<FindEngine>({ auto: true, lexical: true, exact: true, neural: true, keyword: true }),
  ),
  explain: unset(v.boolean()),
} satisfies Entries<FindRequest>);

const program: v.GenericSchema<SavedColumn> = v.looseObject({ name: text, inputs: texts, text });
const target = oneOf<Target>({
  python: true,
  pandas: true,
  polars: true,
  sql: true,
  postgres: true,
  formula: true,
  sheets: true,
  calc: true,
});
const exportOptions: v.GenericSchema<ExportOptions> = v.object({
  headers: v.optional(texts),
  rows: v.optional(rows),
  exact: v.optional(v.boolean()),
  separator: v.optional(oneOf<Separator>({ comma: true, semicolon: true })),
  first_row: v.optional(v.pipe(count, v.minValue(1, "at least 1"))),
} satisfies Entries<ExportOptions>);

/** Not known by its class, since it may come from another frame. */
const signal = v.custom<AbortSignal>((value) => "aborted" in Object(value), "an AbortSignal");

export const schemas = {
  text,
  texts,
  rows,
  fillRequest,
  findRequest,
  program,
  programs: v.array(program),
  target,
  exportOptions,
  pack: v.union([text, v.instance(URL)]),
  options: v.object({
    signal: v.optional(signal, () => new AbortController().signal),
    backend: v.optional(v.picklist(["auto", "cpu", "webgpu"]), "auto"),
    networks: v.nullish(v.boolean()),
  }),
};

/** A schema's own message, where it has one, says what it expects. */
const CONFIG: v.Config<v.BaseIssue<unknown>> = {
  abortEarly: true,
  message: ({ expected }) => expected ?? "",
};

function complaint(name: string, { path, input, message, received }: v.BaseIssue<unknown>): string {
  const steps = path?.map(({ key }) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  const field = name + (steps?.join("") ?? "");
  return input === undefined
    ? `${field} is missing`
    : `${field}: expected ${message}, but got ${received}`;
}

/** The error names the field that is wrong, as in `request.examples[0].out`. */
export function checked<T>(name: string, schema: v.GenericSchema<unknown, T>, value: unknown): T {
  const result = v.safeParse(schema, value, CONFIG);
  if (!result.success) throw new TypeError(complaint(name, result.issues[0]));
  return result.output;
}

/** A framework's state is a Proxy at every depth, even under the keys that no schema names. */
export function copied<T>(name: string, schema: v.GenericSchema<unknown, T>, value: unknown): T {
  return JSON.parse(JSON.stringify(checked(name, schema, value))) as T;
}
