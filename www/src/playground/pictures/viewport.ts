// Pan and zoom for a picture, by pointer, fingers or keys.

import { select } from "d3-selection";
import { zoom, zoomIdentity } from "d3-zoom";
import { html, type LitElement, type ReactiveController } from "lit";

const MAX_HEIGHT = 480;
const STEP = 60;
/** A picture opens between these. Below the first, its labels are hard to read. */
export const LEAST_SCALE = 0.85;
const MOST_SCALE = 1.2;

interface Showing {
  /** Whether to stay where the user has panned and zoomed to. */
  keepsView: boolean;
  /** Whether the page scrolls past the picture, however tall it is. */
  isFullHeight: boolean;
}

export class Viewport implements ReactiveController {
  transform = zoomIdentity;
  private size = { width: 1, height: 1 };
  /** The width that the picture has. */
  room = 0;
  private maxHeight = MAX_HEIGHT;
  private isMoved = false;
  private readonly resizes = new ResizeObserver(([entry]) => {
    if (!entry || entry.contentRect.width === this.room) return;
    this.room = entry.contentRect.width;
    this.fit();
    this.host.requestUpdate();
  });
  /** The wheel and one finger go on scrolling the page. */
  private readonly behaviour = zoom<SVGSVGElement, unknown>()
    .scaleExtent([0.15, 4])
    .extent(() => [
      [0, 0],
      [this.room, this.height],
    ])
    .filter((event: MouseEvent | TouchEvent) =>
      "touches" in event
        ? event.touches.length > 1
        : event.type === "wheel"
          ? event.ctrlKey
          : !event.button,
    )
    .on(
      "zoom",
      ({ transform, sourceEvent }: { transform: typeof zoomIdentity; sourceEvent: unknown }) => {
        this.transform = transform;
        this.isMoved ||= Boolean(sourceEvent);
        this.host.requestUpdate();
      },
    );

  constructor(private readonly host: LitElement) {
    host.addController(this);
  }

  /** As large as fits, so far as labels stay legible. */
  private get scale(): number {
    return Math.max(LEAST_SCALE, Math.min(this.room / this.size.width, MOST_SCALE));
  }

  get height(): number {
    return Math.min(this.maxHeight, Math.ceil(this.size.height * this.scale));
  }

  hostConnected() {
    this.resizes.observe(this.host);
    void this.host.updateComplete.then(() => this.picture?.call(this.behaviour));
  }

  hostDisconnected() {
    this.resizes.disconnect();
  }

  /** For a new picture. */
  show(size: { width: number; height: number }, { keepsView, isFullHeight }: Showing) {
    this.size = size;
    this.maxHeight = isFullHeight ? Infinity : MAX_HEIGHT;
    if (!keepsView || !this.isMoved) this.fit();
  }

  /** Brings a height of the picture into view. */
  reveal(y: number) {
    const at = this.transform.applyY(y);
    const wanted = Math.max(24, Math.min(at, this.height - 16));
    if (at < 0 || at > this.height - 12) this.pan(0, wanted - at);
  }

  buttons() {
    const all = () =>
      this.fit(Math.min(this.room / this.size.width, this.height / this.size.height));
    return html`<button class="small quiet" aria-label="Zoom out" @click=${() => this.grow(0.8)}>
        −
      </button>
      <button class="small quiet" aria-label="Zoom in" @click=${() => this.grow(1.25)}>+</button>
      <button class="small quiet" @click=${all}>Fit</button>`;
  }

  readonly onKey = (event: KeyboardEvent) => {
    const action = {
      ArrowLeft: () => this.pan(STEP, 0),
      ArrowRight: () => this.pan(-STEP, 0),
      ArrowUp: () => this.pan(0, STEP),
      ArrowDown: () => this.pan(0, -STEP),
      "+": () => this.grow(1.25),
      "-": () => this.grow(0.8),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };

  private get picture() {
    const picture = this.host.renderRoot.querySelector("svg");
    return picture && select<SVGSVGElement, unknown>(picture);
  }

  private fit(scale = this.scale) {
    this.isMoved = false;
    this.picture?.call(this.behaviour.transform, zoomIdentity.scale(scale));
  }

  private pan(right: number, down: number) {
    this.picture?.call(
      this.behaviour.translateBy,
      right / this.transform.k,
      down / this.transform.k,
    );
  }

  private grow(factor: number) {
    this.isMoved = true;
    this.picture?.call(this.behaviour.scaleBy, factor);
  }
}
