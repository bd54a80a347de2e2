// A rulebook, and beside it what it does: to the pinned charts, to the targets and to everyone.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Answer, Body, Lead } from "../answer";
import { once } from "../taps";
import { useWork } from "../work";
import { type Posing, QuestionDialog } from "./asking";
import { Editor, type Props } from "./editor";

export function Rules(props: Props): JSX.Element {
  const { bench, open, opening } = props;
  const [posing, setPosing] = useState<Posing>();
  const [file, claims] = [open.name, bench.shown.open.claims];
  const setting = bench.setting(file);
  const given = { ...setting, party: [], line: open.line };
  const work = useWork("answer", given);
  const pin = (place: number | null) => (): void =>
    setPosing({
      title: place === null ? "Pin a chart" : "Change the chart",
      purpose: "chart",
      line: bench.paper(file)?.pins?.[place ?? -1] ?? "",
      edit: (line) => ({ change: "pin", file, place, line }),
    });
  // A mistake in the rules is told once, and takes every figure away.
  const isSound = work.result?.problem?.kind !== "wrong";
  const before = isSound && (
    <>
      {open.pins.map((line, place) => (
        <div key={line} class="card pin" role="group" aria-label={`Chart ${place + 1}`}>
          <Answer given={{ ...setting, line }} />
          <div class="buttons">
            <button onClick={pin(place)}>Change the chart</button>
            <button onClick={once(() => bench.make({ change: "pin", file, place, line: null }))}>
              Unpin
            </button>
          </div>
        </div>
      ))}
      <div class="buttons">
        <button onClick={pin(null)}>Pin a chart</button>
      </div>
      {claims?.rules === file && (
        <div class="card pin targets" role="group" aria-label="Targets">
          <Answer given={{ ...bench.setting(claims.name), line: claims.line }} />
        </div>
      )}
      <h2>What changed</h2>
    </>
  );
  return (
    <div class="question">
      <Editor {...props} />
      <Lead work={work} />
      <Body work={work} given={given} before={before} />
      {posing && (
        <QuestionDialog
          bench={bench}
          opening={opening}
          rules={file}
          posing={posing}
          onClose={() => setPosing(undefined)}
        />
      )}
    </div>
  );
}
