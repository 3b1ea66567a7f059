// `showtell/elements`: defines both elements in a browser, and does nothing on a server.

import type { FillEngine } from "../core/fill-types.js";
import type { Hit } from "../core/find-types.js";

/** Each property has an attribute of the same name. */
export interface ShowtellFind extends HTMLElement {
  /** The address of the folder that `trainer index` wrote. */
  pack?: string;
  /** What relative links start from. By default, the folder that holds the pack's. */
  base?: string;
  /** The one API to search. */
  api?: string;
  label: string;
  /** A letter that opens it, with Ctrl or ⌘. */
  hotkey?: string;
  dialog: boolean;
  /** Whether to load the pack's networks. */
  networks: boolean;
}

export interface ShowtellFill extends HTMLElement {
  engine: FillEngine;
}

declare global {
  interface HTMLElementTagNameMap {
    "showtell-find": ShowtellFind;
    "showtell-fill": ShowtellFill;
  }
  interface GlobalEventHandlersEventMap {
    "showtell-select": CustomEvent<Hit>;
  }
}

if (typeof document !== "undefined") void import("./browser");
