// What the page says about the last change, and about its storage.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Keeper } from "./keeper";
import { ProblemWords } from "./work";

const READING_MS_A_LETTER = 120;

export function LastChange({ store }: { store: Keeper }): JSX.Element {
  const { said = "", warnings = [], problem } = store.notice ?? {};
  const stays = problem !== undefined || warnings.length > 0;
  useEffect(() => {
    if (stays || !said) return;
    const timer = setTimeout(() => store.tell(), 3000 + said.length * READING_MS_A_LETTER);
    return (): void => clearTimeout(timer);
  }, [store.notice]);
  return (
    <div role="status">
      {(stays || said) && (
        <div class="toast">
          <div tabIndex={0}>
            {problem ? <ProblemWords problem={problem} /> : <p>{said}</p>}
            {warnings.map((warning) => (
              <p class="warning">{warning}</p>
            ))}
          </div>
          <button class="quiet" aria-label="Dismiss" onClick={() => store.tell()}>
            ✕
          </button>
        </div>
      )}
    </div>
  );
}

const WORDS = {
  refused:
    "This browser refuses to store anything, so your changes will be gone when the page closes.",
  full: "This browser's storage is full. It still holds your earlier work, but not your latest changes.",
  changed: "This tab stores nothing until you choose.",
  unreadable: "It is left as it is, and your changes here are not being stored.",
};

export function StorageTrouble({ store }: { store: Keeper }): JSX.Element | null {
  const { trouble } = store.shelf;
  if (!trouble) return null;
  return (
    <div class="card trouble" role="alert">
      <p>
        {trouble.kind === "unreadable" && trouble.words}
        {trouble.kind === "changed" && `Another tab has changed the stored ${store.what}.`}{" "}
        {WORDS[trouble.kind]}
      </p>
      <div class="buttons">
        {trouble.kind === "changed" && (
          <>
            <button onClick={() => store.takeTheirs()}>Take the other tab's</button>
            <button onClick={() => store.keepOurs()}>Keep this tab's</button>
          </>
        )}
        {trouble.kind === "unreadable" ? (
          <button onClick={() => store.keepOurs()}>Move it to a file, and store anew</button>
        ) : (
          <button onClick={() => store.saveToFile()}>Save to a file</button>
        )}
      </div>
    </div>
  );
}
