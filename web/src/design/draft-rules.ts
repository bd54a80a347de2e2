// A hook that lets a game's built-in rules be edited as house rules which have no file yet.

import { useEffect, useState } from "preact/hooks";
import { formEngine } from "../engine-client";
import type { Result } from "../protocol";
import type { DesignStore } from "./design-store";

/** While `isWanted`, returns a store whose open rulebook is such a draft, once it has been made. */
export function useDraftRules(
  store: DesignStore,
  isWanted: boolean,
): Result<DesignStore> | undefined {
  const [draft, setDraft] = useState<Result<DesignStore>>();
  useEffect(() => {
    if (!isWanted) return;
    let isCurrent = true;
    const from = store.partyStore.rulesName;
    void formEngine.request("draft-rules", { stored: store.data, from }).then((result) => {
      if (!isCurrent) return;
      setDraft(result.problem ? result : { done: store.withDraft(result.done, from) });
    });
    return (): void => {
      isCurrent = false;
      setDraft(undefined);
    };
  }, [store, isWanted, JSON.stringify(store.data), store.partyStore.table.base]);
  return isWanted ? draft : undefined;
}
