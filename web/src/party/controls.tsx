// Small controls that the Party and Scene views share.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Choice } from "../fields";

/** A question with a few answers side by side, of which one is pressed. */
export function ChoiceButtons(props: {
  label: string;
  choices: Choice[];
  chosen: string;
  /** Chips wrap better than one bar does, when there are many. */
  look?: "segmented" | "chips";
  onChoose(choice: string): void;
}): JSX.Element {
  const labelId = useId();
  return (
    <div class="field wide choice-buttons">
      <span id={labelId}>{props.label}</span>
      <div class={props.look ?? "segmented"} role="group" aria-labelledby={labelId}>
        {props.choices.map(([choice, label]) => (
          <button
            type="button"
            aria-pressed={choice === props.chosen}
            onClick={() => props.onChoose(choice)}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}

/** A menu that acts on what is picked, and then shows its label again. */
export function PickMenu(props: {
  name: string;
  label: string;
  /** The options. */
  children: ComponentChildren;
  onPick(choice: string): void;
}): JSX.Element {
  const pick = (menu: HTMLSelectElement): void => {
    const choice = menu.value;
    menu.value = "";
    if (choice !== "") props.onPick(choice);
  };
  return (
    <select
      class="pick"
      name={props.name}
      aria-label={props.label}
      value=""
      onChange={(event) => pick(event.currentTarget)}
    >
      <option value="">{props.label}…</option>
      {props.children}
    </select>
  );
}

/** The options of a menu, under headings. Those with an empty heading stand alone. */
export function GroupedOptions({ groups }: { groups: [string, Choice[]][] }): JSX.Element {
  return (
    <>
      {groups.map(([heading, choices]) => {
        const options = choices.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ));
        if (options.length === 0) return null;
        return heading ? <optgroup label={heading}>{options}</optgroup> : options;
      })}
    </>
  );
}
