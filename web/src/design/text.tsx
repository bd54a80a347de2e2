// A file as its text, with its mistake marked in place.

import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useTyped } from "./groups";
import type { Mistake } from "./protocol";

interface Props {
  name: string;
  text: string;
  mistake?: Mistake | null;
  isFresh: boolean;
  onType(text: string): void;
}

export function Text({ name, text: kept, mistake, isFresh, onType }: Props): JSX.Element {
  // Text that the core refused, as too long, stays to be cut down.
  const refused = useRef<{ over: string; text: string }>(undefined);
  const [text, setTyped, watch] = useTyped(kept, isFresh && refused.current?.over !== kept);
  if (refused.current?.text === kept) refused.current = undefined;
  const area = useRef<HTMLTextAreaElement>(null);
  const span = isFresh && text === kept ? mistake?.span : undefined;
  const type = (typed: string): void => {
    refused.current = { over: kept, text: typed };
    onType(typed);
    setTyped(typed);
  };
  const goTo = (): void => {
    area.current?.parentElement?.querySelector("mark")?.scrollIntoView({ block: "center" });
    area.current?.focus({ preventScroll: true });
    if (span) area.current?.setSelectionRange(...span);
  };
  // A copy of the text lies behind it, to give it its height and to bear the marks.
  let start = 0;
  const line = (words: string, place: number): JSX.Element => {
    const [from = 0, to = 0] = span?.map((end) => Math.max(0, end - start)) ?? [];
    start += words.length + 1;
    if (!span || mistake?.line !== place + 1) return <div>{words}</div>;
    return (
      <div class="wrong">
        {words.slice(0, from)}
        <mark>{words.slice(from, to)}</mark>
        {words.slice(to)}
      </div>
    );
  };
  return (
    <>
      <div class="source" {...watch}>
        <div aria-hidden="true">{text.split("\n").map(line)}</div>
        <textarea
          ref={area}
          name="text"
          aria-label={`The text of ${name}`}
          aria-invalid={!!mistake}
          spellcheck={false}
          autoCapitalize="off"
          value={text}
          onInput={(event) => type(event.currentTarget.value)}
        />
      </div>
      {mistake && (
        <div class="mistake" role="alert">
          <p class="problem">{mistake.words}</p>
          {mistake.line && (
            <button class="quiet" onClick={goTo}>
              Line {mistake.line}
            </button>
          )}
        </div>
      )}
    </>
  );
}
