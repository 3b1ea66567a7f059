// The workers that need no network. Each starts on first use, and again after a failure.

import type { FindService } from "../workers/find";
import type { PriorService } from "../workers/prior";
import type { TablesService } from "../workers/tables";
import { type Build, root, whileCompiling } from "./builds";
import { Channel } from "./channel";
import type { Service } from "./protocol";

function onDemand<Api extends Service>(build: Build, spawn: () => Worker) {
  let started: Promise<Channel<Api>> | undefined;
  const forget = () => (started = undefined);
  const start = async () => {
    await whileCompiling(build);
    const channel = new Channel<Api>(spawn(), forget);
    try {
      await (channel as Channel<Service>).call("start", root);
      return channel;
    } catch (error) {
      channel.close();
      forget();
      throw error;
    }
  };
  const call: Channel<Api>["call"] = async (method, ...args) =>
    (await (started ??= start())).call(method, ...args);
  /** Loads it ahead of the first call, which will report any failure. */
  const warm = () => void (started ??= start()).catch(() => undefined);
  return { call, warm };
}

export const prior = onDemand<PriorService>(
  "fill",
  () => new Worker(new URL("../workers/prior.ts", import.meta.url), { type: "module" }),
);

export const tables = onDemand<TablesService>(
  "tables",
  () => new Worker(new URL("../workers/tables.ts", import.meta.url), { type: "module" }),
);

export const finder = onDemand<FindService>(
  "find",
  () => new Worker(new URL("../workers/find.ts", import.meta.url), { type: "module" }),
);
