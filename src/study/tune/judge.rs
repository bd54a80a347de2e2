//! Judging one candidate after another, with each gauge worked out once for each value of the keys
//! that it reads.
//!
//! Which keys a gauge reads can depend on their values. But two candidates that agree on all the
//! keys read for one of them are resolved alike, step for step, so its figures serve for the other.

use rustc_hash::FxHashMap;

use super::dial::Dial;
use crate::engine::Runner;
use crate::error::Result;
use crate::rulebook::{Basis, Rulebook, Trace};
use crate::study::claims::{Claim, Found, Gauge, Verdict};

/// Past so many figures, all are forgotten, so that memory stays small.
const MOST_REMEMBERED: usize = 300_000;

/// One bit for each dial.
type Dials = u64;

/// A gauge's figures, by the dials that were read and then by their values.
type Memory = Vec<(Dials, FxHashMap<usize, Box<[Found]>>)>;

pub struct Judge<'a> {
    claims: &'a [Claim],
    base: &'a Rulebook,
    dials: &'a [Dial],
    paths: Vec<Vec<&'a str>>,
    runner: Runner,
    memories: Vec<Memory>,
    remembered: usize,
    /// The dials that any gauge has read.
    pub read: Dials,
}

impl<'a> Judge<'a> {
    pub fn new(
        claims: &'a [Claim],
        base: &'a Rulebook,
        dials: &'a [Dial],
        runner: &Runner,
    ) -> Judge<'a> {
        let memories = claims.iter().flat_map(Claim::gauges).map(|_| Memory::new()).collect();
        let paths = dials.iter().map(|dial| dial.vary.path()).collect();
        Judge {
            claims,
            base,
            dials,
            paths,
            runner: runner.alone(),
            memories,
            remembered: 0,
            read: 0,
        }
    }

    /// The verdict on each claim. It fails if these values make no rulebook.
    pub fn verdicts(&mut self, places: &[usize]) -> Result<Vec<Verdict>> {
        if self.remembered > MOST_REMEMBERED {
            self.memories.iter_mut().for_each(Vec::clear);
            self.remembered = 0;
        }
        let (mut book, mut number, mut found) = (None, 0, Vec::new());
        let mut verdicts = Vec::with_capacity(self.claims.len());
        for claim in self.claims {
            found.resize_with(found.len().max(claim.sides.len()), Vec::new);
            for (side, cells) in claim.sides.iter().zip(&mut found) {
                cells.clear();
                for gauge in &side.gauges {
                    match self.recall(number, places) {
                        Some(known) => cells.extend_from_slice(known),
                        None => {
                            let book = match &book {
                                Some(book) => book,
                                None => {
                                    book.insert(self.base.set(&Dial::settings(self.dials, places))?)
                                }
                            };
                            cells.extend(self.work_out(gauge, number, book, places));
                        }
                    }
                    number += 1;
                }
            }
            verdicts.push(claim.judge(&found[..claim.sides.len()]));
        }
        Ok(verdicts)
    }

    /// The number of a combination of some dials' values.
    fn combination(&self, dials: Dials, places: &[usize]) -> usize {
        let read =
            self.dials.iter().zip(places).enumerate().filter(|(dial, _)| dials >> dial & 1 == 1);
        read.fold(0, |number, (_, (dial, place))| number * dial.steps.len() + place)
    }

    fn recall(&self, gauge: usize, places: &[usize]) -> Option<&[Found]> {
        let mut each = self.memories[gauge].iter();
        each.find_map(|(dials, known)| Some(&**known.get(&self.combination(*dials, places))?))
    }

    fn work_out(
        &mut self,
        gauge: &Gauge,
        number: usize,
        book: &Rulebook,
        places: &[usize],
    ) -> Vec<Found> {
        let mut trace = Trace::of_keys();
        let found = measure(gauge, book, &self.runner, &mut trace);
        let is_read = |dial: &usize| {
            let reads = || trace.read().any(|key| key.meets(&self.paths[*dial]));
            gauge.follows.is_some() && (found.is_none() || !self.dials[*dial].is_plain || reads())
        };
        let dials = (0..self.dials.len()).filter(is_read).fold(0, |all, dial| all | 1 << dial);
        let found = found.unwrap_or(vec![Found::Refused]);
        self.read |= dials;
        // What reads every dial will never be asked for again.
        if (dials.count_ones() as usize) < self.dials.len() {
            let (combination, memory) =
                (self.combination(dials, places), &mut self.memories[number]);
            let place = memory.iter().position(|(known, _)| *known == dials).unwrap_or_else(|| {
                memory.push((dials, FxHashMap::default()));
                memory.len() - 1
            });
            memory[place].1.insert(combination, found.as_slice().into());
            self.remembered += found.len();
        }
        found
    }
}

/// A gauge's figures where the file's rulebook is `book`. `None` if it can no longer be asked.
pub fn measure(
    gauge: &Gauge,
    book: &Rulebook,
    runner: &Runner,
    trace: &mut Trace,
) -> Option<Vec<Found>> {
    let own;
    let book = match gauge.follows.as_deref() {
        None => &gauge.book,
        Some([]) => book,
        Some(settings) => {
            own = book.set(settings).ok()?;
            &own
        }
    };
    let readings = gauge.measure(book, runner, trace, &mut Basis::new(&runner.settings)).ok()?;
    Some(readings.into_iter().map(|reading| reading.found).collect())
}
