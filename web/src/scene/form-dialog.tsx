// The dialog in which someone, an effect, an item or the round is added or corrected.

import type { JSX } from "preact";
import { SubmitDialog } from "../dialogs";
import { useDraft } from "../drafts";
import { ProblemMessage } from "../engine-request";
import { AnyField } from "../fields";
import { ChoiceButtons } from "../party/controls";
import type { FormField, SceneForm, SceneSubject } from "../protocol";
import { type SceneProps, useSceneRequest } from "./scene-state";

type Values = SceneForm["values"];

/** The field whose change empties the answers that belonged to the old power. */
const POWER = "power";

export function SceneFields(props: {
  form: SceneForm;
  fields: FormField[];
  changes: Values;
  onChange(changes: Values): void;
}): JSX.Element {
  const { form, changes } = props;
  const values = { ...form.values, ...changes };
  const edit = (name: string, value: string): void => {
    const emptied = name === POWER ? form.reset_by_power.map((field) => [field, ""]) : [];
    props.onChange({ ...changes, ...Object.fromEntries(emptied), [name]: value });
  };
  return (
    <div class="fields scene-fields">
      {props.fields.map((field) =>
        field.widget === "choice" ? (
          <ChoiceButtons
            key={field.name}
            label={field.label}
            choices={field.choices}
            chosen={values[field.name] || field.default_value}
            onChoose={(choice) => edit(field.name, choice)}
          />
        ) : (
          <AnyField
            key={field.name}
            field={field}
            value={values[field.name]}
            onEdit={(value) => edit(field.name, String(value))}
          />
        ),
      )}
    </div>
  );
}

export function SceneFormDialog(props: SceneProps & { subject: SceneSubject }): JSX.Element {
  const { store, subject } = props;
  const close = (): void => props.onOpen();
  const draft = useDraft<Values>(`scene form ${JSON.stringify(subject)}`, {});
  const changes = draft.value;
  const request = useSceneRequest(store, "scene-form", { subject, changes });
  if (!request.result) return <div aria-busy />;
  const { done: form, problem } = request.result;
  const asksNameFirst = (subject.kind === "bearer" || subject.kind === "item") && !subject.name;
  const remove = (): void => {
    draft.discard();
    close();
    void store.editScene({ change: "remove", subject });
  };
  return (
    <SubmitDialog
      title={form?.title ?? "The scene has changed"}
      startsOnTitle={!asksNameFirst}
      submitLabel="Save"
      draft={draft}
      onSubmit={() => store.tryEditScene({ change: "save", subject, changes }, close)}
      onClose={close}
    >
      <div aria-busy={request.isBusy}>
        {problem && <ProblemMessage problem={problem} />}
        {form && (
          <SceneFields form={form} fields={form.fields} changes={changes} onChange={draft.set} />
        )}
      </div>
      {form?.removal && (
        <button type="button" class="quiet removal" onClick={remove}>
          {form.removal}
        </button>
      )}
    </SubmitDialog>
  );
}
