import { css, html, LitElement, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { sentence } from "../core/failure";
import { type BackendChoice, network } from "../core/network";
import { errorMessage, picker } from "./controls";
import { pending } from "./pending";
import { waitingText } from "./waiting-notice";
import { base } from "../ui/styles";
import { watch } from "../ui/watch";

const CHOICES: [BackendChoice, string][] = [
  ["auto", "automatic"],
  ["cpu", "CPU"],
  ["webgpu", "WebGPU"],
];
const PHASES = {
  idle: "Network not loaded",
  loading: "Network loading…",
  failed: "Network unavailable",
};

function milliseconds(time: number): string {
  return `${time.toLocaleString("en", { maximumSignificantDigits: 3 })}\u00a0ms`;
}

/** Where the network runs, and the switch for that. */
@customElement("showtell-network-status")
export class NetworkStatus extends LitElement {
  static override styles = [
    base,
    css`
      .stack {
        gap: 6px;
      }
      [role="status"]::before {
        content: "";
        display: inline-block;
        width: 8px;
        height: 8px;
        margin-right: 6px;
        border-radius: 50%;
        background: var(--st-line-strong);
      }
      [role="status"].ready::before {
        background: var(--st-accent);
      }
      [role="status"].failed::before {
        background: var(--st-error);
      }
    `,
  ];

  constructor() {
    super();
    watch(this, () => network);
    watch(this, () => pending);
  }

  override render() {
    const { state, note, choice, times } = network;
    const waiting = waitingText("cpu", "webgpu");
    const phases = waiting ? { ...PHASES, loading: "Network still compiling" } : PHASES;
    return html`<div class="stack">
      <div class="row spread">
        <p class="muted ${state.phase}" role="status">
          ${state.phase === "ready" ? `Network on ${state.device}` : phases[state.phase]}
        </p>
        ${picker("Back end", CHOICES, choice, (next) => network.switchTo(next))}
      </div>
      ${times ? html`<p class="muted number">A warm request took ${milliseconds(times.cpu)} on the CPU and ${milliseconds(times.webgpu)} on WebGPU.</p>` : nothing}
      ${waiting ? html`<p class="muted">${waiting}</p>` : nothing}
      ${note ? html`<p class="muted">${note}</p>` : nothing}
      ${state.phase === "failed" ? errorMessage(`${sentence(state.error)} The engines that need no network still work.`, () => network.switchTo(choice)) : nothing}
    </div>`;
  }
}
