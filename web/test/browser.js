// Launches Chromium, or Firefox if BROWSER=firefox is set, and drives the page in its tabs.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import puppeteer from "puppeteer-core";

export const isFirefox = process.env.BROWSER === "firefox";

/** It is a little longer than the time within which the page ignores a second tap. */
export const DOUBLE_TAP_WAIT_MS = 550;

const DEFAULT_GAME = "modern-nights";
/** One of these is there once the script has drawn the page. */
const DRAWN = ".dock, .first-run, #app > .problem";

const FIREFOX_PREFERENCES = {
  // Puppeteer lets a page on disk read other files, which a user's Firefox does not.
  "security.fileuri.strict_origin_policy": true,
};

function findProgram(names) {
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return paths.find(existsSync);
}

export function launchBrowser() {
  if (isFirefox) {
    return puppeteer.launch({
      browser: "firefox",
      executablePath: findProgram(["firefox-esr", "firefox"]),
      defaultViewport: null,
      extraPrefsFirefox: FIREFOX_PREFERENCES,
    });
  }
  return puppeteer.launch({
    browser: "chrome",
    executablePath: findProgram(["chromium", "google-chrome"]),
    defaultViewport: null,
    // Containers and CI have no user namespaces for the sandbox. Only our own pages are opened.
    args: ["--no-sandbox"],
  });
}

/** Returns the part of an address, from its #, that asks this line. */
export function questionHash(line) {
  return `#ask=${encodeURIComponent(line)}`;
}

/** Runs in the page. It makes `window.savedFile` resolve to the next file that the page saves. */
function interceptDownload() {
  const readBlob = async (blob) => {
    if (blob.type !== "image/png") return blob.text();
    const { width } = await createImageBitmap(blob);
    return `${width} px`;
  };
  const createObjectURL = URL.createObjectURL;
  window.savedFile = new Promise((resolve) => {
    URL.createObjectURL = (blob) => {
      resolve(readBlob(blob));
      URL.createObjectURL = createObjectURL;
      return createObjectURL(blob);
    };
  });
  HTMLAnchorElement.prototype.click = () => {};
}

/** Runs in the page. It resolves once the page has stood still, with nothing being worked out. */
export async function becomeIdle() {
  const app = document.getElementById("app");
  let idleChecks = 0;
  while (idleChecks < 4) {
    const htmlBefore = app.innerHTML;
    await new Promise((resolve) => setTimeout(resolve, 25));
    const isBusy = app.ariaBusy === "true" || app.querySelector("[aria-busy=true]");
    const isIdle = app.innerHTML === htmlBefore && !isBusy;
    idleChecks = isIdle ? idleChecks + 1 : 0;
  }
}

/** A tab, driven by the words that a user sees. */
export class Tab {
  /** What the page has logged as an error, or thrown. */
  errors = [];

  constructor(page, context) {
    this.page = page;
    this.context = context;
  }

  /**
   * `beforeLoad` runs in the page ahead of its own script. `game` names the rules of the game to
   * play. With none, a first run chooses Modern Nights. With `null`, nothing is chosen.
   */
  static async open(context, url, { beforeLoad, width = 390, game } = {}) {
    const page = await context.newPage();
    const tab = new Tab(page, context);
    page.setDefaultTimeout(20_000);
    page.on("console", (message) => {
      if (message.type() === "error") tab.errors.push(message.text());
    });
    page.on("pageerror", (error) => tab.errors.push(error.message));
    // An older Firefox takes the size, and knows nothing of the orientation that is sent with it.
    await page
      .setViewport({ width, height: 800 })
      .catch((error) => assert.match(error.message, /Orientation/));
    if (beforeLoad) await page.evaluateOnNewDocument(beforeLoad);
    const { hash } = new URL(url);
    // An address with a question would skip the first run, so it is opened afterwards.
    await page.goto(game === null ? url : url.replace(/#.*/s, ""));
    await page.waitForSelector(DRAWN);
    if (game !== null) {
      await tab.chooseGame(game);
      if (hash) await page.evaluate((hash) => location.replace(hash), hash);
    }
    // Buttons move down as the first answers arrive, so an earlier tap could miss. One that came
    // just after the tap on a game would also be taken for a double tap.
    await Promise.all([tab.waitUntilIdle(), sleep(DOUBLE_TAP_WAIT_MS)]);
    return tab;
  }

  /** Answers a first run. If a game is open already, it gets these rules, if any are given. */
  async chooseGame(rules) {
    if (await this.page.$(".first-run")) {
      const button = `.first-run [data-rules="${rules ?? DEFAULT_GAME}"]`;
      await this.page.$eval(button, (element) => element.click());
      await this.page.waitForSelector(".dock");
    } else if (rules && !(await this.page.$(`.masthead[data-rules="${rules}"]`))) {
      await this.tapInGameMenu("Change the rules");
      await this.fill({ rules });
      await this.tap("Play by these");
      await this.page.waitForSelector(`.masthead[data-rules="${rules}"]`);
      await this.dismissNotice();
    }
  }

  /** Closes the notice of the last edit, unless it has gone by itself. */
  async dismissNotice() {
    await this.page.evaluate(() => document.querySelector(".toast [aria-label=Dismiss]")?.click());
    await this.waitUntilIdle();
  }

  /** Opens the menu under the game's name, and taps each of these in it. */
  async tapInGameMenu(...labels) {
    await this.page.$eval(".masthead h1 button", (button) => button.click());
    await this.page.waitForSelector("dialog");
    await this.tapEach(...labels);
  }

  /** Waits until the page has stood still, with nothing being worked out. */
  waitUntilIdle() {
    return this.page.evaluate(becomeIdle);
  }

  text(selector = "#app") {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  inputValue(selector) {
    return this.page.$eval(selector, (input) => input.value);
  }

  /** Waits for the element's text to match, and fails if it never does. */
  async assertShows(pattern, selector = "#app") {
    const matches = (source, selector) =>
      new RegExp(source).test(document.querySelector(selector)?.innerText ?? "");
    try {
      await this.page.waitForFunction(matches, { polling: 20 }, pattern.source, selector);
    } catch {
      // This fails with the text that is there, which tells more than a timeout.
      assert.match(await this.text(selector), pattern);
    }
  }

  /** Scrolls to the first visible link or button whose label starts with `label`, and returns it. */
  async findControl(label) {
    const find = (label) => {
      const scope = document.querySelector("dialog") ?? document;
      const controls = [...scope.querySelectorAll("a, button, summary")];
      return controls.find((control) => {
        const text = control.ariaLabel ?? control.innerText;
        return control.checkVisibility() && text.trim().startsWith(label);
      });
    };
    const control = await this.page.waitForFunction(find, { polling: 20 }, label);
    await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
    return control;
  }

  async tap(label, clickOptions) {
    // On a busy machine, a notice may go by itself before it can be tapped.
    if (label === "Dismiss") return this.dismissNotice();
    const control = await this.findControl(label);
    await control.click(clickOptions);
    await this.waitUntilIdle();
  }

  async tapEach(...labels) {
    for (const label of labels) await this.tap(label);
  }

  /** Taps a button that would ignore the tap if it came too soon after another. */
  async tapAfterPause(label, clickOptions) {
    await sleep(DOUBLE_TAP_WAIT_MS);
    await this.tap(label, clickOptions);
  }

  /** Taps the key for the result of a roll in the scene. */
  async tapKey(label) {
    await sleep(DOUBLE_TAP_WAIT_MS);
    const find = (label) =>
      [...document.querySelectorAll(".keys button")].find((key) => key.textContent === label);
    const key = await this.page.waitForFunction(find, { polling: 20 }, label);
    await key.click();
    await this.waitUntilIdle();
  }

  /** Sets the last field of each name. A value of `true` clicks a checkbox. */
  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const scope = (await this.page.$("dialog")) ? "dialog" : "#app";
      const fields = await this.page.$$(`${scope} [name="${name}"]`);
      const field = fields.at(-1);
      const isMenu = await field.evaluate((element) => {
        element.closest("details")?.setAttribute("open", "");
        element.scrollIntoView({ block: "center" });
        element.select?.();
        return element.options !== undefined;
      });
      if (value === true) await field.click();
      else if (isMenu) await field.select(value);
      else if (value === "") await field.press("Backspace");
      else await field.type(String(value));
      await this.waitUntilIdle();
    }
  }

  /** Changes the address, without waiting for the work that this starts. */
  async setHash(hash) {
    await this.page.evaluate((hash) => {
      location.hash = hash;
    }, hash);
  }

  async goTo(hash) {
    await this.setHash(hash);
    await this.waitUntilIdle();
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(DRAWN);
    await this.waitUntilIdle();
  }

  async upload(...paths) {
    const inDialog = await this.page.$("dialog input[type=file]");
    const input = inDialog ?? (await this.page.$("input[type=file]"));
    await input.uploadFile(...paths);
    await this.page.waitForSelector(".toast, dialog");
    await this.waitUntilIdle();
  }

  /** Taps a button, and returns the text of the file that it saves, or the width of a picture. */
  async download(label) {
    await this.page.evaluate(interceptDownload);
    await this.tap(label);
    return this.page.evaluate(() => window.savedFile);
  }

  /** Returns each figure of the answer: its `metric`, what it is `of`, and its `value` in full. */
  async figures() {
    const json = await this.page.evaluate(() => {
      const elements = [...document.querySelectorAll("#app [data-metric]")];
      return JSON.stringify(elements.map((element) => ({ ...element.dataset })));
    });
    return JSON.parse(json);
  }

  async figure(metric, of = "") {
    const figures = await this.figures();
    const found = figures.find((figure) => figure.metric === metric && figure.of === of);
    return Number(found?.value);
  }

  /** Returns the text in the browser's storage for all the games and files. */
  storedText() {
    return this.page.evaluate(() => localStorage.getItem("spellodds-games"));
  }

  /** Returns the stored party and scene of the game that was started last, as JSON. */
  async storedParty() {
    const work = JSON.parse(await this.storedText());
    return JSON.stringify(work?.games.at(-1)?.table ?? null);
  }

  /** Returns the designer's stored files, as JSON. */
  async storedDesign() {
    const work = JSON.parse(await this.storedText());
    return JSON.stringify(work?.workbench ?? null);
  }
}

/** Opens a tab with storage of its own, and fails the test `t` on any error in it. */
export async function openTab(t, browser, url, options) {
  const context = await browser.createBrowserContext();
  const tab = await Tab.open(context, url, options);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.errors, []);
  });
  return tab;
}
