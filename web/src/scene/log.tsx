// The log of the fight: its last line, and the whole of it to read or copy.

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../dialogs";
import { CopiedText, type CopyOutcome, copyNow } from "../odds/clipboard";
import type { PartyStore } from "../party/party-store";
import { type SceneProps, useSceneRequest } from "./scene-state";

/** A dialog covers the page's Undo, so it shows the last step with one of its own. */
export function LastStep({ store }: { store: PartyStore }): JSX.Element | null {
  const step = store.workStore.undoStep;
  if (!step?.table_patch) return null;
  return (
    <p class="last-step">
      <span role="status">{step.message}</span>
      <button class="quiet" onClick={() => store.workStore.undo()}>
        Undo
      </button>
    </p>
  );
}

export function LogDialog({ store, onOpen }: SceneProps): JSX.Element {
  const lines = store.data.scene.log ?? [];
  const messages = useSceneRequest(store, "scene-chat", {}).result?.done ?? [];
  const [copied, setCopied] = useState<CopyOutcome>();
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => list.current?.lastElementChild?.scrollIntoView({ block: "center" }), []);
  const copy = async (text: string): Promise<void> =>
    setCopied({ text, isCopied: await copyNow(text) });
  return (
    <Dialog title="Log" startsOnTitle onClose={onOpen}>
      <ol class="scene-log" ref={list} tabIndex={0}>
        {lines.map((line) => (
          <li>{line}</li>
        ))}
      </ol>
      <div class="foot">
        {copied && <CopiedText copied={copied} />}
        <div class="buttons">
          <button onClick={() => onOpen()}>Close</button>
          {messages.map((text, index) => (
            <button onClick={() => copy(text)}>
              {messages.length === 1 ? "Copy for chat" : `Copy part ${index + 1}`}
            </button>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
