// Makes a step of play, and lets the GM overrule the rules after one warning.

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { ProblemMessage } from "../engine-request";
import type { PartyStore } from "../party/party-store";
import type { PlayStep, Problem } from "../protocol";

export interface StepPlayer {
  /** Calls `onDone` once the step is made, which may be only after the warning. */
  play(step: PlayStep, onDone?: () => void): void;
  /** The warning or the mistake, if the last step met one. */
  element: JSX.Element;
}

interface FailedStep {
  problem: Problem;
  retry(): void;
}

/** The warning is forgotten when `key` changes, as it is then about another choice. */
export function useStepPlayer(store: PartyStore, key: unknown): StepPlayer {
  const [failed, setFailed] = useState<FailedStep>();
  useLayoutEffect(() => setFailed(undefined), [JSON.stringify(key), store.data]);

  const attempt = async (
    step: PlayStep,
    overrules: boolean,
    onDone?: () => void,
  ): Promise<void> => {
    // A second tap before the first is answered would enter the same roll twice.
    if (store.pendingEdits > 0) return;
    const problem = await store.tryEditScene({ change: "play", step, overrules }, onDone);
    if (problem) setFailed({ problem, retry: () => void attempt(step, true, onDone) });
  };
  const element = (
    <div role="alert">
      {failed && <ProblemMessage problem={failed.problem} />}
      {failed?.problem.kind === "refused" && (
        <div class="buttons">
          <button onClick={() => setFailed(undefined)}>Leave it</button>
          <button class="main" onClick={failed.retry}>
            Do it anyway
          </button>
        </div>
      )}
    </div>
  );
  return { play: (step, onDone) => void attempt(step, false, onDone), element };
}
