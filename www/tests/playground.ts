// Drives the page as a user does. Every test also fails on a page error or a foreign request.

import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { test as base, expect, type Page } from "@playwright/test";

interface Opening {
  network?: boolean;
  hash?: string;
  pending?: string[];
}

export class Playground {
  /** What the page is told is still being made. */
  pending: string[] = [];

  constructor(readonly page: Page) {}

  /** Without `network`, its builds never finish compiling, so the test does not need them. */
  async open({
    network = false,
    hash = "",
    pending = network ? [] : ["cpu", "webgpu"],
  }: Opening = {}) {
    this.pending = pending;
    await this.page.route("**/pending.json", (route) => route.fulfill({ json: this.pending }));
    await this.page.goto(`./${hash}`);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async sample(title: string) {
    await this.page
      .getByRole("group", { name: "Tables" })
      .getByText(title, { exact: true })
      .click();
  }

  async tab(name: string) {
    await this.page.getByRole("tab", { name }).click();
  }

  get box() {
    return this.page.getByRole("combobox", { name: "Say what you want" });
  }

  get calls() {
    return this.page.getByRole("listbox").getByRole("option");
  }

  /** Serves this folder in place of the demo pack, with the networks that it has. */
  async servePack(folder: string, before?: (name: string) => unknown) {
    await this.page.route("**/packs/demo/*", async (route) => {
      const name = new URL(route.request().url()).pathname.replace(/.*\//, "");
      await before?.(name);
      const held = ["pack", "decoder", "encoder"].filter(
        (file) => existsSync(`${folder}/${file}.bin`) && !this.pending.includes(file),
      );
      const json = {
        version: 1,
        ...Object.fromEntries(held.map((file) => [file, { path: `${file}.bin` }])),
      };
      await route.fulfill(name === "pack.json" ? { json } : { path: `${folder}/${name}` });
    });
  }

  async link() {
    await this.button("Share").click();
    return this.page.getByRole("textbox", { name: "Link" }).inputValue();
  }

  region(name: string) {
    return this.page.getByRole("region", { name, exact: true });
  }

  choose(label: string, option: string) {
    return this.page
      .getByRole("combobox", { name: label, exact: true })
      .selectOption({ label: option });
  }

  async act(menu: string, action: string) {
    await this.button(menu).click();
    await this.button(action).click();
  }

  /** Rows and columns count from 1, without the header and the row numbers. */
  cell(row: number, column: number) {
    return this.page.locator(`[aria-rowindex="${row + 1}"] [aria-colindex="${column + 1}"]`);
  }

  column(column: number) {
    return this.page.locator(`[role="gridcell"][aria-colindex="${column + 1}"]:not(.stale) .text`);
  }

  get editor() {
    return this.page.locator("showtell-grid textarea");
  }

  get verdict() {
    return this.page.locator(".prompt").getByRole("status");
  }

  get counts() {
    return this.page.locator(".counts");
  }

  async select(row: number, column: number) {
    const cell = this.cell(row, column);
    if ((await cell.getAttribute("aria-selected")) === "true") await this.editor.focus();
    else await cell.click();
  }

  async type(row: number, column: number, text: string) {
    await this.select(row, column);
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
  }

  async paste(text: string, { header = true } = {}) {
    await this.button("Paste your own").click();
    await this.page.getByLabel("Your table").fill(text);
    await this.page.getByLabel("Has a header").setChecked(header);
    await this.accept();
  }

  async accept() {
    await this.button("Use this table").click();
    await expect(this.page.getByRole("dialog")).toBeHidden();
  }

  async openFile(name: string, content: string | Buffer, button = "Open table or program") {
    const chooser = this.page.waitForEvent("filechooser");
    await this.button(button).click();
    await (
      await chooser
    ).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  /** As the user pastes it, wherever the focus is. */
  async pasteKeys(text: string) {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((own) => navigator.clipboard.writeText(own), text);
    await this.page.keyboard.press("Control+v");
  }

  /** Leaves the editor open. */
  async writeProgram(text: string) {
    await this.button("Edit").click();
    await this.programText.fill(text);
  }

  get programText() {
    return this.page.getByLabel("Program text");
  }

  async rename(name: string, field = "Column name") {
    await this.page.getByLabel(field).fill(name);
    await this.page.getByLabel(field).press("Enter");
  }

  get headers() {
    return this.page.locator('[role="columnheader"] .text');
  }

  /** The user's own, which stand before the samples, and have a number of rows. */
  get ownTables() {
    return this.page
      .getByRole("group", { name: "Tables" })
      .getByRole("button", { name: /\d rows?$/ })
      .locator("b");
  }

  async downloaded(start: () => Promise<unknown>): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
    return readFile(await download.path());
  }

  /** Serves a static file with one byte changed. */
  async damage(path: string) {
    await this.page.route(`**/${path}*`, async (route) => {
      const body = await (await route.fetch()).body();
      const middle = body.length >> 1;
      body.writeUInt8(body.readUInt8(middle) ^ 0xff, middle);
      await route.fulfill({ body });
    });
  }
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, context, baseURL }, use) => {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    context.on("request", (request) => {
      const url = request.url().replace(/^blob:/, "");
      if (!url.startsWith(baseURL ?? "") && !url.startsWith("data:"))
        problems.push(`requested ${url}`);
    });
    await use(new Playground(page));
    expect(problems).toEqual([]);
  },
});

export { expect };
