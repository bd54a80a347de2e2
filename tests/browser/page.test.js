// The odds page and the printed sheets, in a real headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const root = fileURLToPath(new URL("../..", import.meta.url));
const desk = mkdtempSync(join(tmpdir(), "spellodds-"));
const spellodds = (line) =>
  execFileSync(join(root, "target/debug/spellodds"), line.split(" "), { cwd: desk, stdio: "pipe" });
const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
  ["chromium", "google-chrome"].map((name) => join(folder, name)),
);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(desk, { recursive: true });
});

/** Opens a file from disk, and fails the test on any error or any other request. */
async function open(t, path = join(root, "reports/index.html"), options = {}) {
  const page = await browser.newPage({ viewport: { width: 390, height: 800 }, ...options });
  const url = pathToFileURL(path).href;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

async function choose(page, choices) {
  for (const [name, value] of Object.entries(choices)) {
    if (name === "with") await page.check(`[name=with][value=${value}]`);
    else await page.selectOption(`[name=${name}]`, String(value));
  }
}

/** Each line of the lookup that matches must show the engine's figure, to the digits shown. */
async function showsTheEngines(page, question, lines) {
  const rows = JSON.parse(spellodds(`${question} --engine exact --format json`));
  for (const [metric, label] of Object.entries(lines)) {
    const { value } = rows.find((row) => [row.metric, row.of].join(" ").trim() === metric);
    const shown = await page.locator("#ladder li", { hasText: label }).locator("b").textContent();
    assert.equal(shown, `${(100 * value).toFixed(1)}%`, `${question}: ${metric}`);
  }
}

test("the lookup shows the engine's odds, and the address keeps the choice", async (t) => {
  const page = await open(t);
  await choose(page, { game: "modern-nights", question: "counter", action: "vampire" });
  await choose(page, { pool: 7, spend: 2, with: "for-other" });
  const counter = "counter --action vampire --pool 7 --spend 2 --with for-other --spell 3";
  await showsTheEngines(page, counter, { stopped: /^Stops.* 3 succ/, botch: "Botch" });
  await page.reload();
  await showsTheEngines(page, counter, { stopped: /^Stops.* 3 succ/ });

  await choose(page, { question: "unweave", action: "sorcerer", spend: 1 });
  await choose(page, { level: 4, spell: 5, willpower: 8 });
  const unweave = "unweave --pool 7 --spend 1 --level 4 --spell 5 --willpower 8";
  await showsTheEngines(page, unweave, { success: /^Unwoven\d/, "success_by 3": "roll 3" });

  await choose(page, { game: "scarterra", question: "suppress", action: "dispel" });
  await showsTheEngines(page, "suppress --pool 7", { "at_least 2": "2 turns" });
});

test("effects are added to the stack and removed by keyboard", async (t) => {
  const page = await open(t);
  await choose(page, { game: "scarterra", question: "strip", pool: 5, casts: 2 });
  for (const [name, tier] of [
    ["<b>Ash</b>", 4],
    ["Blur", "stored"],
    ["Hex", "area"],
  ]) {
    await choose(page, { tier });
    await page.setChecked("[name=harmful]", name === "Hex");
    await page.fill("[name=effect]", name);
    await page.keyboard.press("Enter");
  }
  const strip = "strip --pool 5 --casts 2 --effect Ash:4 --effect Hex:area:harmful";
  const lines = { "stripped Ash": "<b>Ash</b>", "stripped Hex": "Hex", backfire: "Backfire" };
  await showsTheEngines(page, `${strip} --effect Blur:stored`, lines);
  await page.getByRole("button", { name: "Remove Blur" }).press("Enter");
  await showsTheEngines(page, strip, lines);
});

test("the page fits a phone, follows dark mode, and has tables without scripts", async (t) => {
  const colour = (page) => page.evaluate(() => getComputedStyle(document.body).color);
  const [light, dark] = [await open(t), await open(t, undefined, { colorScheme: "dark" })];
  assert.notEqual(await colour(light), await colour(dark));
  assert.equal(await light.evaluate(() => document.documentElement.scrollWidth), 390);
  const plain = await open(t, undefined, { javaScriptEnabled: false });
  await plain.locator("summary").first().click();
  assert.match(await plain.locator("table:visible").first().innerText(), /\d%/);
});

test("each GM screen prints on exactly one page", async (t) => {
  writeFileSync(
    join(desk, "house.toml"),
    readFileSync(join(root, "src/cli/starters/house-rules.toml")),
  );
  spellodds("report --rules house.toml --trials 100");
  const shipped = ["scarterra", "modern-nights"].map((game) =>
    join(root, `reports/screen-${game}.html`),
  );
  for (const path of [...shipped, join(desk, "reports/screen-house.html")]) {
    const page = await open(t, path);
    for (const format of ["A4", "Letter"]) {
      const pdf = (await page.pdf({ format })).toString("latin1");
      assert.equal(pdf.match(/\/Type\s*\/Page\b/g).length, 1, `${path} on ${format}`);
    }
  }
});
