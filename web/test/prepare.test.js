// The threats of the Prepare tab, its cards of coverage and buys, and the Prices view of Design.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openTab } from "./browser.js";
import { assertClose, fixturePath, writeReport, writeTempFile } from "./command-line.js";

const browser = await launchBrowser();
const pageUrl = writeReport("plain");
after(() => browser.close());

const BUYS = ".prepare-card:nth-of-type(1)";
const COVERAGE = ".prepare-card:nth-of-type(2)";
const LIST = ".prepare-card:has(#threat-list)";
// These are from tests/data/odds-threats.csv.
const PARTY_COVERAGE = 0.688189077559;
const SEER_COVERAGE = 0.060312192855;

async function openCoven(t) {
  const tab = await openTab(t, browser, `${pageUrl}#party`, { game: "modern-nights" });
  await tab.upload(fixturePath("coven.csv"));
  await tab.tapEach("Add", "Dismiss");
  await tab.goTo("#prepare");
  await tab.page.waitForSelector(LIST);
  return tab;
}

async function leadingFigure(tab, card) {
  return tab.page.$eval(`${card} .lead [data-value]`, (figure) => Number(figure.dataset.value));
}

async function storedThreats(tab) {
  return JSON.parse(await tab.storedParty()).threats ?? [];
}

test("a list from a file gives the coverage and the buys, and outlasts a reload", async (t) => {
  const tab = await openCoven(t);
  await tab.assertShows(/rulebook's 15 usual threats/, COVERAGE);
  await tab.upload(fixturePath("threats.csv"));
  await tab.assertShows(/coverage of your 7 threats/, COVERAGE);
  assertClose(await leadingFigure(tab, COVERAGE), PARTY_COVERAGE);
  await tab.assertShows(/Celerity 3, 15% of the list/, COVERAGE);

  await tab.fill({ buyer: "Seer" });
  await tab.assertShows(/With 20 xp they can reach 79%/, BUYS);
  assertClose(await leadingFigure(tab, BUYS), SEER_COVERAGE);
  await tab.fill({ xp: "3" });
  await tab.assertShows(/With 3 xp they can reach 35%/, BUYS);
  await tab.fill({ xp: "500" });
  await tab.assertShows(/100/, `${BUYS} .problem`);

  await tab.reload();
  await tab.assertShows(/coverage of your 7 threats/, COVERAGE);
  const saved = await tab.download("Save the list");
  assert.match(String(saved), /^Ward 3,1,5,,,yes,1\r?$/m);
});

test("a bad list changes nothing, and a list that is replaced comes back", async (t) => {
  const tab = await openCoven(t);
  await tab.upload(fixturePath("threats.csv"));
  await tab.assertShows(/its own list of 7 threats/, LIST);
  await tab.upload(writeTempFile("bad.csv", "power,successes\nMind 2,1\nDominat 3,2\n"));
  await tab.assertShows(/bad\.csv, line 3[^]*Dominate/, "body");
  assert.equal((await storedThreats(tab)).length, 7);

  await tab.tap("Use the foes' powers");
  assert.deepEqual(await storedThreats(tab), [{ power: "Hellfire 4", weight: "1", dice: "7" }]);
  await tab.reload();
  await tab.tap("Undo");
  assert.equal((await storedThreats(tab)).length, 7);
});

test("a threat is typed into a form, which says what is missing", async (t) => {
  const tab = await openCoven(t);
  await tab.tap("Start a new list");
  await tab.fill({ power: "Dominate 3" });
  await tab.tap("Save");
  await tab.assertShows(/how strong is Dominate 3\?/, "dialog");
  await tab.fill({ successes: "2" });
  await tab.tap("Save");
  await tab.assertShows(/87%\s+coverage of your 1 threat/, COVERAGE);
  await tab.tapEach("Dismiss", "Edit the threats", "Remove Dominate 3 (2 successes)");
  await tab.assertShows(/no list of its own/, LIST);
});

test("a page for the players holds nothing of the threats", async (t) => {
  const tab = await openCoven(t);
  await tab.upload(writeTempFile("secret.csv", "power,weight,dice\nKuei-jin 4,73917,9\n"));
  await tab.assertShows(/its own list of 1 threat/, LIST);
  await tab.goTo("#publish");
  const page = String(await tab.download("Save a page for my table"));
  assert.match(page, /Warlock/);
  assert.doesNotMatch(page, /Kuei-jin 4|"73917"|Usurper/);
});

test("Design shows gain against price, and tunes the starter to a fair one", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#prices`, { game: "modern-nights" });
  await tab.assertShows(/These dominate[^]*Counterspell Pattern Magic/, ".prices");
  await tab.assertShows(/Gain against price/, ".prices .chart");

  await tab.goTo("#targets");
  await tab.tap("New targets");
  await tab.fill({ from: "fair prices" });
  await tab.tap("Start");
  await tab.assertShows(/1 of 2 claims failed/);
  await tab.tap("Tune");
  await tab.assertShows(/Meets 2 of 2[^]*from 3 to \d+/, ".offers");
});
