// How a field for a name turns one down.

export function refuse(field: HTMLInputElement, name: string, why: string) {
  field.value = name;
  field.setCustomValidity(why);
  field.reportValidity();
}

export function clearRefusal({ target }: Event) {
  (target as HTMLInputElement).setCustomValidity("");
}
