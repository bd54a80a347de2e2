// Work that the page keeps: each change goes through the core, is stored, and can be undone.

import { save } from "./files";
import type { Problem, Result } from "./protocol";
import { Shelf } from "./storage";

export interface Notice {
  said: string;
  warnings?: string[];
  problem?: Problem;
}

interface Step {
  text: string;
  said: string;
}

interface Told {
  kept: unknown;
  said: string;
  warnings: string[];
}

type Common = { change: "none" } | { change: "restore"; name: string; text: string };

const MOST_STEPS = 200;
const STORED = "What this browser has stored";

export abstract class Keeper<Shown extends Told = Told, Edit = never> {
  notice?: Notice;
  readonly shelf: Shelf;
  readonly steps: Step[] = [];
  /** Changes that have been asked for, and are not yet made. */
  pending = 0;
  onChange = (): void => {};
  private turn: Promise<unknown> = Promise.resolve();
  private lastField?: string;

  /** `what` names the work, and `key` its place in the browser's storage. */
  constructor(
    public shown: Shown,
    readonly what: string,
    key: string,
  ) {
    this.shelf = new Shelf(key, () => this.onChange());
  }

  protected abstract ask(edit: Edit | Common): Promise<Result<Shown>>;

  get kept(): Shown["kept"] {
    return this.shown.kept;
  }

  /** Opening the page stores nothing. */
  async open(): Promise<void> {
    if (!(await this.load())) await this.apply({ change: "none" });
  }

  tell(notice?: Notice): void {
    this.notice = notice;
    this.onChange();
  }

  /** Makes a change, and tells how it went. Undo takes back a run of changes to one `field` together. */
  async make(edit: Edit, field?: string): Promise<void> {
    const problem = await this.attempt(edit, undefined, field);
    if (problem) this.tell({ said: "", problem });
  }

  /** Makes a change, and leaves any problem to the caller. */
  attempt(edit: Edit | Common, said?: string, field?: string): Promise<Problem | undefined> {
    this.pending++;
    return this.inTurn(async () => {
      const [before, last] = [this.text(), this.lastField];
      const problem = await this.apply(edit);
      this.pending--;
      if (problem) return problem;
      const isRun = field !== undefined && field === last;
      if (!isRun) this.remember(before, said ?? this.shown.said);
      if (isRun || before !== this.text()) this.lastField = field;
      this.store({ said: said ?? this.shown.said, warnings: this.shown.warnings });
    });
  }

  undo(): Promise<void> {
    return this.inTurn(async () => {
      const step = this.steps.at(-1);
      if (!step) return;
      const problem = await this.apply({ change: "restore", name: "That", text: step.text });
      if (problem) return this.tell({ said: "", problem });
      this.steps.pop();
      this.store({ said: step.said ? `Undone: ${step.said}` : "Undone." });
    });
  }

  /** Takes up what another tab stored. */
  takeTheirs(): Promise<void> {
    return this.inTurn(async () => {
      const [before, said] = [this.text(), `Took the other tab's ${this.what}.`];
      const isTaken = await this.load();
      this.remember(before, said);
      this.tell(isTaken ? { said } : undefined);
    });
  }

  /** Stores this tab's work over what is there, which Undo or a file then holds. */
  keepOurs(): void {
    const isUnreadable = this.shelf.trouble?.kind === "unreadable";
    const [theirs, said] = [this.shelf.read(), `Stored this tab's ${this.what}.`];
    if (theirs && isUnreadable) save("spellodds-stored.json", "application/json", theirs);
    else if (theirs) this.remember(theirs, said);
    this.lastField = undefined;
    this.store({ said });
  }

  saveToFile(): void {
    const name = `${this.what.replaceAll(/\W+/g, "-")}.json`;
    save(name, "application/json", JSON.stringify(this.kept, null, 2));
  }

  private text(): string {
    return JSON.stringify(this.kept);
  }

  /** Each change starts from the last one's result, however fast the taps come. */
  private inTurn<T>(task: () => Promise<T>): Promise<T> {
    const done = this.turn.then(task);
    this.turn = done;
    return done;
  }

  private async apply(edit: Edit | Common): Promise<Problem | undefined> {
    const { done, problem } = await this.ask(edit);
    [this.shown, this.lastField] = [done ?? this.shown, undefined];
    return problem;
  }

  private async load(): Promise<boolean> {
    const text = this.shelf.read();
    if (text === null) return false;
    const problem = await this.apply({ change: "restore", name: STORED, text });
    if (problem) this.shelf.trouble = { kind: "unreadable", words: problem.words };
    return !problem;
  }

  private remember(text: string, said: string): void {
    if (text !== this.text()) this.steps.push({ text, said });
    this.steps.splice(0, this.steps.length - MOST_STEPS);
  }

  private store(notice: Notice): void {
    this.shelf.write(this.text());
    this.tell(notice);
  }
}
