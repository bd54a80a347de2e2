// The frame that every card of the Prepare tab has.

import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { PartyStore } from "../party/party-store";
import type { Router } from "../router";

export interface PrepareCardProps {
  router: Router;
  store: PartyStore;
}

/** A card that is headed by the question which it answers. */
export function PrepareCard(props: { question: string; children: ComponentChildren }): JSX.Element {
  const headingId = useId();
  return (
    <section class="card prepare-card" aria-labelledby={headingId}>
      <h2 id={headingId}>{props.question}</h2>
      {props.children}
    </section>
  );
}
