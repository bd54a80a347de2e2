// Reads what was written into the page: the engine, its first request, and the report.
// src/report/pages.rs writes them.

import { decodeBase91 } from "./base91";

/** Returns the text of the element with this id. */
export function embeddedText(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

/** Lets the browser do other work. A timer would wait longer, and far longer in a hidden tab. */
function yieldToBrowser(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/** Decodes and unzips one piece of text at a time, so that a reader can start before the end. */
function unpack(
  pieces: string[],
  decode: (text: string) => Uint8Array<ArrayBuffer>,
  contentType: string,
): Response {
  const gzipped = new ReadableStream<BufferSource>({
    async pull(controller): Promise<void> {
      // A worker cannot start while this thread is busy.
      await yieldToBrowser();
      const piece = pieces.shift();
      if (piece === undefined) controller.close();
      else controller.enqueue(decode(piece));
    },
  });
  const unzipped = gzipped.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unzipped, { headers: { "Content-Type": contentType } });
}

export function compileEngine(): Promise<WebAssembly.Module> {
  const elements = [...document.querySelectorAll("#engine > script")];
  const pieces = elements.map((element) => element.textContent);
  return WebAssembly.compileStreaming(unpack(pieces, decodeBase91, "application/wasm"));
}

/** Returns the request that hands the engine the page's rules and party, as JSON. */
export function readStartRequest(): Promise<string> {
  return unpack([embeddedText("built-in")], decodeBase64, "application/json").text();
}

let parsedReport: DocumentFragment | undefined;

/** Returns the report that the page was written with. It is only text until it is first needed. */
export function writtenReport(): DocumentFragment {
  if (!parsedReport) {
    const template = document.createElement("template");
    template.innerHTML = embeddedText("written-report");
    parsedReport = template.content;
  }
  return parsedReport;
}

/** Shows the page as a reader with no script would see it, below whatever the app has drawn. */
export function showWrittenReport(): void {
  document.getElementById("written-report")?.replaceWith(writtenReport().cloneNode(true));
  document.documentElement.classList.remove("scripted");
}
