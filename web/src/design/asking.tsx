// Putting a question together, for a chart or a claim.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ChangeDialog } from "../dialogs";
import { clerk, reckoner } from "../engine";
import { Chips, Fields } from "../fields";
import {
  type Asked,
  type Form,
  OPTIONS,
  type Opening,
  type Problem,
  type Purpose,
} from "../protocol";
import { keepTyped } from "../route";
import type { Bench } from "./bench";
import type { Chore } from "./protocol";

export interface Posing {
  title: string;
  purpose: Purpose;
  /** Empty for a new question. */
  line: string;
  edit(line: string): Chore;
}

interface Props {
  bench: Bench;
  opening: Opening;
  rules: string | null;
  posing: Posing;
  onClose(): void;
}

export function QuestionDialog({ bench, opening, rules, posing, onClose }: Props): JSX.Element {
  const { title, purpose, line, edit } = posing;
  const [form, setForm] = useState<Form>();
  const latest = useRef<Promise<Form | undefined>>(Promise.resolve(undefined));
  const setting = bench.setting();
  const ask = (asked: Asked): Promise<Form | undefined> => {
    const turn = (latest.current = clerk
      .ask("form", { asked, purpose, under: rules ?? undefined, ...setting })
      .then(({ done }) => {
        if (done && turn === latest.current)
          setForm("values" in asked ? keepTyped(done, asked.values, asked.changed) : done);
        return done;
      }));
    return turn;
  };
  const turnTo = (command: string): unknown =>
    ask({ command, values: form?.values ?? {}, changed: null });
  useLayoutEffect(() => void ask({ line }).then((done) => done ?? turnTo(opening.first)), []);
  const choices = [...opening.questions];
  if (setting.party.length > 0) choices.push([OPTIONS, "The party"]);
  if (purpose === "claim" && setting.files.some(({ sort }) => sort === "fight"))
    choices.push(["encounter", "A fight"]);
  // What was typed last must be in the line that is saved.
  const store = {
    async attempt(): Promise<Problem | undefined> {
      const asked = (await latest.current)?.line ?? line;
      // A claim's question may leave its dice to the claim, so only a chart is tried first.
      const given = { ...setting, line: asked, under: rules ?? undefined };
      const tried = purpose === "chart" ? await reckoner.ask("answer", given) : undefined;
      return tried?.problem ?? bench.attempt(edit(asked));
    },
  };
  return (
    <ChangeDialog store={store} edit={null} title={title} verb="Save" onClose={onClose}>
      <Chips label="Question" choices={choices} chosen={form?.command} onChoose={turnTo} />
      {form && (
        <Fields
          key={form.command}
          fields={form.fields}
          values={form.values}
          onEdit={(values, changed) => {
            setForm({ ...form, values });
            void ask({ command: form.command, values, changed });
          }}
        />
      )}
    </ChangeDialog>
  );
}
