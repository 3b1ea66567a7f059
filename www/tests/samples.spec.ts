import { expect, test } from "./playground";

/** A sample, and the values of the rows that are not its examples. */
const FILLED = [
  ["Totals", "27.60|40.80|37.50|52.50|31.96|23.40"],
  ["Stays", "14|7|2|8|9"],
  ["Weights", "1.4 kg|30.8 kg|8.6 kg|5.4 kg|15.9 kg"],
  ["Views", "48000|12000000|9750|215|600000"],
  ["Links", "friend|search|radio|feed|fair|video"],
  [
    "Lists",
    "apple, fig, pear|pepper, salt|honey, milk, oats|ice, lime, mint|leek, soup|cherry, date, plum",
  ],
  ["Categories", "Travel|Food|Housing|Travel|Food"],
  ["Bands", "fail|pass|fail|pass|fail"],
] as const;

for (const [sample, values] of FILLED) {
  test(`the sample ${sample} is believed, and right in every row`, async ({ app, page }) => {
    await app.open();
    await app.sample(sample);
    await expect(app.verdict).toContainText("Believed");
    await expect(
      page.locator(':is([data-state="filled"], [data-state="doubtful"]) .text'),
    ).toHaveText(values.split("|"));
  });
}
