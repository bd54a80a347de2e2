//! Two fights compared at each value of `--vary`: which is better for one side, and where they
//! break even.

use super::swept_keys::{MAX_FLIPS_LISTED, SweptKeys, WinnerFlip};
use crate::fight::{FightMetricKind, FightResults};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell, number};
use crate::rulebook::AnswerBasis;
use crate::stats::Estimate;
use crate::text::phrase::{capitalised, format_count};
use crate::view::compare::SIDE_NAMES;
use crate::view::footer::source_caption;

/// How often one side wins each of two fights that were played on the same dice.
pub struct ComparedWins {
    wins: [Estimate; 2],
    change: Estimate,
}

impl ComparedWins {
    /// `sides` has the side's index in each fight.
    pub fn new([before, after]: &[FightResults; 2], sides: [usize; 2]) -> ComparedWins {
        let old = before.verdict_metric(FightMetricKind::Wins(sides[0]));
        let new = after.verdict_metric(FightMetricKind::Wins(sides[1]));
        ComparedWins {
            wins: [before.estimate(old), after.estimate(new)],
            change: before.change_to(after, [old, new]),
        }
    }

    fn rise(&self) -> f64 {
        self.change.value.unwrap_or(0.0)
    }

    /// Gives the index of the fight that the side wins more often, unless luck could explain it.
    fn better_fight(&self) -> Option<usize> {
        let is_clear = self.change.interval.is_some() && self.rise().abs() > self.change.margin();
        is_clear.then(|| usize::from(self.rise() > 0.0))
    }
}

/// One side's wins in two fights, at every combination of the varied keys.
pub struct BreakEvenStudy<'a> {
    pub keys: SweptKeys<'a>,
    pub side_name: String,
    pub wins: Vec<ComparedWins>,
}

impl BreakEvenStudy<'_> {
    /// `subtitle` says what the two fights are, and `chart_name` names the chart's file.
    pub fn document(&self, basis: &AnswerBasis, [subtitle, chart_name]: [&str; 2]) -> Document {
        let flips = self
            .keys
            .find_flips(&|combination| self.wins[combination].better_fight());
        let mut document = Document::titled(self.headline(&flips));
        document.add_text(subtitle);
        // A single flip is already in the headline.
        if flips.len() > 1 {
            let introduction = if flips.len() > MAX_FLIPS_LISTED {
                "The first of them:"
            } else {
                "They are:"
            };
            let listed = flips.iter().take(MAX_FLIPS_LISTED);
            document.add_list(introduction, listed.map(|flip| self.describe_flip(flip)));
        }

        let table = self.table();
        let (chart_kind, chart_table) = if self.keys.labels.len() == 1 {
            let both_fights = table.truncated(usize::MAX, SIDE_NAMES.len());
            (self.keys.chart_kind(), both_fights)
        } else {
            let title = format!("{}: the change from before to after", table.title);
            let change = |combination: usize| TableCell::Change(self.wins[combination].change);
            (ChartKind::Heatmap, self.keys.grid(title, &change))
        };
        document.add_table(table);
        let chart = Chart::new(chart_kind, &chart_table, subtitle, &source_caption(basis));
        document.add_chart(chart_name, chart);

        document.add_note(
            "Both fights are played on the same dice. A change within its 95% margin is too close \
             to call.",
        );
        if flips
            .iter()
            .any(|flip| self.keys.is_numeric(flip.key_index))
        {
            document.add_note(
                "A break-even is read off a straight line between the values that were played.",
            );
        }
        document
    }

    fn headline(&self, flips: &[WinnerFlip]) -> String {
        if let [flip] = flips {
            return self.describe_flip(flip);
        }
        if !flips.is_empty() {
            let places = format_count(flips.len() as u64, "place", "places");
            return format!("The two fights break even in {places}.");
        }
        let side = &self.side_name;
        let count_better = |fight| {
            let all_wins = self.wins.iter();
            all_wins
                .filter(|wins| wins.better_fight() == Some(fight))
                .count()
        };
        let (better, count) = match [count_better(0), count_better(1)] {
            [0, 0] => {
                return format!(
                    "Neither fight is clearly better for {side} at any of these values."
                );
            }
            [count, 0] => (SIDE_NAMES[0], count),
            [0, count] => (SIDE_NAMES[1], count),
            _ => return "The better fight changes only when several values change at once.".into(),
        };
        if count == self.wins.len() {
            format!(
                "There is no break-even among these values: {better} is better for {side} at each."
            )
        } else {
            format!(
                "{better} is better for {side} at {count} of these {} values, and the rest are too \
                 close to call.",
                self.wins.len()
            )
        }
    }

    fn describe_flip(&self, flip: &WinnerFlip) -> String {
        let key = &self.keys.labels[flip.key_index];
        let held = self.keys.describe_held_keys(flip);
        let opening = match self.break_even(flip) {
            Some(value) => format!("Break-even is at about {value} for {key}{held}"),
            None => format!("{} decides it{held}", capitalised(key)),
        };
        format!(
            "{opening}. {} is better for {} at {}, and {} at {}.",
            SIDE_NAMES[flip.first_winner],
            self.side_name,
            self.keys.value_at(flip.key_index, flip.first()),
            SIDE_NAMES[1 - flip.first_winner],
            self.keys.value_at(flip.key_index, flip.last()),
        )
    }

    /// Gives the value at which the change is 0, if the key's values are numbers.
    fn break_even(&self, flip: &WinnerFlip) -> Option<String> {
        if !self.keys.is_numeric(flip.key_index) {
            return None;
        }
        let mut points = Vec::new();
        for &combination in &flip.combinations {
            let value = self.keys.value_at(flip.key_index, combination);
            points.push((value.parse().ok()?, self.wins[combination].rise()));
        }
        let value = zero_crossing(&points)?;
        // It is given to a tenth of the stretch that it lies in, and no more finely.
        let stretch = points[points.len() - 1].0 - points[0].0;
        let places = (1.0 - stretch.log10().floor()).clamp(0.0, 4.0);
        Some(number::format_plain(number::rounded(
            value,
            places as usize,
        )))
    }

    fn table(&self) -> Table {
        let [before, after] = SIDE_NAMES;
        let mut table = Table::new(
            format!("Fights won by {}", self.side_name),
            &self.keys.headings(),
            &[before, after, "Change", "Better"],
        );
        for (combination, compared) in self.wins.iter().enumerate() {
            let better = compared.better_fight();
            let row = vec![
                TableCell::Figure(compared.wins[0]),
                TableCell::Figure(compared.wins[1]),
                TableCell::Change(compared.change),
                TableCell::Prose(better.map_or("too close", |fight| SIDE_NAMES[fight]).into()),
            ];
            table.rows.push((self.keys.values_at(combination), row));
        }
        table
    }
}

/// Finds where straight lines through some points, each an x and a y, cross 0. If noise makes them
/// cross more than once, it gives the middle of the crossings.
fn zero_crossing(points: &[(f64, f64)]) -> Option<f64> {
    let mut crossings = Vec::new();
    for step in points.windows(2) {
        let (from_x, from_y) = step[0];
        let (to_x, to_y) = step[1];
        if from_y * to_y <= 0.0 && from_y != to_y {
            crossings.push(from_x + (to_x - from_x) * from_y / (from_y - to_y));
        }
    }
    Some((crossings.first()? + crossings.last()?) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crossing_is_on_the_line_between_the_points_either_side_of_zero() {
        assert_eq!(zero_crossing(&[(2.0, -1.0), (6.0, 3.0)]), Some(3.0));
        assert_eq!(
            zero_crossing(&[(0.0, 9.0), (1.0, 1.0), (2.0, -1.0)]),
            Some(1.5)
        );
        let level_between = [(0.0, 1.0), (1.0, 0.0), (3.0, 0.0), (4.0, -5.0)];
        assert_eq!(zero_crossing(&level_between), Some(2.0));
        assert_eq!(zero_crossing(&[(0.0, 1.0), (1.0, 2.0)]), None);
    }
}
