//! Asks `options` about each use of each action, to build the panels of one card.

use super::lines::are_all_gm_calls;
use super::odds_rows::UseOdds;
use super::panel::{ActionPanel, AskedVariant, PanelDraft, best_learnt_choice};
use super::power_groups::group_powers;
use super::use_variants::list_variants;
use crate::engine::Runner;
use crate::error::Result;
use crate::mechanic::Resource;
use crate::party::{Character, CharacterSheet, EligibilityReason};
use crate::question::Kind;
use crate::rulebook::{Action, ActionRules, ColumnRole, Refusal, Rulebook, Trace};
use crate::study::options::{PartyOptions, ResolvedThreat};
use crate::text::keyword_enum::Word;

/// Builds the panels of one card.
pub struct PanelBuilder<'a> {
    pub sheet: CharacterSheet<'a>,
    pub exact: &'a Runner,
    /// The keys that the panels so far have read, for the card's small print.
    pub trace: Trace,
}

impl<'a> PanelBuilder<'a> {
    pub fn new(book: &'a Rulebook, character: &'a Character, exact: &'a Runner) -> Self {
        let mut trace = Trace::new(false);
        let sheet = CharacterSheet::new(book, character, &mut trace);
        PanelBuilder {
            sheet,
            exact,
            trace,
        }
    }

    /// Gives `None` for an action that the character hasn't learnt, or that works against nothing.
    pub fn build_panel(&mut self, action: &'a Action) -> Result<Option<ActionPanel>> {
        let mut draft = PanelDraft::new(self.sheet.book, action);
        for rules in action.rules.iter().filter(|rules| rules.kind != Kind::Roll) {
            let candidates = self.sheet.candidate_actions(rules.kind, &mut self.trace);
            if candidates.iter().any(|candidate| candidate.id == action.id) {
                self.add_use(&mut draft, rules)?;
            }
        }
        Ok(draft.finish())
    }

    /// Adds the odds and lines of one use of the action, if the character has learnt it.
    fn add_use(&mut self, draft: &mut PanelDraft<'a>, rules: &ActionRules) -> Result<()> {
        let book = self.sheet.book;
        let action = draft.action;
        let mut groups = None;
        if depends_on_power(book, action, rules.kind) {
            groups = Some(group_powers(
                &self.sheet,
                action,
                rules.kind,
                &mut self.trace,
            ));
        }
        let groups = groups.as_deref();
        // Odds would make it look like something that the character can count on. Where the doubt
        // is about the action itself, there is nothing else to count on.
        let hides_odds =
            groups.is_some_and(are_all_gm_calls) && action.access.caveat.peek().is_none();

        let mut is_learnt = false;
        let mut odds = UseOdds::new(rules.kind);
        let character = self.sheet.character;
        let with_points = without_known_points(character, book);
        for (variant, threats) in list_variants(book, action, rules, groups, &mut self.trace)? {
            let mut options = self.evaluate(character, threats)?;
            let has_borrowed_points = is_short_of_points(&options);
            if has_borrowed_points {
                let threats = options.threats.into_iter().map(|(threat, _)| threat);
                options = self.evaluate(&with_points, threats.collect())?;
            }
            is_learnt |= best_learnt_choice(&options).is_some();
            if !hides_odds {
                let asked = AskedVariant {
                    rules,
                    variant,
                    lists_powers: groups.is_some(),
                    has_borrowed_points,
                };
                draft.add_variant(asked, &options, &mut odds, &mut self.trace);
            }
        }
        if is_learnt {
            draft.add_use(odds, groups.unwrap_or_default());
        }
        Ok(())
    }

    /// Runs `options` for one character, and lends it the trace meanwhile.
    fn evaluate<'o>(
        &mut self,
        character: &'o Character,
        threats: Vec<ResolvedThreat<'o>>,
    ) -> Result<PartyOptions<'o>>
    where
        'a: 'o,
    {
        let trace = std::mem::take(&mut self.trace);
        let book = self.sheet.book;
        let mut options = PartyOptions::evaluate(book, &[character], threats, self.exact, trace)?;
        self.trace = std::mem::take(&mut options.trace);
        Ok(options)
    }
}

/// Whether a use of an action works against only some powers, or differently against each.
fn depends_on_power(book: &Rulebook, action: &Action, kind: Kind) -> bool {
    let opposes_a_power = match kind {
        Kind::Counter | Kind::Unweave => true,
        Kind::Roll | Kind::Contest | Kind::Extended | Kind::Strip | Kind::Suppress => false,
    };
    opposes_a_power && !action.access.power_rules.is_empty() && !book.powers.is_empty()
}

/// Copies a character without their points in hand, so that they can pay what an action costs.
fn without_known_points(character: &Character, book: &Rulebook) -> Character {
    let mut copy = character.clone();
    for resource in book.resources.iter() {
        // Willpower is a rating too, and without its points they are taken to be full.
        let column = match resource {
            Resource::Willpower => ColumnRole::WillpowerPoints.word(),
            _ => resource.word(),
        };
        copy.traits.retain(|owned| owned.name != column);
    }
    copy
}

fn is_short_of_points(options: &PartyOptions) -> bool {
    let reason = best_learnt_choice(options).map(|choice| &choice.verdict.reason);
    let Some(EligibilityReason::Refused(refusal)) = reason else {
        return false;
    };
    matches!(refusal.cause(), Some(Refusal::TooFewPoints { .. }))
}
