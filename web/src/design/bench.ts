// A designer's rulebooks, claims and fights.

import { clerk } from "../engine";
import { Keeper } from "../keeper";
import type { Given, Result } from "../protocol";
import type { Store } from "../store";
import type { Chore, Desk, Paper, Workbench } from "./protocol";

export class Bench extends Keeper<Desk, Chore> {
  constructor(
    kept: Workbench,
    readonly people: Store,
  ) {
    // Under a key of their own, a page that knows only parties cannot drop them.
    const shown = { kept, open: {}, beside: {}, said: "", warnings: [] };
    super(shown, "rulebooks, claims and fights", "spellodds-design");
  }

  protected ask(edit: Chore): Promise<Result<Desk>> {
    return clerk.ask("design", { kept: this.kept, edit, party: this.people.kept.party });
  }

  paper(name: string): Paper | undefined {
    return this.kept.files.find((paper) => paper.name === name);
  }

  /** Given names, only what those files are made of, so that no other edit redoes their work. */
  setting(...names: string[]): Omit<Given, "line"> {
    const needs = names.flatMap((name) => this.shown.beside[name]?.needs ?? []);
    const files = this.kept.files.filter(({ name }) => names.length === 0 || needs.includes(name));
    const bare = ({ name, sort, text }: Paper): Paper => ({ name, sort, text });
    return { party: this.people.kept.party, files: files.map(bare) };
  }
}
