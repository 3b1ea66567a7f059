// `showtell.js`: both elements as one classic script, with the other files beside it.

import { site } from "../core/site";
import "../widgets/all";

const script = document.currentScript;
if (!(script instanceof HTMLScriptElement)) {
  throw new Error('showtell.js is a classic script: take type="module" off its tag');
}
// Read once: a relative one changes when the page navigates without a reload.
const { src } = script;
site.script = src;
site.locate = (file) => new URL(file, src).href;
