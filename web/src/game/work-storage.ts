// The browser's storage, guarded so that no tab overwrites another's work, and history never crowds it out.

import type { StoredHistory, StoredTexts, StoredWork } from "../protocol";

export type TextName = keyof StoredTexts;

/** Why changes are not being stored. "changed" means that another tab has stored work since. */
export type StorageProblem = "refused" | "full" | "changed" | "unreadable";

const KEYS: Record<TextName, string> = {
  work: "spellodds-games",
  history: "spellodds-history",
  old_party: "spellodds",
  old_design: "spellodds-design",
};

/** Browsers allow about five million characters in all, of which history may take these. */
const MAX_STEPS_CHARS = 500_000;
const MAX_REMOVALS_CHARS = 700_000;

/** Returns the latest items whose JSON fits in `maxChars`. The very latest is always among them. */
function latestWithin<Item>(items: Item[], maxChars: number): Item[] {
  let count = 0;
  let chars = 0;
  for (const item of items.toReversed()) {
    chars += JSON.stringify(item).length;
    if (chars > maxChars && count > 0) break;
    count++;
  }
  return items.slice(items.length - count);
}

/** Returns the later half of a list, which is empty for a list of one. */
function laterHalf<Item>(items: Item[]): Item[] {
  return items.slice(Math.ceil(items.length / 2));
}

export class WorkStorage {
  problem?: StorageProblem;
  /** The texts of an earlier release that the work has taken in, and so can do without. */
  migratedTexts: TextName[] = [];
  /** The texts that this tab last read or wrote. */
  private lastSeen: Partial<StoredTexts> = {};

  constructor(onChangedElsewhere: () => void) {
    const check = (): void => {
      if (this.hasChangedElsewhere()) onChangedElsewhere();
    };
    addEventListener("storage", check);
    // A tab that the browser had put to sleep was sent no events.
    addEventListener("pageshow", check);
    document.addEventListener("visibilitychange", check);
  }

  /** Returns a stored text, without marking it as seen. */
  peek(name: TextName): string | null {
    try {
      return localStorage.getItem(KEYS[name]);
    } catch {
      this.problem = "refused";
      return null;
    }
  }

  /** Returns every stored text and marks it as seen, so that it may be overwritten. */
  read(): StoredTexts {
    this.problem = undefined;
    const texts = {
      work: this.peek("work"),
      history: this.peek("history"),
      old_party: this.peek("old_party"),
      old_design: this.peek("old_design"),
    };
    this.lastSeen = { ...texts };
    return texts;
  }

  hasChangedElsewhere(): boolean {
    return this.isOverwritten("work") || this.isOverwritten("history");
  }

  remove(name: TextName): void {
    localStorage.removeItem(KEYS[name]);
    this.lastSeen[name] = null;
  }

  /**
   * Stores the work, and as much of the history as there is room for, or leaves in `problem` why it
   * could not. Returns whether the latest removal was stored too.
   */
  write(work: StoredWork, history: StoredHistory): boolean {
    if (this.problem === "unreadable") return false;
    if (this.isOverwritten("work")) {
      this.problem = "changed";
      return false;
    }
    this.problem = this.writeWork(JSON.stringify(work));
    return this.problem === undefined && this.writeHistory(history);
  }

  /** Storage that was only cleared holds nobody's work, so that does not count. */
  private isOverwritten(name: TextName): boolean {
    const text = this.peek(name);
    return text !== null && text !== this.lastSeen[name];
  }

  /** Where room is short, the work takes that of the history and of the texts it was migrated from. */
  private writeWork(text: string): StorageProblem | undefined {
    const problem = this.tryWrite("work", text);
    if (problem !== "full") return problem;

    const removed: [TextName, string][] = [];
    for (const name of [...this.migratedTexts, "history" as const]) {
      const oldText = this.peek(name);
      if (oldText === null || this.isOverwritten(name)) continue;
      this.remove(name);
      removed.push([name, oldText]);
      if (!this.tryWrite("work", text)) return undefined;
    }
    for (const [name, oldText] of removed) this.tryWrite(name, oldText);
    return problem;
  }

  /** Where room is short, the steps of Undo go first, and then the oldest removals. */
  private writeHistory(history: StoredHistory): boolean {
    let steps = latestWithin(history.steps, MAX_STEPS_CHARS);
    let removals = latestWithin(history.removals, MAX_REMOVALS_CHARS);
    while (this.tryWrite("history", JSON.stringify({ ...history, steps, removals }))) {
      if (steps.length > 0) {
        steps = laterHalf(steps);
      } else if (removals.length > 0) {
        removals = laterHalf(removals);
      } else {
        this.remove("history");
        break;
      }
    }
    return removals.length > 0;
  }

  private tryWrite(name: TextName, text: string): StorageProblem | undefined {
    try {
      localStorage.setItem(KEYS[name], text);
      this.lastSeen[name] = text;
      return undefined;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      return isFull ? "full" : "refused";
    }
  }
}
