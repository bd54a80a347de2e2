// The command line, a browser, and pages written by one and opened in the other.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const desk = mkdtempSync(join(tmpdir(), "spellodds-"));
export const isFirefox = process.env.BROWSER === "firefox";
export const data = (name) => join(root, "tests/data/cases", name);
process.on("exit", () => rmSync(desk, { recursive: true }));

export function spellodds(...words) {
  const options = { cwd: desk, encoding: "utf8", maxBuffer: 1 << 28 };
  return spawnSync(process.env.SPELLODDS ?? join(root, "target/debug/spellodds"), words, options);
}

export function write(name, text) {
  writeFileSync(join(desk, name), text);
  return join(desk, name);
}

/** Writes a report. With BUILT set, its page runs the engine and scripts of that folder. */
export function report(folder, ...flags) {
  const { status, stderr } = spellodds("report", "--trials", "100", "--out", folder, ...flags);
  assert.equal(status, 0, stderr);
  const path = join(desk, folder, "index.html");
  if (process.env.BUILT) {
    const built = (name, code = "utf8") => readFileSync(join(process.env.BUILT, name), code);
    const page = [
      [/(<script id="engine".*?>).*?(<\/script>)/s, built("engine.wasm.gz", "base64")],
      [/(<script id="worker".*?>).*?(<\/script>)/s, built("worker.js")],
      [/(<script id="script">).*?(<\/script>)/s, built("app.js")],
    ].reduce(
      (page, [script, text]) => {
        assert.match(page, script);
        return page.replace(script, (_, start, end) => start + text + end);
      },
      readFileSync(path, "utf8"),
    );
    writeFileSync(path, page);
    write(join(folder, "spellodds-offline.js"), built("offline.js"));
  }
  return pathToFileURL(path).href;
}

export function launch() {
  const names = isFirefox ? ["firefox-esr", "firefox"] : ["chromium", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return puppeteer.launch({
    browser: isFirefox ? "firefox" : "chrome",
    executablePath: paths.find(existsSync),
    defaultViewport: null,
    // Containers and CI have no user namespaces for the sandbox. Only our own pages are opened.
    args: isFirefox ? [] : ["--no-sandbox"],
  });
}

export const ask = (line) => `#ask=${encodeURIComponent(line)}`;

/** A tab, driven by the words that a user sees. */
export class Tab {
  faults = [];

  /** `before` runs in the page ahead of its own script. */
  static async open(context, url, { before, width = 390 } = {}) {
    const tab = Object.assign(new Tab(), { page: await context.newPage(), context });
    tab.page.setDefaultTimeout(20_000);
    tab.page.on("console", (line) => line.type() === "error" && tab.faults.push(line.text()));
    tab.page.on("pageerror", (error) => tab.faults.push(error.message));
    // An older Firefox takes the size, and knows nothing of the orientation that is sent with it.
    await tab.page
      .setViewport({ width, height: 800 })
      .catch((error) => assert.match(error.message, /Orientation/));
    if (before) await tab.page.evaluateOnNewDocument(before);
    await tab.page.goto(url);
    await tab.page.waitForSelector(".dock, .problem");
    // Buttons move down as the first answers arrive, so an earlier tap could miss.
    await tab.settled();
    return tab;
  }

  /** Waits until the page has stood still, with nothing being worked out. */
  settled() {
    return this.page.evaluate(async () => {
      const app = document.getElementById("app");
      for (let last, calm = 0; calm < 4; last = app.innerHTML) {
        last = app.innerHTML;
        await new Promise((resume) => setTimeout(resume, 25));
        calm = last === app.innerHTML && !app.querySelector("[aria-busy=true]") ? calm + 1 : 0;
      }
    });
  }

  text(selector = "#app") {
    return this.page.$eval(selector, (element) => element.innerText);
  }

  async shows(pattern, selector = "#app") {
    const matches = (source, selector) =>
      new RegExp(source).test(document.querySelector(selector)?.innerText ?? "");
    await this.page
      .waitForFunction(matches, { polling: 20 }, pattern.source, selector)
      .catch(async () => assert.match(await this.text(selector), pattern));
  }

  async control(words) {
    const find = (words) =>
      [
        ...(document.querySelector("dialog") ?? document).querySelectorAll("a, button, summary"),
      ].find(
        (element) =>
          element.checkVisibility() &&
          (element.ariaLabel ?? element.innerText).trim().startsWith(words),
      );
    const found = await this.page.waitForFunction(find, { polling: 20 }, words);
    await found.evaluate((element) => element.scrollIntoView({ block: "center" }));
    return found;
  }

  async tap(words, options) {
    await (await this.control(words)).click(options);
    await this.settled();
  }

  /** For a button that takes a quick second tap as a slip. */
  async press(words, options) {
    await new Promise((resume) => setTimeout(resume, 550));
    await this.tap(words, options);
  }

  async fill(values) {
    for (const [name, value] of Object.entries(values)) {
      const within = (await this.page.$("dialog")) ? "dialog" : "#app";
      const field = (await this.page.$$(`${within} [name="${name}"]`)).at(-1);
      await field.evaluate((field) => {
        field.closest("details")?.setAttribute("open", "");
        field.scrollIntoView({ block: "center" });
        field.select?.();
      });
      if (value === true) await field.click();
      else if (await field.evaluate((field) => field.options !== undefined))
        await field.select(value);
      else if (value === "") await field.press("Backspace");
      else await field.type(String(value));
      await this.settled();
    }
  }

  async go(hash) {
    await this.page.evaluate((hash) => void (location.hash = hash), hash);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector(".dock");
    await this.settled();
  }

  async upload(...paths) {
    await (await this.page.$("input[type=file]")).uploadFile(...paths);
    await this.page.waitForSelector(".toast");
    await this.settled();
  }

  /** The text of the file that a button saves, or the width of a picture. */
  async saved(words) {
    await this.page.evaluate(() => {
      const address = URL.createObjectURL;
      window.saving = new Promise((resolve) => {
        URL.createObjectURL = (blob) => (
          resolve(
            blob.type === "image/png"
              ? createImageBitmap(blob).then(({ width }) => `${width} px`)
              : blob.text(),
          ),
          (URL.createObjectURL = address)(blob)
        );
      });
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.tap(words);
    return this.page.evaluate(() => window.saving);
  }

  /** Each figure of the answer: its metric, what it is of, and its value in full. */
  async figures() {
    const all = () =>
      [...document.querySelectorAll("#app [data-metric]")].map(({ dataset }) => ({ ...dataset }));
    return JSON.parse(await this.page.evaluate(`JSON.stringify((${all})())`));
  }

  async figure(metric, of = "") {
    const all = await this.figures();
    return Number(all.find((figure) => figure.metric === metric && figure.of === of)?.value);
  }

  stored() {
    return this.page.evaluate(() => localStorage.getItem("spellodds"));
  }
}

/** Opens a tab with storage of its own, and fails the test on any error in it. */
export async function visit(t, browser, url, options) {
  const context = await browser.createBrowserContext();
  const tab = await Tab.open(context, url, options);
  t.after(async () => {
    await context.close();
    assert.deepEqual(tab.faults, []);
  });
  return tab;
}

/** The command line's exact value of a metric. */
export function exact(line, metric, of = "") {
  const rows = JSON.parse(
    spellodds(...line.split(" "), "--engine", "exact", "--format", "json").stdout,
  );
  return rows.find((row) => row.metric === metric && String(row.of ?? "") === of).value;
}

export function close(found, expected, what = "") {
  assert.ok(Math.abs(found - expected) < 1e-9, `${what}: ${found} is not ${expected}`);
}
