// The dialog for one aim: who can roll for it, the best first, and the keys for the result.

import type { JSX } from "preact";
import { Dialog } from "../dialogs";
import { ignoreDoubleTap } from "../double-tap";
import { ProblemMessage } from "../engine-request";
import { PickMenu } from "../party/controls";
import type { RollAim, RollCard, RollPick, RollResult, RollSheet, SpellDraft } from "../protocol";
import { LastStep } from "./log";
import { type StepPlayer, useStepPlayer } from "./play-step";
import { ResultKeys, useDiceThrower } from "./result-keys";
import { BestMark, ChosenRoll } from "./roll-card";
import { dialogBeforeNextRound, type SceneProps, useSceneRequest } from "./scene-state";

interface RollProps extends SceneProps {
  aim: RollAim;
  /** The spell to go back to, if the roll is to hinder it. */
  spell?: SpellDraft;
  pick?: RollPick;
}

function OtherRollers(props: { sheet: RollSheet; onPick(who: string): void }): JSX.Element {
  const { others, reasons, rest } = props.sheet;
  return (
    <>
      <div class="other-rollers">
        {others.map((row) => (
          <button
            key={row.who}
            class="roller"
            aria-label={`${row.who}, ${row.chance}. ${row.terms}. ${row.objection}`}
            onClick={() => props.onPick(row.who)}
          >
            <b class="chance">{row.chance}</b>
            <span>
              <b>{row.who}</b> {row.is_best && <BestMark />}
              <small>{row.terms}</small>
              {row.objection && <small class="objection">{row.objection}</small>}
            </span>
          </button>
        ))}
      </div>
      {reasons.map((reason) => (
        <p class="note">{reason}</p>
      ))}
      {rest.length > 0 && (
        <PickMenu name="someone-else" label="Someone else rolls" onPick={props.onPick}>
          {rest.map((name) => (
            <option value={name}>{name}</option>
          ))}
        </PickMenu>
      )}
    </>
  );
}

/** Says how the spell, the effect or the item stands, and leads to correcting or ending it. */
function Subject(props: RollProps & { sheet: RollSheet }): JSX.Element | null {
  const { aim, sheet, store, onOpen } = props;
  if (sheet.spell) {
    const draft = sheet.spell;
    return (
      <div class="chips">
        <button onClick={() => onOpen({ kind: "spell", draft, isCorrection: true })}>
          {sheet.detail} ▾
        </button>
      </div>
    );
  }
  if (aim.to !== "remove" && aim.to !== "suppress") return null;
  const subject =
    aim.to === "remove"
      ? ({ kind: "effect", bearer: aim.bearer, name: aim.effect } as const)
      : ({ kind: "item", bearer: aim.bearer, name: aim.item } as const);
  const end = (): void => {
    onOpen();
    void store.editScene({ change: "remove", subject });
  };
  return (
    <div class="chips subject">
      <span>{sheet.detail}</span>
      <button onClick={() => onOpen({ kind: "form", subject })}>Correct it</button>
      {aim.to === "remove" && <button onClick={end}>End it</button>}
    </div>
  );
}

/** The buttons that go on without this roll. */
function OtherSteps(
  props: RollProps & { card?: RollCard | null; player: StepPlayer; hasNoOdds: boolean },
): JSX.Element {
  const { store, glance, aim, card, player, onOpen } = props;
  if (aim.to === "counter") {
    const land = (): void => player.play({ kind: "land" }, onOpen);
    const callOff = (): Promise<void> => store.editScene({ change: "call-off-spell" });
    return (
      <>
        {props.hasNoOdds && <button onClick={callOff}>Call it off</button>}
        <button class={card ? "" : "main"} onClick={ignoreDoubleTap(land)}>
          Let it land
        </button>
      </>
    );
  }
  if (aim.to === "free-hold") {
    const letGo = (): void => {
      onOpen();
      void store.editScene({ change: "set-status", who: aim.holder, status: "acted" });
    };
    return <button onClick={letGo}>No roll</button>;
  }
  if (aim.to === "hinder") return <></>;

  const nextRound = (): void => {
    const witsRoll = dialogBeforeNextRound(glance);
    if (witsRoll) onOpen(witsRoll);
    else player.play({ kind: "next-round" });
  };
  const giveUp = (): void => {
    if (aim.to !== "remove" || !card) return;
    const { bearer, effect } = aim;
    void store.editScene({ change: "give-up", who: card.choice.who, bearer, effect });
  };
  return (
    <>
      {card?.is_under_way && <button onClick={giveUp}>Give up</button>}
      {glance.bearers.some(({ status }) => status === "acted") && (
        <button onClick={ignoreDoubleTap(nextRound)}>Next round</button>
      )}
    </>
  );
}

export function RollDialog(props: RollProps): JSX.Element {
  const { store, aim, spell, onOpen } = props;
  const pick = props.pick ?? "advised";
  const setPick = (newPick: RollPick): void => onOpen({ kind: "roll", aim, spell, pick: newPick });
  const request = useSceneRequest(store, "roll-sheet", { aim, pick });
  const player = useStepPlayer(store, pick);
  const { done: sheet, problem } = request.result ?? {};
  const card = sheet?.chosen;
  const picked = typeof pick === "object" && "roll" in pick ? pick.roll : undefined;

  const close = (): void => onOpen(spell && { kind: "spell", draft: spell });
  const afterRoll = (who: string): void => {
    if (aim.to === "counter") setPick("advised");
    else if (aim.to === "remove") setPick({ roller: who });
    else close();
  };
  const enter = (result: RollResult): void => {
    // The keys that are shown may be for an earlier choice, or an earlier scene.
    if (!card || request.isBusy) return;
    const { choice } = card;
    player.play({ kind: "roll", aim, choice, result }, () => afterRoll(choice.who));
  };
  const dice = card ? ({ kind: "roll", aim, choice: card.choice } as const) : undefined;
  const thrower = useDiceThrower(store, dice, (thrown) => enter(thrown.result));
  if (!request.result) return <div aria-busy />;

  return (
    <Dialog title={sheet?.title ?? "No odds"} startsOnTitle onClose={close}>
      <div class="roll-sheet" aria-busy={request.isBusy}>
        {problem && <ProblemMessage problem={problem} />}
        {problem && pick !== "advised" && (
          <button onClick={() => setPick("advised")}>Choose again</button>
        )}
        {sheet && <Subject {...props} sheet={sheet} />}
        {sheet && <h3>{sheet.heading}</h3>}
        {card && (
          <ChosenRoll
            card={card}
            choice={picked?.who === card.choice.who ? picked : card.choice}
            onChoose={(roll) => setPick({ roll })}
          />
        )}
        {sheet && <OtherRollers sheet={sheet} onPick={(roller) => setPick({ roller })} />}
      </div>
      <div class="foot">
        <LastStep store={store} />
        {thrower.element}
        {card && (
          <ResultKeys
            legend={`What did ${card.choice.who} roll?`}
            keys={card.keys.map(([label, result]) => [label, (): void => enter(result)])}
            onTyped={card.asks_more ? (successes): void => enter({ successes }) : undefined}
          />
        )}
        {player.element}
        <div class="buttons">
          <button onClick={close}>{spell ? "Back" : "Close"}</button>
          {card?.can_throw && <button onClick={thrower.throwDice}>Roll it</button>}
          <OtherSteps {...props} card={card} player={player} hasNoOdds={!sheet} />
        </div>
      </div>
    </Dialog>
  );
}
