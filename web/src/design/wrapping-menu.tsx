// A menu whose choice is a sentence, which wraps where a plain `select` would cut it short.

import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { FormField } from "../protocol";

export function WrappingMenu(props: {
  field: FormField & { widget: "choice" };
  value: string;
  /** Leaves the label to screen readers. */
  hidesLabel?: boolean;
  onEdit(value: string): void;
}): JSX.Element {
  const { field, onEdit } = props;
  const id = useId();
  const chosen = props.value || field.default_value;
  const chosenLabel = field.choices.find(([choice]) => choice === chosen)?.[1];
  const hidesLabel = props.hidesLabel && chosenLabel !== undefined;
  return (
    <div class="field wide">
      <label for={id} class={hidesLabel ? "unseen" : ""}>
        {field.label}
      </label>
      <div class="menu">
        <span aria-hidden="true">{chosenLabel ?? chosen}</span>
        <select
          id={id}
          name={field.name}
          value={chosen}
          onChange={(event) => onEdit(event.currentTarget.value)}
        >
          {chosenLabel === undefined && <option value={chosen}>{chosen}</option>}
          {field.choices.map(([choice, label]) => (
            <option value={choice}>{label}</option>
          ))}
        </select>
      </div>
    </div>
  );
}
