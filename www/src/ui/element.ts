/** As Lit's `customElement`, but a page may load the script twice, or again on each navigation. */
export function element(name: string) {
  return (constructor: CustomElementConstructor) => {
    if (!customElements.get(name)) customElements.define(name, constructor);
  };
}
