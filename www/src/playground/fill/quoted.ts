const LIST = new Intl.ListFormat("en");

/** Their names, for a sentence: “a”, “b”, and “c”. */
export function quoted(named: { name: string }[]): string {
  return LIST.format(named.map(({ name }) => `“${name}”`));
}
