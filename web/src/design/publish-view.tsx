// The Publish view: handing work on as a page for a table, as a link, or as the files themselves.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { embeddedText } from "../embedded";
import { BackgroundRequest } from "../engine-request";
import { useExporter } from "../odds/export-answer";
import { download } from "../file-transfer";
import { downloadRoster, isFoe } from "../party/party-view";
import { PrintDialog } from "../print-dialog";
import type { DesignStore } from "./design-store";
import { downloadFile, RulesInPlay } from "./file-bar";
import { PatchNote } from "./patch-note";
import type { OpenDesignFile, StoredGame } from "../protocol";

/** Lists what a page for the game's players would hold, and what it would not. */
function PageContents({ store, game }: { store: DesignStore; game: StoredGame }): JSX.Element {
  const namesOf = (areFoes: boolean): string => {
    const characters = game.table.party.filter((character) => isFoe(character) === areFoes);
    return characters.map((character) => character["name"]).join(", ");
  };
  const players = namesOf(false);
  const foes = namesOf(true);
  return (
    <div class="contents">
      <div>
        <h3 class="label">It will hold</h3>
        <ul>
          <li>The name {game.name}</li>
          <li>The rules of {store.partyStore.table.title}, with their tables and GM screen</li>
          <li>
            {players ? `The sheets and cards of ${players}` : "No characters, as you have none"}
          </li>
        </ul>
      </div>
      <div>
        <h3 class="label">It leaves out</h3>
        <ul>
          <li>{foes ? `Your foes: ${foes}` : "Any foes"}</li>
          <li>The scene, and your list of threats</li>
          <li>The comments in your rules, and your other games and files</li>
        </ul>
      </div>
    </div>
  );
}

function PublishGame({ store, game }: { store: DesignStore; game: StoredGame }): JSX.Element {
  const { rules } = game;
  const { table } = store.partyStore;
  const context = store.partyStore.tableContext();
  // The time of the tap that asked for a page, while one is being made.
  const [publishedAt, setPublishedAt] = useState<number>();
  const [isPrinting, setPrinting] = useState(false);
  const scripts = {
    engine: embeddedText("engine"),
    worker: embeddedText("worker"),
    app: embeddedText("script"),
    style: embeddedText("style"),
    game_id: game.id,
    game_name: game.name,
    published_at: publishedAt,
  };
  const party = game.table.party.filter((character) => !isFoe(character));
  const downloadPage = (html: string): void => {
    download(`${game.name}.html`, "text/html", html);
    setPublishedAt(undefined);
  };
  const openRules = store.state.open.rules;
  return (
    <div class="card">
      <h2>A page for your table</h2>
      <p>
        One file like this one, to give to your players. Publish it again after any change: they get
        the new sheets and rules, and keep their points and wounds.
      </p>
      {openRules?.name !== rules && <RulesInPlay store={store} />}
      <PageContents store={store} game={game} />
      <div class="buttons">
        <button class="main" onClick={() => setPublishedAt(Date.now())}>
          Save a page for my table
        </button>
        <button onClick={() => setPrinting(true)}>Print the screen</button>
      </div>
      {publishedAt !== undefined && (
        <BackgroundRequest
          key={publishedAt}
          op="table-page"
          params={{ ...context, party, rules, scripts }}
          onDone={downloadPage}
        />
      )}
      {isPrinting && (
        <PrintDialog
          title={table.title}
          op="screen"
          params={{ ...context, rules }}
          onClose={() => setPrinting(false)}
        />
      )}
    </div>
  );
}

function RulesLink(props: { store: DesignStore; openFile: OpenDesignFile }): JSX.Element {
  const { store, openFile } = props;
  const context = store.requestContext(openFile.name);
  const exporter = useExporter({ ...context, party: [], line: openFile.line });
  return (
    <div class="card">
      <h2>A link to your rules</h2>
      <p>
        It holds {context.files.map((file) => file.name).join(", ")} without the comments, and no
        characters. It opens on what the rules change.
      </p>
      <button onClick={() => exporter.start("link")}>Copy a link to these rules</button>
      {exporter.status}
    </div>
  );
}

/** Returns the names to save the party under: those that the files call it by, or a default. */
function rosterFileNames(store: DesignStore): string[] {
  if (store.partyStore.data.party.length === 0) return [];
  const names = new Set<string>();
  for (const { roster } of Object.values(store.state.dependencies)) {
    if (roster?.endsWith(".csv")) names.add(roster);
  }
  return names.size > 0 ? [...names] : ["party.csv"];
}

function FileDownloads({ store }: { store: DesignStore }): JSX.Element {
  return (
    <div class="card">
      <h2>Your own files</h2>
      <p>
        These are whole, with comments and foes. The command line reads them as they are. Keep them
        in one folder, as they name each other.
      </p>
      <div class="buttons">
        {store.data.files.map((file) => (
          <button onClick={() => downloadFile(store, file)}>Save {file.name}</button>
        ))}
        {rosterFileNames(store).map((name) => (
          <button onClick={() => downloadRoster(store.partyStore, name)}>Save {name}</button>
        ))}
      </div>
    </div>
  );
}

export function PublishView({ store }: { store: DesignStore }): JSX.Element {
  const game = store.workStore.openGame;
  const openRules = store.state.open.rules;
  return (
    <div class="publish">
      <div>
        {game && <PublishGame store={store} game={game} />}
        {openRules && <PatchNote key={openRules.name} store={store} openFile={openRules} />}
      </div>
      <div>
        {openRules && <RulesLink key={openRules.name} store={store} openFile={openRules} />}
        {store.data.files.length > 0 && <FileDownloads store={store} />}
      </div>
    </div>
  );
}
