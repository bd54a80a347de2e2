// The scene: who bears what, at what strength.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Draft, DraftDialog } from "./dialogs";
import { Remove } from "./fields";
import { OpenFile } from "./party";
import { type Bearer, type Edit, type Field, ON, type Opening, type Values } from "./protocol";
import type { Store } from "./store";
import { once } from "./taps";
import { Ways } from "./ways";

/** Something kept, as its form holds it. */
function filled(fields: Field[], kept?: object): Values {
  const cells = new Map(Object.entries(kept ?? {}));
  const text = ({ name, usual }: Field): string => {
    const value: unknown = cells.get(name) ?? usual;
    return value === true ? ON : value === false ? "" : String(value);
  };
  return Object.fromEntries(fields.map((field) => [field.name, text(field)]));
}

export function Scene({ store, opening }: { store: Store; opening: Opening }): JSX.Element {
  const { party, scene } = store.kept;
  const [draft, setDraft] = useState<Draft>();
  const [chosen, choose] = useState<string>();
  const open = (
    title: string,
    fields: Field[],
    kept: object | undefined,
    edit: Draft["edit"],
  ): void => setDraft({ title, fields, values: filled(fields, kept), edit });
  const editBearer = (place: number | null, bearer?: Bearer): void =>
    open(
      bearer ? `Edit ${bearer.name}` : "A new combatant",
      opening.forms.bearer,
      bearer,
      (values) => ({
        change: "save-bearer",
        place,
        values,
      }),
    );
  const tap = (edit: Edit) => (): Promise<void> => store.make(edit);

  const card = (bearer: Bearer, at: number): JSX.Element => {
    const isOpen = bearer.name === chosen;
    const editEffect = (place: number | null, effect?: object): void =>
      open(`An effect on ${bearer.name}`, opening.forms.effect, effect, (values) => ({
        change: "save-effect",
        bearer: at,
        place,
        values,
      }));
    return (
      <li key={bearer.name} class={`card bearer ${isOpen ? "open" : ""}`}>
        <div>
          <div class="title">
            <h3>
              <button
                class="quiet"
                aria-expanded={isOpen}
                onClick={() => choose(isOpen ? undefined : bearer.name)}
              >
                {bearer.name}{" "}
                <small>
                  {[bearer.ally ? "ally" : "enemy", bearer.place].filter(Boolean).join(" · ")}
                </small>
              </button>
            </h3>
            <button
              class="quiet"
              aria-label={`Edit ${bearer.name}`}
              onClick={() => editBearer(at, bearer)}
            >
              Edit
            </button>
            <Remove what={bearer.name} onRemove={tap({ change: "remove-bearer", place: at })} />
          </div>
          <ul class="effects">
            {bearer.effects.map((effect, place) => (
              <li key={effect.name}>
                <button class="quiet" onClick={() => editEffect(place, effect)}>
                  {effect.name} <small>{store.shown.effects[at]?.[place]}</small>
                </button>
                <Remove
                  what={`${effect.name} from ${bearer.name}`}
                  onRemove={tap({ change: "remove-effect", bearer: at, place })}
                />
              </li>
            ))}
          </ul>
          <button aria-label={`Add an effect on ${bearer.name}`} onClick={() => editEffect(null)}>
            Add an effect
          </button>
        </div>
        {isOpen && <Ways store={store} bearer={bearer} place={at} />}
      </li>
    );
  };

  return (
    <section aria-label="Scene">
      <h2>Who bears what</h2>
      <p class="note">
        {scene.bearers.length === 0
          ? "Add each combatant, and note each spell on them as it is cast."
          : "Tap a name for the best way to strip or cleanse them, and to enter the roll."}
      </p>
      <ul class="cards">{scene.bearers.map(card)}</ul>
      <div class="buttons">
        <button class="main" onClick={() => editBearer(null)}>
          Add a combatant
        </button>
        {party.length > 0 && <button onClick={tap({ change: "add-party" })}>Add the party</button>}
        {scene.bearers.length > 0 && (
          <button onClick={once(tap({ change: "clear-scene" }))}>Clear the scene</button>
        )}
        <button onClick={() => store.saveToFile()}>Save party and scene</button>
        <OpenFile store={store} words="Open a file" />
      </div>
      {draft && <DraftDialog store={store} draft={draft} onClose={() => setDraft(undefined)} />}
    </section>
  );
}
