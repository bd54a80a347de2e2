// Which view is open and what each is asking, kept in step with the address and its history.

import { clerk } from "./engine";
import { type Asked, type Form, OPTIONS, type Problem, type Values } from "./protocol";
import type { Store } from "./store";

export type View = "ask" | "party" | "scene";
export type Asking = Exclude<View, "scene">;

/** Kept with each entry of the history, since a link into the report says none of it. */
interface Memory {
  view: View;
  lines: Partial<Record<Asking, string>>;
}

const ASK = "ask=";
/** An edit is drawn once, with its new form, unless that takes longer than this. */
const FRAME_MS = 16;

function viewOf(form: Form): Asking {
  return form.command === OPTIONS ? "party" : "ask";
}

export class Route {
  view: View = "ask";
  readonly forms: Partial<Record<Asking, Form>> = {};
  /** Why the address could not be read. */
  problem?: Problem;
  onChange = (): void => {};
  private latest = 0;
  private lastEdited: string | null = null;

  constructor(
    private readonly store: Store,
    private readonly first: string,
  ) {
    addEventListener("hashchange", () => void this.follow());
  }

  address(view: View): string {
    const line = view === "scene" ? undefined : this.forms[view]?.line;
    return line ? `#${ASK}${encodeURIComponent(line)}` : `#${view}`;
  }

  /** Opens what the address says. */
  async follow(): Promise<void> {
    const [hash, memory] = [location.hash.slice(1), history.state as Memory | null];
    const turn = ++this.latest;
    const named = (["ask", "party", "scene"] as const).find((view) => view === hash);
    const isWithinReport = !named && (!hash || document.getElementById(hash) !== null);
    const asked = named || isWithinReport ? undefined : await this.read(hash);
    const view = asked?.done ? viewOf(asked.done) : asked ? "ask" : (named ?? memory?.view);
    const opened = view ?? this.view;
    let form = asked?.done;
    if (!form && opened !== "scene") {
      const line = memory?.lines?.[opened] ?? this.forms[opened]?.line;
      const command = opened === "party" ? OPTIONS : this.first;
      const fresh = await this.formFor(line ? { line } : { command, values: {}, changed: null });
      form = fresh.done;
    }
    if (turn !== this.latest) return;
    [this.view, this.problem, this.lastEdited] = [opened, asked?.problem, null];
    if (form) this.forms[viewOf(form)] = form;
    history.replaceState(this.memory(memory), "");
    this.onChange();
  }

  /** `changed` is the field just edited, or null on turning to the question `command`. */
  async edit(view: Asking, command: string, values: Values, changed: string | null): Promise<void> {
    const turn = ++this.latest;
    const old = this.forms[view];
    if (old && changed) this.forms[view] = { ...old, values };
    const late = setTimeout(this.onChange, FRAME_MS);
    const { done: form, problem } = await this.formFor({ command, values, changed });
    clearTimeout(late);
    if (turn !== this.latest) return;
    this.problem = problem;
    if (!form) return this.onChange();
    // What is being typed stays as it is typed.
    const field = form.fields.find(({ name }) => name === changed);
    const typed = values[changed ?? ""];
    if (field && typed !== undefined && Array.isArray(typed) === (field.widget === "rows")) {
      form.values[field.name] = typed;
    }
    this.forms[view] = form;
    this.onChange();
    if (location.hash === this.address(view)) return;
    // Back undoes the edits of one field together.
    const isSameField = changed !== null && changed === this.lastEdited;
    this.lastEdited = changed;
    history[isSameField ? "replaceState" : "pushState"](
      this.memory(history.state),
      "",
      this.address(view),
    );
  }

  /** The party's form lists its characters, so it is made again when they change. */
  async refreshParty(): Promise<void> {
    const old = this.forms.party;
    const fresh = old && (await this.formFor({ line: old.line })).done;
    if (!fresh || this.forms.party !== old) return;
    this.forms.party = fresh;
    this.onChange();
  }

  private memory(earlier: Memory | null): Memory {
    const lines = { ...earlier?.lines };
    for (const form of Object.values(this.forms)) lines[viewOf(form)] = form.line;
    return { view: this.view, lines };
  }

  private formFor(asked: Asked): ReturnType<typeof clerk.ask<"form">> {
    return clerk.ask("form", { asked, party: this.store.kept.party });
  }

  private async read(hash: string): ReturnType<Route["formFor"]> {
    const broken = (why: string): { problem: Problem } => ({
      problem: { kind: "wrong", words: `This address cannot be opened. ${why}` },
    });
    let asked: Asked;
    if (hash.startsWith(ASK)) {
      try {
        asked = { line: decodeURIComponent(hash.slice(ASK.length)) };
      } catch {
        return broken("Part of it is missing or garbled. Copy it again, whole.");
      }
    } else {
      const pairs = new URLSearchParams(hash);
      if (!pairs.has("game") && !pairs.has("question")) return broken("It holds no question.");
      asked = { bookmark: [...pairs] };
    }
    const result = await this.formFor(asked);
    return result.problem ? broken(result.problem.words) : result;
  }
}
