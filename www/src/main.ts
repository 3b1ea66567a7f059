// Shows the tool that the address names. Each is made on first use, and then keeps its state.

import "./fill/fill";
import "./find/find";

const tools = new Map<string, HTMLElement>();

function show() {
  const name = location.hash === "#find" ? "find" : "fill";
  if (!tools.has(name)) {
    const tool = document.createElement(`showtell-${name}`);
    tools.set(name, tool);
    document.querySelector("main")?.append(tool);
  }
  for (const [key, tool] of tools) tool.hidden = key !== name;
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  }
}

addEventListener("hashchange", show);
show();
