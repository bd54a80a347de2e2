// The Scene view: the round, the foes and the party at a glance, and whichever dialog is open.

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { ignoreDoubleTap } from "../double-tap";
import { useDraft } from "../drafts";
import { ProblemMessage } from "../engine-request";
import type { PartyStore } from "../party/party-store";
import { NobodyYet, useRosterDialogs } from "../party/roster-dialogs";
import type { RollAim, Scene } from "../protocol";
import { BearerDialog, NewcomersDialog } from "./bearer-dialogs";
import { BearerRow } from "./bearer-row";
import { SceneFormDialog } from "./form-dialog";
import { LogDialog } from "./log";
import { RollDialog } from "./roll-dialog";
import {
  COUNTER,
  dialogBeforeNextRound,
  type OpenDialog,
  type SceneProps,
  useSceneRequest,
} from "./scene-state";
import { SpellDialog } from "./spell-dialog";

function Side(props: SceneProps & { isParty: boolean }): JSX.Element | null {
  const { store, glance, isParty } = props;
  const title = isParty ? "Party" : "Foes";
  const present = glance.bearers.filter((bearer) => bearer.ally === isParty);
  const absent = isParty ? glance.absent_party : glance.absent_foes;
  if (present.length + absent.length === 0) return null;
  const addAll = (): Promise<void> => store.editScene({ change: "add-characters", names: absent });
  return (
    <section aria-label={`${title} in the scene`}>
      <div class="list-heading">
        <h2>{title}</h2>
      </div>
      {present.length > 0 ? (
        <ul class="card bearers">
          {present.map((bearer) => (
            <BearerRow {...props} key={bearer.name} bearer={bearer} />
          ))}
        </ul>
      ) : (
        <div class="chips absentees">
          <button onClick={addAll}>Add the {title.toLowerCase()}</button>
        </div>
      )}
    </section>
  );
}

/** The last line of the log, and the buttons that move the fight on. It stays under the thumb. */
function SceneBar({ store, glance, onOpen }: SceneProps): JSX.Element {
  const lastLine = store.data.scene.log?.at(-1);
  const hasAbsentees = glance.absent_foes.length + glance.absent_party.length > 0;
  const addSomeone = (): void => {
    if (hasAbsentees) onOpen({ kind: "newcomers" });
    else onOpen({ kind: "form", subject: { kind: "bearer", name: null } });
  };
  const nextRound = (): void => {
    const witsRoll = dialogBeforeNextRound(glance);
    if (witsRoll) onOpen(witsRoll);
    else void store.editScene({ change: "play", step: { kind: "next-round" }, overrules: false });
  };
  return (
    <div class="scene-bar">
      {lastLine && (
        <p class="last-step">
          <span role="status">{lastLine}</span>
          <button class="quiet" onClick={() => onOpen({ kind: "log" })}>
            Log
          </button>
        </p>
      )}
      <div class="buttons">
        <button onClick={addSomeone}>Add someone</button>
        {glance.pending !== null && (
          <button class="main" onClick={() => onOpen(COUNTER)}>
            Who counters? {glance.pending}
          </button>
        )}
        {glance.pending === null && glance.bearers.length > 0 && (
          <button class="main" onClick={ignoreDoubleTap(nextRound)}>
            Next round
          </button>
        )}
      </div>
    </div>
  );
}

/** Whether the spell, the effect or the item that a roll is aimed at is still there. */
function hasSubject(scene: Scene, aim: RollAim): boolean {
  if (aim.to === "counter") return Boolean(scene.pending);
  if (aim.to !== "remove" && aim.to !== "suppress") return true;
  const bearer = scene.bearers.find(({ name }) => name === aim.bearer);
  const things = aim.to === "remove" ? bearer?.effects : bearer?.items;
  const wanted = aim.to === "remove" ? aim.effect : aim.item;
  return things?.some(({ name }) => name === wanted) ?? false;
}

function SceneDialog(props: SceneProps & { dialog: OpenDialog }): JSX.Element | null {
  const { dialog } = props;
  switch (dialog.kind) {
    case "bearer":
      return <BearerDialog {...props} name={dialog.name} />;
    case "form":
      return (
        <SceneFormDialog {...props} key={JSON.stringify(dialog.subject)} subject={dialog.subject} />
      );
    case "spell":
      return <SpellDialog {...props} draft={dialog.draft} isCorrection={dialog.isCorrection} />;
    case "roll":
      return <RollDialog {...props} {...dialog} key={JSON.stringify(dialog.aim)} />;
    case "newcomers":
      return <NewcomersDialog {...props} />;
    case "log":
      return <LogDialog {...props} />;
  }
}

export function SceneView({ partyStore: store }: { partyStore: PartyStore }): JSX.Element {
  const { party, scene } = store.data;
  const rosterDialogs = useRosterDialogs(store, "scene");
  const dialog = useDraft<OpenDialog | undefined>("open in the scene", undefined);
  const request = useSceneRequest(store, "scene-glance", {});
  const { done: glance, problem } = request.result ?? {};
  const isOutdated = dialog.value?.kind === "roll" && !hasSubject(scene, dialog.value.aim);
  useLayoutEffect(() => {
    if (isOutdated) dialog.set(undefined);
  }, [isOutdated]);

  const props = glance && { store, glance, onOpen: dialog.set };
  const correctRound = (): void => dialog.set({ kind: "form", subject: { kind: "round" } });
  return (
    <section aria-label="Scene" class="scene-view" aria-busy={request.isBusy}>
      {party.length === 0 && scene.bearers.length === 0 && (
        <NobodyYet store={store} dialogs={rosterDialogs} title="Who is in the fight?">
          {store.table.has_actions
            ? "Run a fight spell by spell: who can counter, what it costs them, and what lands."
            : "Keep track of who is here, and of the effects on them."}
        </NobodyYet>
      )}
      {problem && <ProblemMessage problem={problem} />}
      {props && scene.bearers.length > 0 && (
        <div class="scene-head">
          <button class="quiet round" aria-haspopup="dialog" onClick={correctRound}>
            Round {props.glance.round}
          </button>
          <button
            class="quiet"
            onClick={ignoreDoubleTap(() => store.editScene({ change: "clear" }))}
          >
            Clear the scene
          </button>
        </div>
      )}
      {props && (
        <>
          <div class="sides">
            <Side {...props} isParty={false} />
            <Side {...props} isParty />
          </div>
          <p class="note">{props.glance.hint}</p>
          <SceneBar {...props} />
        </>
      )}
      {rosterDialogs.element}
      {props && dialog.value && !isOutdated && <SceneDialog {...props} dialog={dialog.value} />}
    </section>
  );
}
