//! The sentences of a headline that say what to roll and pay, and how long it takes.

use crate::dice::Roll;
use crate::mechanic::{Cost, Metric, Resource, TimeUnit};
use crate::question::{Input, Kind};
use crate::render::{StyledText, number};
use crate::rulebook::AttemptTerms;
use crate::study::Cell;
use crate::text::phrase::{format_count, format_dice, format_list, format_successes};
use crate::view::phrases::{describe_late_spend, describe_roll, describe_rolling_twice};

/// Writes the instructions for a cell. They are empty if the rules forbid it.
pub fn describe_instructions(cell: &Cell) -> StyledText {
    let Some(terms) = cell.terms else {
        return StyledText::default();
    };
    let mut writer = InstructionWriter {
        cell,
        terms,
        text: StyledText::default(),
    };
    if terms.affordable_rolls == Some(0) {
        writer.say("There are too few points in hand for even one roll.");
    } else if writer.max_rolls() == 0 {
        writer.explain_no_rolls();
    } else {
        writer.add_preliminary_roll();
        writer.add_roll_and_payment();
        writer.add_opponent();
        writer.add_what_it_takes();
        writer.add_further_costs();
    }
    writer.text
}

struct InstructionWriter<'a> {
    cell: &'a Cell,
    terms: AttemptTerms,
    text: StyledText,
}

impl InstructionWriter<'_> {
    fn say(&mut self, sentence: impl Into<String>) {
        self.text.start_sentence(sentence);
    }

    fn kind(&self) -> Kind {
        self.cell.context.situation.kind
    }

    /// Gives an input, or 0 if it was not given.
    fn number(&self, input: Input) -> u16 {
        self.cell.inputs[input].unwrap_or(0)
    }

    /// Gives the most rolls that are still allowed, and can be paid for.
    fn max_rolls(&self) -> u16 {
        if self.cell.context.situation.is_bare_roll {
            return 1;
        }
        let allowed = match self.kind() {
            Kind::Unweave => self.number(Input::Willpower),
            Kind::Extended => self.number(Input::Rolls),
            // The casts that were made before don't count against those that are asked about.
            Kind::Strip => self.number(Input::Casts) + self.number(Input::Rolled),
            Kind::Roll | Kind::Counter | Kind::Suppress | Kind::Contest => return 1,
        };
        let left = allowed.saturating_sub(self.number(Input::Rolled));
        let terms = &self.terms;
        terms.affordable_rolls.or(terms.max_rolls).unwrap_or(left)
    }

    fn explain_no_rolls(&mut self) {
        let has_willpower_left = self.number(Input::Rolled) < self.number(Input::Willpower);
        match self.cell.context.situation.time_limit {
            Some(limit) if has_willpower_left => {
                let each = self.describe_time_per_roll();
                self.say(format!("Each roll takes {each}, so none fits in {limit}."));
            }
            _ => self.say("No rolls are left."),
        }
    }

    fn describe_time_per_roll(&self) -> String {
        let describe = |(length, unit): (u16, TimeUnit)| unit.format_duration(length);
        let weakest = self.terms.time_per_roll.map(describe).unwrap_or_default();
        match self.terms.time_per_roll_if_strongest.map(describe) {
            Some(strongest) if strongest != weakest => {
                format!("from {weakest} to {strongest}, by the spell's strength")
            }
            _ => weakest,
        }
    }

    /// Tells whether the effect to remove is known only by its caster's dice.
    fn is_strength_unknown(&self) -> bool {
        matches!(self.kind(), Kind::Strip | Kind::Unweave) && self.terms.opponent_roll.is_some()
    }

    fn add_preliminary_roll(&mut self) {
        if self.cell.number(&Metric::Unaware) > Some(0.0) {
            let dice = format_dice(self.number(Input::Awareness));
            self.say(format!("First notice it, on {dice} of Awareness."));
        }
        if let Some(wits) = self.cell.inputs[Input::HeldWits] {
            let dice = format_dice(wits);
            self.say(format!("Before each cast, pass a Wits roll on {dice}."));
        }
    }

    fn add_roll_and_payment(&mut self) {
        let rolled = self.terms.rolled;
        self.say("Roll ");
        if rolled.is_chance_die {
            self.text.add_bold("a chance die");
        } else {
            self.text.add_bold(describe_roll(rolled));
        }
        let hunger = self.number(Input::Hunger).min(rolled.roll.pool);
        if hunger > 0 {
            self.text.add(format!(", {hunger} of them Hunger"));
        }

        let payment = self.describe_payment();
        if !payment.is_empty() && self.max_rolls() > 1 {
            self.add_payment_for_each_roll(&payment);
        } else if !payment.is_empty() && self.budget_runs_short() {
            self.text.add(". Spend ");
            self.text.add_bold(format!("up to {payment}"));
        } else if !payment.is_empty() {
            self.text.add(". Spend ");
            self.text.add_bold(payment);
        }
        self.text.add(".");
    }

    /// Says what the first roll costs. The text is empty if it is free.
    fn describe_payment(&self) -> String {
        let mut amounts = list_amounts(self.terms.cost_before_roll());
        // The spend of a plain roll is of no resource, so its cost doesn't show it.
        let spend = self.number(Input::Spend);
        let is_paid_first = !self.terms.late_spend.is_offered();
        if spend > 0 && is_paid_first && self.cell.context.situation.action.is_none() {
            amounts.insert(0, format_count(spend, "point", "points"));
        }
        format_list(amounts, "and")
    }

    fn add_payment_for_each_roll(&mut self, payment: &str) {
        self.text.add(", and spend ");
        if let Some(later_cost) = self.terms.later_cost {
            self.text.add_bold(format!("{payment} on the first roll"));
            if later_cost.total() > 0 {
                self.text
                    .add(format!(", then {} a roll", describe_cost(later_cost)));
            }
            return;
        }
        let each = if self.kind() == Kind::Strip {
            "a cast"
        } else {
            "a roll"
        };
        if self.budget_runs_short() {
            self.text.add_bold(format!("up to {payment} {each}"));
            self.text.add(" while it lasts");
        } else {
            self.text.add_bold(format!("{payment} {each}"));
        }
    }

    /// Tells whether some roll will be made with less than its whole payment.
    fn budget_runs_short(&self) -> bool {
        let in_all =
            self.terms.cost_before_roll().times(self.max_rolls().into()) + self.terms.sacrifice;
        let inputs = &self.cell.inputs;
        let willpower = inputs[Input::WillpowerPoints].or(inputs[Input::Willpower]);
        in_all.resources().any(|resource| {
            let in_hand = if resource == Resource::Willpower {
                willpower
            } else if in_all.main_resource() == Some(resource) {
                inputs[Input::Budget]
            } else {
                None
            };
            in_hand.is_some_and(|points| in_all.points(resource) > points.into())
        })
    }

    fn add_opponent(&mut self) {
        let Some(roll) = self.terms.opponent_roll else {
            return;
        };
        let (modifier_flag, _) = self.kind().opponent_flags();
        let opponent = modifier_flag.opponent_name();
        let roll = describe_opponent_roll(roll, self.terms.rolled.is_fixed_target);
        self.say(if self.is_strength_unknown() {
            format!("The {opponent} rolled {roll}, and scored at least 1.")
        } else {
            format!("The {opponent} rolls {roll}.")
        });
    }

    /// Says how many successes are needed, in how many rolls, and in how much time.
    fn add_what_it_takes(&mut self) {
        let rolls = self.max_rolls();
        match self.kind() {
            Kind::Roll | Kind::Contest => {}
            Kind::Counter => {
                if let Some(needed) = self.terms.successes_to_stop
                    && needed != self.number(Input::Spell)
                {
                    self.say(format!("It takes {}.", format_successes(needed)));
                }
            }
            Kind::Strip if rolls > 1 => self.say(format!("You have up to {rolls} casts.")),
            Kind::Strip => {}
            Kind::Suppress => self.add_mean_duration(),
            Kind::Unweave if self.is_strength_unknown() => self.add_mean_successes(rolls),
            Kind::Unweave | Kind::Extended => self.add_successes_and_rolls(rolls),
        }
        if let Some(limit) = self.cell.context.situation.time_limit {
            self.say(format!("Only the rolls that fit in {limit} are counted."));
        }
    }

    fn add_mean_successes(&mut self, rolls: u16) {
        let Some(needed) = self.cell.number(&Metric::Needed) else {
            return;
        };
        let needed = number::format_fixed(needed, 1);
        let rolls = format_count(rolls, "roll", "rolls");
        let each = self.describe_time_per_roll();
        self.say(format!(
            "It takes {needed} successes on average, in up to {rolls}. Each roll takes {each}."
        ));
    }

    fn add_mean_duration(&mut self) {
        if let Some(turns) = self.cell.number(&Metric::MeanTurns)
            && let Some(seconds) = self.cell.number(&Metric::MeanSeconds)
        {
            let turns = number::format_fixed(turns, 1);
            let seconds = number::format_fixed(seconds, 0);
            self.say(format!(
                "On average that buys {turns} turns, or {seconds} seconds."
            ));
        }
    }

    fn add_successes_and_rolls(&mut self, rolls: u16) {
        let worked_out = self.cell.number(&Metric::Needed);
        let worked_out = worked_out.map(|needed| needed.round() as u16);
        let Some(needed) = worked_out.or(self.cell.inputs[Input::Needed]) else {
            return;
        };
        let successes = match self.number(Input::Done) {
            0 => format_successes(needed),
            done => format_count(needed - done, "more success", "more successes"),
        };
        let more = if self.number(Input::Rolled) > 0 {
            "more "
        } else {
            ""
        };
        let within = if rolls == 1 {
            format!("1 {more}roll")
        } else {
            format!("up to {rolls} {more}rolls")
        };
        if self.kind() == Kind::Extended && self.number(Input::Done) == 0 {
            // The goal has already said how many successes it takes.
            self.say(format!("You have {within}"));
        } else {
            self.say(format!("It takes {successes} in {within}"));
        }
        self.text.add(match self.terms.time_per_roll {
            None => ".".into(),
            Some((1, TimeUnit::Turns)) if rolls > 1 => ", one a turn.".into(),
            Some((length, unit)) => format!(". Each roll takes {}.", unit.format_duration(length)),
        });
    }

    fn add_further_costs(&mut self) {
        let AttemptTerms {
            per_success,
            sacrifice,
            late_spend,
            ..
        } = self.terms;
        if late_spend.is_offered() {
            self.say("If you fall short without a botch, spend ");
            self.text.add_bold(describe_late_spend(late_spend));
            let successes = format_successes(late_spend.successes_per_point);
            self.text.add(format!(
                " for {successes} each, but only if that is enough."
            ));
        }
        if per_success.total() > 0 {
            let cost = describe_cost(per_success);
            self.say(format!(
                "For {cost} each, a success adds 1 to the caster's difficulty."
            ));
        }
        if sacrifice.total() > 0 {
            self.say("Finishing costs ");
            self.text.add_bold(describe_cost(sacrifice));
            self.text.add(".");
        }
    }
}

fn describe_opponent_roll(roll: Roll, is_fixed_target: bool) -> String {
    let dice = format_dice(roll.pool);
    let twice = describe_rolling_twice(&roll);
    if is_fixed_target {
        return dice + twice;
    }
    let mut text = format!("{dice} at difficulty {}", roll.difficulty());
    let adjustment = roll.scoring.net_adjustment;
    if adjustment < 0 {
        text += &format!(" (-{})", format_successes(adjustment.unsigned_abs()));
    }
    text + twice
}

fn describe_cost(cost: Cost) -> String {
    format_list(list_amounts(cost), "and")
}

/// Gives, for example, "2 vitae" and "1 Willpower", which players write with a capital.
fn list_amounts(cost: Cost) -> Vec<String> {
    let mut amounts = Vec::new();
    for resource in cost.resources() {
        match (cost.points(resource), resource) {
            (0, _) => {}
            (points, Resource::Willpower) => amounts.push(format!("{points} Willpower")),
            (points, _) => amounts.push(format!("{points} {resource}")),
        }
    }
    amounts
}
