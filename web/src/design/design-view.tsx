// The Design view: the open one of the designer's five views, and the bar that switches them.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { ProblemMessage } from "../engine-request";
import { DESIGN_VIEWS, type Router } from "../router";
import type { DesignStore } from "./design-store";
import { useDraftRules } from "./draft-rules";
import { FightsView } from "./fights-view";
import { FileBar } from "./file-bar";
import { PricesView } from "./prices-view";
import { PublishView } from "./publish-view";
import { RulesView } from "./rules-view";
import { TargetsView } from "./targets-view";

const TABS = {
  design: { label: "Rules", fileKind: "rules", Component: RulesView },
  targets: { label: "Targets", fileKind: "claims", Component: TargetsView },
  prices: { label: "Prices", fileKind: "rules", Component: PricesView },
  fights: { label: "Fights", fileKind: "fight", Component: FightsView },
  publish: { label: "Publish", fileKind: "rules", Component: PublishView },
} as const;

/** Tells whether the open rulebook is one that another game plays by. */
function isOpenForAnotherGame({ workStore, state }: DesignStore): boolean {
  const isOtherPlayer = (game: { id: string; rules: string }): boolean =>
    game.id !== workStore.openGameId && game.rules === state.open.rules?.name;
  return workStore.work.games.some(isOtherPlayer);
}

/** Holds whether to show the game's built-in rules in place of the open rulebook. */
function usePreferenceForGameRules(store: DesignStore): [boolean, (prefers: boolean) => void] {
  const openName = store.state.open.rules?.name;
  const [prefers, setPrefers] = useState(() => isOpenForAnotherGame(store));
  const lastOpenName = useRef(openName);
  useEffect(() => {
    if (lastOpenName.current !== openName) setPrefers(false);
    lastOpenName.current = openName;
  }, [openName]);
  return [prefers || openName === undefined, setPrefers];
}

export function DesignView({ router }: { router: Router }): JSX.Element {
  const store = router.designStore;
  const openView = DESIGN_VIEWS.find((view) => view === router.view) ?? "design";
  const { label, fileKind, Component } = TABS[openView];
  const [prefersGameRules, setPrefersGameRules] = usePreferenceForGameRules(store);
  const playsBuiltInRules = store.findFile(store.partyStore.rulesName) === undefined;
  const showsDraft =
    fileKind === "rules" && openView !== "publish" && playsBuiltInRules && prefersGameRules;
  const draft = useDraftRules(store, showsDraft);
  const shownStore = showsDraft ? draft?.done : store;
  const openFile = shownStore?.state.open[fileKind];
  return (
    <section
      class={showsDraft ? "design draft" : "design"}
      aria-label={label}
      aria-busy={showsDraft && !draft}
    >
      <nav class="segmented" aria-label="Design">
        {DESIGN_VIEWS.map((view) => (
          <a href={`#${view}`} aria-current={view === openView ? "page" : undefined}>
            {TABS[view].label}
          </a>
        ))}
      </nav>
      {openView !== "publish" && (
        <FileBar
          key={fileKind}
          store={store}
          fileKind={fileKind}
          showsGameRules={showsDraft}
          onShowGameRules={setPrefersGameRules}
        />
      )}
      {draft?.problem && <ProblemMessage problem={draft.problem} />}
      {openView === "publish" ? (
        <PublishView store={store} />
      ) : (
        shownStore &&
        openFile && <Component key={openFile.name} store={shownStore} openFile={openFile} />
      )}
    </section>
  );
}
