// A question on the side, which leaves the table alone.

import type { ReactiveController, ReactiveControllerHost } from "lit";
import { sentence } from "../../core/failure";
import { network } from "../../core/network";
import { type FilledColumn, isStale } from "../../fill/column";

export class Trial<Answer> implements ReactiveController {
  /** Neither is set while it is under way. */
  answer?: Answer;
  error?: string;
  private asked?: { version: object; key: string };
  private run = new AbortController();

  constructor(private readonly host: ReactiveControllerHost) {
    host.addController(this);
  }

  readonly again = (): void => {
    this.stop();
    this.host.requestUpdate();
  };

  hostConnected(): void {
    network.addEventListener("switch", this.again);
  }

  hostDisconnected(): void {
    network.removeEventListener("switch", this.again);
    this.stop();
  }

  /** Before each drawing. It asks only if the column's question or these settings have changed. */
  follow(column: FilledColumn, settings: unknown, ask: (signal: AbortSignal) => Promise<Answer>) {
    // A column starts a new run whenever anything that it depends on changes.
    const { run: version, inputs } = column.filling;
    const key = JSON.stringify(settings);
    if (version === this.asked?.version && key === this.asked.key) return;
    this.stop();
    if (inputs.some(isStale)) return;
    this.asked = { version, key };
    this.run = new AbortController();
    void this.settle(ask(this.run.signal), this.run.signal);
  }

  stop(): void {
    this.run.abort();
    this.asked = this.answer = this.error = undefined;
  }

  private async settle(work: Promise<Answer>, signal: AbortSignal): Promise<void> {
    try {
      const answer = await work;
      if (!signal.aborted) this.answer = answer;
    } catch (error) {
      if (!signal.aborted) this.error = sentence(error);
    }
    this.host.requestUpdate();
  }
}
