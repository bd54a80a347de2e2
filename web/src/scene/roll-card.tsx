// The roll that is chosen, with a button for each action, spend and modifier and what it would give.

import type { JSX } from "preact";
import { AnyField } from "../fields";
import { PickMenu } from "../party/controls";
import type { ModifierTile, RollCard, RollChoice, RollTile } from "../protocol";

interface ChoiceProps {
  onChoose(choice: RollChoice): void;
}

export function BestMark(): JSX.Element {
  return <small class="best">best</small>;
}

function Tiles(props: ChoiceProps & { label: string; tiles: RollTile[] }): JSX.Element | null {
  if (props.tiles.length === 0) return null;
  return (
    <div class={`tiles ${props.label.toLowerCase()}s`} role="group" aria-label={props.label}>
      {props.tiles.map((tile) => (
        <button
          key={tile.label}
          class={tile.is_barred ? "barred" : ""}
          aria-pressed={tile.is_chosen}
          onClick={() => props.onChoose(tile.choice)}
        >
          {tile.label}{" "}
          <small>
            {tile.chance} {tile.is_best && <BestMark />}
          </small>
        </button>
      ))}
    </div>
  );
}

/** A tap applies it once more or, at its limit, once less. */
function ModifierChip({ tile, onChoose }: ChoiceProps & { tile: ModifierTile }): JSX.Element {
  const { label, count, less } = tile;
  const [more, chance] = tile.more ?? [];
  const next = more ?? less;
  return (
    <>
      <button aria-pressed={count > 0} onClick={() => next && onChoose(next)}>
        {label} {count > 1 && `×${count}`} {count === 0 && <small>{chance}</small>}
      </button>
      {more && less && (
        <button aria-label={`${label}: less`} onClick={() => onChoose(less)}>
          −
        </button>
      )}
    </>
  );
}

function Modifiers({ card, onChoose }: ChoiceProps & { card: RollCard }): JSX.Element {
  const applied = card.modifiers.filter((tile) => tile.count > 0);
  const names = applied.map(({ label, count }) => (count > 1 ? `${label} ×${count}` : label));
  const chooseAction = (index: string): void => {
    const [, choice] = card.other_actions[Number(index)] ?? [];
    if (choice) onChoose(choice);
  };
  return (
    <details class="fold roll-modifiers">
      <summary>
        Modifiers <small>{names.join(" · ")}</small>
      </summary>
      <div class="chips">
        {card.modifiers.map((tile) => (
          <ModifierChip key={tile.label} tile={tile} onChoose={onChoose} />
        ))}
      </div>
      {card.other_actions.length > 0 && (
        <PickMenu name="other-action" label="Another action" onPick={chooseAction}>
          {card.other_actions.map(([label], index) => (
            <option value={index}>{label}</option>
          ))}
        </PickMenu>
      )}
    </details>
  );
}

/** Asks for the numbers that no sheet gives. `choice` is the latest, which the card may lag behind. */
function MissingNumbers(props: ChoiceProps & { card: RollCard; choice: RollChoice }): JSX.Element {
  const { card, choice } = props;
  return (
    <div class="fields">
      {card.numbers.map((field) => {
        const name = field.name as "dice" | "willpower";
        const edit = (text: string): void => {
          const max = field.widget === "number" ? field.max : 0;
          const number = Math.min(parseInt(text), max);
          const setup = { ...choice.setup, [name]: number > 0 ? number : null };
          props.onChoose({ ...choice, setup });
        };
        return (
          <AnyField
            key={name}
            field={field}
            value={String(choice.setup[name] ?? "")}
            onEdit={(value) => edit(String(value))}
          />
        );
      })}
    </div>
  );
}

export function ChosenRoll(
  props: ChoiceProps & { card: RollCard; choice: RollChoice },
): JSX.Element {
  const { card, onChoose } = props;
  return (
    <section class="chosen-roll" aria-label="The chosen roll">
      <div class="roller">
        {card.chance && <b class="chance">{card.chance}</b>}
        <span>
          <b>{card.choice.who}</b> {card.is_best && <BestMark />}
          <small>{card.chance_of}</small>
        </span>
      </div>
      {card.objections.map((objection) => (
        <p class="objection">{objection}</p>
      ))}
      {card.numbers.length > 0 && <MissingNumbers {...props} />}
      <Tiles label="Action" tiles={card.actions} onChoose={onChoose} />
      <Tiles label="Spend" tiles={card.spends} onChoose={onChoose} />
      <p class="instructions">
        {card.instructions.map(([text, isBold]) => (isBold ? <b>{text}</b> : text))}
      </p>
      {card.losses.length > 0 && (
        <p class="losses">
          It may also remove:{" "}
          {card.losses.map(([text, hurts]) => (
            <span class={hurts ? "worse" : ""}>{text}</span>
          ))}
        </p>
      )}
      {card.notes.length > 0 && <p class="note">{card.notes.join(" ")}</p>}
      <Modifiers card={card} onChoose={onChoose} />
    </section>
  );
}
