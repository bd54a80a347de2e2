// What a rulebook changes, as a short post to copy for a wiki, a forum or a chat.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Figures, RequestStatus, useRequest } from "../engine-request";
import { shownReply } from "../odds/answer";
import { CopiedText, type CopyOutcome, copyNow } from "../odds/clipboard";
import { downloadPng, useExporter } from "../odds/export-answer";
import type { ExportFormat, LineParams } from "../protocol";
import type { OpenFileProps } from "./file-editor";

function WrittenNote({ params }: { params: LineParams }): JSX.Element {
  const request = useRequest("answer", params);
  const reply = shownReply(request);
  const exporter = useExporter(params);
  const [chatCopy, setChatCopy] = useState<CopyOutcome>();
  const chartFile = reply?.chart_files[0];

  const copyAs = (format: ExportFormat): void => {
    setChatCopy(undefined);
    exporter.start({ format });
  };
  const copyForChat = async (text: string): Promise<void> => {
    setChatCopy({ text, isCopied: await copyNow(text) });
  };
  const saveChart = (name: string): void => {
    exporter.start({ format: "svg", save: (svg) => downloadPng(name, svg) });
  };
  return (
    <div class="patch-note" aria-busy={request.isBusy}>
      <RequestStatus request={request} />
      {reply && (
        <>
          <div class="buttons">
            <button onClick={() => copyAs("mediawiki")}>Copy for a wiki</button>
            <button onClick={() => copyAs("markdown")}>Copy as Markdown</button>
            <button onClick={() => copyForChat(reply.chat)}>Copy for chat</button>
            {chartFile && <button onClick={() => saveChart(chartFile)}>Save its chart</button>}
          </div>
          {chartFile && (
            <p class="note">Upload the chart with the post, under its name, {chartFile}.png.</p>
          )}
          {chatCopy?.text === reply.chat ? <CopiedText copied={chatCopy} /> : exporter.status}
          <Figures html={reply.lead + reply.html} />
        </>
      )}
    </div>
  );
}

/** A button that writes the patch note of an open rulebook, and then the note itself. */
export function PatchNote({ store, openFile }: OpenFileProps): JSX.Element {
  const [isWritten, setWritten] = useState(false);
  const context = store.requestContext(openFile.name);
  const params = { ...context, party: [], line: `${openFile.line} --patch-note` };
  return (
    <div class="card">
      <h2>A patch note</h2>
      {isWritten ? (
        <WrittenNote params={params} />
      ) : (
        <>
          <p>A short post that tells your players what changed, with one table and one chart.</p>
          <button onClick={() => setWritten(true)}>Write a patch note</button>
        </>
      )}
    </div>
  );
}
