// Holds all of a user's games and files. Each edit goes through the engine, is stored, and can be undone.

import { formEngine } from "../engine-client";
import { download } from "../file-transfer";
import type {
  EditedWork,
  EditStamp,
  OpenedWork,
  Problem,
  PublishedGame,
  RemovedItem,
  Result,
  StoredGame,
  StoredHistory,
  StoredWork,
  UndoStep,
  WorkEdit,
} from "../protocol";
import { recallOpenGame, rememberOpenGame } from "./open-game-memory";
import { findUndoStep } from "./undo-steps";
import { type TextName, WorkStorage } from "./work-storage";

/** What the user is told about the last edit. */
export interface Notice {
  message?: string;
  warnings?: string[];
  problem?: Problem;
  /** Whether the edit removed something, so that Undo is offered beside the message. */
  offersUndo?: boolean;
}

export interface EditOptions {
  /** A message to show in place of the engine's. */
  message?: string;
  /** The field that was edited. Undo takes back consecutive edits of one field together. */
  field?: string;
}

const OLD_TEXTS: TextName[] = ["old_party", "old_design"];
const MAX_UNDO_STEPS = 500;
const MAX_REMOVALS = 100;
const NOT_STORED = "This change is not stored, and will be gone when the page closes.";
const REMOVAL_NOT_STORED =
  "There is no room to keep what went. It can be brought back only until the page closes.";

function newStamp(): EditStamp {
  const numbers = [...crypto.getRandomValues(new Uint32Array(3))];
  return { id: numbers.map((number) => number.toString(36)).join(""), time: Date.now() };
}

export class WorkStore {
  work!: StoredWork;
  history!: StoredHistory;
  openGameId: string | null = null;
  notice?: Notice;
  /** Each stored text that cannot be read, with the reason. */
  unreadable: [TextName, string][] = [];
  readonly storage = new WorkStorage(() => void this.enqueue(() => this.followOtherTab()));
  /** Redraws the page. */
  onChange = (): void => {};
  /** Brings up to date all that is worked out from the work, and redraws the page. */
  onWorkChange = (): Promise<void> => Promise.resolve();
  /** Is told whether any edit is still under way. */
  onBusyChange: (isBusy: boolean) => void = () => {};
  /** The game that was made to answer an address. It is stored only once something is edited. */
  private draftGame?: StoredGame;
  private hasUnstoredChanges = false;
  private hasAskedToPersist = false;
  private taskCount = 0;
  private lastTask: Promise<unknown> = Promise.resolve();
  private lastEditedField?: string;

  /** @param published The game that the page was written with, if it is for one table. */
  constructor(private readonly published: PublishedGame | null) {}

  get openGame(): StoredGame | undefined {
    return this.findGame(this.openGameId);
  }

  get undoStep(): UndoStep | undefined {
    return findUndoStep(this.history.steps, this.openGameId);
  }

  /** What can be brought back in the open game, with the latest first. */
  get removedItems(): RemovedItem[] {
    const belongs = (item: RemovedItem): boolean => [null, this.openGameId].includes(item.game_id);
    return this.history.removals.filter(belongs).reverse();
  }

  /** Loads what is stored, and opens the game that the user would expect, if there is one. */
  initialize(): Promise<Problem | undefined> {
    return this.enqueue(async () => {
      const address = location.origin + location.pathname;
      const { done: opened, problem } = await this.load(
        this.published && [this.published, address],
      );
      if (problem) return problem;
      this.setOpenGame(this.firstGameId(opened));
      if (opened.is_changed) this.store();
      this.notice = { message: opened.message, warnings: opened.warnings };
    });
  }

  /** Runs tasks in order, so that each edit starts from the last one's result however fast they come. */
  enqueue<T>(task: () => Promise<T>): Promise<T> {
    this.countTasks(1);
    const result = this.lastTask.then(task).finally(() => this.countTasks(-1));
    // A task that throws must not stop every later one.
    this.lastTask = result.catch(() => {});
    return result;
  }

  showNotice(notice: Notice | undefined): void {
    this.notice = notice;
    this.onChange();
  }

  /** Takes down the notice, unless it holds a problem or a warning that the user has yet to read. */
  clearPassingNotice(): void {
    if (!this.notice?.problem && !this.notice?.warnings?.length) this.showNotice(undefined);
  }

  /** Makes an edit, and shows any problem. */
  async edit(edit: WorkEdit): Promise<void> {
    const problem = await this.tryEdit(edit);
    if (problem) this.showNotice({ problem });
  }

  /** Makes an edit, and returns any problem for the caller to show. */
  async tryEdit(edit: WorkEdit): Promise<Problem | undefined> {
    const { problem } = await this.requestEdit(edit);
    return problem;
  }

  /** Makes an edit, and returns the engine's whole reply. */
  requestEdit(edit: WorkEdit): Promise<Result<EditedWork>> {
    return this.enqueue(async () => {
      const result = await this.commit(edit);
      await this.onWorkChange();
      return result;
    });
  }

  /** Makes and stores an edit, but draws nothing. It must run within a task of `enqueue`. */
  async commit(edit: WorkEdit, options: EditOptions = {}): Promise<Result<EditedWork>> {
    const result = await this.askEngine(edit);
    const edited = result.done;
    if (!edited) return result;

    const message = options.message ?? edited.message;
    const warnings = [...edited.warnings];
    if (edited.step) {
      this.work = edited.work;
      this.draftGame = undefined;
      this.recordInHistory(edit, { ...edited.step, message }, edited.removals, options.field);
      const isRemovalStored = this.store();
      if (this.hasUnstoredChanges && message) warnings.push(NOT_STORED);
      const lostRemoval = edited.removals.length > 0 && !isRemovalStored;
      if (lostRemoval && !this.hasUnstoredChanges) warnings.push(REMOVAL_NOT_STORED);
    } else if (edit.change === "undo" || edit.change === "bring-back") {
      this.forgetUsed(edit);
      this.store();
    }
    if (edited.clashes.length === 0) this.setOpenGame(edited.open_game);
    const offersUndo = edited.removals.length > 0 && edit.change !== "undo";
    this.notice = { message, warnings, offersUndo };
    return result;
  }

  undo(): Promise<void> {
    return this.enqueue(async () => {
      const step = this.undoStep;
      if (!step) return;
      const { problem } = await this.commit({ change: "undo", step });
      if (problem) this.notice = { problem };
      await this.onWorkChange();
    });
  }

  switchTo(gameId: string): Promise<void> {
    return this.enqueue(() => {
      this.work = this.workWithoutDraft(gameId);
      this.setOpenGame(gameId);
      this.notice = undefined;
      return this.onWorkChange();
    });
  }

  /** Opens a game that is not stored, so that an address can be answered before any is chosen. */
  async openDraftGame(rules: string): Promise<void> {
    const { done: edited } = await this.askEngine({ change: "new-game", name: null, rules });
    if (!edited) return;
    this.work = edited.work;
    this.openGameId = edited.open_game;
    this.draftGame = this.openGame;
  }

  /** Hands the browser one file that holds every game and file. */
  saveToFile(): void {
    const name = `spellodds-${new Date().toISOString().slice(0, 10)}.json`;
    this.work = { ...this.work, needs_saving: false };
    const saved: StoredWork = { ...this.work, migrated: [] };
    download(name, "application/json", JSON.stringify(saved, null, 2));
    if (!this.draftGame) this.store();
    // The page is never told whether the download was finished.
    this.showNotice({ message: `Your browser is downloading ${name}. Keep it somewhere safe.` });
  }

  /** Downloads a stored text that cannot be read, and then frees its place. */
  moveUnreadableToFile(name: TextName): void {
    download("spellodds-stored.json", "application/json", this.storage.peek(name) ?? "");
    this.storage.remove(name);
    this.unreadable = this.unreadable.filter(([otherName]) => otherName !== name);
    if (name === "work") {
      this.storage.problem = undefined;
      this.store();
    }
    this.onChange();
  }

  /** Takes what another tab stored, and adds beside it each game that differs in this tab. */
  keepBothTabsWork(): Promise<void> {
    return this.enqueue(async () => {
      const text = JSON.stringify(this.work);
      await this.reload();
      const edit: WorkEdit = { change: "open-file", name: "It", text, on_clash: "keep-both" };
      const message = "Both tabs' games are kept. Tap this game's name to see them.";
      const { problem } = await this.commit(edit, { message });
      if (problem) {
        // This tab's work is now nowhere else.
        download("spellodds-this-tab.json", "application/json", text);
        const fix = "This tab's work is being downloaded as spellodds-this-tab.json.";
        this.notice = { problem: { ...problem, message: `${problem.message} ${fix}` } };
      } else {
        this.work = { ...this.work, needs_saving: true };
        this.store();
      }
      await this.onWorkChange();
    });
  }

  private countTasks(change: number): void {
    this.taskCount += change;
    this.onBusyChange(this.taskCount > 0);
  }

  private findGame(id: string | null | undefined): StoredGame | undefined {
    return this.work.games.find((game) => game.id === id);
  }

  /** Chooses the game to open with. One that has only now arrived comes before any last open. */
  private firstGameId(opened: OpenedWork): string | null {
    const { inTab, lastVisit } = recallOpenGame();
    const newPageGame = opened.is_changed ? opened.page_game : null;
    const lastOwnGame = this.work.games.findLast((game) => game.source === null);
    const candidates = [opened.migrated_game, newPageGame, inTab, opened.page_game, lastVisit];
    return candidates.find((id) => this.findGame(id)) ?? lastOwnGame?.id ?? null;
  }

  private setOpenGame(id: string | null): void {
    if (id !== this.openGameId) this.lastEditedField = undefined;
    this.openGameId = id;
    if (id !== null) rememberOpenGame(id, { forNextVisit: !this.published });
  }

  /** Returns the work without the draft game, unless that is the game with `keptId`. */
  private workWithoutDraft(keptId?: string): StoredWork {
    const draftId = this.draftGame?.id;
    const games = this.work.games.filter((game) => game.id !== draftId || game.id === keptId);
    return { ...this.work, games };
  }

  private askEngine(edit: WorkEdit): Promise<Result<EditedWork>> {
    const replacesDraft = this.draftGame !== undefined && edit.change === "new-game";
    return formEngine.request("edit-work", {
      work: replacesDraft ? this.workWithoutDraft() : this.work,
      open_game: replacesDraft ? null : this.openGameId,
      edit,
      stamp: newStamp(),
    });
  }

  private recordInHistory(
    edit: WorkEdit,
    step: UndoStep,
    removals: RemovedItem[],
    field?: string,
  ): void {
    this.forgetUsed(edit);
    const continuesLastEdit = field !== undefined && field === this.lastEditedField;
    if (edit.change !== "undo" && !continuesLastEdit) {
      this.history.steps = [...this.history.steps, step].slice(-MAX_UNDO_STEPS);
    }
    this.history.removals = [...this.history.removals, ...removals].slice(-MAX_REMOVALS);
    this.lastEditedField = field;
  }

  /** Drops from the history the step that was undone, or the item that was brought back. */
  private forgetUsed(edit: WorkEdit): void {
    const { history } = this;
    if (edit.change === "undo") {
      const id = edit.step.edit_id;
      history.steps = history.steps.filter((step) => step.edit_id !== id);
      history.removals = history.removals.filter((item) => item.edit_id !== id);
    } else if (edit.change === "bring-back") {
      const { edit_id: id, label } = edit.item;
      history.removals = history.removals.filter(
        (item) => item.edit_id !== id || item.label !== label,
      );
    }
  }

  /** Stores the work and the history. Returns whether the latest removal was stored. */
  private store(): boolean {
    const isRemovalStored = this.storage.write(this.work, this.history);
    this.hasUnstoredChanges = this.storage.problem !== undefined;
    // Firefox puts the question to the user, so it waits until there is something to lose.
    if (this.work.needs_saving && !this.hasAskedToPersist) {
      this.hasAskedToPersist = true;
      navigator.storage?.persist?.().catch(() => {});
    }
    return isRemovalStored;
  }

  private async load(page: [PublishedGame, string] | null): Promise<Result<OpenedWork>> {
    const params = { texts: this.storage.read(), page, stamp: newStamp() };
    const result = await formEngine.request("open-work", params);
    const opened = result.done;
    if (!opened) return result;
    this.unreadable = opened.unreadable as [TextName, string][];
    const wasRead = (name: TextName): boolean => this.unreadable.every(([bad]) => bad !== name);
    this.storage.migratedTexts = OLD_TEXTS.filter(wasRead);
    const isUnreadable = !wasRead("work");
    if (isUnreadable) this.storage.problem = "unreadable";
    // What a newer page has stored meanwhile must not empty this tab.
    if (isUnreadable && this.work) return result;
    this.work = opened.work;
    this.history = opened.history;
    this.hasUnstoredChanges = false;
    this.lastEditedField = undefined;
    return result;
  }

  private async reload(): Promise<void> {
    const oldGame = this.openGame;
    await this.load(null);
    if (!oldGame || this.openGame) return;
    if (oldGame.id === this.draftGame?.id) {
      this.work.games.push(oldGame);
    } else {
      this.setOpenGame(this.work.games.at(-1)?.id ?? null);
      this.notice = { message: `Another tab has removed the game ${oldGame.name}.` };
    }
  }

  /** Shows what another tab has stored, unless that would drop changes that only this tab has. */
  private async followOtherTab(): Promise<void> {
    if (!this.storage.hasChangedElsewhere()) return;
    if (!this.hasUnstoredChanges) {
      await this.reload();
    } else if (this.storage.problem !== "unreadable") {
      this.storage.problem = "changed";
    }
    await this.onWorkChange();
  }
}
