//! The phrases and figures that the answers about a list of threats share.

use crate::question::ThreatOrigin;
use crate::render::{FigureTag, TableCell, number};
use crate::rulebook::WILLPOWER_POINT;
use crate::stats::Estimate;
use crate::study::coverage::{CoverageContext, WeightedThreat};
use crate::study::table_study::TableMetric;
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;
use crate::text::phrase::{capitalised, format_count, format_list};
use crate::view::options::threat_name;

/// Explains the unit of a gain.
pub const MEANING_OF_POINTS: &str =
    "A gain is in percentage points (pts) of coverage, so a rise from 40% to 45% is +5 pts.";

/// Makes the estimate of an exact share, for which 0 means never.
pub fn exact_share(value: f64) -> Estimate {
    Estimate {
        is_certain: value == 0.0 || value == 1.0,
        ..Estimate::chance(value)
    }
}

pub fn rough_percent(value: f64) -> String {
    TableCell::Rough(exact_share(value)).text_for_sentence()
}

/// Gives the cell of a rise in coverage, which is shown in percentage points.
pub fn gain_cell(gain: Option<f64>) -> TableCell {
    gain.map_or(TableCell::BLANK, |gain| {
        TableCell::Change(Estimate::chance(gain))
    })
}

/// Gives the cell of a gain for each xp, which is small and so needs a digit more.
pub fn rate_cell(rate: Option<f64>) -> TableCell {
    let text = rate.map(|rate| format!("+{} pts", number::format_fixed(100.0 * rate, 2)));
    TableCell::Short(text.unwrap_or_default())
}

pub fn price_cell(xp: Option<f64>) -> TableCell {
    let Some(xp) = xp else {
        return TableCell::BLANK;
    };
    TableCell::Figure(Estimate {
        value: Some(xp),
        is_certain: true,
        ..Estimate::default()
    })
}

pub fn tag(metric: TableMetric, of: &str, value: f64) -> FigureTag {
    FigureTag {
        metric: metric.word(),
        of: of.into(),
        value: Some(value),
    }
}

/// Names a threat as the rulebook spells its power or, if it has none, as it was written.
pub fn listed_name(threat: &WeightedThreat) -> String {
    match threat.forms.first() {
        Some(form) if form.magic.is_some() => threat_name(form),
        _ => threat.listed.power.clone(),
    }
}

/// Names a threat with its strength.
pub fn threat_label(threat: &WeightedThreat) -> String {
    threat.listed.label(&listed_name(threat))
}

/// Says which list it is, as in "your 7 threats".
pub fn describe_list(context: &CoverageContext) -> String {
    let count = context.threats.len() as u64;
    match context.origin {
        ThreatOrigin::Table => format!("your {}", format_count(count, "threat", "threats")),
        ThreatOrigin::Foes => format!("the foes' {}", format_count(count, "threat", "threats")),
        ThreatOrigin::Rulebook => format!(
            "the rulebook's {}",
            format_count(count, "usual threat", "usual threats")
        ),
    }
}

/// Says on what terms everyone meets the threats.
pub fn describe_terms(context: &CoverageContext) -> String {
    let terms = &context.terms;
    let rulebook = context.rulebook;
    let is_counted = |id: &str| terms.with.iter().any(|name| same_name(name, id));
    let for_another = rulebook.counter.for_another.peek().as_deref();
    let mut text = if for_another.is_some_and(is_counted) {
        "Each acts alone, with all their points".to_owned()
    } else {
        "Each acts alone, as the one attacked, with all their points".to_owned()
    };
    if let Some(spend) = terms.max_spend {
        text += &format!(", and spends at most {spend} on a roll");
    }
    text += ".";
    if !terms.with.is_empty() {
        let labels = terms.with.iter().map(|id| rulebook.modifier_label(id));
        text += &format!(" Also counted: {}.", format_list(labels, "and"));
    }

    let mut left_out = vec!["teamwork".to_owned()];
    left_out.extend(
        context
            .left_out_actions
            .iter()
            .map(|action| action.label.to_lowercase()),
    );
    if !is_counted(WILLPOWER_POINT)
        && rulebook
            .modifier_ids()
            .into_iter()
            .any(|id| id == WILLPOWER_POINT)
    {
        left_out.push("Willpower for a success".into());
    }
    let verb = if left_out.len() == 1 { "is" } else { "are" };
    format!(
        "{text} {} {verb} left out.",
        capitalised(&format_list(left_out, "and"))
    )
}

/// Lists the first `max` names, and says how many more there are.
pub fn list_some(names: impl IntoIterator<Item = String>, max: usize) -> String {
    let mut names: Vec<String> = names.into_iter().collect();
    if names.len() > max + 1 {
        let more = names.len() - max;
        names.truncate(max);
        names.push(format!("{more} more"));
    }
    format_list(names, "and")
}
