// The call that the user chose. It stays chosen wherever the query's later answers rank it.

import type { FindReply } from "../../core/find-types";
import type { Search } from "../../find/search";
import type { Call } from "./view";

export function selectedCall({ reply, selected }: Search): Call | undefined {
  const hit = reply?.results[selected];
  return hit && { api: hit.api, id: hit.id };
}

export class Choice {
  call?: Call;
  private seen: { reply?: FindReply; selected: number } = { selected: 0 };

  /** `onChoose` hears only of the user's own choices. */
  constructor(
    private readonly search: Search,
    private readonly onChoose: () => void,
  ) {
    search.addEventListener("change", () => this.hear());
  }

  private hear(): void {
    const { reply, selected } = this.search;
    if (reply !== this.seen.reply) {
      const { api, id } = this.call ?? {};
      const place = reply?.results.findIndex((hit) => hit.api === api && hit.id === id) ?? -1;
      this.seen = { reply, selected: place < 0 ? selected : place };
      if (this.seen.selected !== selected) this.search.select(place);
    } else if (selected !== this.seen.selected) {
      this.seen.selected = selected;
      this.call = selectedCall(this.search);
      this.onChoose();
    }
  }
}
