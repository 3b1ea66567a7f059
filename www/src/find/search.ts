import { sentence } from "../core/failure";
import type { FindReply, FindRequest } from "../core/find-types";
import { network } from "../core/network";
import { finder } from "../core/services";

export interface SearchSettings extends FindRequest {
  /** The pack's address. */
  pack: string;
  /** Which of its networks `auto` may load. */
  networks: "none" | "any" | "with an encoder";
}

/** A search as one types. It fires "change", and never with the answer to an older question. */
export class Search extends EventTarget {
  reply?: FindReply;
  apis: string[] = [];
  /** Beside a reply, it is why the networks did not improve on it. */
  error?: string;
  /** Where the networks ran, if they did. */
  device?: string;
  isBusy = false;
  selected = 0;
  #askedPack?: string;
  #asking = new AbortController();
  #described?: { hasEncoder: boolean; hasDecoder: boolean };

  constructor(public settings: SearchSettings) {
    super();
  }

  get usesNetworks(): boolean {
    const { engine = "auto", networks } = this.settings;
    const { hasEncoder = false, hasDecoder = false } = this.#described ?? {};
    const isWanted =
      networks === "any" ? hasEncoder || hasDecoder : networks !== "none" && hasEncoder;
    return engine === "neural" || (engine === "auto" && isWanted);
  }

  select(place: number) {
    this.#set({ selected: place });
  }

  /** With an empty query, it only loads the pack. */
  async ask(change: Partial<SearchSettings> = {}): Promise<void> {
    this.#asking.abort();
    const { signal } = (this.#asking = new AbortController());
    this.settings = { ...this.settings, ...change };
    const { pack, query, api, k, engine, explain } = this.settings;
    const request = { query, api, k, engine, explain };
    const show = (reply?: FindReply, device?: string) => {
      // The user's place in the list survives the networks' second answer.
      const id =
        this.isBusy || this.selected === 0 ? undefined : this.reply?.results[this.selected]?.id;
      const selected = Math.max(0, reply?.results.findIndex((hit) => hit.id === id) ?? 0);
      this.#set({ reply, device, selected, error: undefined, isBusy: false });
    };
    if (pack !== this.#askedPack)
      [this.apis, this.#described, this.reply] = [[], undefined, undefined];
    this.#askedPack = pack;
    this.#set({ isBusy: true, error: undefined });
    try {
      // Each time, as the site may have replaced the pack.
      const { apis, ...held } = await finder.inTurn(signal, "describe", pack);
      [this.apis, this.#described] = [apis, held];
      if (!query.trim()) {
        show();
        return;
      }
      // The networks load late, and the first results do without them.
      if (engine !== "neural") show(await finder.inTurn(signal, "find", pack, request));
      if (!this.usesNetworks) return;
      const { value, device } = await network.ask(
        signal,
        (service) => service.inTurn(signal, "find", pack, request),
        { pack, request },
      );
      show(value, device);
    } catch (error) {
      if (!signal.aborted)
        this.#set({
          reply: this.isBusy ? undefined : this.reply,
          error: sentence(error),
          isBusy: false,
        });
    }
  }

  stop() {
    this.#asking.abort();
    this.isBusy = false;
  }

  #set(state: Partial<Search>) {
    Object.assign(this, state);
    this.dispatchEvent(new Event("change"));
  }
}
