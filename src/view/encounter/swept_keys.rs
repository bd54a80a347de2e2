//! The keys that `--vary` gives a fight: their values in each combination, and where a verdict flips.

use crate::fight::FightSweep;
use crate::question::Vary;
use crate::render::chart::ChartKind;
use crate::render::{Table, TableCell};
use crate::text::phrase::{capitalised, format_list};

pub const MAX_FLIPS_LISTED: usize = 12;

/// The varied keys. The last of them changes fastest from one combination to the next.
pub struct SweptKeys<'a> {
    varied: &'a [Vary],
    /// Each key in words.
    pub labels: Vec<String>,
}

/// A stretch of one key's values over which the winner changes, with the other keys held still.
pub struct WinnerFlip {
    pub key_index: usize,
    /// Which of the two rivals wins at the start of the stretch.
    pub first_winner: usize,
    /// The first and the last have clear winners, and any between are too close to call.
    pub combinations: Vec<usize>,
}

impl WinnerFlip {
    pub fn first(&self) -> usize {
        self.combinations[0]
    }

    pub fn last(&self) -> usize {
        self.combinations[self.combinations.len() - 1]
    }
}

impl<'a> SweptKeys<'a> {
    /// Each key is named by the first of `sweeps` that has it.
    pub fn new(varied: &'a [Vary], sweeps: &[&FightSweep]) -> SweptKeys<'a> {
        let mut labels = Vec::new();
        for key_index in 0..varied.len() {
            let label = sweeps.iter().find_map(|sweep| sweep.key_label(key_index));
            labels.push(label.unwrap_or_default());
        }
        SweptKeys { varied, labels }
    }

    pub fn headings(&self) -> Vec<String> {
        self.labels.iter().map(|label| capitalised(label)).collect()
    }

    pub fn value_at(&self, key_index: usize, combination: usize) -> &'a str {
        let value_index = Vary::value_indexes(self.varied, combination)[key_index];
        &self.varied[key_index].values[value_index]
    }

    /// Gives each key's value in one combination.
    pub fn values_at(&self, combination: usize) -> Vec<String> {
        (0..self.varied.len())
            .map(|key_index| self.value_at(key_index, combination).into())
            .collect()
    }

    /// Gives a key's values as numbers, if they all are.
    fn numbers_of(&self, key_index: usize) -> Option<Vec<f64>> {
        let values = self.varied[key_index].values.iter();
        values.map(|value| value.parse().ok()).collect()
    }

    pub fn is_numeric(&self, key_index: usize) -> bool {
        self.numbers_of(key_index).is_some()
    }

    /// Lists the indexes of a key's values. Numbers go from the least up, however they were typed.
    fn value_order(&self, key_index: usize) -> Vec<usize> {
        let Some(numbers) = self.numbers_of(key_index) else {
            return (0..self.varied[key_index].values.len()).collect();
        };
        let mut order: Vec<usize> = Vec::new();
        for (index, &number) in numbers.iter().enumerate() {
            let position = order.partition_point(|&earlier| numbers[earlier] <= number);
            order.insert(position, index);
        }
        order
    }

    /// Finds each change of winner along one key. `winner_at` gives a combination's clear winner.
    pub fn find_flips(&self, winner_at: &dyn Fn(usize) -> Option<usize>) -> Vec<WinnerFlip> {
        let mut flips = Vec::new();
        for key_index in (0..self.varied.len()).rev() {
            let stride = Vary::count_combinations(&self.varied[key_index + 1..]);
            let order = self.value_order(key_index);
            for start in 0..Vary::count_combinations(self.varied) {
                if Vary::value_indexes(self.varied, start)[key_index] == 0 {
                    let line: Vec<usize> =
                        order.iter().map(|index| start + index * stride).collect();
                    flips.extend(find_flips_along(key_index, &line, winner_at));
                }
            }
        }
        flips
    }

    /// Gives ", with" and the values of the other keys that vary, or nothing if there are none.
    pub fn describe_held_keys(&self, flip: &WinnerFlip) -> String {
        let mut settings = Vec::new();
        for (key_index, vary) in self.varied.iter().enumerate() {
            if key_index != flip.key_index && vary.values.len() > 1 {
                let value = self.value_at(key_index, flip.first());
                settings.push(format!("{} at {value}", self.labels[key_index]));
            }
        }
        if settings.is_empty() {
            String::new()
        } else {
            format!(", with {}", format_list(settings, "and"))
        }
    }

    /// Chooses how to draw the first key: as lines if its values are rising numbers, or else as bars.
    pub fn chart_kind(&self) -> ChartKind {
        if self
            .numbers_of(0)
            .is_some_and(|numbers| numbers.is_sorted())
        {
            ChartKind::Lines
        } else {
            ChartKind::GroupedBars
        }
    }

    /// Builds a grid with the last key across, and the others down the side.
    pub fn grid(&self, title: String, cell_at: &dyn Fn(usize) -> TableCell) -> Table {
        let headings = self.headings();
        let last = headings.len() - 1;
        let mut entries = Vec::new();
        for combination in 0..Vary::count_combinations(self.varied) {
            let mut labels = self.values_at(combination);
            let last_value = labels.remove(last);
            let column = format!("{} {last_value}", headings[last]);
            entries.push((labels, column, cell_at(combination)));
        }
        Table::pivot(title, &headings[..last], entries)
    }
}

/// Goes through the combinations of `line`, and passes over those that are too close to call.
fn find_flips_along(
    key_index: usize,
    line: &[usize],
    winner_at: &dyn Fn(usize) -> Option<usize>,
) -> Vec<WinnerFlip> {
    let mut flips = Vec::new();
    let mut previous = None;
    for (position, &combination) in line.iter().enumerate() {
        let Some(winner) = winner_at(combination) else {
            continue;
        };
        if let Some((first_winner, first_position)) = previous
            && first_winner != winner
        {
            flips.push(WinnerFlip {
                key_index,
                first_winner,
                combinations: line[first_position..=position].into(),
            });
        }
        previous = Some((winner, position));
    }
    flips
}
