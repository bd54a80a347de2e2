// Exports an answer: its tables for a wiki, its charts, its figures as CSV, or a link to it.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { oddsEngine } from "../engine-client";
import { ProblemMessage, ProgressBar } from "../engine-request";
import { type Choice, Menu } from "../fields";
import { download, svgToPng } from "../file-transfer";
import { shareableLink } from "../game/share-link";
import { CopiedText, type CopyOutcome, copyWhenReady } from "./clipboard";
import type { ExportFormat, LineParams, Problem, Reply, Result } from "../protocol";

interface FormatExport {
  format: ExportFormat;
  /** The index of the table or chart to export. Without it, the whole answer is exported. */
  itemIndex?: number;
  /** Saves the text. Without this, the text is copied. */
  save?(text: string): unknown;
}

type ExportTask = FormatExport | "link";

interface ExportedText {
  text: string;
  /** What else the user should know of it. */
  note?: string;
}

interface ExportState {
  /** The question that the state belongs to. */
  key: string;
  /** The fraction done, while the engine is at work. */
  progress?: number;
  problem?: Problem;
  copied?: CopyOutcome;
}

interface Exporter {
  /** Call it within the tap itself, or a browser may refuse the clipboard. */
  start(task: ExportTask): void;
  /** The progress of the task, its problem, or the text that was copied. */
  status: JSX.Element;
}

async function requestText(
  task: ExportTask,
  params: LineParams,
  options: { signal: AbortSignal; onProgress(fractionDone: number): void },
): Promise<Result<ExportedText>> {
  if (task === "link") {
    const { done: link, problem } = await oddsEngine.request("pack-link", params, options);
    return problem ? { problem } : { done: shareableLink(link) };
  }
  const exportParams = { ...params, format: task.format, item_index: task.itemIndex };
  const { done: text, problem } = await oddsEngine.request("export", exportParams, options);
  return problem ? { problem } : { done: { text } };
}

/** Runs one export of an answer at a time. It is dropped when the question changes. */
export function useExporter(params: LineParams): Exporter {
  const key = JSON.stringify(params);
  const [lastState, setState] = useState<ExportState>();
  const running = useRef<AbortController>(undefined);
  const cancel = (): void => running.current?.abort();
  useEffect(() => cancel, [key]);

  const run = async (task: ExportTask): Promise<void> => {
    cancel();
    const controller = new AbortController();
    running.current = controller;
    const onProgress = (progress: number): void => setState({ key, progress });
    onProgress(0);
    const request = requestText(task, params, { signal: controller.signal, onProgress });
    const save = task === "link" ? undefined : task.save;
    const copying = save ? undefined : copyWhenReady(request.then((result) => result.done?.text));

    const { done, problem } = await request;
    const isCopied = (await copying) ?? false;
    if (running.current !== controller) return;
    if (problem) {
      setState({ key, problem });
    } else if (save) {
      setState({ key });
      save(done.text);
    } else {
      setState({ key, copied: { ...done, isCopied } });
    }
  };

  const { progress, problem, copied }: ExportState = lastState?.key === key ? lastState : { key };
  const status = (
    <div role="status" class="export-status" aria-busy={progress !== undefined}>
      {progress !== undefined && <ProgressBar progress={progress} onCancel={cancel} />}
      {problem && <ProblemMessage problem={problem} />}
      {copied && <CopiedText copied={copied} />}
    </div>
  );
  return { start: (task) => void run(task), status };
}

/** Returns a choice for each title, with its index as its value. */
function indexChoices(titles: string[]): Choice[] {
  return titles.map((title, index) => [String(index), title]);
}

/** Returns the index that a menu holds, unless it holds none or the answer has no such piece now. */
function chosenIndex(choice: string, titles: string[]): number | undefined {
  if (choice === "") return undefined;
  const index = Number(choice);
  return index < titles.length ? index : undefined;
}

function downloadCsv(csv: string): void {
  download("odds.csv", "text/csv", csv);
}

function downloadSvg(name: string, svg: string): void {
  download(`${name}.svg`, "image/svg+xml", svg);
}

/** `name` has no extension. Copied markup links the picture by it. */
export async function downloadPng(name: string, svg: string): Promise<void> {
  download(`${name}.png`, "image/png", await svgToPng(svg));
}

/** The "Copy, save or link" section under an answer. */
export function ExportPanel(props: { params: LineParams; reply: Reply }): JSX.Element {
  const { tables, charts } = props.reply;
  const exporter = useExporter(props.params);
  const [tableChoice, setTableChoice] = useState("");
  const [chartChoice, setChartChoice] = useState("0");
  const tableIndex = chosenIndex(tableChoice, tables);
  const chartIndex = chosenIndex(chartChoice, charts);
  const copyAs = (format: ExportFormat): void => {
    exporter.start({ format, itemIndex: tableIndex });
  };
  const exportChart = (save: (name: string, svg: string) => unknown): void => {
    const name = props.reply.chart_files[chartIndex ?? 0] ?? "chart";
    exporter.start({ format: "svg", itemIndex: chartIndex, save: (svg) => save(name, svg) });
  };
  return (
    <details class="fold share">
      <summary>Copy, save or link</summary>
      {tables.length > 0 && (
        <Menu
          name="table"
          label="What to copy"
          value={String(tableIndex ?? "")}
          choices={[["", "The whole answer"], ...indexChoices(tables)]}
          onEdit={setTableChoice}
        />
      )}
      <div class="buttons">
        <button onClick={() => copyAs("mediawiki")}>Copy as MediaWiki</button>
        <button onClick={() => copyAs("markdown")}>Copy as Markdown</button>
        <button onClick={() => exporter.start("link")}>Copy a link</button>
      </div>
      {charts.length > 1 && (
        <Menu
          name="chart"
          label="Chart"
          value={String(chartIndex ?? 0)}
          choices={indexChoices(charts)}
          onEdit={setChartChoice}
        />
      )}
      <div class="buttons">
        <button onClick={() => exporter.start({ format: "csv", save: downloadCsv })}>
          Save as CSV
        </button>
        {charts.length > 0 && (
          <>
            <button onClick={() => exportChart(downloadSvg)}>Save as SVG</button>
            <button onClick={() => exportChart(downloadPng)}>Save as PNG</button>
          </>
        )}
      </div>
      {exporter.status}
    </details>
  );
}
