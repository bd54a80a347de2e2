// Claims, whether they hold, and tuning the rules until they do.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Body, Lead } from "../answer";
import { AnyField, textField } from "../fields";
import { Status, useWork } from "../work";
import { Editor, type Props } from "./editor";
import type { Dial } from "./protocol";
import { useRun } from "./run";

function Tuner({ bench, open }: Props): JSX.Element {
  const [file, setting] = [open.name, bench.setting(open.name)];
  const [search, setSearch] = useState("");
  // Taps come faster than they are kept, so the latest stand in until they are.
  const [latest, setLatest] = useState<Dial[]>([]);
  const ticked = bench.pending > 0 && latest.length > 0 ? latest : (bench.paper(file)?.dials ?? []);
  const work = useWork("dials", { file, search, ...setting });
  const [start, result] = useRun(bench, [open.tune, setting]);
  const keep = (dials: Dial[], field?: string): void => {
    setLatest(dials);
    void bench
      .make({ change: "dials", file, dials }, field)
      .then(() => bench.pending || setLatest([]));
  };
  const offered = work.result?.done ?? [];
  const apart = ticked.filter(({ key }) => !offered.some(({ dial }) => dial.key === key));
  const row = ({ dial, note }: { dial: Dial; note?: string }): JSX.Element => {
    const own = ticked.find(({ key }) => key === dial.key);
    const others = ticked.filter((other) => other !== own);
    return (
      <li key={dial.key}>
        <AnyField
          field={{ ...textField(dial.key, dial.words), widget: "switch" }}
          value={own ? "on" : ""}
          onEdit={() => keep(own ? others : [...ticked, dial])}
        />
        {note && <p class="note">{note}</p>}
        {own && (
          <AnyField
            field={textField(`${dial.key} values`, "The values to try, as in 4, 6 or 4-8")}
            value={own.values}
            onEdit={(values) =>
              keep(
                ticked.map((other) => (other === own ? { ...own, values: String(values) } : other)),
                dial.key,
              )
            }
          />
        )}
      </li>
    );
  };
  const none = search ? "No rule matches." : "No failing claim points to a rule. Find one by name.";
  return (
    <div class="tuner">
      <h2>Tune</h2>
      <p>Tick the rules that may change. Every combination of their values is tried, exactly.</p>
      <AnyField
        field={textField("seek", "Find another rule")}
        value={search}
        onEdit={(words) => setSearch(String(words))}
      />
      <ul class="dials" aria-busy={work.busy}>
        {[...apart.map((dial) => ({ dial })), ...offered].map(row)}
      </ul>
      <div role="status">
        <Status work={work}>
          {!work.busy && offered.length === 0 ? <p class="note">{none}</p> : undefined}
        </Status>
      </div>
      <div class="buttons">
        <button
          class="main"
          disabled={ticked.length === 0 || bench.pending > 0}
          onClick={() => start({ ...setting, line: open.tune })}
        >
          Tune
        </button>
      </div>
      {result}
    </div>
  );
}

export function Targets(props: Props): JSX.Element {
  const given = { ...props.bench.setting(props.open.name), line: props.open.line };
  const work = useWork("answer", given);
  return (
    <div class="question">
      <Editor {...props} />
      <Lead work={work} />
      <div>
        <Body work={work} given={given} />
        {work.result?.done && <Tuner {...props} />}
      </div>
    </div>
  );
}
