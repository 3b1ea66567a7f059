import { css } from "lit";
import { common } from "./common-styles";

/** The common styles, and those that only the playground needs, which the widgets' script need not carry. */
export const base = css`
  ${common}
  h2,
  h3,
  pre,
  ol,
  ul,
  figure {
    margin: 0;
    padding: 0;
  }
  ol,
  ul {
    list-style: none;
  }
  h2,
  h3 {
    font-size: 14px;
    font-weight: 600;
  }
  a {
    color: var(--st-accent);
  }
  select {
    padding-inline: 6px;
  }
  :disabled {
    cursor: default;
    opacity: 0.5;
  }
  button.primary {
    border-color: var(--st-accent);
    background: var(--st-accent);
    color: var(--st-surface);
    font-weight: 600;
  }
  button[aria-pressed="true"] {
    border-color: transparent;
    background: var(--st-accent-soft);
    color: var(--st-accent);
  }
  label {
    display: inline-flex;
    align-items: center;
    gap: 6px;
    max-width: 100%;
  }
  label > span {
    color: var(--st-muted);
    font-size: 13px;
    white-space: nowrap;
  }
  label > select {
    min-width: 0;
  }
  .card {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 10px;
    padding: 14px 16px;
    border: 1px solid var(--st-line);
    border-radius: 14px;
    background: var(--st-surface);
  }
`;
