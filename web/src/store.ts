// The party and the scene: each change goes through the core, is stored, and can be undone.

import { clerk } from "./engine";
import { save } from "./files";
import type { Edit, Kept, Problem, Shown } from "./protocol";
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

const MOST_STEPS = 200;
const STORED = "What this browser has stored";

export class Store {
  shown: Shown;
  notice?: Notice;
  readonly shelf = new Shelf(() => this.onChange());
  readonly steps: Step[] = [];
  onChange = (): void => {};
  private turn: Promise<unknown> = Promise.resolve();

  constructor(readonly builtIn: Kept) {
    this.shown = { kept: builtIn, gauges: [], effects: [], said: "", warnings: [] };
  }

  get kept(): Kept {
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

  /** Makes a change, and tells how it went. */
  async make(edit: Edit): Promise<void> {
    const problem = await this.attempt(edit);
    if (problem) this.tell({ said: "", problem });
  }

  /** Makes a change, and leaves any problem to the caller. */
  attempt(edit: Edit, said?: string): Promise<Problem | undefined> {
    return this.inTurn(async () => {
      const before = this.text();
      const problem = await this.apply(edit);
      if (problem) return problem;
      this.remember(before, said ?? this.shown.said);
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

  useBuiltInParty(): Promise<unknown> {
    const text = JSON.stringify({ ...this.kept, party: this.builtIn.party });
    return this.attempt({ change: "restore", name: "", text }, "The party is now the page's own.");
  }

  /** Takes up what another tab stored. */
  takeTheirs(): Promise<void> {
    return this.inTurn(async () => {
      const [before, said] = [this.text(), "Took the other tab's party and scene."];
      const isTaken = await this.load();
      this.remember(before, said);
      this.tell(isTaken ? { said } : undefined);
    });
  }

  /** Stores this tab's work over what is there, which Undo or a file then holds. */
  keepOurs(): void {
    const isUnreadable = this.shelf.trouble?.kind === "unreadable";
    const [theirs, said] = [this.shelf.read(), "Stored this tab's party and scene."];
    if (theirs && isUnreadable) save("spellodds-stored.json", "application/json", theirs);
    else if (theirs) this.remember(theirs, said);
    this.store({ said });
  }

  saveToFile(): void {
    save("party-and-scene.json", "application/json", JSON.stringify(this.kept, null, 2));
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

  private async apply(edit: Edit): Promise<Problem | undefined> {
    const { done, problem } = await clerk.ask("edit", { kept: this.kept, edit });
    this.shown = done ?? this.shown;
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
