// The Party view.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { launchBrowser, openTab, questionHash } from "./browser.js";
import {
  assertClose,
  exactValue,
  fixturePath,
  spellodds,
  writeReport,
  writeTempFile,
} from "./command-line.js";

const browser = await launchBrowser();
const noPartyUrl = writeReport("plain");
const pageUrl = writeReport("party", "--roster", fixturePath("party.csv"));
after(() => browser.close());

function commandLineOptions(roster, ...flags) {
  const threat = ["--against", "Forces 2", "--spell", "2"];
  return spellodds("options", "--roster", roster, ...threat, ...flags).stdout;
}

/** Waits for the sheet in the print dialog, and returns its text. */
async function printoutText(tab) {
  await tab.page.waitForFunction(
    () => document.querySelector("iframe")?.contentDocument.body?.innerText,
  );
  return tab.page.$eval("iframe", (frame) => frame.contentDocument.body.innerText);
}

async function storedTable(tab) {
  return JSON.parse(await tab.storedParty());
}

/** Pastes some text, and goes on to its review. */
async function paste(tab, text) {
  await tab.tap("Paste characters");
  const type = (field, text) => {
    field.value = text;
    field.dispatchEvent(new Event("input"));
  };
  await tab.page.$eval("textarea", type, text);
  await tab.tap("Next");
}

test("a workbook is reviewed, answers as on the command line, and is saved as a roster", async (t) => {
  const tab = await openTab(t, browser, `${noPartyUrl}#party`);
  await tab.upload(fixturePath("party-as-typed.xlsx"));
  await tab.assertShows(/Occ a guess/, "dialog");
  assert.equal(await tab.inputValue('[name="column Occ"]'), "occult");
  assert.deepEqual((await storedTable(tab)).party, []);
  await tab.tapEach("Add 9 characters", "Dismiss");
  await tab.assertShows(/no rules for the splat "Arcane"/, ".sheets");
  const saved = writeTempFile("saved.csv", await tab.download("Save the roster"));
  const expected = commandLineOptions(fixturePath("party.csv"), "--format", "csv");
  assert.equal(commandLineOptions(saved, "--format", "csv"), expected);

  await tab.goTo(questionHash("options --against 'Forces 2' --spell 2"));
  await tab.assertShows(/Who can stop/, ".party-tabs [aria-current]");
  const best = exactValue(
    "counter --action vampire-countermagic --pool 6 --level 2 --spell 2 --spend 2",
    "stopped",
  );
  const figures = await tab.figures();
  assert.ok(figures.some(({ value }) => Math.abs(Number(value) - best) < 1e-6));
});

test("a character is put together from steppers and lists, and the odds follow their points and wounds", async (t) => {
  const name = "<img src=x onerror=alert(1)>";
  const tab = await openTab(t, browser, `${noPartyUrl}#party`);
  await tab.tapEach("Add a character", "Mage");
  await tab.fill({ name, arete: 3 });
  await tab.tap("Vampire");
  assert.equal(await tab.page.$("dialog [name=arete]"), null);
  await tab.fill({ wits: "lots", occult: 3, vitae: 1, "Add a power": "Thaumaturgy" });
  await tab.tapEach("Thaumaturgy: more", "Save");
  await tab.assertShows(/"lots" is not a whole number/, "dialog");
  await tab.fill({ wits: 4 });
  await tab.tapEach("Save", "Dismiss");
  assert.deepEqual((await storedTable(tab)).party, [
    { name, splat: "Vampire", wits: "4", occult: "3", vitae: "1", traits: "Thaumaturgy 2" },
  ]);
  await tab.assertShows(/<img src=x[^]*Wits \+ Occult 7/, ".sheets");

  await tab.tap(`${name}, Vitae: less`);
  await tab.tap(`${name}, Wounds: more`, { count: 2 });
  await tab.goTo(questionHash("options --against 'Forces 2' --spell 2"));
  const expected = exactValue("counter --action vampire --pool 5 --spell 2", "stopped");
  assertClose(await tab.figure("stopped"), expected);
  await tab.reload();
  assertClose(await tab.figure("stopped"), expected);
});

test("Back, a reload and Escape lose nothing that was typed, and Cancel discards it", async (t) => {
  const tab = await openTab(t, browser, `${noPartyUrl}#scene`);
  await tab.goTo("#party");
  await tab.tapEach("Add a character", "Mage");
  await tab.fill({ name: "Half", arete: 4 });
  const assertKept = async () => {
    await tab.page.waitForSelector("dialog [name=arete]");
    assert.equal(await tab.inputValue("dialog [name=name]"), "Half");
    assert.equal(await tab.inputValue("dialog [name=arete]"), "4");
  };
  await tab.page.evaluate(() => history.back());
  await tab.assertShows(/Who is in the fight/);
  await tab.page.evaluate(() => history.forward());
  await assertKept();
  await tab.reload();
  await assertKept();
  await tab.page.keyboard.press("Escape");
  await tab.page.waitForSelector("dialog", { hidden: true });
  await tab.tap("Add a character");
  await assertKept();
  await tab.tapEach("Cancel", "Add a character");
  assert.equal(await tab.inputValue("dialog [name=name]"), "");

  await tab.tap("Cancel");
  await paste(tab, "name,splat\nAda,Mage");
  await tab.page.keyboard.press("Escape");
  await tab.page.waitForSelector("dialog", { hidden: true });
  await tab.tap("Paste characters");
  assert.equal(await tab.inputValue("textarea"), "name,splat\nAda,Mage");
});

test("a refused roster is put right from the menus, and a pasted update adds no twin", async (t) => {
  const tab = await openTab(t, browser, `${noPartyUrl}#party`);
  await paste(tab, "PC\tType\tArete\tCurrent\nAda\tMage\t3\t5\n");
  await tab.assertShows(/"Current" doesn't say of what/, "dialog");
  await tab.fill({ "column Current": "quintessence" });
  await tab.tapEach("Add 1 character", "Dismiss");
  await paste(tab, "Name,Arete\nAda,4");
  await tab.tap("Update 1 character");
  assert.deepEqual((await storedTable(tab)).party, [
    { name: "Ada", splat: "Mage", arete: "4", quintessence: "5" },
  ]);
});

test("neither a bad file nor a saved party changes anything unasked", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#party`, { game: "modern-nights" });
  const before = await tab.storedParty();
  await tab.upload(fixturePath("open-quote.csv"));
  await tab.assertShows(/never closed/, "dialog");
  await tab.tap("Cancel");
  await tab.upload(fixturePath("../0.2.0/stored.json"));
  await tab.assertShows(/It replaces this game's 9 characters/, "dialog");
  assert.equal(await tab.storedParty(), before);
  await tab.tap("Replace the party and scene");
  await tab.assertShows(/Witch/, ".sheets");
  assert.equal((await storedTable(tab)).party.length, 1);
});

test("a foe has a list of their own and no card, and can join the party", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#party`, { game: "modern-nights" });
  await paste(tab, "Lord Ash (NPC)\nClan: Ventrue\nMental: Wits 3\nDisciplines: Dominate 4\n");
  await tab.tapEach("Add 1 character", "Dismiss");
  await tab.assertShows(/Lord Ash/, "[aria-label=Foes]");
  await tab.tap("Print the cards");
  const cards = await printoutText(tab);
  assert.match(cards, /Hermetic/);
  assert.doesNotMatch(cards, /Lord Ash/);
  await tab.tapEach("Close", "Edit Lord Ash", "Party", "Save");
  await tab.assertShows(/Lord Ash/, '[aria-label="The party"]');
});

test("the game's screen is ready to print", async (t) => {
  const tab = await openTab(t, browser, `${noPartyUrl}#party`, { game: "scarterra" });
  await tab.tap("Print the GM screen");
  assert.match(await printoutText(tab), /Scarterra/);
});

test("the sheets and the cards follow the game's house rules", async (t) => {
  const rules = writeTempFile(
    "ours.toml",
    `extends = "modern-nights"
title = "Our table"
[action.zeal]
label = "Holy Rebuke"
splats = ["Inquisitor"]
pool = ["Zeal"]
counter = { difficulty = 7 }`,
  );
  const roster = `name,splat,wits,occult,willpower,mana,zeal,traits
Witch,Sorcerer,3,3,4,0,,Counterspell Pattern Magic
Tomas,Inquisitor,2,2,6,,4,`;
  const tab = await openTab(t, browser, `${noPartyUrl}#design`);
  await tab.upload(rules);
  await tab.chooseGame("ours.toml");
  await tab.goTo("#party");
  await paste(tab, roster);
  await tab.tapEach("Add 2 characters", "Dismiss");
  await tab.assertShows(/Zeal 4/, ".sheets");
  await tab.tap("Print the cards");
  assert.match(await printoutText(tab), /Holy Rebuke/);
});
