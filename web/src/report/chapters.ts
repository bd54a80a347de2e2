// Reads the report's chapters from their HTML, and finds the one that an address names.

import { writtenReport } from "../embedded";
import type { ReportContents } from "../protocol";

/** A heading with its table or chart. */
export interface Topic {
  /** The last part of its address. What opens a chapter may have no heading, and so neither. */
  anchor?: string;
  title?: string;
  html: string;
}

export interface Chapter {
  kind: string;
  title: string;
  /** How its figures were made, in a form that only the engine reads. */
  sampling: string;
  topics: Topic[];
}

/** A chapter in the contents, with its element if the page was written with it. */
export interface ChapterEntry {
  kind: string;
  title: string;
  written?: HTMLElement;
}

/** What an address asks the view to show. */
export interface ReportPlace {
  entry: ChapterEntry;
  topic?: string;
  /** Whether the chapter is of another rulebook than the game's. */
  isOfOtherRules?: boolean;
}

export function reportAddress(kind: string, topic?: string): string {
  return topic ? `#report/${kind}/${topic}` : `#report/${kind}`;
}

export function readChapter(element: HTMLElement): Chapter {
  const { kind = "", title = "", sampling = "" } = element.dataset;
  const topics = [...element.querySelectorAll<HTMLElement>(".topic")].map((topic) => ({
    anchor: topic.dataset["topic"],
    title: topic.querySelector("h3")?.textContent ?? undefined,
    html: topic.innerHTML,
  }));
  return { kind, title, sampling, topics };
}

export function parseChapter(html: string): Chapter {
  const template = document.createElement("template");
  template.innerHTML = html;
  return readChapter(template.content.firstElementChild as HTMLElement);
}

function entryOf(written: HTMLElement): ChapterEntry {
  const { kind = "", title = "" } = written.dataset;
  return { kind, title, written };
}

/** Lists a game's chapters. One that the page was written with stands for the engine's. */
export function listChapters(contents: ReportContents): ChapterEntry[] {
  const entries = new Map<string, ChapterEntry>();
  for (const chapter of contents.chapters) entries.set(chapter.kind, chapter);
  for (const written of writtenReport().querySelectorAll<HTMLElement>(".chapter[data-rules]")) {
    if (written.dataset["rules"] !== contents.written_as) continue;
    const entry = entryOf(written);
    entries.set(entry.kind, entry);
  }
  return [...entries.values()];
}

/** Finds what `#report/KIND/TOPIC` names, or the id of a heading in the written report. */
export function findPlace(hash: string, entries: ChapterEntry[]): ReportPlace | undefined {
  const underHeading = writtenReport().getElementById(hash)?.nextElementSibling;
  if (underHeading instanceof HTMLElement && underHeading.matches(".chapter")) {
    const named = entryOf(underHeading);
    const own = entries.find(({ kind, title }) => kind === named.kind && title === named.title);
    if (own) return { entry: own };
    return { entry: named, isOfOtherRules: true };
  }
  const [, kind, topic] = hash.split("/");
  const entry = entries.find((listed) => listed.kind === kind) ?? entries[0];
  return entry && { entry, topic };
}
