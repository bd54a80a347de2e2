// The Tables view: the report on the open game's rules, a chapter at a time.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formEngine } from "../engine-client";
import { RequestStatus, useRequest } from "../engine-request";
import type { PartyStore } from "../party/party-store";
import { PrintDialog, type Printout } from "../print-dialog";
import type { ReportContents } from "../protocol";
import { ChapterView, type RulesParams } from "./chapter-view";
import { type ChapterEntry, findPlace, listChapters, reportAddress } from "./chapters";

interface ContentsProps {
  contents: ReportContents;
  rules: RulesParams;
}

/** Returns the address after its #, and follows it. */
function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useLayoutEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    return (): void => removeEventListener("hashchange", follow);
  }, []);
  return hash.slice(1);
}

function PrintButtons(props: ContentsProps & { partyStore: PartyStore }): JSX.Element {
  const { contents, rules, partyStore } = props;
  const [printout, setPrintout] = useState<Printout>();
  const screen: Printout = { title: `GM screen: ${contents.title}`, op: "screen", params: rules };
  const cards: Printout = {
    title: "Character cards",
    op: "cards",
    params: { ...partyStore.tableContext(), stored: partyStore.data },
  };
  return (
    <div class="buttons">
      <button onClick={() => setPrintout(screen)}>GM screen</button>
      {contents.has_cards && partyStore.data.party.length > 0 && (
        <button onClick={() => setPrintout(cards)}>Character cards</button>
      )}
      {printout && <PrintDialog {...printout} onClose={() => setPrintout(undefined)} />}
    </div>
  );
}

function ChapterLink(props: { entry: ChapterEntry; isOpen?: boolean; lead?: string }): JSX.Element {
  const { entry, isOpen, lead } = props;
  return (
    <a
      class={lead ? "button" : undefined}
      href={reportAddress(entry.kind)}
      aria-current={isOpen ? "page" : undefined}
      onClick={() => scrollTo(0, 0)}
    >
      {lead}
      {entry.title}
    </a>
  );
}

function Chapters({ contents, rules }: ContentsProps): JSX.Element {
  const entries = listChapters(contents);
  const place = findPlace(useHash(), entries);
  if (!place) return <p>These rules allow none of the rolls that the tables are made of.</p>;
  const { entry, isOfOtherRules } = place;
  // A written chapter's files are made from the page's own copy of its rules.
  const writtenRules = entry.written?.dataset["rules"];
  const shownRules = writtenRules === undefined ? rules : { rules: writtenRules };
  const next = isOfOtherRules ? undefined : entries[entries.indexOf(entry) + 1];
  return (
    <>
      {(entries.length > 1 || isOfOtherRules) && (
        <nav class="segmented" aria-label="Chapters">
          {entries.map((listed) => (
            <ChapterLink entry={listed} isOpen={listed === entry} />
          ))}
        </nav>
      )}
      {isOfOtherRules && (
        <p class="card other-rules">
          This address is of “{entry.title}”, as this page was written with it. These tables are not
          of your game's rules.
        </p>
      )}
      <ChapterView
        key={JSON.stringify([shownRules, entry.kind])}
        place={place}
        rules={shownRules}
      />
      {next && (
        <p class="next-chapter">
          <ChapterLink entry={next} lead="Next: " />
        </p>
      )}
    </>
  );
}

export function ReportView({ partyStore }: { partyStore: PartyStore }): JSX.Element {
  const rules = { ...partyStore.tableContext(), rules: partyStore.rulesName };
  const request = useRequest("report-contents", rules, formEngine);
  const { isBusy } = request;
  const contents = isBusy ? undefined : request.result?.done;
  return (
    <section class="report-view" aria-label="Tables" aria-busy={isBusy}>
      <div class="report-head">
        <h2>Tables</h2>
        {contents && <PrintButtons contents={contents} rules={rules} partyStore={partyStore} />}
      </div>
      <RequestStatus request={request} />
      {contents && <Chapters contents={contents} rules={rules} />}
    </section>
  );
}
