//! The headline that says who should meet a threat, and how.

use indexmap::IndexMap;

use super::team::{add_team, describe_duration, describe_teamwork};
use super::threat::threat_name;
use crate::mechanic::Metric;
use crate::party::{Allowed, Character};
use crate::question::Axis;
use crate::render::Headline;
use crate::study::Cell;
use crate::study::options::{CharacterChoices, PartyOptions, ResolvedThreat};
use crate::study::recommendation::Recommendation;
use crate::text::phrase::format_list;
use crate::view::grid::format_rough_chance;
use crate::view::headline::{
    add_willpower_chance, advice_headline, describe_case, endings_after_noticing, whole_percent,
};
use crate::view::phrases::{axis_heading, name_effect};

/// A recommendation in which each choice belongs to a character.
pub type CharacterRecommendation<'a> = Recommendation<'a, &'a Character>;

/// Gives the words of [`party_headline`] as one paragraph, without its endings and hints.
///
/// `names_threat` is for a paragraph that stands among those for other threats.
pub fn describe_recommendation(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
    recommendation: Option<&CharacterRecommendation>,
    names_threat: bool,
) -> String {
    let text = party_headline(options, threat, party, recommendation).to_text();
    let name = threat_name(threat);
    if names_threat && !text.contains(&name) {
        format!("Against {name}, {text}")
    } else {
        text
    }
}

/// Says who has the best chance against a threat, or, with no odds, who can act at all.
pub fn party_headline(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
    recommendation: Option<&CharacterRecommendation>,
) -> Headline {
    let advisor = PartyAdvisor {
        options,
        threat,
        party,
        verb: options
            .rulebook
            .question_label(threat.kind())
            .to_lowercase(),
    };
    let advice = recommendation.and_then(|recommendation| advisor.advise(recommendation));
    advice.unwrap_or_else(|| Headline {
        goal: advisor.describe_who_is_able(),
        ..Headline::default()
    })
}

/// A party's choices against one threat, while they are put into words.
struct PartyAdvisor<'a> {
    options: &'a PartyOptions<'a>,
    threat: &'a ResolvedThreat<'a>,
    party: &'a [CharacterChoices<'a>],
    /// The game's word for what is to be done, such as "dispel".
    verb: String,
}

impl PartyAdvisor<'_> {
    fn advise(&self, recommendation: &CharacterRecommendation) -> Option<Headline> {
        let (character, best_cell) = recommendation.best;
        let inputs = self.threat.question.swept_inputs();
        let axes: Vec<Axis> = inputs.into_iter().map(Axis::Number).collect();
        let case = describe_case(best_cell, &axes);
        let name_choice = |character: &&Character, cell: &Cell| self.name_choice(character, cell);
        let mut headline = advice_headline(recommendation, &case, name_choice)?;
        self.add_effects_out_of_reach(&mut headline);
        let teamwork = describe_teamwork(
            self.options,
            self.threat,
            self.party,
            &recommendation.metric,
        );
        let what_if = self.options.what_if(self.threat);
        let with_willpower = what_if.and_then(|what_if| what_if.with_willpower);
        let team = self.options.team_of(self.party, best_cell);
        let spender = team.map(|team| team.lead.name.as_str());
        if headline.figure.is_none() {
            // What one cannot do at all, several may, unless they have no time for a single roll.
            let has_time = best_cell
                .terms
                .is_some_and(|terms| terms.max_rolls != Some(0));
            if has_time && self.threat.allows_helpers() && team.is_none() {
                headline.hints.extend(teamwork);
            }
            let with_willpower = with_willpower.filter(|chance| chance.value > Some(0.0));
            add_willpower_chance(&mut headline, best_cell, with_willpower, spender);
            return Some(headline);
        }

        // A lead whom nobody helps is already alone.
        if team.is_none_or(|team| !team.helpers.is_empty()) {
            headline.hints.splice(0..0, teamwork);
        }
        add_willpower_chance(&mut headline, best_cell, with_willpower, spender);
        if let Some((other, chance)) = what_if.and_then(|found| found.other_plan_with_willpower) {
            let hint = format!(
                "{} by another plan, in which {} spends Willpower for a success on each roll.",
                whole_percent(chance),
                other.name
            );
            headline.hints.insert(0, hint);
        }
        headline.hints.extend(describe_duration(best_cell));
        if let Some(team) = team {
            add_team(
                &mut headline,
                self.options.rulebook,
                self.threat,
                team,
                best_cell,
            );
        }
        let (choice, once_noticed) = self.options.source_of(self.member(character)?, best_cell)?;
        if let Some(chance) = choice.notice_chance() {
            headline.endings = endings_after_noticing(once_noticed, &recommendation.metric, chance);
            let chance = format_rough_chance(chance);
            let hint = format!("That counts the {chance} chance to notice the spell.");
            headline.hints.insert(0, hint);
        }
        if choice.must_be_declared() {
            headline.instructions.start_sentence(match spender {
                Some(lead) => format!("{lead} must declare it first."),
                None => "Declare it first.".into(),
            });
        }
        Some(headline)
    }

    fn member(&self, character: &Character) -> Option<&CharacterChoices<'_>> {
        // Two characters may share a name, so they are told apart by their addresses.
        let mut members = self.party.iter();
        members.find(|member| std::ptr::eq(member.character, character))
    }

    /// Names the character, and the action too unless it goes without saying.
    fn name_choice(&self, character: &Character, cell: &Cell) -> String {
        if self.threat.magic.is_none() || self.count_worthwhile_choices(character) > 1 {
            format!("{} ({})", character.name, cell.context.action_label)
        } else {
            character.name.clone()
        }
    }

    /// Counts the choices that have odds, and that no better choice outdoes.
    fn count_worthwhile_choices(&self, character: &Character) -> usize {
        let Some(member) = self.member(character) else {
            return 0;
        };
        let mut count = 0;
        for (rank, choice) in member.choices.iter().enumerate() {
            let is_outdone = self.options.is_outdone(choice, &member.choices[..rank]);
            if !choice.cells.is_empty() && !is_outdone {
                count += 1;
            }
        }
        count
    }

    /// Names the unwanted effects that nobody can remove. If that leaves the headline with no
    /// figure, it gives the best chance on each of the others.
    fn add_effects_out_of_reach(&self, headline: &mut Headline) {
        let situation = &self.threat.question.situation;
        let mut out_of_reach = Vec::new();
        let mut chances_by_character = IndexMap::<&str, Vec<String>>::new();
        for (index, effect) in situation.effects.iter().enumerate() {
            if !situation.target.wants_gone(effect.harmful) {
                continue;
            }
            let metric = Metric::Stripped(index, effect.name.as_str().into());
            let Some(best) = self
                .options
                .recommend_by(self.threat, self.party, Some(&metric))
            else {
                continue;
            };
            let (character, cell) = best.best;
            let chance = cell.estimate(&metric).unwrap_or_default();
            if chance.is_certain && chance.value == Some(0.0) {
                out_of_reach.push(with_article(&effect.name));
            } else {
                let chances = chances_by_character.entry(&character.name).or_default();
                chances.push(format!("{} on {}", whole_percent(chance), effect.name));
            }
        }
        if out_of_reach.is_empty() {
            return;
        }

        let nobody_can = format!(
            "Nobody can {} {}",
            self.verb,
            format_list(out_of_reach, "or")
        );
        if headline.figure.is_some() {
            headline.hints.push(nobody_can + ".");
            return;
        }
        headline.goal = nobody_can;
        for (name, chances) in chances_by_character {
            let sentence = format!("{name} has {}.", format_list(chances, "and"));
            headline.instructions.start_sentence(sentence);
        }
    }

    fn describe_who_is_able(&self) -> String {
        let situation = &self.threat.question.situation;
        if situation.wants_nothing_gone() {
            return format!(
                "There is nothing that you would want to {} on an {}",
                self.verb, situation.target
            );
        }
        let task = format!("{} {}", self.verb, name_effect(&threat_name(self.threat)));
        let members = self.party.iter();
        let able = members.filter(|member| best_allowed(member) == Allowed::Yes);
        let able_names = format_list(able.map(|member| &member.character.name), "and");
        if !able_names.is_empty() {
            return format!("{able_names} can {task}");
        }
        let mut choices = self.party.iter().flat_map(|member| &member.choices);
        if choices.any(|choice| choice.verdict.allowed() == Allowed::GmCall) {
            format!("Nobody can {task}, unless the GM allows it")
        } else {
            format!("Nobody can {task}")
        }
    }
}

/// Puts "the" before an effect's name, unless it has an article or an owner, as "Ada's Hex" has.
fn with_article(name: &str) -> String {
    let first_word = name.split(' ').next().unwrap_or_default().to_lowercase();
    let is_article = ["the", "a", "an"].contains(&first_word.as_str());
    if is_article || first_word.contains(['\'', '’']) {
        name.into()
    } else {
        format!("the {name}")
    }
}

/// Names the value that a cell has for each input that the threat sweeps, such as its strength.
pub fn swept_value_headings(threat: &ResolvedThreat, cell: &Cell) -> Vec<String> {
    let inputs = threat.question.swept_inputs();
    inputs
        .into_iter()
        .map(|input| axis_heading(cell, &input.into()))
        .collect()
}

/// Tells whether a character's best choice is allowed. One with no choices is not.
pub fn best_allowed(member: &CharacterChoices) -> Allowed {
    match member.choices.first() {
        Some(best) => best.verdict.allowed(),
        None => Allowed::No,
    }
}

/// Finds the index of the threat that the party is least likely to beat, from the advice for each.
pub fn hardest_threat(recommendations: &[Option<CharacterRecommendation>]) -> Option<usize> {
    // A power with no odds at all ranks as harder than one with a chance of zero.
    let chance_against = |index: usize| {
        let chance = recommendations[index].as_ref().and_then(best_chance);
        chance.unwrap_or(f64::NEG_INFINITY)
    };
    (0..recommendations.len()).min_by(|&a, &b| chance_against(a).total_cmp(&chance_against(b)))
}

fn best_chance(recommendation: &CharacterRecommendation) -> Option<f64> {
    let (_, best_cell) = recommendation.best;
    best_cell.number(&recommendation.metric)
}
