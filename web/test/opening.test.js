// How the page opens: what waits until after the first answer, and what is left if it cannot start.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { Tab, launchBrowser, openTab, questionHash } from "./browser.js";
import { assertClose, exactValue, writeReport, writeTempFile } from "./command-line.js";

const WRITTEN_REPORT = /GM screen[^]*Botch rate[^]*Remove Curse.*\t–\t/;

const browser = await launchBrowser();
const pageUrl = writeReport("opening");
after(() => browser.close());

/** Writes a copy of the page with the first match of `pattern` replaced, and returns its URL. */
function writeChangedPage(name, pattern, replacement) {
  const html = readFileSync(new URL(pageUrl), "utf8");
  assert.match(html, pattern);
  return pathToFileURL(writeTempFile(name, html.replace(pattern, replacement))).href;
}

/** Opens a tab without waiting for the app, which may be busy or may never start. */
async function loadTab(t, url, beforeLoad) {
  const context = await browser.createBrowserContext();
  t.after(() => context.close());
  const tab = new Tab(await context.newPage(), context);
  if (beforeLoad) await tab.page.evaluateOnNewDocument(beforeLoad);
  await tab.page.goto(url);
  return tab;
}

/** Runs in the page. For each worker, `window.workerStarts` tells whether an answer came before it. */
function recordWorkerStarts() {
  window.workerStarts = [];
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.workerStarts.push(document.querySelector("#app [data-metric]") !== null);
    }
  };
}

test("one worker gives the first answer, and the second starts unasked after it", async (t) => {
  const line = "roll --pool 7";
  const options = { beforeLoad: recordWorkerStarts, game: null };
  const tab = await openTab(t, browser, pageUrl + questionHash(line), options);
  assertClose(await tab.figure("botch"), exactValue(line, "botch"));
  assert.equal(await tab.page.$("#report, iframe"), null);
  await tab.fill({ pool: 4 });
  assertClose(await tab.figure("botch"), exactValue("roll --pool 4", "botch"));
  assert.equal(await tab.page.evaluate(() => window.workerStarts.join()), "false,true");

  const firstRun = await openTab(t, browser, pageUrl, options);
  await firstRun.page.waitForFunction(() => window.workerStarts.length === 2, { polling: 20 });
});

test("a long first answer can be cancelled, and holds up no form", async (t) => {
  const longQuestion = pageUrl + questionHash("roll --pool 30 --trials 1e11");
  const cancelled = await loadTab(t, longQuestion);
  await cancelled.page.waitForSelector("progress[value]");
  await cancelled.tap("Cancel");
  await cancelled.assertShows(/Cancelled/);
  await cancelled.goTo(questionHash("roll --pool 4"));
  assertClose(await cancelled.figure("botch"), exactValue("roll --pool 4", "botch"));

  // The long job goes on until the next view is drawn, which needs a form.
  const left = await loadTab(t, longQuestion);
  await left.page.waitForSelector("progress[value]");
  await left.setHash("#party");
  await left.assertShows(/Add a character/);
});

test("an address of the written report opens the page at its chapter", async (t) => {
  const tab = await openTab(t, browser, `${pageUrl}#scarterra`, { game: null });
  await tab.assertShows(/Remove Curse.*\t–\t/, ".report-view");
});

test("the report is shown where a host forbids scripts", async (t) => {
  const url = writeChangedPage("forbidden.html", /script-src [^;]*/, "script-src 'none'");
  const tab = await loadTab(t, url);
  assert.match(await tab.text("body"), WRITTEN_REPORT);
});

test("the report is shown once in a browser that cannot unzip the engine", async (t) => {
  const tab = await loadTab(t, pageUrl, () => {
    delete window.DecompressionStream;
  });
  await tab.assertShows(WRITTEN_REPORT, "body");
  assert.equal((await tab.page.$$("#report")).length, 1);
});

test("the report is shown under a message if a piece of the engine is missing", async (t) => {
  const piece = /<script type="application\/gzip">[^<]*<\/script>(?=<\/div>)/;
  const tab = await loadTab(t, writeChangedPage("damaged.html", piece, ""));
  await tab.assertShows(/cannot start the page's engine/);
  assert.match(await tab.text("body"), WRITTEN_REPORT);
});
