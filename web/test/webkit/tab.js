// A WebKit tab, driven by the words that a user sees.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { DOUBLE_TAP_WAIT_MS, becomeIdle } from "../browser.js";
import { assertClose } from "../command-line.js";
import { retry } from "./driver.js";

/** The key under which WebDriver gives an element's id. */
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";
const CONTROL_KEY = "\uE009";
const PASTE_KEYS = [
  { type: "keyDown", value: CONTROL_KEY },
  { type: "keyDown", value: "v" },
  { type: "keyUp", value: "v" },
  { type: "keyUp", value: CONTROL_KEY },
];

/** Runs in the page. It collects what the page throws from now on. */
function collectErrors() {
  window.thrown = [];
  addEventListener("error", (event) => window.thrown.push(event.message));
  addEventListener("unhandledrejection", (event) => window.thrown.push(String(event.reason)));
}

/** Runs in the page. It scrolls to the first usable control whose name matches, and returns it. */
function findControl(selector, source) {
  const scope = document.querySelector("dialog[open]") ?? document;
  const controls = [...scope.querySelectorAll(selector)];
  const found = controls.find((control) => {
    const name = control.ariaLabel ?? control.labels?.[0]?.innerText ?? control.innerText;
    const isUsable = control.checkVisibility() && !control.disabled;
    return isUsable && new RegExp(source, "i").test(name.trim());
  });
  found?.scrollIntoView({ block: "center" });
  return found ?? null;
}

/** Runs in the page. It makes `window.savedFile` resolve to the next file that the page saves. */
function interceptDownload() {
  const createObjectURL = URL.createObjectURL;
  const blobs = new Map();
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  window.savedFile = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      resolve({ name: this.download, text: await blobs.get(this.href).text() });
    };
  });
}

function toPattern(label) {
  if (label instanceof RegExp) return label;
  return new RegExp(`^${label.replace(/[.*+?^${}()|[\]\\]/g, "\\$&")}`);
}

export class WebKitTab {
  /** It resolves when a tap would no longer count as the second of a double tap. */
  readyToTap = Promise.resolve();

  constructor(driver, session) {
    this.driver = driver;
    this.session = session;
  }

  /** Opens a page in a new browser, and fails the test `t` if the page throws. */
  static async open(t, driver, url) {
    const tab = new WebKitTab(driver, await driver.startSession());
    t.after(async () => {
      const thrown = await tab.evaluate(() => window.thrown).catch(String);
      await driver.send("DELETE", tab.session);
      assert.deepEqual(thrown, []);
    });
    await tab.post("/window/rect", { width: 460, height: 900 });
    await tab.post("/url", { url });
    await tab.waitUntilStarted();
    return tab;
  }

  post(path, body = {}) {
    return this.driver.send("POST", this.session + path, body);
  }

  /** Calls a function in the page, and returns what it resolves to. */
  evaluate(run, ...args) {
    return this.post("/execute/sync", { script: `return (${run})(...arguments)`, args });
  }

  async waitUntilStarted() {
    await this.evaluate(collectErrors);
    const hasControls = () => document.querySelector("#app :is(a, button)") !== null;
    await retry(async () => assert.ok(await this.evaluate(hasControls), await this.text("body")));
    await this.evaluate(becomeIdle);
  }

  async reload() {
    assert.deepEqual(await this.evaluate(() => window.thrown), []);
    await this.post("/refresh");
    await this.waitUntilStarted();
  }

  text(selector = "#app") {
    return this.evaluate((selector) => document.querySelector(selector)?.innerText ?? "", selector);
  }

  /** Waits for the element's text to match, and fails if it never does. */
  assertShows(pattern, selector = "#app") {
    return retry(async () => assert.match(await this.text(selector), pattern));
  }

  /** Returns the path of the commands for a control. `label` is a pattern, or how its name starts. */
  async find(selector, label) {
    const found = await this.evaluate(findControl, selector, toPattern(label).source);
    if (!found) assert.fail(`Nothing is labelled ${label} in:\n${await this.text()}`);
    return `/element/${found[ELEMENT_KEY]}`;
  }

  /** Clicks with the mouse, so that the page may do what it is allowed only after a real tap. */
  async tap(label, selector = "a, button, summary") {
    await this.readyToTap;
    await retry(async () => {
      const control = await this.find(selector, label);
      await this.post(`${control}/click`);
    });
    this.readyToTap = sleep(DOUBLE_TAP_WAIT_MS);
    await this.evaluate(becomeIdle);
  }

  /** Types over what a field holds. */
  async type(label, text) {
    const field = await retry(() => this.find("input, textarea", label));
    await this.post(`${field}/click`);
    await this.evaluate(() => document.activeElement.select());
    await this.post(`${field}/value`, { text });
    await this.evaluate(becomeIdle);
  }

  /** Returns what is on the clipboard, by pasting it into a field that is added for that. */
  async paste() {
    const field = await this.evaluate(() => {
      return document.body.appendChild(document.createElement("textarea"));
    });
    await this.post(`/element/${field[ELEMENT_KEY]}/click`);
    await this.post("/actions", {
      actions: [{ type: "key", id: "keyboard", actions: PASTE_KEYS }],
    });
    await retry(async () => assert.ok(await this.evaluate((field) => field.value, field)));
    const takeText = (field) => {
      field.remove();
      return field.value;
    };
    return this.evaluate(takeText, field);
  }

  /** Taps a button, and returns the `name` and `text` of the file that it saves. */
  async download(label) {
    await this.evaluate(interceptDownload);
    await this.tap(label);
    return this.evaluate(() => window.savedFile);
  }

  /** Waits for the first figure of a metric to have this value, and fails if it never does. */
  assertFigure(metric, expected) {
    const read = (metric) => document.querySelector(`#app [data-metric=${metric}]`)?.dataset.value;
    return retry(async () =>
      assertClose(Number(await this.evaluate(read, metric)), expected, metric),
    );
  }
}
