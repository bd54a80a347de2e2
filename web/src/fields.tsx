// Draws the fields that the core describes.

import type { JSX } from "preact";
import { useId, useMemo, useState } from "preact/hooks";
import { type Cells, type Field, ON, type Values } from "./protocol";
import { once } from "./taps";

interface Props<Widget, Value = string> {
  field: Field & { widget: Widget };
  value: Value;
  onEdit(value: Value): void;
}

export function Stepper(props: {
  label: string;
  children: JSX.Element;
  onStep(by: number): void;
}): JSX.Element {
  return (
    <div class="stepper">
      <button type="button" aria-label={`${props.label}: less`} onClick={() => props.onStep(-1)}>
        −
      </button>
      {props.children}
      <button type="button" aria-label={`${props.label}: more`} onClick={() => props.onStep(1)}>
        +
      </button>
    </div>
  );
}

/** It is text, since a question takes lists and ranges too. */
function NumberField({ field, value, onEdit }: Props<"number">): JSX.Element {
  const id = useId();
  const step = (by: number): void => {
    const from = parseInt(value || field.usual);
    const next = Number.isNaN(from) ? field.start : from + by;
    const isCleared = next < field.min || (by < 0 && Number.isNaN(from));
    onEdit(isCleared && !field.usual ? "" : `${Math.max(field.min, Math.min(field.max, next))}`);
  };
  return (
    <div class="field">
      <label for={id}>{field.label}</label>
      <Stepper label={field.label} onStep={step}>
        <input
          id={id}
          name={field.name}
          inputMode={field.min < 0 ? "text" : "decimal"}
          autoComplete="off"
          value={value}
          placeholder={field.usual}
          onInput={(event) => onEdit(event.currentTarget.value)}
        />
      </Stepper>
    </div>
  );
}

function ChoiceField({ field, value, onEdit }: Props<"choice">): JSX.Element {
  const [id, chosen] = [useId(), value || field.usual];
  const isListed = field.choices.some(([choice]) => choice === chosen);
  return (
    <div class="field wide">
      <label for={id}>{field.label}</label>
      <select
        id={id}
        name={field.name}
        value={chosen}
        onChange={(event) => onEdit(event.currentTarget.value)}
      >
        {!isListed && <option value={chosen}>{chosen}</option>}
        {field.choices.map(([choice, words]) => (
          <option value={choice}>{words}</option>
        ))}
      </select>
    </div>
  );
}

export function Menu(props: {
  name: string;
  label: string;
  choices: [string, string][];
  value: string;
  onEdit(value: string): void;
}): JSX.Element {
  const { value, onEdit, ...field } = props;
  return (
    <ChoiceField
      field={{ ...field, widget: "choice", usual: "", fold: "" }}
      value={value}
      onEdit={onEdit}
    />
  );
}

export function Chips(props: {
  choices: [string, string][];
  chosen?: string;
  label: string;
  onChoose(choice: string): void;
}): JSX.Element {
  return (
    <div class="chips" role="group" aria-label={props.label}>
      {props.choices.map(([choice, words]) => (
        <button
          type="button"
          aria-pressed={choice === props.chosen}
          onClick={() => choice === props.chosen || props.onChoose(choice)}
        >
          {words}
        </button>
      ))}
    </div>
  );
}

/** A field for a few words. */
export function textField(name: string, label: string): Field {
  return { widget: "text", name, label, usual: "", fold: "", suggestions: [] };
}

function TextField({ field, value, onEdit, hint }: Props<"text"> & { hint?: string }): JSX.Element {
  const id = useId();
  const suggestions = useMemo(
    () => (
      <datalist id={`${id}-list`}>
        {field.suggestions.map((words) => (
          <option value={words} />
        ))}
      </datalist>
    ),
    [field.suggestions.join()],
  );
  return (
    <div class="field wide text">
      <label for={id}>{field.label}</label>
      <input
        id={id}
        name={field.name}
        autoComplete="off"
        spellcheck={false}
        list={field.suggestions.length ? `${id}-list` : undefined}
        value={value}
        placeholder={hint}
        onInput={(event) => onEdit(event.currentTarget.value)}
      />
      {suggestions}
    </div>
  );
}

function SwitchField({ field, value, onEdit }: Props<"switch">): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        name={field.name}
        checked={value !== ""}
        onChange={(event) => onEdit(event.currentTarget.checked ? ON : "")}
      />
      {field.label}
    </label>
  );
}

function RowsField({ field, value: rows, onEdit }: Props<"rows", Cells[]>): JSX.Element {
  const [removed, setRemoved] = useState<[place: number, row: Cells][]>([]);
  const last = removed.at(-1);
  const blank = Object.fromEntries(field.columns.map(({ name, usual }) => [name, usual]));
  return (
    <fieldset class="rows" name={field.name}>
      <legend>{field.label}</legend>
      {rows.map((row, place) => (
        <div class="row" role="group" aria-label={`${field.label} ${place + 1}`}>
          <Fields
            fields={field.columns}
            values={row}
            onEdit={(values) => onEdit(rows.with(place, values as Cells))}
          />
          <Remove
            what={row["name"] || `row ${place + 1}`}
            onRemove={() => {
              setRemoved([...removed, [place, row]]);
              onEdit(rows.toSpliced(place, 1));
            }}
          />
        </div>
      ))}
      <div class="buttons">
        <button type="button" onClick={() => onEdit([...rows, blank])}>
          {field.add}
        </button>
        {last && (
          <button
            type="button"
            onClick={once(() => {
              setRemoved(removed.slice(0, -1));
              onEdit(rows.toSpliced(last[0], 0, last[1]));
            })}
          >
            Put back {last[1]["name"] || "the row"}
          </button>
        )}
      </div>
    </fieldset>
  );
}

export function Remove({ what, onRemove }: { what: string; onRemove(): void }): JSX.Element {
  return (
    <button
      type="button"
      class="quiet remove"
      aria-label={`Remove ${what}`}
      onClick={once(onRemove)}
    >
      ✕
    </button>
  );
}

interface FieldsProps {
  fields: Field[];
  values: Values;
  onEdit(values: Values, changed: string): void;
}

export function AnyField(props: {
  field: Field;
  value?: Values[string];
  hint?: string;
  onEdit(value: Values[string]): void;
}): JSX.Element {
  const { field, value, onEdit } = props;
  const text = { value: typeof value === "string" ? value : "", onEdit };
  switch (field.widget) {
    case "number":
      return <NumberField field={field} {...text} />;
    case "choice":
      return <ChoiceField field={field} {...text} />;
    case "text":
      return <TextField field={field} hint={props.hint} {...text} />;
    case "switch":
      return <SwitchField field={field} {...text} />;
    case "rows":
      return <RowsField field={field} value={Array.isArray(value) ? value : []} onEdit={onEdit} />;
    case "question":
      return <></>;
  }
}

function Grid({ fields, values, onEdit }: FieldsProps): JSX.Element {
  const drawn = (field: Field): JSX.Element => (
    <AnyField
      key={field.name}
      field={field}
      value={values[field.name]}
      onEdit={(value) => onEdit({ ...values, [field.name]: value }, field.name)}
    />
  );
  return <div class="fields">{fields.map(drawn)}</div>;
}

/** What is set under a fold is named on it, so that nothing counts unseen. */
function Fold({ title, ...props }: FieldsProps & { title: string }): JSX.Element {
  const set = props.fields.flatMap(({ name, label, usual, widget }) => {
    const value = props.values[name] ?? "";
    if (value.length === 0 || value === usual) return [];
    return widget === "switch" ? label : `${label}: ${Array.isArray(value) ? value.length : value}`;
  });
  return (
    <details class="fold">
      <summary>
        {title} {set.length > 0 && <small>{set.join(" · ")}</small>}
      </summary>
      <Grid {...props} />
    </details>
  );
}

export function Fields({ fields, ...props }: FieldsProps): JSX.Element {
  const under = (fold: string): Field[] => fields.filter((field) => field.fold === fold);
  const folds = [...new Set(fields.map(({ fold }) => fold))].filter(Boolean);
  return (
    <>
      <Grid fields={under("")} {...props} />
      {folds.map((fold) => (
        <Fold key={fold} title={fold} fields={under(fold)} {...props} />
      ))}
    </>
  );
}
