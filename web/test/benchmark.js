// Times how long the page takes to answer: from opening it, and from each later edit. It prints
// medians, in ms. Its fights are timed against the command's, so set SPELLODDS to a release build.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

import { DOUBLE_TAP_WAIT_MS, Tab, launchBrowser, questionHash } from "./browser.js";
import { fixturePath, spellodds, writeReport, writeTempFile } from "./command-line.js";

/** Each question, and the field of it that is edited. */
const EDITED_QUESTIONS = [
  ["roll --pool 6", "pool"],
  [
    "strip --pool 8 --casts 3 --effect Skin:6 --effect Blur:stored --effect Hex:area:harmful",
    "pool",
  ],
  ["counter --pool 6 --caster-pool 7 --awareness 4", "pool"],
  ["unweave --pool 7 --willpower 8 --spell 5 --spend 2 --budget 9", "pool"],
  ["options --against 'Forces 3' --spell 2", "spell"],
  ["options --against 'Forces 3' --spell 2 --standing", "spell"],
];
const EDITED_RULES = ["action.mage.counter.difficulty", "dice.max-difficulty"];
const FIGHT_TRIALS = "300000";

/** The taps of one round: what each does, where its button is, and how its label starts. */
const SCENE_TAPS = [
  ["a foe's spell", ".spells", ""],
  ["its target", ".targets", "Hero 0"],
  ["its successes", ".keys", "3"],
  ["a counter's roll", ".keys", "1"],
  ["letting it land", ".foot", "Let it land"],
  ["an effect", ".effects", "Ward"],
  ["a roll against it", ".keys", "0"],
  ["closing that", ".foot", "Close"],
  ["the next round", ".scene-bar", "Next round"],
];
const LARGE_SCENES = {
  "modern-nights": {
    sheet: (index) => ({
      splat: "Sorcerer",
      wits: String(2 + (index % 4)),
      occult: "3",
      awareness: "5",
      willpower: "8",
      mana: "40",
      traits: "Hellfire 3, Counterspell Pattern Magic",
    }),
    effect: { power: "Forces 3" },
  },
  scarterra: {
    sheet: (index) => ({
      splat: "Arcane",
      pool: String(5 + (index % 4)),
      quintessence: "90",
      traits: "Dispel Magic, Greater Dispel Magic, Reactive Dispel Magic, Remove Curse",
    }),
    effect: {},
  },
};

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.floor(sorted.length / 2)];
}

function printResult(label, value) {
  console.log(value.toFixed(0).padStart(5), label);
}

/** Runs in the page. `nextAnswerTime` resolves when a figure is shown and no longer being worked out. */
function installAnswerTimer() {
  window.nextAnswerTime = (isNew = () => true) =>
    new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(".lead[aria-busy=false] [data-metric]") || !isNew()) return;
        observer.disconnect();
        // Asking for a size makes the browser lay the answer out.
        document.querySelector(".lead").getBoundingClientRect();
        resolve(performance.now());
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.firstAnswerTime = window.nextAnswerTime();
}

/** Runs in the page. It edits a question's field, and returns the time until the new answer. */
async function timeFieldEdit(name, value) {
  const field = document.querySelector(`[name=${name}]`);
  const figuresHtml = () => document.querySelector(".odds").innerHTML;
  const htmlBefore = figuresHtml();
  const answerTime = window.nextAnswerTime(() => figuresHtml() !== htmlBefore);
  const start = performance.now();
  field.value = value;
  field.dispatchEvent(new Event("input"));
  return (await answerTime) - start;
}

/** Runs in the page. It edits a rule, and returns the time until every answer has followed. */
function timeRuleEdit(name, value) {
  const figuresHtml = () =>
    [...document.querySelectorAll(".answer .figures")].map((part) => part.innerHTML);
  const field = document.querySelector(`[name="${name}"]`);
  const htmlBefore = figuresHtml();
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const html = figuresHtml();
      // Asking for a size makes the browser lay the answers out.
      document.body.getBoundingClientRect();
      if (html.at(-1) === htmlBefore.at(-1) || document.querySelector("[aria-busy=true]")) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    field.value = value;
    field.dispatchEvent(new Event("input"));
  });
}

/** Runs in the page. It taps the first recipe, and returns the time until all in view has followed. */
function timeRecipeTap() {
  const buttonText = () => document.querySelector(".recipe button").innerText;
  const textBefore = buttonText();
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (buttonText() === textBefore || document.querySelector("[aria-busy=true]")) return;
      observer.disconnect();
      resolve(performance.now() - start);
    });
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    document.querySelector(".recipe button").click();
  });
}

/** Runs in the page. It plays the open fight, and returns the time until its figures. */
async function timeFight() {
  const oldResult = document.querySelector(".run");
  const start = performance.now();
  document.querySelector(".play .main").click();
  const hasFigures = () => document.querySelector(".run .answer[aria-busy=false] .figures");
  while (document.querySelector(".run") === oldResult || !hasFigures()) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return performance.now() - start;
}

/** Runs in the page. It taps a button of the scene, and returns the time until all has followed. */
function timeSceneTap(selector, label) {
  const buttons = [...document.querySelectorAll(`${selector} button`)];
  const button = buttons.find((candidate) => candidate.innerText.startsWith(label));
  const app = document.getElementById("app");
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (app.ariaBusy === "true" || app.querySelector("[aria-busy=true]")) return;
      observer.disconnect();
      // Asking for a size makes the browser lay the scene out.
      document.body.getBoundingClientRect();
      resolve(performance.now() - start);
    });
    observer.observe(app, { subtree: true, childList: true, attributes: true });
    button.click();
  });
}

/** Writes a party and scene of 15 a side, each with a sheet and two effects, all in one place. */
function writeLargeScene({ sheet, effect }) {
  const party = [];
  const bearers = [];
  for (let index = 0; index < 30; index++) {
    const ally = index % 2 === 0;
    const name = `${ally ? "Hero" : "Foe"} ${index}`;
    party.push({ ...sheet(index), name, ...(ally ? {} : { side: "foe" }) });
    const effects = [
      { ...effect, name: "Ward", strength: String(5 + (index % 3)) },
      { ...effect, name: "Hex", strength: "3", harmful: true },
    ];
    bearers.push({ name, ally, place: "Hall", effects });
  }
  return writeTempFile("scene.json", JSON.stringify({ format: 1, party, scene: { bearers } }));
}

async function benchmarkScene(browser, pageUrl, game, largeScene) {
  const context = await browser.createBrowserContext();
  const tab = await Tab.open(context, `${pageUrl}#party`, { game });
  await tab.upload(writeLargeScene(largeScene));
  await tab.tapEach("Replace the party and scene", "Dismiss");
  await tab.goTo("#scene");
  const times = SCENE_TAPS.map(() => []);
  for (let round = 0; round < 7; round++) {
    for (const [index, [, selector, label]] of SCENE_TAPS.entries()) {
      await sleep(DOUBLE_TAP_WAIT_MS);
      times[index].push(await tab.page.evaluate(timeSceneTap, selector, label));
    }
  }
  for (const [index, [name]] of SCENE_TAPS.entries()) {
    printResult(`${game}, a scene of 30: ${name}`, median(times[index]));
  }
  await context.close();
}

function writeRosterOfTen() {
  const [heading, ...rows] = readFileSync(fixturePath("party.csv"), "utf8").trim().split("\n");
  const casters = rows.filter((row) => /Vampire|Sorcerer|Mage|Psychic/.test(row));
  // The digit before each row makes its name unique.
  const ten = Array.from(
    { length: 10 },
    (_, index) => `${index}${casters[index % casters.length]}`,
  );
  return writeTempFile("ten.csv", [heading, ...ten].join("\n"));
}

async function benchmarkOpening(browser, pageUrl, label, options) {
  const times = [];
  for (let round = 0; round < 7; round++) {
    const context = await browser.createBrowserContext();
    const tab = await Tab.open(context, pageUrl, options);
    times.push(await tab.page.evaluate(() => window.firstAnswerTime));
    await context.close();
  }
  printResult(label, median(times));
}

/** Times a later visit by someone who has house rules, 30 characters and a scene in storage. */
async function benchmarkReturning(browser, pageUrl) {
  const context = await browser.createBrowserContext();
  const firstVisit = await Tab.open(context, `${pageUrl}#party`, { game: "modern-nights" });
  await firstVisit.upload(writeLargeScene(LARGE_SCENES["modern-nights"]));
  await firstVisit.tapEach("Replace the party and scene", "Dismiss");
  await firstVisit.goTo("#design");
  const rules = "extends = 'modern-nights'\naction.mage.counter.difficulty = 6\n";
  await firstVisit.upload(writeTempFile("ours.toml", rules));
  await firstVisit.tap("Play by these rules");
  const stored = await firstVisit.page.evaluate(() => JSON.stringify({ ...localStorage }));
  await context.close();

  // A new context has none of the caches that the first visit filled.
  const beforeLoad = `Object.assign(localStorage, ${stored}); (${installAnswerTimer})();`;
  await benchmarkOpening(browser, pageUrl, "the first answer, with stored work", { beforeLoad });
}

/** Times a first visit to an address that asks a question, for which no game has to be chosen. */
async function benchmarkAddress(browser, pageUrl) {
  const address = pageUrl + questionHash("counter --pool 6 --spell 3");
  const options = { beforeLoad: installAnswerTimer, game: null };
  await benchmarkOpening(browser, address, "the first answer, from an address", options);
}

async function benchmarkQuestionEdits(tab) {
  for (const [line, fieldName] of EDITED_QUESTIONS) {
    await tab.goTo(questionHash(line));
    const times = [];
    for (let round = 0; round < 15; round++) {
      // Nobody in the party could stop a very strong spell, and then there would be no figure.
      const value = fieldName === "spell" ? 3 + (round % 2) : 9 + round;
      times.push(await tab.page.evaluate(timeFieldEdit, fieldName, value));
      await tab.waitUntilIdle();
    }
    printResult(line, median(times));
  }
}

async function benchmarkRuleEdits(tab) {
  await tab.goTo("#design");
  await tab.upload(fixturePath("../0.2.0/design.json"));
  const tapTimes = [];
  for (let round = 0; round < 8; round++) {
    // A tap that comes sooner would be taken for a double one.
    await sleep(DOUBLE_TAP_WAIT_MS);
    tapTimes.push(await tab.page.evaluate(timeRecipeTap));
  }
  printResult("a recipe: the gallery, the pinned chart and all that changed", median(tapTimes));
  for (const key of EDITED_RULES) {
    await tab.fill({ search: key.replaceAll(".", " ") });
    const times = [];
    for (let round = 0; round < 8; round++) {
      times.push(await tab.page.evaluate(timeRuleEdit, key, 2 + (round % 4)));
      await tab.waitUntilIdle();
    }
    printResult(`${key}: the pinned chart, the claims and all that changed`, median(times));
  }
}

async function benchmarkFights(tab) {
  await tab.goTo("#fights");
  for (const starter of ["encounter", "modern-encounter"]) {
    const fileName = `${starter}.toml`;
    await tab.upload(writeTempFile(fileName, spellodds("example", starter).stdout));
    await tab.fill({ trials: FIGHT_TRIALS });
    const ratios = [];
    for (let round = 0; round < 3; round++) {
      const start = performance.now();
      spellodds("encounter", fileName, "--trials", FIGHT_TRIALS, "--threads", "1");
      const nativeMs = performance.now() - start;
      const pageMs = await tab.page.evaluate(timeFight);
      ratios.push(nativeMs / pageMs);
    }
    printResult(`${starter}: the page's speed, in % of one native thread's`, 100 * median(ratios));
  }
}

const pageUrl = writeReport("ten", "--roster", writeRosterOfTen());
const browser = await launchBrowser();
await benchmarkOpening(browser, pageUrl, "the first answer, with a tap to choose the game", {
  beforeLoad: installAnswerTimer,
});
await benchmarkReturning(browser, pageUrl);
await benchmarkAddress(browser, pageUrl);
const tab = await Tab.open(browser, pageUrl, { beforeLoad: installAnswerTimer });
await benchmarkQuestionEdits(tab);
await benchmarkRuleEdits(tab);
await benchmarkFights(tab);
for (const [game, largeScene] of Object.entries(LARGE_SCENES)) {
  await benchmarkScene(browser, pageUrl, game, largeScene);
}
await browser.close();
