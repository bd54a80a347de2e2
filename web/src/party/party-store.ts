// The store that holds the open game's party, foes and scene, and knows its rules.

import { formEngine } from "../engine-client";
import type { EditOptions, WorkStore } from "../game/work-store";
import type {
  PartyEdit,
  PartyEditReply,
  Problem,
  Result,
  SceneEdit,
  StoredGame,
  StoredParty,
  TableContext,
  TableRules,
} from "../protocol";
import { UndoableStore } from "../game/undoable-store";

/** All that the engine says of a game. */
interface GameDisplay {
  context: TableContext;
  state: PartyEditReply;
  table: TableRules;
}

function contextOf(workStore: WorkStore, game: StoredGame): TableContext {
  const rulebooks = workStore.work.workbench.files.filter((file) => file.sort === "rules");
  const files = rulebooks.map(({ name, sort, text }) => ({ name, sort, text }));
  return { files, chosen_rules: game.rules };
}

async function describeGame(workStore: WorkStore, game: StoredGame): Promise<Result<GameDisplay>> {
  const context = contextOf(workStore, game);
  const stored = game.table;
  const [party, rules] = await Promise.all([
    formEngine.request("edit-party", { ...context, stored, edit: { change: "none" } }),
    formEngine.request("table-rules", { ...context, party: stored.party }),
  ]);
  if (party.problem) return party;
  if (rules.problem) return rules;
  return { done: { context, state: party.done, table: rules.done } };
}

export class PartyStore extends UndoableStore<PartyEditReply, PartyEdit> {
  /** What the engine last said of the game's rules. */
  table: TableRules;
  private context: TableContext;

  private constructor(workStore: WorkStore, display: GameDisplay) {
    super(workStore, display.state);
    this.table = display.table;
    this.context = display.context;
  }

  static async open(workStore: WorkStore, game: StoredGame): Promise<Result<PartyStore>> {
    const { done: display, problem } = await describeGame(workStore, game);
    return problem ? { problem } : { done: new PartyStore(workStore, display) };
  }

  /** Returns what the engine needs to tell which rules the game plays. */
  tableContext(): TableContext {
    return this.context;
  }

  /** The name of the game's rulebook, as a line would write it. */
  get rulesName(): string {
    return this.table.menu.default_value;
  }

  /** Whether `loadSample` has a sample for this game's rules, and the game is empty. */
  get hasSample(): boolean {
    const { party, scene } = this.data;
    return this.table.has_sample && party.length === 0 && scene.bearers.length === 0;
  }

  /** Fills an empty game with a sample party, foes and a scene. */
  loadSample(): Promise<void> {
    return this.workStore.edit({ change: "load-sample" });
  }

  /** Changes the scene, and shows any problem. */
  async editScene(edit: SceneEdit): Promise<void> {
    const problem = await this.tryEditScene(edit);
    if (problem) this.showNotice({ problem });
  }

  /** Changes the scene, and returns any problem. It calls `onDone` before the change is drawn. */
  tryEditScene(edit: SceneEdit, onDone?: () => void): Promise<Problem | undefined> {
    return this.enqueueEdit(async () => {
      const { workStore } = this;
      const { problem } = await workStore.commit({ change: "edit-scene", edit });
      if (problem || !workStore.openGame) return problem;
      this.state = { stored: workStore.openGame.table, message: "" };
      // This comes before any drawing, or a dialog that is closing would ask about the new scene.
      onDone?.();
      // The scene tells its own steps, and a notice would cover its buttons.
      if (edit.change !== "clear") workStore.clearPassingNotice();
    });
  }

  /** Asks the engine again about the game's rules. */
  async refreshTable(): Promise<void> {
    const params = { ...this.context, party: this.data.party };
    const { done: table } = await formEngine.request("table-rules", params);
    if (table) this.table = table;
  }

  /** Takes up any change to the game that was not made through this store. */
  async follow(game: StoredGame): Promise<void> {
    const shown: [TableContext, StoredParty] = [this.context, this.data];
    const stored = [contextOf(this.workStore, game), game.table];
    if (JSON.stringify(shown) === JSON.stringify(stored)) return;
    const { done: display, problem } = await describeGame(this.workStore, game);
    if (problem) {
      this.workStore.notice = { problem };
      return;
    }
    this.context = display.context;
    this.state = display.state;
    this.table = display.table;
  }

  protected async commit(edit: PartyEdit, options: EditOptions): Promise<Problem | undefined> {
    const params = { ...this.context, stored: this.data, edit };
    const { done: state, problem } = await formEngine.request("edit-party", params);
    if (problem) return problem;
    const { stored: table, message } = state;
    const result = await this.workStore.commit({ change: "set-table", table, message }, options);
    if (result.done) this.state = state;
    return result.problem;
  }
}
