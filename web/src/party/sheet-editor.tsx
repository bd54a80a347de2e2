// The dialog in which a character is added or changed. It sends only the ratings that were touched,
// so whatever it doesn't show stays on the sheet.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { SubmitDialog } from "../dialogs";
import { useDraft } from "../drafts";
import { ProblemMessage } from "../engine-request";
import { AnyField, type Choice, RemoveButton, Stepper, textField } from "../fields";
import type { PartyStore } from "./party-store";
import type { Problem, SheetChanges, SheetForm, SheetPickList } from "../protocol";
import { ChoiceButtons, GroupedOptions, PickMenu } from "./controls";
import { isFoe, useGameRequest } from "./records";

/** Whom the editor is open on: the character at an index, or a new one in one of the lists. */
export type EditedCharacter = { index: number; name: string } | { index: null; isFoe: boolean };

type Ratings = SheetChanges["ratings"];

const PARTY = "party";
const FOE = "foe";
const LIST_CHOICES: Choice[] = [
  [PARTY, "Party"],
  [FOE, "Foes"],
];
/** No splat has an empty name, so it stands for one that is typed. */
const OTHER_SPLAT = "";

function namesIn(list: SheetPickList): string[] {
  return list.groups.flatMap(([, names]) => names);
}

function PickList(props: {
  list: SheetPickList;
  ratings: Ratings;
  onRate(name: string, rating: string): void;
}): JSX.Element {
  const { list, ratings, onRate } = props;
  const maxDots = list.max_dots;
  const dotsIn = (name: string): number => Number(ratings[name] ?? 0);
  const isListed = new Set(namesIn(list));
  // The ratings are in the order in which they were picked, so a new one lands beside the menu.
  const picked = Object.keys(ratings).filter((name) => isListed.has(name) && dotsIn(name) > 0);
  const groups = list.groups.map(([heading, names]): [string, Choice[]] => [
    heading,
    names.filter((name) => dotsIn(name) === 0).map((name) => [name, name]),
  ]);
  const step = (name: string, by: number, max: number): void => {
    const dots = Math.min(dotsIn(name) + by, Math.max(max, dotsIn(name)));
    onRate(name, String(Math.max(1, dots)));
  };
  return (
    <fieldset class="sheet-section">
      <legend>{list.title}</legend>
      {picked.map((name) => (
        <div class="picked" key={name}>
          <span>{name}</span>
          {maxDots !== null && (
            <Stepper label={name} onStep={(by) => step(name, by, maxDots)}>
              <output aria-label={name}>{dotsIn(name)}</output>
            </Stepper>
          )}
          <RemoveButton itemName={name} onRemove={() => onRate(name, "")} />
        </div>
      ))}
      {picked.length < isListed.size && (
        <PickMenu name={list.add_label} label={list.add_label} onPick={(name) => onRate(name, "1")}>
          <GroupedOptions groups={groups} />
        </PickMenu>
      )}
    </fieldset>
  );
}

/** Offers the game's splats, and a box for any other. */
function SplatChoice(props: {
  splats: string[];
  splat: string;
  onChoose(splat: string): void;
}): JSX.Element {
  const { splats, splat, onChoose } = props;
  const [wantsOther, setWantsOther] = useState(false);
  const isTyped = wantsOther || splats.length === 0 || (splat !== "" && !splats.includes(splat));
  const choices = splats.map((name): Choice => [name, name]);
  const choose = (choice: string): void => {
    setWantsOther(choice === OTHER_SPLAT);
    if (choice !== OTHER_SPLAT || !isTyped) onChoose(choice);
  };
  const type = (text: string): void => {
    setWantsOther(true);
    onChoose(text);
  };
  return (
    <>
      {splats.length > 0 && (
        <ChoiceButtons
          label="Splat"
          look="chips"
          choices={[...choices, [OTHER_SPLAT, "Other"]]}
          chosen={isTyped ? OTHER_SPLAT : splat || "none yet"}
          onChoose={choose}
        />
      )}
      {isTyped && (
        <AnyField
          field={textField("splat", "Which splat?")}
          value={splat}
          onEdit={(value) => type(String(value))}
        />
      )}
    </>
  );
}

function SheetFields(props: {
  form: SheetForm;
  touched: Ratings;
  onRate(name: string, rating: string): void;
}): JSX.Element {
  const { form, onRate } = props;
  const ratings = { ...form.values, ...props.touched };
  return (
    <>
      {form.sections.map(({ title, hint, fields }) => (
        <fieldset class="sheet-section" key={title}>
          <legend>{title}</legend>
          <div class="fields">
            {fields.map((field) => (
              <AnyField
                key={field.name}
                field={field}
                value={ratings[field.name]}
                onEdit={(value) => onRate(field.name, String(value))}
              />
            ))}
          </div>
          {hint && <p class="note">{hint}</p>}
        </fieldset>
      ))}
      {form.lists.map((list) => (
        <PickList key={list.title} list={list} ratings={ratings} onRate={onRate} />
      ))}
      {form.notes.map((note) => (
        <p class="note">{note}</p>
      ))}
    </>
  );
}

/** Leaves out what was typed for another splat, since the form no longer shows it. */
function shownRatings(touched: Ratings, form?: SheetForm): Ratings {
  if (!form) return touched;
  const fieldNames = form.sections.flatMap(({ fields }) => fields.map((field) => field.name));
  const shown = new Set([...fieldNames, ...form.lists.flatMap(namesIn)]);
  return Object.fromEntries(Object.entries(touched).filter(([name]) => shown.has(name)));
}

export function SheetEditor(props: {
  store: PartyStore;
  edited: EditedCharacter;
  onClose(): void;
}): JSX.Element {
  const { store, edited, onClose } = props;
  const { index } = edited;
  const [record] = useState(index === null ? undefined : store.data.party[index]);
  const draft = useDraft<SheetChanges>(
    `sheet ${index === null ? edited.isFoe : `of ${edited.name}`}`,
    {
      name: record?.["name"] ?? "",
      splat: record?.["splat"] ?? "",
      is_foe: index === null ? edited.isFoe : isFoe(record ?? {}),
      ratings: {},
    },
  );
  const sheet = draft.value;
  const change = (changes: Partial<SheetChanges>): void => draft.set({ ...sheet, ...changes });
  const request = useGameRequest(store, "sheet-form", {
    record: record ?? null,
    splat: sheet.splat,
  });
  const { done: form, problem } = request.result ?? {};

  const save = (): Promise<Problem | undefined> => {
    const ratings = shownRatings(sheet.ratings, request.isBusy ? undefined : form);
    return store.tryEdit({ change: "save-character", index, sheet: { ...sheet, ratings } });
  };
  const remove = (index: number): void => {
    draft.discard();
    onClose();
    void store.edit({ change: "remove-character", index });
  };
  const newTitle = sheet.is_foe ? "A new foe" : "A new character";
  return (
    <SubmitDialog
      title={index === null ? newTitle : `Edit ${edited.name}`}
      startsOnTitle={index !== null}
      submitLabel="Save"
      draft={draft}
      onSubmit={save}
      onClose={onClose}
    >
      <div class="fields" aria-busy={request.isBusy}>
        <AnyField
          field={textField("name", "Name")}
          value={sheet.name}
          onEdit={(name) => change({ name: String(name) })}
        />
        {form && (
          <SplatChoice
            splats={form.splats}
            splat={sheet.splat}
            onChoose={(splat) => change({ splat })}
          />
        )}
        <ChoiceButtons
          label="Listed under"
          choices={LIST_CHOICES}
          chosen={sheet.is_foe ? FOE : PARTY}
          onChoose={(list) => change({ is_foe: list === FOE })}
        />
      </div>
      {problem && <ProblemMessage problem={problem} />}
      {form && (
        <SheetFields
          form={form}
          touched={sheet.ratings}
          onRate={(name, rating) => change({ ratings: { ...sheet.ratings, [name]: rating } })}
        />
      )}
      {index !== null && (
        <button type="button" class="quiet removal" onClick={() => remove(index)}>
          Remove {edited.name} from this game
        </button>
      )}
    </SubmitDialog>
  );
}
