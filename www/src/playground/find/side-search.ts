import type { ReactiveController, ReactiveControllerHost } from "lit";
import { network } from "../../core/network";
import { Search, type SearchSettings } from "../../find/search";
import { watch } from "../../ui/watch";
import { errorMessage } from "../controls";

/** A second search, which follows the main one but for a few settings. */
export class SideSearch implements ReactiveController {
  readonly search = new Search({ pack: "", query: "", networks: "none" });
  private key = "";

  constructor(host: ReactiveControllerHost & Node) {
    host.addController(this);
    watch(host, () => this.search);
  }

  private readonly again = (): void => {
    if (this.key) void this.search.ask();
  };

  hostConnected() {
    network.addEventListener("switch", this.again);
  }

  hostDisconnected() {
    network.removeEventListener("switch", this.again);
    this.search.stop();
    this.key = "";
  }

  /** Its error, unless the page already gives the same one for the main search. */
  errorBeside(main: Search) {
    const { error } = this.search;
    return errorMessage(error === main.error ? undefined : error, this.again);
  }

  /** Before each drawing. It asks only if the question has changed. */
  follow(main: Search, change: Partial<SearchSettings>) {
    const settings = { ...main.settings, ...change };
    const key = JSON.stringify(settings);
    if (key === this.key) return;
    this.key = key;
    void this.search.ask(settings);
  }
}
