// A question's form, and its answer.

import type { ComponentChildren, JSX } from "preact";
import { Answer } from "./answer";
import { Chips, Fields } from "./fields";
import type { Form, Opening, Reply } from "./protocol";
import type { Asking, Route } from "./route";
import { ProblemWords } from "./work";

interface Props {
  route: Route;
  view: Asking;
}

function Asked({ route, view, form }: Props & { form: Form }): JSX.Element {
  const { line, command, values, asks } = form;
  const { party, files } = route.setting(view);
  const roll = ({ rolled }: Reply): JSX.Element | false =>
    asks && (
      <button
        onClick={() =>
          route.edit(view, command, { ...values, engine: rolled ? "exact" : "simulate" }, "engine")
        }
      >
        {rolled ? "Work it out exactly" : "Roll the dice"}
      </button>
    );
  const given = { line, files, party: view === "party" || !asks ? party : [] };
  return <Answer given={given} packed={route.visits[view]?.packed} buttons={roll} />;
}

/** Says that the rules are someone else's, which the reader may keep beside their own. */
export function Visiting({ route, view }: Props): JSX.Element | null {
  const visit = route.visits[view];
  if (!visit) return null;
  const keep = async (): Promise<void> => {
    await route.bench.make({ change: "adopt", files: visit.files });
    location.hash = route.address("design");
  };
  return (
    <div class="card aside">
      <p>
        This link brought {visit.files.map(({ name }) => name).join(", ")}. Your own work is
        untouched.
      </p>
      {visit.changes.length > 0 && (
        <details>
          <summary>Its house rules</summary>
          <ul>
            {visit.changes.map((change) => (
              <li>{change}</li>
            ))}
          </ul>
        </details>
      )}
      <div class="buttons">
        <button onClick={keep}>Keep a copy</button>
        <button onClick={() => route.leave(view)}>Leave the link's rules</button>
      </div>
    </div>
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
      <h2 class="unseen">The answer</h2>
      {route.problem ? (
        <div class="lead" role="alert">
          <ProblemWords problem={route.problem} />
        </div>
      ) : (
        <Asked route={route} view={view} form={form} />
      )}
      {props.children}
    </div>
  );
}

export function Ask({ route, opening }: { route: Route; opening: Opening }): JSX.Element {
  const form = route.forms.ask;
  return (
    <section aria-label="Ask">
      <Visiting route={route} view="ask" />
      <Chips
        label="Question"
        choices={opening.questions}
        chosen={form?.command}
        onChoose={(command) => route.edit("ask", command, form?.values ?? {}, null)}
      />
      <Question route={route} view="ask" />
    </section>
  );
}
