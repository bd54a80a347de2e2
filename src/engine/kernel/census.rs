//! Counting a batch's trials by how their dice fell, for a question of one roll.

use fearless_simd::prelude::*;

use super::row::Row;
use super::score::Score;
use crate::dice::{Omens, Roll};

/// Ranks, each with how many trials have it. One may be listed twice.
pub type Census = Vec<(usize, u64)>;

#[inline(always)]
pub fn take_census<S: Simd>(
    simd: S,
    score: &Score,
    roll: &Roll,
    trials: &Row,
    census: &mut Census,
) {
    let (scoring, ranking) = (&roll.scoring, roll.ranking());
    let mut sound = Row::EMPTY;
    score.sound(simd, scoring, &mut sound);
    // Below this net, all rolls that are no botch come to the same.
    let (least, nothing) = (1 - scoring.shift, ranking.botches + usize::from(scoring.sure));
    let scores = score.net.reaching(simd, least).and(simd, &sound);
    for sort in 0..ranking.sorts {
        let mut own = *trials;
        if scoring.has_omens {
            own = own.and(simd, &score.showing(simd, Omens::of_sort(sort)));
        }
        let mut tell = |level: usize, count| census.push((level * ranking.sorts + sort, count));
        let botched = own.but(simd, &sound);
        let botch = |ones: i32| ranking.botches - (ones as usize).clamp(1, ranking.botches);
        match scoring.cancels() {
            _ if ranking.botches == 1 => tell(0, botched.count(simd)),
            _ if scoring.tallies_ones() => {
                score
                    .ones
                    .census(simd, &botched, (0, false), |ones, count| tell(botch(ones), count))
            }
            each => score.net.census(simd, &botched, (0, true), |net, count| {
                tell(botch(if each == 1 { -net } else { -net / each }), count)
            }),
        }
        tell(nothing, own.and(simd, &sound).but(simd, &scores).count(simd));
        score.net.census(simd, &own.and(simd, &scores), (least, false), |net, count| {
            tell(nothing + (net + scoring.shift).max(0) as usize, count)
        });
    }
}
