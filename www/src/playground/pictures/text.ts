// Pictures set their labels in a monospaced face, so that layout needs no measuring.

const CHARACTER_WIDTH = 6.7;
const STAND_INS: Record<string, string> = { "": "∎", " ": "␣", "\n": "↵", "\t": "⇥" };

export function textWidth(text: string): number {
  return Array.from(text).length * CHARACTER_WIDTH;
}

/** A character or a token that would show as nothing. The network parts columns with a control character. */
export function visible(text: string): string {
  return (
    (Object.hasOwn(STAND_INS, text) ? STAND_INS[text] : undefined) ??
    text.replace(/\p{Cc}/gu, "│").replace(/^[\p{M}\p{Cf}]/u, "◌$&")
  );
}
