// The browser's storage. It is written only while it holds what this tab last saw there.

export type Trouble =
  { kind: "refused" | "full" | "changed" } | { kind: "unreadable"; words: string };

export class Shelf {
  trouble?: Trouble;
  /** The text that was last read or written. */
  seen: string | null = null;

  constructor(
    private readonly key: string,
    onChangedElsewhere: () => void,
  ) {
    addEventListener("storage", (event) => {
      const isOurs = event.storageArea === localStorage && [key, null].includes(event.key);
      if (!isOurs || this.peek() === this.seen) return;
      this.trouble = { kind: "changed" };
      onChangedElsewhere();
    });
  }

  private peek(): string | null {
    try {
      return localStorage.getItem(this.key);
    } catch {
      this.trouble = { kind: "refused" };
      return null;
    }
  }

  /** Takes what is stored as known, so that it may be written over. */
  read(): string | null {
    this.trouble = undefined;
    return (this.seen = this.peek());
  }

  write(text: string): void {
    if (this.trouble?.kind === "unreadable") return;
    if (this.peek() !== this.seen) {
      this.trouble = { kind: "changed" };
      return;
    }
    try {
      localStorage.setItem(this.key, text);
      this.seen = text;
      this.trouble = undefined;
    } catch (failure) {
      const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
      this.trouble = { kind: isFull ? "full" : "refused" };
    }
  }
}
