// What the parts of the Scene view share: which dialog is open, and how they ask about the scene.

import type { RequestState } from "../engine-request";
import type { PartyStore } from "../party/party-store";
import { useGameRequest } from "../party/records";
import type {
  ParamsOf,
  ReplyOf,
  RequestOp,
  RollAim,
  RollPick,
  SceneGlance,
  SceneSubject,
  SpellDraft,
} from "../protocol";

/** The dialog that is open. Each goes by names, since the scene may change while it is shown. */
export type OpenDialog =
  | { kind: "bearer"; name: string }
  | { kind: "form"; subject: SceneSubject }
  | { kind: "spell"; draft: SpellDraft; isCorrection?: boolean }
  /** `spell` is the one to go back to, after a roll that hinders it. */
  | { kind: "roll"; aim: RollAim; pick?: RollPick; spell?: SpellDraft }
  | { kind: "newcomers" }
  | { kind: "log" };

export interface SceneProps {
  store: PartyStore;
  glance: SceneGlance;
  /** Opens a dialog in the place of any other. With none, it closes the open one. */
  onOpen(dialog?: OpenDialog): void;
}

export const COUNTER: OpenDialog = { kind: "roll", aim: { to: "counter" } };

/** Makes a request about the stored scene, and again whenever that or the party changes. */
export function useSceneRequest<Op extends RequestOp>(
  store: PartyStore,
  op: Op,
  params: Omit<ParamsOf<Op>, "scene">,
): RequestState<ReplyOf<Op>> {
  const { party, scene } = store.data;
  return useGameRequest(store, op, { party, scene, ...params } as unknown as ParamsOf<Op>);
}

/** Returns the dialog that ends the round: the Wits roll of an unused hold, if one is owed. */
export function dialogBeforeNextRound(glance: SceneGlance): OpenDialog | undefined {
  const holder = glance.holder_owed_a_roll;
  return holder === null ? undefined : { kind: "roll", aim: { to: "free-hold", holder } };
}
