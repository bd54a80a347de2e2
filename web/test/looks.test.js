// The page on a phone, to a screen reader, and on paper.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";

import axe from "axe-core";

import { Tab, data, isFirefox, launch, report, root, visit, write } from "./desk.js";
import { designViews, views } from "./views.js";

const [browser, page] = [await launch(), report("party", "--roster", data("party.csv"))];
after(() => browser.close());
const inChromium = { skip: isFirefox && "Firefox cannot be told to do this" };

const scheme = (tab, value) =>
  tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);

function smallTargets() {
  const targets = document.querySelectorAll(
    "#app :is(a, button, select, summary, .switch, input:not([type]))",
  );
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 40;
  return [...targets]
    .filter((target) => isSmall(target.getBoundingClientRect()))
    .map((target) => target.outerHTML);
}

function spill() {
  const boxes = [document.documentElement, ...document.querySelectorAll("dialog")];
  return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
}

async function violations(tab, within, runOnly) {
  if (await tab.page.evaluate(() => !window.axe)) await tab.page.evaluate(axe.source);
  const options = { iframes: false, resultTypes: ["violations"], runOnly };
  const run = async (within, options) =>
    (await window.axe.run(within, options)).violations.map(
      ({ id, nodes }) => `${id}: ${nodes[0].html}`,
    );
  return tab.page.evaluate(run, within, options);
}

test("every view fits 320 px, with large targets, and no axe violation in light or dark", async (t) => {
  const tab = await visit(t, browser, page, { width: 320 });
  assert.equal(await tab.page.evaluate(() => innerWidth), 320);
  const both = async function* () {
    yield* views(tab);
    yield* designViews(tab);
  };
  for await (const view of both()) {
    await tab.page.$$eval("#app details", (all) => all.forEach((fold) => (fold.open = true)));
    assert.equal(await tab.page.evaluate(spill), 0, view);
    assert.deepEqual(await tab.page.evaluate(smallTargets), [], view);
    // The markup is the same in both browsers, and axe is slow.
    if (isFirefox) continue;
    const within = view === "opening" ? "html" : "#app";
    await scheme(tab, "dark");
    assert.deepEqual(await violations(tab, within, ["color-contrast"]), [], view);
    await scheme(tab, "light");
    assert.deepEqual(await violations(tab, within), [], view);
  }
});

test("a wide table keeps its first column, and charts turn dark", inChromium, async (t) => {
  const tab = await visit(t, browser, page, { width: 320 });
  const moves = await tab.page.$$eval("#report .scroll:has(table)", (all) => {
    all.forEach((box) => box.closest("details")?.setAttribute("open", ""));
    const box = all.find((box) => box.scrollWidth > box.clientWidth + 50);
    const lefts = () =>
      [...box.querySelector("tbody tr").cells].map((cell) => cell.getBoundingClientRect().left);
    const before = lefts();
    box.scrollLeft = 50;
    return lefts().map((left, place) => left - before[place]);
  });
  assert.deepEqual([moves[0], moves.at(-1)], [0, -50]);
  await scheme(tab, "dark");
  assert.match(
    await tab.page.$eval(".chart svg", (chart) => getComputedStyle(chart).filter),
    /invert/,
  );
});

test("the keyboard opens a form and comes back to where it was", async (t) => {
  const tab = await visit(t, browser, `${page}#scene`);
  await (await tab.control("Add a combatant")).press("Enter");
  await tab.page.waitForSelector("dialog[open]");
  await tab.page.keyboard.type("Ogre\n");
  await tab.shows(/Ogre/, ".cards");
  assert.equal(await tab.page.evaluate(() => document.activeElement.innerText), "Add a combatant");
});

test("without scripts, the report is still there", inChromium, async () => {
  const tab = Object.assign(new Tab(), { page: await browser.newPage() });
  await tab.page.setJavaScriptEnabled(false);
  await tab.page.goto(page);
  assert.match(await tab.text("main"), /With scripts on[^]*Botch rate[^]*\d%/);
});

test("the page stays under 3 MB", () => {
  assert.ok(statSync(fileURLToPath(page)).size < 3e6);
});

test("each GM screen prints on exactly one page", inChromium, async () => {
  write("house.toml", readFileSync(`${root}/src/cli/starters/house-rules.toml`));
  const house = new URL("screen-house.html", report("house", "--rules", "house.toml"));
  const shipped = ["scarterra", "modern-nights"].map(
    (game) => new URL(`screen-${game}.html`, page),
  );
  const sheet = await browser.newPage();
  for (const { href } of [...shipped, house]) {
    await sheet.goto(href);
    for (const format of ["A4", "Letter"]) {
      const pdf = Buffer.from(await sheet.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type\s*\/Page\b/g).length, 1, `${href} on ${format}`);
    }
  }
});
