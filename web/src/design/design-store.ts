// The store that holds a designer's rulebooks, claims and fights.

import { formEngine } from "../engine-client";
import type { EditOptions } from "../game/work-store";
import type { PartyStore } from "../party/party-store";
import type {
  DesignEdit,
  DesignFile,
  DraftRules,
  LineParams,
  Problem,
  Result,
  Workbench,
  WorkbenchReply,
} from "../protocol";
import { UndoableStore } from "../game/undoable-store";

/** The party and the files that go with a request, since the engine keeps neither. */
export type RequestContext = Omit<LineParams, "line">;

async function describeFiles(stored: Workbench): Promise<Result<WorkbenchReply>> {
  // Most users have no files, and asking about none would only delay their first answer.
  if (stored.files.length === 0) {
    const open = { rules: null, claims: null, fight: null };
    return { done: { message: "", warnings: [], added: null, stored, open, dependencies: {} } };
  }
  return formEngine.request("edit-design", { stored, edit: { change: "none" } });
}

export class DesignStore extends UndoableStore<WorkbenchReply, DesignEdit> {
  private constructor(
    readonly partyStore: PartyStore,
    state: WorkbenchReply,
    /** How to start the open rulebook, if it is only a draft. */
    private readonly draftStart?: { from: string; name: string },
  ) {
    super(partyStore.workStore, state);
  }

  static async open(partyStore: PartyStore): Promise<Result<DesignStore>> {
    const { done: state, problem } = await describeFiles(partyStore.workStore.work.workbench);
    return problem ? { problem } : { done: new DesignStore(partyStore, state) };
  }

  /** Returns a store that shows house rules as if they were started. Their first edit starts them. */
  withDraft(draft: DraftRules, from: string): DesignStore {
    return new DesignStore(this.partyStore, draft.state, { from, name: draft.title });
  }

  private withStartOfDraft(edit: DesignEdit): DesignEdit {
    const draftName = this.state.open.rules?.name;
    const isStarted = this.workStore.work.workbench.files.some(({ name }) => name === draftName);
    if (!this.draftStart || isStarted) return edit;
    return { change: "start", kind: "rules", ...this.draftStart, first_edit: edit };
  }

  /** Takes up any change to the files that was not made through this store. */
  async follow(): Promise<void> {
    const { workbench } = this.workStore.work;
    if (JSON.stringify(workbench) === JSON.stringify(this.data)) return;
    const { done: state } = await describeFiles(workbench);
    if (state) this.state = state;
  }

  protected async commit(edit: DesignEdit, options: EditOptions): Promise<Problem | undefined> {
    const workEdit = { change: "edit-files", edit: this.withStartOfDraft(edit) } as const;
    const { done, problem } = await this.workStore.commit(workEdit, options);
    if (done?.design) this.state = done.design;
    return problem;
  }

  /** Makes the open game's rules the file that Design shows, if they are one of the files. */
  async openRulesInPlay(): Promise<void> {
    const file = this.partyStore.rulesName;
    if (this.findFile(file)) await this.edit({ change: "choose", file });
  }

  findFile(name: string): DesignFile | undefined {
    return this.data.files.find((file) => file.name === name);
  }

  /**
   * Returns the party and every file. Given names, it returns only those files and the ones that
   * they need, so that an edit of any other file does not repeat the request.
   */
  requestContext(...fileNames: string[]): RequestContext {
    let files = this.data.files;
    if (fileNames.length > 0) {
      const needed = fileNames.flatMap((name) => this.state.dependencies[name]?.needs ?? []);
      files = files.filter((file) => needed.includes(file.name));
    }
    const withoutPinsOrTunableKeys = files.map(({ name, sort, text }) => ({ name, sort, text }));
    const { party, threats } = this.partyStore.data;
    return { party, threats, files: withoutPinsOrTunableKeys };
  }
}
