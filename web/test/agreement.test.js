// Seeded random questions, put to the page and to the command line.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { ask, close, isFirefox, launch, report, spellodds, visit } from "./desk.js";

const QUESTIONS = 200;
const [browser, page] = [await launch(), report("plain")];
after(() => browser.close());

let state = isFirefox ? 1 : 2;
const below = (count) => (state = (state * 48271) % 2147483647) % count;
const pick = (words) => words.split(" ")[below(words.split(" ").length)];
const number = (flag, low, high) => [`--${flag}`, String(low + below(high - low + 1))];
const maybe = (words, oneIn = 3) => (below(oneIn) === 0 ? words : []);
const effect = (name) => [
  "--effect",
  `${name}:${pick("1 2 4 stored area")}${pick("  :harmful :harmful:mental")}`,
];
const opposed = () =>
  [
    number("spell", 1, 6),
    ["--against", "Majesty"],
    ["--against", "Celerity 4"],
    number("level", 1, 5),
  ][below(4)];

const OWN = {
  roll: () => [
    ["--rules", pick("v20 revised second-edition chronicles exalted v5")],
    maybe(number("difficulty", 2, 12), 2),
    maybe(number("spend", 0, 4)),
    maybe(["--helper", pick("3 5:1")], 5),
    maybe(number("hunger", 0, 5)),
  ],
  strip: () => [
    [
      "--action",
      pick("dispel greater-dispel remove-curse purification-3 purge protection-greater"),
    ],
    ["Ash", "Blur", "Hex"].slice(below(4)).flatMap(effect),
    maybe(number("casts", 1, 4), 2),
    maybe(["--target", "ally"]),
    maybe(number("budget", 0, 12), 4),
    maybe(number("held-wits", 1, 5), 5),
  ],
  counter: () => [
    [
      "--action",
      pick("sorcerer vampire vampire-untrained vampire-countermagic mage anti-magick dispel"),
    ],
    below(3) ? opposed() : number("caster-pool", 2, 9),
    maybe(number("spend", 0, 3)),
    maybe(number("awareness", 1, 6), 4),
    maybe(number("generation", 6, 13), 5),
  ],
  contest: () => [number("rival-pool", 1, 9), maybe(["--rival-with", "wounded=2"])],
  extended: () => [
    ["--rules", pick("v20 chronicles")],
    number("needed", 1, 20),
    number("rolls", 1, 8),
  ],
  suppress: () => [
    ["--action", pick("dispel greater-dispel protection-item")],
    maybe(["--item", pick("charged wand potion")]),
  ],
  unweave: () => [
    ["--action", pick("sorcerer vampire vampire-untrained vampire-countermagic")],
    number("willpower", 2, 9),
    opposed(),
    maybe(number("spend", 0, 3), 2),
    maybe(number("budget", 0, 9)),
    maybe(number("rolled", 0, 1), 5),
  ],
};

function question() {
  const kind = pick(Object.keys(OWN).join(" "));
  return [
    [kind],
    number("pool", 1, below(10) ? 12 : 100),
    ...OWN[kind](),
    maybe(["--with", pick("specialty willpower-point wounded=2 harder automatic for-other")]),
    maybe(
      [
        "--set",
        pick(
          "dice.again=9 dice.botch=net-negative dice.reroll=failures dice.worth.2=-1 retry.difficulty-change=1",
        ),
      ],
      4,
    ),
    maybe(["--trials", "20000", ...number("seed", 0, 999)], 4),
  ].flat();
}

/** Goes to an address, and waits for the work that it sets off to end. */
function answered(hash) {
  return new Promise((resolve) => {
    const lead = document.querySelector(".lead");
    const watcher = new MutationObserver(() => {
      if (lead.ariaBusy === "false") resolve(watcher.disconnect());
    });
    watcher.observe(lead, { attributeFilter: ["aria-busy"] });
    location.hash = hash;
  });
}

test("the page gives the command line's figures, digits and refusals", async (t) => {
  const tab = await visit(t, browser, page);
  const counts = { exact: 0, rolled: 0, refused: 0 };
  for (let asked = 0; asked < QUESTIONS; asked++) {
    const words = question();
    const line = words.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ");
    const isRolled = words.includes("--trials");
    const { status, stdout } = spellodds(
      ...words,
      "--format",
      "json",
      ...(isRolled ? [] : ["--engine", "exact"]),
    );
    await tab.page.evaluate(answered, ask(line));
    const figures = await tab.figures();
    if (status !== 0) {
      assert.match(await tab.text(status === 3 ? ".lead .refused" : ".lead .wrong"), /\w/, line);
      assert.deepEqual(figures, [], line);
      counts.refused++;
      continue;
    }
    const rows = JSON.parse(stdout);
    assert.ok(figures.length > 0, line);
    for (const { metric, of, value } of figures) {
      const row = rows.find((row) => row.metric === metric && String(row.of ?? "") === of);
      if (isRolled || value === "")
        assert.equal(value === "" ? null : Number(value), row.value, line);
      else close(Number(value), row.value, `${line}: ${metric} ${of}`);
    }
    counts[isRolled ? "rolled" : "exact"]++;
  }
  assert.ok(counts.exact > 80 && counts.rolled > 20 && counts.refused > 10, JSON.stringify(counts));
});
