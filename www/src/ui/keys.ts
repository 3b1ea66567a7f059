/** Whether the key belongs to an input method. */
export function composes(event: KeyboardEvent): boolean {
  // Safari ends a composition before the Enter that confirms it, and marks that key with 229.
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}
