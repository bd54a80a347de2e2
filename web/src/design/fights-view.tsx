// The Fights view: a fight's file, and buttons that play it many times, once in detail, against
// another plan, or in search of its best tactics. Each result stands under its own button.

import type { JSX } from "preact";
import { useDraft } from "../drafts";
import { formEngine } from "../engine-client";
import { type Choice, choiceField, Fields, textField } from "../fields";
import type { FieldValue, FormField, FormValues } from "../protocol";
import { FileEditor, type OpenFileProps } from "./file-editor";
import { useOnDemandAnswer } from "./on-demand-answer";

/** The choice that compares with the same fight under the rules that the house rules change. */
const UNDER_BASE_RULES = "before";
const FIRST_VALUES: FormValues = { trials: "100000", seed: "1", log: "1" };

/** Returns `value` if it is one of the choices, and otherwise the first choice. */
function chosenOrFirst(value: FieldValue | undefined, choices: Choice[]): string {
  const choice = choices.find(([candidate]) => candidate === value) ?? choices[0];
  return choice ? choice[0] : "";
}

/** Returns what the open fight can be compared with. */
function comparisonChoices({ openFile }: OpenFileProps): Choice[] {
  const choices = [...openFile.comparable_fights];
  if (openFile.base) choices.push([UNDER_BASE_RULES, "The same fight, before your house rules"]);
  return choices;
}

interface FightTaskProps extends OpenFileProps {
  /** The label of its button. */
  label: string;
  isMain?: boolean;
  fields: FormField[];
  values: FormValues;
  onEdit(values: FormValues): void;
  /** The flags of its line, besides the fight's file. */
  flags: FormValues;
}

/** One way to play the fight: its fields, its button and its result. */
function FightTask(props: FightTaskProps): JSX.Element {
  const { store, openFile, label, flags } = props;
  const otherFile = String(flags["versus"] ?? "");
  const context = { ...store.requestContext(openFile.name, otherFile), party: [] };
  const answer = useOnDemandAnswer(store, [context, flags], `${label} ${openFile.name}`);

  const play = async (): Promise<void> => {
    const values = { file: openFile.name, ...flags };
    const source = { command: "encounter", values, changed: "file" };
    const { done: form } = await formEngine.request("form", { source, ...context });
    if (form) answer.start({ ...context, line: form.line });
  };
  return (
    <>
      <div class="card task">
        <Fields fields={props.fields} values={props.values} onEdit={props.onEdit} />
        <button class={props.isMain ? "main" : ""} disabled={store.pendingEdits > 0} onClick={play}>
          {label}
        </button>
      </div>
      {answer.element}
    </>
  );
}

export function FightsView(props: OpenFileProps): JSX.Element {
  const { openFile } = props;
  const draft = useDraft(`fight ${openFile.name}`, FIRST_VALUES);
  const { trials = "", seed = "", log = "" } = draft.value;

  const plans = comparisonChoices(props);
  const versus = chosenOrFirst(draft.value["versus"], plans);
  const combatants = openFile.combatants.map((name): Choice => [name, name]);
  const combatant = chosenOrFirst(draft.value["best-tactics"], combatants);
  const numbers = openFile.variable_numbers;
  const varied = numbers.find(({ key }) => key === draft.value["varied"]);
  const variedValues = draft.value["varied-values"] ?? "";

  const values = { ...draft.value, versus, "best-tactics": combatant, varied: varied?.key ?? "" };
  const edit = (edited: FormValues): void => {
    // Another number needs values of its own.
    const chosen = numbers.find(({ key }) => key === edited["varied"]);
    draft.set(chosen === varied ? edited : { ...edited, "varied-values": chosen?.values ?? "" });
  };
  const shared = { ...props, values, onEdit: edit };

  const dice = { trials, seed };
  const vary: FormValues = varied ? { vary: [{ text: `${varied.key}=${variedValues}` }] } : {};
  const rival: FormValues =
    versus === UNDER_BASE_RULES
      ? { base: openFile.base ?? "", rules: openFile.rules ?? "" }
      : { versus };
  const numberChoices = numbers.map(({ key, words }): Choice => [key, words]);
  const compareFields: FormField[] = [
    choiceField("versus", "Another plan", plans),
    choiceField("varied", "Find the break-even for", [
      ["", "Nothing: compare once"],
      ...numberChoices,
    ]),
  ];
  if (varied) compareFields.push(textField("varied-values", "Its values, as in 1..5 or 2, 4, 8"));

  return (
    <div class="question">
      <FileEditor {...props} />
      <div class="play">
        <FightTask
          {...shared}
          label="Run"
          isMain
          fields={[textField("trials", "Trials (fights)"), textField("seed", "Seed")]}
          flags={dice}
        />
        {plans.length > 0 ? (
          <div class="comparison">
            <FightTask
              {...shared}
              label="Compare"
              fields={compareFields}
              flags={{ ...dice, ...rival, ...vary }}
            />
          </div>
        ) : (
          <p class="note">
            To compare two plans, copy this fight under Files, and change the copy.
          </p>
        )}
        {combatant && (
          <FightTask
            {...shared}
            label="Search"
            fields={[choiceField("best-tactics", "The best tactics for", combatants)]}
            flags={{ ...dice, "best-tactics": combatant }}
          />
        )}
        <div class="story">
          <FightTask
            {...shared}
            label="Tell it"
            fields={[textField("log", "One fight, by its number")]}
            flags={{ seed, log: log || "1" }}
          />
        </div>
      </div>
    </div>
  );
}
