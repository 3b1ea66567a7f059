export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

export function percent(share: number): string {
  return share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

/** Cuts between code points, so that no surrogate pair is split. */
export function shorten(text: string, most: number): string {
  const characters = Array.from(text.slice(0, 2 * most + 2));
  return characters.length > most ? characters.slice(0, most - 1).join("") + "…" : text;
}
