// The search box and its list of calls, after the ARIA combobox pattern. Both go in one shadow root.

import { css, html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Hit } from "../core/find-types";
import { until } from "../core/waiting";
import { count } from "../ui/format";
import { composes } from "../ui/keys";
import { hitContent, hitStyles } from "./hit";
import type { Search } from "./search";

export const comboboxStyles = css`
  [role="combobox"] {
    width: 100%;
    padding: 0.5em 0.8em;
    border-color: var(--st-line-strong);
    color: var(--st-ink);
    font-size: max(1em, 16px);
  }
  ::placeholder {
    color: var(--st-muted);
    opacity: 1;
  }
  [role="option"] {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: baseline;
    gap: 1px 8px;
    padding: 8px 10px;
    border-radius: var(--st-radius);
    color: var(--st-ink);
    cursor: pointer;
    text-decoration: none;
  }
  [role="option"]:hover {
    background: var(--st-sunken);
  }
  [role="option"][aria-selected="true"] {
    background: var(--st-accent-soft);
    outline: 1px solid transparent;
    box-shadow: inset 3px 0 var(--st-accent);
  }
  [role="option"].unlinked {
    cursor: default;
  }
  ${hitStyles}
`;

/** A pack is somebody else's data, and other schemes can run code. */
export function linkOf({ url }: Hit, base?: string): string | undefined {
  const link = url && URL.canParse(url, base) ? new URL(url, base) : undefined;
  return link && ["http:", "https:"].includes(link.protocol) ? link.href : undefined;
}

export function outcome({ reply, isBusy, settings }: Search): string {
  if (!reply) return isBusy && settings.query ? "Searching…" : "";
  if (reply.results.length === 0) return "No calls found. Try other words.";
  return reply.unsure
    ? "Nothing here answers that well. These are the nearest."
    : count(
        reply.results.length,
        reply.results.some(({ kind }) => kind === "guide") ? "result" : "call",
      );
}

interface Box {
  label: string;
  isOpen: boolean;
  /** For a list that can be closed. */
  setOpen?: (isOpen: boolean) => void;
}

export function searchBox(search: Search, { label, isOpen, setOpen }: Box) {
  const isExpanded = isOpen && Boolean(search.reply?.results.length);
  const ask = (query: string) => {
    setOpen?.(true);
    void search.ask({ query });
  };
  const onKey = async (event: KeyboardEvent): Promise<void> => {
    const root = (event.target as Node).getRootNode() as ShadowRoot;
    const selected = () => root.getElementById(`call-${search.selected}`);
    const [step, length] = [{ ArrowDown: 1, ArrowUp: -1 }[event.key], search.reply?.results.length];
    if (composes(event)) return;
    if (step && length) {
      event.preventDefault();
      if (isOpen) search.select((search.selected + step + length) % length);
      else setOpen?.(true);
      selected()?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter") {
      event.preventDefault();
      if (!isOpen || search.error) {
        ask(search.settings.query);
        return;
      }
      // What is listed may be the answer to fewer letters than were typed.
      const [{ query }, box] = [search.settings, event.target as Element];
      await until(search, () => !search.isBusy);
      setTimeout(() => {
        const isWanted = root.activeElement === box && box.ariaExpanded === "true";
        if (isWanted && query === search.settings.query) selected()?.click();
      });
    } else if (event.key === "Escape" && setOpen && search.settings.query) {
      event.preventDefault();
      if (isOpen) setOpen(false);
      else void search.ask({ query: "" });
    }
  };
  return html`<input
    role="combobox"
    part="input"
    aria-label=${label}
    placeholder=${label}
    aria-autocomplete="list"
    aria-controls="calls"
    aria-expanded=${isExpanded}
    aria-activedescendant=${isExpanded ? `call-${search.selected}` : nothing}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    enterkeyhint="go"
    dir="auto"
    .value=${live(search.settings.query)}
    @input=${({ target }: Event) => ask((target as HTMLInputElement).value)}
    @keydown=${onKey}
  />`;
}

interface List {
  link?: (hit: Hit) => string | undefined;
  aside: (hit: Hit) => string;
  choose?: (hit: Hit, event: MouseEvent) => void;
}

export function callList(search: Search, { link, aside, choose }: List) {
  const hits = search.reply?.results ?? [];
  const option = (hit: Hit, at: number) => {
    const [href, isSelected] = [link?.(hit), at === search.selected];
    const isUnlinked = link && !href;
    const click = (event: MouseEvent) => {
      search.select(at);
      choose?.(hit, event);
    };
    return html`<a
      role="option"
      id="call-${at}"
      class=${isUnlinked ? "unlinked" : nothing}
      part="result ${isSelected ? "selected" : ""}"
      tabindex="-1"
      aria-selected=${isSelected}
      href=${href ?? nothing}
      @click=${click}
    >
      ${hitContent(hit, `${aside(hit)}${isUnlinked ? " no page" : ""}`.trim(), isSelected)}
    </a>`;
  };
  return html`<div
    id="calls"
    role="listbox"
    tabindex="-1"
    aria-label="Calls"
    class="scroll answer"
    part="results"
    ?hidden=${hits.length === 0}
  >
    ${hits.map(option)}
  </div>`;
}
