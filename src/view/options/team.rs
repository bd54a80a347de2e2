//! Words for the party as a team, and for what teamwork or Willpower would change.

use indexmap::IndexMap;

use super::figures::rounded_table_cell;
use crate::mechanic::Metric;
use crate::question::{Input, Kind, ModifierUse};
use crate::render::{Headline, Table, TableCell};
use crate::rulebook::Rulebook;
use crate::study::Cell;
use crate::study::options::{
    ActionChoice, CharacterChoices, PartyHelper, PartyOptions, PartyTeam, ResolvedThreat, Teamwork,
    WhyNotHelping,
};
use crate::study::recommendation::deciding_metric;
use crate::text::phrase::format_list;
use crate::view::eligibility::{describe_eligibility, describe_eligibility_mid_sentence};
use crate::view::grid::format_input;
use crate::view::headline::{describe_mean_time, whole_percent};
use crate::view::phrases::{describe_roll, describe_roll_and_payment, metric_heading};

/// More characters than this who stay out for one reason are counted, and not named.
const MAX_NAMED: usize = 6;

/// Gives, for example, "Witch, helped by Seer and Warlock".
pub fn name_team(team: &PartyTeam) -> String {
    let lead = &team.lead.name;
    if team.helpers.is_empty() {
        return format!("{lead}, whom nobody can help");
    }
    let names = team.helpers.iter().map(|helper| &helper.character.name);
    format!("{lead}, helped by {}", format_list(names, "and"))
}

/// Says why a choice is allowed or not. For the team's, it says who takes part.
pub fn describe_choice_reason(choice: &ActionChoice) -> String {
    match &choice.team {
        Some(team) => format!("The lead is {}.", name_team(team)),
        None => describe_eligibility(&choice.verdict),
    }
}

/// Adds to the lead's headline what each helper rolls, who stays out, and what was assumed.
pub fn add_team(
    headline: &mut Headline,
    rulebook: &Rulebook,
    threat: &ResolvedThreat,
    team: &PartyTeam,
    cell: &Cell,
) {
    let lead = &team.lead.name;
    headline.who = name_team(team);
    let has_several_rolls = cell.terms.is_some_and(|terms| terms.max_rolls > Some(1));
    for helper in &team.helpers {
        let sentence = describe_help(helper, has_several_rolls);
        headline.instructions.start_sentence(sentence);
    }

    if threat.kind() == Kind::Counter {
        let sentence = "Everyone is taken to have noticed the spell.";
        headline.hints.push(sentence.into());
    }
    if threat.is_lead_the_victim() {
        let sentence = format!("No victim was named, so {lead} is taken to be the victim.");
        headline.hints.push(sentence);
    }
    let mut modifiers = threat.question.situation.modifiers.iter();
    if !team.helpers.is_empty() && modifiers.any(|used| is_only_for_lead(used, rulebook)) {
        let sentence = format!("The modifiers apply to {lead}, and not to the helpers.");
        headline.hints.push(sentence);
    }
    headline.hints.extend(describe_left_out(team));
}

/// Helpers counter for another anyway, and a caster's difficulty is the same for all.
fn is_only_for_lead(used: &ModifierUse, rulebook: &Rulebook) -> bool {
    let is_for_another = rulebook.counter.for_another.peek().as_ref() == Some(&used.id);
    let modifier = rulebook.modifier(&used.id);
    !is_for_another && modifier.is_none_or(|found| found.caster_difficulty_change.peek().is_empty())
}

fn describe_help(helper: &PartyHelper, has_several_rolls: bool) -> String {
    let mut text = helper.character.name.clone();
    if helper.must_be_declared {
        text += " declares it first, and";
    }
    match helper.rolled {
        Some(rolled) => text += &format!(" rolls {}", describe_roll(rolled)),
        None => text += " adds a die",
    }
    let cost = helper.first_cost;
    if cost.total() > 0 {
        text += &format!(", for {cost}");
        match helper.later_cost {
            _ if !has_several_rolls => {}
            later if later == cost => text += " a roll",
            later if later.total() == 0 => text += " once",
            later => text += &format!(", then {later} a roll"),
        }
    }
    text + "."
}

fn describe_left_out(team: &PartyTeam) -> Vec<String> {
    let mut names_by_reason = IndexMap::<String, Vec<&str>>::new();
    for (character, reason) in &team.left_out {
        let reason = match reason {
            WhyNotHelping::NotAllowed(verdict) => describe_eligibility_mid_sentence(verdict),
            WhyNotHelping::CannotPay => "cannot pay for every roll that the lead may make".into(),
            WhyNotHelping::NoRoom => "only the best 10 help".into(),
        };
        names_by_reason
            .entry(reason)
            .or_default()
            .push(&character.name);
    }
    let mut sentences = Vec::new();
    for (reason, names) in names_by_reason {
        sentences.push(match names.as_slice() {
            [name] => format!("{name} stays out: {reason}."),
            _ if names.len() > MAX_NAMED => format!("{} others stay out: {reason}.", names.len()),
            _ => format!("{} stay out: {reason}.", format_list(names, "and")),
        });
    }
    sentences
}

/// Says how long the advised attempt takes, where its instructions do not.
pub fn describe_duration(cell: &Cell) -> Option<String> {
    match cell.context.situation.kind {
        Kind::Counter => Some("It takes one roll, as the spell is cast.".into()),
        Kind::Strip | Kind::Suppress if cell.inputs[Input::Casts] <= Some(1) => {
            Some("It takes one cast.".into())
        }
        // The headline of an unknown strength has already said it.
        Kind::Unweave if cell.inputs[Input::CasterPool].is_none() => describe_mean_time(cell),
        _ => None,
    }
}

/// Says what the party could do together or, if it works together, what its best member could alone.
pub fn describe_teamwork(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
    metric: &Metric,
) -> Option<String> {
    if threat.is_together {
        let alone = options.recommend_by(threat, party.get(1..)?, Some(metric))?;
        let (character, cell) = alone.best;
        let chance = whole_percent(cell.estimate(metric)?);
        let noticing = if options.counts_noticing(cell) {
            ", with the roll to notice it"
        } else {
            ""
        };
        return Some(format!("Alone, {} has {chance}{noticing}.", character.name));
    }
    if !threat.allows_helpers() {
        return Some("Nobody can help: each caster rolls alone.".into());
    }
    Some(match options.what_if(threat)?.teamwork.as_ref()? {
        Teamwork::NobodyCanHelp => "Nobody else can help.".into(),
        Teamwork::NotWorkedOut => "Others could help: ask about working together.".into(),
        Teamwork::Chance { lead, chance } => {
            let condition = if threat.kind() == Kind::Counter {
                " and all noticing it"
            } else {
                ""
            };
            let chance = whole_percent(*chance);
            format!("{chance} together, with {} leading{condition}.", lead.name)
        }
    })
}

/// Tabulates the best team against each strength. It is empty if only one was asked about.
pub fn team_table(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    team: &CharacterChoices,
) -> Table {
    let swept = threat.question.swept_inputs();
    let indices = team.choices.iter().flat_map(|choice| &choice.cells);
    let metric = deciding_metric(indices.map(|&index| &options.cells[index]));
    let (Some(metric), [_, ..]) = (metric, swept.as_slice()) else {
        return Table::default();
    };
    let label_headings: Vec<&str> = swept.iter().map(|input| input.label()).collect();
    let columns = [&metric_heading(&metric), "The lead and their roll"];
    let mut table = Table::new("Together", &label_headings, &columns);
    for choice in &team.choices {
        let (Some(team), &[index]) = (&choice.team, choice.cells.as_slice()) else {
            continue;
        };
        let cell = &options.cells[index];
        let labels = swept.iter().map(|&input| format_input(cell, input));
        let way = format!("{}: {}", team.lead.name, describe_roll_and_payment(cell));
        let row = vec![rounded_table_cell(cell, &metric), TableCell::Prose(way)];
        table.rows.push((labels.collect(), row));
    }
    table
}
