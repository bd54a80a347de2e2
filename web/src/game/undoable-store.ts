// The base of the stores that the views use. Each shows one part of the user's work, and edits it.

import type { EditOptions, Notice, WorkStore } from "./work-store";
import type { Problem } from "../protocol";

export abstract class UndoableStore<
  State extends { stored: unknown } = { stored: unknown },
  Edit = never,
> {
  /** How many edits have been asked for, and are not yet made. */
  pendingEdits = 0;

  /** @param state What the engine last said of this part of the work. */
  constructor(
    readonly workStore: WorkStore,
    public state: State,
  ) {}

  /** Commits an edit to the work, and takes up the new state. */
  protected abstract commit(edit: Edit, options: EditOptions): Promise<Problem | undefined>;

  /** The part of the state that is stored. */
  get data(): State["stored"] {
    return this.state.stored;
  }

  showNotice(notice: Notice): void {
    this.workStore.showNotice(notice);
  }

  /** Makes an edit, and shows any problem. Undo takes back consecutive edits of `field` together. */
  async edit(edit: Edit, field?: string): Promise<void> {
    const problem = await this.tryEdit(edit, { field });
    if (problem) this.showNotice({ problem });
  }

  /** Makes an edit, and returns any problem for the caller to show. */
  tryEdit(edit: Edit, options: EditOptions = {}): Promise<Problem | undefined> {
    return this.enqueueEdit(() => this.commit(edit, options));
  }

  /** Runs `commit` once the edits before it are made, and then draws the page again. */
  protected enqueueEdit(commit: () => Promise<Problem | undefined>): Promise<Problem | undefined> {
    this.pendingEdits++;
    return this.workStore.enqueue(async () => {
      const problem = await commit();
      this.pendingEdits--;
      await this.workStore.onWorkChange();
      return problem;
    });
  }
}
