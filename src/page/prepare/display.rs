//! What the cards of the Prepare tab show and ask.

use indexmap::IndexSet;
use serde::Serialize;

use super::edits::shown_records;
use crate::command::{CommandLine, CommandName, USUAL_THREATS};
use crate::error::Result;
use crate::page::form::field::{FormField, Widget};
use crate::page::world::PageWorld;
use crate::party::{Roster, ThreatColumn, ThreatRecord};
use crate::question::{Flag, Input, Kind, ListedThreat};
use crate::render::{RecordField, Records};
use crate::rulebook::Rulebook;
use crate::study::experience::MAX_XP;
use crate::text::keyword_enum::Word;
use crate::text::phrase::format_count;
use crate::view::threats::rough_percent;

/// The sum that the best set is shown for at first.
const USUAL_XP: u16 = 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PrepareReply {
    /// A sentence on which list is in use.
    summary: String,
    threats: Vec<ShownThreat>,
    /// The form for one threat.
    fields: Vec<FormField>,
    /// The list as a file that the command line reads.
    csv: String,
    /// The line that asks for the party's coverage.
    coverage_line: String,
    /// The name of each of the party, with the line that asks for their buys.
    buyers: Vec<(String, String)>,
    /// The field for a sum of experience, which is a flag of those lines. Rules with no prices
    /// have none.
    xp_field: Option<FormField>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ShownThreat {
    label: String,
    /// How often it comes, as a percentage.
    share: String,
    record: ThreatRecord,
}

impl PrepareReply {
    /// A threat that the rules no longer know is still listed, so that it can be put right.
    pub fn new(world: &PageWorld) -> Result<PrepareReply> {
        let games = world.games_or_defaults();
        let rulebook = &games[0];
        let records = shown_records(&world.state.threats, rulebook);
        let count = format_count(records.len() as u64, "threat", "threats");
        let summary = if !world.state.threats.is_empty() {
            format!("This game has its own list of {count}.")
        } else if records.is_empty() {
            "This game has no list of threats yet, and its rules have none.".into()
        } else {
            format!(
                "This game has no list of its own, so that of {} stands in, with {count}.",
                rulebook.title
            )
        };

        let mut coverage_line = CommandLine::new(CommandName::Options);
        coverage_line.args.push(Flag::Threats, USUAL_THREATS);
        let party = Roster::from_records(&world.state.party, &games)?.without_foes();
        let names: IndexSet<&String> = party
            .characters
            .iter()
            .map(|character| &character.name)
            .collect();
        let mut buyers = Vec::new();
        for name in names {
            let mut line = CommandLine::new(CommandName::Xp);
            line.args.push(Flag::Who, name);
            buyers.push((name.clone(), line.to_string()));
        }
        let xp_field = FormField::new(
            Flag::Xp.name(),
            Flag::Xp.label(),
            Widget::number(0..=MAX_XP),
        );
        Ok(PrepareReply {
            summary,
            csv: list_as_csv(&records),
            threats: show_threats(records),
            fields: threat_fields(rulebook),
            coverage_line: coverage_line.to_string(),
            buyers,
            xp_field: rulebook
                .has_xp_prices()
                .then(|| xp_field.with_default(USUAL_XP)),
        })
    }
}

fn show_threats(records: Vec<ThreatRecord>) -> Vec<ShownThreat> {
    let threats: Vec<Option<ListedThreat>> = records
        .iter()
        .map(|record| ListedThreat::from_record(record).ok())
        .collect();
    let total_weight: f64 = threats.iter().flatten().map(|threat| threat.weight).sum();
    let mut shown = Vec::new();
    for (record, threat) in records.into_iter().zip(threats) {
        let mut row = ShownThreat {
            label: "A threat that cannot be read".into(),
            share: String::new(),
            record,
        };
        if let Some(threat) = threat {
            row.label = threat.label(&threat.power);
            row.share = rough_percent(threat.weight / total_weight.max(f64::MIN_POSITIVE));
        }
        shown.push(row);
    }
    shown
}

fn list_as_csv(records: &[ThreatRecord]) -> String {
    let mut columns: Vec<String> = ThreatColumn::words()
        .into_iter()
        .map(String::from)
        .collect();
    // The level stands after the power's name.
    columns.remove(ThreatColumn::Level as usize);
    let mut rows = Vec::new();
    for record in records {
        let cells = columns
            .iter()
            .map(|column| record.get(column).map_or("", String::as_str));
        rows.push(cells.map(RecordField::from).collect());
    }
    let records = Records {
        columns,
        rows: Box::new(rows.into_iter()),
    };
    String::from_utf8_lossy(&records.into_spreadsheet_csv()).into()
}

fn threat_fields(rulebook: &Rulebook) -> Vec<FormField> {
    let field = |column: ThreatColumn, label: &str, widget: Widget| {
        FormField::new(column.word(), label, widget)
    };
    let number = |column, label, input: Input| field(column, label, Widget::number(input.range()));
    let lists_powers = !rulebook.powers.is_empty();
    let power_label = if lists_powers {
        "Power and level"
    } else {
        "Name"
    };
    let mut fields = vec![
        field(
            ThreatColumn::Power,
            power_label,
            Widget::power_names([rulebook]),
        ),
        field(
            ThreatColumn::Weight,
            "How often, beside the others",
            Widget::number(0..=1000),
        )
        .with_default(1),
        number(ThreatColumn::Successes, "Its successes", Input::Spell),
        number(
            ThreatColumn::Dice,
            "Or its caster's dice",
            Input::CasterPool,
        ),
    ];
    if lists_powers {
        fields.push(number(
            ThreatColumn::Dots,
            "Or, unrolled, its user's dots",
            Input::Rating,
        ));
    }
    fields.push(field(
        ThreatColumn::Standing,
        "Already in place",
        Widget::Switch,
    ));
    if rulebook.actions_for(Kind::Unweave).next().is_some() {
        fields.push(number(ThreatColumn::Imbued, "Points imbued", Input::Imbued));
    }
    fields
}
