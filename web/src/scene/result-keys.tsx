// The keys for the result of a roll, and the dice that the page throws in their place.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ignoreDoubleTap } from "../double-tap";
import { formEngine } from "../engine-client";
import { Figures, ProblemMessage } from "../engine-request";
import type { PartyStore } from "../party/party-store";
import type { Result, SceneDice, SceneThrow } from "../protocol";

export function ResultKeys(props: {
  legend: string;
  keys: [label: string, onTap: () => void][];
  /** Takes a number of successes that has no key. Without it, none can be typed. */
  onTyped?(successes: number): void;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onTyped?.(Number(typed));
    setTyped(undefined);
  };
  return (
    <fieldset class="rolled">
      <legend>{props.legend}</legend>
      <div class="keys">
        {props.keys.map(([label, onTap]) => (
          <button key={label} onClick={ignoreDoubleTap(onTap)}>
            {label}
          </button>
        ))}
        {props.onTyped && typed === undefined && <button onClick={() => setTyped("")}>More</button>}
      </div>
      {typed !== undefined && (
        <form class="buttons" onSubmit={submit}>
          <input
            type="number"
            name="successes"
            required
            min={0}
            max={1000}
            aria-label="Successes"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <button>Enter</button>
        </form>
      )}
    </fieldset>
  );
}

export interface DiceThrower {
  throwDice(): void;
  /** The dice that were thrown, with the button that uses them. */
  element: JSX.Element | null;
}

/** A throw is shown only for as long as the scene and the roll are those that it was made for. */
export function useDiceThrower(
  store: PartyStore,
  dice: SceneDice | undefined,
  onUse: (thrown: SceneThrow) => void,
): DiceThrower {
  const [last, setLast] = useState<{ key: string; result: Result<SceneThrow> }>();
  const { party, scene } = store.data;
  const key = JSON.stringify([dice, scene]);
  const throwDice = async (): Promise<void> => {
    if (!dice) return;
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const params = { ...store.tableContext(), party, scene, dice, seed };
    setLast({ key, result: await formEngine.request("scene-throw", params) });
  };

  let element = null;
  const result = last?.key === key ? last.result : undefined;
  const thrown = result?.done;
  if (result?.problem) element = <ProblemMessage problem={result.problem} />;
  if (thrown) {
    element = (
      <div class="scene-throw" role="status">
        <Figures html={thrown.html} scrolls />
        <button class="main" onClick={() => onUse(thrown)}>
          {thrown.label}
        </button>
      </div>
    );
  }
  return { throwDice: () => void throwDice(), element };
}
