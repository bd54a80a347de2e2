//! Each character's best chance against one threat, as bars and as a chart.

use super::figures::{noticing_suffix, rounded_table_cell};
use super::recommendation::swept_value_headings;
use super::threat::{describe_threat_and_rules, threat_name};
use crate::mechanic::Metric;
use crate::render::chart::{Chart, ChartKind};
use crate::render::{LadderBar, Table};
use crate::study::Cell;
use crate::study::options::{CharacterChoices, PartyOptions, ResolvedThreat};
use crate::view::footer::source_caption;
use crate::view::grid::{figure_tag, metric_table_cell};
use crate::view::phrases::{describe_price, describe_roll_and_payment};

/// Finds the cell that would be recommended if this character were the whole party.
pub fn best_cell<'a>(
    options: &'a PartyOptions,
    threat: &ResolvedThreat,
    member: &CharacterChoices<'a>,
    metric: &Metric,
) -> Option<&'a Cell> {
    let recommendation =
        options.recommend_by(threat, std::slice::from_ref(member), Some(metric))?;
    let (_, cell) = recommendation.best;
    Some(cell)
}

/// Gives a bar for each character's best chance, for a screen that is too narrow for the table.
pub fn best_chance_bars(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
) -> Vec<LadderBar> {
    let Some(recommendation) = options.recommend(threat, party) else {
        return Vec::new();
    };
    let metric = &recommendation.metric;
    let mut bars = Vec::new();
    for member in party {
        let Some(cell) = best_cell(options, threat, member, metric) else {
            continue;
        };
        let chance = cell.number(metric);
        let roll = describe_roll_and_payment(cell);
        let noticing = noticing_suffix(options, cell);
        let (label, way) = match options.team_of(party, cell) {
            Some(team) => ("Together".into(), format!("{} leads", team.lead.name)),
            None => (
                member.character.name.clone(),
                cell.context.action_label.clone(),
            ),
        };
        bars.push(LadderBar {
            label,
            accuracy: format!("{way}, {roll}{noticing}"),
            figure: rounded_table_cell(cell, metric).text(),
            tag: figure_tag(metric, chance),
            is_risk: false,
            share: chance,
        });
    }
    bars
}

/// Charts each character's best chance. With no metric to judge by, the chart has no bars.
pub fn best_chances_chart(
    options: &PartyOptions,
    threat: &ResolvedThreat,
    party: &[CharacterChoices],
    metric: Option<&Metric>,
) -> Chart {
    let metric_label = metric.map_or("No odds".into(), Metric::label);
    let mut table = Table::new(
        format!("{metric_label}: {}", threat_name(threat)),
        &[""],
        &[""],
    );
    if let Some(metric) = metric {
        for member in party {
            if let Some(cell) = best_cell(options, threat, member, metric) {
                let way = describe_way(options, threat, cell);
                let label = match options.team_of(party, cell) {
                    Some(team) => format!("Together, led by {} ({way})", team.lead.name),
                    None => format!("{} ({way})", member.character.name),
                };
                table
                    .rows
                    .push((vec![label], vec![metric_table_cell(cell, metric)]));
            }
        }
    }
    let setting = describe_threat_and_rules(options, threat, party);
    let subtitle = format!("{setting}. Each character's best action and spend");
    Chart::new(
        ChartKind::Bars,
        &table,
        &subtitle,
        &source_caption(&options.basis),
    )
}

/// Gives a cell's action and price, and the strength of the threat if that is swept.
fn describe_way(options: &PartyOptions, threat: &ResolvedThreat, cell: &Cell) -> String {
    let mut parts = vec![cell.context.action_label.clone()];
    let price = cell.terms.as_ref().map(describe_price).unwrap_or_default();
    if !price.is_empty() {
        parts.push(price);
    }
    parts.extend(swept_value_headings(threat, cell));
    parts.join(", ") + &noticing_suffix(options, cell)
}
