// Choosing, starting, opening and saving a file of one sort.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Draft, DraftDialog, Opener } from "../dialogs";
import { clerk } from "../engine";
import { Menu, textField } from "../fields";
import { save } from "../files";
import { once } from "../taps";
import type { Bench } from "./bench";
import type { Chore, Paper, Sort } from "./protocol";

const WORDS: Record<
  Sort,
  { label: string; start: string; from: string; name: string; about: string }
> = {
  rules: {
    label: "Rulebook",
    start: "New house rules",
    from: "Start from",
    name: "My rules",
    about:
      "Start from any rulebook, change it in plain words, and see at once what that does to the odds.",
  },
  claims: {
    label: "Claims",
    start: "New targets",
    from: "For the rules",
    name: "Targets",
    about:
      "Say what should be true of the odds. Then see whether it is, and find the smallest change that makes it so.",
  },
  fight: {
    label: "Fight",
    start: "New fight",
    from: "Start from",
    name: "Fight",
    about:
      "Play the magic of a whole fight many times over, to see who wins and which tactics are best.",
  },
};

export function savePaper(bench: Bench, { name, text }: Paper): void {
  save(name, "application/toml", text);
  const { needs = [], roster } = bench.shown.beside[name] ?? {};
  const others = [...needs.slice(1), ...(roster ? [roster] : [])].join(", ");
  if (others) bench.tell({ said: `Keep ${others} in the same folder. Publish has every file.` });
}

export function FileBar({ bench, sort }: { bench: Bench; sort: Sort }): JSX.Element {
  const [draft, setDraft] = useState<Draft<Chore>>();
  const [words, open, rules] = [WORDS[sort], bench.shown.open[sort], bench.shown.open.rules?.name];
  const paper = open && bench.paper(open.name);
  const names = bench.kept.files.filter((other) => other.sort === sort).map(({ name }) => name);
  const start = async (): Promise<void> => {
    const { done: choices = [] } = await clerk.ask("starts", { sort, ...bench.setting() });
    const likely =
      choices.find(([name]) => sort === "claims" && name === rules) ??
      choices.find(([name]) => sort === "fight" && name === bench.shown.open.rules?.base);
    setDraft({
      title: words.start,
      verb: "Start",
      fields: [
        { widget: "choice", name: "from", label: words.from, usual: "", fold: "", choices },
        textField("name", "Name"),
      ],
      values: {
        from: (likely ?? choices[0])?.[0] ?? "",
        name: names.length ? `${words.name} ${names.length + 1}` : words.name,
      },
      edit: ({ from, name }) => ({ change: "start", sort, from: String(from), name: String(name) }),
    });
  };
  const name = (change: "copy" | "rename", verb: string, file: string) => (): void =>
    setDraft({
      title: `${verb} ${file}`,
      verb,
      fields: [textField("name", "The new name")],
      values: {},
      edit: ({ name = "" }) => ({ change, file, name: String(name) }),
    });
  const makers = (
    <>
      <button class={paper ? "" : "main"} onClick={start}>
        {words.start}
      </button>
      <Opener
        store={bench}
        many
        words="Open files"
        edit={(files): Chore => ({ change: "open", files, sort })}
      />
    </>
  );
  const adopt = (file: string, value: string): Promise<void> =>
    bench.make({ change: "amend", file, route: ["rules"], amendment: { how: "set", value } });
  return (
    <>
      {paper ? (
        <div class="filebar">
          <Menu
            name="file"
            label={words.label}
            choices={names.map((name) => [name, name])}
            value={paper.name}
            onEdit={(file) => bench.make({ change: "choose", file })}
          />
          <details>
            <summary>Files</summary>
            <div class="buttons">
              {makers}
              <button onClick={() => savePaper(bench, paper)}>Save this file</button>
              <button onClick={name("copy", "Copy", paper.name)}>Copy this file</button>
              <button onClick={name("rename", "Rename", paper.name)}>Rename this file</button>
              <button onClick={once(() => bench.make({ change: "delete", file: paper.name }))}>
                Remove this file
              </button>
            </div>
          </details>
        </div>
      ) : (
        <div class="card">
          <p>{words.about}</p>
          <div class="buttons">{makers}</div>
        </div>
      )}
      {open && rules && open.rules !== rules && (
        <div class="card aside">
          <p>
            This is under {open.rules ?? "the built-in rules"}, and not under {rules}.
          </p>
          <button onClick={() => adopt(open.name, rules)}>Put it under {rules}</button>
        </div>
      )}
      {draft && <DraftDialog store={bench} draft={draft} onClose={() => setDraft(undefined)} />}
    </>
  );
}
