import type { ReactiveController, ReactiveControllerHost } from "lit";
import { Search, type SearchSettings } from "../../find/search";
import { watch } from "../../ui/watch";

/** A second search, which follows the main one but for a few settings. */
export class SideSearch implements ReactiveController {
  readonly search = new Search({ pack: "", query: "", networks: "none" });
  private key = "";

  constructor(host: ReactiveControllerHost) {
    host.addController(this);
    watch(host, () => this.search);
  }

  hostDisconnected() {
    this.search.stop();
    this.key = "";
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
