// The page on a phone, to a screen reader, and without scripts.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { after, test } from "node:test";

import axe from "axe-core";

import { Tab, isFirefox, launchBrowser, openTab } from "./browser.js";
import { writeReport } from "./command-line.js";
import { tourAllViews } from "./view-tour.js";

const browser = await launchBrowser();
const pageUrl = writeReport("plain");
after(() => browser.close());
const chromiumOnly = { skip: isFirefox && "Firefox cannot be told to do this" };

const setColorScheme = (tab, value) =>
  tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);

function findSmallTapTargets() {
  const targets = document.querySelectorAll(
    "#app :is(a, button, select, summary, .switch, input:not([type]))",
  );
  const isSmall = ({ width, height }) => width > 0 && Math.min(width, height) < 40;
  return [...targets]
    .filter((target) => isSmall(target.getBoundingClientRect()))
    .map((target) => target.outerHTML);
}

/** Runs in the page. It returns by how many pixels the page or a dialog is too wide. */
function horizontalOverflow() {
  const boxes = [document.documentElement, ...document.querySelectorAll("dialog")];
  return Math.max(...boxes.map((box) => box.scrollWidth - box.clientWidth));
}

/** Returns what axe finds wrong within `selector`, by the rules `runOnly` or else by all. */
async function axeViolations(tab, selector, runOnly) {
  const hasAxe = await tab.page.evaluate(() => Boolean(window.axe));
  if (!hasAxe) await tab.page.evaluate(axe.source);
  const options = { iframes: false, resultTypes: ["violations"], runOnly };
  const runAxe = async (selector, options) => {
    const { violations } = await window.axe.run(selector, options);
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
  };
  return tab.page.evaluate(runAxe, selector, options);
}

/** Doubles the size of all text, as a browser's own setting does, or puts it back. */
function setLargeText(tab, isLarge) {
  const setSize = (size) => (document.documentElement.style.fontSize = size);
  return tab.page.evaluate(setSize, isLarge ? "200%" : "");
}

test("every view fits 320 px, with large text too, and has no axe violation in light or dark", async (t) => {
  const tab = await openTab(t, browser, pageUrl, { width: 320, game: null });
  assert.equal(await tab.page.evaluate(() => innerWidth), 320);
  const faults = [];
  for await (const view of tourAllViews(tab)) {
    await tab.page.$$eval("#app details", (folds) => {
      for (const fold of folds) fold.open = true;
    });
    await tab.waitUntilIdle();
    const found = await tab.page.evaluate(findSmallTapTargets);
    if (await tab.page.evaluate(horizontalOverflow)) found.push("it scrolls sideways");
    // The markup is the same in both browsers, and axe is slow.
    if (!isFirefox) {
      await setColorScheme(tab, "dark");
      found.push(...(await axeViolations(tab, "html", ["color-contrast"])));
      await setColorScheme(tab, "light");
    }
    await setLargeText(tab, true);
    await tab.waitUntilIdle();
    if (await tab.page.evaluate(horizontalOverflow)) found.push("large text scrolls sideways");
    if (!isFirefox) found.push(...(await axeViolations(tab, "html")));
    await setLargeText(tab, false);
    await tab.waitUntilIdle();
    faults.push(...found.map((fault) => `${view}: ${fault}`));
  }
  assert.deepEqual(faults, []);
});

test("a wide table keeps its first column, and charts turn dark", chromiumOnly, async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#report/magic`, { width: 320 });
  const cellShifts = await tab.page.$$eval("#app .scroll:has(table)", (boxes) => {
    for (const box of boxes) box.closest("details")?.setAttribute("open", "");
    const wideBox = boxes.find((box) => box.scrollWidth > box.clientWidth + 50);
    const cells = [...wideBox.querySelector("tbody tr").cells];
    const leftEdges = () => cells.map((cell) => cell.getBoundingClientRect().left);
    const edgesBefore = leftEdges();
    wideBox.scrollLeft = 50;
    return leftEdges().map((left, index) => left - edgesBefore[index]);
  });
  assert.equal(cellShifts[0], 0);
  assert.equal(cellShifts.at(-1), -50);
  const inkOfChart = () =>
    tab.page.$eval("#app .chart text", (text) => getComputedStyle(text).fill);
  const lightInk = await inkOfChart();
  await setColorScheme(tab, "dark");
  assert.notEqual(await inkOfChart(), lightInk);
});

test("the keyboard opens a form and comes back to where it was", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#scene`);
  const button = await tab.findControl("Add someone");
  await button.press("Enter");
  await tab.page.waitForSelector("dialog[open] [name=name]");
  await tab.page.keyboard.type("Ogre\n");
  await tab.assertShows(/Ogre/, ".scene-view");
  assert.equal(await tab.page.evaluate(() => document.activeElement.innerText), "Add someone");
});

test("without scripts, the report is still there", chromiumOnly, async () => {
  const tab = new Tab(await browser.newPage(), browser);
  await tab.page.setJavaScriptEnabled(false);
  await tab.page.goto(pageUrl);
  assert.match(await tab.text("main"), /script[^]*Botch rate[^]*\d%/);
});

test("the page stays under 3.5 MB", () => {
  assert.ok(statSync(fileURLToPath(pageUrl)).size < 3.5e6);
});
