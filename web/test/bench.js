// How long the page takes to answer: from opening it, and from each later edit. Medians, in ms.
// Its fights are timed against the command's, so set SPELLODDS to a release build.

import { readFileSync } from "node:fs";

import { Tab, ask, data, launch, report, spellodds, write } from "./desk.js";

const LATER = [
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

const FIGHTS = "300000";

const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];

/** Resolves when a figure is on show and nothing is being worked out. */
function watch() {
  window.answered = (isNew = () => true) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".answer[aria-busy=false] [data-metric]") || !isNew()) return;
        watcher.disconnect();
        // Asking for a size makes the browser lay the answer out.
        document.querySelector(".answer").getBoundingClientRect();
        resolve(performance.now());
      });
      watcher.observe(document, { subtree: true, childList: true, attributes: true });
    });
  window.first = window.answered();
}

async function edit(name, value) {
  const [field, figures] = [
    document.querySelector(`[name=${name}]`),
    () => document.querySelector(".figures").innerHTML,
  ];
  const before = figures();
  const [done, start] = [window.answered(() => figures() !== before), performance.now()];
  field.value = value;
  field.dispatchEvent(new Event("input"));
  return (await done) - start;
}

/** Until the first pinned chart is drawn anew, and until every answer is. */
function editRule(name, value) {
  const drawn = () => [...document.querySelectorAll(".figures")].map((part) => part.innerHTML);
  const [field, before, start] = [
    document.querySelector(`[name="${name}"]`),
    drawn(),
    performance.now(),
  ];
  const times = [];
  return new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      const now = drawn();
      document.body.getBoundingClientRect();
      if (document.querySelector(".pin .answer[aria-busy=false]") && now[0] !== before[0])
        times[0] ??= performance.now() - start;
      if (now.at(-1) === before.at(-1) || document.querySelector("[aria-busy=true]")) return;
      watcher.disconnect();
      resolve([times[0] ?? performance.now() - start, performance.now() - start]);
    });
    watcher.observe(document, { subtree: true, childList: true, attributes: true });
    field.value = value;
    field.dispatchEvent(new Event("input"));
  });
}

async function play() {
  const [old, start] = [document.querySelector(".run"), performance.now()];
  document.querySelector(".play .main").click();
  while (document.querySelector(".run") === old || !document.querySelector(".run .figures")) {
    await new Promise((resume) => setTimeout(resume, 20));
  }
  return performance.now() - start;
}

const [heading, ...rows] = readFileSync(data("party.csv"), "utf8").trim().split("\n");
const able = rows.filter((row) => /Vampire|Sorcerer|Mage|Psychic/.test(row));
const ten = Array.from({ length: 10 }, (_, place) => `${place}${able[place % able.length]}`);
const page = report("ten", "--roster", write("ten.csv", [heading, ...ten].join("\n")));
const browser = await launch();
const times = {};
const firsts = [];
for (let opening = 0; opening < 7; opening++) {
  const context = await browser.createBrowserContext();
  firsts.push(
    await (await Tab.open(context, page, { before: watch })).page.evaluate(() => window.first),
  );
  await context.close();
}
times["the first answer"] = median(firsts);
const tab = await Tab.open(browser, page, { before: watch });
for (const [line, name] of LATER) {
  await tab.go(ask(line));
  const each = [];
  for (let turn = 0; turn < 15; turn++) {
    each.push(await tab.page.evaluate(edit, name, 9 + turn));
    await tab.settled();
  }
  times[line] = median(each);
}
await tab.go("#design");
await tab.upload(data("../0.2.0/design.json"));
for (const name of ["action.mage.counter.difficulty", "dice.max-difficulty"]) {
  await tab.fill({ search: name.replaceAll(".", " ") });
  const each = [];
  for (let turn = 0; turn < 8; turn++) {
    each.push(await tab.page.evaluate(editRule, name, 2 + (turn % 4)));
    await tab.settled();
  }
  times[`${name}: the pinned chart`] = median(each.map(([chart]) => chart));
  times[`${name}: the claims and all that changed too`] = median(each.map(([, all]) => all));
}
await tab.go("#fights");
for (const starter of ["encounter", "modern-encounter"]) {
  await tab.upload(write(`${starter}.toml`, spellodds("example", starter).stdout));
  await tab.fill({ trials: FIGHTS });
  const ratios = [];
  for (let turn = 0; turn < 3; turn++) {
    const start = performance.now();
    spellodds("encounter", `${starter}.toml`, "--trials", FIGHTS, "--threads", "1");
    ratios.push((performance.now() - start) / (await tab.page.evaluate(play)));
  }
  times[`${starter}: the page's speed, in % of one native thread's`] = 100 * median(ratios);
}
await browser.close();
for (const [what, time] of Object.entries(times)) console.log(time.toFixed(0).padStart(5), what);
