// Pictures set their labels in a monospaced face, so that layout needs no measuring.

import { css } from "lit";

export const CHARACTER_WIDTH = 6.7;

export function textWidth(text: string): number {
  return Array.from(text).length * CHARACTER_WIDTH;
}

export const pictureStyles = css`
  svg {
    display: block;
  }
  svg text {
    fill: var(--st-ink);
    font: 11px var(--st-mono);
    dominant-baseline: central;
    white-space: pre;
  }
  svg text.faint {
    fill: var(--st-muted);
  }
  figure {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
  }
  .legend {
    gap: 2px 6px;
    color: var(--st-muted);
    font-size: 12px;
  }
`;
