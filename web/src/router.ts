// Holds which view is open and what each view asks, in step with the address and its history.

import { formatAddress, parseAddress } from "./address";
import type { DesignStore, RequestContext } from "./design/design-store";
import { writtenReport } from "./embedded";
import { formEngine } from "./engine-client";
import { QuestionMemory } from "./odds/question-memory";
import {
  type DesignFile,
  type FieldValue,
  type Form,
  type FormSource,
  type FormValues,
  OPTIONS,
  type Problem,
  type QuestionTab,
} from "./protocol";

/** The views that hold a question, which their address carries. */
const QUESTION_VIEWS = ["ask", "party"] as const;
export const DESIGN_VIEWS = ["design", "targets", "prices", "fights", "publish"] as const;
const VIEWS = [...QUESTION_VIEWS, "prepare", "scene", "report", ...DESIGN_VIEWS] as const;

export type ViewName = (typeof VIEWS)[number];
export type QuestionViewName = (typeof QUESTION_VIEWS)[number];

/** The files that came with someone's link. They stand in for the user's, and are never stored. */
interface LinkedFiles {
  /** The files as the link carries them. */
  packed: string;
  files: DesignFile[];
  /** A sentence for each house rule in them. */
  changes: string[];
}

type FormResult =
  | { form: Form; linkedFiles?: LinkedFiles; problem?: never }
  | { form?: never; linkedFiles?: never; problem: Problem };

type EditResult = FormResult & { view: QuestionViewName };

/** It is kept with each entry of the history, since a link into the report says none of it. */
interface HistoryState {
  view: ViewName;
  /** The address of each view's question. */
  hashes?: Partial<Record<QuestionViewName, string>>;
}

/** The start of the address of each chapter of the report. */
const REPORT_CHAPTER = "report/";
/** A form that is asked for with no command is of the game's first question. */
const FIRST_QUESTION = "";
/** What the last question of a view is remembered under, whichever tab it was in. */
const LAST_QUESTION = "last";

function viewForForm(form: Form): QuestionViewName {
  return form.command === OPTIONS ? "party" : "ask";
}

function isQuestionView(view: ViewName): view is QuestionViewName {
  return view === "ask" || view === "party";
}

/** Whether an address names a chapter of the report, or a heading of the written one. */
function isInReport(hash: string): boolean {
  if (hash.startsWith(REPORT_CHAPTER)) return true;
  // No heading's id has an "=", so a question need not wait for the report to be parsed.
  return !hash.includes("=") && writtenReport().getElementById(hash) !== null;
}

function addressProblem(reason: string): FormResult {
  return { problem: { kind: "invalid", message: `This address cannot be opened. ${reason}` } };
}

/** Returns what the engine needs to follow an edit of one field of `form`. */
export function editSource(form: Form, values: FormValues, changed: string): FormSource {
  const oldValue = form.values[changed] ?? "";
  const oldText = typeof oldValue === "string" ? oldValue : undefined;
  return { command: form.command, values, changed, old_text: oldText };
}

function openTabs(form: Form): QuestionTab[] {
  return [...form.tabs.main, ...form.tabs.inner].filter((tab) => tab.is_open);
}

/** Returns `form` with the field that is being edited as it was typed, not as the engine tidied it. */
export function withTypedValue(form: Form, values: FormValues, changedField: string | null): Form {
  const field = form.fields.find(({ name }) => name === changedField);
  if (!field) return form;
  const typed = values[field.name];
  if (typed === undefined) return form;
  const fitsWidget = Array.isArray(typed) === (field.widget === "rows");
  if (!fitsWidget) return form;
  return { ...form, values: { ...form.values, [field.name]: typed } };
}

export class Router {
  view: ViewName = "ask";
  readonly forms: Partial<Record<QuestionViewName, Form>> = {};
  readonly linkedFiles: Partial<Record<QuestionViewName, LinkedFiles>> = {};
  /** Why the address or the last edit could not be read. */
  problem?: Problem;
  onChange = (): void => {};
  /** Counts navigations and edits, so that the reply to one that was overtaken can be dropped. */
  private latestUpdate = 0;
  private lastEditedField: string | null = null;
  /** The update whose form has been asked for, and has not come yet. */
  private loadingUpdate?: number;
  private pendingEdit?: Promise<EditResult>;
  private readonly memory: QuestionMemory;
  private readonly onHashChange = (): void => void this.openAddress();

  /** @param gameId The game whose last questions are remembered. */
  constructor(
    readonly designStore: DesignStore,
    gameId: string,
  ) {
    this.memory = new QuestionMemory(gameId);
    addEventListener("hashchange", this.onHashChange);
  }

  /** Stops following the address, so that another game's router can. */
  close(): void {
    removeEventListener("hashchange", this.onHashChange);
    this.latestUpdate++;
  }

  addressOf(view: ViewName): string {
    if (isQuestionView(view)) {
      const form = this.forms[view];
      if (form) return formatAddress(form.line, this.linkedFiles[view]?.packed);
    }
    return `#${view}`;
  }

  /** Returns the party and the files that this view's question is asked with. */
  requestContext(view: QuestionViewName): RequestContext {
    return this.contextWith(this.linkedFiles[view]);
  }

  /** Opens what the browser's address names: a view, a question or a part of the report. */
  async openAddress(): Promise<void> {
    const hash = location.hash.slice(1);
    const saved = history.state as HistoryState | null;
    const update = this.startLoading();

    const namedView = VIEWS.find((view) => view === hash);
    let view: ViewName;
    let fromAddress: FormResult | undefined;
    if (namedView) {
      view = namedView;
    } else if (hash === "") {
      view = saved?.view ?? this.view;
    } else if (isInReport(hash)) {
      view = "report";
    } else {
      fromAddress = await this.formFromAddress(hash);
      view = fromAddress.form ? viewForForm(fromAddress.form) : "ask";
    }

    let loaded = fromAddress;
    // Prepare links to the party's question, so it needs that question's form too.
    const askingView = view === "prepare" ? "party" : view;
    if (!loaded?.form && isQuestionView(askingView)) {
      loaded = await this.lastOrDefaultForm(askingView, saved);
    }
    if (update !== this.latestUpdate) return;

    this.loadingUpdate = undefined;
    this.view = view;
    this.problem = fromAddress?.problem;
    this.lastEditedField = null;
    if (loaded?.form) {
      const formView = viewForForm(loaded.form);
      this.forms[formView] = loaded.form;
      this.linkedFiles[formView] = loaded.linkedFiles;
      this.remember(formView);
    }
    history.replaceState(this.historyState(saved), "");
    this.onChange();
  }

  /** Goes back from a link's rules, or any others, to the last question under the game's own. */
  returnToGame(view: QuestionViewName): void {
    this.forms[view] = undefined;
    this.linkedFiles[view] = undefined;
    const hashes = { ...(history.state as HistoryState | null)?.hashes, [view]: undefined };
    history.pushState({ view, hashes }, "", `#${view}`);
    void this.openAddress();
  }

  /** Turns to a tab's question, as it was left. */
  async openTab(view: QuestionViewName, tab: QuestionTab): Promise<void> {
    const update = this.startLoading();
    const linkedFiles = this.linkedFiles[view];
    const line = this.memory.recall(this.memoryKey(view, tab.id)) ?? tab.line;
    let result = await this.requestForm({ line }, linkedFiles);
    // The rules may have changed since, so that they no longer have what was asked.
    const isInTab = result.form && openTabs(result.form).some(({ id }) => id === tab.id);
    if (!isInTab) result = await this.requestForm({ line: tab.line }, linkedFiles);
    if (update === this.latestUpdate) this.showForm(view, result, null);
  }

  /** Follows an edit of one field of a view's question. */
  async editQuestion(view: QuestionViewName, values: FormValues, changed: string): Promise<void> {
    const oldForm = this.forms[view];
    if (!oldForm) return;
    this.latestUpdate++;
    const update = this.latestUpdate;
    // An edit that overtakes another must start from the form that the other makes.
    const edit = (this.pendingEdit ?? Promise.resolve(undefined)).then((earlier) => {
      const base = earlier?.view === view ? earlier.form : undefined;
      return this.requestEdit(view, base ?? oldForm, changed, values[changed] ?? "");
    });
    this.pendingEdit = edit;
    // It is drawn at once, or another redraw would put back the text from before the last key.
    this.forms[view] = { ...oldForm, values };
    this.onChange();

    const result = await edit;
    if (this.pendingEdit === edit) this.pendingEdit = undefined;
    if (update === this.latestUpdate) {
      this.showForm(view, result, changed);
    } else if (!this.isFormPending) {
      this.onChange();
    }
  }

  /** Whether the form that is shown is about to be replaced by one that the engine is making. */
  get isFormPending(): boolean {
    return this.pendingEdit !== undefined || this.isLoading;
  }

  /** Whether another view or question is being opened. */
  get isLoading(): boolean {
    return this.loadingUpdate === this.latestUpdate;
  }

  /** Starts an update that opens another question, and returns its number. */
  private startLoading(): number {
    this.latestUpdate++;
    this.loadingUpdate = this.latestUpdate;
    this.onChange();
    return this.latestUpdate;
  }

  private async requestEdit(
    view: QuestionViewName,
    base: Form,
    changed: string,
    value: FieldValue,
  ): Promise<EditResult> {
    const values = { ...base.values, [changed]: value };
    const source = editSource(base, values, changed);
    const { form, problem } = await this.requestForm(source, this.linkedFiles[view]);
    return problem ? { view, problem } : { view, form: withTypedValue(form, values, changed) };
  }

  /** Takes up a change of the game's rules or party, which the open form may draw on. */
  async followTableRules(): Promise<void> {
    await this.designStore.partyStore.refreshTable();
    if (isQuestionView(this.view)) await this.refreshForm(this.view);
    this.onChange();
  }

  /** The party's form lists its characters, so it is made again when they change. */
  async refreshPartyForm(): Promise<void> {
    await this.refreshForm("party");
    this.onChange();
  }

  private async refreshForm(view: QuestionViewName): Promise<void> {
    const oldForm = this.forms[view];
    if (!oldForm) return;
    const { form } = await this.requestForm({ line: oldForm.line }, this.linkedFiles[view]);
    if (form && this.forms[view] === oldForm) {
      this.forms[view] = { ...form, throw_seed: oldForm.throw_seed };
    }
  }

  /** `changedField` is the field just edited, or null on turning to another question. */
  private showForm(view: QuestionViewName, result: FormResult, changedField: string | null): void {
    this.loadingUpdate = undefined;
    this.problem = result.problem;
    if (result.form) this.forms[view] = result.form;
    this.onChange();
    if (!result.form) return;
    this.remember(view);
    this.recordInHistory(view, changedField);
  }

  private memoryKey(view: QuestionViewName, name: string): string {
    const rules = this.linkedFiles[view]?.packed ?? this.designStore.partyStore.rulesName;
    return JSON.stringify([view, name, rules]);
  }

  private remember(view: QuestionViewName): void {
    const form = this.forms[view];
    if (!form) return;
    const names = openTabs(form).map((tab) => tab.id);
    if (form.has_question && !form.other_rules) names.push(LAST_QUESTION);
    for (const name of names) this.memory.keep(this.memoryKey(view, name), form.line);
  }

  private recordInHistory(view: QuestionViewName, changedField: string | null): void {
    const address = this.addressOf(view);
    if (location.hash === address) return;
    const state = this.historyState(history.state);
    // Back undoes consecutive edits of one field together.
    if (changedField !== null && changedField === this.lastEditedField) {
      history.replaceState(state, "", address);
    } else {
      history.pushState(state, "", address);
    }
    this.lastEditedField = changedField;
  }

  private historyState(previous: HistoryState | null): HistoryState {
    const hashes = { ...previous?.hashes };
    for (const view of QUESTION_VIEWS) {
      if (this.forms[view]) hashes[view] = this.addressOf(view);
    }
    return { view: this.view, hashes };
  }

  private contextWith(linkedFiles?: LinkedFiles): RequestContext {
    const context = this.designStore.requestContext();
    if (linkedFiles) return { ...context, files: linkedFiles.files };
    return { ...this.designStore.partyStore.tableContext(), ...context };
  }

  private async requestForm(source: FormSource, linkedFiles?: LinkedFiles): Promise<FormResult> {
    const params = { source, ...this.contextWith(linkedFiles) };
    const { done: form, problem } = await formEngine.request("form", params);
    return problem ? { problem } : { form, linkedFiles };
  }

  /** Returns the form of the question that this view last held, or else of its default question. */
  private async lastOrDefaultForm(
    view: QuestionViewName,
    saved: HistoryState | null,
  ): Promise<FormResult> {
    const presentAddress = this.forms[view] ? this.addressOf(view) : undefined;
    const lastAddress = saved?.hashes?.[view] ?? presentAddress;
    if (lastAddress) return this.formFromAddress(lastAddress.slice(1));
    const line = this.memory.recall(this.memoryKey(view, LAST_QUESTION));
    const remembered = line === undefined ? undefined : await this.requestForm({ line });
    if (remembered?.form && !remembered.form.other_rules) return remembered;
    const command = view === "party" ? OPTIONS : FIRST_QUESTION;
    return this.requestForm({ command, values: {}, changed: null });
  }

  private async formFromAddress(hash: string): Promise<FormResult> {
    const address = parseAddress(hash);
    if ("error" in address) return addressProblem(address.error);

    let linkedFiles: LinkedFiles | undefined;
    if (address.packedFiles !== undefined) {
      const packed = address.packedFiles;
      const { done: unpacked, problem } = await formEngine.request("unpack-link", { packed });
      if (problem) return addressProblem(problem.message);
      linkedFiles = { packed, ...unpacked };
    }
    const result = await this.requestForm({ line: address.line }, linkedFiles);
    return result.problem ? addressProblem(result.problem.message) : result;
  }
}
