// Finds what Undo takes back. All games and all tabs share one list of steps.

import type { UndoStep } from "../protocol";

function changedGameIds(step: UndoStep): string[] {
  if (step.table_patch) return [step.table_patch.game_id];
  return step.games.map(([id]) => id);
}

function changeSamePart(first: UndoStep, second: UndoStep): boolean {
  if (first.workbench && second.workbench) return true;
  return changedGameIds(first).some((id) => changedGameIds(second).includes(id));
}

/** Returns the latest step made in a game, unless taking it back would take later work with it. */
export function findUndoStep(steps: UndoStep[], gameId: string | null): UndoStep | undefined {
  const index = steps.findLastIndex((step) => step.open_after === gameId);
  const step = steps[index];
  // To undo the start of a first game would only lead back to the first run.
  if (!step || step.open_before === null) return undefined;
  const isBuiltOn = steps.slice(index + 1).some((later) => changeSamePart(step, later));
  return isBuiltOn ? undefined : step;
}
