// Telling what a house rule changed, and keeping and comparing the results of fights.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openTab, questionHash } from "./browser.js";
import { spellodds, writeReport, writeTempFile } from "./command-line.js";

const browser = await launchBrowser();
const pageUrl = writeReport("changes");
after(() => browser.close());

const HOUSE_RULES = `extends = "modern-nights"
title = "Our <b>rules"
action.mage.counter.difficulty = 5
`;

/** Writes a fight in which a mage has these tactics against a foe with a Ward. */
function writePlan(name, tactics) {
  const text = `rules = "scarterra"
rounds = 4
spell.Ward = { kind = "buff", pool = 5, worth = 2.5 }
spell.Bolt = { kind = "instant", pool = 4, worth = 2 }
[[side]]
name = "Them"
combatant = [{ name = "Foe", effects = ["Ward:2"] }]
[[side]]
name = "Us"
combatant = [{ name = "Mage", actions = { dispel = 3 }, tactics = [${tactics}] }]
`;
  return writeTempFile(name, text);
}

/** Runs in the page. It counts in `window.fightsPlayed` the fights that the engine is asked for. */
function countFights() {
  window.fightsPlayed = 0;
  const postMessage = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.op === "answer" && message.request.includes("encounter ")) window.fightsPlayed++;
    postMessage.call(this, message);
  };
}

/** Taps a button that saves a file, and returns the file's name. */
async function savedFileName(tab, label) {
  await tab.page.evaluate(() => {
    window.savedName = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this.download);
      };
    });
  });
  await tab.tap(label);
  return tab.page.evaluate(() => window.savedName);
}

test("a patch note is the command line's, and its chart is saved under the linked name", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#design`);
  await tab.upload(writeTempFile("house.toml", HOUSE_RULES));
  await tab.dismissNotice();
  await tab.goTo("#publish");
  await tab.tap("Write a patch note");
  await tab.assertShows(
    /Our <b>rules[^]*stops the spell more often[^]*Before\s+After/,
    ".patch-note",
  );
  const line = "compare modern-nights house.toml --patch-note --format".split(" ");
  for (const [label, format] of [
    ["Copy for chat", "chat"],
    ["Copy as Markdown", "markdown"],
    ["Copy for a wiki", "mediawiki"],
  ]) {
    await tab.tap(label);
    assert.equal(await tab.inputValue(".copied textarea"), spellodds(...line, format).stdout);
  }
  const wiki = await tab.inputValue(".copied textarea");
  assert.ok(wiki.includes(`[[File:${await savedFileName(tab, "Save its chart")}|`), wiki);
});

test("a table that is copied for a wiki links its chart", async (t) => {
  const tab = await openTab(t, browser, pageUrl + questionHash("roll --pool 3..6 --metric botch"));
  await tab.tap("Copy, save or link");
  await tab.fill({ table: "0" });
  await tab.tap("Copy as MediaWiki");
  const wiki = await tab.inputValue(".copied textarea");
  assert.ok(wiki.includes(`[[File:${await savedFileName(tab, "Save as PNG")}|`), wiki);
});

test("two plans break even, and a result stays until its own inputs change", async (t) => {
  const options = { game: "scarterra", beforeLoad: countFights };
  const tab = await openTab(t, browser, `${pageUrl}#fights`, options);
  const bolt = '{ do = "cast", spell = "Bolt" }';
  await tab.upload(writePlan("dispel.toml", `{ do = "strip", action = "dispel" }, ${bolt}`));
  await tab.dismissNotice();
  await tab.upload(writePlan("bolt.toml", bolt));
  await tab.dismissNotice();
  await tab.fill({ trials: "2000" });
  await tab.tap("Run");
  await tab.fill({ varied: "Mage.dispel", "varied-values": "1, 2, 4, 8" });
  await tab.tap("Compare");
  const line = "encounter bolt.toml --versus dispel.toml --vary Mage.dispel=1,2,4,8 --trials 2000";
  const [breakEven] = spellodds(...line.split(" ")).stdout.match(/Break-even is at about [\d.]+/);
  const bothResults = new RegExp(`of fights[^]*${breakEven}`);
  await tab.assertShows(bothResults, ".play");

  await tab.goTo("#party");
  await tab.goTo("#fights");
  await tab.assertShows(bothResults, ".play");
  assert.equal(await tab.page.evaluate(() => window.fightsPlayed), 2);
  await tab.reload();
  await tab.assertShows(bothResults, ".play");

  await tab.fill({ "varied-values": "1..3" });
  await tab.assertShows(/of fights[^]*changed since it was last run/, ".play");
  await tab.fill({ seed: "2" });
  assert.equal(await tab.page.$(".run"), null);
});
