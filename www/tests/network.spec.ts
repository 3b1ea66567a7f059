import { readFile } from "node:fs/promises";
import { expect, test } from "./playground";

test("the network joins in when its build is ready, and shows its attention @network", async ({
  app,
  page,
}) => {
  await app.open();
  await expect(app.region("Program")).toContainText("by the prior");
  app.pending = [];
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  const examples = page.getByRole("list", { name: "Examples" }).getByRole("listitem");
  await expect(examples).toHaveText([/Ada␣Lovelace/, /Claude␣Shannon/]);
  const shares = (await examples.allTextContents()).map((text) => Number(/(\d+)%/.exec(text)?.[1]));
  expect(shares.reduce((a, b) => a + b)).toBeCloseTo(100, -0.7);
  await expect(examples.nth(shares.indexOf(Math.max(...shares)))).toContainText("wins the pooling");

  await app.button("Example 2").click();
  await app.button("Next step").click();
  const weight = await examples.nth(1).locator("bdi").nth(1).getAttribute("title");
  await page
    .getByRole("application", { name: "Example 2 (row 2): the decoder" })
    .press("ArrowRight");
  await expect(app.region("Inside")).toContainText(`→ l: ${weight ?? ""}`);
  await page
    .getByRole("application", { name: "the output over the input" })
    .hover({ position: { x: 24, y: 42 } });
  await expect(app.region("Inside")).toContainText(/S → C: \d\.\d{3}/);
});

// On an easy sample, good weights may offer nothing that has to be pruned.
test("the beam says why it pruned a program @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.sample("Phones");
  await app.tab("Beam search");
  const panel = page.getByRole("tabpanel");
  await expect(panel).toContainText("heavy line");
  await expect(async () => {
    await page.getByRole("slider").press("ArrowLeft");
    await expect(panel.locator("tr.pruned").first()).toContainText(/pruned: it .* example \d/, {
      timeout: 500,
    });
  }).toPass();
});

test("the beam is stepped through and steered @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.tab("Beam search");
  const panel = page.getByRole("tabpanel");
  await expect(panel).toContainText("The heavy line is what this search found");
  await page.getByRole("slider").press("Home");
  await expect(panel.locator(".node.kept")).toHaveCount(10);
  const tokens = panel.locator("tr.kept b");
  const [best, second] = await tokens.allTextContents();
  await app.button("Ban").first().click();
  await expect(panel).toContainText("heavy line");
  await expect(panel.getByText("heavy line")).toBeFocused();
  await page.getByRole("slider").press("Home");
  await expect(panel.locator("tr.pruned", { hasText: "banned" })).toContainText([best ?? ""]);
  await expect(tokens.first()).toHaveText(second ?? "");
  await panel.locator("tr.kept").first().getByRole("button", { name: "Force" }).click();
  await page.getByRole("slider").press("Home");
  await expect(tokens).toHaveText([second ?? ""]);
  for (const chip of [/Forced/, /Banned/]) await panel.getByRole("button", { name: chip }).click();

  await app.choose("Search", "beam");
  await app.choose("Width", "1");
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await app.button("Fill the column with it").click();
  await expect(app.region("Program")).toContainText("by beam, on CPU");
  await expect(panel.locator(".node.finished")).toHaveCount(1);
});

test("two engines stand side by side, and typos reach only them @network", async ({
  app,
  page,
}) => {
  await app.open({ network: true });
  await app.sample("Phones");
  await app.tab("Compare engines");
  const panel = page.getByRole("tabpanel");
  await expect(panel.getByRole("status")).toHaveText([
    "6 of 6 rows as in your table",
    /\d of 6 rows/,
  ]);
  await expect(panel).toContainText("with no program");
  await expect(panel.locator(".typo")).toHaveCount(0);
  await page.getByRole("slider").press("End");
  await expect(panel.locator(".typo").first()).toBeVisible();
  await expect(panel.getByRole("status").first()).toHaveText(/[0-5] of 6 rows/);
  await expect(app.column(2).first()).toHaveText("(202) 555-0143");
});

test("a new request cancels the old, which never lands @network", async ({ app, page }) => {
  await page.addInitScript(`{
    const post = Worker.prototype.postMessage;
    self.orders = [];
    Worker.prototype.postMessage = function (order) {
      orders.push("cancel" in order ? "cancel" : order.args[1]?.beam);
      post.call(this, order);
    };
  }`);
  await app.open({ network: true });
  await app.paste("name\nAda Byron\nAlan Turing");
  await app.choose("Engine", "dp-beam");
  await app.type(1, 2, "Byron, A. (ADA) - Byron");
  await app.tab("Beam search");
  await page.getByLabel("Width").evaluate(async (select: HTMLSelectElement) => {
    const { orders } = self as unknown as { orders: unknown[] };
    for (const width of [100, 3]) {
      select.value = String(width);
      select.dispatchEvent(new Event("change"));
      while (!orders.includes(width)) await new Promise((resolve) => setTimeout(resolve));
    }
  });
  expect(String(await page.evaluate("orders"))).toMatch(/100,+cancel,+3/);
  await page.getByRole("slider").press("Home");
  await expect(page.locator(".node.kept")).toHaveCount(3);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("damaged weights get a message, the prior carries on, and they are tried again @network", async ({
  app,
  page,
}) => {
  await app.damage("fill.weights");
  await app.open({ network: true });
  await expect(page.getByRole("alert")).toContainText("damaged");
  await expect(app.column(2).nth(2)).toHaveText("Hopper, G.");
  await page.unroute("**/fill.weights*");
  await app.button("Try again").click();
  await expect(app.region("Program")).toContainText("by auto, on CPU");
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
  await expect(app.verdict).toContainText(/Only a guess.*no rule that could be checked/s);
  await expect(app.region("Inside")).toContainText("new input");
  await app.button("Save program").click();
  await expect(page.getByRole("alert")).toContainText("writes no program");
});

test("the user's weights answer, beside the shipped ones @network", async ({ app, page }) => {
  const tiny = await readFile("../tests/fixtures/tiny-1.weights");
  await app.open({ network: true });
  await app.paste("name\nAda Lovelace\nAlan Turing");
  await app.type(1, 2, "Ada");
  await app.openFile("mine.weights", tiny);
  const panel = app.region("Your weights");
  await expect(panel.getByRole("row", { name: /^network/ })).toContainText(
    /hidden size 4,.*hidden size 128,/s,
  );
  await expect(app.region("Program")).toContainText("with your weights");

  // Barely trained, they write nothing that fits.
  await app.type(1, 2, "Lovelace");
  await app.choose("Engine", "beam");
  await expect(panel).toContainText("In row 2 they give “Turing”, and yours nothing");

  await app.openFile("cut.weights", tiny.subarray(0, 200));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await app.choose("Back end", "CPU");
  await expect(app.region("Program")).toContainText("by beam, on CPU, with your weights");

  await app.button("Use the shipped weights").click();
  await expect(app.column(2).nth(1)).toHaveText("Turing");
  await expect(panel).toHaveCount(0);
});

test("no panel takes a refused program for the answer @network", async ({ app, page }) => {
  await app.open({ network: true });
  await app.paste("name\nAda Byron\nAlan Turing\nGrace Hopper\nKurt Gödel");
  for (const [at, text] of ["Byron, Ada", "Turing, Alan", "a rear admiral of the navy"].entries())
    await app.type(at + 1, 2, text);
  await expect(app.region("Program")).toContainText("by auto, on CPU");
  await expect(app.verdict).toContainText("Nothing filled");
  await expect(page.getByRole("tabpanel")).toContainText(/not the answer|There is no program/);
  await app.tab("Beam search");
  await expect(page.getByRole("tabpanel")).toContainText("The heavy line is the best attempt");
});
