import { css } from "lit";
import { ROW_HEIGHT } from "./grid-layout";

export const gridStyles = css`
  .scroll {
    --row: ${ROW_HEIGHT}px;
    position: relative;
    max-height: var(--showtell-height, 376px);
    background: var(--st-surface);
    font-size: 14px;
    border: 1px solid var(--st-line);
    border-radius: var(--st-radius);
    overflow-anchor: none;
    isolation: isolate;
  }
  [role="grid"] {
    position: relative;
    min-width: 100%;
  }
  [role="row"],
  .lane {
    position: absolute;
    display: grid;
    width: 100%;
    height: var(--row);
  }
  .lane {
    pointer-events: none;
  }
  [role="row"].head {
    position: sticky;
    top: 0;
    z-index: 3;
    background: var(--st-sunken);
    font-weight: 600;
  }
  .cell,
  .gutter {
    height: var(--row);
    border-bottom: 1px solid var(--st-line);
    line-height: calc(var(--row) - 1px);
  }
  .gutter {
    position: sticky;
    left: 0;
    z-index: 2;
    grid-area: 1 / 1;
    width: var(--gutter);
    padding-right: 10px;
    background: var(--st-sunken);
    color: var(--st-muted);
    font-size: 12px;
    text-align: right;
  }
  .cell {
    position: absolute;
    top: 0;
    display: flex;
    gap: 6px;
    padding: 0 10px;
    border-left: 1px solid var(--st-line);
    cursor: cell;
    overflow: hidden;
  }
  /* It starts at the row's edge, as the gutter does, and sticks from there: so it never lags a scroll. */
  .scroll [data-pin] {
    position: sticky;
    z-index: 2;
    grid-area: 1 / 1;
  }
  :where(.cell[data-pin]) {
    background: var(--st-surface);
  }
  .head [data-pin] {
    background: inherit;
  }
  .cell[data-pin="start"] {
    border-right: 1px solid var(--st-line-strong);
  }
  .cell[data-pin="end"] {
    border-left-color: var(--st-line-strong);
  }
  .text {
    flex: 1 0 auto;
    max-width: 100%;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: pre;
    unicode-bidi: plaintext;
  }
  .tag {
    flex: 0 1 auto;
    overflow: hidden;
    color: var(--st-muted);
    font-size: 11px;
    font-weight: 400;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .head .cell {
    cursor: default;
  }
  .head .text {
    flex-shrink: 1;
  }
  .head .tag {
    flex: none;
    align-self: center;
    padding: 0 6px;
    border: 1px dashed;
    border-radius: 4px;
    background: var(--st-doubt-soft);
    color: var(--st-doubt);
    font-weight: 600;
    line-height: 18px;
  }
  .message {
    margin-top: 6px;
  }
  .head .active {
    box-shadow: inset 0 -2px var(--st-accent);
    color: var(--st-accent);
  }
  [data-state="example"],
  [data-state="suspect"] {
    font-weight: 600;
  }
  [data-state="changed"] {
    background: var(--st-change-soft);
    color: var(--st-change);
  }
  .ranged {
    box-shadow: inset 0 0 0 var(--row) color-mix(in srgb, var(--st-accent) 14%, transparent);
  }
  [data-state="filled"] {
    background: var(--st-accent-soft);
    color: var(--st-accent);
  }
  [data-state="doubtful"] {
    background: var(--st-doubt-soft);
    color: var(--st-doubt);
  }
  /* The hatching and the slant tell it from a result without any colour. */
  [data-state="guess"] {
    background: repeating-linear-gradient(
      135deg,
      var(--st-surface) 0 5px,
      var(--st-doubt-soft) 5px 10px
    );
    color: var(--st-doubt);
    font-style: italic;
  }
  [data-state="guess"] .tag {
    color: var(--st-ink);
    font-style: normal;
  }
  [data-state="suspect"] {
    background: var(--st-error-soft);
    color: var(--st-error);
  }
  :is([data-state="changed"], [data-state="doubtful"], [data-state="suspect"]) .tag {
    color: inherit;
  }
  [data-state="blank"] .text::before,
  .text[data-hint]::before {
    color: var(--st-muted);
    font-style: italic;
  }
  [data-state="blank"] .text::before {
    content: "blank";
  }
  .text[data-hint]::before {
    content: attr(data-hint);
  }
  /* An outdated value goes away, after just long enough to spare a flicker. Opacity would
     cost a compositor layer for each cell, on every key. */
  .stale > * {
    visibility: hidden;
    transition: visibility 0s 120ms;
  }

  /* It lies over the cursor's cell and always has the focus, so input methods work from the first key. */
  textarea {
    position: absolute;
    z-index: 1;
    height: var(--row);
    max-width: none;
    min-height: 0;
    padding: 0 9px;
    border: 2px solid var(--st-line-strong);
    border-radius: 3px;
    background: none;
    caret-color: transparent;
    pointer-events: none;
    line-height: calc(var(--row) - 5px);
    overflow: hidden;
    resize: none;
    white-space: pre;
  }
  textarea:focus {
    border-color: var(--st-accent);
    outline: none;
  }
  textarea.editing {
    background: var(--st-surface);
    caret-color: auto;
    pointer-events: auto;
    font-weight: 600;
  }
  /* Phones zoom in on smaller fields. */
  @media (pointer: coarse) {
    textarea {
      font-size: 16px;
    }
  }
`;
