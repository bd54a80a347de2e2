// The Scene view: a scripted fight of each game, and one under house rules.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openTab } from "./browser.js";
import { exactValue, writeReport, writeTempFile } from "./command-line.js";

const browser = await launchBrowser();
const pageUrl = writeReport("plain");
after(() => browser.close());

async function openSample(t, game) {
  const tab = await openTab(t, browser, `${pageUrl}#scene`, { game });
  await tab.tapEach("Try a sample party and scene", "Dismiss");
  return tab;
}

async function storedTable(tab) {
  return JSON.parse(await tab.storedParty());
}

async function effectsOn(tab, name) {
  const { bearers } = (await storedTable(tab)).scene;
  const { effects } = bearers.find((bearer) => bearer.name === name);
  return effects.map((effect) => `${effect.name}:${effect.strength}`);
}

async function assertChosenChance(tab, line, metric, of) {
  const expected = `${Math.round(100 * exactValue(line, metric, of))}%`;
  assert.equal(await tab.text(".chosen-roll .chance"), expected, line);
}

/** Whether an element lies wholly in the lower half of the screen, with no scrolling. */
function isUnderThumb(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top > innerHeight / 2 && bottom <= innerHeight;
}

test("a foe's power is countered by three in turn and lands, in six taps with no typing", async (t) => {
  const tab = await openSample(t, "modern-nights");
  const start = await storedTable(tab);
  await tab.tapEach("Dominate 3", "Adept");
  await tab.tapKey("4");
  await tab.assertShows(/Hedge Witch[^]*Mesmerist[^]*Adept[^]*Warlock can't/, "dialog");
  const counter = "counter --pool 7 --spend 3 --with for-other --awareness 5 --spell 4";
  await assertChosenChance(tab, counter, "stopped");
  assert.ok(await tab.page.$eval(".keys", isUnderThumb));
  await tab.tapKey("1");
  await tab.tapKey("Missed it");
  await tab.tapKey("1");
  assert.equal(await tab.page.$("dialog"), null);
  assert.deepEqual(await effectsOn(tab, "Adept"), ["Dominate 3:2"]);
  await tab.assertShows(/Hedge Witch\s+has acted\s+2 mana/, ".sides");

  await tab.reload();
  await tab.tapEach("Log", "Copy for chat");
  assert.match(
    await tab.inputValue(".copied textarea"),
    /^The Prince casts Dominate 3 on Adept, with 4 successes\.\n[^]*Dominate 3 lands on Adept/,
  );
  await tab.tap("Close");
  for (let step = 0; step < 4; step++) await tab.tap("Undo");
  assert.deepEqual(await storedTable(tab), start);
});

test("an unweaving keeps its spend through rounds, a reload and a warning", async (t) => {
  const tab = await openSample(t, "modern-nights");
  await tab.tapEach("Majesty", "1");
  await tab.tapKey("1");
  await tab.tapKey("1");
  await tab.assertShows(/Hedge Witch has acted this round/, "dialog [role=alert]");
  await tab.tap("Leave it");
  await tab.tapAfterPause("Next round");
  await tab.tap("Close");
  await tab.reload();
  await tab.assertShows(/Round 2[^]*Hedge Witch has 1 of 3/);
  await tab.tap("Majesty");
  const line = "unweave --pool 7 --willpower 6 --against Majesty --spend 1 --budget 4";
  await assertChosenChance(tab, `${line} --done 1 --rolled 1`, "success");
  await tab.tapKey("1");
  await tab.tapKey("1+");
  await tab.tap("Do it anyway");
  assert.deepEqual(await effectsOn(tab, "The Prince"), []);
  await tab.assertShows(/Hedge Witch\s+has acted\s+1 mana/, ".sides");
});

test("in Scarterra a held counter, an area spell, an item and a Wits roll play out", async (t) => {
  const tab = await openSample(t, "scarterra");
  await tab.tapEach("The Necromancer", "Add a magic item");
  await tab.fill({ name: "Black Staff" });
  await tab.tapEach("Save", "Abjurer", "Holds a counter");
  await tab.tapEach("Cast a spell", "Duelist", "Priest");
  await tab.tapKey("3");
  await assertChosenChance(tab, "counter --action greater-dispel --pool 8 --spell 3", "stopped");
  await tab.tapKey("1");
  await tab.tapAfterPause("Let it land");
  assert.deepEqual(await effectsOn(tab, "Priest"), ["Spell A:area"]);

  await tab.tap("Black Staff");
  await tab.tapKey("3");
  await tab.assertShows(/Black Staff · suppressed for 2 rounds/, ".sides");
  await tab.tapAfterPause("Next round");
  await tab.tapEach("Abjurer", "Holds a counter");
  await tab.tapAfterPause("Next round");
  await tab.assertShows(/Abjurer held a counter, and no spell came/, "dialog");
  await tab.tapKey("1+");
  await tab.tapEach("Stone Skin", "Roll it");
  const faces = await tab.page.$$eval("dialog .die", (dice) =>
    dice.map((die) => Number(die.dataset.face)),
  );
  assert.equal(faces.length, 8);
  const net = faces.filter((face) => face >= 5).length - faces.filter((face) => face === 1).length;
  await tab.tap("Use");
  const left = await effectsOn(tab, "The Necromancer");
  assert.equal(left.includes("Stone Skin:4"), net < 4, String(faces));
  if (net < 4) await tab.tap("Close");
  await tab.tapAfterPause("Next round");
  await tab.assertShows(/Round 3\. The Necromancer's Black Staff works again/, ".scene-bar");
});

test("a fight follows the game's house rules, after a reload too", async (t) => {
  const rules = writeTempFile(
    "ours.toml",
    `extends = "modern-nights"
counter.reflect-margin = 1
action.sorcerer.counter.difficulty = 6`,
  );
  const tab = await openTab(t, browser, `${pageUrl}#design`);
  await tab.upload(rules);
  await tab.chooseGame("ours.toml");
  await tab.goTo("#scene");
  await tab.tapEach("Try a sample party and scene", "Dismiss", "Dominate 3", "Hedge Witch");
  await tab.tapKey("2");
  await tab.reload();
  const line = "counter --pool 7 --spend 3 --awareness 5 --spell 2 --rules ours.toml";
  await assertChosenChance(tab, line, "stopped");
  await tab.tapKey("3+");
  await tab.assertShows(/It rebounds/, ".scene-bar");
  assert.deepEqual(await effectsOn(tab, "The Prince"), ["Majesty:", "Dominate 3:2"]);
});

test("a foe with only a name bears effects and rolls, and numbers are corrected", async (t) => {
  const name = "<b>Ogre</b>";
  const tab = await openSample(t, "scarterra");
  await tab.tap("Add someone");
  await tab.fill({ name });
  await tab.tapEach("Save", "Haste");
  await tab.fill({ "someone-else": name });
  await tab.fill({ dice: 5 });
  await assertChosenChance(tab, "strip --pool 5", "stripped", "2");
  await tab.tapKey("2");
  assert.deepEqual(await effectsOn(tab, "Duelist"), ["Curse:3"]);

  await tab.tapEach("Curse", "Correct it");
  await tab.fill({ strength: "lots" });
  await tab.tap("Save");
  await tab.assertShows(/"lots" is not a whole number/, "dialog");
  await tab.fill({ strength: 5 });
  await tab.tapEach("Save", "Correct Priest's points", "Mana: less", "Save");
  await tab.assertShows(/<b>Ogre<\/b>[^]*Curse · 5 successes[^]*Priest\s+11 mana/, ".sides");
});

test("a new power empties the answers that were given for the old one", async (t) => {
  const tab = await openSample(t, "modern-nights");
  await tab.tapEach("Adept", "Note an effect");
  await tab.fill({ power: "Ward 3", strength: 4, imbued: 2 });
  await tab.fill({ power: "Majesty", rating: 6 });
  await tab.fill({ power: "Celerity 2" });
  await tab.tap("Save");
  const [{ strength, rating, imbued }] = (await storedTable(tab)).scene.bearers.at(-1).effects;
  assert.deepEqual([strength, rating, imbued], ["", "", "0"]);
});

test("a scene with nobody to act in it says what is missing", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#scene`, { game: "scarterra" });
  await tab.tap("Add someone");
  await tab.fill({ name: "Ogre" });
  await tab.tapEach("Save", "Ogre", "Note an effect");
  await tab.fill({ name: "Skin", strength: 5 });
  await tab.tapEach("Save", "Skin");
  await tab.assertShows(/Arcane or Divine/, "dialog");
});
