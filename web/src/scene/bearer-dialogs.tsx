// The dialog for all that one combatant can do, and the one that brings others into the scene.

import type { JSX } from "preact";
import { Dialog } from "../dialogs";
import type { Choice } from "../fields";
import { ChoiceButtons } from "../party/controls";
import type { BearerGlance, SceneSubject, TurnStatus } from "../protocol";
import type { SceneProps } from "./scene-state";

const STATUSES: Choice[] = [
  ["ready", "Yet to act"],
  ["holding", "Holds a counter"],
  ["acted", "Has acted"],
];

/** A button for each of the first `max` spells that someone knows, and one for any other. */
export function SpellButtons(
  props: SceneProps & { bearer: BearerGlance; max?: number },
): JSX.Element {
  const { bearer, onOpen } = props;
  const spells = bearer.spells.slice(0, props.max);
  const openOther = (): void => {
    if (spells.length < bearer.spells.length) onOpen({ kind: "bearer", name: bearer.name });
    else onOpen({ kind: "spell", draft: bearer.other_spell });
  };
  return (
    <div class="spells" role="group" aria-label={`${bearer.name} casts`}>
      {spells.map(([label, draft]) => (
        <button key={label} onClick={() => onOpen({ kind: "spell", draft })}>
          {label}
        </button>
      ))}
      <button onClick={openOther}>{spells.length > 0 ? "Other…" : "Cast a spell"}</button>
    </div>
  );
}

export function BearerDialog(props: SceneProps & { name: string }): JSX.Element | null {
  const { store, glance, name, onOpen } = props;
  const bearer = glance.bearers.find((other) => other.name === name);
  if (!bearer) return null;
  const openForm = (subject: SceneSubject): void => onOpen({ kind: "form", subject });
  const setStatus = (status: string): void => {
    onOpen();
    void store.editScene({ change: "set-status", who: name, status: status as TurnStatus });
  };
  return (
    <Dialog title={name} startsOnTitle onClose={onOpen}>
      {bearer.points && <p class="note">{bearer.points}</p>}
      {glance.has_counters && glance.pending === null && (
        <SpellButtons {...props} bearer={bearer} />
      )}
      <ChoiceButtons
        label="This round"
        choices={STATUSES.filter(([status]) => glance.has_counters || status !== "holding")}
        chosen={bearer.status}
        onChoose={setStatus}
      />
      <div class="foot">
        <div class="buttons">
          <button onClick={() => openForm({ kind: "effect", bearer: name, name: null })}>
            Note an effect
          </button>
          <button onClick={() => openForm({ kind: "item", bearer: name, name: null })}>
            Add a magic item
          </button>
          <button onClick={() => openForm({ kind: "bearer", name })}>Correct or remove</button>
          <button onClick={() => onOpen()}>Close</button>
        </div>
      </div>
    </Dialog>
  );
}

export function NewcomersDialog({ store, glance, onOpen }: SceneProps): JSX.Element {
  const add = (names: string[]): Promise<void> =>
    store.editScene({ change: "add-characters", names });
  const buttonFor = (name: string): JSX.Element => (
    <button key={name} aria-label={`Add ${name}`} onClick={() => add([name])}>
      + {name}
    </button>
  );
  const addByName = (): void => onOpen({ kind: "form", subject: { kind: "bearer", name: null } });
  return (
    <Dialog title="Who joins the scene?" startsOnTitle onClose={onOpen}>
      <div class="chips absentees">{glance.absent_foes.map(buttonFor)}</div>
      <div class="chips absentees">
        {glance.absent_party.length > 1 && (
          <button onClick={() => add(glance.absent_party)}>Add the party</button>
        )}
        {glance.absent_party.map(buttonFor)}
      </div>
      <div class="foot">
        <div class="buttons">
          <button onClick={addByName}>Someone or something else</button>
          <button class="main" onClick={() => onOpen()}>
            Done
          </button>
        </div>
      </div>
    </Dialog>
  );
}
