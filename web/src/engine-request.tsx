// A hook that makes a request to the engine, and the components that show its progress and result.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { oddsEngine } from "./engine-client";
import type { ParamsOf, Problem, ReplyOf, RequestOp, Result } from "./protocol";

export interface RequestState<T> {
  /** While `isBusy`, this is the result of the previous request. */
  result?: Result<T>;
  isBusy: boolean;
  /** The fraction done, once the request has taken long enough to show a progress bar. */
  progress?: number;
  cancel(): void;
  retry(): void;
}

const PROGRESS_DELAY_MS = 300;

/** Makes the request again whenever `params` changes, and cancels the one that it replaces. */
export function useRequest<Op extends RequestOp>(
  op: Op,
  params: ParamsOf<Op>,
  engine = oddsEngine,
): RequestState<ReplyOf<Op>> {
  const [retries, setRetries] = useState(0);
  const [finished, setFinished] = useState<{ key: string; result: Result<ReplyOf<Op>> }>();
  const [progress, setProgress] = useState<number>();
  const abortController = useRef<AbortController>(undefined);
  const key = JSON.stringify([op, params, retries]);

  useLayoutEffect(() => {
    const controller = new AbortController();
    abortController.current = controller;
    const showProgress = (): void => setProgress((reported) => reported ?? 0);
    const progressTimer = setTimeout(showProgress, PROGRESS_DELAY_MS);
    let isCurrent = true;
    const options = { signal: controller.signal, onProgress: setProgress };
    void engine.request(op, params, options).then((result) => {
      clearTimeout(progressTimer);
      if (!isCurrent) return;
      setProgress(undefined);
      setFinished({ key, result });
    });
    return (): void => {
      isCurrent = false;
      controller.abort();
    };
  }, [key]);

  return {
    result: finished?.result,
    isBusy: finished?.key !== key,
    progress,
    cancel: () => abortController.current?.abort(),
    retry: () => setRetries(retries + 1),
  };
}

export function showsProgress(request: RequestState<unknown>): boolean {
  return request.isBusy && request.progress !== undefined;
}

/** The CSS class of each kind of problem. */
const PROBLEM_CLASSES: Record<Problem["kind"], string> = {
  refused: "refused",
  incomplete: "wanting",
  invalid: "wrong",
  cancelled: "cancelled",
};

export function ProblemMessage({ problem }: { problem: Problem }): JSX.Element {
  return (
    <p class={`problem ${PROBLEM_CLASSES[problem.kind]}`}>
      {problem.kind === "refused" && <b>Not allowed. </b>}
      {problem.message}
    </p>
  );
}

export function ProgressBar(props: { progress?: number; onCancel(): void }): JSX.Element {
  // At zero the bar is given no value, which makes it indeterminate.
  return (
    <div class="working">
      <progress aria-label="Working it out" value={props.progress || undefined} />
      <button onClick={props.onCancel}>Cancel</button>
    </div>
  );
}

/** Shows the progress of a long request, or its problem. Otherwise it shows `children`. */
export function RequestStatus(props: {
  request: RequestState<unknown>;
  children?: JSX.Element;
}): JSX.Element | undefined {
  const { request, children } = props;
  if (showsProgress(request)) {
    return <ProgressBar progress={request.progress} onCancel={request.cancel} />;
  }
  const problem = request.result?.problem;
  if (problem?.kind === "cancelled") {
    return (
      <div class="working">
        <p>Cancelled.</p>
        <button onClick={request.retry}>Try again</button>
      </div>
    );
  }
  return problem ? <ProblemMessage problem={problem} /> : children;
}

/** Makes a request and shows only its status. The reply goes to `onDone`. */
export function BackgroundRequest<Op extends RequestOp>(props: {
  op: Op;
  params: ParamsOf<Op>;
  onDone(reply: ReplyOf<Op>): void;
}): JSX.Element {
  const request = useRequest(props.op, props.params);
  useLayoutEffect(() => {
    const reply = request.result?.done;
    if (reply !== undefined) props.onDone(reply);
  }, [request.result]);
  return (
    <div role="status" aria-busy={request.isBusy}>
      <RequestStatus request={request} />
    </div>
  );
}

/** Shows tables and charts that the engine wrote. It has escaped all of the user's text in `html`. */
export function Figures({ html, scrolls }: { html: string; scrolls?: boolean }): JSX.Element {
  // The keyboard can scroll only what it can focus.
  const tabIndex = scrolls ? 0 : undefined;
  return <div class="figures" tabIndex={tabIndex} dangerouslySetInnerHTML={{ __html: html }} />;
}
