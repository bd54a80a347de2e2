// Work that may be long: its result, its progress and its cancelling.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { reckoner } from "./engine";
import type { Problem, Requests, Result } from "./protocol";

export interface Work<T> {
  /** While `busy`, the last one. */
  result?: Result<T>;
  busy: boolean;
  /** The share done, once the work has been long enough to show it. */
  share?: number;
  cancel(): void;
  retry(): void;
}

const LONG_MS = 300;

/** Asks again whenever `given` changes, and drops the work that is no longer wanted. */
export function useWork<Op extends keyof Requests>(
  op: Op,
  given: Requests[Op][0],
  engine = reckoner,
): Work<Requests[Op][1]> {
  const [tries, setTries] = useState(0);
  const [last, setLast] = useState<{ key: string; result: Result<Requests[Op][1]> }>();
  const [share, setShare] = useState<number>();
  const cancel = useRef((): void => {});
  const key = JSON.stringify([op, given, tries]);
  useLayoutEffect(() => {
    const control = new AbortController();
    const timer = setTimeout(() => setShare((share) => share ?? 0), LONG_MS);
    let wanted = true;
    cancel.current = (): void => control.abort();
    void engine.ask(op, given, { signal: control.signal, onProgress: setShare }).then((result) => {
      clearTimeout(timer);
      if (!wanted) return;
      setShare(undefined);
      setLast({ key, result });
    });
    return (): void => {
      wanted = false;
      control.abort();
    };
  }, [key]);
  return {
    result: last?.result,
    busy: last?.key !== key,
    share,
    cancel: () => cancel.current(),
    retry: () => setTries(tries + 1),
  };
}

export function ProblemWords({ problem }: { problem: Problem }): JSX.Element {
  return (
    <p class={`problem ${problem.kind}`}>
      {problem.kind === "refused" && <b>Not allowed. </b>}
      {problem.words}
    </p>
  );
}

/** The progress of long work, or what went wrong with it. Otherwise `children`. */
export function Status({
  work,
  children,
}: {
  work: Work<unknown>;
  children?: JSX.Element;
}): JSX.Element | undefined {
  const problem = work.result?.problem;
  if (work.busy && work.share !== undefined) {
    return (
      <div class="working">
        <progress aria-label="Working it out" value={work.share || undefined} />
        <button onClick={work.cancel}>Cancel</button>
      </div>
    );
  } else if (problem?.kind === "cancelled") {
    return (
      <div class="working">
        <p>Cancelled.</p>
        <button onClick={work.retry}>Try again</button>
      </div>
    );
  }
  return problem ? <ProblemWords problem={problem} /> : children;
}

/** Work whose result is handed on, and not shown. */
export function Errand<Op extends keyof Requests>(props: {
  op: Op;
  given: Requests[Op][0];
  onDone(done: Requests[Op][1]): void;
}): JSX.Element {
  const work = useWork(props.op, props.given);
  useLayoutEffect(() => {
    if (work.result?.done !== undefined) props.onDone(work.result.done);
  }, [work.result]);
  return (
    <div role="status" aria-busy={work.busy}>
      <Status work={work} />
    </div>
  );
}

/** The core has escaped every word of the user's in `html`. */
export function Figures({ html }: { html: string }): JSX.Element {
  return <div class="figures" dangerouslySetInnerHTML={{ __html: html }} />;
}
