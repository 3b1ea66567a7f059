// What all pictures share: their type, and saving as a file that needs no style sheet.

import { css, html } from "lit";
import { base } from "../../ui/styles";
import { download } from "../files";

const PAINTS = ["fill", "stroke"];
const OTHERS = [
  "fill-opacity",
  "stroke-width",
  "stroke-dasharray",
  "font-family",
  "font-size",
  "font-weight",
  "font-style",
  "dominant-baseline",
];

export const pictureStyles = [
  base,
  css`
    svg {
      display: block;
      background: var(--st-surface);
    }
    text {
      fill: var(--st-ink);
      font: 11px var(--st-mono);
      dominant-baseline: central;
      white-space: pre;
    }
    text.faint {
      fill: var(--st-muted);
    }
    figure {
      display: grid;
      grid-template-columns: minmax(0, 1fr);
      gap: 6px;
    }
    .title {
      font-size: 13px;
      font-weight: 600;
      overflow-wrap: anywhere;
    }
    .readout {
      min-height: 1.6em;
      color: var(--st-muted);
      font-size: 12px;
      overflow-wrap: anywhere;
    }
  `,
];

/** Drawing programs do not know the newer notations for colours. */
function plain(colour: string, canvas: OffscreenCanvasRenderingContext2D | null): string {
  if (!canvas || colour === "none" || colour.startsWith("rgb(")) return colour;
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = colour;
  canvas.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = canvas.getImageData(0, 0, 1, 1).data;
  return alpha ? `rgb(${[red, green, blue].join(", ")})` : "none";
}

function standalone(picture: SVGSVGElement, width: number, height: number): string {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const copy = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const ground = plain(getComputedStyle(picture).backgroundColor, canvas);
  copy.innerHTML = `<rect width="100%" height="100%" fill="${ground}"/>`;
  for (const [name, value] of Object.entries({ width, height, viewBox: `0 0 ${width} ${height}` }))
    copy.setAttribute(name, String(value));
  // Groups only scroll, zoom and carry styles, so the shapes are taken out of them.
  for (const shape of picture.querySelectorAll(":not(g, .passing)")) {
    const [own, style] = [copy.appendChild(shape.cloneNode() as Element), getComputedStyle(shape)];
    own.textContent = shape.textContent.replace(/\p{Cc}/gu, " ");
    own.removeAttribute("class");
    for (const name of PAINTS) own.setAttribute(name, plain(style.getPropertyValue(name), canvas));
    for (const name of OTHERS) own.setAttribute(name, style.getPropertyValue(name));
  }
  return new XMLSerializer().serializeToString(copy);
}

/** For the `svg` of its own figure. Shapes of the class "passing" are left out. */
export function saveButton(name: string, { width, height }: { width: number; height: number }) {
  const save = ({ target }: Event) => {
    const picture = (target as Element).closest("figure")?.querySelector("svg");
    if (picture) download(`${name}.svg`, standalone(picture, Math.ceil(width), Math.ceil(height)));
  };
  return html`<button class="small quiet" @click=${save}>Save SVG</button>`;
}
