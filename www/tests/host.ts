// A static host that can be made to misbehave.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".xml": "application/xml",
};

export interface Served {
  status: number;
  headers: Record<string, string>;
  body: Buffer;
  /** The last byte waits for this. */
  stall?: Promise<void>;
  /** Not even the headers are sent. */
  isSilent?: boolean;
}

export class Host {
  /** Changes an answer before it is sent. */
  meddle?: (name: string, served: Served) => void;
  readonly log: (Served & { name: string })[] = [];
  /** With its sub-path. */
  url = "";

  private readonly server = createServer((request, response) => {
    void this.answer(new URL(request.url ?? "", this.url).pathname).then(
      async ({ status, headers, body, stall, isSilent }) => {
        if (isSilent) return;
        response
          .writeHead(status, { ...headers, "content-length": body.length })
          .write(body.subarray(0, -1));
        await stall;
        response.end(body.subarray(-1));
      },
    );
  });

  constructor(public folder: string) {}

  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/mylib/`;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  private async answer(path: string): Promise<Served> {
    const file = path.replace(/\/$/, "/index.html");
    const body = file.startsWith("/mylib/")
      ? await readFile(join(this.folder, file.slice(7))).catch(() => undefined)
      : undefined;
    const served = {
      status: body ? 200 : 404,
      headers: { "content-type": TYPES[extname(file)] ?? "application/octet-stream" },
      body: body ?? Buffer.of(),
    };
    const name = file.replace(/.*\//, "");
    this.meddle?.(name, served);
    this.log.push({ name, ...served });
    return served;
  }
}
