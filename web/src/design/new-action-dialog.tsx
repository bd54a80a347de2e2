// The dialog that makes a new action: who has it, what it rolls, how hard that is, and what it costs.

import type { JSX } from "preact";
import { SubmitDialog } from "../dialogs";
import { useDraft } from "../drafts";
import { AnyField, switchField, textField } from "../fields";
import { type FormField, type NewAction, type NewActionForm, ON } from "../protocol";
import type { DesignStore } from "./design-store";
import { NamePickerField } from "./name-picker";

export function NewActionDialog(props: {
  store: DesignStore;
  fileName: string;
  form: NewActionForm;
  onClose(): void;
}): JSX.Element {
  const { store, fileName, form } = props;
  const draft = useDraft(`new action ${fileName}`, form.initial);
  const action = draft.value;
  const change = (answers: Partial<NewAction>): void => draft.set({ ...action, ...answers });
  const toggleUse = (use: string): void => {
    const others = action.uses.filter((other) => other !== use);
    change({ uses: action.uses.includes(use) ? others : [...others, use] });
  };
  const fieldFor = (
    key: "name" | "difficulty" | "cost" | "resource",
    field: FormField,
  ): JSX.Element => (
    <AnyField field={field} value={action[key]} onEdit={(value) => change({ [key]: value })} />
  );
  return (
    <SubmitDialog
      title="A new action"
      submitLabel="Add the action"
      draft={draft}
      onSubmit={() => store.tryEdit({ change: "add-action", file: fileName, action })}
      onClose={props.onClose}
    >
      <div class="new-action">
        {fieldFor("name", textField("name", "Its name"))}
        <div class="chips" role="group" aria-label="What it can do">
          <span class="label">It can</span>
          {form.uses.map(([use, label]) => (
            <button
              type="button"
              aria-pressed={action.uses.includes(use)}
              onClick={() => toggleUse(use)}
            >
              {label}
            </button>
          ))}
        </div>
        <h3>1. Who has it?</h3>
        <NamePickerField
          name="splats"
          label="Anyone, unless you pick some"
          picker={form.splats}
          chosen={action.splats}
          onPick={(splats) => change({ splats })}
        />
        <h3>2. What do they roll?</h3>
        <NamePickerField
          name="pool"
          label="The traits that are added up"
          picker={form.pool}
          chosen={action.pool}
          onPick={(pool) => change({ pool })}
        />
        <h3>3. How hard is it?</h3>
        <div class="fields">{fieldFor("difficulty", form.difficulty)}</div>
        <h3>4. What does it cost?</h3>
        <div class="fields">
          {fieldFor("cost", form.cost)}
          {fieldFor("resource", form.resource)}
        </div>
        <AnyField
          field={switchField("can_spend", "They can spend more to help the roll")}
          value={action.can_spend ? ON : ""}
          onEdit={(value) => change({ can_spend: value === ON })}
        />
      </div>
    </SubmitDialog>
  );
}
