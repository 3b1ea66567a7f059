// Generated from Rust's types, so do not edit it. Run `SHOWTELL_WRITE_TYPES=1 cargo test --lib typescript`.

/**
 * What a saved program gives on some rows.
 */
export type Applied = {
/**
 * For each row; `null` where the program does not apply.
 */
outputs: Array<string | null>,
/**
 * The rows to check, in groups. The first row is the most useful next example.
 */
doubts: Array<Doubt>, };

/**
 * Where the network looked while it wrote or scored one branch.
 */
export type Attention = {
/**
 * The tokens of the branch.
 */
tokens: Array<string>,
/**
 * The network's score for each token, as it was written.
 */
logits: Array<number>,
/**
 * One for each example that the network was shown.
 */
examples: Array<ExampleAttention>, };

/**
 * A program of the step before, extended by one token.
 */
export type BeamEntry = {
/**
 * Its parent's place in the step before.
 */
parent: number | null,
/**
 * The token that it adds.
 */
token: string,
/**
 * The cost of all its tokens so far, in nats.
 */
cost: number,
/**
 * What the search did with it.
 */
fate: Fate,
/**
 * For a pruned one, the reason in words.
 */
why: string | null, };

/**
 * One step of a beam search, in which each unfinished program grows by a token.
 */
export type BeamStep = {
/**
 * The extensions, cheapest first.
 */
entries: Array<BeamEntry>,
/**
 * The number of costlier ones that were pruned too.
 */
unlisted: number, };

/**
 * One branch of a program, as the network reads it beside that branch's own examples.
 */
export type BranchAttention = {
/**
 * Its line of the readable form.
 */
text: string,
/**
 * The number of the request's rows that it fills.
 */
rows: number,
/**
 * `null` if it has no example, or if the network does not know its first token.
 */
attention: Attention | null, };

/**
 * A program that competed to be the answer. Its costs are in nats, and lower is better.
 */
export type Candidate = {
/**
 * The readable form.
 */
program: string,
/**
 * The network's tokens for each branch.
 */
tokens: Array<Array<string>>,
/**
 * What the candidates are ranked by.
 */
cost: number,
/**
 * Its cost without the network, which includes how it fares on the unfilled rows.
 */
prior: number | null,
/**
 * Under `auto`, what the network adds to the prior, which may be less than nothing.
 */
network: number | null,
/**
 * Its share among the candidates.
 */
probability: number,
/**
 * The number of rows on which it differs from the answer.
 */
differs: number,
/**
 * The first of those rows, and its value there.
 */
difference: [number, string | null] | null, };

/**
 * Why an answer is only a guess, or why there is none.
 */
export type Cause = {
/**
 * Which cause it is.
 */
kind: CauseKind,
/**
 * The example that stands apart from the others, if one does.
 */
example: number | null,
/**
 * In plain words.
 */
text: string, };

/**
 * The kinds of `Cause`, for code that must tell them apart.
 */
export type CauseKind = "few-examples" | "same-outputs" | "memorised" | "accidental" | "rows-unlike" | "misses" | "odd-example" | "no-program" | "budget" | "too-many-keys" | "no-rule";

/**
 * The cells to set in one column.
 */
export type Change = {
/**
 * An index past the table's last column adds a column, which is called `name`.
 */
index: number, name: string,
/**
 * A cell that is `null` stays as it is. Cells past the last row add rows.
 */
cells: Array<string | null>,
/**
 * What the values are, unless the column's own cells say so.
 */
number_format?: string, };

/**
 * A group of rows that should be checked for one reason.
 */
export type Doubt = {
/**
 * Why they should be checked.
 */
reason: Reason,
/**
 * The shape of their inputs, with `a` for words and `9` for numbers. It is `null` for a mix of
 * rarer shapes.
 */
shape: string | null,
/**
 * Their places among the rows, counted from 0. There is at least one.
 */
rows: Array<number>, };

/**
 * What an entry stands for.
 */
export type EntryKind = "call" | "guide";

/**
 * A row's input cells, and the cell that should come of them. An empty output means "blank".
 */
export type Example = {
/**
 * The cells that a program may read, one for each input column.
 */
in: Array<string>,
/**
 * The cell that the user typed.
 */
out: string, };

/**
 * Where the network looked in one example.
 */
export type ExampleAttention = {
/**
 * Its index in the request.
 */
example: number,
/**
 * Under `induction`, this is the first filled row's input.
 */
input: Heatmap,
/**
 * The attention over the example's output.
 */
output: Heatmap,
/**
 * Over the example's input, with a row for each of the output's characters as it was encoded.
 */
encoding: Heatmap,
/**
 * For each token, the share of the pooled units in which this example had the maximum.
 */
pooling: Array<number>, };

/**
 * How an answer was found: the programs that competed, and what the network did.
 */
export type Explanation = {
/**
 * Best first. The graph's candidates all behave differently on the rows.
 */
candidates: Array<Candidate>,
/**
 * While the network wrote or scored the answer's first branch; with no answer, its best attempt.
 */
attention: Attention | null,
/**
 * Under `auto`, where the best program has conditions: each of its branches.
 */
branches?: Array<BranchAttention>,
/**
 * For the beam engines.
 */
beam: Array<BeamStep>, };

/**
 * Code, and what is known of it.
 */
export type Export = {
/**
 * The module, expression or formula.
 */
code: string,
/**
 * What was checked, in sentences. Code that can hold a comment has it there too.
 */
note: string, };

/**
 * The table that code is for, and how to write it.
 */
export type ExportOptions = {
/**
 * The table's, in order. With none, the table is taken to hold just the inputs.
 */
headers?: Array<string>,
/**
 * The table's cells, under `headers`. Short code is written where it is right on all of them.
 */
rows?: Array<Array<string>>,
/**
 * Write the general form, even where short code is right on the rows.
 */
exact?: boolean,
/**
 * By default, a semicolon for `Target::Calc` and a comma for the other formulas.
 */
separator?: Separator,
/**
 * The sheet's row, counted from 1, where the data starts and a formula goes. By default it is 2.
 */
first_row?: number, };

/**
 * What became of an extension of a beam.
 */
export type Fate = "kept" | "finished" | "pruned" | "outranked";

/**
 * How programs are found and ranked. An engine has the same name in JSON, on the command line and
 * in text, such as `dp-beam`.
 */
export type FillEngine = "auto" | "prior" | "beam" | "dp-beam" | "induction";

/**
 * The filled rows, the program that filled them, and how far to trust both.
 *
 * Look at the `verdict` first, and then at the rows that are in doubt.
 */
export type FillReply = {
/**
 * A value for each row of the request, or `null` where the program does not apply.
 */
outputs: Array<string | null>,
/**
 * The readable form. `null` if nothing explains the examples, and always from `induction`.
 */
program: string | null,
/**
 * Whether the answer as a whole can be trusted.
 */
verdict: Verdict,
/**
 * Why it is not believed.
 */
cause: Cause | null,
/**
 * The probability that every row is right.
 */
confidence: number,
/**
 * The examples that the program misses, which are taken for typos.
 */
suspects: Array<number>,
/**
 * The rows to check. The first is the most useful next example.
 */
doubtful: Array<number>,
/**
 * The same rows in a handful of groups, the most useful first.
 */
doubts: Array<Doubt>,
/**
 * The engine that really ran: `Auto` without a network is `Prior`.
 */
engine: FillEngine,
/**
 * Why the search ended.
 */
stop: Stop,
/**
 * The program in the form that can be run, saved and exported.
 */
saved: SavedColumn | null,
/**
 * How the answer was found, if the request asked to `explain`.
 */
explanation?: Explanation, };

/**
 * The examples to learn from, the rows to fill, and how to do it.
 *
 * `Request::new` takes what every request needs. Set the other fields afterwards.
 */
export type FillRequest = {
/**
 * The finished rows. There must be at least one.
 */
examples: Array<Example>,
/**
 * The input cells of the rows to fill. A short row ends in empty cells.
 */
rows?: Array<Array<string>>,
/**
 * Headers of the input columns, for the readable program.
 */
names?: Array<string>,
/**
 * How to find the program.
 */
engine?: FillEngine,
/**
 * The width of the beam engines.
 */
beam?: number,
/**
 * For the beam engines, the tokens that every program must start with.
 */
prefix?: Array<string>,
/**
 * For the beam engines, the tokens that no program may hold.
 */
banned?: Array<string>,
/**
 * Whether the reply shows how it was found.
 */
explain?: boolean, };

/**
 * How entries are ranked.
 *
 * An engine has the same name in JSON, on the command line and in text.
 */
export type FindEngine = "auto" | "lexical" | "exact" | "neural" | "keyword";

/**
 * The entries that answer a request.
 *
 * Some entry comes first even if none fits, so look at `unsure` before you rely on it.
 */
export type FindReply = {
/**
 * Cheapest first.
 */
results: Array<Hit>,
/**
 * The engine that ranked them.
 */
engine: FindEngine,
/**
 * Whether nothing answers the query well. The results, if any, are then merely the nearest.
 * Engines other than `auto` are unsure only when they have none.
 */
unsure: boolean,
/**
 * Present if the request asked to `explain`.
 */
trace?: Trace, };

/**
 * A query, and how to answer it.
 */
export type FindRequest = {
/**
 * What the user wants to do, in at most `Request::MAX_QUERY_CHARS` characters.
 */
query: string,
/**
 * The one API to search. Without it, all are searched.
 */
api?: string,
/**
 * The most results to give: 10 by default, and at most `Request::MAX_K`.
 */
k?: number,
/**
 * How to rank the entries.
 */
engine?: FindEngine,
/**
 * Whether the reply should hold a trace.
 */
explain?: boolean, };

/**
 * A kind of file. `Csv` stands for any delimiter but the tab.
 */
export type Format = "csv" | "tsv" | "xlsx";

/**
 * Which row names the columns.
 */
export type Header = "auto" | "none" | { "row": number };

/**
 * The network's attention over the characters of one text.
 */
export type Heatmap = {
/**
 * What the network read, in the characters that a reader sees. The last is empty, and marks the end.
 */
characters: Array<string>,
/**
 * For each token, a weight for each character. Empty if this variant does not attend there.
 */
weights: Array<Array<number>>, };

/**
 * An entry that answers a query.
 */
export type Hit = {
/**
 * The entry's id, which is unique within its API.
 */
id: string,
/**
 * The name of its library.
 */
api: string,
/**
 * The call as it is written, or the heading of a section.
 */
signature: string,
/**
 * The entry's summary, which may be empty.
 */
summary: string,
/**
 * Where its documentation is.
 */
url: string | null,
/**
 * Lower is better. It may be negative, and compares only within one reply.
 */
cost: number,
/**
 * Whether it is a call or a section.
 */
kind: EntryKind,
/**
 * The title of a section's page, or the module to import a call from.
 */
context: string | null,
/**
 * Whether its library advises against it.
 */
deprecated: boolean,
/**
 * A parameter that the query names.
 */
parameter: string | null,
/**
 * The summary or a passage of the rest, with the query's words marked. Empty if it has none of them.
 */
snippet: Array<Span>,
/**
 * A few lines of code from its documentation.
 */
example: string | null, };

/**
 * A stretch of the readable form.
 */
export type Phrase = { text: string,
/**
 * Guards and expressions are the pieces, counted in order. What joins them is none.
 */
piece: number | null, };

/**
 * Why a row should be checked. The earlier reasons make better next examples.
 */
export type Reason = "unfilled" | "disputed" | "date-order" | "unsure" | "unlike" | "empty-input" | "guess" | "memorised";

/**
 * The program of one new column, with what it needs to doubt rows later. `Saved` has an example.
 *
 * Its JSON has more keys than those described here, and they must be carried along.
 */
export type SavedColumn = {
/**
 * The new column's header.
 */
name: string,
/**
 * The headers of the columns that it reads, and no others. The program numbers them from 0.
 */
inputs: Array<string>,
/**
 * The readable form. If it has been edited in a file, opening that makes `program` from it.
 */
text: string,
/**
 * Whether it was only a guess when it was learned.
 */
guess?: boolean,
/**
 * Whether it reads a workbook's cells as the sheet shows them. Older programs were learned on
 * their stored values, and must still get those.
 */
as_shown?: boolean,
/**
 * The number format of its examples, if their file had types. It is `@` for text.
 */
number_format?: string, };

/**
 * What parts a formula's arguments. It depends on the spreadsheet's language.
 */
export type Separator = "comma" | "semicolon";

/**
 * A stretch of a snippet.
 */
export type Span = {
/**
 * This stretch of the snippet.
 */
text: string,
/**
 * Whether it is one of the query's words.
 */
marked: boolean, };

/**
 * Why a search ended.
 */
export type Stop = "found" | "exhausted" | "budget";

/**
 * How a workbook stores a column.
 */
export type Storage = { number_format: string | null,
/**
 * Whether any cell was read as it is shown, and is stored otherwise.
 */
differs: boolean, };

/**
 * How to read a table. What is left out is taken from the file.
 */
export type TableOptions = {
/**
 * A label such as `windows-1252`, for text without a byte order mark. UTF-8 by default.
 */
encoding?: string,
/**
 * The character between the cells of a text file.
 */
delimiter?: string,
/**
 * The name of a sheet in an xlsx workbook.
 */
sheet?: string,
/**
 * Which row names the columns.
 */
header?: Header,
/**
 * Whether to neither put an apostrophe before a value that a spreadsheet would run, nor take
 * one off when reading.
 */
no_guard?: boolean,
/**
 * Whether to read a workbook's cells as the sheet shows them, where their stored values would mislead:
 * `00501` under a format of zeros, midnight in a column of times, and merged cells.
 */
as_shown?: boolean, };

/**
 * What a program can be exported as.
 */
export type Target = "python" | "sql" | "formula" | "calc" | "sheets" | "pandas" | "polars" | "postgres";

/**
 * What one piece did on one row. Places are in UTF-16 units, as a page counts them, and never part
 * what a reader sees as one character.
 */
export type Touch = {
/**
 * As the readable form's phrases count them.
 */
piece: number,
/**
 * Of a constant, none.
 */
column: number | null, read: Array<[number, number]>, written: [number, number] | null, };

/**
 * How a query was read, and the path of each result. A reply has one if its request asks to `explain`.
 */
export type Trace = {
/**
 * The query's subwords that were read.
 */
words: Array<string>,
/**
 * The words that were skipped, as the pack does not know them.
 */
unknown: Array<string>,
/**
 * The part of the automaton that the paths and the steps cross, in topological order. Nodes are
 * numbered from the source, 0.
 */
edges: Array<TraceEdge>,
/**
 * One for each result, in the same order.
 */
paths: Array<TracePath>,
/**
 * In Figure 2, which is drawn whole: the paths that are not among the results.
 */
others?: Array<TracePath>,
/**
 * From `lexical` and `neural`: the first thousand steps of Yen's algorithm.
 */
steps: Array<YenStep>, };

/**
 * An edge of the automaton.
 */
export type TraceEdge = {
/**
 * The node that it leaves.
 */
from: number,
/**
 * The node that it reaches.
 */
to: number,
/**
 * A token, `<!api!>` or `*end*`.
 */
token: string, };

/**
 * One entry's way through the automaton, and how the query's words align with it.
 */
export type TracePath = {
/**
 * Places in the trace's `edges`.
 */
edges: Array<number>,
/**
 * Without `<!api!>` and `*end*`.
 */
tokens: Array<string>,
/**
 * Model 1's `-ln p(x|z)`, whichever engine ranked.
 */
cost: number,
/**
 * That cost so far, after each edge. The path's length is charged at the last.
 */
costs: Array<number>,
/**
 * For each word, the posterior of its coming from NULL, then from each token.
 */
alignment: Array<Array<number>>,
/**
 * From `neural`: for each edge, the decoder's attention on each word.
 */
attention?: Array<Array<number>>, };

/**
 * Whether an answer as a whole can be trusted. If it is believed, only the doubtful rows need a
 * check. A guess has values that all need one, and an unexplained answer has no values.
 */
export type Verdict = "believed" | "guess" | "unexplained";

/**
 * A file that was written.
 */
export type Written = {
/**
 * How many cells got an apostrophe, so that no spreadsheet runs them.
 */
guarded: number,
/**
 * What the user should know of a workbook that was written.
 */
notes: Array<string>, };

/**
 * A step of Yen's algorithm for the k shortest paths. Each list holds places in the trace's
 * `edges`.
 */
export type YenStep = { "kind": "spur", root: Array<number>, blocked: Array<number>, path: Array<number>, cost: number | null, } | { "kind": "accept", path: Array<number>, };
