// The card that lists the game's threats, and every way to change them.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FormDialog, type FormDialogSpec, OpenFilesButton } from "../dialogs";
import { RemoveButton, textValues } from "../fields";
import { download } from "../file-transfer";
import type { PartyStore } from "../party/party-store";
import { isFoe } from "../party/records";
import type { FieldRow, PartyEdit, PrepareReply, ThreatEdit } from "../protocol";
import { PrepareCard } from "./prepare-card";

const LIST_ID = "threat-list";

function asPartyEdit(edit: ThreatEdit): PartyEdit {
  return { change: "threats", edit };
}

/** Unfolds the list, and moves to it. */
export function EditThreatsButton(): JSX.Element {
  const showList = (): void => {
    const list = document.querySelector<HTMLDetailsElement>(`#${LIST_ID}`);
    if (!list) return;
    list.open = true;
    list.closest("section")?.scrollIntoView();
    list.querySelector("summary")?.focus({ preventScroll: true });
  };
  return (
    <button class="quiet" onClick={showList}>
      Edit the threats
    </button>
  );
}

export function ThreatListCard(props: { store: PartyStore; prepared: PrepareReply }): JSX.Element {
  const { store, prepared } = props;
  const { threats, fields } = prepared;
  const [dialog, setDialog] = useState<FormDialogSpec>();
  const hasOwnList = (store.data.threats ?? []).length > 0;
  const change = (edit: ThreatEdit): Promise<void> => store.edit(asPartyEdit(edit));
  const openForm = (
    title: string,
    initialValues: FieldRow,
    toEdit: (record: FieldRow) => ThreatEdit,
  ): void =>
    setDialog({
      title,
      fields,
      initialValues,
      toEdit: (values) => asPartyEdit(toEdit(textValues(values))),
    });
  const edit = (index: number, initial: FieldRow): void =>
    openForm("Change the threat", initial, (record) => ({ action: "save", index, record }));
  const add = (): void =>
    openForm("Add a threat", {}, (record) => ({ action: "save", index: null, record }));
  const startAnew = (): void =>
    openForm("The first threat of a new list", {}, (record) => ({ action: "start", record }));

  return (
    <PrepareCard question="What will they meet?">
      <p>{prepared.summary}</p>
      <details id={LIST_ID} class="fold" hidden={threats.length === 0}>
        <summary>The threats, and how often each comes</summary>
        <ul class="threat-rows">
          {threats.map(({ label, share, record }, index) => (
            <li>
              <button class="quiet" onClick={() => edit(index, record)}>
                {label}
              </button>
              <span>{share}</span>
              <RemoveButton itemName={label} onRemove={() => change({ action: "remove", index })} />
            </li>
          ))}
        </ul>
      </details>
      <div class="buttons">
        <button onClick={add}>Add a threat</button>
        <OpenFilesButton
          store={store}
          label="Open a list"
          toEdit={([file]) =>
            asPartyEdit({ action: "open", name: file?.[0] ?? "", bytes: file?.[1] ?? "" })
          }
        />
        {store.data.party.some(isFoe) && (
          <button onClick={() => change({ action: "from-foes" })}>Use the foes' powers</button>
        )}
        {threats.length > 0 && (
          <>
            <button onClick={startAnew}>Start a new list</button>
            <button onClick={() => download("threats.csv", "text/csv", prepared.csv)}>
              Save the list
            </button>
          </>
        )}
        {hasOwnList && (
          <button onClick={() => change({ action: "clear" })}>Go back to the usual threats</button>
        )}
      </div>
      {dialog && <FormDialog store={store} spec={dialog} onClose={() => setDialog(undefined)} />}
    </PrepareCard>
  );
}
