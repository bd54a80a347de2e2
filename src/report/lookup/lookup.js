// The odds page's lookup. Every figure is read from the tables that the engines wrote into the page.

/**
 * @typedef {number | string} Figure Thousandths (-1 is never, 1001 always), or an average as text.
 * @typedef {{id: string, label: string}} Named
 * @typedef {[summary: number, smallPrint: number, sheet: number | null]} Setup
 * @typedef {{id: string, values: number[], usual: number}} Axis
 * @typedef {Named & {remarks: string, modifiers: Named[], axes: Axis[],
 *   removes: boolean[][], setups: Setup[]}} Action Setups run by modifiers, then by each axis.
 * @typedef {Named & {usual: string | null, actions: Action[]}} Question
 * @typedef {Named & {line: number}} Tier
 * @typedef {Named & {questions: Question[], tiers: Tier[], example: string[],
 *   weaves: [variant: number, need: number][][]}} Game Weaves run by level, then by successes.
 * @typedef {[stripped: Figure[], backfires: Figure[][], botch: Figure]} StackRow
 * @typedef {{lines: string[], rows: (Figure[] | StackRow)[][]}} Sheet Rows run by pool, then variant.
 * @typedef {{text: string, name: string, tier: Tier, harmful: boolean, mental: boolean}} Effect
 */

const MOST_EFFECTS = 50;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {(name: string) => HTMLInputElement} */
const field = (name) => /** @type {HTMLInputElement} */ (document.querySelector(`[name=${name}]`));
/** @type {(last: number) => number[]} */
const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);

/** @type {{pools: number[], games: Game[], sheets: Sheet[], words: string[]}} */
const odds = JSON.parse(byId("odds").textContent ?? "");
let state = new URLSearchParams();
/** @type {Game} */
let game;

/**
 * Fills a list, and gives the choice that the address asks for, or else the usual one.
 * @template {Named} T
 * @param {string} name
 * @param {T[]} choices
 * @param {string | null} [usual]
 * @returns {T}
 */
function choose(name, choices, usual) {
  const chosen =
    choices.find(({ id }) => id === state.get(name)) ??
    choices.find(({ id }) => id === usual) ??
    choices[0];
  const select = field(name);
  // A list that is refilled while open would close under the finger.
  const listed = JSON.stringify(choices.map(({ id, label }) => [id, label]));
  if (select.dataset.listed !== listed) {
    select.dataset.listed = listed;
    select.replaceChildren(...choices.map(({ id, label }) => new Option(label, id)));
  }
  select.value = chosen.id;
  select.dataset.used = String(choices.length > 1);
  return chosen;
}

/**
 * As `choose`, for numbers. Gives the place of the one chosen.
 * @param {string} name
 * @param {number[]} values
 * @param {number} [usual]
 * @returns {number}
 */
function chooseNumber(name, values, usual) {
  const choices = values.map((value) => ({ id: String(value), label: String(value) }));
  return choices.indexOf(choose(name, choices, String(usual)));
}

/**
 * Shows the action's modifiers, and gives those ticked as the bits of a number.
 * @param {Action} action
 * @returns {number}
 */
function chooseModifiers(action) {
  const group = byId("modifiers");
  const listed = JSON.stringify(action.modifiers);
  if (group.dataset.listed !== listed) {
    group.dataset.listed = listed;
    group.replaceChildren();
    for (const { id, label } of action.modifiers) {
      const tick = Object.assign(document.createElement("label"), { className: "tick" });
      const box = { type: "checkbox", name: "with", value: id };
      tick.append(Object.assign(document.createElement("input"), box), label);
      group.append(tick);
    }
  }
  return [...group.querySelectorAll("input")].reduce((bits, box, place) => {
    box.checked = state.getAll("with").includes(box.value);
    return bits | (Number(box.checked) << place);
  }, 0);
}

/**
 * @param {Figure} figure
 * @returns {string}
 */
function inWords(figure) {
  if (typeof figure === "string") return figure;
  const ends = { "-1": "–", 0: "<0.1%", 1000: ">99.9%", 1001: "100%" };
  return Reflect.get(ends, figure) ?? `${(figure / 10).toFixed(1)}%`;
}

/**
 * Adds a line to the answer.
 * @param {string} label
 * @param {Figure} figure
 * @returns {HTMLElement}
 */
function rung(label, figure) {
  const line = document.createElement("li");
  line.append(
    Object.assign(document.createElement("span"), { textContent: label }),
    Object.assign(document.createElement("b"), { textContent: inWords(figure) }),
  );
  line.style.setProperty("--share", `${typeof figure === "number" ? figure / 10 : 0}%`);
  line.classList.toggle("risk", /^(Botch|Backfire)/.test(label));
  return byId("ladder").appendChild(line);
}

/**
 * The stack in the address, each written as for `--effect`.
 * @returns {Effect[]}
 */
function stack() {
  const effects = state.getAll("effect").flatMap((text) => {
    const [, name, id, harmful, mental] =
      text.match(/^(.+):(\d+|area|stored)(:harmful)?(:mental)?$/) ?? [];
    const tier = game.tiers.find((tier) => tier.id === id);
    return tier ? [{ text, name, tier, harmful: !!harmful, mental: !!mental }] : [];
  });
  return effects.slice(0, MOST_EFFECTS);
}

/**
 * @param {string[]} effects
 * @returns {void}
 */
function setStack(effects) {
  state.delete("effect");
  for (const effect of effects) state.append("effect", effect);
  update();
}

/**
 * @param {Action} action
 * @param {StackRow} row
 * @param {Figure} botch
 * @returns {void}
 */
function showStack(action, [stripped, backfires], botch) {
  const effects = stack();
  if (effects.length === 0) {
    for (const tier of game.tiers.slice(0, 8)) rung(tier.label, stripped[tier.line]);
    rung("Botch, on one cast", botch);
    return;
  }
  const sides = [
    { id: "enemy", label: "Enemy" },
    { id: "ally", label: "Ally" },
  ];
  const isAlly = choose("target", sides).id === "ally";
  /** @type {(effect: Effect) => boolean} */
  const isOpen = ({ harmful, mental }) => action.removes[Number(harmful)][Number(mental)];
  for (const effect of effects) {
    const traits = [effect.tier.id, effect.harmful && "harmful", effect.mental && "mental"];
    const label = `${effect.name} (${traits.filter(Boolean).join(", ")})`;
    const line = rung(label, isOpen(effect) ? stripped[effect.tier.line] : -1);
    const remove = Object.assign(document.createElement("button"), { textContent: "✕" });
    remove.ariaLabel = `Remove ${effect.name}`;
    remove.onclick = () => {
      setStack(effects.filter((other) => other !== effect).map(({ text }) => text));
      (byId("ladder").querySelector("button") ?? field("effect")).focus({ preventScroll: true });
    };
    line.append(remove);
  }
  /** @type {(harmful: boolean) => number} */
  const weakest = (harmful) =>
    Math.min(...effects.filter((e) => isOpen(e) && e.harmful === harmful).map((e) => e.tier.line));
  const [kept, wanted] = [weakest(!isAlly), weakest(isAlly)];
  const risk = kept >= wanted ? -1 : (backfires[kept][wanted - kept - 1] ?? stripped[kept]);
  rung(`Backfire (only ${isAlly ? "harms" : "helps"} them)`, risk);
  rung("Botch, on one cast", botch);
}

/**
 * Shows an unweaving, and gives its need in words.
 * @param {Sheet} sheet
 * @param {number} pool
 * @returns {string}
 */
function showUnweaving(sheet, pool) {
  const weaves = game.weaves[chooseNumber("level", upTo(game.weaves.length))];
  const [variant, need] = weaves[chooseNumber("spell", upTo(weaves.length), 3)];
  const last = chooseNumber("willpower", upTo(sheet.lines.length), 5);
  const figures = /** @type {Figure[]} */ (sheet.rows[pool][variant]);
  rung("Unwoven", figures[last]);
  figures.slice(0, last).forEach((figure, roll) => rung(sheet.lines[roll], figure));
  return odds.words[need];
}

/** @returns {void} */
function show() {
  const selects = byId("choices").querySelectorAll("select");
  selects.forEach((select) => (select.dataset.used = "false"));
  game = choose("game", odds.games);
  const question = choose("question", game.questions);
  const action = choose("action", question.actions, question.usual);
  const pool = chooseNumber("pool", odds.pools, 6);
  const place = action.axes.reduce(
    (place, { id, values, usual }) => place * values.length + chooseNumber(id, values, usual),
    chooseModifiers(action),
  );
  const [summary, smallPrint, sheetNumber] = action.setups[place];

  let need = "";
  byId("ladder").replaceChildren();
  if (sheetNumber !== null) {
    const sheet = odds.sheets[sheetNumber];
    const rows = sheet.rows[pool];
    if (question.id === "strip") {
      const byCasts = /** @type {StackRow[]} */ (rows);
      showStack(action, byCasts[chooseNumber("casts", upTo(rows.length))], byCasts[0][2]);
      need = "The chance to strip each:";
    } else if (question.id === "unweave") {
      need = showUnweaving(sheet, pool);
    } else {
      sheet.lines.forEach((label, line) => rung(label, /** @type {Figure} */ (rows[0][line])));
    }
  }
  byId("summary").textContent = `${odds.words[summary]} ${need}`;
  byId("small-print").textContent = `${action.remarks} ${odds.words[smallPrint]}`;
  byId("stack").hidden = question.id !== "strip";
  byId("example").hidden = game.example.length === 0;
  choose("tier", game.tiers, field("tier").value || "3");
  for (const select of selects) {
    /** @type {HTMLElement} */ (select.parentElement).hidden = select.dataset.used === "false";
  }
}

/**
 * Shows the answer, and keeps the choice in the address.
 * @returns {void}
 */
function update() {
  show();
  for (const name of ["game", "question", "action"]) state.set(name, field(name).value);
  history.replaceState(null, "", `#${state}`);
}

/** @returns {void} */
function readAddress() {
  // A link to a heading is no choice, and leaves the last one standing.
  if (location.hash.includes("=") || !location.hash) {
    state = new URLSearchParams(location.hash.slice(1));
  }
  show();
}

byId("choices").addEventListener("change", ({ target }) => {
  const { name, value } = /** @type {HTMLSelectElement} */ (target);
  if (name === "with") {
    state.delete(name);
    for (const box of byId("modifiers").querySelectorAll("input")) {
      if (box.checked) state.append(name, box.value);
    }
  } else {
    state.set(name, value);
  }
  update();
});
byId("stack").addEventListener("submit", (event) => {
  event.preventDefault();
  const effects = stack().map(({ text }) => text);
  const name = field("effect").value.trim() || `Effect ${effects.length + 1}`;
  const traits = ["harmful", "mental"].filter((trait) => field(trait).checked);
  const effect = [name, field("tier").value, ...traits].join(":");
  field("effect").value = "";
  field("harmful").checked = field("mental").checked = false;
  setStack([...effects, effect]);
});
byId("example").addEventListener("click", () => setStack(game.example));
addEventListener("hashchange", readAddress);
readAddress();
byId("lookup").hidden = false;
