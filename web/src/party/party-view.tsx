// The Party view: the sheets of the party and the foes, who can stop what, and preparing
// for the next session.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formEngine } from "../engine-client";
import { download } from "../file-transfer";
import type { PartyStore } from "./party-store";
import { NobodyYet, useRosterDialogs } from "./roster-dialogs";
import { SheetsTab } from "./sheets-tab";
import { isFoe } from "./records";
import { PrepareTab } from "../prepare/prepare-tab";
import { PrintDialog, type Printout } from "../print-dialog";
import { LinkedFilesBanner, QuestionPanel } from "../odds/question-view";
import type { Router } from "../router";

export { isFoe };

const SHEETS_ADDRESS = "#party";

export async function downloadRoster(store: PartyStore, fileName: string): Promise<void> {
  const { done: csv, problem } = await formEngine.request("roster", { party: store.data.party });
  if (problem) {
    store.showNotice({ problem });
  } else {
    download(fileName, "text/csv", csv);
  }
}

function PrintAndSave({ store }: { store: PartyStore }): JSX.Element {
  const [printout, setPrintout] = useState<Printout>();
  const { party } = store.data;
  const context = store.tableContext();
  const { files } = context;
  const cards: Printout = {
    title: "Cards",
    op: "cards",
    params: { ...context, stored: store.data },
  };
  return (
    <>
      <div class="list-heading">
        <h2>For the table</h2>
      </div>
      <div class="buttons">
        {store.table.has_actions && !party.every(isFoe) && (
          <button onClick={() => setPrintout(cards)}>Print the cards</button>
        )}
        {store.table.screens.map(([rules, title]) => (
          <button onClick={() => setPrintout({ title, op: "screen", params: { rules, files } })}>
            Print the GM screen
          </button>
        ))}
        {party.length > 0 && (
          <button onClick={() => downloadRoster(store, "party.csv")}>Save the roster</button>
        )}
      </div>
      {printout && <PrintDialog {...printout} onClose={() => setPrintout(undefined)} />}
    </>
  );
}

export function PartyView(props: { router: Router; partyStore: PartyStore }): JSX.Element {
  const { router, partyStore: store } = props;
  const { party } = store.data;
  const dialogs = useRosterDialogs(store, "party");
  // The question's form lists the characters by name and by side.
  const listedInForm = JSON.stringify(party.map((record) => [record["name"], isFoe(record)]));
  useEffect(() => void router.refreshPartyForm(), [listedInForm]);

  const canAsk = store.table.has_actions;
  const isPreparing = canAsk && router.view === "prepare";
  const isAsking = router.view === "party" && !["", SHEETS_ADDRESS].includes(location.hash);
  const showsSheets = !isAsking && !isPreparing;
  const questionAddress = router.addressOf("party");
  let content;
  if (party.length === 0) {
    content = (
      <NobodyYet store={store} dialogs={dialogs} title="Who is at your table?">
        {canAsk
          ? "Add your characters, and see which of them can stop a spell, with what roll and at what cost."
          : "These rules are just the dice, so no odds depend on a sheet. You can still keep your characters here."}
      </NobodyYet>
    );
  } else if (isPreparing) {
    content = <PrepareTab router={router} store={store} />;
  } else if (isAsking) {
    content = <QuestionPanel router={router} view="party" />;
  } else {
    content = <SheetsTab store={store} dialogs={dialogs} />;
  }
  return (
    <section aria-label="Party" class="party-view">
      {canAsk && (
        <nav class="segmented party-tabs" aria-label="Party">
          <a href={SHEETS_ADDRESS} aria-current={showsSheets ? "page" : undefined}>
            Sheets
          </a>
          <a href={questionAddress} aria-current={isAsking ? "page" : undefined}>
            Who can stop…
          </a>
          <a href="#prepare" aria-current={isPreparing ? "page" : undefined}>
            Prepare
          </a>
        </nav>
      )}
      {isAsking && <LinkedFilesBanner router={router} view="party" />}
      {content}
      {showsSheets && <PrintAndSave store={store} />}
      {dialogs.element}
    </section>
  );
}
