// Takes a tab through every view of the page, yielding the name of each once it is shown.

import { questionHash } from "./browser.js";
import { fixturePath } from "./command-line.js";

const QUESTIONS = {
  roll: "roll --pool 6",
  refusal: "counter --action vampire --pool 6 --against Majesty",
  strip: "strip --pool 8 --effect 'Stone Skin:4' --effect Hex:area:harmful --casts 2",
  counter:
    "counter --action vampire-countermagic --pool 6 --against Majesty --helper mage:3 --explain",
  suppress: "suppress --pool 6 --item potion",
  unweave: "unweave --pool 7 --willpower 6 --spell 4 --level 3 --spend 2 --budget 5",
  contest: "contest --rules v5 --pool 6 --rival-pool 5",
  sweep: "counter --pool 1..12 --spell 1..8",
  party: "options --against 'Forces 3' --spell 2",
  caster: "options --caster Hermetic --spell 2",
};

/** The tab must show a first run. */
export async function* tourAllViews(tab) {
  await tab.tap("Just the dice");
  yield "first run";
  await tab.tapEach("Run a fight", "Dismiss");
  yield* tourScene(tab);
  yield* tourParty(tab);
  yield* tourQuestions(tab);
  yield* tourDesignViews(tab);
  await tab.goTo("#report");
  yield "tables";
  await tab.tapInGameMenu();
  yield "game menu";
  await tab.tap("Bring something back");
  yield "removed things";
}

async function* tourScene(tab) {
  yield "scene";
  await tab.tapEach("Dominate 3", "Adept", "Harmful");
  yield "spell";
  await tab.tapKey("2");
  await tab.tapEach("Modifiers", "Roll it");
  yield "counter";
  await tab.tapAfterPause("Let it land");
  await tab.tap("Ward");
  await tab.tapKey("2");
  yield "unweaving";
  await tab.tapEach("Close", "Log");
  yield "log";
  await tab.tapEach("Close", "Adept");
  yield "combatant";
  await tab.tap("Note an effect");
  yield "effect";
  await tab.tap("Cancel");
}

async function* tourParty(tab) {
  await tab.goTo("#party");
  yield "sheets";
  await tab.tap("Edit Warlock");
  yield "character";
  await tab.tapEach("Cancel", "Print the cards");
  await tab.page.waitForSelector("iframe");
  yield "cards";
  await tab.tap("Close");
  await tab.upload(fixturePath("party.csv"));
  yield "roster";
  await tab.tapEach("Replace the party", "Dismiss");
  await tab.tap("Prepare");
  yield "prepare";
}

async function* tourQuestions(tab) {
  await tab.tap("Odds");
  await tab.tapEach("Roll it", "Chart");
  yield "opening";
  for (const [name, line] of Object.entries(QUESTIONS)) {
    await tab.goTo(questionHash(line));
    yield name;
  }
}

async function* tourDesignViews(tab) {
  await tab.goTo("#design");
  yield "recipes";
  await tab.tap("Invent a game");
  yield "new game";
  await tab.tap("Cancel");
  await tab.upload(fixturePath("../0.2.0/design.json"));
  await tab.tap("Dismiss");
  await tab.tapEach("All rules", "Actions", "Mage");
  yield "rules";
  await tab.tap("Add an action");
  yield "new action";
  await tab.tap("Cancel");
  await tab.tap("Change the chart");
  yield "chart";
  await tab.tap("Cancel");
  await tab.fill({ "action.mage.counter.difficulty": "66" });
  await tab.tap("Text");
  yield "mistake";
  await tab.tap("Undo");
  await tab.goTo("#targets");
  await tab.tap("1. Mages lead");
  await tab.tap("Tune");
  yield "targets";
  await tab.goTo("#prices");
  yield "prices";
  await tab.goTo("#fights");
  await tab.tapEach("Side 2", "Mage", "1. React");
  await tab.fill({ trials: "1000" });
  await tab.tap("Run");
  await tab.tap("Tell it");
  yield "fights";
  await tab.goTo("#publish");
  await tab.tap("Copy a link");
  yield "publish";
  const link = await tab.inputValue(".copied textarea");
  await tab.goTo(link);
  yield "link";
  await tab.goTo(questionHash("solve --for pool --goal 75% counter --spell 2"));
  yield "solve";
}
