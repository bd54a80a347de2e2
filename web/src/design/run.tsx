// Long work that waits for a button. Its answer goes as soon as what it was of has changed.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Body, Lead } from "../answer";
import type { Given } from "../protocol";
import { useWork } from "../work";
import type { Bench } from "./bench";

function Running({ bench, given }: { bench: Bench; given: Given }): JSX.Element {
  const work = useWork("answer", given);
  const offers = (!work.busy && work.result?.done?.offers) || [];
  const before = offers.length > 0 && (
    <ol class="offers">
      {offers.map(({ words, edit }, place) => (
        <li>
          <span>{words}</span>
          <button
            class={place === 0 ? "main" : ""}
            aria-label={`Apply ${place + 1}`}
            onClick={() => bench.make(edit)}
          >
            Apply
          </button>
        </li>
      ))}
    </ol>
  );
  return (
    <div class="run">
      <Lead work={work} />
      <Body work={work} given={given} before={before} />
    </div>
  );
}

/** `inputs` is all that the answer depends on. */
export function useRun(
  bench: Bench,
  inputs: unknown,
): [start: (given: Given) => void, JSX.Element | undefined] {
  const key = JSON.stringify(inputs);
  const [run, setRun] = useState<{ key: string; given: Given; turn: number }>();
  const stale = <p class="note">That has changed since it was last run.</p>;
  return [
    (given) => setRun({ key, given, turn: (run?.turn ?? 0) + 1 }),
    run && (run.key === key ? <Running key={run.turn} bench={bench} given={run.given} /> : stale),
  ];
}
