// One combatant in the Scene view: their points, effects and items, and a foe's spells.

import type { JSX } from "preact";
import type { BearerGlance, BorneThing } from "../protocol";
import { SpellButtons } from "./bearer-dialogs";
import type { OpenDialog, SceneProps } from "./scene-state";

/** A phone has room for this many spells under a foe, beside the button for the others. */
const MAX_SPELL_BUTTONS = 5;

function Chip(props: { thing: BorneThing; look: string; onTap(): void }): JSX.Element {
  const { name, detail, is_bad } = props.thing;
  return (
    <li>
      <button class={`${props.look} ${is_bad ? "harmful" : ""}`} onClick={props.onTap}>
        <span>
          {name} {detail && <small>· {detail}</small>}
        </span>
      </button>
    </li>
  );
}

export function BearerRow(props: SceneProps & { bearer: BearerGlance }): JSX.Element {
  const { glance, bearer, onOpen } = props;
  const { name, place, effects, items } = bearer;
  const effectDialog = (effect: string): OpenDialog =>
    glance.has_removal
      ? { kind: "roll", aim: { to: "remove", bearer: name, effect } }
      : { kind: "form", subject: { kind: "effect", bearer: name, name: effect } };
  const itemDialog = (item: string): OpenDialog =>
    glance.has_suppression
      ? { kind: "roll", aim: { to: "suppress", bearer: name, item } }
      : { kind: "form", subject: { kind: "item", bearer: name, name: item } };
  const isCaster = bearer.has_sheet || bearer.spells.length > 0;
  const showsSpells = glance.has_counters && glance.pending === null && !bearer.ally && isCaster;
  return (
    <li class={`bearer ${bearer.status}`}>
      <div class="bearer-title">
        <h3>
          <button
            class="quiet"
            aria-haspopup="dialog"
            onClick={() => onOpen({ kind: "bearer", name })}
          >
            {name} {place && <small>{place}</small>} <small class="turn">{bearer.turn}</small>
          </button>
        </h3>
        {bearer.points && (
          <button
            class="quiet points"
            aria-label={`Correct ${name}'s points: ${bearer.points}`}
            onClick={() => onOpen({ kind: "form", subject: { kind: "bearer", name } })}
          >
            {bearer.points}
          </button>
        )}
      </div>
      {effects.length + items.length > 0 && (
        <ul class="effects">
          {effects.map((thing) => (
            <Chip thing={thing} look="effect" onTap={() => onOpen(effectDialog(thing.name))} />
          ))}
          {items.map((thing) => (
            <Chip thing={thing} look="item" onTap={() => onOpen(itemDialog(thing.name))} />
          ))}
        </ul>
      )}
      {showsSpells && <SpellButtons {...props} max={MAX_SPELL_BUTTONS} />}
    </li>
  );
}
