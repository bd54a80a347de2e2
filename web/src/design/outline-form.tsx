// Draws a designer's file as a form: the nested groups of entries that the engine outlines.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ignoreDoubleTap } from "../double-tap";
import { AnyField } from "../fields";
import type {
  FieldValue,
  KeyEdit,
  OutlineButton,
  OutlineField,
  OutlineGroup,
  TomlPath,
} from "../protocol";
import { NamePickerField } from "./name-picker";
import { useTypedValue } from "./typed-value";
import { WrappingMenu } from "./wrapping-menu";

/** What the form can do to the file. */
export interface OutlineActions {
  /** Whether the outline is of the file as it now is. */
  isUpToDate: boolean;
  isRulebook: boolean;
  editEntry(entry: OutlineField, keyEdit: KeyEdit, groupPaths: TomlPath[]): void;
  addAction(): void;
  editQuestion(entry: OutlineField): void;
  pressButton(button: OutlineButton, groupPath: TomlPath): void;
  setGroupOpen(path: TomlPath, isOpen: boolean): void;
}

interface OutlineProps {
  actions: OutlineActions;
  /** The path of each group that this is within, from the outermost, and without the root. */
  groupPaths: TomlPath[];
}

/** A number field with a longer label takes a whole row, as every rule of a rulebook does. */
const MAX_NARROW_LABEL_LENGTH = 21;
const NO_NAMES: string[] = [];

/** An entry that holds a question, shown as a button that opens the question's dialog. */
function QuestionEntry(props: {
  entry: OutlineField;
  canClear: boolean;
  onOpen(): void;
  onClear(): void;
}): JSX.Element {
  const { field, description } = props.entry;
  return (
    <div class="field">
      <span>{field.label}</span>
      <div class="title">
        <button
          class="posed"
          name={field.name}
          aria-label={`${field.label}: ${description}`}
          onClick={props.onOpen}
        >
          {description}
        </button>
        {props.canClear && (
          <button class="quiet" onClick={props.onClear}>
            Clear
          </button>
        )}
      </div>
    </div>
  );
}

function EntryRow({
  entry,
  actions,
  groupPaths,
}: OutlineProps & { entry: OutlineField }): JSX.Element {
  const { field, picker, description, base_value: base, problem } = entry;
  const { value, setTyped, focusHandlers } = useTypedValue(entry.value, actions.isUpToDate);
  const names = useTypedValue(picker?.chosen ?? NO_NAMES, actions.isUpToDate);
  const edit = (newValue: FieldValue): void => {
    actions.editEntry(entry, { how: "set", value: newValue }, groupPaths);
    setTyped(newValue);
  };
  const pick = (picked: string[]): void => {
    actions.editEntry(entry, { how: "pick", names: picked }, groupPaths);
    names.setTyped(picked);
  };

  let control: JSX.Element;
  if (picker) {
    control = (
      <NamePickerField
        name={field.name}
        label={field.label}
        picker={picker}
        chosen={names.value}
        onPick={pick}
      />
    );
  } else if (field.widget === "question") {
    control = (
      <QuestionEntry
        entry={entry}
        canClear={value !== "" && field.section !== ""}
        onOpen={() => actions.editQuestion(entry)}
        onClear={() => edit("")}
      />
    );
  } else if (field.widget === "choice") {
    control = (
      <WrappingMenu
        field={field}
        value={String(value)}
        hidesLabel={entry.hides_label}
        onEdit={edit}
      />
    );
  } else {
    control = (
      <AnyField field={field} value={value} placeholder={field.default_value} onEdit={edit} />
    );
  }

  const hasShortLabel = field.label.length <= MAX_NARROW_LABEL_LENGTH;
  const isNarrow = field.widget === "number" && hasShortLabel && !actions.isRulebook && !problem;
  const [baseDescription, baseValue] = base ?? ["", ""];
  return (
    <div
      class={`entry ${isNarrow ? "" : "wide"} ${base ? "changed" : ""} ${problem ? "wrong" : ""}`}
      {...focusHandlers}
    >
      {control}
      {description && field.widget !== "question" && <p class="note says">{description}.</p>}
      {problem && <p class="problem">{problem}</p>}
      {base && (
        <p class="was">
          <span>Was: {baseDescription}</span>
          <button
            class="quiet"
            aria-label={`Put back ${field.label}`}
            onClick={() => edit(baseValue)}
          >
            Put back
          </button>
        </p>
      )}
    </div>
  );
}

interface SectionProps extends OutlineProps {
  entries: OutlineField[];
  groups: OutlineGroup[];
}

function SectionContents({ entries, groups, actions, groupPaths }: SectionProps): JSX.Element {
  return (
    <>
      <div class="fields">
        {entries.map((entry) => (
          <EntryRow
            key={entry.field.name}
            entry={entry}
            actions={actions}
            groupPaths={groupPaths}
          />
        ))}
      </div>
      {groups.map((inner) => (
        <CollapsibleGroup
          key={JSON.stringify(inner.path)}
          group={inner}
          actions={actions}
          groupPaths={[...groupPaths, inner.path]}
        />
      ))}
    </>
  );
}

/** A collapsible section, which opens for a change or a mistake. */
function FoldedSection({ title, ...props }: SectionProps & { title: string }): JSX.Element {
  const { entries, groups, actions } = props;
  const needsAttention =
    entries.some((entry) => entry.base_value ?? entry.problem) ||
    groups.some((group) => group.is_open || group.changes > 0);
  const [isOpen, setOpen] = useState(needsAttention);
  useEffect(() => setOpen(isOpen || needsAttention), [needsAttention]);
  // A rulebook gives most of its rules a value, so a count of those would say nothing.
  const setCount = actions.isRulebook ? 0 : entries.filter(({ value }) => value.length > 0).length;
  return (
    <details class="fold" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} {setCount > 0 && <small>{setCount} set</small>}
      </summary>
      <SectionContents {...props} />
    </details>
  );
}

/** Draws what is in a group: its entries, its inner groups and its buttons. */
export function GroupContents({
  group,
  ...props
}: OutlineProps & { group: OutlineGroup }): JSX.Element {
  const { actions, groupPaths } = props;
  const groupPath = groupPaths.at(-1) ?? [];
  const parts = [...group.entries.map((entry) => entry.field), ...group.groups];
  const titles = new Set(parts.map((part) => part.section));
  titles.delete("");
  const section = (title: string): SectionProps => ({
    entries: group.entries.filter((entry) => entry.field.section === title),
    groups: group.groups.filter((inner) => inner.section === title),
    ...props,
  });
  return (
    <>
      {group.problem && <p class="problem">{group.problem}</p>}
      <SectionContents {...section("")} />
      {[...titles].map((title) => (
        <FoldedSection key={title} title={title} {...section(title)} />
      ))}
      {group.holds_actions && (
        <div class="buttons">
          <button onClick={() => actions.addAction()}>Add an action</button>
        </div>
      )}
      {group.buttons.length > 0 && (
        <div class="buttons">
          {group.buttons.map((button) => (
            <button
              key={button.label}
              aria-label={`${button.label}: ${group.title}`}
              onClick={ignoreDoubleTap(() => actions.pressButton(button, groupPath))}
            >
              {button.label}
            </button>
          ))}
        </div>
      )}
    </>
  );
}

function CollapsibleGroup(props: OutlineProps & { group: OutlineGroup }): JSX.Element {
  const { title, note, status, changes, is_open: isOpen, path } = props.group;
  const changeCount = changes > 0 ? `${changes} changed` : "";
  const badge = status || changeCount;
  const toggle = (): void => props.actions.setGroupOpen(path, !isOpen);
  return (
    <div class="group">
      <button class="quiet" aria-expanded={isOpen} onClick={toggle}>
        {title} {note && <small>{note}</small>} {badge && <span class="badge">{badge}</span>}
      </button>
      {isOpen && (
        <div>
          <GroupContents {...props} />
        </div>
      )}
    </div>
  );
}
