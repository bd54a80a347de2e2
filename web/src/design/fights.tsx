// A fight, and playing it: many times, once in detail, against another plan, or for its best tactics.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clerk } from "../engine";
import { Fields, textField } from "../fields";
import type { Field, Values } from "../protocol";
import { Editor, type Props } from "./editor";
import { useRun } from "./run";

const BEFORE = "before";

/** They outlast a visit to another view. */
let lastValues: Values = { trials: "100000", seed: "1", log: "1" };

export function Fights(props: Props): JSX.Element {
  const { bench, open } = props;
  const [values, setValues] = useState(lastValues);
  lastValues = values;
  const others = bench.kept.files.filter(
    ({ sort, name }) => sort === "fight" && name !== open.name,
  );
  const plans = others.map(({ name }): [string, string] => [name, name]);
  if (open.base) plans.push([BEFORE, `The same fight under ${open.base}`]);
  const people = open.combatants.map((name): [string, string] => [name, name]);
  const chosen = (name: string, choices: [string, string][]): string =>
    (choices.find(([own]) => own === values[name]) ?? choices[0])?.[0] ?? "";
  const [versus, best] = [chosen("versus", plans), chosen("best-tactics", people)];
  const { trials = "", seed = "", log = "" } = values;
  const setting = { ...bench.setting(open.name, versus), party: [] };
  const [start, result] = useRun(bench, [setting, trials, seed]);
  const [startLog, story] = useRun(bench, [setting, seed]);
  const play = (run: typeof start, own: Values) => async (): Promise<void> => {
    const asked = {
      command: "encounter",
      values: { file: open.name, seed, ...own },
      changed: "file",
    };
    const { done } = await clerk.ask("form", { asked, ...setting });
    if (done) run({ ...setting, line: done.line });
  };
  const menu = (name: string, label: string, choices: [string, string][]): Field => ({
    ...textField(name, label),
    widget: "choice",
    choices,
  });
  const task = (fields: Field[], words: string, act: () => void, isMain = false): JSX.Element => (
    <div class="task">
      <Fields
        fields={fields}
        values={{ ...values, versus, "best-tactics": best }}
        onEdit={setValues}
      />
      <button class={isMain ? "main" : ""} disabled={bench.pending > 0} onClick={act}>
        {words}
      </button>
    </div>
  );
  const other: Values =
    versus === BEFORE ? { base: open.base ?? "", rules: open.rules ?? "" } : { versus };
  return (
    <div class="question">
      <Editor {...props} />
      <div class="play">
        <div class="card">
          {task(
            [textField("trials", "Trials (fights)"), textField("seed", "Seed")],
            "Run",
            play(start, { trials }),
            true,
          )}
          {plans.length > 0 ? (
            task(
              [menu("versus", "Another plan", plans)],
              "Compare",
              play(start, { trials, ...other }),
            )
          ) : (
            <p class="note">
              To compare two plans, copy this fight under Files, and change the copy.
            </p>
          )}
          {best &&
            task(
              [menu("best-tactics", "The best tactics for", people)],
              "Search",
              play(start, { trials, "best-tactics": best }),
            )}
          {task(
            [textField("log", "One fight, by its number")],
            "Tell it",
            play(startLog, { log: log || "1" }),
          )}
        </div>
        {result}
        <div class="story">{story}</div>
      </div>
    </div>
  );
}
