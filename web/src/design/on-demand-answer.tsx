// An answer that takes long, and so waits for a button. It stays until its inputs change, even
// while another view is open.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { readDraft, writeDraft } from "../drafts";
import { AnswerBody, AnswerSentence } from "../odds/answer";
import { type RequestState, useRequest } from "../engine-request";
import type { LineParams, Reply, Result } from "../protocol";
import type { DesignStore } from "./design-store";

export interface OnDemandAnswer {
  start(params: LineParams): void;
  /** The answer, or a note that it is out of date. There is none before the first start. */
  element?: JSX.Element;
}

interface StartedAnswer {
  /** The inputs at the start, as JSON. */
  inputsKey: string;
  params: LineParams;
  /** Counts the starts, so that each makes a new request. */
  startNumber: number;
}

interface AnswerProps {
  store: DesignStore;
  name: string;
  started: StartedAnswer;
}

/**
 * The last result of each answer by its name, with the start that it came of as JSON. A reload
 * keeps only the start, which gives the same result again.
 */
const finishedAnswers = new Map<string, { startKey: string; result: Result<Reply> }>();

/** Shows an answer, with a button for each edit that it suggests. */
function AnswerWithSuggestions(props: AnswerProps & { request: RequestState<Reply> }): JSX.Element {
  const { store, request } = props;
  const { params } = props.started;
  const reply = request.isBusy ? undefined : request.result?.done;
  const suggestions = reply?.offers ?? [];
  const suggestionList = suggestions.length > 0 && (
    <ol class="offers">
      {suggestions.map((suggestion, index) => (
        <li>
          <span>{suggestion.label}</span>
          <button
            class={index === 0 ? "main" : ""}
            aria-label={`Apply ${index + 1}`}
            onClick={() => store.edit(suggestion.edit)}
          >
            Apply
          </button>
        </li>
      ))}
    </ol>
  );
  return (
    <div class="run">
      <AnswerSentence request={request} />
      <AnswerBody request={request} params={params} beforeFigures={suggestionList} />
    </div>
  );
}

/** Asks the engine for an answer, and keeps its result. */
function RequestedAnswer(props: AnswerProps): JSX.Element {
  const { name, started } = props;
  const request = useRequest("answer", started.params);
  const { result } = request;
  if (result && !request.isBusy) {
    const isCancelled = result.problem?.kind === "cancelled";
    // Work that was cancelled must not start again by itself when the view is next opened.
    writeDraft(name, isCancelled ? undefined : started);
    if (!isCancelled) finishedAnswers.set(name, { startKey: JSON.stringify(started), result });
  }
  return <AnswerWithSuggestions {...props} request={request} />;
}

/** Shows the result that was kept for this start, or else asks for it. */
function KeptAnswer(props: AnswerProps): JSX.Element {
  const [finished] = useState(finishedAnswers.get(props.name));
  if (finished?.startKey !== JSON.stringify(props.started)) return <RequestedAnswer {...props} />;
  const request = { result: finished.result, isBusy: false, cancel() {}, retry() {} };
  return <AnswerWithSuggestions {...props} request={request} />;
}

/**
 * `inputs` is all that the answer depends on. `name` tells it from the page's other answers, and
 * must not change while it is shown.
 */
export function useOnDemandAnswer(
  store: DesignStore,
  inputs: unknown,
  name: string,
): OnDemandAnswer {
  const inputsKey = JSON.stringify(inputs);
  const [started, setStarted] = useState(() => readDraft<StartedAnswer>(name));
  const start = (params: LineParams): void => {
    const next = { inputsKey, params, startNumber: (started?.startNumber ?? 0) + 1 };
    writeDraft(name, next);
    setStarted(next);
  };
  if (!started) return { start };
  if (started.inputsKey !== inputsKey) {
    return { start, element: <p class="note">That has changed since it was last run.</p> };
  }
  const element = (
    <KeptAnswer key={started.startNumber} store={store} name={name} started={started} />
  );
  return { start, element };
}
