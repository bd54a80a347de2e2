// Taking an answer away: its tables for a wiki, its charts, its figures, or a link to it.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Menu } from "./fields";
import { asPicture, save } from "./files";
import type { Format, Given, Reply } from "./protocol";
import { addressOf } from "./route";
import { Errand } from "./work";

type Task = { format: Format; piece?: number; then(text: string): unknown } | "link";

interface Copied {
  text: string;
  said: string;
}

const FROM_DISK =
  " This page is on your disk, so others must paste the link into their own copy, under Design, Publish.";

/** The text is shown too, since a browser may refuse the clipboard. */
async function copied(text: string, more = ""): Promise<Copied> {
  try {
    await navigator.clipboard.writeText(text);
    return { text, said: `Copied.${more}` };
  } catch {
    return { text, said: `Select this, and copy it.${more}` };
  }
}

/** Runs one task at a time on an answer. What it shows is dropped when the question changes. */
export function useTasks(
  given: Given,
): [start: (task: Task) => void, JSX.Element, copy: (text: string) => void] {
  const key = JSON.stringify(given);
  const [state, setState] = useState<{
    key: string;
    turn?: number;
    task?: Task;
    copied?: Copied;
  }>();
  const { task, turn, copied: shown } = (state?.key === key && state) || {};
  const copy = async (text: string, more?: string): Promise<void> =>
    setState({ key, copied: await copied(text, more) });
  const link = ({ line, files }: { line: string; files: string }): Promise<void> =>
    copy(
      new URL(addressOf(line, files), location.href).href,
      location.protocol === "file:" ? FROM_DISK : "",
    );
  const view = (
    <>
      {task === "link" && <Errand op="link" given={given} onDone={link} />}
      {task && task !== "link" && (
        <Errand
          key={turn}
          op="export"
          given={{ ...given, format: task.format, piece: task.piece }}
          onDone={(text) => (setState(undefined), task.then(text))}
        />
      )}
      {shown && (
        <div class="field copied">
          <span role="status">{shown.said}</span>
          <textarea
            aria-label="The text to copy"
            readOnly
            rows={3}
            value={shown.text}
            onFocus={(event) => event.currentTarget.select()}
          />
        </div>
      )}
    </>
  );
  return [(task) => setState({ key, turn: (turn ?? 0) + 1, task }), view, copy];
}

export function Share(props: {
  given: Given;
  reply: Reply;
  children?: ComponentChildren;
}): JSX.Element {
  const { tables, charts } = props.reply;
  const [start, view, copy] = useTasks(props.given);
  const [[table, chart], choose] = useState<[string, string]>(["", "0"]);
  const numbered = (names: string[]): [string, string][] =>
    names.map((name, place) => [`${place}`, name]);
  const within = (place: string, names: string[]): number | undefined =>
    place && Number(place) < names.length ? Number(place) : undefined;
  const paste = (format: Format) => (): void =>
    start({ format, piece: within(table, tables), then: copy });
  const draw = (then: (svg: string) => unknown) => (): void =>
    start({ format: "svg", piece: within(chart, charts), then });
  const saveCsv = (text: string): void => save("odds.csv", "text/csv", text);
  return (
    <>
      <details class="fold share">
        <summary>Copy, save or link</summary>
        {tables.length > 0 && (
          <Menu
            name="table"
            label="What to copy"
            value={`${within(table, tables) ?? ""}`}
            choices={[["", "The whole answer"], ...numbered(tables)]}
            onEdit={(table) => choose([table, chart])}
          />
        )}
        <div class="buttons">
          <button onClick={paste("mediawiki")}>Copy as MediaWiki</button>
          <button onClick={paste("markdown")}>Copy as Markdown</button>
          <button onClick={() => start("link")}>Copy a link</button>
        </div>
        {charts.length > 1 && (
          <Menu
            name="chart"
            label="Chart"
            value={`${within(chart, charts) ?? 0}`}
            choices={numbered(charts)}
            onEdit={(chart) => choose([table, chart])}
          />
        )}
        <div class="buttons">
          <button onClick={() => start({ format: "csv", then: saveCsv })}>Save as CSV</button>
          {charts.length > 0 && (
            <>
              <button onClick={draw((svg) => save("chart.svg", "image/svg+xml", svg))}>
                Save as SVG
              </button>
              <button
                onClick={draw(async (svg) => save("chart.png", "image/png", await asPicture(svg)))}
              >
                Save as PNG
              </button>
            </>
          )}
        </div>
        {view}
      </details>
      {props.children && <div class="buttons">{props.children}</div>}
    </>
  );
}
