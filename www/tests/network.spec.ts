import { readFile } from "node:fs/promises";
import { expect, test } from "./playground";

test("the network joins in when its build is ready, without a reload @network", async ({ app }) => {
  await app.open();
  await app.button("Type it for me").click();
  await expect(app.region("Program")).toContainText("by the prior");
  app.pending = [];
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(app.region("Candidates")).toContainText(/cost \d/);
  await app.type(2, 2, "Turing, A.");
  const heatmaps = app.region("Attention").getByRole("img", { name: "heatmap" });
  await expect(heatmaps).toHaveCount(2);
  await expect(heatmaps.nth(1)).toContainText(/A\s*l\s*a\s*n/);
  await heatmaps.first().locator(".weight").first().hover();
  await expect(app.region("Attention")).toContainText(/→ A: \d\.\d{3}/);
});

test("the beam is drawn, whether or not it finds a program @network", async ({ app }) => {
  await app.open({ network: true });
  await app.button("Type it for me").click();
  await app.button("Watch the beam").click();
  await expect(app.region("Program")).toContainText("by dp-beam, on CPU");
  const beam = app.region("Beam search");
  await expect(beam).toContainText(/The heavy line is the (answer|best attempt)/);
  await expect(beam.locator(".node.kept").first()).toBeVisible();

  await app.choose("Engine", "beam");
  await app.choose("Width", "1");
  await expect(app.region("Program")).toContainText("by beam, on CPU");
  await expect(beam.locator(".node.pruned")).toHaveCount(0);
  await expect(beam.locator(".node.finished")).toHaveCount(1);
});

test("a search that is overtaken never lands @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.button("Type it for me").click();
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await app.choose("Engine", "dp-beam");
  await app.choose("Width", "100");
  await app.choose("Engine", "auto");
  await app.select(1, 2);
  await page.keyboard.type("Ada!", { delay: 160 });
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(app.column(2).nth(1)).toHaveText("Alan!");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("damaged weights get a message, and the prior carries on @network", async ({ app, page }) => {
  await app.damage("fill.weights");
  await app.open({ network: true });
  await expect(page.getByRole("alert")).toContainText("damaged");
  await app.button("Type it for me").click();
  await expect(app.column(2).nth(2)).toHaveText("Hopper, G.");
  await app.button("Watch the beam").click();
  await expect(app.region("Table").getByRole("alert")).toContainText("needs the network");
});

test("with no adapter, WebGPU gives way to the CPU and says why @network", async ({
  app,
  page,
}) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "gpu", { value: undefined }));
  await app.open({ network: true });
  await app.choose("Back end", "WebGPU");
  await expect(app.region("Program")).toContainText("no WebGPU adapter");
  await expect(app.region("Program")).toContainText("Network on CPU");
});

test("induction fills the column with no program @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.paste("Name\nAda Byron\nAlan Turing\nGrace Hopper\nZoë Baird");
  await app.choose("Engine", "induction");
  await app.type(1, 2, "ADA BYRON");
  await app.type(2, 2, "ALAN TURING");
  await expect(app.region("Program")).toContainText("by induction, on CPU");
  await expect(app.column(2).nth(2)).toHaveText("GRACE HOPPER");
  await expect(app.cell(4, 2)).toContainText("no value");
  await expect(app.region("Attention")).toContainText("new input");
  await app.button("Save program").click();
  await expect(page.getByRole("alert")).toContainText("writes no program");
});

test("the user's weights answer, beside the shipped ones @network", async ({ app, page }) => {
  const tiny = await readFile("../tests/fixtures/tiny-1.weights");
  await app.open({ network: true });
  await app.button("Type it for me").click();
  await app.openFile("mine.weights", tiny);
  const panel = app.region("Your weights");
  await expect(panel.getByRole("row", { name: /^network/ })).toContainText(
    /hidden size 4,.*hidden size 128,/s,
  );
  await expect(app.region("Program")).toContainText("with your weights");

  // Barely trained, they write nothing that fits.
  await app.type(1, 2, "Lovelace");
  await app.choose("Engine", "dp-beam");
  await expect(panel).toContainText("In row 2 they give “Turing”, and yours nothing");

  await app.openFile("cut.weights", tiny.subarray(0, 200));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await app.choose("Back end", "CPU");
  await expect(app.region("Program")).toContainText("by dp-beam, on CPU, with your weights");

  await app.button("Use the shipped weights").click();
  await expect(app.column(2).nth(1)).toHaveText("Turing");
  await expect(panel).toHaveCount(0);
});
