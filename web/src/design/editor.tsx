// A file in two views, as a form and as text. Each edits the one text that is kept.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Draft, DraftDialog } from "../dialogs";
import { clerk } from "../engine";
import { AnyField, Chips, textField } from "../fields";
import { ON, type Opening } from "../protocol";
import { ProblemWords, useWork } from "../work";
import { type Posing, QuestionDialog } from "./asking";
import type { Bench } from "./bench";
import { Contents, type Hands } from "./groups";
import type { Amendment, Chore, Open, Route, Sight } from "./protocol";
import { Text } from "./text";

export interface Props {
  bench: Bench;
  open: Open;
  opening: Opening;
}

const same = (a: Route, b: Route): boolean => JSON.stringify(a) === JSON.stringify(b);

export function Editor({ bench, open, opening }: Props): JSX.Element {
  const file = open.name;
  const [isText, setText] = useState(false);
  const [view, setView] = useState<Sight>({ folds: [], search: "", only_changes: false, held: [] });
  const [draft, setDraft] = useState<Draft<Chore>>();
  const [posing, setPosing] = useState<Posing>();
  const work = useWork("outline", { file, view, ...bench.setting() }, clerk);
  const { root, mistake } = work.result?.done ?? {};
  const isFresh = !work.busy && bench.pending === 0;
  const { text = "", sort } = bench.paper(file) ?? {};

  const fold = (routes: Route[], isOpen: boolean, held?: Route): void =>
    setView((view) => {
      const others = view.folds.filter(([own]) => !routes.some((route) => same(own, route)));
      const folds = routes.map((route): [Route, boolean] => [route, isOpen]);
      return { ...view, folds: [...others, ...folds], held: held ?? view.held };
    });
  const seek = (sought: Partial<Sight>): void =>
    setView({ ...view, folds: [], held: [], ...sought });
  const amended = (route: Route, amendment: Amendment): Chore => ({
    change: "amend",
    file,
    route,
    amendment,
  });
  const showAdded = (): void => {
    const added = bench.shown.added ?? [];
    fold(
      added.map((_, depth) => added.slice(0, depth + 1)),
      true,
    );
  };
  const hands: Hands = {
    isFresh,
    fold: (route, isOpen) => fold([route], isOpen),
    set({ route, field }, value, trail) {
      void bench.make(amended(route, { how: "set", value }), `${file} ${field.name}`);
      fold(trail, true, route);
    },
    pose: ({ route, field, value }) =>
      setPosing({
        title: field.label,
        purpose: "claim",
        line: String(value),
        edit: (value) => amended(route, { how: "set", value }),
      }),
    act({ words, route, amendment, asks }, trail) {
      const own = trail.at(-1) ?? [];
      if (asks) {
        const edit: Draft<Chore>["edit"] = ({ name = "" }) =>
          amended(route, { ...amendment, name: String(name) });
        return setDraft({
          title: words,
          verb: amendment.how === "add" ? "Add" : words,
          fields: [asks],
          values: {},
          edit,
        });
      }
      void bench.make(amended(route, amendment)).then(showAdded);
      // Another item is about to take this one's place in its list.
      if (typeof own.at(-1) === "number" && own.length >= route.length && amendment.how !== "add")
        fold([own], false);
      const { place } = amendment;
      if (place !== undefined) fold([[...route, own.at(-1) === place ? place + 1 : place]], true);
    },
  };
  const form = root && (
    <>
      {sort === "rules" && (
        <div class="seek">
          <AnyField
            field={textField("search", "Find a rule")}
            hint="botch, mage, cost…"
            value={view.search}
            onEdit={(search) => seek({ search: String(search) })}
          />
          <AnyField
            field={{ ...textField("changes", "Only changes"), widget: "switch" }}
            value={view.only_changes ? ON : ""}
            onEdit={(on) => seek({ only_changes: on === ON })}
          />
        </div>
      )}
      <Contents group={root} hands={hands} trail={[]} />
      {root.note && <p class="note">{root.note}</p>}
    </>
  );
  return (
    <div class="card editor" aria-busy={!isFresh}>
      <Chips
        label="View"
        choices={[
          ["form", "Form"],
          ["text", "Text"],
        ]}
        chosen={isText ? "text" : "form"}
        onChoose={(choice) => setText(choice === "text")}
      />
      {work.result?.problem && <ProblemWords problem={work.result.problem} />}
      {isText ? (
        <Text
          name={file}
          text={text}
          mistake={mistake}
          isFresh={isFresh}
          onType={(text) => bench.make({ change: "type", file, text }, file)}
        />
      ) : (
        (form ??
        (mistake && (
          <p class="problem">
            The text has a mistake on line {mistake.line}, so it cannot be shown as a form. Mend it
            under Text, or undo it.
          </p>
        )))
      )}
      {draft && (
        <DraftDialog
          store={bench}
          draft={draft}
          onClose={() => (setDraft(undefined), showAdded())}
        />
      )}
      {posing && (
        <QuestionDialog
          bench={bench}
          opening={opening}
          rules={open.rules}
          posing={posing}
          onClose={() => setPosing(undefined)}
        />
      )}
    </div>
  );
}
