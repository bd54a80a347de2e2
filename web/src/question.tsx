// A question's form, and its answer.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Fields } from "./fields";
import { save } from "./files";
import type { Cells, Form, Opening } from "./protocol";
import type { Asking, Route } from "./route";
import type { Store } from "./store";
import { Figures, ProblemWords, Status, useWork } from "./work";

interface Props {
  route: Route;
  store: Store;
  view: Asking;
}

function Download(props: { line: string; party: Cells[]; onEnd(): void }): JSX.Element {
  const work = useWork("csv", { line: props.line, party: props.party });
  useLayoutEffect(() => {
    if (work.result?.done === undefined) return;
    save("odds.csv", "text/csv", work.result.done);
    props.onEnd();
  }, [work.result]);
  return (
    <div role="status">
      <Status work={work} />
    </div>
  );
}

function Answer({ route, store, view, form }: Props & { form: Form }): JSX.Element {
  const { line, command, values } = form;
  const party = view === "party" ? store.kept.party : [];
  const work = useWork("answer", { line, party });
  const [saving, setSaving] = useState<string>();
  const reply = work.result?.done;
  const roll = (): Promise<void> =>
    route.edit(
      view,
      command,
      { ...values, engine: reply?.rolled ? "exact" : "simulate" },
      "engine",
    );
  return (
    <>
      <div class="lead" role="status" aria-busy={work.busy}>
        <Status work={work}>
          <p>{reply?.lead}</p>
        </Status>
      </div>
      <div class="answer" aria-busy={work.busy}>
        {reply && !(work.busy && work.share !== undefined) && (
          <>
            <Figures html={reply.html} />
            <div class="buttons">
              <button onClick={roll}>
                {reply.rolled ? "Work it out exactly" : "Roll the dice"}
              </button>
              <button onClick={() => setSaving(line)}>Save as CSV</button>
            </div>
            {saving === line && (
              <Download line={line} party={party} onEnd={() => setSaving(undefined)} />
            )}
          </>
        )}
      </div>
    </>
  );
}

export function Question(props: Props & { children?: ComponentChildren }): JSX.Element | null {
  const { route, view } = props;
  const form = route.forms[view];
  if (!form) return null;
  return (
    <div class="question">
      <form key={form.command} class="card" onSubmit={(event) => event.preventDefault()}>
        <Fields
          fields={form.fields}
          values={form.values}
          onEdit={(values, changed) => route.edit(view, form.command, values, changed)}
        />
      </form>
      {route.problem ? (
        <div class="lead" role="alert">
          <ProblemWords problem={route.problem} />
        </div>
      ) : (
        <Answer route={route} store={props.store} view={view} form={form} />
      )}
      {props.children}
    </div>
  );
}

export function Ask(props: { route: Route; store: Store; opening: Opening }): JSX.Element {
  const form = props.route.forms.ask;
  return (
    <section aria-label="Ask">
      <div class="chips" role="group" aria-label="Question">
        {props.opening.questions.map(([command, words]) => (
          <button
            aria-pressed={command === form?.command}
            onClick={() =>
              command === form?.command ||
              props.route.edit("ask", command, form?.values ?? {}, null)
            }
          >
            {words}
          </button>
        ))}
      </div>
      <Question route={props.route} store={props.store} view="ask" />
    </section>
  );
}
