// The find build, with the demo pack.

import type { FindReply, FindRequest } from "../core/find-types";
import { loadBuild, loadBytes, loadNetworks, PACK } from "./load";
import { serve } from "./serve";

interface Pack {
  apis(): string[];
  find(request: FindRequest): FindReply;
}

let pack: Pack;
let networks: string[];

const service = {
  async start(root: string) {
    const [wasm, bytes, listed] = await Promise.all([
      loadBuild<{ Pack: new (bytes: Uint8Array) => Pack }>(root, "find"),
      loadBytes(root, `${PACK}/pack.bin`),
      loadNetworks(root),
    ]);
    pack = new wasm.Pack(bytes);
    networks = listed;
  },
  describe: () => ({ apis: pack.apis(), hasEncoder: networks.includes("encoder.bin") }),
  find: (request: FindRequest) => pack.find(request),
};

export type FindService = typeof service;
serve(service);
