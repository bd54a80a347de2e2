// The party and the scene.

import { clerk } from "./engine";
import { Keeper } from "./keeper";
import type { Edit, Kept, Result, Shown } from "./protocol";

export class Store extends Keeper<Shown, Edit> {
  constructor(readonly builtIn: Kept) {
    const shown = { kept: builtIn, gauges: [], effects: [], said: "", warnings: [] };
    super(shown, "party and scene", "spellodds");
  }

  protected ask(edit: Edit): Promise<Result<Shown>> {
    return clerk.ask("edit", { kept: this.kept, edit });
  }

  useBuiltInParty(): Promise<unknown> {
    const text = JSON.stringify({ ...this.kept, party: this.builtIn.party });
    return this.attempt({ change: "restore", name: "", text }, "The party is now the page's own.");
  }
}
