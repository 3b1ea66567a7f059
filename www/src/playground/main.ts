// Shows the tool that the address names. Each is made on first use, and then keeps its state.

import { site } from "../core/site";
import workerUrl from "../worker/main?worker&url";
import { FillTool } from "./fill/tool";
import { FindTool } from "./find/tool";
import { parseFragment } from "./link";
import "./notices";
import { pending, untilCallable } from "./pending";
import type { Tool } from "./tool";

site.isSpread = true;
site.locate = (file) =>
  new URL(file === "worker.js" ? workerUrl : `showtell/${file}`, document.baseURI).href;
site.untilCallable = untilCallable;
void pending.follow(site.locate("pending.json"));

const tools = new Map<string, Tool>();

function show() {
  const { name, packed } = parseFragment(location.hash);
  const tool = tools.get(name) ?? (name === "find" ? new FindTool() : new FillTool());
  if (!tool.isConnected) document.querySelector("main")?.append(tool);
  tools.set(name, tool);
  for (const other of tools.values()) other.hidden = other !== tool;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
  if (packed === undefined) return;
  // From here on the work is the visitor's own, and a reload must not bring the link's back.
  history.replaceState(null, "", `#${name}`);
  tool.follow(packed);
}

addEventListener("hashchange", show);
show();
