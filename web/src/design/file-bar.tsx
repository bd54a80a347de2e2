// The bar for choosing, starting, opening and saving the designer's files of one kind.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FormDialog, type FormDialogSpec, OpenFilesButton } from "../dialogs";
import { ignoreDoubleTap } from "../double-tap";
import { formEngine } from "../engine-client";
import { type Choice, choiceField, textField } from "../fields";
import { download } from "../file-transfer";
import type { DesignStore } from "./design-store";
import { NewGameDialog } from "./new-game-dialog";
import { WrappingMenu } from "./wrapping-menu";
import type { DesignEdit, DesignFile, DesignFileKind, KeyEdit } from "../protocol";

interface FileKindLabels {
  menu: string;
  newFile: string;
  /** The label of the list of what a new file can start from. */
  startFrom: string;
  defaultName: string;
  /** What is shown until there is a file of this kind. Rules need none, as they open on recipes. */
  introduction?: { heading: string; text: string };
}

const LABELS: Record<DesignFileKind, FileKindLabels> = {
  rules: {
    menu: "Rulebook",
    newFile: "New house rules",
    startFrom: "Start from",
    defaultName: "My rules",
  },
  claims: {
    menu: "Claims",
    newFile: "New targets",
    startFrom: "For the rules",
    defaultName: "Targets",
    introduction: {
      heading: "Set targets for the odds",
      text: "Say what should be true of the odds. Then see whether it is, and find the smallest change that makes it so.",
    },
  },
  fight: {
    menu: "Fight",
    newFile: "New fight",
    startFrom: "Start from",
    defaultName: "Fight",
    introduction: {
      heading: "Play out a fight",
      text: "Play the magic of a whole fight many times over, to see who wins and which tactics are best.",
    },
  },
};

/** In the menu of rulebooks, this stands for the game's own while they have no file. */
const GAME_RULES = "";

/** Downloads a file, and tells the user of the other files that it needs. */
export function downloadFile(store: DesignStore, file: DesignFile): void {
  download(file.name, "application/toml", file.text);
  const { needs = [], roster } = store.state.dependencies[file.name] ?? {};
  // The first that it needs is the file itself.
  const dependencies = needs.slice(1);
  if (roster) dependencies.push(roster);
  if (dependencies.length === 0) return;
  const message = `Keep ${dependencies.join(", ")} in the same folder. Every file is under Publish.`;
  store.showNotice({ message });
}

function fileNamesOfKind(store: DesignStore, fileKind: DesignFileKind): string[] {
  return store.data.files.filter((file) => file.sort === fileKind).map((file) => file.name);
}

/** Returns what a new file most likely starts from, given the game's rules and the open rulebook. */
function likelyStart(store: DesignStore, fileKind: DesignFileKind): string | null | undefined {
  const openRules = store.state.open.rules;
  switch (fileKind) {
    case "rules":
      return store.partyStore.rulesName;
    case "claims":
      return openRules?.name ?? store.partyStore.rulesName;
    case "fight":
      return openRules?.base ?? store.partyStore.table.base;
  }
}

async function newFileDialog(
  store: DesignStore,
  fileKind: DesignFileKind,
): Promise<FormDialogSpec<DesignEdit>> {
  const labels = LABELS[fileKind];
  const count = fileNamesOfKind(store, fileKind).length;
  const { rulesName } = store.partyStore;
  const params = { kind: fileKind, ...store.requestContext(), chosen_rules: rulesName };
  const { done: choices = [] } = await formEngine.request("starting-points", params);
  const likely = likelyStart(store, fileKind);
  const initialChoice = choices.find(([name]) => name === likely) ?? choices[0];
  return {
    title: labels.newFile,
    submitLabel: "Start",
    fields: [choiceField("from", labels.startFrom, choices), textField("name", "Name")],
    initialValues: {
      from: initialChoice?.[0] ?? "",
      name: count > 0 ? `${labels.defaultName} ${count + 1}` : labels.defaultName,
    },
    toEdit: ({ from, name }) => ({
      change: "start",
      kind: fileKind,
      from: String(from),
      name: String(name),
    }),
  };
}

function newNameDialog(change: "copy" | "rename", fileName: string): FormDialogSpec<DesignEdit> {
  const verb = change === "copy" ? "Copy" : "Rename";
  return {
    title: `${verb} ${fileName}`,
    submitLabel: verb,
    fields: [textField("name", "The new name")],
    initialValues: {},
    toEdit: ({ name = "" }) => ({ change, file: fileName, name: String(name) }),
  };
}

interface FileBarProps {
  store: DesignStore;
  fileKind: DesignFileKind;
}

/** If the open file is not under the open rulebook, this says so and offers to put it there. */
function OtherRulesBanner({ store, fileKind }: FileBarProps): JSX.Element | null {
  const openFile = store.state.open[fileKind];
  const rules = store.state.open.rules?.name;
  if (!openFile || !rules || openFile.rules === rules) return null;
  const putUnderRules = (): Promise<void> => {
    const keyEdit: KeyEdit = { how: "set", value: rules };
    return store.edit({
      change: "edit-key",
      file: openFile.name,
      path: ["rules"],
      key_edit: keyEdit,
    });
  };
  return (
    <div class="card aside">
      <p>
        This is under {openFile.rules ?? "the built-in rules"}, and not under {rules}.
      </p>
      <button onClick={putUnderRules}>Put it under {rules}</button>
    </div>
  );
}

/** Says whether the open rulebook is the one that the game plays by, and offers to make it so. */
export function RulesInPlay({ store }: { store: DesignStore }): JSX.Element | null {
  const { workStore, rulesName, table } = store.partyStore;
  const rules = store.state.open.rules?.name;
  const gameName = workStore.openGame?.name;
  if (!rules) return null;
  if (rules === rulesName) {
    const followers = workStore.work.games.filter((game) => game.rules === rules);
    const followerNames = followers.map((game) => game.name).join(", ");
    return (
      <p class="in-play">
        <b>In play</b> The odds, party, scene and cards of {followerNames} follow these rules.
      </p>
    );
  }
  return (
    <div class="in-play">
      <p>
        {gameName} plays {table.title}, not {rules}.
      </p>
      <button onClick={() => workStore.edit({ change: "choose-rules", rules })}>
        Play by these rules
      </button>
    </div>
  );
}

/** Lists the files of one kind for a menu, with a mark on the rulebook that the game plays by. */
function fileChoices(store: DesignStore, fileKind: DesignFileKind): Choice[] {
  const { rulesName, table } = store.partyStore;
  const choices = fileNamesOfKind(store, fileKind).map((name): Choice => [
    name,
    name === rulesName ? `${name} (in play)` : name,
  ]);
  if (fileKind === "rules" && !store.findFile(rulesName)) {
    choices.unshift([GAME_RULES, `${table.title} (in play)`]);
  }
  return choices;
}

function OpenFileButtons(props: {
  store: DesignStore;
  file: DesignFile;
  onDialog(dialog: FormDialogSpec<DesignEdit>): void;
}): JSX.Element {
  const { store, file, onDialog } = props;
  return (
    <>
      <button onClick={() => downloadFile(store, file)}>Save this file</button>
      <button onClick={() => onDialog(newNameDialog("copy", file.name))}>Copy this file</button>
      <button onClick={() => onDialog(newNameDialog("rename", file.name))}>Rename this file</button>
      <button onClick={ignoreDoubleTap(() => store.edit({ change: "delete", file: file.name }))}>
        Remove this file
      </button>
    </>
  );
}

export function FileBar(
  props: FileBarProps & {
    /** Whether the view is of the game's built-in rules, and not of any file. */
    showsGameRules: boolean;
    onShowGameRules(shows: boolean): void;
  },
): JSX.Element {
  const { store, fileKind, showsGameRules } = props;
  const [dialog, setDialog] = useState<FormDialogSpec<DesignEdit>>();
  const [diceChoices, setDiceChoices] = useState<Choice[]>();
  const labels = LABELS[fileKind];
  const openFile = store.state.open[fileKind];
  const file = openFile && !showsGameRules ? store.findFile(openFile.name) : undefined;
  const startFile = async (): Promise<void> => setDialog(await newFileDialog(store, fileKind));
  const startGame = async (): Promise<void> => {
    const { done: choices } = await formEngine.request("game-dice", {});
    setDiceChoices(choices);
  };
  const chooseFile = (name: string): void => {
    if (fileKind === "rules") props.onShowGameRules(name === GAME_RULES);
    if (name !== GAME_RULES) void store.edit({ change: "choose", file: name });
  };
  const startButtons = (
    <>
      <button class={!openFile && labels.introduction ? "main" : ""} onClick={startFile}>
        {labels.newFile}
      </button>
      {fileKind === "rules" && <button onClick={startGame}>Invent a game</button>}
      <OpenFilesButton
        store={store}
        multiple
        label="Open files"
        toEdit={(files): DesignEdit => ({ change: "open", files, kind: fileKind })}
      />
    </>
  );

  let bar: JSX.Element;
  if (openFile) {
    bar = (
      <div class="filebar">
        <WrappingMenu
          field={choiceField("file", labels.menu, fileChoices(store, fileKind))}
          value={file?.name ?? GAME_RULES}
          onEdit={chooseFile}
        />
        <details>
          <summary>Files</summary>
          <div class="buttons">
            {startButtons}
            {file && <OpenFileButtons store={store} file={file} onDialog={setDialog} />}
          </div>
        </details>
      </div>
    );
  } else if (labels.introduction) {
    bar = (
      <div class="card introduction">
        <h2>{labels.introduction.heading}</h2>
        <p>{labels.introduction.text}</p>
        <div class="buttons">{startButtons}</div>
      </div>
    );
  } else {
    bar = <div class="filebar first">{startButtons}</div>;
  }
  return (
    <>
      {bar}
      {showsGameRules && (
        <p class="in-play">
          Try a house rule on {store.partyStore.table.title}. {store.workStore.openGame?.name} plays
          by whatever you change.
        </p>
      )}
      {fileKind === "rules" && !showsGameRules && <RulesInPlay store={store} />}
      <OtherRulesBanner store={store} fileKind={fileKind} />
      {dialog && <FormDialog store={store} spec={dialog} onClose={() => setDialog(undefined)} />}
      {diceChoices && (
        <NewGameDialog
          store={store}
          diceChoices={diceChoices}
          onClose={() => setDiceChoices(undefined)}
        />
      )}
    </>
  );
}
