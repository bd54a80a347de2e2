// The Targets view: claims, whether they hold, and tuning the rules until they do.
// A tunable key is a rule that tuning may change, with the values to try for it.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { AnswerBody, AnswerSentence } from "../odds/answer";
import { formEngine } from "../engine-client";
import { RequestStatus, useRequest } from "../engine-request";
import { AnyField, switchField, textField } from "../fields";
import { ON, type TunableKey } from "../protocol";
import { FileEditor, type OpenFileProps } from "./file-editor";
import { useOnDemandAnswer } from "./on-demand-answer";

/** The values to try for a key: rules to tick, or else numbers to type. */
function TunableValues({
  store,
  openFile,
  tunable,
  onChange,
}: OpenFileProps & { tunable: TunableKey; onChange(values: string): void }): JSX.Element {
  const params = { file: openFile.name, tunable, ...store.requestContext(openFile.name) };
  const request = useRequest("tunable-values", params, formEngine);
  const values = request.result?.done ?? [];
  const toggle = (toggled: string): void => {
    const ticked = values.filter(({ value, is_ticked }) => is_ticked !== (value === toggled));
    onChange(ticked.map(({ value }) => value).join(", "));
  };
  const tickedCount = values.filter((value) => value.is_ticked).length;
  return (
    <div role="group" aria-label={`${tunable.words}: what to try`} aria-busy={request.isBusy}>
      {values.map(({ value, label, is_ticked: isTicked }) => (
        <label key={value} class="switch">
          <input
            type="checkbox"
            checked={isTicked}
            disabled={isTicked && tickedCount === 1}
            onChange={() => toggle(value)}
          />
          {label}
        </label>
      ))}
      {request.result && values.length === 0 && (
        <AnyField
          field={textField(`${tunable.key} values`, "The numbers to try, as in 4, 6 or 4-8")}
          value={tunable.values}
          onEdit={(typed) => onChange(String(typed))}
        />
      )}
    </div>
  );
}

function TunableKeyRow(
  props: OpenFileProps & {
    tunable: TunableKey;
    note?: string;
    tickedKeys: TunableKey[];
    onChange(tickedKeys: TunableKey[], editedField?: string): void;
  },
): JSX.Element {
  const { tunable, note, tickedKeys, onChange } = props;
  const index = tickedKeys.findIndex(({ key }) => key === tunable.key);
  const ticked = tickedKeys[index];
  const toggle = (): void => {
    onChange(ticked ? tickedKeys.toSpliced(index, 1) : [...tickedKeys, tunable]);
  };
  const replace = (edited: TunableKey): void =>
    onChange(tickedKeys.with(index, edited), tunable.key);
  return (
    <li>
      <AnyField
        field={switchField(tunable.key, tunable.words)}
        value={ticked ? ON : ""}
        onEdit={toggle}
      />
      {note && <p class="note">{note}</p>}
      {ticked && (
        <TunableValues
          store={props.store}
          openFile={props.openFile}
          tunable={ticked}
          onChange={(values) => replace({ ...ticked, values })}
        />
      )}
    </li>
  );
}

function TunePanel({ store, openFile }: OpenFileProps): JSX.Element {
  const fileName = openFile.name;
  const context = store.requestContext(fileName);
  const [search, setSearch] = useState("");
  // Taps come faster than they are stored, so the latest keys stand in until they are.
  const [unsavedKeys, setUnsavedKeys] = useState<TunableKey[]>([]);
  const isSaving = store.pendingEdits > 0 && unsavedKeys.length > 0;
  const storedKeys = store.findFile(fileName)?.dials ?? [];
  const tickedKeys = isSaving ? unsavedKeys : storedKeys;
  const request = useRequest("tunable-keys", { file: fileName, search, ...context });
  const tuning = useOnDemandAnswer(store, [openFile.tune, context], `Tune ${fileName}`);

  const saveKeys = async (keys: TunableKey[], editedField?: string): Promise<void> => {
    setUnsavedKeys(keys);
    await store.edit({ change: "tunable-keys", file: fileName, keys }, editedField);
    if (store.pendingEdits === 0) setUnsavedKeys([]);
  };

  // A ticked key stays in the list, at its head, when the engine no longer suggests it.
  const suggested = request.result?.done ?? [];
  const suggestedKeys = suggested.map(({ tunable }) => tunable.key);
  const tickedOnly = tickedKeys.filter((tunable) => !suggestedKeys.includes(tunable.key));
  const rows: { tunable: TunableKey; note?: string }[] = [
    ...tickedOnly.map((tunable) => ({ tunable })),
    ...suggested,
  ];
  const isEmpty = !request.isBusy && suggested.length === 0;
  const emptyMessage = search
    ? "No rule matches."
    : "No failing claim points to a rule. Find one by name.";
  return (
    <div class="tuner">
      <h2>Tune</h2>
      <p>Tick the rules that may change. Every combination of their values is tried, exactly.</p>
      <AnyField
        field={textField("seek", "Find another rule")}
        value={search}
        onEdit={(text) => setSearch(String(text))}
      />
      <ul class="dials" aria-busy={request.isBusy}>
        {rows.map(({ tunable, note }) => (
          <TunableKeyRow
            key={tunable.key}
            store={store}
            openFile={openFile}
            tunable={tunable}
            note={note}
            tickedKeys={tickedKeys}
            onChange={saveKeys}
          />
        ))}
      </ul>
      <div role="status">
        <RequestStatus request={request}>
          {isEmpty ? <p class="note">{emptyMessage}</p> : undefined}
        </RequestStatus>
      </div>
      <div class="buttons">
        <button
          class="main"
          disabled={tickedKeys.length === 0 || store.pendingEdits > 0}
          onClick={() => tuning.start({ ...context, line: openFile.tune })}
        >
          Tune
        </button>
      </div>
      {tuning.element}
    </div>
  );
}

export function TargetsView(props: OpenFileProps): JSX.Element {
  const { store, openFile } = props;
  const params = { ...store.requestContext(openFile.name), line: openFile.line };
  const request = useRequest("answer", params);
  return (
    <div class="question">
      <FileEditor {...props} />
      <AnswerSentence request={request} />
      <div>
        <AnswerBody request={request} params={params} />
        {request.result?.done && <TunePanel {...props} />}
      </div>
    </div>
  );
}
