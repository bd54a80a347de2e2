// The three views, and the bar that switches between them.

import type { JSX } from "preact";
import { LastChange, StorageTrouble } from "./notices";
import { Party } from "./party";
import type { Opening } from "./protocol";
import { Ask } from "./question";
import type { Route, View } from "./route";
import { Scene } from "./scene";
import type { Store } from "./store";

interface Props {
  route: Route;
  store: Store;
  opening: Opening;
}

const VIEWS: Record<View, [string, (props: Props) => JSX.Element]> = {
  ask: ["Ask", Ask],
  party: ["Party", Party],
  scene: ["Scene", Scene],
};

export function App(props: Props): JSX.Element {
  const { route, store } = props;
  const Open = VIEWS[route.view][1];
  return (
    <>
      <nav class="dock" aria-label="Views">
        {(Object.keys(VIEWS) as View[]).map((view) => (
          <a
            href={route.address(view)}
            aria-current={view === route.view ? "page" : undefined}
            onClick={() => scrollTo(0, 0)}
          >
            {VIEWS[view][0]}
          </a>
        ))}
        <a href="#contents">Report</a>
        <button disabled={store.steps.length === 0} onClick={() => store.undo()}>
          Undo
        </button>
      </nav>
      <LastChange store={store} />
      <StorageTrouble store={store} />
      <Open {...props} />
    </>
  );
}
