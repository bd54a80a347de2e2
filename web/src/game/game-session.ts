// Keeps the stores and the router in step with the open game. Another game gets new ones.

import { parseAddress } from "../address";
import { DesignStore } from "../design/design-store";
import { setDraftScope } from "../drafts";
import { formEngine } from "../engine-client";
import { PartyStore } from "../party/party-store";
import type { Result, StoredGame } from "../protocol";
import { DESIGN_VIEWS, Router } from "../router";
import { recallDraftRules, rememberDraftRules } from "./open-game-memory";
import type { WorkStore } from "./work-store";

/** What the views need of the open game. */
export interface OpenGame {
  game: StoredGame;
  partyStore: PartyStore;
  designStore: DesignStore;
  router: Router;
  /** It changes with the game, and with its rules unless the new ones ask the same questions. */
  key: string;
}

/** These addresses show a game's own things, so they wait until one is chosen. */
const VIEWS_OF_A_GAME: string[] = ["", "ask", "party", "prepare", "scene", ...DESIGN_VIEWS];

/** Returns the rules to answer the address under, unless it is one that waits for a first run. */
async function rulesForAddress(): Promise<string | null> {
  const hash = location.hash.slice(1);
  if (VIEWS_OF_A_GAME.includes(hash)) return null;
  const address = parseAddress(hash);
  const { line = "", packedFiles = null } = "error" in address ? {} : address;
  const params = { line, packed_files: packedFiles, hash };
  const { done: rules } = await formEngine.request("address-rules", params);
  return rules ?? null;
}

export class GameSession {
  /** There is none during a first run. */
  current?: OpenGame;
  onChange = (): void => {};

  constructor(private readonly workStore: WorkStore) {
    workStore.onChange = (): void => this.onChange();
    workStore.onWorkChange = (): Promise<void> => this.followWork();
    addEventListener("hashchange", () => {
      if (!this.current) void this.start();
    });
  }

  /** Draws the page. An address with a question is answered even if no game has been chosen. */
  start(): Promise<void> {
    return this.workStore.enqueue(async () => {
      if (!this.workStore.openGame) {
        const rules = recallDraftRules() || (await rulesForAddress());
        rememberDraftRules(rules);
        if (rules) await this.workStore.openDraftGame(rules);
      }
      await this.followWork();
    });
  }

  private async followWork(): Promise<void> {
    const game = this.workStore.openGame;
    const previous = this.current;
    let next: OpenGame | undefined;
    if (game) {
      const { done: stores, problem } = await this.storesFor(game);
      if (problem) this.workStore.notice = { problem };
      if (stores) next = await this.withRouter(game, stores);
    }
    if (previous && !next) {
      rememberDraftRules(null);
      previous.router.close();
      history.replaceState(null, "", location.pathname + location.search);
    }
    this.current = next;
    this.onChange();
  }

  private async storesFor(game: StoredGame): Promise<Result<DesignStore>> {
    if (this.current?.game.id === game.id) {
      await this.current.partyStore.follow(game);
      await this.current.designStore.follow();
      return { done: this.current.designStore };
    }
    const { done: partyStore, problem } = await PartyStore.open(this.workStore, game);
    return problem ? { problem } : DesignStore.open(partyStore);
  }

  private async withRouter(game: StoredGame, designStore: DesignStore): Promise<OpenGame> {
    const { partyStore } = designStore;
    const key = `${game.id} ${partyStore.table.base}`;
    const previous = this.current;
    // Rules that are half typed have no base to go by.
    const isHalfTyped = previous?.game.id === game.id && partyStore.table.has_mistake;
    if (previous && (previous.key === key || isHalfTyped)) return { ...previous, game };
    if (previous) {
      previous.router.close();
      // The question in the address belonged to the last game.
      history.replaceState(null, "", `#${previous.router.view}`);
    }
    if (previous?.game.id !== game.id) scrollTo(0, 0);
    setDraftScope(game.id);
    const router = new Router(designStore, game.id);
    await router.openAddress();
    router.onChange = (): void => this.onChange();
    return { game, partyStore, designStore, router, key };
  }
}
