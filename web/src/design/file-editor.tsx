// Edits a designer's file by recipes, as a form or as text. All change the one text that is stored.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FormDialog, type FormDialogSpec } from "../dialogs";
import { formEngine } from "../engine-client";
import { ProblemMessage, useRequest } from "../engine-request";
import { AnyField, Chips, type Choice, switchField, textField } from "../fields";
import {
  type DesignEdit,
  type KeyEdit,
  type NewActionForm,
  ON,
  type OpenDesignFile,
  type OutlineButton,
  type OutlineView,
  type TomlPath,
} from "../protocol";
import type { DesignStore } from "./design-store";
import { NewActionDialog } from "./new-action-dialog";
import { GroupContents, type OutlineActions } from "./outline-form";
import { QuestionDialog, type QuestionDialogSpec } from "./question-dialog";
import { RecipeGallery } from "./recipe-gallery";
import { TextEditor } from "./text-editor";

export interface OpenFileProps {
  store: DesignStore;
  openFile: OpenDesignFile;
}

const MODE_CHOICES: Choice[] = [
  ["form", "Form"],
  ["text", "Text"],
];

const RULES_MODE_CHOICES: Choice[] = [
  ["recipes", "Recipes"],
  ["form", "All rules"],
  ["text", "Text"],
];

const INITIAL_OUTLINE_VIEW: OutlineView = {
  toggled_groups: [],
  search: "",
  only_changes: false,
  edited_path: [],
};

function isSamePath(left: TomlPath, right: TomlPath): boolean {
  return JSON.stringify(left) === JSON.stringify(right);
}

/** Returns `view` with the groups at `paths` opened or closed. */
function withGroupsOpen(view: OutlineView, paths: TomlPath[], isOpen: boolean): OutlineView {
  const toggled = view.toggled_groups.filter(
    ([toggledPath]) => !paths.some((path) => isSamePath(toggledPath, path)),
  );
  for (const path of paths) {
    toggled.push([path, isOpen]);
  }
  return { ...view, toggled_groups: toggled };
}

function toDesignEdit(file: string, path: TomlPath, keyEdit: KeyEdit): DesignEdit {
  return { change: "edit-key", file, path, key_edit: keyEdit };
}

function RuleSearch(props: {
  view: OutlineView;
  offersOnlyChanges: boolean;
  onChange(view: OutlineView): void;
}): JSX.Element {
  const { view } = props;
  // A new search forgets which groups were opened, and which entry was last edited.
  const search = (filter: Partial<OutlineView>): void => {
    props.onChange({ ...view, toggled_groups: [], edited_path: [], ...filter });
  };
  return (
    <div class="seek">
      <AnyField
        field={textField("search", "Find a rule")}
        placeholder="rote, mage cost…"
        value={view.search}
        onEdit={(text) => search({ search: String(text) })}
      />
      {props.offersOnlyChanges && (
        <AnyField
          field={switchField("changes", "Only changes")}
          value={view.only_changes ? ON : ""}
          onEdit={(value) => search({ only_changes: value === ON })}
        />
      )}
    </div>
  );
}

export function FileEditor({ store, openFile }: OpenFileProps): JSX.Element {
  const fileName = openFile.name;
  const file = store.findFile(fileName);
  const isRulebook = file?.sort === "rules";
  const [mode, setMode] = useState(isRulebook ? "recipes" : "form");
  const [actionForm, setActionForm] = useState<NewActionForm>();
  const [view, setView] = useState(INITIAL_OUTLINE_VIEW);
  const [nameDialog, setNameDialog] = useState<FormDialogSpec<DesignEdit>>();
  const [questionDialog, setQuestionDialog] = useState<QuestionDialogSpec>();
  const params = { file: fileName, view, ...store.requestContext() };
  const request = useRequest("outline", params, formEngine);
  const { root, mistake } = request.result?.done ?? {};
  const isUpToDate = !request.isBusy && store.pendingEdits === 0;

  const setGroupsOpen = (paths: TomlPath[], isOpen: boolean): void => {
    setView((current) => withGroupsOpen(current, paths, isOpen));
  };

  /** Opens the group that the last edit added, and every group around it. */
  const revealAdded = (): void => {
    const added = store.state.added ?? [];
    const prefixes = added.map((_, depth) => added.slice(0, depth + 1));
    setGroupsOpen(prefixes, true);
  };

  /** Makes the edit of a button in the group at `groupPath`, or first asks for the name it needs. */
  const pressButton = (button: OutlineButton, groupPath: TomlPath): void => {
    const { label, path, key_edit: keyEdit, name_field: nameField } = button;
    if (nameField && "name" in keyEdit) {
      setNameDialog({
        title: label,
        submitLabel: keyEdit.how === "add" ? "Add" : label,
        fields: [nameField],
        initialValues: { name: nameField.default_value },
        toEdit: ({ name = "" }) => toDesignEdit(fileName, path, { ...keyEdit, name: String(name) }),
      });
      return;
    }
    void store.edit(toDesignEdit(fileName, path, keyEdit)).then(revealAdded);

    const groupKey = groupPath.at(-1);
    const isListItem = typeof groupKey === "number";
    if (isListItem && groupPath.length >= path.length && keyEdit.how !== "add") {
      // Another item is about to take this one's place in its list.
      setGroupsOpen([groupPath], false);
    }
    if (keyEdit.how === "swap") {
      // The items at `index` and after it are swapped, and this one stays open where it goes.
      const newIndex = groupKey === keyEdit.index ? keyEdit.index + 1 : keyEdit.index;
      setGroupsOpen([[...path, newIndex]], true);
    }
  };

  const actions: OutlineActions = {
    isUpToDate,
    isRulebook,
    pressButton,
    async addAction() {
      const { done: form } = await formEngine.request("action-form", {
        file: fileName,
        files: params.files,
      });
      setActionForm(form);
    },
    setGroupOpen(path, isOpen) {
      setGroupsOpen([path], isOpen);
    },
    editEntry(entry, keyEdit, groupPaths) {
      const edit = toDesignEdit(fileName, entry.path, keyEdit);
      void store.edit(edit, `${fileName} ${entry.field.name}`);
      // The entry stays in sight, even if the search no longer matches it.
      setView((current) => ({
        ...withGroupsOpen(current, groupPaths, true),
        edited_path: entry.path,
      }));
    },
    editQuestion(entry) {
      setQuestionDialog({
        title: entry.field.label,
        purpose: "claim",
        initialLine: String(entry.value),
        toEdit: (line) => toDesignEdit(fileName, entry.path, { how: "set", value: line }),
      });
    },
  };

  let body: JSX.Element | undefined;
  if (mode === "text") {
    body = (
      <TextEditor
        fileName={fileName}
        storedText={file?.text ?? ""}
        mistake={mistake}
        isUpToDate={isUpToDate}
        onType={(text) => store.edit({ change: "type", file: fileName, text }, fileName)}
      />
    );
  } else if (root) {
    // A search finds both recipes and rules. A mistake can be put right only in the form.
    const isSearching = view.search.trim() !== "";
    const showsForm = mode === "form" || isSearching || Boolean(mistake);
    const showsRecipes = !showsForm || (isSearching && !view.only_changes);
    body = (
      <>
        {isRulebook && (
          <RuleSearch view={view} offersOnlyChanges={mode === "form"} onChange={setView} />
        )}
        {showsRecipes && <RecipeGallery store={store} fileName={fileName} search={view.search} />}
        {showsForm && <GroupContents group={root} actions={actions} groupPaths={[]} />}
        {showsForm && root.note && <p class="note">{root.note}</p>}
      </>
    );
  } else if (mistake) {
    body = (
      <p class="problem">
        The text has a mistake on line {mistake.line}, so it cannot be shown as a form. Mend it
        under Text, or undo it.
      </p>
    );
  }

  const closeAddingDialog = (): void => {
    setNameDialog(undefined);
    setActionForm(undefined);
    revealAdded();
  };
  const chooseMode = (chosen: string): void => {
    setMode(chosen);
    if (chosen === "recipes") setView(INITIAL_OUTLINE_VIEW);
  };
  const modeChoices = isRulebook ? RULES_MODE_CHOICES : MODE_CHOICES;
  return (
    <div class="card editor" aria-busy={!isUpToDate}>
      <Chips label="View" choices={modeChoices} chosen={mode} onChoose={chooseMode} />
      {request.result?.problem && <ProblemMessage problem={request.result.problem} />}
      {body}
      {nameDialog && <FormDialog store={store} spec={nameDialog} onClose={closeAddingDialog} />}
      {actionForm && (
        <NewActionDialog
          store={store}
          fileName={fileName}
          form={actionForm}
          onClose={closeAddingDialog}
        />
      )}
      {questionDialog && (
        <QuestionDialog
          store={store}
          openFile={openFile}
          spec={questionDialog}
          onClose={() => setQuestionDialog(undefined)}
        />
      )}
    </div>
  );
}
