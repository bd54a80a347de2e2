// The cards about the game's threats: how much of them the party stops, and what each should buy.

import type { JSX } from "preact";
import { useDraft } from "../drafts";
import { RequestStatus } from "../engine-request";
import { AnyField, Menu } from "../fields";
import { Answer } from "../odds/answer";
import type { PartyStore } from "../party/party-store";
import { useGameRequest } from "../party/records";
import type { LineParams, PrepareReply } from "../protocol";
import { PrepareCard, type PrepareCardProps } from "./prepare-card";
import { EditThreatsButton, ThreatListCard } from "./threat-list";

interface CardProps {
  store: PartyStore;
  prepared: PrepareReply;
}

function lineParams(store: PartyStore, line: string): LineParams {
  const { party, threats = [] } = store.data;
  return { ...store.tableContext(), party, threats, line };
}

function CoverageCard({ store, prepared }: CardProps): JSX.Element {
  return (
    <PrepareCard question="How much can they stop?">
      <Answer params={lineParams(store, prepared.coverage_line)} />
      <EditThreatsButton />
    </PrepareCard>
  );
}

function BuysCard({ store, prepared }: CardProps): JSX.Element | null {
  const { buyers, xp_field: xpField } = prepared;
  const buyerName = useDraft("buyer", "");
  const typedXp = useDraft("xp to spend", "");
  const buyer = buyers.find(([name]) => name === buyerName.value) ?? buyers[0];
  if (!buyer) return null;
  const [name, buyerLine] = buyer;
  let line = buyerLine;
  if (xpField) {
    // What was typed is one word of the line, whatever it holds.
    const xp = typedXp.value.replaceAll(/["'\\]/g, "").trim() || xpField.default_value;
    line += ` --${xpField.name}="${xp}"`;
  }
  const inputs = (
    <div class="fields buyer-fields">
      {buyers.length > 1 && (
        <Menu
          name="buyer"
          label="Character"
          choices={buyers.map(([choice]) => [choice, choice])}
          value={name}
          onEdit={buyerName.set}
        />
      )}
      {xpField && (
        <AnyField
          field={xpField}
          value={typedXp.value}
          onEdit={(value) => typedXp.set(String(value))}
        />
      )}
    </div>
  );
  return (
    <PrepareCard question={`What should ${name} buy?`}>
      <Answer params={lineParams(store, line)} beforeFigures={inputs} />
      <EditThreatsButton />
    </PrepareCard>
  );
}

export function ThreatCards({ store }: PrepareCardProps): JSX.Element {
  const { party, threats = [] } = store.data;
  const request = useGameRequest(store, "prepare", { party, threats });
  const prepared = request.result?.done;
  if (!prepared) {
    return (
      <div role="status" aria-busy={request.isBusy}>
        <RequestStatus request={request} />
      </div>
    );
  }
  const canAsk = prepared.threats.length > 0 && prepared.buyers.length > 0;
  return (
    <>
      {canAsk && <BuysCard store={store} prepared={prepared} />}
      {canAsk && <CoverageCard store={store} prepared={prepared} />}
      <ThreatListCard store={store} prepared={prepared} />
    </>
  );
}
