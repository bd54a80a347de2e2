// The card that finds how strong a standing effect must be to hold against the party.

import type { JSX } from "preact";
import { formatAddress } from "../address";
import { useDraft } from "../drafts";
import { formEngine } from "../engine-client";
import { useRequest } from "../engine-request";
import { AnyField } from "../fields";
import { AnswerSentence } from "../odds/answer";
import type { FormField, FormValues, LineParams } from "../protocol";
import { PrepareCard, type PrepareCardProps } from "./prepare-card";

/** A menu that stands in a sentence, after the words of its label. */
function InlineMenu(props: {
  field: FormField;
  values: FormValues;
  onEdit(value: string): void;
}): JSX.Element | null {
  const { field, values, onEdit } = props;
  if (field.widget !== "choice") return null;
  const value = values[field.name];
  return (
    <label>
      {field.label}{" "}
      <select
        name={field.name}
        value={typeof value === "string" ? value : field.default_value}
        onChange={(event) => onEdit(event.currentTarget.value)}
      >
        {field.choices.map(([choice, label]) => (
          <option value={choice}>{label}</option>
        ))}
      </select>
    </label>
  );
}

function HoldingAnswer({ params }: { params: LineParams }): JSX.Element {
  const request = useRequest("answer", params);
  return (
    <>
      <AnswerSentence request={request} />
      {request.result?.done && (
        <p class="links">
          <a href={formatAddress(params.line)} onClick={() => scrollTo(0, 0)}>
            Show how they would go about it
          </a>
        </p>
      )}
    </>
  );
}

export function HoldingCard({ store }: PrepareCardProps): JSX.Element | null {
  const draft = useDraft<FormValues>("holding", {});
  const values = draft.value;
  const request = useRequest("holding-form", { ...store.tableContext(), values }, formEngine);
  const form = request.result?.done;
  if (!form) return null;

  const { power } = form;
  const edit = (name: string, value: FormValues[string]): void =>
    draft.set({ ...values, [name]: value });
  const params = { ...store.tableContext(), party: store.data.party, line: form.line };
  return (
    <PrepareCard question={form.question}>
      <div class="holding" aria-busy={request.isBusy}>
        <p class="inline-menus">
          {form.menus.map((field) => (
            <InlineMenu field={field} values={values} onEdit={(value) => edit(field.name, value)} />
          ))}
        </p>
        {form.prompt ? (
          <p class="problem wanting">{form.prompt}</p>
        ) : (
          <HoldingAnswer params={params} />
        )}
        {power && (
          <AnyField
            field={power}
            value={values[power.name]}
            onEdit={(value) => edit(power.name, value)}
          />
        )}
      </div>
    </PrepareCard>
  );
}
