import { html, nothing } from "lit";
import { downloads } from "../core/downloads";

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

/** One bar for all that is being downloaded. Its host must watch `downloads`. */
export function progress() {
  const files = [...downloads.running.values()];
  if (files.length === 0) return nothing;
  const loaded = files.reduce((sum, file) => sum + file.loaded, 0);
  const total = files.reduce((sum, file) => sum + (file.total ?? NaN), 0);
  return html`<p class="row muted number progress" part="progress">
    <progress aria-label="Download" value=${total ? loaded / total : nothing}></progress>
    ${megabytes(loaded)}${total ? ` of ${megabytes(total)}` : ""} MB
  </p>`;
}
