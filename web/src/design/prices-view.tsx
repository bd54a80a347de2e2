// The Prices view: what experience buys under a rulebook, and whether each buy is fairly priced.

import type { JSX } from "preact";
import { useDraft } from "../drafts";
import { Answer } from "../odds/answer";
import { ChoiceButtons } from "../party/controls";
import { isFoe } from "../party/records";
import type { OpenFileProps } from "./file-editor";

const RULEBOOKS = "rulebook";
const GAMES = "game";

export function PricesView({ store, openFile }: OpenFileProps): JSX.Element {
  const { party, threats = [] } = store.partyStore.data;
  const characters = useDraft("characters for prices", RULEBOOKS);
  const list = useDraft("threats for prices", RULEBOOKS);
  const hasParty = !party.every(isFoe);
  // With no party and no threats, the engine takes those of the rulebook.
  const params = {
    ...store.requestContext(openFile.name),
    forced_rules: openFile.name,
    party: hasParty && characters.value === GAMES ? party : [],
    threats: list.value === GAMES ? threats : [],
    line: "xp",
  };
  return (
    <div class="prices">
      <div class="fields">
        {hasParty && (
          <ChoiceButtons
            label="Judged on"
            choices={[
              [RULEBOOKS, "Typical characters"],
              [GAMES, "My party"],
            ]}
            chosen={characters.value}
            onChoose={characters.set}
          />
        )}
        {threats.length > 0 && (
          <ChoiceButtons
            label="Against"
            choices={[
              [RULEBOOKS, "The usual threats"],
              [GAMES, "My threats"],
            ]}
            chosen={list.value}
            onChoose={list.set}
          />
        )}
      </div>
      <div class="card">
        <Answer params={params} />
      </div>
      <p class="note">
        To change a price, search for “xp” under Rules. To judge prices on characters of your own,
        add them under Party. For Modern Nights, new Targets that start from “Fair prices” can find
        a fair one.
      </p>
    </div>
  );
}
