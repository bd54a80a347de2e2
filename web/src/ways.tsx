// The ways to undo what a bearer bears, and entering what was rolled.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Chips, Menu } from "./fields";
import type { Bearer, Offers, Way } from "./protocol";
import type { Store } from "./store";
import { once } from "./taps";
import { Figures, Status, useWork } from "./work";

/** Rarer counts are typed. */
const MOST_BUTTONS = 8;

function Rolled({ way, onRoll }: { way: Way; onRoll(count: number | null): void }): JSX.Element {
  const [more, setMore] = useState("");
  const counts = Array.from({ length: Math.min(way.most, MOST_BUTTONS) + 1 }, (_, count) => count);
  return (
    <fieldset class="rolled">
      <legend>{way.roll} How many successes?</legend>
      <div class="keys">
        {way.botches && <button onClick={once(() => onRoll(null))}>Botch</button>}
        {counts.map((count) => (
          <button onClick={once(() => onRoll(count))}>{count}</button>
        ))}
      </div>
      {way.most > MOST_BUTTONS && (
        <form
          class="buttons"
          onSubmit={(event) => {
            event.preventDefault();
            onRoll(Number(more));
            setMore("");
          }}
        >
          <input
            type="number"
            required
            min={0}
            max={1000}
            aria-label="More successes"
            placeholder="More"
            value={more}
            onInput={(event) => setMore(event.currentTarget.value)}
          />
          <button>Enter</button>
        </form>
      )}
    </fieldset>
  );
}

function Aimed(props: { store: Store; offers: Offers; isStale: boolean }): JSX.Element {
  const { store, isStale } = props;
  const { aim, title, lead, ways, notes } = props.offers;
  // The choice outlasts a roll, which changes the odds in every label.
  const [chosen, choose] = useState<string>();
  const key = (way: Way): string => JSON.stringify(way.approach);
  const way = ways.find((way) => key(way) === chosen) ?? ways[0];
  const choices = ways.map((way): [string, string] => [key(way), way.label]);
  const roll = (successes: number | null): void => {
    if (!way || isStale) return;
    void store.make({ change: "roll", approach: way.approach, successes });
  };
  return (
    <div class="aim">
      <h4>{title}</h4>
      <p class="advice">{lead}</p>
      {way && (
        <>
          <Menu name="way" label="Way" choices={choices} value={key(way)} onEdit={choose} />
          <Figures html={way.html} />
          <Rolled way={way} onRoll={roll} />
        </>
      )}
      {notes.map((note) => (
        <p class="note">{note}</p>
      ))}
      {aim.undoing !== null && (
        <button onClick={once(() => isStale || store.make({ change: "give-up", aim }))}>
          Give up
        </button>
      )}
    </div>
  );
}

export function Ways(props: { store: Store; bearer: Bearer; place: number }): JSX.Element {
  const { store, bearer, place } = props;
  const [turned, setTurned] = useState<boolean>();
  const cleanses = turned ?? bearer.ally;
  const work = useWork("ways", { kept: store.kept, bearer: place, cleanses });
  const { offers: all = [], hints = [] } = work.result?.done ?? {};
  return (
    <div class="ways" aria-busy={work.busy}>
      <Chips
        label="Aim"
        choices={[
          ["strip", "Strip them"],
          ["cleanse", "Cleanse them"],
        ]}
        chosen={cleanses ? "cleanse" : "strip"}
        onChoose={(aim) => setTurned(aim === "cleanse")}
      />
      <div role="status">
        <Status work={work} />
      </div>
      {hints.map((hint) => (
        <p>{hint}</p>
      ))}
      {all.map((offers) => (
        <Aimed key={offers.title} store={store} offers={offers} isStale={work.busy} />
      ))}
    </div>
  );
}
