// What one result shows. The selected one unfolds.

import { css, html, nothing } from "lit";
import type { Hit } from "../core/find-types";
import { breakable } from "../ui/breakable";

export const hitStyles = css`
  .name {
    font-weight: 600;
  }
  [aria-selected="true"] .name {
    color: var(--st-accent);
  }
  .unlinked .name {
    font-weight: 400;
  }
  .text {
    grid-column: 1 / -1;
    overflow-wrap: anywhere;
  }
  [aria-selected="false"] :is(.name, .text),
  .place {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  [aria-selected="false"] wbr {
    display: none;
  }
  .place {
    max-width: 12em;
  }
  mark {
    background: none;
    color: var(--st-ink);
    font-weight: 600;
  }
  pre {
    margin: 4px 0 0;
    font: 12px var(--st-mono);
    white-space: pre-wrap;
  }
`;

function line(part: string, content: unknown) {
  return html`<span class="muted text" part=${part} dir="auto">${content}</span>`;
}

/** The summary, with the query's words marked, and whatever else made it match. */
function texts({ summary, snippet, parameter }: Hit) {
  const marked = snippet.map(({ text, marked }) => (marked ? html`<mark>${text}</mark>` : text));
  const isSummary = snippet.map(({ text }) => text).join("") === summary;
  const passage = isSummary || snippet.length === 0 ? undefined : marked;
  const why = parameter ? html`Has the parameter <mark>${parameter}</mark>` : passage;
  return [line("summary", isSummary ? marked : summary), why ? line("match", why) : nothing];
}

export function hitContent(hit: Hit, aside: string, isSelected: boolean) {
  const notes = [hit.deprecated && "deprecated", hit.context, aside].filter(Boolean);
  const name =
    hit.kind === "guide"
      ? html`<span class="name" part="signature">${hit.signature}</span>`
      : html`<code class="name" part="signature">${breakable(hit.signature)}</code>`;
  return html`${name}<span class="muted number place">${notes.join(" · ")}</span>${texts(hit)}
    ${isSelected && hit.example ? html`<pre class="text" part="example">${hit.example}</pre>` : nothing}`;
}
