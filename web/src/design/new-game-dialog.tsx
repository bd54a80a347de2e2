// The dialog that starts a game of the designer's own, from any dice and with its own kinds of points.

import type { JSX } from "preact";
import { SubmitDialog } from "../dialogs";
import { useDraft } from "../drafts";
import { type Choice, choiceField, Fields, textField, textValues } from "../fields";
import type { FormValues, Problem } from "../protocol";
import type { DesignStore } from "./design-store";

export function NewGameDialog(props: {
  store: DesignStore;
  /** The name and title of each rulebook that is only dice. */
  diceChoices: Choice[];
  onClose(): void;
}): JSX.Element {
  const { store, diceChoices } = props;
  const { base } = store.partyStore.table;
  const likelyDice = diceChoices.find(([name]) => name === base) ?? diceChoices[0];
  const draft = useDraft<FormValues>("new game", { dice: likelyDice?.[0] ?? "" });
  const fields = [
    textField("title", "Its name"),
    choiceField("dice", "Its dice", diceChoices),
    {
      ...textField("resources", "The points that its casters spend, if any"),
      placeholder: "Essence, Glamour",
    },
  ];

  const start = async (): Promise<Problem | undefined> => {
    const { title = "", dice = "", resources = "" } = textValues(draft.value);
    const problem = await store.tryEdit({ change: "start-game", game: { title, dice, resources } });
    const rules = store.state.open.rules?.name;
    if (problem || !rules) return problem;
    // The next edit opens another game, whose drafts are kept apart from this one's.
    draft.discard();
    await store.workStore.edit({ change: "new-game", name: title.trim(), rules });
  };
  return (
    <SubmitDialog
      title="Invent a game"
      submitLabel="Start"
      draft={draft}
      onSubmit={start}
      onClose={props.onClose}
    >
      <Fields fields={fields} values={draft.value} onEdit={draft.set} />
      <p class="note">
        It starts with a Counterspell and a Dispel, which you can change or add to. It opens as a
        game of its own, so {store.workStore.openGame?.name} stays as it is.
      </p>
    </SubmitDialog>
  );
}
