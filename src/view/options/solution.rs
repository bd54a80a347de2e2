//! The answer of `solve … options`: the strength that meets a goal, and the party's odds against it.

use super::document::document;
use super::threat::threat_name;
use crate::question::{Input, Kind};
use crate::render::{Document, FigureTag, Headline, number};
use crate::study::options::{FoundStrength, PartySolution, ResolvedThreat};
use crate::text::phrase::format_successes;
use crate::view::headline::whole_percent;

pub fn solution_document(solution: &PartySolution, explains: bool) -> Document {
    let mut whole = solution_opening(solution);
    whole.0.extend(document(&solution.options, explains).0);
    whole
}

/// Gives the headline, and the heading under which the party's own answer follows.
pub fn solution_opening(solution: &PartySolution) -> Document {
    let (threat, _) = &solution.options.threats[0];
    let writer = SolutionWriter {
        solution,
        threat,
        name: match threat.magic {
            Some(_) => threat_name(threat),
            None => "a spell".into(),
        },
    };
    let mut opening = Document::default();
    opening.add_headline(writer.headline());
    let strength = format_successes(solution.found.successes);
    opening.add_heading(2, format!("The party against {strength}"));
    opening
}

struct SolutionWriter<'s> {
    solution: &'s PartySolution<'s>,
    threat: &'s ResolvedThreat<'s>,
    /// What the spell is called.
    name: String,
}

impl SolutionWriter<'_> {
    fn headline(&self) -> Headline {
        let found = &self.solution.found;
        let mut headline = Headline::default();
        let Some(character) = found.character else {
            let task = format!("{} {}", self.verb(), self.name);
            headline.goal = format!("Nobody in the party has odds to {task}, however weak it is");
            return headline;
        };
        if found.is_met {
            let tag = FigureTag {
                metric: "spell",
                of: String::new(),
                value: Some(found.successes.into()),
            };
            headline.figure = Some((found.successes.to_string(), tag));
            let unit = if found.successes == 1 {
                "success"
            } else {
                "successes"
            };
            headline.goal = format!("{unit} for {}", self.name);
            let extreme = if self.solution.goal.is_floor {
                "strongest"
            } else {
                "weakest"
            };
            let sentence = format!("That is the {extreme} {}.", self.describe_goal());
            headline.instructions.start_sentence(sentence);
        } else {
            headline.goal = format!(
                "The search found no strength for {} {}",
                self.name,
                self.describe_goal()
            );
        }
        let instructions = &mut headline.instructions;
        instructions.start_sentence(self.describe_chance(&character.name));
        if let Some(time) = self.describe_time() {
            instructions.start_sentence(time);
        }
        headline.hints.extend(self.describe_other_teamwork());
        headline.hints.extend(self.describe_willpower());
        headline
    }

    /// Gives the game's word for what the party does, such as "dispel".
    fn verb(&self) -> String {
        match self.threat.kind() {
            Kind::Counter => "stop".into(),
            kind => self
                .solution
                .options
                .rulebook
                .question_label(kind)
                .to_lowercase(),
        }
    }

    /// Gives, for example, "that holds at least 70% of the time against the party working together".
    fn describe_goal(&self) -> String {
        let goal = &self.solution.goal;
        let party = if self.threat.is_together {
            "the party working together"
        } else {
            "the best of the party alone"
        };
        let relation = if goal.is_strict { "over" } else { "at least" };
        if goal.is_floor {
            let percent = number::format_plain(100.0 * goal.target);
            let verb = self.verb();
            return format!("that {party} can {verb} {relation} {percent}% of the time");
        }
        let percent = number::format_plain(100.0 - 100.0 * goal.target);
        let outcome = match self.threat.kind() {
            Kind::Counter => "gets through",
            _ => "holds",
        };
        format!("that {outcome} {relation} {percent}% of the time against {party}")
    }

    /// `name` is that of whoever has the best chance, alone or as the lead.
    fn describe_chance(&self, name: &str) -> String {
        let found = &self.solution.found;
        let verb = self.verb();
        let opening = if found.is_met {
            "Then".into()
        } else {
            format!(
                "The nearest is {}, where",
                format_successes(found.successes)
            )
        };
        if found.chance.is_certain && found.chance.value == Some(0.0) {
            return format!("{opening} they have no chance to {verb} it.");
        }
        let chance = whole_percent(found.chance);
        if self.threat.is_together {
            format!("{opening} they have {chance} to {verb} it, with {name} leading.")
        } else {
            format!("{opening} {name} has {chance} to {verb} it.")
        }
    }

    fn describe_time(&self) -> Option<String> {
        if self.threat.kind() == Kind::Strip {
            return Some(match self.threat.question.cell(0)[Input::Casts] {
                Some(casts @ 2..) => format!("They have up to {casts} casts."),
                _ => "They have one cast.".into(),
            });
        }
        let terms = self
            .solution
            .options
            .cells
            .iter()
            .find_map(|cell| cell.terms)?;
        let (length, unit) = terms.time_per_roll?;
        let each = unit.format_duration(length);
        Some(match self.threat.question.situation.time_limit {
            Some(limit) => format!("Each roll takes {each}, and they have {limit}."),
            None => format!("Each roll takes {each}."),
        })
    }

    fn describe_other_teamwork(&self) -> Option<String> {
        if !self.threat.allows_helpers() {
            return Some("Nobody can help: each caster rolls alone.".into());
        }
        let Some(other) = &self.solution.with_other_teamwork else {
            return Some("Others could help: ask about working together.".into());
        };
        let condition = if self.threat.is_together {
            format!("against {} alone", other.character?.name)
        } else {
            "if the party works together".into()
        };
        Some(self.describe_other(other, &condition))
    }

    fn describe_willpower(&self) -> Option<String> {
        let other = self.solution.with_willpower.as_ref()?;
        let spender = if self.threat.is_together {
            "the lead spends"
        } else {
            "they spend"
        };
        let how_often = match self.threat.kind() {
            Kind::Unweave => " on each roll",
            _ => "",
        };
        Some(self.describe_other(other, &format!("if {spender} Willpower{how_often}")))
    }

    /// Says what the answer would be under some condition.
    fn describe_other(&self, other: &FoundStrength, condition: &str) -> String {
        let found = &self.solution.found;
        let successes = other.successes;
        if !other.is_met {
            format!("None will do {condition}.")
        } else if found.is_met && successes == found.successes {
            format!("It is the same {condition}.")
        } else if self.solution.goal.is_floor {
            format!("The most is {successes} {condition}.")
        } else if successes > found.successes {
            format!("It takes {successes} {condition}.")
        } else {
            format!("{successes} will do {condition}.")
        }
    }
}
