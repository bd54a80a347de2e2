//! The answer of `encounter --vary`: the verdict at each value, and where the winner flips.

use super::results::describe_sides;
use super::swept_keys::{MAX_FLIPS_LISTED, SweptKeys};
use crate::fight::{Encounter, FightVerdict};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell};
use crate::rulebook::AnswerBasis;
use crate::text::phrase::format_count;
use crate::view::footer::source_caption;

/// The table starts with this many columns of chances: each side's wins, and the draws.
const CHANCE_COLUMNS: usize = 3;

/// Shows a sweep. There is one verdict for each combination of the varied keys' values, and the
/// title and the sides are taken from the first of the fights.
pub fn document(
    first_encounter: &Encounter,
    keys: &SweptKeys,
    verdicts: &[FightVerdict],
    basis: &AnswerBasis,
) -> Document {
    let sweep = SweptVerdicts {
        keys,
        verdicts,
        side_names: [first_encounter.side_name(0), first_encounter.side_name(1)],
    };
    let title = &first_encounter.title;
    let flips = sweep.describe_flips();
    let mut document = Document::titled(sweep.headline(&flips));
    document.add_text(format!("{title}. {}.", describe_sides(first_encounter)));
    // A single flip is already in the headline.
    if flips.len() > 1 {
        let lead = if flips.len() > MAX_FLIPS_LISTED {
            "Among them:"
        } else {
            "It flips:"
        };
        document.add_list(lead, flips.into_iter().take(MAX_FLIPS_LISTED));
    }

    let table = sweep.verdicts_table();
    let (chart_kind, chart_table) = sweep.chart_table(&table);
    document.add_table(table);
    let chart = Chart::new(chart_kind, &chart_table, title, &source_caption(basis));
    document.add_chart("encounter", chart);
    document
}

/// The verdicts of a sweep. The last varied key changes fastest from one verdict to the next.
struct SweptVerdicts<'a> {
    keys: &'a SweptKeys<'a>,
    verdicts: &'a [FightVerdict],
    side_names: [String; 2],
}

impl SweptVerdicts<'_> {
    fn headline(&self, flips: &[String]) -> String {
        if let [flip] = flips {
            return format!("The winner flips {flip}.");
        }
        if !flips.is_empty() {
            let places = format_count(flips.len() as u64, "place", "places");
            return format!("The winner flips in {places}.");
        }
        let (winner, wins) = match (self.count_wins(0), self.count_wins(1)) {
            (0, 0) => return "No side is clearly ahead at any of these values.".into(),
            (wins, 0) => (&self.side_names[0], wins),
            (0, wins) => (&self.side_names[1], wins),
            _ => return "The winner flips only when several values change at once.".into(),
        };
        let extent = if wins == self.verdicts.len() {
            "at every value"
        } else {
            "wherever there is a clear winner"
        };
        format!("The winner never flips: {winner} won more {extent}.")
    }

    /// Counts the combinations at which a side is the clear winner.
    fn count_wins(&self, side: usize) -> usize {
        self.verdicts
            .iter()
            .filter(|verdict| verdict.winner == Some(side))
            .count()
    }

    /// Describes each change of winner along one key, with the other keys held still.
    fn describe_flips(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for flip in self
            .keys
            .find_flips(&|combination| self.verdicts[combination].winner)
        {
            sentences.push(format!(
                "from {} at {} to {} at {} of {}{}",
                self.side_names[flip.first_winner],
                self.keys.value_at(flip.key_index, flip.first()),
                self.side_names[1 - flip.first_winner],
                self.keys.value_at(flip.key_index, flip.last()),
                self.keys.labels[flip.key_index],
                self.keys.describe_held_keys(&flip),
            ));
        }
        sentences
    }

    fn verdicts_table(&self) -> Table {
        let [first_side, second_side] = &self.side_names;
        let mut table = Table::new("", &self.keys.headings(), &[]);
        table.columns = vec![
            format!("{first_side} wins"),
            format!("{second_side} wins"),
            "Draws".into(),
            format!("{first_side} score"),
            format!("{second_side} score"),
            "Winner".into(),
        ];
        for (combination, verdict) in self.verdicts.iter().enumerate() {
            let winner = match verdict.winner {
                Some(side) => self.side_names[side].clone(),
                None => "too close".into(),
            };
            let row = vec![
                TableCell::Figure(verdict.wins[0]),
                TableCell::Figure(verdict.wins[1]),
                TableCell::Figure(verdict.draw),
                TableCell::Figure(verdict.scores[0]),
                TableCell::Figure(verdict.scores[1]),
                TableCell::Prose(winner),
            ];
            table.rows.push((self.keys.values_at(combination), row));
        }
        table
    }

    /// Chooses what to chart. One key gives a line or bars for each side, and several give a
    /// heatmap of the first side's wins.
    fn chart_table(&self, verdicts_table: &Table) -> (ChartKind, Table) {
        if self.keys.labels.len() > 1 {
            let title = format!("Fights won by {}", self.side_names[0]);
            let wins = |combination: usize| TableCell::Figure(self.verdicts[combination].wins[0]);
            return (ChartKind::Heatmap, self.keys.grid(title, &wins));
        }
        let mut table = verdicts_table.truncated(usize::MAX, CHANCE_COLUMNS);
        table.title = "Fights won".into();
        (self.keys.chart_kind(), table)
    }
}
