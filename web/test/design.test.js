// A designer's whole journeys, and the same files on the command line.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  Tab,
  ask,
  close,
  data,
  desk,
  exact,
  launch,
  report,
  spellodds,
  visit,
  write,
} from "./desk.js";

const [browser, page] = [await launch(), report("party", "--roster", data("party.csv"))];
after(() => browser.close());

const KEY = "action.mage.counter.difficulty";
const COUNTER = "counter --action mage --pool 4 --spell 2";
const stored = (tab) => tab.page.evaluate(() => localStorage.getItem("spellodds-design"));
const value = (tab, name) => tab.page.$eval(`[name="${name}"]`, ({ value }) => value);
const csv = (line) => spellodds(...line.split(" "), "--format", "csv").stdout;

async function taps(tab, ...all) {
  for (const words of all) await tab.tap(words);
}

async function start(tab, view, words, values) {
  await tab.go(view);
  await tab.tap(words);
  await tab.fill(values);
  await taps(tab, "Start", "Dismiss");
}

/** Opens the fold of the last answer, and presses one of its buttons. */
async function share(tab, act) {
  await tab.page.$$eval(".share", (all) =>
    all.forEach((fold) => (fold.open = fold === all.at(-1))),
  );
  return act();
}

for (const width of [390, 1200]) {
  test(`at ${width} px, a rule is changed, tuned, played and published`, async (t) => {
    const tab = await visit(t, browser, page, { width });
    await start(tab, "#design", "New house rules", { from: "modern-nights", name: "Ours" });
    await tab.shows(/No rule differs/);
    await tab.tap("Text");
    await tab.page.$eval("[name=text]", (area) => (area.focus(), area.setSelectionRange(1e3, 1e3)));
    await tab.page.keyboard.type("spend.max = 2 # Why");
    await tab.tap("Form");
    await tab.fill({ search: "mage diff", [KEY]: "66" });
    await tab.shows(/from 2 to 15/, ".entry.wrong");
    assert.equal(await value(tab, KEY), "66");
    assert.equal(await tab.page.$(".answer svg, .answer table"), null);
    await tab.fill({ [KEY]: "6" });
    await tab.shows(/Was: 7[^]*2 rules differ[^]*Largest gain: .* for Mage[^]*Mage \(before\)/);

    await start(tab, "#targets", "New targets", {});
    await tab.shows(/1 of 1 claim failed/);
    await tab.tap("Add an order");
    await tab.page.select("[name=action]", "mage");
    await tab.settled();
    await tab.fill({ action: "sorcerer", pool: "12" });
    await tab.tap("1. Roll");
    await tab.press("Remove: 1.");
    await tab.shows(/1 of 1 claim failed/);
    await tab.fill({ [KEY]: true });
    await taps(tab, "Tune", "Apply 1", "Dismiss");
    await tab.shows(/Every claim holds/);
    const audit = await share(tab, () => tab.saved("Save as CSV"));

    await start(tab, "#fights", "New fight", {});
    await taps(tab, "Coterie", "Warlock", "2. Unweave");
    await tab.press("Move up: 2. Unweave");
    await tab.fill({ "side.1.combatant.1.vitae": "5", trials: "2000", seed: "7" });
    await tab.tap("Run");
    await tab.shows(/won \d+%[^]*Uptime of each effect/);
    const fight = await share(tab, () => tab.saved("Save as CSV"));
    await tab.tap("Tell it");
    await tab.shows(/Round 1[^]*The score is/, ".story");

    await tab.go("#publish");
    await tab.reload();
    for (const name of ["ours.toml", "targets.toml", "fight.toml"])
      write(name, await tab.saved(`Save ${name}`));
    assert.match(readFileSync(`${desk}/ours.toml`, "utf8"), /max = 2 # Why[^]*difficulty = [45]/);
    assert.match(
      readFileSync(`${desk}/fight.toml`, "utf8"),
      /# Not rolled[^]*vitae = 5[^]*"unweave"[^]*"react"/,
    );
    assert.equal(fight, csv("encounter fight.toml --trials 2000 --seed 7"));
    const figures = (text) => text.slice(text.lastIndexOf(",pass,"));
    assert.match(audit, /,pass,ours,/);
    assert.equal(figures(audit), figures(csv("audit targets.toml")));
  });
}

test("a link and a table's page give a reader the same figures, and replace nothing", async (t) => {
  const rules = (difficulty) =>
    write("house.toml", `extends = "modern-nights"\ntitle = "<b>Ours"\n${KEY} = ${difficulty}\n`);
  const [reader, author] = [
    await visit(t, browser, `${page}#design`),
    await visit(t, browser, `${page}#design`),
  ];
  await author.upload(rules(4));
  const expected = exact(`${COUNTER} --rules house.toml`, "stopped");
  await author.go(ask(`${COUNTER} --rules house.toml`));
  await share(author, () => author.tap("Copy a link"));
  const link = await author.page.$eval(".copied textarea", ({ value }) => value);
  await author.go("#publish");
  const table = write("table.html", await author.saved("Save a page for my table"));

  await reader.page.bringToFront();
  await reader.upload(rules(9));
  const own = await stored(reader);
  await reader.go(new URL(link).hash);
  await reader.reload();
  close(await reader.figure("stopped"), expected);
  assert.equal(await stored(reader), own);
  await reader.tap("Keep a copy");
  await reader.shows(/Your own house.toml is as it was/);
  assert.deepEqual(JSON.parse(await stored(reader)).files[0], JSON.parse(own).files[0]);
  await reader.go(new URL(link).hash.replace(/....&ask/, "&ask"));
  await reader.shows(/missing or garbled/);

  const gm = await visit(t, browser, pathToFileURL(table).href + ask(COUNTER));
  close(await gm.figure("stopped"), expected);
  await gm.shows(/GM screen: <b>Ours[^]*Character cards[^]*goes from 7 to 4/, "#report");
  assert.equal(await gm.page.$("#report a:not([href^='#'])"), null);
  assert.ok(readFileSync(table).length < 3e6);
  await gm.go("#party");
  await gm.shows(/Hermetic/);
});

test("studies, tables and charts are those of the command line", async (t) => {
  const tab = await visit(t, browser, page + ask(COUNTER));
  for (const [words, shown] of [
    ["Solve", /dice/],
    ["Parity", /Mage/],
    ["Sensitivity", /die/],
    ["Compare", /Change/],
  ]) {
    await tab.page.$$eval(".answer > .fold", (all) => all.forEach((fold) => (fold.open = true)));
    await tab.tap(words);
    await tab.shows(shown, ".answer");
    const line = decodeURIComponent(new URL(tab.page.url()).hash.slice("#ask=".length));
    assert.equal(await share(tab, () => tab.saved("Save as CSV")), csv(line), line);
  }
  const line = "compare v20 v20 --set dice.again=10 roll --pool 3..5 --metric mean";
  await tab.go(ask(line));
  close(
    await tab.figure("mean"),
    exact("roll --pool 3 --set dice.again=10", "mean") - exact("roll --pool 3", "mean"),
  );
  await share(tab, () => tab.fill({ table: "0" }));
  for (const format of ["MediaWiki", "Markdown"]) {
    await tab.tap(`Copy as ${format}`);
    const [table] = (await tab.page.$eval(".copied textarea", ({ value }) => value)).match(
      /^\{?\|[^]*[|}]$/m,
    );
    assert.ok(spellodds(...line.split(" "), "--format", format).stdout.includes(table), table);
  }
  spellodds(...line.split(" "), "--chart", "chart.svg");
  const svg = await tab.saved("Save as SVG");
  assert.equal(svg, readFileSync(`${desk}/chart.svg`, "utf8"));
  assert.equal(await tab.saved("Save as PNG"), `${2 * svg.match(/width="(\d+)/)[1]} px`);
});

test("a long fight is cancelled, plans are compared, and the best tactics are taken up", async (t) => {
  const tab = await visit(t, browser, page);
  await start(tab, "#fights", "New fight", { from: "the party" });
  await tab.fill({ trials: "1e8" });
  await (await tab.control("Run")).click();
  await tab.page.waitForSelector("progress[value]");
  await tab.tap("Cancel");
  await tab.shows(/Cancelled/);
  await tab.upload(
    write(
      "duel.toml",
      JSON.parse(readFileSync(data("../0.2.0/design.json")))
        .files[2].text.replace("house.toml", "modern-nights")
        .replace(/"mage" }]/, '"mage", least = 5 }]\neffects = ["Shield:1"]'),
    ),
  );
  await tab.fill({ trials: "1000", "best-tactics": "Mage" });
  await taps(tab, "Dismiss", "Compare");
  await tab.shows(/From duel.toml to fight.toml/);
  await taps(tab, "Search", "Apply 1");
  assert.doesNotMatch(await stored(tab), /least = 5/);
  await tab.shows(/changed since it was last run/);
});

test("the designer's files have the party's promises: another tab and a newer page lose nothing", async (t) => {
  const first = await visit(t, browser, `${page}#design`);
  await first.upload(data("../0.2.0/design.json"));
  const second = await Tab.open(first.context, `${page}#design`);
  await second.tap("Unpin");
  await first.page.bringToFront();
  await first.shows(/Another tab has changed the stored rulebooks/, ".trouble");
  await first.page.evaluate(() => localStorage.setItem("spellodds-design", '{"format":2}'));
  await first.reload();
  await first.shows(/format 2/, ".trouble");
  await first.upload(data("gritty.toml"));
  assert.equal(await stored(first), '{"format":2}');
});
