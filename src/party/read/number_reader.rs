//! Gathering a character's numbers, which a sheet may give more than once and in several ways.

use indexmap::{IndexMap, IndexSet};

use super::blank_and_tick_cells::is_nil;
use super::cell_numbers::{MAX_STARTING_DOTS, is_starting_rating, parse_numbers};
use super::column::RosterColumn;
use super::draft::DraftField;
use super::read_log::ReadLog;
use crate::error::Result;
use crate::party::lexicon::AmountKind;
use crate::rulebook::ColumnRole;
use crate::rulebook::keys::Trait;
use crate::text::keyword_enum::Word;
use crate::text::numbers::is_dot;
use crate::text::phrase::{excerpt, format_ordinal};

/// The generation of a vampire with no dots in the Background. Each dot takes one off.
pub const BASE_GENERATION: u16 = 13;
/// The largest pool that a column may hold, which a sum must not pass either.
const MAX_AWARENESS_POOL: u16 = 100;

/// A number, with the field that gave it.
#[derive(Clone, Copy)]
struct GivenNumber<'a> {
    value: u16,
    field: &'a DraftField<'a>,
}

/// Collects the numbers of one character, and then works out one value for each role.
#[derive(Default)]
pub struct NumberReader<'a> {
    /// Willpower points are kept here as an amount of Willpower.
    numbers: IndexMap<(ColumnRole, AmountKind), GivenNumber<'a>>,
}

impl<'a> NumberReader<'a> {
    /// Reads `text`, which is the whole of a field or the rating of one item in it.
    pub fn read(
        &mut self,
        mut role: ColumnRole,
        mut text: &str,
        field: &'a DraftField<'a>,
        log: &mut ReadLog,
    ) -> Result<()> {
        let column = &field.column;
        if column.stops_at_slash
            && let Some((before_slash, _)) = text.split_once('/')
        {
            text = before_slash;
        }
        if role.is_points() && matches!(text.to_lowercase().as_str(), "?" | "unknown") {
            return Ok(());
        }
        // "Generation ●●●" is the Background, which is all that a character sheet has dots for.
        if role == ColumnRole::Generation && text.starts_with(is_dot) && is_starting_rating(text) {
            role = ColumnRole::GenerationBackground;
        }

        let numbers = match parse_numbers(if is_nil(text) { "0" } else { text }, Some(role)) {
            Ok(numbers) => numbers,
            Err(problem) => {
                let subject = if column.is_list() {
                    role.word()
                } else {
                    &column.heading
                };
                let message = format!("for `{subject}`, {problem}. Correct it or leave it empty.");
                return log.refuse(field.position, message);
            }
        };
        for number in numbers {
            if role == ColumnRole::Generation {
                remark_if_generation_may_be_dots(number.value, text, log);
            }
            let amount = match number.amount {
                AmountKind::Unspecified => column.amount,
                stated => stated,
            };
            self.insert(
                role,
                amount,
                GivenNumber {
                    value: number.value,
                    field,
                },
                log,
            )?;
        }
        Ok(())
    }

    /// Keeps the first number of each role and amount, and reports a later one that differs.
    fn insert(
        &mut self,
        mut role: ColumnRole,
        mut amount: AmountKind,
        number: GivenNumber<'a>,
        log: &mut ReadLog,
    ) -> Result<()> {
        if role == ColumnRole::WillpowerPoints {
            role = ColumnRole::Willpower;
            if !amount.is_explicit() {
                amount = AmountKind::Current;
            }
        }
        let first = *self.numbers.entry((role, amount)).or_insert(number);
        if first.value == number.value {
            return Ok(());
        }
        report_conflict(role, first, number, log)
    }

    /// Returns the numbers as traits named by their roles' words, which is how a character keeps
    /// them.
    pub fn into_traits(self, log: &mut ReadLog) -> Vec<Trait> {
        let mut traits = Vec::new();
        let mut roles: IndexSet<ColumnRole> = ColumnRole::ALL.iter().copied().collect();
        // This adds the points of any resource of a rulebook's own.
        roles.extend(self.numbers.keys().map(|&(role, _)| role));
        for role in roles.into_iter().filter(|role| role.is_number()) {
            let rating = match role {
                ColumnRole::Willpower => self.willpower_rating(),
                ColumnRole::WillpowerPoints => self.willpower_points(),
                _ if role.is_points() => self.points_in_hand(role, log),
                ColumnRole::Awareness => self.awareness_pool(log),
                ColumnRole::Generation => self.generation(),
                _ => self.rating(role),
            };
            if rating.is_some() {
                traits.push(Trait {
                    name: role.word().into(),
                    rating,
                });
            }
        }
        traits
    }

    fn get(&self, role: ColumnRole, amount: AmountKind) -> Option<u16> {
        Some(self.numbers.get(&(role, amount))?.value)
    }

    /// Returns the first of these amounts that is given.
    fn first_given(&self, role: ColumnRole, amounts: &[AmountKind]) -> Option<u16> {
        amounts.iter().find_map(|&amount| self.get(role, amount))
    }

    /// Returns a number such as Wits, however its heading was qualified.
    fn rating(&self, role: ColumnRole) -> Option<u16> {
        let amounts = [
            AmountKind::Current,
            AmountKind::Unspecified,
            AmountKind::Pool,
            AmountKind::Maximum,
        ];
        self.first_given(role, &amounts)
    }

    /// Takes the points that are spent off the total, if both are given.
    fn total_less_spent(&self, role: ColumnRole) -> Option<u16> {
        let total = self.first_given(
            role,
            &[
                AmountKind::Maximum,
                AmountKind::Pool,
                AmountKind::Unspecified,
            ],
        )?;
        let spent = self.get(role, AmountKind::Spent)?;
        Some(total.saturating_sub(spent))
    }

    /// Returns the points in hand, such as mana. A maximum alone doesn't show that.
    fn points_in_hand(&self, role: ColumnRole, log: &mut ReadLog) -> Option<u16> {
        let in_hand = self
            .get(role, AmountKind::Current)
            .or_else(|| self.total_less_spent(role))
            .or_else(|| self.first_given(role, &[AmountKind::Unspecified, AmountKind::Pool]));
        if in_hand.is_none()
            && let Some(maximum) = self.numbers.get(&(role, AmountKind::Maximum))
        {
            let heading = excerpt(&maximum.field.column.heading);
            log.remark(format!(
                "\"{heading}\" is taken as a maximum, so the {role} in hand is unknown unless \
                 \"Current {role}\" gives it."
            ));
        }
        in_hand
    }

    /// Returns the number under a plain "Willpower" if it is the points, and not the rating. It is
    /// the points beside a "Max Willpower" that is no lower, unless another column gives them.
    fn plain_willpower_as_points(&self) -> Option<u16> {
        let plain = self.get(ColumnRole::Willpower, AmountKind::Unspecified)?;
        let maximum = self.get(ColumnRole::Willpower, AmountKind::Maximum)?;
        let has_current = self
            .get(ColumnRole::Willpower, AmountKind::Current)
            .is_some();
        if has_current || plain > maximum {
            return None;
        }
        Some(plain)
    }

    fn willpower_rating(&self) -> Option<u16> {
        if self.plain_willpower_as_points().is_some() {
            return self.get(ColumnRole::Willpower, AmountKind::Maximum);
        }
        self.first_given(
            ColumnRole::Willpower,
            &[AmountKind::Unspecified, AmountKind::Maximum],
        )
    }

    fn willpower_points(&self) -> Option<u16> {
        self.get(ColumnRole::Willpower, AmountKind::Current)
            .or_else(|| self.plain_willpower_as_points())
            .or_else(|| self.total_less_spent(ColumnRole::Willpower))
    }

    /// Returns the generation as it is stated, or else as the dots in the Background give it.
    fn generation(&self) -> Option<u16> {
        if let Some(generation) = self.rating(ColumnRole::Generation) {
            return Some(generation);
        }
        Some(BASE_GENERATION - self.rating(ColumnRole::GenerationBackground)?)
    }

    /// Returns the whole pool of Perception + Awareness.
    fn awareness_pool(&self, log: &mut ReadLog) -> Option<u16> {
        let perception = self.rating(ColumnRole::Perception);
        let ability = self.rating(ColumnRole::AwarenessAbility);

        // Beside Perception, a small "Awareness" is the Ability alone. A stored one is the pool.
        if let Some(dots) = self.get(ColumnRole::Awareness, AmountKind::Unspecified)
            && let Some(perception) = perception
            && dots <= MAX_STARTING_DOTS
            && ability.is_none()
            && !log.is_lenient()
        {
            log.remark(
                "Awareness is added to Perception; if it is already the whole pool, call it \
                 \"Awareness pool\".",
            );
            return Some((dots + perception).min(MAX_AWARENESS_POOL));
        }
        if let Some(pool) = self.rating(ColumnRole::Awareness) {
            return Some(pool);
        }

        let ability = ability?;
        let Some(perception) = perception else {
            log.remark("The Awareness Ability gives no pool without Perception, so add that.");
            return None;
        };
        Some((ability + perception).min(MAX_AWARENESS_POOL))
    }
}

/// A generation of "4" may be the 4th, or four dots in the Background. "4th" leaves no doubt.
fn remark_if_generation_may_be_dots(generation: u16, text: &str, log: &mut ReadLog) {
    if generation <= MAX_STARTING_DOTS && !text.contains(char::is_alphabetic) {
        let ordinal = format_ordinal(generation);
        log.remark(format!(
            "Generation {generation} is taken as the {ordinal}; if it is dots in the Background, \
             head the column \"Generation Background\"."
        ));
    }
}

/// Reports two different numbers for one role. Exact headings are read first, and win with a
/// warning. Any other two are refused.
fn report_conflict(
    role: ColumnRole,
    first: GivenNumber,
    later: GivenNumber,
    log: &mut ReadLog,
) -> Result<()> {
    let is_exact_column = |column: &RosterColumn| column.is_exact && !column.is_list();
    let first_heading = &first.field.column.heading;
    let later_heading = &later.field.column.heading;
    if is_exact_column(&first.field.column) && !is_exact_column(&later.field.column) {
        log.warn(role.word(), || {
            format!(
                "{}: {role} {} under \"{later_heading}\" is ignored, as \"{first_heading}\" is {}. \
                 Keep one.",
                later.field.position, later.value, first.value
            )
        });
        return Ok(());
    }
    let message = if later_heading == first_heading || later.field.column.is_list() {
        format!(
            "{role} is {} here, and {} at {}. Keep one or, if another character begins here, give \
             their name.",
            later.value, first.value, first.field.position
        )
    } else {
        format!(
            "\"{first_heading}\" and \"{later_heading}\" could each be {role}, and they differ. \
             Head the right one \"{role}\"."
        )
    };
    log.refuse(later.field.position, message)
}
