// What each key does in the grid, as in a spreadsheet.

import { ownAt } from "../core/cells";
import type { Cursor, Job } from "./job";
import { setSelected, shownAt } from "./selection";

export interface Editor {
  /** "typing" began with a character, and arrows leave it; under "caret" they move in the text. */
  mode?: "typing" | "caret";
  pageRows: number;
  begin: () => void;
  cancel: () => void;
  breakLine: () => void;
}

export function keyAction(
  event: KeyboardEvent,
  job: Job,
  { row, column }: Cursor,
  editor: Editor,
): (() => void) | undefined {
  const { shiftKey, altKey } = event;
  const control = event.ctrlKey || event.metaKey;
  const move =
    (down: number, right = 0, extending = shiftKey) =>
    () => {
      const at = Math.max(0, Math.min(job.columns.indexOf(column) + right, job.columns.length - 1));
      job.moveTo(row + down, job.columns[at] ?? column, extending);
    };
  const step = control ? Infinity : 1;
  const keys: Record<string, () => void> = {
    ArrowUp: move(-step),
    ArrowDown: move(step),
    PageUp: move(-editor.pageRows),
    PageDown: move(editor.pageRows),
  };
  if (editor.mode !== "caret")
    Object.assign(keys, { ArrowLeft: move(0, -step), ArrowRight: move(0, step) });
  if (editor.mode) {
    Object.assign(keys, {
      Enter: altKey ? editor.breakLine : move(shiftKey ? -1 : 1, 0, false),
      Escape: editor.cancel,
    });
  } else {
    const clear = () => setSelected(job, () => (control ? "" : null));
    const confirm = () => setSelected(job, (own, at) => shownAt(own, at) || ownAt(own, at));
    Object.assign(keys, {
      Home: move(control ? -Infinity : 0, -Infinity),
      End: move(control ? Infinity : 0, Infinity),
      Enter: control ? confirm : editor.begin,
      F2: editor.begin,
      Delete: clear,
      Backspace: clear,
    });
  }
  // AltGr, which types letters, is reported as Ctrl with Alt.
  if (!control || altKey) return keys[event.key];
  keys.z = () => (shiftKey ? job.history.redo() : job.history.undo());
  keys.y = () => job.history.redo();
  if (!editor.mode) {
    keys.a = () => {
      move(Infinity, Infinity, false)();
      move(-Infinity, -Infinity, true)();
    };
  }
  return keys[event.key] ?? keys[event.key.toLowerCase()];
}
