// The designer's views, and the bar that switches between them.

import type { JSX } from "preact";
import type { Opening } from "../protocol";
import { DESIGNING, type Route } from "../route";
import { Fights } from "./fights";
import { FileBar } from "./filebar";
import { Publish } from "./publish";
import { Rules } from "./rules";
import { Targets } from "./targets";

const VIEWS = {
  design: ["Rules", "rules", Rules],
  targets: ["Targets", "claims", Targets],
  fights: ["Fights", "fight", Fights],
  publish: ["Publish", "rules", Publish],
} as const;

export function Design({ route, opening }: { route: Route; opening: Opening }): JSX.Element {
  const { bench } = route;
  const view = DESIGNING.find((view) => view === route.view) ?? "design";
  const [words, sort, View] = VIEWS[view];
  const open = bench.shown.open[sort];
  return (
    <section class="design" aria-label={words}>
      <nav class="chips" aria-label="Design">
        {DESIGNING.map((other) => (
          <a class="button" href={`#${other}`} aria-current={other === view ? "page" : undefined}>
            {VIEWS[other][0]}
          </a>
        ))}
      </nav>
      <FileBar key={sort} bench={bench} sort={sort} />
      {View === Publish ? (
        <Publish bench={bench} />
      ) : (
        open && <View key={open.name} bench={bench} open={open} opening={opening} />
      )}
    </section>
  );
}
