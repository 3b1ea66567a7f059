// A documentation site with the widgets. Every test also fails on a page error or a request to a third party.

import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { Host } from "./host";
import { emptyFolder, ROOT, run, TRAINER } from "./programs";

const ENTRIES = [
  {
    id: "unlink",
    signature: "unlink(path)",
    summary: "Delete a file from the disk.",
    url: "api.html#unlink",
  },
  {
    id: "rmdir",
    signature: "rmdir(path)",
    summary: "Delete an empty directory.",
    url: "api.html#rmdir",
  },
  { id: "mkdir", signature: "mkdir(path)", summary: "Create a directory.", url: "api.html#mkdir" },
  {
    id: "render",
    signature: "render(<b>tag</b>)",
    summary: "Draw <img src=x onerror=alert(1)> markup.",
    url: " JavaScript:alert(1)",
  },
];

export const FIND = '<showtell-find pack="showtell/"></showtell-find>';
export const FILL = `<showtell-fill><table>
  <tr><th>Name</th><th>Short</th></tr>
  <tr><td>Ada Byron</td><td>Byron, A.</td></tr>
  <tr><td>Alan Turing</td><td></td></tr>
</table></showtell-fill>`;

export class Site {
  readonly hosts: Host[] = [];
  readonly folder = emptyFolder();
  host!: Host;
  /** What the widgets have told the site's owner, in the browser's console. */
  advice = "";

  constructor(readonly page: Page) {}

  async serve(folder = this.folder) {
    const host = await new Host(folder).start();
    this.hosts.push(host);
    return host;
  }

  /** Gives the printed tag. */
  index(entries: object[] = ENTRIES, ...flags: string[]) {
    writeFileSync(
      join(this.folder, "api.jsonl"),
      entries.map((entry) => JSON.stringify(entry)).join("\n"),
    );
    return run(this.folder, [
      TRAINER,
      "index",
      "api.jsonl",
      "--api",
      "fs",
      "-o",
      "showtell",
      "--widget",
      "--widget-from",
      join(ROOT, "pkg"),
      ...flags,
    ]);
  }

  write(body: string, script = "showtell/showtell.js") {
    const tag = body.includes("showtell.js") ? "" : `<script src="${script}" defer></script>`;
    const head = `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Docs</title>${tag}`;
    writeFileSync(
      join(this.folder, "index.html"),
      `<!doctype html><html lang="en">${head}<main><h1>Docs</h1>${body}</main>`,
    );
    cpSync(join(this.folder, "index.html"), join(this.folder, "api.html"));
  }

  async open(body = FIND, script?: string) {
    this.write(body, script);
    await this.page.goto(this.host.url);
  }

  /** A page whose global `showtell` is the npm package. */
  async openPackage() {
    cpSync(join(ROOT, "pkg/dist"), join(this.folder, "dist"), { recursive: true });
    await this.open("");
    await this.page.evaluate('import("./dist/index.js").then((api) => void (self.showtell = api))');
  }

  /** Runs this code first in each worker. */
  prefixWorker(code: string) {
    this.host.meddle = (name, served) => {
      if (name === "worker.js") served.body = Buffer.concat([Buffer.from(code), served.body]);
    };
  }

  get box() {
    return this.page.locator("showtell-find").getByRole("combobox");
  }

  get options() {
    return this.page.locator("showtell-find").getByRole("option");
  }

  get alert() {
    return this.page.getByRole("alert");
  }

  async finds() {
    await this.box.fill("delete a file");
    await expect(this.options.first()).toContainText("unlink(");
  }

  async fills() {
    await this.page.getByRole("button", { name: "Fill the rest" }).click();
    await expect(this.page.getByRole("gridcell", { name: "Turing, A." })).toBeVisible();
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ page, context }, use) => {
    const [site, problems] = [new Site(page), new Array<string>()];
    site.host = await site.serve();
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (message.text().startsWith("Showtell: ")) site.advice += `${message.text()}\n`;
    });
    page.on("dialog", (dialog) => problems.push(`opened ${dialog.message()}`));
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = site.hosts.some((host) => url.startsWith(new URL("/", host.url).href));
      if (!isOwn && !/^(blob|data|file):/.test(url)) problems.push(`requested ${url}`);
    });
    await use(site);
    for (const host of site.hosts) host.stop();
    rmSync(site.folder, { recursive: true });
    expect(problems).toEqual([]);
  },
});

export { expect };
