// Made from src/page/protocol.rs by `UPDATE_SNAPSHOTS=1 cargo test --lib typescript`. Do not edit.

export type AnswerRequest = { "op": "form", source: FormSource, purpose?: FormPurpose, }
  | { "op": "holding-form", values: { [key in string]: FieldValue }, }
  | { "op": "answer", line: string, }
  | { "op": "preview", source: FormSource,
/**
 * The line that is answered now, to tell whether the edit is for the better.
 */
line: string, }
  | { "op": "nearby", line: string, }
  | { "op": "throw", line: string, seed: string, }
  | { "op": "export", line: string, format: ExportFormat,
/**
 * The index of the one table or chart that is wanted.
 */
item_index?: number, };

export type AnswerResponse = { "op": "form", "done": Form }
  | { "op": "holding-form", "done": HoldingForm | null }
  | { "op": "answer", "done": Reply }
  | { "op": "preview", "done": Preview | null }
  | { "op": "nearby", "done": NearbyOdds | null }
  | { "op": "throw", "done": ThrowReply }
  | { "op": "export", "done": string };

/**
 * A person or thing in a scene.
 */
export type Bearer = { name: string,
/**
 * Whether it is on the party's side.
 */
ally: boolean,
/**
 * Bearers in the same place are within reach of one dispel. An empty place is shared by none.
 */
place: string, effects: Array<SceneEffect>, items: Array<SceneItem>, turn: SceneTurn,
/**
 * The spells that they have cast, with the latest first, so that none is typed twice.
 */
spells: Array<SceneSpell>,
/**
 * The attempts to dispel what they bear.
 */
dispels: Array<DispelAttempt>, };

export type BearerGlance = { name: string, ally: boolean, place: string, status: TurnStatus,
/**
 * What they have done this round. It may be empty.
 */
turn: string,
/**
 * Their points in hand. It may be empty.
 */
points: string, effects: Array<BorneThing>, items: Array<BorneThing>,
/**
 * Each spell that they can cast at a tap, with its label.
 */
spells: Array<[string, SpellDraft]>,
/**
 * The start of any other spell.
 */
other_spell: SpellDraft, has_sheet: boolean, };

/**
 * An effect or an item.
 */
export type BorneThing = { name: string, detail: string,
/**
 * Whether it is an effect that harms its bearer, or an item that is suppressed.
 */
is_bad: boolean, };

/**
 * What the browser keeps, as far as a request needs it. The engine itself keeps only caches.
 */
export type BrowserState = { party: Array<{ [key in string]: string }>,
/**
 * The open game's own list of threats. It is empty if the game has none.
 */
threats: Array<{ [key in string]: string }>, files: DesignFolder,
/**
 * The rules of the open game.
 */
chosen_rules: string | null,
/**
 * The one rulebook that this request is about, whatever the game plays.
 */
forced_rules: string | null, };

/**
 * An upright rectangle, by its edges.
 */
export type ChartArea = { left: number, top: number, right: number, bottom: number, };

/**
 * What to do with a saved game of which the browser has another version.
 */
export type ClashChoice = "replace" | "keep-both";

export type ColumnPreview = { heading: string, samples: Array<string>,
/**
 * The key of its use, which the menu may not list.
 */
key: string, label: string, status: ColumnStatus, doubt: string | null, };

export type ColumnStatus = "read" | "guessed" | "ignored" | "chosen";

/**
 * An edit to the designer's files. Each `file` is the name of the file to edit.
 */
export type DesignEdit = { "change": "none" }
  | { "change": "open",
/**
 * The name of each file, and its bytes in base 64.
 */
files: Array<[string, string]>,
/**
 * The kind to assume for a file that does not parse.
 */
kind: DesignFileKind, }
  | { "change": "adopt", files: DesignFolder,
/**
 * The link's command line, whose question is pinned to its rulebook.
 */
line?: string, }
  | { "change": "start", kind: DesignFileKind, from: string, name: string,
/**
 * An edit of the new file, so that one step both starts it and changes it.
 */
first_edit?: DesignEdit, }
  | { "change": "start-game", game: NewGameRules, }
  | { "change": "recipe", file: string, recipe: RecipeChoice, }
  | { "change": "add-action", file: string, action: NewAction, }
  | { "change": "choose", file: string, }
  | { "change": "copy", file: string, name: string, }
  | { "change": "rename", file: string, name: string, }
  | { "change": "delete", file: string, }
  | { "change": "type", file: string, text: string, }
  | { "change": "edit-key", file: string, path: Array<PathSegment>, key_edit: KeyEdit, }
  | { "change": "pin", file: string, index: number | null, line: string | null, }
  | { "change": "tunable-keys", file: string, keys: Array<TunableKey>, }
  | { "change": "tune", file: string,
/**
 * Each is `KEY=VALUE`, as `--set` takes it.
 */
settings: Array<string>, }
  | { "change": "tactics", file: string, combatant: string,
/**
 * Each is an inline TOML table.
 */
tactics: Array<string>, };

/**
 * A rulebook, a file of claims or a fight, which the browser stores as TOML text.
 */
export type DesignFile = { name: string, sort: DesignFileKind, text: string,
/**
 * The command line of each chart that is shown beside a rulebook.
 */
pins?: Array<string>,
/**
 * The keys that were chosen for tuning a file of claims.
 */
dials?: Array<TunableKey>, };

/**
 * What one of the designer's files holds.
 */
export type DesignFileKind = "rules" | "claims" | "fight";

/**
 * A set of files. Looking one up ignores case, and any folders in its name.
 */
export type DesignFolder = Array<DesignFile>;

export type DesignRequest = { "op": "edit-design", stored: Workbench, edit: DesignEdit, }
  | { "op": "draft-rules", stored: Workbench, from: string, }
  | { "op": "recipes", file: string, view: GalleryView, }
  | { "op": "action-form", file: string, }
  | { "op": "game-dice" }
  | { "op": "starting-points", kind: DesignFileKind, }
  | { "op": "outline", file: string, view: OutlineView, }
  | { "op": "tunable-keys", file: string, search: string, }
  | { "op": "tunable-values", file: string, tunable: TunableKey, };

export type DesignResponse = { "op": "edit-design", "done": WorkbenchReply }
  | { "op": "draft-rules", "done": DraftRules }
  | { "op": "recipes", "done": RecipeGallery }
  | { "op": "action-form", "done": NewActionForm }
  | { "op": "game-dice", "done": Array<[string, string]> }
  | { "op": "starting-points", "done": Array<[string, string]> }
  | { "op": "outline", "done": FileOutline }
  | { "op": "tunable-keys", "done": Array<TunableKeySuggestion> }
  | { "op": "tunable-values", "done": Array<TunableValue> };

/**
 * One caster's run of dispels at one bearer.
 */
export type DispelAttempt = { who: string,
/**
 * The action, the spend and the setup are those of the last cast.
 */
action: string, spend: number, setup: RollSetup, casts: number,
/**
 * The casts that scored nothing.
 */
failed: number, has_botched: boolean, };

/**
 * House rules that change nothing yet. Their first edit is what starts their file.
 */
export type DraftRules = {
/**
 * The title to start them with.
 */
title: string,
/**
 * The designer's files as they would then be.
 */
state: WorkbenchReply, };

/**
 * A change to the designer's files that one tap makes.
 */
export type EditOffer = { label: string, edit: DesignEdit, };

/**
 * Tells one edit from every other. The script makes it, as the engine has no clock and no chance.
 */
export type EditStamp = {
/**
 * A random text, which is also the id of any game that the edit starts.
 */
id: string,
/**
 * Milliseconds since 1970.
 */
time: number, };

export type EditWorkRequest = { work: StoredWork, open_game: string | null, edit: WorkEdit, stamp: EditStamp, };

export type EditedWork = { work: StoredWork, open_game: string | null,
/**
 * What the edit did. It is empty if that needs no comment.
 */
message: string, warnings: Array<string>,
/**
 * What takes the edit back. An edit that changed nothing has none.
 */
step: UndoStep | null, removals: Array<RemovedItem>,
/**
 * What the Design view shows, after an edit of its files.
 */
design: WorkbenchReply | null,
/**
 * The names of the games that a file would replace.
 */
clashes: Array<string>, };

export type ExportFormat = "csv" | "markdown" | "mediawiki" | "svg";

export type FieldValue = string | Array<{ [key in string]: string }>;

/**
 * What else must be at hand to use a file.
 */
export type FileDependencies = {
/**
 * The names of the files that it is made of, its own first.
 */
needs: Array<string>,
/**
 * The name of the roster file that a file of claims refers to.
 */
roster: string | null, };

/**
 * The first mistake that stops a file from being used.
 */
export type FileMistake = {
/**
 * The message.
 */
message: string,
/**
 * The number of its line, if it is in this file and not in one that this file names.
 */
line: number | null,
/**
 * Its start and end in the text, in UTF-16 units, if it is in this file.
 */
span: [number, number] | null, };

/**
 * One of the designer's files as a form.
 */
export type FileOutline = {
/**
 * There is none while the text cannot be parsed at all.
 */
root: OutlineGroup | null, mistake: FileMistake | null, };

export type FirstRun = { games: Array<OfferedRules>,
/**
 * The rulebooks that have dice and no magic.
 */
dice: Array<OfferedRules>,
/**
 * Their names, in a sentence.
 */
dice_summary: string, tours: Array<Tour>, };

export type Form = { line: string, command: string,
/**
 * Whether it holds a question, and is not about whole files.
 */
has_question: boolean, fields: Array<FormField>, values: { [key in string]: FieldValue }, tabs: QuestionTabs, other_rules: OtherRules | null, prompt: FormPrompt | null,
/**
 * The seed of an address that asks for the dice to be thrown. It is empty if any will do.
 */
throw_seed: string | null, };

/**
 * One field of a form.
 */
export type FormField = {
/**
 * The key of its value among the form's values.
 */
name: string, label: string,
/**
 * The default, which holds while the field is empty. A new row starts with it.
 */
default_value: string,
/**
 * The heading that the field is folded away under. It is empty for one that always shows.
 */
section: string, control?: QuickControl,
/**
 * The words besides its label by which a search finds it.
 */
search_words?: string,
/**
 * What an empty text box says.
 */
placeholder?: string,
/**
 * What the unfinished text in a text box may be meant as. Each replaces it at a tap.
 */
completions?: Array<string>,
/**
 * Buttons that add a row, in place of the usual one. Each is a label and the row's values.
 */
new_rows?: Array<[string, { [key in string]: string }]>, } & ({ "widget": "number", min: number, max: number,
/**
 * The number that an empty field with no default steps up to.
 */
start: number, }
  | { "widget": "choice",
/**
 * Each is a value and its label.
 */
choices: Array<[string, string]>, }
  | { "widget": "text", suggestions: Array<string>, }
  | { "widget": "switch" }
  | { "widget": "question" }
  | { "widget": "rows", columns: Array<FormField>,
/**
 * The label of the button that adds a row.
 */
add_label: string, });

/**
 * A calm question to the user, about something that is unfinished or looks like a slip.
 */
export type FormPrompt = { message: string,
/**
 * Whether the line would answer another question than the form shows, or none.
 */
blocks_answer: boolean,
/**
 * The likeliest replies, as a field of the form with a button for each.
 */
replies: FormField | null, };

/**
 * What a question is being put together for.
 */
export type FormPurpose = "answer" | "chart" | "claim";

/**
 * Where a form comes from.
 */
export type FormSource = { line: string, }
  | {
/**
 * If this is empty, the form is of the game's first question.
 */
command: string, values: { [key in string]: FieldValue }, changed: string | null,
/**
 * The text that the edited field held before.
 */
old_text?: string, };

/**
 * Which recipes the user has in view.
 */
export type GalleryView = {
/**
 * One of the gallery's topics. Any other text means the first.
 */
topic: string,
/**
 * If this has any words, they choose the recipes, whatever the topic.
 */
search: string,
/**
 * The one action that the recipes are for. It is empty if they are for the whole game.
 */
action: string, };

export type GameRequest = { "op": "start", books: Array<PackedRulebook>, game_id: string | null, game_name: string | null, published_at: number | null, }
  | { "op": "open-work" } & OpenWorkRequest | { "op": "edit-work" } & EditWorkRequest | { "op": "address-rules", line: string, packed_files: string | null,
/**
 * The whole address after its #, which may name a part of the report and no question.
 */
hash: string, }
  | { "op": "table-rules" }
  | { "op": "pack-link", line: string, }
  | { "op": "unpack-link", packed: string, }
  | { "op": "table-page", rules: string, scripts: PageScripts, };

export type GameResponse = { "op": "start", "done": StartReply }
  | { "op": "open-work", "done": OpenedWork }
  | { "op": "edit-work", "done": EditedWork }
  | { "op": "address-rules", "done": string }
  | { "op": "table-rules", "done": TableRules }
  | { "op": "pack-link", "done": PackLinkReply }
  | { "op": "unpack-link", "done": UnpackLinkReply }
  | { "op": "table-page", "done": string };

/**
 * The published page that a game came from, as it was when it was last opened.
 */
export type GameSource = { page_id: string,
/**
 * When the page was published, in milliseconds since 1970, if it says.
 */
published_at?: number, party: Array<{ [key in string]: string }>, rules_fingerprint: string,
/**
 * The names of the files that were added to hold the page's house rules.
 */
rules_files: Array<string>, };

/**
 * The way to a roll that makes the spell harder to cast.
 */
export type HinderingOffer = { label: string, aim: RollAim,
/**
 * Whether someone on the other side can make that roll now.
 */
is_open: boolean, };

export type HoldingForm = {
/**
 * The heading, such as "How strong must a Ward 3 be?"
 */
question: string,
/**
 * Menus that read as one sentence, each after its label.
 */
menus: Array<FormField>,
/**
 * The field that names the effect, in a game that lists powers.
 */
power: FormField | null,
/**
 * What is asked in place of an answer, while the power's name is unfinished.
 */
prompt: string | null,
/**
 * The line whose answer is shown.
 */
line: string, };

/**
 * A part of a chart that tells its values when it is touched or pointed at.
 */
export type Hotspot = { area: ChartArea, heading: string, readings: Array<HotspotReading>, };

/**
 * One of a hotspot's values.
 */
export type HotspotReading = {
/**
 * The class that gives the colour of its line or bar, where that tells it from others.
 */
series: string | null, name: string, text: string, };

/**
 * What the GM has said of a roster.
 */
export type ImportChoices = {
/**
 * The key of the use that was chosen for a column, by its heading.
 */
columns: { [key in string]: string },
/**
 * The splat of anyone whose splat nothing shows. It may be empty.
 */
splat: string,
/**
 * Whether everyone in it is a foe.
 */
are_foes: boolean, };

export type ImportMode = "merge" | "replace";

export type ImportOffer = { mode: ImportMode, label: string,
/**
 * What it would keep or remove, in a sentence that may be empty.
 */
consequence: string, };

export type ImportPreview = {
/**
 * Who is in it, in a sentence.
 */
summary: string,
/**
 * Why it cannot be taken in as it is now read.
 */
problem: string | null, columns_title: string, columns: Array<ColumnPreview>, menu: Array<[string, Array<[string, string]>]>,
/**
 * The splats to offer for those who have none. It is empty if everyone has one.
 */
splats: Array<string>,
/**
 * Whether it is a roster, and not a saved party and scene.
 */
is_roster: boolean,
/**
 * The first characters, as adding and updating would leave them, each with whether it is new.
 */
characters: Array<[SheetSummary, boolean]>, warnings: Array<string>, notes: Array<string>,
/**
 * The ways to take it in, the safest last.
 */
offers: Array<ImportOffer>, };

export type ImportSource = { "from": "file", name: string,
/**
 * The file's contents, in base 64.
 */
bytes: string, }
  | { "from": "paste", text: string, };

/**
 * An edit to one key of a file.
 */
export type KeyEdit = { "how": "set", value: FieldValue, }
  | { "how": "pick", names: Array<string>, }
  | { "how": "add", name: string, }
  | { "how": "copy", name: string, }
  | { "how": "rename", name: string, }
  | { "how": "remove" }
  | { "how": "put-back" }
  | { "how": "swap", index: number, };

export type ListedChapter = { kind: string, title: string, };

export type ModifierTile = { label: string,
/**
 * How many times it applies now.
 */
count: number,
/**
 * The roll with it applied once more, and that roll's chance. There is none at its limit.
 */
more: [RollChoice, string] | null,
/**
 * The roll with it applied once less.
 */
less: RollChoice | null, };

/**
 * A field whose value is some names, which are picked from a list.
 */
export type NamePicker = {
/**
 * The names as the file has them.
 */
chosen: Array<string>,
/**
 * Each is a name and its label.
 */
choices: Array<[string, string]>,
/**
 * Whether a name that is not listed may be typed.
 */
takes_new_names: boolean,
/**
 * Whether a name that is picked replaces the one before.
 */
is_single: boolean, };

export type NearbyOdds = {
/**
 * The chart and the table, each as HTML.
 */
chart: string, table: string,
/**
 * The row and the column of the table's figures at which the case itself is, counted from 0.
 */
own_place: [number, number], };

/**
 * The answers to those questions. The numbers are as they were typed.
 */
export type NewAction = { name: string, uses: Array<string>, splats: Array<string>, pool: Array<string>,
/**
 * If this is empty, the action has the dice's base difficulty.
 */
difficulty: string, cost: string, resource: string,
/**
 * Whether further points of the resource can be spent on its rolls.
 */
can_spend: boolean, };

/**
 * The questions that make an action, with all that can be picked in answer.
 */
export type NewActionForm = {
/**
 * Each is a question that an action can answer, and its label. The game's own come first.
 */
uses: Array<[string, string]>, splats: NamePicker, pool: NamePicker, difficulty: FormField, cost: FormField, resource: FormField,
/**
 * The answers that the form opens with.
 */
initial: NewAction, };

/**
 * What the designer says of a new game.
 */
export type NewGameRules = { title: string,
/**
 * The name of the rulebook whose dice it has.
 */
dice: string,
/**
 * What it calls its kinds of points, with commas between. Its actions cost the first.
 */
resources: string, };

/**
 * How a preview compares with the answer that is shown.
 */
export type OddsChange = "better" | "worse" | "same";

export type OfferedRules = { name: string, title: string, summary: string, };

/**
 * A file that is being worked on, with the command lines whose answers are shown beside it.
 */
export type OpenDesignFile = { name: string,
/**
 * The name of the rulebook that the file is, or that it names.
 */
rules: string | null,
/**
 * The name of the rulebook that those rules change, if they are one of the designer's files.
 */
base: string | null,
/**
 * The line that compares the rulebook with its base, audits the claims, or plays the fight.
 */
line: string,
/**
 * For each pinned question, the line that compares its answers under the base and the file.
 */
pins: Array<string>,
/**
 * The command and the label of each question that its rules have, with the likeliest first.
 */
questions: Array<[string, string]>,
/**
 * The line that tunes the claims by their chosen keys.
 */
tune: string,
/**
 * The names of a fight's combatants who have tactics.
 */
combatants: Array<string>,
/**
 * The name and the title of each other fight that a fight can be compared with.
 */
comparable_fights: Array<[string, string]>,
/**
 * The numbers of a fight that a comparison can vary.
 */
variable_numbers: Array<TunableKey>, };

/**
 * The file of each kind that is being worked on, if there is any file of that kind.
 */
export type OpenDesignFiles = { rules: OpenDesignFile | null, claims: OpenDesignFile | null, fight: OpenDesignFile | null, };

export type OpenWorkRequest = { texts: StoredTexts,
/**
 * The game that the page was written with, and the page's address without its #.
 */
page: [PublishedGame, string] | null, stamp: EditStamp, };

export type OpenedWork = { work: StoredWork, history: StoredHistory,
/**
 * Whether opening changed the work, so that it is to be stored.
 */
is_changed: boolean,
/**
 * The id of the game that follows this page.
 */
page_game: string | null,
/**
 * The id of a game that was just made of what an earlier release stored, and is to be shown.
 */
migrated_game: string | null, message: string, warnings: Array<string>,
/**
 * Each text that cannot be read, by its name among the stored texts, with the reason.
 */
unreadable: Array<[string, string]>, };

/**
 * The banner over a question that is not under the game's rules.
 */
export type OtherRules = { message: string,
/**
 * The label of the button that goes back to the game's own rules.
 */
leave_label: string, };

/**
 * A button that edits the file.
 */
export type OutlineButton = { label: string,
/**
 * The path of the key that it edits.
 */
path: Array<PathSegment>, key_edit: KeyEdit,
/**
 * The field in which to ask for the edit's `name` first, if it needs one.
 */
name_field: FormField | null, };

/**
 * One key of a file, as a field.
 */
export type OutlineField = { field: FormField, path: Array<PathSegment>, value: FieldValue,
/**
 * What its value means, where the field cannot show that. Otherwise it is empty.
 */
description: string,
/**
 * Whether the choice that its menu shows says all that its label would.
 */
hides_label: boolean,
/**
 * The list from which its names are picked, in place of its widget.
 */
picker: NamePicker | null,
/**
 * If it differs from the base rulebook: the base's value in words, and as it would be typed.
 */
base_value: [string, string] | null,
/**
 * The file's mistake, if that is in this key.
 */
problem: string | null, };

/**
 * A table or a list of a file.
 */
export type OutlineGroup = { path: Array<PathSegment>, title: string,
/**
 * A summary to show beside the title, or nothing.
 */
note: string,
/**
 * "new" or "removed" if it is so against the base rulebook, and otherwise empty.
 */
status: string,
/**
 * How many changes from the base rulebook it holds, at any depth.
 */
changes: number,
/**
 * A group that is shut is sent without its fields, groups and buttons.
 */
is_open: boolean,
/**
 * The file's mistake, if that is in this group and in none of its parts.
 */
problem: string | null, entries: Array<OutlineField>, groups: Array<OutlineGroup>, buttons: Array<OutlineButton>,
/**
 * The heading that it is folded away under. It is empty for one that always shows.
 */
section: string,
/**
 * Whether it is a rulebook's list of actions, which has a form for adding one.
 */
holds_actions: boolean, };

/**
 * Which parts of an outline the user has in view.
 */
export type OutlineView = {
/**
 * The path of each group that the user opened or shut, and whether it is open. The last one counts.
 */
toggled_groups: Array<[Array<PathSegment>, boolean]>, search: string,
/**
 * Whether to show only what differs from the base rulebook.
 */
only_changes: boolean,
/**
 * The path of the field that is being typed in, which stays in view though it no longer matches.
 */
edited_path: Array<PathSegment>, };

/**
 * The two parts of a link.
 */
export type PackLinkReply = {
/**
 * The files as JSON, gzipped and in base 64. This is empty where the built-in rules will do.
 */
files: string,
/**
 * The command line, which names its rules if it uses any.
 */
line: string, };

/**
 * A rulebook layer by layer, so that house rules can still be told from what they change.
 */
export type PackedRulebook = { name: string,
/**
 * The built-in rulebook under the files, if there is one.
 */
base: string | null,
/**
 * The text of the user's files, the topmost first, each without its `extends`.
 */
files: Array<string>,
/**
 * The overrides, each as `KEY=VALUE`.
 */
settings: Array<string>, };

/**
 * A chart's figures, laid out for one width in a page.
 */
export type PageDrawing = {
/**
 * An `svg` element, whose font and colours come from the page's style sheet.
 */
svg: string,
/**
 * The width that it was laid out for, in the same pixels as its hotspots.
 */
width: number, hotspots: Array<Hotspot>, };

/**
 * Why a request has no answer.
 */
export type PageProblem = { kind: ProblemKind,
/**
 * The message for the user, in whole sentences.
 */
message: string, };

/**
 * The reply to a request that succeeded, which is written as `{"op": …, "done": …}`.
 *
 * Each reply has the `op` of the request that it answers, and the script pairs them by that.
 */
export type PageReply = GameResponse | AnswerResponse | PartyResponse | SceneResponse | PrintResponse | DesignResponse;

/**
 * What the script asks the engine to do. Each part of the page lists its own requests.
 */
export type PageRequest = GameRequest | AnswerRequest | PartyRequest | SceneRequest | PrintRequest | DesignRequest;

/**
 * The code that makes the odds page run. A page that writes another page hands over its own.
 */
export type PageScripts = {
/**
 * The WebAssembly, gzipped and in base 91.
 */
engine: string, worker: string, app: string, style: string,
/**
 * The game that a page is published for. The command's report has none, and its page is known
 * by its address.
 */
game_id?: string, game_name?: string,
/**
 * When the game was published, in milliseconds since 1970.
 */
published_at?: number, };

/**
 * One change to the party. An `index` is a position in it, and `None` adds to its end.
 */
export type PartyEdit = { "change": "none" }
  | { "change": "import", source: ImportSource, choices: ImportChoices, mode: ImportMode, }
  | { "change": "save-character", index: number | null, sheet: SheetChanges, }
  | { "change": "remove-character", index: number, }
  | { "change": "threats", edit: ThreatEdit, }
  | { "change": "step", index: number, column: string, by: number, };

export type PartyEditReply = {
/**
 * What the browser is to store.
 */
stored: StoredParty,
/**
 * The message that says what the edit did. It may be empty.
 */
message: string, };

export type PartyRequest = { "op": "edit-party", stored: StoredParty, edit: PartyEdit, }
  | { "op": "sheets" }
  | { "op": "sheet-form", record: { [key in string]: string } | null, splat: string, }
  | { "op": "preview-import", stored: StoredParty, source: ImportSource, choices: ImportChoices, }
  | { "op": "prepare" }
  | { "op": "roster" };

export type PartyResponse = { "op": "edit-party", "done": PartyEditReply }
  | { "op": "sheets", "done": SheetsReply }
  | { "op": "sheet-form", "done": SheetForm }
  | { "op": "preview-import", "done": ImportPreview }
  | { "op": "prepare", "done": PrepareReply }
  | { "op": "roster", "done": string };

/**
 * One step of a [`TomlPath`]. In JSON it is a bare number or string.
 */
export type PathSegment = number | string;

/**
 * A spell on its way to its targets.
 */
export type PendingSpell = { caster: string, targets: Array<string>, spell: SceneSpell,
/**
 * The successes that it was cast with or, if it is not rolled, its user's dots.
 */
first_strength: number,
/**
 * What the counters so far have left of that.
 */
strength: number,
/**
 * The names of those who have had their try at countering it.
 */
counterers: Array<string>, };

/**
 * A change that the rules have a say in.
 */
export type PlayStep = { "kind": "cast", draft: SpellDraft, }
  | { "kind": "correct-spell", draft: SpellDraft, }
  | { "kind": "roll", aim: RollAim, choice: RollChoice, result: RollResult, }
  | { "kind": "land" }
  | { "kind": "next-round" };

export type PointStepper = {
/**
 * The roster column that holds the number.
 */
column: string, label: string, value: number, };

export type PrepareReply = {
/**
 * A sentence on which list is in use.
 */
summary: string, threats: Array<ShownThreat>,
/**
 * The form for one threat.
 */
fields: Array<FormField>,
/**
 * The list as a file that the command line reads.
 */
csv: string,
/**
 * The line that asks for the party's coverage.
 */
coverage_line: string,
/**
 * The name of each of the party, with the line that asks for their buys.
 */
buyers: Array<[string, string]>,
/**
 * The field for a sum of experience, which is a flag of those lines. Rules with no prices
 * have none.
 */
xp_field: FormField | null, };

export type Preview = {
/**
 * The figure as the headline would show it.
 */
text: string,
/**
 * There is none if the rules forbid the choice.
 */
value: number | null, change: OddsChange, };

export type PrintRequest = { "op": "cards", stored: StoredParty, }
  | { "op": "screen", rules: string, }
  | { "op": "draw-chart", chart: string, width: number, }
  | { "op": "report-contents", rules: string, }
  | { "op": "report-chapter", rules: string, kind: string, }
  | { "op": "report-file", rules: string, file: string, sampling: string, };

export type PrintResponse = { "op": "cards", "done": string }
  | { "op": "screen", "done": string }
  | { "op": "draw-chart", "done": PageDrawing }
  | { "op": "report-contents", "done": ReportContents }
  | { "op": "report-chapter", "done": string }
  | { "op": "report-file", "done": string };

/**
 * What sort of problem it is, which decides how the page shows it.
 */
export type ProblemKind = "refused" | "incomplete" | "invalid";

/**
 * The reply to a request that failed.
 */
export type ProblemReply = { problem: PageProblem, };

/**
 * What a page that was written for one table holds, beside its rulebooks.
 */
export type PublishedGame = {
/**
 * The id of the game that it was published from. The command's `report` gives none.
 */
id: string | null, name: string | null,
/**
 * When it was published, in milliseconds since 1970. The command's `report` gives no time.
 */
published_at: number | null, party: Array<{ [key in string]: string }>, };

export type QuestionTab = {
/**
 * What the script remembers this tab's last question under. It differs under other rules.
 */
id: string, label: string,
/**
 * The line that it opens with the first time.
 */
line: string, is_open: boolean, };

export type QuestionTabs = { main: Array<QuestionTab>,
/**
 * The questions within the open tab, if it has several.
 */
inner: Array<QuestionTab>, };

/**
 * A quicker control than its widget's usual one.
 */
export type QuickControl = "segments" | "tiles" | "chip" | "menu";

export type RecipeCard = { id: string, title: string, about: string, status: RecipeStatus, effect: RecipeEffect | null,
/**
 * Why it can be neither applied nor taken out, if it cannot.
 */
note: string, };

/**
 * A tap on a recipe.
 */
export type RecipeChoice = { id: string,
/**
 * The one action that the recipe is for. It is empty if it is for the whole game.
 */
action: string,
/**
 * Whether it is applied, and not taken out.
 */
is_wanted: boolean, };

/**
 * One figure under the rules without a recipe, and with it.
 */
export type RecipeEffect = {
/**
 * What is measured, as in "Spell stopped".
 */
label: string, before: string, after: string,
/**
 * Who rolls what, and against what.
 */
case: string,
/**
 * The question, as it is asked under the rules with the recipe.
 */
line: string, };

export type RecipeGallery = {
/**
 * The topics that have a recipe for these rules.
 */
topics: Array<string>, topic: string,
/**
 * The name and label of each action to which a recipe can be limited.
 */
actions: Array<[string, string]>,
/**
 * The one of those that the cards are for, or nothing.
 */
action: string, cards: Array<RecipeCard>, };

export type RecipeStatus = "offered" | "applied" | "blocked" | "needless";

export type RemovedContent = { "kind": "character", record: { [key in string]: string },
/**
 * Whether another sheet of the same name took its place.
 */
was_replaced: boolean, }
  | { "kind": "party", records: Array<{ [key in string]: string }>, }
  | { "kind": "bearer", bearer: Bearer, }
  | { "kind": "scene", scene: Scene, }
  | { "kind": "threats", records: Array<{ [key in string]: string }>, }
  | { "kind": "file",
/**
 * The file, and then those that it needs.
 */
files: DesignFolder,
/**
 * The id and the present rules of each game that played by it.
 */
players: Array<[string, string]>, }
  | { "kind": "game", game: StoredGame,
/**
 * The files of its rules.
 */
files: DesignFolder, };

/**
 * Something that was removed or replaced, and can be brought back.
 */
export type RemovedItem = { edit_id: string,
/**
 * When it went, in milliseconds since 1970.
 */
time: number, label: string,
/**
 * The id of the game that it was in. A file or a whole game has none.
 */
game_id: string | null, content: RemovedContent, };

/**
 * An answer as the script shows it.
 */
export type Reply = {
/**
 * What the answer opens with, as HTML.
 */
lead: string,
/**
 * Whether that is a headline, and not only a title over tables.
 */
has_headline: boolean,
/**
 * The rest of it, with users' words escaped.
 */
html: string,
/**
 * How it came about, as HTML. It is empty if there is nothing to tell.
 */
why: string,
/**
 * The answer as a message. It comes now, since a browser may refuse a copy made after the tap.
 */
chat: string,
/**
 * Whether it is about one case, whose dice can be thrown.
 */
is_one_case: boolean,
/**
 * Whether the dice were rolled.
 */
rolled: boolean,
/**
 * The names of the tables that can be copied.
 */
tables: Array<string>,
/**
 * The titles of the charts that can be saved.
 */
charts: Array<string>,
/**
 * The name of each chart's file without its extension, as copied markup links it.
 */
chart_files: Array<string>, offers: Array<EditOffer>,
/**
 * Each is the label of a link, and the line that it leads to.
 */
follow_ups: Array<[string, string]>, };

export type ReportContents = { chapters: Array<ListedChapter>,
/**
 * The `data-rules` of the chapters in the page that are of just these rules, if any are.
 */
written_as: string | null,
/**
 * The rulebook's title.
 */
title: string,
/**
 * Whether it has actions, and so characters who have cards.
 */
has_cards: boolean, };

/**
 * What a roll is for. It goes by names, since the scene may change while the page shows it.
 */
export type RollAim = { "to": "counter" }
  | { "to": "hinder", spell: PendingSpell, }
  | { "to": "remove", bearer: string, effect: string, }
  | { "to": "suppress", bearer: string, item: string, }
  | { "to": "free-hold", holder: string, };

export type RollCard = { choice: RollChoice,
/**
 * Whether nobody else has a better roll.
 */
is_best: boolean,
/**
 * The chance, rounded. It is empty while a number that it needs is unknown.
 */
chance: string, chance_of: string,
/**
 * The actions that the roller's sheet allows, if there is a choice of them.
 */
actions: Array<RollTile>,
/**
 * The rulebook's other actions, each with its label.
 */
other_actions: Array<[string, RollChoice]>, spends: Array<RollTile>, modifiers: Array<ModifierTile>,
/**
 * A field for each number that no sheet gives. Each is named as in `RollSetup`.
 */
numbers: Array<FormField>,
/**
 * What to roll and pay, in runs of text that are bold or not.
 */
instructions: Array<[string, boolean]>,
/**
 * The other effects that it may remove, each with whether that would hurt.
 */
losses: Array<[string, boolean]>, notes: Array<string>,
/**
 * What the rules have against it.
 */
objections: Array<string>, keys: Array<[string, RollResult]>,
/**
 * Whether more successes than the keys have would make a difference.
 */
asks_more: boolean, can_throw: boolean,
/**
 * Whether it goes on with an unweaving, which can be given up.
 */
is_under_way: boolean, };

/**
 * Who rolls, and how.
 */
export type RollChoice = { who: string, action: string,
/**
 * Whether the action unweaves an effect, where it might also dispel it.
 */
unweaves: boolean, spend: number, setup: RollSetup, };

/**
 * What the GM has chosen so far.
 */
export type RollPick = "advised" | { "roller": string }
  | { "roll": RollChoice };

/**
 * What came of a roll at the table.
 */
export type RollResult = "unnoticed" | "botch" | { "successes": number }
  | { "at-least": number };

/**
 * What the GM adds to a roll, beyond what the roller's sheet gives.
 */
export type RollSetup = {
/**
 * The id of each modifier, and how many times it applies.
 */
modifiers: Array<[string, number]>,
/**
 * The pool of someone whose sheet does not give it.
 */
dice: number | null,
/**
 * The Willpower of an unweaver whose sheet does not give it.
 */
willpower: number | null, };

export type RollSheet = { title: string,
/**
 * How the spell, the effect or the item stands. It may be empty.
 */
detail: string,
/**
 * The spell that is being countered, for correcting it.
 */
spell: SpellDraft | null, heading: string, chosen: RollCard | null,
/**
 * The others who have a roll, with the best first.
 */
others: Array<RollerRow>,
/**
 * Why the rest of that side have none.
 */
reasons: Array<string>,
/**
 * The names of all who are neither chosen nor among `others`. The GM may let any of them roll.
 */
rest: Array<string>, };

/**
 * Another way to make the roll, with the chance that it would have.
 */
export type RollTile = { label: string, chance: string, choice: RollChoice, is_chosen: boolean, is_best: boolean,
/**
 * Whether the rules have more against it than against the best of its row.
 */
is_barred: boolean, };

export type RollerRow = { who: string, chance: string, terms: string, is_best: boolean,
/**
 * What the rules have against the roll just now. It may be empty.
 */
objection: string, };

/**
 * Everyone and everything in a fight, and how the fight stands.
 */
export type Scene = { bearers: Array<Bearer>,
/**
 * The rounds that are over.
 */
past_rounds: number,
/**
 * The spell that is being cast, and may still be countered.
 */
pending: PendingSpell | null,
/**
 * What has happened, with the oldest line first.
 */
log: Array<string>, };

/**
 * Whose dice are thrown.
 */
export type SceneDice = { "kind": "roll", aim: RollAim, choice: RollChoice, }
  | { "kind": "caster", draft: SpellDraft, };

/**
 * One change to the scene.
 */
export type SceneEdit = { "change": "play", step: PlayStep, overrules: boolean, }
  | { "change": "add-characters", names: Array<string>, }
  | { "change": "save", subject: SceneSubject, changes: { [key in string]: string }, }
  | { "change": "remove", subject: SceneSubject, }
  | { "change": "set-status", who: string, status: TurnStatus, }
  | { "change": "give-up", who: string, bearer: string, effect: string, }
  | { "change": "call-off-spell" }
  | { "change": "clear" };

/**
 * An effect on a bearer.
 */
export type SceneEffect = { name: string,
/**
 * Its strength as `--effect` takes it. This is empty for a power that was not rolled.
 */
strength: string, harmful: boolean, mental: boolean,
/**
 * The power that made it, as `--against` takes it. Without one it cannot be unwoven.
 */
power: string,
/**
 * The dots that its user has in that power, if it was not rolled.
 */
rating: string,
/**
 * The points that were put into it.
 */
imbued: string,
/**
 * The attempts to unweave it that are under way.
 */
undoings: Array<SceneUnweaving>,
/**
 * The rounds that it still lasts, counting this one. With `None` it lasts until it is ended.
 */
rounds: number | null,
/**
 * The names of those who have botched unweaving it, or run out of rolls.
 */
failed_unweavers: Array<string>, };

export type SceneForm = { title: string, fields: Array<FormField>, values: { [key in string]: string },
/**
 * The fields whose answers belong to one power, and are to be emptied when that changes.
 */
reset_by_power: Array<string>,
/**
 * The label of the button that takes its subject out of the scene. It is empty if there is none.
 */
removal: string, };

export type SceneGlance = { round: number, bearers: Array<BearerGlance>,
/**
 * The names of the foes who are not in the scene.
 */
absent_foes: Array<string>,
/**
 * The same of the party.
 */
absent_party: Array<string>,
/**
 * The title of the spell that is being cast, if one is.
 */
pending: string | null,
/**
 * The first of those who get a Wits roll before the round ends.
 */
holder_owed_a_roll: string | null,
/**
 * Whether the rules have counters, without which a spell is only noted as an effect.
 */
has_counters: boolean,
/**
 * Whether the rules let an effect be dispelled or unwoven.
 */
has_removal: boolean, has_suppression: boolean,
/**
 * What the view says to someone who does not know what to do next.
 */
hint: string, };

/**
 * A magic item, which no dispel removes.
 */
export type SceneItem = { name: string,
/**
 * Its sort, as `--item` takes it.
 */
sort: string,
/**
 * The rounds for which it is still suppressed, counting this one.
 */
inert_rounds: number, };

/**
 * A request about a scene, whose sheets are those of the request's party.
 */
export type SceneRequest = { "op": "scene-glance", scene: Scene, }
  | { "op": "scene-form", scene: Scene, subject: SceneSubject, changes: { [key in string]: string }, }
  | { "op": "spell-sheet", scene: Scene, draft: SpellDraft, }
  | { "op": "roll-sheet", scene: Scene, aim: RollAim, pick: RollPick, }
  | { "op": "scene-throw", scene: Scene, dice: SceneDice, seed: number, }
  | { "op": "scene-chat", scene: Scene, };

export type SceneResponse = { "op": "scene-glance", "done": SceneGlance }
  | { "op": "scene-form", "done": SceneForm }
  | { "op": "spell-sheet", "done": SpellSheet }
  | { "op": "roll-sheet", "done": RollSheet }
  | { "op": "scene-throw", "done": SceneThrow }
  | { "op": "scene-chat", "done": Array<string> };

/**
 * All that is the same each time that someone casts a spell.
 */
export type SceneSpell = {
/**
 * What it leaves on each target, if nobody weakens it.
 */
effect: SceneEffect,
/**
 * Whether it is over at once, and so leaves nothing.
 */
is_instant: boolean,
/**
 * The ids of the modifiers that describe it, such as `vulgar`.
 */
modifiers: Array<string>,
/**
 * The points that its caster pays, by the word for each resource.
 */
cost: { [key in string]: number },
/**
 * The caster's pool, if it was given.
 */
dice: number | null, };

/**
 * What a form is about. With no `name`, it is about a new one.
 */
export type SceneSubject = { "kind": "bearer", name: string | null, }
  | { "kind": "effect", bearer: string, name: string | null, }
  | { "kind": "item", bearer: string, name: string | null, }
  | { "kind": "round" };

export type SceneThrow = {
/**
 * The faces and their scores.
 */
html: string, result: RollResult, successes: number,
/**
 * The label of the button that enters the result.
 */
label: string, };

/**
 * What someone has done in this round.
 */
export type SceneTurn = { status: TurnStatus,
/**
 * The points that they have paid of the resource that generation limits.
 */
spent: number,
/**
 * The rounds after this one that their last roll still takes.
 */
busy_rounds: number,
/**
 * How much harder the spell that they are about to cast has been made.
 */
hindrance: number, };

/**
 * An unweaving under way in a scene.
 */
export type SceneUnweaving = {
/**
 * The name of the character who is unweaving.
 */
who: string,
/**
 * The action, the spend and the setup are those of the last roll.
 */
action: string, spend: number, setup?: RollSetup,
/**
 * The successes so far.
 */
done: number,
/**
 * The rolls so far.
 */
rolled: number,
/**
 * The rolls that scored nothing. They are counted only under rules that make retries harder.
 */
failed?: number | null, };

/**
 * What the form for a character gives.
 */
export type SheetChanges = { name: string, splat: string, is_foe: boolean,
/**
 * The text of each number or trait that was touched. An empty one is taken away.
 */
ratings: { [key in string]: string }, };

/**
 * The form for one character as one splat.
 */
export type SheetForm = {
/**
 * The splats to choose among. Any other may be typed.
 */
splats: Array<string>, sections: Array<SheetSection>, lists: Array<SheetPickList>,
/**
 * What the character now has, by the name of a field or of a list's option.
 */
values: { [key in string]: string },
/**
 * Sentences on what the form leaves out.
 */
notes: Array<string>, };

/**
 * A list from which traits are picked.
 */
export type SheetPickList = { title: string, add_label: string,
/**
 * The most dots. It is `None` if the traits are only had or not.
 */
max_dots: number | null,
/**
 * The names to pick from, under headings that may be empty.
 */
groups: Array<[string, Array<string>]>, };

/**
 * Some numbers, each with a stepper.
 */
export type SheetSection = { title: string, hint: string, fields: Array<FormField>, };

export type SheetSummary = { name: string, splat: string, is_foe: boolean,
/**
 * Each pool, and each other number that matters, with its label.
 */
numbers: Array<[string, number]>,
/**
 * The powers, spells and purchases, as in "Forces 3".
 */
powers: Array<string>, steppers: Array<PointStepper>,
/**
 * The same points and wounds, in a few words.
 */
points: string,
/**
 * Why the character gets no odds. It is empty if nothing is amiss.
 */
note: string, };

/**
 * The lists of the Sheets tab.
 */
export type SheetsReply = { sheets: Array<SheetSummary>,
/**
 * Why sheets give no odds in this game. It is empty if they do.
 */
note: string, };

export type ShownThreat = { label: string,
/**
 * How often it comes, as a percentage.
 */
share: string, record: { [key in string]: string }, };

/**
 * A spell as the GM has given it so far.
 */
export type SpellDraft = { caster: string, targets: Array<string>, values: { [key in string]: string },
/**
 * The successes of the caster's roll, once they are known.
 */
successes: number | null, };

/**
 * The form for a spell, with all else that is shown while it is filled in.
 */
export type SpellSheet = { form: SceneForm,
/**
 * Everyone whom it could be aimed at, with the other side first.
 */
targets: Array<string>,
/**
 * What the folded fields are set to.
 */
settings: string,
/**
 * Whether it is cast by entering successes, and not by a single button.
 */
asks_successes: boolean,
/**
 * What the caster rolls. It is empty unless their dice were given, or they were hindered.
 */
roll: string, can_throw: boolean, hindering: HinderingOffer | null, };

/**
 * What the script needs before it can draw anything.
 */
export type StartReply = { first_run: FirstRun,
/**
 * The game that the page was written with, if it is for one table.
 */
published: PublishedGame | null, };

/**
 * What one table plays.
 */
export type StoredGame = {
/**
 * It never changes, so a page that is published again is known as the same table's.
 */
id: string, name: string,
/**
 * The name of a built-in rulebook, or of one of the designer's files.
 */
rules: string,
/**
 * The party, the foes and the scene.
 */
table: StoredParty, source: GameSource | null, };

/**
 * It is stored apart from the work, so that it can be cut short when storage is scarce.
 */
export type StoredHistory = { format: number,
/**
 * The oldest is first, here and in `removals`.
 */
steps: Array<UndoStep>, removals: Array<RemovedItem>, };

/**
 * The party and the scene, as the browser stores them.
 */
export type StoredParty = {
/**
 * The version of this format.
 */
format: number, party: Array<{ [key in string]: string }>, scene: Scene,
/**
 * The game's own list of threats. It may tell of foes, so no page for players holds it.
 */
threats?: Array<{ [key in string]: string }>,
/**
 * The rulebook that was chosen for the table, if one was.
 */
rules?: string | null, };

/**
 * The text under each key of the browser's storage.
 */
export type StoredTexts = { work: string | null, history: string | null,
/**
 * The party and scene that release 0.2.0 stored.
 */
old_party: string | null,
/**
 * The designer's files that release 0.2.0 stored.
 */
old_design: string | null, };

/**
 * Everything that a user has made.
 */
export type StoredWork = { format: number, games: Array<StoredGame>,
/**
 * The designer's files, which all the games share.
 */
workbench: Workbench,
/**
 * Whether there is work that no saved file holds.
 */
needs_saving: boolean,
/**
 * The fingerprint of each stored text of format 1 that has been taken in already.
 */
migrated: Array<string>, };

/**
 * The changes that turn a game's party and scene back into what they were.
 */
export type TablePatch = { game_id: string,
/**
 * That of the party and scene which the changes are for.
 */
fingerprint: string, changes: unknown, };

export type TableRules = { title: string,
/**
 * The name of the built-in rulebook that they are, or that they change.
 */
base: string | null,
/**
 * Whether the rules cannot be used until a mistake in them is put right.
 */
has_mistake: boolean,
/**
 * Whether there is a sample party and scene for them.
 */
has_sample: boolean,
/**
 * The menu that chooses a game's rules. Its default is the rulebook in force.
 */
menu: FormField,
/**
 * The name and title of each rulebook whose GM screen is offered.
 */
screens: Array<[string, string]>,
/**
 * Whether the rules have actions, without which nobody can be asked to stop anything.
 */
has_actions: boolean, };

/**
 * An `index` is a position in the list that is shown, which is the rulebook's while the game has
 * none. To change that one makes it the game's own.
 */
export type ThreatEdit = { "action": "open", name: string, bytes: string, }
  | { "action": "from-foes" }
  | { "action": "start", record: { [key in string]: string }, }
  | { "action": "save", index: number | null, record: { [key in string]: string }, }
  | { "action": "remove", index: number, }
  | { "action": "clear" };

export type ThrowReply = {
/**
 * How it ended, as HTML.
 */
lead: string,
/**
 * The faces and their scores.
 */
html: string,
/**
 * It comes with the throw, since a browser may refuse a copy that is made after the tap.
 */
chat: string, };

/**
 * A ready-made game that shows one thing that the page does.
 */
export type Tour = { label: string, game_name: string,
/**
 * The name of a built-in rulebook, or of the first of `files`.
 */
rules: string, files: DesignFolder,
/**
 * Whether the game starts with the sample party and scene of its rules.
 */
has_sample: boolean,
/**
 * The part of the address, from its #, that it opens at.
 */
address: string,
/**
 * What the page says as it opens.
 */
message: string, };

/**
 * A rulebook key that `tune` may change.
 */
export type TunableKey = {
/**
 * The key, as `--vary` names it.
 */
key: string, words: string,
/**
 * The values to try, as `--vary` takes them.
 */
values: string, };

/**
 * A key that the designer might choose for tuning.
 */
export type TunableKeySuggestion = { tunable: TunableKey,
/**
 * The rule that the key makes now, and the claims that changing it can help.
 */
note: string, };

/**
 * One value that can be ticked for a key.
 */
export type TunableValue = { value: string,
/**
 * The rule that it would make.
 */
label: string, is_ticked: boolean, };

/**
 * What has become of someone's action for the round.
 */
export type TurnStatus = "ready" | "holding" | "freed-to-dispel" | "freed-to-cast" | "acted";

/**
 * The parts of the work that one edit changed, as they were before it.
 */
export type UndoStep = { edit_id: string,
/**
 * The message that described the edit.
 */
message: string,
/**
 * The id of the game that was open before the edit.
 */
open_before: string | null,
/**
 * The id of the game that was open after it, in which it can be undone.
 */
open_after: string | null,
/**
 * Each game by its id. One that the edit added is `None`.
 */
games: Array<[string, StoredGame | null]>, workbench: Workbench | null,
/**
 * What takes back a change to a scene. Its game is then not among `games`.
 */
table_patch?: TablePatch, };

/**
 * What a link holds.
 */
export type UnpackLinkReply = { files: DesignFolder,
/**
 * How its first rulebook differs from the built-in one that it extends, in sentences.
 */
changes: Array<string>, };

/**
 * One change to the work. Those that name no game are to the open one.
 */
export type WorkEdit = { "change": "new-game", name: string | null, rules: string, }
  | { "change": "tour", index: number, }
  | { "change": "rename-game", name: string, }
  | { "change": "remove-game" }
  | { "change": "choose-rules", rules: string, }
  | { "change": "load-sample" }
  | { "change": "edit-scene", edit: SceneEdit, }
  | { "change": "set-table", table: StoredParty, message: string, }
  | { "change": "edit-files", edit: DesignEdit, }
  | { "change": "open-file", name: string, text: string, on_clash: ClashChoice | null, }
  | { "change": "bring-back", item: RemovedItem, }
  | { "change": "undo", step: UndoStep, };

/**
 * The designer's files, and which of them are open.
 */
export type Workbench = { format: number, files: DesignFolder,
/**
 * The name of the file of each kind that is being worked on.
 */
open: { [key in DesignFileKind]?: string }, };

/**
 * The designer's files after an edit, with all that the Design view shows of them.
 */
export type WorkbenchReply = {
/**
 * A sentence that tells what the edit did, or nothing.
 */
message: string, warnings: Array<string>,
/**
 * The path of what the edit added to a file, so that the form can open it.
 */
added: Array<PathSegment> | null,
/**
 * What the browser is to store.
 */
stored: Workbench, open: OpenDesignFiles,
/**
 * What each file depends on, by the file's name.
 */
dependencies: { [key in string]: FileDependencies }, };
