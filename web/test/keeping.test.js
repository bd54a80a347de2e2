// Nothing is lost.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { Tab, data, launch, report, visit, write } from "./desk.js";

const [browser, page] = [await launch(), `${report("party", "--roster", data("party.csv"))}#party`];
after(() => browser.close());

const names = (tab) =>
  tab.page.$$eval(".cards h3", (all) => all.map((title) => title.firstChild.data));

async function storing(t, text) {
  const tab = await visit(t, browser, page);
  await tab.page.evaluate((text) => localStorage.setItem("spellodds", text), text);
  await tab.reload();
  return tab;
}

test("a double tap removes one character, and Undo brings back a removal or a replacement", async (t) => {
  const tab = await visit(t, browser, page);
  const all = await names(tab);
  assert.equal(await tab.stored(), null);
  await tab.tap(`Remove ${all[1]}`, { count: 2, delay: 60 });
  assert.deepEqual(await names(tab), all.toSpliced(1, 1));
  await tab.tap("Dismiss");
  await tab.upload(write("other.csv", "name,splat\nStranger,Mage\n"));
  await tab.shows(/came with a different one/);
  await tab.tap("Undo");
  await tab.tap("Undo");
  await tab.reload();
  assert.deepEqual(await names(tab), all);
});

test("what release 0.2.0 stored opens whole, is saved to a file and opens again", async (t) => {
  const text = readFileSync(data("../0.2.0/stored.json"), "utf8");
  const saved = await (await storing(t, text)).saved("Save party and scene");
  assert.deepEqual(JSON.parse(saved), JSON.parse(text));
  const other = await visit(t, browser, page);
  await other.upload(write("saved.json", saved));
  assert.deepEqual(JSON.parse(await other.stored()), JSON.parse(text));
});

test("what is stored spoilt, or by a newer page, is told of and left as it is", async (t) => {
  for (const [text, words] of [
    ['{"format":2,"party":{}}', /format 2/],
    ['{"format":1,"par', /not a party and scene/],
  ]) {
    const tab = await storing(t, text);
    await tab.shows(words, ".trouble");
    await tab.tap("Hermetic, Wounds: more");
    assert.equal(await tab.stored(), text);
    assert.equal(await tab.saved("Move it to a file"), text);
    assert.match(await tab.stored(), /"wounds":"1"/);
  }
});

test("a change in another tab is told of, and neither tab's work is lost", async (t) => {
  const first = await visit(t, browser, page);
  const second = await Tab.open(first.context, page);
  await second.tap("Remove Hermetic");
  const theirs = await second.stored();
  await first.page.bringToFront();
  await first.shows(/Another tab/, ".trouble");
  await first.tap("Hermetic, Wounds: more");
  assert.equal(await first.stored(), theirs);
  await first.tap("Keep this tab's");
  assert.match(await first.stored(), /Hermetic/);
  await first.tap("Undo");
  assert.equal(await first.stored(), theirs);
});

test("full storage is told of, and keeps what it held", async (t) => {
  const tab = await visit(t, browser, page);
  await tab.tap("Remove Hermetic");
  const before = await tab.stored();
  await tab.page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size >= 1;) {
      try {
        localStorage.setItem(key, "x".repeat(size));
        key++;
      } catch {
        size >>= 1;
      }
    }
  });
  await tab.tap("Undo");
  await tab.shows(/storage is full/, ".trouble");
  assert.equal(await tab.stored(), before);
  assert.match(await tab.saved("Save to a file"), /Hermetic/);
});

test("with storage refused, the page says so and still works", async (t) => {
  const before = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Denied", "SecurityError");
      },
    });
  const tab = await visit(t, browser, page, { before });
  await tab.shows(/refuses to store/, ".trouble");
  await tab.tap("Remove Hermetic");
  assert.ok(!(await names(tab)).includes("Hermetic"));
});
