// What a beam is forced to start with and may not write, wherever that is in force.

import { css, html, type TemplateResult } from "lit";
import type { Steering } from "../../core/column-types";

export type Steer = (change: Partial<Steering>) => void;

/** A forced prefix can be longer than a line. */
export const steeringStyles = css`
  button.small.chip {
    text-align: left;
    white-space: normal;
    overflow-wrap: anywhere;
  }
`;

export function isSteered({ prefix, banned }: Steering): boolean {
  return prefix.length > 0 || banned.length > 0;
}

/** A button for each constraint, which takes it back. */
export function steeringChips({ prefix, banned }: Steering, steer: Steer): TemplateResult[] {
  const chip = (text: string, change: Partial<Steering>) =>
    html`<button class="small chip" title="Take this back" @click=${() => steer(change)}>
      ${text} ✕
    </button>`;
  const bans = banned.map((token) =>
    chip(`Banned: ${token}`, { banned: banned.filter((other) => other !== token) }),
  );
  return prefix.length > 0 ? [chip(`Forced: ${prefix.join(" ")}`, { prefix: [] }), ...bans] : bans;
}

/** The newer of two constraints that contradict each other wins. */
export function forcing({ banned }: Steering, prefix: string[]): Partial<Steering> {
  return { prefix, banned: banned.filter((token) => !prefix.includes(token)) };
}

export function banning({ prefix, banned }: Steering, token: string): Partial<Steering> {
  return { banned: [...banned, token], prefix: prefix.includes(token) ? [] : prefix };
}
