import { css } from "lit";

/** What the widgets and the playground share: type, controls and messages. */
export const common = css`
  :host {
    display: block;
    min-width: 0;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  *,
  ::before,
  ::after {
    box-sizing: border-box;
  }
  :focus-visible {
    outline: 2px solid var(--st-accent);
    outline-offset: 1px;
  }
  p {
    margin: 0;
    padding: 0;
  }
  code,
  pre {
    font: 13px/1.55 var(--st-mono);
    white-space: pre-wrap;
    overflow-wrap: anywhere;
  }
  button,
  select,
  input,
  textarea {
    color: inherit;
    font: inherit;
    accent-color: var(--st-accent);
  }
  button,
  select,
  textarea,
  input:where(:not([type="checkbox"], [type="range"])) {
    max-width: 100%;
    min-height: 32px;
    padding: 4px 10px;
    border: 1px solid var(--st-line);
    border-radius: var(--st-radius);
    background: var(--st-surface);
  }
  button {
    cursor: pointer;
  }
  button:hover:enabled,
  select:hover:enabled {
    border-color: var(--st-line-strong);
  }
  button.small {
    min-height: 26px;
    padding: 1px 8px;
    font-size: 13px;
    white-space: nowrap;
  }
  button.quiet {
    border-color: transparent;
    background: none;
    color: var(--st-muted);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .spread {
    justify-content: space-between;
  }
  .stack {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 12px;
  }
  .muted {
    color: var(--st-muted);
    font-size: 13px;
  }
  .unseen {
    position: absolute;
    top: 0;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
  progress {
    width: 96px;
    accent-color: var(--st-accent);
  }
  dialog {
    width: 680px;
    max-width: calc(100vw - 24px);
    max-height: 88vh;
    margin: 8vh auto auto;
    padding: 16px;
    border: 1px solid var(--st-line);
    border-radius: calc(1.5 * var(--st-radius));
    background: var(--st-surface);
    color: inherit;
  }
  dialog::backdrop {
    background: rgb(10 14 18 / 0.5);
  }
  .number {
    font-variant-numeric: tabular-nums;
  }
  .scroll {
    overflow: auto;
    scrollbar-width: thin;
  }
  .message {
    padding: 8px 12px;
    border-radius: var(--st-radius);
    background: var(--st-sunken);
    overflow-wrap: anywhere;
  }
  .message.error {
    background: var(--st-error-soft);
    color: var(--st-error);
  }
  .message.doubt {
    background: var(--st-doubt-soft);
  }
  /* The delay spares a flicker when the next answer comes at once. */
  [aria-busy="true"] .answer {
    opacity: 0.25;
    transition: opacity 80ms 100ms;
  }
`;
