// Starts the page.

import "./styles.css";

import { render } from "preact";
import { App } from "./app";
import { formEngine, startSecondWorker } from "./engine-client";
import { ProblemMessage } from "./engine-request";
import { GameSession } from "./game/game-session";
import { WorkStore } from "./game/work-store";
import { fitCharts } from "./report/chart-fitting";
import { enableInstalling } from "./report/installing";

async function start(root: HTMLElement): Promise<void> {
  root.textContent = "";
  fitCharts();
  const { done: startup, problem } = await formEngine.request("start", {});
  if (problem) {
    render(<ProblemMessage problem={problem} />, root);
    return;
  }
  const workStore = new WorkStore(startup.published);
  workStore.onBusyChange = (isBusy): void => root.setAttribute("aria-busy", String(isBusy));
  const openingProblem = await workStore.initialize();
  if (openingProblem) {
    render(<ProblemMessage problem={openingProblem} />, root);
    return;
  }

  const session = new GameSession(workStore);
  let isDrawing = false;
  const draw = (): void => {
    // Drawing runs any effects that are still due, and one may ask to draw. Doing so at once
    // would leave two copies of the page.
    if (isDrawing) return queueMicrotask(draw);
    isDrawing = true;
    try {
      const firstRun = startup.first_run;
      render(<App workStore={workStore} open={session.current} firstRun={firstRun} />, root);
    } finally {
      isDrawing = false;
    }
  };
  session.onChange = draw;
  await session.start();
  enableInstalling();
  await startSecondWorker();
}

void start(document.getElementById("app")!);
