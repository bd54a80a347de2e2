// The main journeys in WebKit, which is the engine of Safari and of every browser on an iPhone.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { exactValue, writeReport } from "../command-line.js";
import { WebKitDriver } from "./driver.js";
import { WebKitTab } from "./tab.js";

const pageUrl = writeReport("webkit");
const driver = await WebKitDriver.start();
after(() => driver.stop());

/** Opens the page for the first time, and chooses what is played. */
async function startGame(t, game) {
  const tab = await WebKitTab.open(t, driver, pageUrl);
  await tab.assertShows(/What do you play/i);
  await tab.tap(game);
  await tab.assertShows(new RegExp(`${game}[^]*Roll it`));
  return tab;
}

test("a newcomer gets an answer, spends mana, rolls it and copies it for chat", async (t) => {
  const tab = await startGame(t, "Modern Nights");
  await tab.assertShows(/19% to stop the spell/);
  await tab.tap(/^2\s+49%/);
  await tab.assertShows(/49% to stop the spell[^]*6 dice at difficulty 6/);
  await tab.assertFigure("stopped", exactValue("counter 6 3 --spend 2", "stopped"));
  await tab.tap("Copy for chat");
  assert.match(await tab.paste(), /^49% to stop the spell/);

  await tab.tap("Roll it");
  await tab.assertShows(/It cost 2 mana[^]*Thrown with seed \d+/);
  const faces = await tab.evaluate(() => {
    return [...document.querySelectorAll(".die")].map((die) => Number(die.dataset.face));
  });
  assert.equal(faces.length, 6);
  const net = faces.filter((face) => face >= 6).length - faces.filter((face) => face === 1).length;
  assert.equal(/The spell is stopped/.test(await tab.text()), net >= 3, String(faces));
  await tab.tap("Copy for chat");
  assert.match(await tab.paste(), new RegExp(faces.join(" ")));
});

test("a sample party faces a power, and a spell in the scene is countered after a reload", async (t) => {
  const tab = await startGame(t, "Modern Nights");
  await tab.tap("Party");
  await tab.tap("Try a sample party");
  await tab.tap("Who can stop");
  await tab.type("Power", "Dominate 3");
  await tab.assertShows(/How many successes was it cast with/);
  await tab.type("Spell successes", "2");
  await tab.assertShows(/Hedge Witch\s+\d+%[^]*Dominate 3/);

  await tab.tap("Scene");
  await tab.tap("Dominate 3");
  await tab.tap(/^Adept$/);
  await tab.tap(/^2$/, ".keys button");
  await tab.assertShows(/65%[^]*Hedge Witch[^]*84% to notice/);
  await tab.reload();
  await tab.tap(/^2\+$/);
  await tab.assertShows(/It is stopped\. Hedge Witch pays 3 mana/);
  await tab.tap("Undo");
  await tab.assertShows(/Who counters\? The Prince uses Dominate 3/);
});

test("a rule that is changed in Design reaches the odds and the tables' CSV", async (t) => {
  const tab = await startGame(t, "Modern Nights");
  await tab.tap("Design");
  await tab.tap("Apply: Exploding 10s");
  await tab.assertShows(/Exploding 10s\s+applied/);
  await tab.type("Find a rule", "sorcerer counter difficulty");
  await tab.type(/difficulty/, "7");
  await tab.assertShows(/2 rules differ/);

  await tab.tap("Odds");
  const houseRule = "--set dice.again=10 --set action.sorcerer.counter.difficulty=7";
  await tab.assertFigure("stopped", exactValue(`counter 6 3 ${houseRule}`, "stopped"));

  await tab.tap("Tables");
  await tab.assertShows(/Botch rate/);
  const { name, text } = await tab.download(/CSV/);
  assert.match(name, /\.csv$/);
  assert.ok(text.split("\n").length > 10, text);
});
