//! The panel for one action of one character: its odds, and what else there is to know.

use indexmap::{IndexMap, IndexSet};

use super::lines::{
    PowersWithUses, awareness_line, describe_use, missing_number_line, name_variant, power_lines,
    short_cast_line,
};
use super::odds_rows::{UseOdds, gather_rows};
use super::power_groups::PowerGroup;
use super::use_variants::UseVariant;
use crate::mechanic::Resource;
use crate::party::{Allowed, EligibilityReason};
use crate::question::Kind;
use crate::report::example_questions::can_spend;
use crate::report::reminders::dice::describe_own_dice;
use crate::report::reminders::magic::late_spend_reminder;
use crate::report::sheet::{Reminder, format_short_list, join_sentences};
use crate::rulebook::{Action, ActionRules, CounterTiming, Rulebook, Trace};
use crate::study::Cell;
use crate::study::options::{ActionChoice, PartyOptions};
use crate::view::action_table::describe_pool;
use crate::view::eligibility::describe_eligibility_mid_sentence;

/// The part of a card that is about one action.
#[derive(Default)]
pub struct ActionPanel {
    pub label: String,
    /// What is rolled, as in "Wits + Occult".
    pub pool: String,
    /// What the action does and when, in sentences.
    pub description: String,
    /// What it works against, and its limits.
    pub lines: Vec<Reminder>,
    /// Rules that other actions are likely to share, which a card gives once.
    pub shared_lines: IndexSet<Reminder>,
    pub odds: Vec<UseOdds>,
    /// Whether all its odds are for points that the character does not have now.
    pub is_unaffordable: bool,
    /// Whether it has odds of meeting a spell's successes with its own.
    pub stops_spells: bool,
    /// The resources that its odds draw on, and that the sheet does not give.
    pub unknown_resources: IndexSet<Resource>,
}

/// A panel to which the uses of its action are still being added.
pub struct PanelDraft<'a> {
    book: &'a Rulebook,
    pub action: &'a Action,
    panel: ActionPanel,
    /// How many of the action's uses the character has learnt.
    use_count: usize,
    powers: PowersWithUses,
    descriptions: Vec<String>,
    limits: IndexSet<Reminder>,
    /// The variants that the rules forbid, by the reason.
    refusals: IndexMap<String, Vec<String>>,
    /// The variants whose odds are for points that the character does not have now.
    unaffordable: Vec<String>,
    has_affordable_odds: bool,
}

/// One variant of one use, which is being added to a panel.
pub struct AskedVariant<'v> {
    pub rules: &'v ActionRules,
    pub variant: UseVariant,
    /// Whether the panel lists the powers, and so says there what is the GM's call.
    pub lists_powers: bool,
    /// Whether the options are those of the character with more points than they have.
    pub has_borrowed_points: bool,
}

/// Gives the one character's choices that are actions, against each threat in turn.
fn action_choices<'o, 'a>(
    options: &'o PartyOptions<'a>,
) -> impl Iterator<Item = &'o ActionChoice<'a>> {
    options
        .threats
        .iter()
        .flat_map(|(_, characters)| &characters[0].choices)
        .filter(|choice| choice.action.is_some())
}

/// Gives the first of the most plainly allowed choices, or `None` if the character has learnt none.
pub fn best_learnt_choice<'o, 'a>(options: &'o PartyOptions<'a>) -> Option<&'o ActionChoice<'a>> {
    action_choices(options)
        .filter(|choice| !matches!(choice.verdict.reason, EligibilityReason::NotLearnt(_)))
        .min_by_key(|choice| choice.verdict.allowed())
}

impl<'a> PanelDraft<'a> {
    pub fn new(book: &'a Rulebook, action: &'a Action) -> PanelDraft<'a> {
        let panel = ActionPanel {
            label: action.label.clone(),
            pool: describe_pool(action, &mut Trace::disabled()).unwrap_or_default(),
            ..ActionPanel::default()
        };
        PanelDraft {
            book,
            action,
            panel,
            use_count: 0,
            powers: IndexMap::new(),
            descriptions: Vec::new(),
            limits: IndexSet::new(),
            refusals: IndexMap::new(),
            unaffordable: Vec::new(),
            has_affordable_odds: false,
        }
    }

    pub fn add_variant(
        &mut self,
        asked: AskedVariant,
        options: &PartyOptions,
        odds: &mut UseOdds,
        trace: &mut Trace,
    ) {
        let Some(best) = best_learnt_choice(options) else {
            return;
        };
        let rules = asked.rules;
        let name = name_variant(self.book, rules.kind, &asked.variant);
        if best.verdict.allowed() == Allowed::No {
            let reason = describe_eligibility_mid_sentence(&best.verdict);
            self.refusals.entry(reason).or_default().push(name);
            return;
        }
        self.describe_variant(&name, best, &asked, trace);

        let mut cells: Vec<&Cell> = Vec::new();
        for choice in action_choices(options) {
            cells.extend(choice.cells.iter().map(|&index| &options.cells[index]));
            if !asked.has_borrowed_points {
                let with_unknown_points = choice.cells_with_unknown_points.iter();
                cells.extend(with_unknown_points.map(|&index| &options.cells[index]));
                self.panel
                    .unknown_resources
                    .extend(&choice.unknown_resources);
            }
        }
        let Some(first) = cells.first() else {
            return;
        };
        self.note_what_is_counted(first);
        if asked.has_borrowed_points {
            self.unaffordable.push(name);
        } else {
            self.has_affordable_odds = true;
        }
        let is_hindering = best.timing == Some(CounterTiming::BeforeTheCaster);
        self.panel.stops_spells |= rules.kind == Kind::Counter && !is_hindering;
        let rows = gather_rows(&cells, rules.kind, *rules.add_level.peek());
        odds.add_variant(asked.variant, rows);
    }

    /// Adds the words on a variant that the rules allow, but none that an earlier one has.
    fn describe_variant(
        &mut self,
        name: &str,
        choice: &ActionChoice,
        asked: &AskedVariant,
        trace: &mut Trace,
    ) {
        let rules = asked.rules;
        if let Some(mut description) = describe_use(self.book, choice, rules, trace) {
            let is_new = !self
                .descriptions
                .iter()
                .any(|said| said.ends_with(&description));
            if rules.kind == Kind::Counter {
                description = format!("to {name}, {description}");
            }
            if is_new {
                self.descriptions.push(description);
            }
        }
        if let Some(whom) = &choice.verdict.can_guard {
            let rule = format!("You can protect {whom}.");
            self.limits
                .insert(Reminder::new(format!("To {name}"), rule));
        }
        if choice.verdict.allowed() == Allowed::GmCall && !asked.lists_powers {
            let reason = describe_eligibility_mid_sentence(&choice.verdict);
            self.limits
                .insert(Reminder::new("GM's call", join_sentences([reason])));
        }
        self.limits.extend(missing_number_line(choice));
        let shared_lines = &mut self.panel.shared_lines;
        shared_lines.extend(awareness_line(self.book, choice, trace));
        shared_lines.extend(short_cast_line(self.action, rules, trace));
        if can_spend(self.book, self.action, rules.kind) {
            shared_lines.extend(late_spend_reminder(self.book, trace));
        }
    }

    /// Tells of whatever changes a cell's roll without the player's choosing it.
    fn note_what_is_counted(&mut self, cell: &Cell) {
        let for_another = self.book.counter.for_another.peek().as_deref();
        let for_another = for_another.and_then(|id| self.book.modifier(id));
        for modifier in &cell.context.situation.modifiers {
            if for_another.is_none_or(|for_another| for_another.id != modifier.id) {
                let name = self.book.modifier_label(&modifier.id);
                let line = Reminder::new(name, "It is already counted in your odds.");
                self.panel.shared_lines.insert(line);
            }
        }
        if let Some(resource) = cell.terms.and_then(|terms| terms.short_of) {
            let rule = format!("The odds are for casting it with all your {resource}.");
            self.limits.insert(Reminder::new("You are short", rule));
        }
    }

    /// Adds a use that the character has learnt. It shares the odds of an earlier use that has the same.
    pub fn add_use(&mut self, odds: UseOdds, groups: &[PowerGroup]) {
        let kind = odds.kinds[0];
        self.use_count += 1;
        for group in groups {
            let key = (group.verdict.allowed, group.describe(self.book));
            self.powers.entry(key).or_default().push(kind);
        }
        if odds.variants.is_empty() {
            return;
        }
        let mut earlier_uses = self.panel.odds.iter_mut();
        match earlier_uses.find(|earlier| earlier.variants == odds.variants) {
            Some(earlier) => earlier.kinds.push(kind),
            None => self.panel.odds.push(odds),
        }
    }

    /// Gives `None` if the character has learnt no use of the action.
    pub fn finish(self) -> Option<ActionPanel> {
        if self.use_count == 0 {
            return None;
        }
        let mut panel = self.panel;
        panel.description = join_sentences(&self.descriptions);
        panel.lines = power_lines(self.book, &self.powers, self.use_count);
        panel.lines.extend(self.limits);
        if let Some(rule) = describe_own_dice(self.book, self.action) {
            panel.lines.push(Reminder::new("Its own dice", rule));
        }
        for (reason, mut names) in self.refusals {
            names.dedup();
            let name = format!("You cannot {}", format_short_list(names, "or"));
            panel
                .lines
                .push(Reminder::new(name, join_sentences([reason])));
        }
        let mut unaffordable = self.unaffordable;
        unaffordable.dedup();
        if !self.has_affordable_odds {
            panel.is_unaffordable = !unaffordable.is_empty();
        } else if !unaffordable.is_empty() {
            let names = format_short_list(unaffordable, "or");
            let rule = format!(
                "You have too few points to {names}. Those odds are for when you have enough."
            );
            panel.lines.push(Reminder::new("Not now", rule));
        }
        Some(panel)
    }
}
