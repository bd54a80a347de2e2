// The dialog in which a spell is cast: its power, its targets, and then its successes.

import type { JSX } from "preact";
import { Dialog } from "../dialogs";
import { ignoreDoubleTap } from "../double-tap";
import { ProblemMessage } from "../engine-request";
import type { SpellDraft, SpellSheet } from "../protocol";
import { SceneFields } from "./form-dialog";
import { useStepPlayer } from "./play-step";
import { ResultKeys, useDiceThrower } from "./result-keys";
import { COUNTER, type SceneProps, useSceneRequest } from "./scene-state";

const KEYED_SUCCESSES = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

interface SpellProps extends SceneProps {
  draft: SpellDraft;
  /** Whether it replaces the spell that is being cast. */
  isCorrection?: boolean;
}

function Targets(props: {
  names: string[];
  chosen: string[];
  onChange(chosen: string[]): void;
}): JSX.Element {
  const { chosen } = props;
  const toggle = (name: string): void => {
    const others = chosen.filter((other) => other !== name);
    props.onChange(chosen.includes(name) ? others : [...chosen, name]);
  };
  return (
    <fieldset class="rolled targets">
      <legend>On whom?</legend>
      <div class="chips">
        {props.names.map((name) => (
          <button key={name} aria-pressed={chosen.includes(name)} onClick={() => toggle(name)}>
            {name}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function SpellQuestions(props: SpellProps & { sheet: SpellSheet }): JSX.Element {
  const { draft, sheet, isCorrection } = props;
  const { form, hindering } = sheet;
  const change = (changes: Partial<SpellDraft>): void =>
    props.onOpen({ kind: "spell", draft: { ...draft, ...changes }, isCorrection });
  const fieldsOf = (isFolded: boolean): JSX.Element => (
    <SceneFields
      form={form}
      fields={form.fields.filter((field) => Boolean(field.section) === isFolded)}
      changes={draft.values}
      onChange={(values) => change({ values })}
    />
  );
  const hinderButton = hindering && !isCorrection && (
    <div class="buttons">
      <button onClick={() => props.onOpen({ kind: "roll", aim: hindering.aim, spell: draft })}>
        {hindering.label}
      </button>
    </div>
  );
  return (
    <>
      {fieldsOf(false)}
      <Targets
        names={sheet.targets}
        chosen={draft.targets}
        onChange={(targets) => change({ targets })}
      />
      <details class="fold spell-settings">
        <summary>{sheet.settings}</summary>
        {fieldsOf(true)}
        {!hindering?.is_open && hinderButton}
      </details>
      {hindering?.is_open && hinderButton}
    </>
  );
}

export function SpellDialog(props: SpellProps): JSX.Element {
  const { store, draft, isCorrection, onOpen } = props;
  const request = useSceneRequest(store, "spell-sheet", { draft });
  const player = useStepPlayer(store, draft);
  const cast = (successes: number | null): void =>
    player.play(
      { kind: isCorrection ? "correct-spell" : "cast", draft: { ...draft, successes } },
      () => onOpen(store.data.scene.pending ? COUNTER : undefined),
    );
  const thrower = useDiceThrower(store, { kind: "caster", draft }, (thrown) =>
    cast(thrown.successes),
  );
  if (!request.result) return <div aria-busy />;

  const { done: sheet, problem } = request.result;
  const close = (): void => onOpen(isCorrection ? COUNTER : undefined);
  const callOff = (): void => {
    onOpen();
    void store.editScene({ change: "call-off-spell" });
  };
  return (
    <Dialog title={sheet?.form.title ?? "The scene has changed"} startsOnTitle onClose={close}>
      <div aria-busy={request.isBusy}>
        {problem && <ProblemMessage problem={problem} />}
        {sheet && <SpellQuestions {...props} sheet={sheet} />}
      </div>
      <div class="foot">
        {sheet?.roll && <p class="instructions">{sheet.roll}</p>}
        {thrower.element}
        {sheet?.asks_successes && (
          <ResultKeys
            legend={isCorrection ? "How many successes was it cast with?" : "How many successes?"}
            keys={KEYED_SUCCESSES.map((count) => [String(count), (): void => cast(count)])}
            onTyped={cast}
          />
        )}
        {player.element}
        <div class="buttons">
          <button onClick={close}>Cancel</button>
          {isCorrection && <button onClick={callOff}>Call it off</button>}
          {sheet?.can_throw && <button onClick={thrower.throwDice}>Roll it</button>}
          {sheet && (!sheet.asks_successes || isCorrection) && (
            <button class="main" onClick={ignoreDoubleTap(() => cast(draft.successes))}>
              {isCorrection ? "Save" : "Use it"}
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
