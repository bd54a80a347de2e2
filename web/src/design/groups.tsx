// Draws a file's groups of fields, as the core outlines them.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { AnyField } from "../fields";
import type { Values } from "../protocol";
import { once } from "../taps";
import type { Deed, Entry, Group, Route } from "./protocol";

/** What can be done to the file. A `trail` is the groups that lead to a thing. */
export interface Hands {
  /** Whether the outline is of the file as it now is. */
  isFresh: boolean;
  set(entry: Entry, value: Values[string], trail: Route[]): void;
  pose(entry: Entry): void;
  act(deed: Deed, trail: Route[]): void;
  fold(route: Route, isOpen: boolean): void;
}

/** What is typed stands in for the file's value, until the file has it and the typing has ended. */
export function useTyped<T>(
  value: T,
  isFresh: boolean,
): [T, (typed?: T) => void, Record<"onFocusIn" | "onFocusOut", (event: FocusEvent) => void>] {
  const [typed, setTyped] = useState<T>();
  const [isTyping, setTyping] = useState(false);
  useEffect(() => {
    if (isFresh && !isTyping) setTyped(undefined);
  }, [isFresh, isTyping, value]);
  const onFocusIn = ({ target }: FocusEvent): void =>
    setTyping(target instanceof HTMLElement && target.matches("input, textarea"));
  return [typed ?? value, setTyped, { onFocusIn, onFocusOut: () => setTyping(false) }];
}

function Line({
  entry,
  hands,
  trail,
}: {
  entry: Entry;
  hands: Hands;
  trail: Route[];
}): JSX.Element {
  const { field, says, was, problem } = entry;
  const [value, setTyped, watch] = useTyped(entry.value, hands.isFresh);
  const edit = (value: Values[string]): void => {
    hands.set(entry, value, trail);
    setTyped(value);
  };
  const isNarrow = field.widget === "number" && field.label.length < 22 && !says && !problem;
  return (
    <div
      class={`entry ${isNarrow ? "" : "wide"} ${was ? "changed" : ""} ${problem ? "wrong" : ""}`}
      {...watch}
    >
      {field.widget === "question" ? (
        <div class="field">
          <span>{field.label}</span>
          <div class="title">
            <button
              class="posed"
              name={field.name}
              aria-label={`${field.label}: ${says}`}
              onClick={() => hands.pose(entry)}
            >
              {says}
            </button>
            {value && field.fold && (
              <button class="quiet" onClick={() => edit("")}>
                Clear
              </button>
            )}
          </div>
        </div>
      ) : (
        <>
          <AnyField field={field} value={value} hint={field.usual} onEdit={edit} />
          {says && <p class="note says">{says}</p>}
        </>
      )}
      {problem && <p class="problem">{problem}</p>}
      {was && (
        <p class="was">
          <span>Was: {was[0]}</span>
          <button class="quiet" aria-label={`Put back ${field.label}`} onClick={() => edit(was[1])}>
            Put back
          </button>
        </p>
      )}
    </div>
  );
}

export function Contents({
  group,
  hands,
  trail,
}: {
  group: Group;
  hands: Hands;
  trail: Route[];
}): JSX.Element {
  const under = (fold: string): Entry[] => group.entries.filter(({ field }) => field.fold === fold);
  const lines = (fold: string): JSX.Element => (
    <div class="fields">
      {under(fold).map((entry) => (
        <Line key={entry.field.name} entry={entry} hands={hands} trail={trail} />
      ))}
    </div>
  );
  const folds = [...new Set(group.entries.map(({ field }) => field.fold))].filter(Boolean);
  return (
    <>
      {group.problem && <p class="problem">{group.problem}</p>}
      {lines("")}
      {group.groups.map((inner) => (
        <Branch
          key={JSON.stringify(inner.route)}
          group={inner}
          hands={hands}
          trail={[...trail, inner.route]}
        />
      ))}
      {folds.map((fold) => (
        <Folded key={fold} title={fold} entries={under(fold)}>
          {lines(fold)}
        </Folded>
      ))}
      {group.deeds.length > 0 && (
        <div class="buttons">
          {group.deeds.map((deed) => (
            <button
              key={deed.words}
              aria-label={`${deed.words}: ${group.title}`}
              onClick={once(() => hands.act(deed, trail))}
            >
              {deed.words}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

/** It opens for a change or a mistake, and names what is set within it. */
function Folded(props: { title: string; entries: Entry[]; children: JSX.Element }): JSX.Element {
  const hasNews = props.entries.some(({ was, problem }) => was ?? problem);
  const [isOpen, setOpen] = useState(hasNews);
  useEffect(() => setOpen(isOpen || hasNews), [hasNews]);
  const set = props.entries.filter(({ value }) => value.length > 0).length;
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {props.title} {set > 0 && <small>{set} set</small>}
      </summary>
      {props.children}
    </details>
  );
}

function Branch(props: { group: Group; hands: Hands; trail: Route[] }): JSX.Element {
  const { title, note, mark, changes, is_open: isOpen, route } = props.group;
  const badge = mark || (changes > 0 && `${changes} changed`);
  return (
    <div class="group">
      <button class="quiet" aria-expanded={isOpen} onClick={() => props.hands.fold(route, !isOpen)}>
        {title} {note && <small>{note}</small>} {badge && <span class="badge">{badge}</span>}
      </button>
      {isOpen && (
        <div>
          <Contents {...props} />
        </div>
      )}
    </div>
  );
}
