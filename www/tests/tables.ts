const FIRST = ["Ada", "Alan", "Grace", "Kurt", "Emmy", "Claude", "Sofia"];
const LAST = [
  "Byron",
  "Turing",
  "Hopper",
  "Noether",
  "Shannon",
  "Germain",
  "Euler",
  "Knuth",
  "Liskov",
  "Hamming",
  "Wirth",
];

/** A CSV table whose first column holds names, from "Ada Byron" on. */
export function peopleCsv(rows: number, columns = 1): string {
  const extra = Array.from({ length: columns - 1 }, (_, at) => at + 2);
  const line = (row: number) => [
    `${FIRST[row % FIRST.length] ?? ""} ${LAST[row % LAST.length] ?? ""}`,
    ...extra.map((column) => (row * 31 + column * 17) % 9973),
  ];
  const header = ["name", ...extra.map((column) => `c${column}`)];
  return [header, ...Array.from({ length: rows }, (_, row) => line(row))].join("\n");
}
