import type { History } from "../../fill/history";

/** A field of text has an undo of its own, and a dialog hides the table. */
function keepsKeys(target: EventTarget): boolean {
  if (target instanceof HTMLInputElement) return !["checkbox", "range"].includes(target.type);
  return target instanceof HTMLTextAreaElement || target instanceof HTMLDialogElement;
}

/** The grid's keys for undo and redo, for when the focus is on whatever else made the change. */
export function undoByKey(event: KeyboardEvent, history: History) {
  const key = event.key.toLowerCase();
  // AltGr, which types letters, is reported as Ctrl with Alt.
  const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!isCommand || !["z", "y"].includes(key) || event.composedPath().some(keepsKeys)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) history.redo();
  else history.undo();
}
