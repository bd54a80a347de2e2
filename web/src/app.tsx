// The views, and the bar that switches between them.

import type { JSX } from "preact";
import { Design } from "./design/design";
import { LastChange, StorageTrouble } from "./notices";
import { Party } from "./party";
import type { Opening } from "./protocol";
import { Ask } from "./question";
import { DESIGNING, type Route, type View } from "./route";
import { Scene } from "./scene";
import type { Store } from "./store";

interface Props {
  route: Route;
  store: Store;
  opening: Opening;
}

const VIEWS: Record<string, [string, (props: Props) => JSX.Element]> = {
  ask: ["Ask", Ask],
  party: ["Party", Party],
  scene: ["Scene", Scene],
  design: ["Design", Design],
};

export function App(props: Props): JSX.Element {
  const { route } = props;
  const isDesigning = DESIGNING.some((view) => view === route.view);
  const [store, current] = isDesigning ? [route.bench, "design"] : [props.store, route.view];
  const Open = VIEWS[current]![1];
  return (
    <>
      <nav class="dock" aria-label="Views">
        {Object.entries(VIEWS).map(([view, [words]]) => (
          <a
            href={route.address(view as View)}
            aria-current={view === current ? "page" : undefined}
            onClick={() => scrollTo(0, 0)}
          >
            {words}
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
