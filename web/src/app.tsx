// The root component: the first run, or else the open game's header and its open view.

import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { DesignView } from "./design/design-view";
import { FirstRunView } from "./game/first-run";
import type { OpenGame } from "./game/game-session";
import { Header, type TabLink } from "./game/header";
import { SaveReminder } from "./game/keeping";
import type { WorkStore } from "./game/work-store";
import { NoticeToast, StorageWarnings } from "./game/notices";
import type { PartyStore } from "./party/party-store";
import { PartyView } from "./party/party-view";
import type { FirstRun } from "./protocol";
import { AskView } from "./odds/question-view";
import { ReportView } from "./report/report-view";
import { DESIGN_VIEWS, type Router, type ViewName } from "./router";
import { SceneView } from "./scene/scene-view";

interface ViewProps {
  router: Router;
  partyStore: PartyStore;
}

interface Tab extends TabLink {
  Component(props: ViewProps): JSX.Element | null;
}

const TABS: Tab[] = [
  {
    view: "ask",
    label: "Odds",
    icon: "M12 2l10 9v4l-10 7-10-7v-4zM12 2l5 11-5 4-5-4zM17 13l5 2M7 13l-5 2M12 17v5",
    Component: AskView,
  },
  {
    view: "party",
    label: "Party",
    icon: "M9 4a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M2 20c0-8 14-8 14 0M16 4.5c3.5 1 3.5 5.5 0 6.5M18 14.5c2.5 1 4 3 4 5.5",
    Component: PartyView,
  },
  { view: "scene", label: "Scene", icon: "M13 2 4 14h7l-1 8 10-13h-7z", Component: SceneView },
  {
    view: "design",
    label: "Design",
    icon: "M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5",
    Component: DesignView,
  },
  {
    view: "report",
    label: "Tables",
    icon: "M3 4h18v16H3zM3 9.5h18M3 15h18M9 4v16",
    Component: ReportView,
  },
];

/** These views hold what a user makes, so they say when it is not in any file. */
const VIEWS_WITH_WORK: ViewName[] = ["party", "scene", "design"];

/** Returns the first view of the tab that `view` is part of. */
function tabHolding(view: ViewName): ViewName {
  if (DESIGN_VIEWS.some((designView) => designView === view)) return "design";
  return view === "prepare" ? "party" : view;
}

/** Calls `onChange` whenever `value` changes, but not when it is first drawn. */
function useChange(value: string, onChange: () => void): void {
  const lastValue = useRef(value);
  useEffect(() => {
    if (lastValue.current === value) return;
    lastValue.current = value;
    onChange();
  }, [value]);
}

function GameView({ open }: { open: OpenGame }): JSX.Element {
  const { game, router, partyStore } = open;
  const splats = partyStore.data.party.map((character) => character["splat"]);
  const openView = tabHolding(router.view);
  const isDesigning = openView === "design";
  // A designer may change the rules at every keystroke, so they are followed on leaving Design.
  useChange(JSON.stringify([partyStore.tableContext(), splats, isDesigning]), () => {
    if (!isDesigning) void router.followTableRules();
  });
  const openTab = TABS.find((tab) => tab.view === openView)!;
  useEffect(() => {
    document.title = `${game.name}: ${openTab.label} · Spell odds`;
  }, [game.name, openTab]);

  useChange(openTab.view, () => partyStore.workStore.clearPassingNotice());

  // A change of rules in Design must not close the editor that made it.
  const viewKey = isDesigning ? game.id : open.key;
  return (
    <>
      <Header open={open} tabs={TABS} openTab={openTab} />
      <StorageWarnings store={partyStore.workStore} />
      {partyStore.table.has_mistake && !isDesigning && (
        <p class="card trouble">
          The rules of this game have a mistake, so there are no odds.{" "}
          <a href="#design" onClick={() => open.designStore.openRulesInPlay()}>
            Put it right under Design
          </a>
          .
        </p>
      )}
      <div aria-busy={router.isLoading}>
        <openTab.Component key={viewKey} router={router} partyStore={partyStore} />
      </div>
      {VIEWS_WITH_WORK.includes(openView) && <SaveReminder store={partyStore.workStore} />}
    </>
  );
}

export function App(props: {
  workStore: WorkStore;
  open: OpenGame | undefined;
  firstRun: FirstRun;
}): JSX.Element {
  const { workStore, open, firstRun } = props;
  return (
    <>
      {open ? (
        <GameView open={open} />
      ) : (
        <>
          <StorageWarnings store={workStore} />
          <FirstRunView store={workStore} offers={firstRun} />
        </>
      )}
      <NoticeToast store={workStore} />
    </>
  );
}
