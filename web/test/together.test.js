// The party as a whole in the page: a victim, a team, a time limit, and how strong a ward must be.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openTab, questionHash } from "./browser.js";
import { assertClose, exactValue, fixturePath, writeReport } from "./command-line.js";

const browser = await launchBrowser();
const pageUrl = writeReport("coven", "--roster", fixturePath("coven.csv"));
after(() => browser.close());

test("a victim, a team and those who take part are chosen in the party's form", async (t) => {
  const line = "options --against 'Mind 3' --spell 6";
  const tab = await openTab(t, browser, pageUrl + questionHash(line));
  await tab.fill({ victim: "Witch" });
  await tab.assertShows(/88% together/, ".lead");
  await tab.tap("Working together");
  await tab.assertShows(/Adept, helped by Witch, Warlock and Seer/, ".lead");
  for (const name of ["Witch", "Seer", "Warlock"]) {
    await tab.tap("Name someone");
    await tab.fill({ text: name });
  }
  assertClose(await tab.figure("stopped"), 0.827552131195);
  await tab.reload();
  assertClose(await tab.figure("stopped"), 0.827552131195);
});

test("an unweaving takes a time limit and an unknown strength", async (t) => {
  const line = "unweave --pool 7 --willpower 6 --spend 2 --against 'Ward 3' --spell 4";
  const tab = await openTab(t, browser, pageUrl + questionHash(line));
  await tab.fill({ within: "3" });
  await tab.assertShows(/Do you mean 3 turns/, ".lead");
  await tab.tap("3 turns");
  assertClose(await tab.figure("success"), 0.755091561853);
  await tab.tap("Unknown");
  await tab.fill({ "caster-pool": 7 });
  assertClose(await tab.figure("success"), 0.701528780181);
});

test("a dispel takes a caster's dice in place of its effects", async (t) => {
  const address = pageUrl + questionHash("strip --pool 7 --effect Haste:2");
  const tab = await openTab(t, browser, address, { game: "scarterra" });
  await tab.tap("More");
  await tab.fill({ "caster-pool": 6 });
  const expected = exactValue("strip --pool 7 --caster-pool 6", "stripped", "spell");
  assertClose(await tab.figure("stripped", "spell"), expected);
});

test("Prepare finds how strong a ward must be, and keeps what was chosen", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#prepare`);
  await tab.assertShows(/26 successes[^]*12 will do against Witch alone/, ".holding");
  await tab.fill({ together: "alone" });
  assert.equal(await tab.figure("spell"), 12);
  await tab.fill({ within: "10 minutes" });
  const limited = await tab.figure("spell");
  assert.ok(limited < 12, `${limited}`);
  await tab.reload();
  assert.equal(await tab.figure("spell"), limited);

  await tab.tap("Show how they would go about it");
  await tab.assertShows(new RegExp(`The party against ${limited} successes`));
  assert.equal(await tab.inputValue("[name=within]"), "10 minutes");
});
