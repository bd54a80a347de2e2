// A designer's whole journeys, and the same files on the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { launchBrowser, openTab, questionHash } from "./browser.js";
import {
  assertClose,
  exactValue,
  fixturePath,
  spellodds,
  tempDir,
  writeReport,
  writeTempFile,
} from "./command-line.js";

const browser = await launchBrowser();
const pageUrl = writeReport("party", "--roster", fixturePath("party.csv"));
after(() => browser.close());

const RULE_KEY = "action.mage.counter.difficulty";
const COUNTER = "counter --action mage --pool 4 --spell 2";

function commandLineCsv(line) {
  return spellodds(...line.split(" "), "--format", "csv").stdout;
}

async function startFile(tab, view, buttonLabel, values) {
  await tab.goTo(view);
  await tab.tap(buttonLabel);
  await tab.fill(values);
  await tab.tap("Start");
  await tab.dismissNotice();
}

/** Opens "Copy, save or link" under the last answer, and closes it under the others. */
async function openLastExportPanel(tab) {
  await tab.page.$$eval(".share", (panels) => {
    for (const panel of panels) panel.open = panel === panels.at(-1);
  });
}

async function downloadLastCsv(tab) {
  await openLastExportPanel(tab);
  return tab.download("Save as CSV");
}

for (const width of [390, 1200]) {
  test(`at ${width} px, a rule is changed, tuned, played and published`, async (t) => {
    const tab = await openTab(t, browser, pageUrl, { width });
    await startFile(tab, "#design", "New house rules", { from: "modern-nights", name: "Ours" });
    await tab.assertShows(/No rule differs/);
    await tab.tap("Text");
    await tab.page.$eval("[name=text]", (textarea) => {
      textarea.focus();
      // This is past the end of the text.
      textarea.setSelectionRange(1000, 1000);
    });
    await tab.page.keyboard.type("spend.max = 2 # Why");
    await tab.tap("All rules");
    await tab.fill({ search: "mage diff", [RULE_KEY]: "66" });
    await tab.assertShows(/from 2 to 15/, ".entry.wrong");
    assert.equal(await tab.inputValue(`[name="${RULE_KEY}"]`), "66");
    assert.equal(await tab.page.$(".answer svg, .answer table"), null);
    await tab.fill({ [RULE_KEY]: "6" });
    await tab.assertShows(
      /Was: 7[^]*2 rules differ[^]*Mage \(before\)[^]*Mage: a counter stops the spell more often/,
    );

    await startFile(tab, "#targets", "New targets", {});
    await tab.assertShows(/1 of 1 claim failed/);
    await tab.tap("Add an order");
    await tab.page.select("[name=action]", "mage");
    await tab.waitUntilIdle();
    await tab.fill({ action: "sorcerer", pool: "12" });
    await tab.tap("1. Botch");
    await tab.tapAfterPause("Remove: 1.");
    await tab.assertShows(/1 of 1 claim failed/);
    await tab.fill({ [RULE_KEY]: true });
    await tab.tapEach("Tune", "Apply 1");
    await tab.dismissNotice();
    await tab.assertShows(/Every claim holds/);
    const audit = await downloadLastCsv(tab);

    await startFile(tab, "#fights", "New fight", {});
    await tab.tapEach("Coterie", "Warlock", "2. Unweave");
    await tab.tapAfterPause("Move up: 2. Unweave");
    await tab.fill({ "side.1.combatant.1.vitae": "5", trials: "2000", seed: "7" });
    await tab.tap("Run");
    await tab.assertShows(/won \d+%[^]*Uptime of each effect/);
    const fight = await downloadLastCsv(tab);
    await tab.tap("Tell it");
    await tab.assertShows(/Round 1[^]*The score is/, ".story");

    await tab.goTo("#publish");
    await tab.reload();
    for (const name of ["ours.toml", "targets.toml", "fight.toml"]) {
      writeTempFile(name, await tab.download(`Save ${name}`));
    }
    assert.match(
      readFileSync(`${tempDir}/ours.toml`, "utf8"),
      /max = 2 # Why[^]*difficulty = [45]/,
    );
    assert.match(
      readFileSync(`${tempDir}/fight.toml`, "utf8"),
      /# Not rolled[^]*vitae = 5[^]*"unweave"[^]*"react"/,
    );
    assert.equal(fight, commandLineCsv("encounter fight.toml --trials 2000 --seed 7"));
    const lastPassedRow = (csv) => csv.slice(csv.lastIndexOf(",pass,"));
    assert.match(audit, /,pass,ours,/);
    assert.equal(lastPassedRow(audit), lastPassedRow(commandLineCsv("audit targets.toml")));
  });
}

test("a newcomer applies a recipe with one tap, undoes it, and publishes another", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#design`);
  await tab.assertShows(/Rote actions[^]*19%[^]*55%/, "[data-recipe=rote]");
  assert.doesNotMatch(await tab.text(".gallery"), /ispel/);
  assert.doesNotMatch(await tab.storedText(), /our-modern-nights/);
  await tab.tap("Apply: Rote actions");
  await tab.assertShows(/applied/, "[data-recipe=rote]");
  await tab.assertShows(/Our Modern Nights/, ".masthead");
  await tab.tapEach("Dismiss", "Undo");
  await tab.assertShows(/Apply/, "[data-recipe=rote]");
  assert.doesNotMatch(await tab.storedText(), /our-modern-nights/);

  await tab.dismissNotice();
  await tab.fill({ search: "reroll failures", "recipes-for": "mage" });
  await tab.tapAfterPause("Apply: Rote actions");
  await tab.dismissNotice();
  await tab.goTo("#publish");
  const tablePage = writeTempFile("rote.html", await tab.download("Save a page for my table"));
  const player = await openTab(t, browser, pathToFileURL(tablePage).href + questionHash(COUNTER));
  const expected = exactValue(`${COUNTER} --set action.mage.dice.reroll=failures`, "stopped");
  assertClose(await player.figure("stopped"), expected);
});

test("typing in a game's built-in rules starts house rules, and loses no key", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#design`, { game: "scarterra" });
  await tab.fill({ search: "stored magic", "strip.stored-strength": "12" });
  assert.match(await tab.storedDesign(), /extends = ..scarterra[^]*stored-strength = 12/);

  await tab.fill({ search: "favored sphere actions" });
  await tab.tap("Remove Purification 3");
  await tab.fill({ "modifier.favored-sphere.actions": "dispel" });
  await tab.assertShows(/Dispel Magic/, ".picker");
  assert.match(await tab.storedDesign(), /actions = \[..purification-4[^\]]*..dispel..\]/);
  assert.equal(await tab.page.$(".entry.wrong"), null);
});

test("a game is invented, and gains an action by four questions", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#design`);
  await tab.tap("Invent a game");
  await tab.fill({ title: "Hedge Magic", dice: "chronicles", resources: "Essence" });
  await tab.tapEach("Start", "Dismiss");
  await tab.assertShows(/Hedge Magic/, ".masthead h1");

  await tab.tapEach("All rules", "Actions", "Add an action");
  await tab.tapEach("Counter", "Dispel");
  await tab.fill({ name: "Warding", splats: " " });
  await tab.page.keyboard.type("Witch\n");
  await tab.fill({ pool: "Resolve", difficulty: "7", cost: "2" });
  await tab.tapEach("Add the action", "Dismiss");
  await tab.assertShows(/Warding[^]*Witch[^]*Resolve/, ".editor");
  await tab.goTo(questionHash("counter --action warding --pool 5 --caster-pool 4"));
  await tab.assertShows(/5 dice at difficulty 7[^]*2 Essence[^]*4 dice at difficulty 8/);
});

test("a link and a table's page give a reader the same figures, and replace nothing", async (t) => {
  const writeRules = (difficulty) =>
    writeTempFile(
      "house.toml",
      `extends = "modern-nights" # Secret\ntitle = "<b>Ours"\n${RULE_KEY} = ${difficulty}\n`,
    );
  const reader = await openTab(t, browser, `${pageUrl}#design`);
  const author = await openTab(t, browser, `${pageUrl}#design`);
  await author.upload(writeRules(4));
  const expected = exactValue(`${COUNTER} --rules house.toml`, "stopped");
  await author.tapEach("Dismiss", "Play by these rules");
  await author.goTo(questionHash(COUNTER));
  await openLastExportPanel(author);
  await author.tap("Copy a link");
  const link = await author.inputValue(".copied textarea");
  assert.match(link, /^#rules=/);
  await author.goTo("#publish");
  await author.assertShows(/It will hold[^]*<b>Ours[^]*Hermetic[^]*It leaves out/);
  const tablePage = writeTempFile("table.html", await author.download("Save a page for my table"));

  await reader.page.bringToFront();
  await reader.upload(writeRules(9));
  const storedBefore = await reader.storedDesign();
  await reader.tapInGameMenu("Open a link");
  await reader.fill({ link });
  await reader.tap("Open the link");
  await reader.reload();
  assertClose(await reader.figure("stopped"), expected);
  assert.equal(await reader.storedDesign(), storedBefore);
  await reader.tap("Keep a copy");
  await reader.assertShows(/Your own house.toml is as it was/);
  assert.deepEqual(
    JSON.parse(await reader.storedDesign()).files[0],
    JSON.parse(storedBefore).files[0],
  );
  await reader.assertShows(/Mage, countering/, ".pin");
  await reader.goTo(link.replace(/....&ask/, "&ask"));
  await reader.assertShows(/missing or garbled/);

  const gm = await openTab(t, browser, pathToFileURL(tablePage).href + questionHash(COUNTER));
  assertClose(await gm.figure("stopped"), expected);
  await gm.assertShows(/Our table[^]*<b>Ours/, ".masthead");
  assert.doesNotMatch(await gm.storedText(), /Secret/);
  assert.doesNotMatch(readFileSync(tablePage, "utf8"), /# Secret/);
  assert.ok(readFileSync(tablePage).length < 3.5e6);
  await gm.goTo("#party");
  await gm.assertShows(/Hermetic/);
});

test("studies, tables and charts are those of the command line", async (t) => {
  const tab = await openTab(t, browser, pageUrl + questionHash(COUNTER));
  for (const [label, expectedText, selector = ".odds"] of [
    ["Solve", /smallest pool .* is 10/, ".lead"],
    ["Parity", /Mage/],
    ["Sensitivity", /die/],
    ["Compare", /Change/],
  ]) {
    await tab.page.$$eval(".answer > .fold", (folds) => {
      for (const fold of folds) fold.open = true;
    });
    await tab.tap(label);
    await tab.assertShows(expectedText, selector);
    const line = decodeURIComponent(new URL(tab.page.url()).hash.slice("#ask=".length));
    assert.equal(await downloadLastCsv(tab), commandLineCsv(line), line);
  }
  const line = "compare v20 v20 --set dice.again=10 roll --pool 3..5 --metric mean";
  await tab.goTo(questionHash(line));
  assertClose(
    await tab.figure("mean"),
    exactValue("roll --pool 3 --set dice.again=10", "mean") - exactValue("roll --pool 3", "mean"),
  );
  await openLastExportPanel(tab);
  await tab.fill({ table: "0" });
  for (const format of ["MediaWiki", "Markdown"]) {
    await tab.tap(`Copy as ${format}`);
    const copied = await tab.inputValue(".copied textarea");
    const [table] = copied.match(/^\{?\|[^]*[|}]$/m);
    assert.ok(spellodds(...line.split(" "), "--format", format).stdout.includes(table), table);
  }
  spellodds(...line.split(" "), "--chart", "chart.svg");
  const svg = await tab.download("Save as SVG");
  assert.equal(svg, readFileSync(`${tempDir}/chart.svg`, "utf8"));
  const svgWidth = Number(svg.match(/width="(\d+)/)[1]);
  assert.equal(await tab.download("Save as PNG"), `${2 * svgWidth} px`);
});

test("a long fight is cancelled, plans are compared, and the best tactics are taken up", async (t) => {
  const tab = await openTab(t, browser, pageUrl);
  await startFile(tab, "#fights", "New fight", { from: "the party" });
  await tab.fill({ trials: "1e8" });
  const runButton = await tab.findControl("Run");
  await runButton.click();
  await tab.page.waitForSelector("progress[value]");
  await tab.tap("Cancel");
  await tab.assertShows(/Cancelled/);
  const design = JSON.parse(readFileSync(fixturePath("../0.2.0/design.json")));
  const duel = design.files[2].text
    .replace("house.toml", "modern-nights")
    .replace(/"mage" }]/, '"mage", least = 5 }]\neffects = ["Shield:1"]');
  await tab.upload(writeTempFile("duel.toml", duel));
  await tab.fill({ trials: "1000", "best-tactics": "Mage" });
  await tab.tapEach("Dismiss", "Compare");
  await tab.assertShows(/Before is “duel”, and After is/);
  await tab.tapEach("Search", "Apply 1");
  assert.doesNotMatch(await tab.storedDesign(), /least = 5/);
  await tab.assertShows(/changed since it was last run/);
});

test("house rules started from the game's own become its rules, and any others wait to be asked", async (t) => {
  const tab = await openTab(t, browser, pageUrl);
  await startFile(tab, "#design", "New house rules", { name: "Ours" });
  await tab.assertShows(/In play/, ".in-play");
  await tab.fill({ search: "mage diff", [RULE_KEY]: "4" });
  await tab.tapEach("Files", "Rename this file");
  await tab.fill({ name: "Renamed" });
  await tab.tap("Rename");
  await tab.upload(fixturePath("gritty.toml"));
  await tab.assertShows(/plays Renamed, not gritty.toml/, ".in-play");
  await tab.goTo(questionHash(COUNTER));
  await tab.reload();
  await tab.assertShows(/Renamed/, ".masthead");
  const expected = exactValue(`${COUNTER} --set ${RULE_KEY}=4`, "stopped");
  assertClose(await tab.figure("stopped"), expected);
});

test("a removed rulebook is told of, and comes back after a reload", async (t) => {
  const tab = await openTab(t, browser, pageUrl);
  await startFile(tab, "#design", "New house rules", { name: "Ours" });
  await tab.tapEach("Files", "Remove this file");
  await tab.assertShows(/played by it, and now plays Modern Nights/, ".toast");
  await tab.reload();
  await tab.tapInGameMenu("Bring something back", "Bring back The file ours.toml");
  await tab.assertShows(/Ours/, ".masthead");
});

test("rules with a mistake make no link and no page, and every view says so", async (t) => {
  const tab = await openTab(t, browser, pageUrl);
  await startFile(tab, "#design", "New house rules", { name: "Ours" });
  await tab.fill({ search: "mage diff", [RULE_KEY]: "66" });
  await tab.goTo("#publish");
  await tab.tapEach("Copy a link to these rules", "Save a page for my table");
  await tab.assertShows(/from 2 to 15[^]*from 2 to 15/, ".publish");
  assert.equal(await tab.page.$(".copied"), null);
  for (const view of ["#ask", "#party", "#scene"]) {
    await tab.goTo(view);
    await tab.assertShows(/rules of this game have a mistake/, ".trouble");
  }
});
