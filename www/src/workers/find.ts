// The find build, with the demo pack.

import type { FindReply, FindRequest } from "../core/find-types";
import { loadBuild, loadBytes, PACK } from "./load";
import { serve } from "./serve";

interface Pack {
  find(request: FindRequest): FindReply;
}

let pack: Pack;

const service = {
  async start(root: string) {
    const [wasm, bytes] = await Promise.all([
      loadBuild<{ Pack: new (bytes: Uint8Array) => Pack }>(root, "find"),
      loadBytes(root, `${PACK}/pack.bin`),
    ]);
    pack = new wasm.Pack(bytes);
  },
  find: (request: FindRequest) => pack.find(request),
};

export type FindService = typeof service;
serve(service);
