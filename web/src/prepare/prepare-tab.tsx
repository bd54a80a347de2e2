// The Prepare tab of the Party view: a card for each question that is asked between sessions.

import type { JSX } from "preact";
import { HoldingCard } from "./holding-card";
import type { PrepareCardProps } from "./prepare-card";
import { ThreatCards } from "./threat-cards";

/** In the order shown. A card that does not apply to the game returns null. */
const CARDS: ((props: PrepareCardProps) => JSX.Element | null)[] = [ThreatCards, HoldingCard];

export function PrepareTab(props: PrepareCardProps): JSX.Element {
  return (
    <div class="prepare-cards">
      {CARDS.map((Card) => (
        <Card {...props} />
      ))}
    </div>
  );
}
