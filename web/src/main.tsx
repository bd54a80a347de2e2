// Starts the page.

import { render } from "preact";
import { App } from "./app";
import { Bench } from "./design/bench";
import { clerk } from "./engine";
import { Route } from "./route";
import { Store } from "./store";
import { ProblemWords } from "./work";

/** From disk there is nothing to install, and asking would only log errors. */
function offerInstalling(): void {
  if (!location.protocol.startsWith("http")) return;
  const link = { rel: "manifest", href: "spellodds.webmanifest" };
  document.head.append(Object.assign(document.createElement("link"), link));
  // A page that was copied to a host alone still works, while it is online.
  navigator.serviceWorker?.register("spellodds-offline.js").catch(() => {});
}

async function start(root: HTMLElement): Promise<void> {
  root.textContent = "";
  const { done: opening, problem } = await clerk.ask("start", {});
  if (problem) {
    const words = `${problem.words} Try a newer browser. The report below needs no engine.`;
    return render(<ProblemWords problem={{ ...problem, words }} />, root);
  }
  const store = new Store(opening.kept);
  const bench = new Bench(opening.workbench, store);
  await Promise.all([store.open(), bench.open()]);
  const route = new Route(bench, opening.first);
  store.onChange =
    bench.onChange =
    route.onChange =
      (): void => render(<App route={route} store={store} opening={opening} />, root);
  // Whether the address names a part of the report is known only once that has loaded.
  if (document.readyState === "loading" && !location.hash.includes("=")) {
    await new Promise((loaded) => addEventListener("DOMContentLoaded", loaded));
  }
  await route.follow();
  offerInstalling();
}

void start(document.getElementById("app")!);
