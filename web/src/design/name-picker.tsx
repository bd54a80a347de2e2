// A field of names, which are picked from a list and shown by their labels.

import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { NamePicker } from "../protocol";

/** No name is blank, so this value is free to stand for one that is yet to be typed. */
const NEW_NAME = " ";

function NewNameInput(props: { label: string; onDone(name: string): void }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const finish = (): void => {
    if (!input.current) return;
    const name = input.current.value.trim();
    // Taking the input away may blur it, which must not add the name again.
    input.current.value = "";
    props.onDone(name);
  };
  const finishOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    finish();
  };
  return (
    <input
      ref={input}
      aria-label={`${props.label}: another name`}
      placeholder="Type a name"
      autoComplete="off"
      enterKeyHint="done"
      onKeyDown={finishOnEnter}
      onBlur={finish}
    />
  );
}

export function NamePickerField(props: {
  name: string;
  label: string;
  picker: NamePicker;
  chosen: string[];
  onPick(names: string[]): void;
}): JSX.Element {
  const { label, picker, chosen, onPick } = props;
  const id = useId();
  const [isTyping, setTyping] = useState(false);
  const labelOf = (name: string): string =>
    picker.choices.find(([choice]) => choice === name)?.[1] ?? name;
  const add = (name: string): void => {
    setTyping(name === NEW_NAME);
    if (!name.trim() || chosen.includes(name)) return;
    onPick(picker.is_single ? [name] : [...chosen, name]);
  };
  const addSelected = (menu: HTMLSelectElement): void => {
    add(menu.value);
    menu.value = "";
  };
  const unchosen = picker.choices.filter(([name]) => !chosen.includes(name));
  const prompt = picker.is_single && chosen.length > 0 ? "Change…" : "Add…";
  return (
    <div class="field wide" role="group" aria-labelledby={id}>
      <span id={id}>{label}</span>
      <div class="chips picker">
        {chosen.map((name) => (
          <button
            key={name}
            type="button"
            aria-label={`Remove ${labelOf(name)}`}
            onClick={() => onPick(chosen.filter((other) => other !== name))}
          >
            {labelOf(name)} <span aria-hidden="true">✕</span>
          </button>
        ))}
        {isTyping ? (
          <NewNameInput label={label} onDone={add} />
        ) : (
          <select
            name={props.name}
            aria-label={`${label}: ${prompt}`}
            onChange={(event) => addSelected(event.currentTarget)}
          >
            <option value="">{prompt}</option>
            {picker.takes_new_names && <option value={NEW_NAME}>Type another name…</option>}
            {unchosen.map(([name, choiceLabel]) => (
              <option key={name} value={name}>
                {choiceLabel}
              </option>
            ))}
          </select>
        )}
      </div>
    </div>
  );
}
