// A program that the user opened, picked or typed. Unlike a learned one, it cannot do without an input.

import { type Column, type FilledColumn, isStale, readBy } from "../../fill/column";

const CONSTANT = /"(?:\\.|[^"\\])*"/.source;
const ANY_COLUMN = /\[[^\]"]*\]/.source;

export function hasOwnProgram({ filling }: Column): boolean {
  return Boolean(filling?.settings.kept ?? filling?.settings.edited ?? filling?.draft);
}

/** Puts `replacement` wherever the text names the column, in any letter case. Constants are left alone. */
function replaceName(text: string, name: string, replacement: string): string {
  const escaped = name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const parts = new RegExp(`(\\[${escaped}\\])|${ANY_COLUMN}|${CONSTANT}`, "gi");
  return text.replace(parts, (part, isName) => (isName ? replacement : part));
}

/** Whether the column is filled by a program of the user's own that reads this input. */
export function dependsOn(column: FilledColumn, input: Column): boolean {
  const { inputs, settings, answer } = column.filling;
  if (!inputs.includes(input)) return false;
  if (settings.kept) return true;
  if (settings.edited === undefined) return false;
  if (answer?.saved && !isStale(column)) return readBy(column).includes(input);
  // The parser has not answered yet, so the text has to tell.
  return replaceName(settings.edited, input.name, "") !== settings.edited;
}

/** A typed program names its inputs, so it follows one that is about to be renamed. */
export function renameInput({ filling }: FilledColumn, input: Column, name: string) {
  const renamed = (text?: string) => text && replaceName(text, input.name, `[${name}]`);
  filling.configure({ edited: renamed(filling.settings.edited) });
  filling.draft = renamed(filling.draft);
}

/** A program that needs the input stops, and stays as a draft for the user to mend. */
export function dropInput(column: FilledColumn, input: Column) {
  const { filling } = column;
  if (dependsOn(column, input)) {
    filling.draft ??= filling.settings.edited ?? filling.settings.kept?.text;
    filling.configure({ kept: undefined, edited: undefined });
  }
  filling.configure({ inputs: filling.inputs.filter((other) => other !== input) });
}
