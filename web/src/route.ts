// Which view is open and what each is asking, kept in step with the address and its history.

import type { Bench } from "./design/bench";
import type { Paper } from "./design/protocol";
import { clerk } from "./engine";
import { type Asked, type Form, type Given, OPTIONS, type Problem, type Values } from "./protocol";

export const DESIGNING = ["design", "targets", "fights", "publish"] as const;
const VIEWS = ["ask", "party", "scene", ...DESIGNING] as const;

export type View = (typeof VIEWS)[number];
export type Asking = "ask" | "party";

/** The files that came with someone's link. They stand in for the reader's, and are never stored. */
interface Visit {
  packed: string;
  files: Paper[];
  changes: string[];
}

type Read =
  | { form: Form; visit?: Visit; problem?: never }
  | { form?: never; visit?: never; problem: Problem };

/** Kept with each entry of the history, since a link into the report says none of it. */
interface Memory {
  view: View;
  hashes?: Partial<Record<Asking, string>>;
}

const ADDRESS = /^(?:rules=([^&]*)&)?ask=(.*)$/s;
/** An edit is drawn once, with its new form, unless that takes longer than this. */
const FRAME_MS = 16;

function viewOf(form: Form): Asking {
  return form.command === OPTIONS ? "party" : "ask";
}

function isAsking(view: View): view is Asking {
  return view === "ask" || view === "party";
}

export function addressOf(line: string, packed = ""): string {
  // A chat program may end a link at a quote or a bracket.
  const escaped = encodeURIComponent(line).replace(
    /['()]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16)}`,
  );
  return `#${packed && `rules=${packed}&`}ask=${escaped}`;
}

/** What is being typed stays as it is typed. */
export function keepTyped(form: Form, values: Values, changed: string | null): Form {
  const field = form.fields.find(({ name }) => name === changed);
  const typed = values[changed ?? ""];
  const fits = field && typed !== undefined && Array.isArray(typed) === (field.widget === "rows");
  return fits ? { ...form, values: { ...form.values, [field.name]: typed } } : form;
}

export class Route {
  view: View = "ask";
  readonly forms: Partial<Record<Asking, Form>> = {};
  readonly visits: Partial<Record<Asking, Visit>> = {};
  /** Why the address could not be read. */
  problem?: Problem;
  onChange = (): void => {};
  private latest = 0;
  private lastEdited: string | null = null;

  constructor(
    readonly bench: Bench,
    private readonly first: string,
  ) {
    addEventListener("hashchange", () => void this.follow());
  }

  address(view: View): string {
    const form = isAsking(view) && this.forms[view];
    return form ? addressOf(form.line, this.visits[view]?.packed) : `#${view}`;
  }

  setting(view: Asking): Omit<Given, "line"> {
    return this.settingOf(this.visits[view]);
  }

  /** Opens what the address says. */
  async follow(): Promise<void> {
    const [hash, memory] = [location.hash.slice(1), history.state as Memory | null];
    const turn = ++this.latest;
    const named = VIEWS.find((view) => view === hash);
    const isWithinReport = !named && (!hash || document.getElementById(hash) !== null);
    const asked = named || isWithinReport ? undefined : await this.read(hash);
    const view = asked?.form ? viewOf(asked.form) : asked ? "ask" : (named ?? memory?.view);
    const opened = view ?? this.view;
    let found = asked;
    if (!found?.form && isAsking(opened)) {
      const last = memory?.hashes?.[opened] ?? (this.forms[opened] && this.address(opened));
      const command = opened === "party" ? OPTIONS : this.first;
      found = await (last
        ? this.read(last.slice(1))
        : this.formFor({ command, values: {}, changed: null }));
    }
    if (turn !== this.latest) return;
    [this.view, this.problem, this.lastEdited] = [opened, asked?.problem, null];
    if (found?.form)
      [this.forms[viewOf(found.form)], this.visits[viewOf(found.form)]] = [found.form, found.visit];
    history.replaceState(this.memory(memory), "");
    this.onChange();
  }

  /** Goes back to the reader's own rules. */
  leave(view: Asking): void {
    this.forms[view] = this.visits[view] = undefined;
    location.hash = view;
  }

  /** `changed` is the field just edited, or null on turning to the question `command`. */
  async edit(view: Asking, command: string, values: Values, changed: string | null): Promise<void> {
    const turn = ++this.latest;
    const old = this.forms[view];
    if (old && changed) this.forms[view] = { ...old, values };
    const late = setTimeout(this.onChange, FRAME_MS);
    const { form, problem } = await this.formFor({ command, values, changed }, this.visits[view]);
    clearTimeout(late);
    if (turn !== this.latest) return;
    this.problem = problem;
    if (!form) return this.onChange();
    this.forms[view] = keepTyped(form, values, changed);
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
    const fresh = old && (await this.formFor({ line: old.line }, this.visits.party)).form;
    if (!fresh || this.forms.party !== old) return;
    this.forms.party = fresh;
    this.onChange();
  }

  private memory(earlier: Memory | null): Memory {
    const hashes = { ...earlier?.hashes };
    for (const view of VIEWS.filter(isAsking))
      if (this.forms[view]) hashes[view] = this.address(view);
    return { view: this.view, hashes };
  }

  private settingOf(visit?: Visit): Omit<Given, "line"> {
    return { ...this.bench.setting(), ...(visit && { files: visit.files }) };
  }

  private async formFor(asked: Asked, visit?: Visit): Promise<Read> {
    const { done: form, problem } = await clerk.ask("form", { asked, ...this.settingOf(visit) });
    return problem ? { problem } : { form, visit };
  }

  private async read(hash: string): Promise<Read> {
    const broken = (why: string): { problem: Problem } => ({
      problem: { kind: "wrong", words: `This address cannot be opened. ${why}` },
    });
    const cut = broken("Part of it is missing or garbled. Copy it again, whole.");
    const [, packed, line] = ADDRESS.exec(hash) ?? [];
    let asked: Asked;
    if (line !== undefined) {
      try {
        asked = { line: decodeURIComponent(line) };
      } catch {
        return cut;
      }
    } else {
      const pairs = new URLSearchParams(hash);
      if (pairs.has("rules")) return cut;
      if (!pairs.has("game") && !pairs.has("question")) return broken("It holds no question.");
      asked = { bookmark: [...pairs] };
    }
    const brought = packed === undefined ? undefined : await clerk.ask("unlink", { packed });
    if (brought?.problem) return broken(brought.problem.words);
    const result = await this.formFor(asked, brought && { packed: packed ?? "", ...brought.done });
    return result.problem ? broken(result.problem.words) : result;
  }
}
