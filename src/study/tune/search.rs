//! Trying every candidate, and ranking them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::conflict::conflicts;
use super::dial::Dial;
use super::judge::{Judge, measure};
use super::suggest::{Suggestion, suggest};
use crate::engine::Runner;
use crate::error::{Result, bad_input};
use crate::question::{Part, Vary};
use crate::rulebook::{Basis, Change, Fault, Note, Rulebook, Trace, Variants};
use crate::study::claims::{Claim, Claims, Verdict};

const MOST_CANDIDATES: usize = 1_000_000;
/// So many candidates are tried between reports of progress.
const STRIDE: usize = 64;
/// The first have nothing to recall, so their pace would promise far too long a wait.
const WARMING: usize = 2048;

/// The least is the best: most claims held, fewest keys changed, fewest steps, and then the first.
type Rank = (Reverse<usize>, usize, u32, usize);

pub struct Shown {
    /// Its changed keys, as `--set` writes them.
    pub settings: Vec<String>,
    pub steps: u32,
    pub book: Rulebook,
    pub changes: Vec<Change>,
    pub verdicts: Vec<Verdict>,
}

impl Shown {
    pub fn held(&self) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.holds()).count()
    }
}

pub struct Tuning {
    pub claims: Vec<Claim>,
    pub base: Arc<Rulebook>,
    /// The verdicts under the rules as they are.
    pub present: Vec<Verdict>,
    /// The candidates that make a rulebook, and those of them that meet every claim.
    pub tried: usize,
    pub passing: usize,
    /// Best first. If any pass, only those.
    pub shown: Vec<Shown>,
    pub conflicts: Vec<Vec<usize>>,
    /// `None` unless no key was given to vary.
    pub suggestions: Option<Vec<Suggestion>>,
    pub basis: Basis,
}

/// What one stretch of the candidates came to.
#[derive(Default)]
struct Harvest {
    best: BinaryHeap<Rank>,
    held: FxHashSet<Vec<bool>>,
    tried: usize,
    passing: usize,
    read: u64,
}

impl Tuning {
    /// The one rulebook that the claims are about. It fails if they cannot be tuned.
    pub fn base(claims: &Claims, vary: &[Vary], set: &[String]) -> Result<Arc<Rulebook>, Fault> {
        if let Some(claim) = claims.all.iter().find(|claim| claim.is_of_a_fight()) {
            bad_input!(
                "\"{}\" is about a fight, which can only be simulated, and tune is exact. Move it to another file, and `audit` that under the tuned rules",
                claim.says
            );
        }
        let base = match (&claims.main, &claims.usual[..]) {
            (Some(book), _) => book.clone(),
            (None, [usual]) => usual.set(set)?.into(),
            _ => bad_input!(
                "tune changes one rulebook. Name it at the top of the file, as in rules = \"modern-nights\", or with --rules"
            ),
        };
        if claims.all.iter().flat_map(Claim::gauges).all(|gauge| gauge.follows.is_none()) {
            bad_input!(
                "every question has a --rules of its own, so no change to {} could move it. Leave those out",
                base.name
            );
        }
        Variants::of(&base, vary, MOST_CANDIDATES)?;
        Ok(base)
    }

    /// Shows the best `top` candidates.
    pub fn search(
        claims: Claims,
        base: Arc<Rulebook>,
        vary: &[Vary],
        top: usize,
        runner: &Runner,
    ) -> Result<Tuning> {
        let Claims { all: claims, basis, .. } = claims;
        let dials = runner
            .crew
            .map(vary, |own| Dial::new(&base, own, vary))
            .into_iter()
            .collect::<Result<Vec<_>>>()?;
        let (count, shares) = (Vary::count(vary), runner.crew.size());
        runner.progress.start(count as f64);
        let harvests = runner.crew.each(shares, |share| {
            let judge = Judge::new(&claims, &base, &dials, runner);
            Harvest::of(
                judge,
                &dials,
                count * share / shares..count * (share + 1) / shares,
                top,
                runner,
            )
        });
        runner.progress.finish();
        let mut all = Harvest::default();
        for own in harvests {
            all.best.extend(own.best);
            all.held.extend(own.held);
            (all.tried, all.passing, all.read) =
                (all.tried + own.tried, all.passing + own.passing, all.read | own.read);
        }

        let ranks = all.best.into_sorted_vec().into_iter().take(if all.passing > 0 {
            top.min(all.passing)
        } else {
            top
        });
        let (mut shown, mut judge) = (Vec::new(), Judge::new(&claims, &base, &dials, runner));
        for (_, _, steps, index) in ranks {
            let places = Vary::places(vary, index);
            let settings = Dial::settings(&dials, &places);
            let book = base.set_by("--vary", &settings)?;
            shown.push(Shown {
                changes: base.changes_to(&book),
                verdicts: judge.verdicts(&places)?,
                settings,
                steps,
                book,
            });
        }
        let Some(best) = shown.first() else {
            bad_input!("--vary: no combination of these values makes a rulebook")
        };
        let mut basis = grounds(&claims, &best.book, basis, runner);
        let idle = dials.iter().enumerate().filter(|(dial, _)| all.read >> dial & 1 == 0);
        basis
            .notes
            .extend(idle.map(|(_, dial)| Note::IdleSetting(Part::Vary, dial.vary.key.clone())));
        let present = Judge::new(&claims, &base, &[], runner).verdicts(&[])?;
        Ok(Tuning {
            conflicts: if vary.is_empty() {
                Vec::new()
            } else {
                conflicts(&all.held, claims.len())
            },
            suggestions: vary.is_empty().then(|| suggest(&claims, &base, &present, runner)),
            tried: all.tried,
            passing: all.passing,
            claims,
            base,
            present,
            shown,
            basis,
        })
    }
}

/// What the best candidate's figures rest on, with the notes on the claims as they were read.
fn grounds(claims: &[Claim], book: &Rulebook, read: Basis, runner: &Runner) -> Basis {
    let mut basis = Basis { notes: read.notes, ..Basis::new(&runner.settings) };
    for gauge in claims.iter().flat_map(Claim::gauges) {
        let (mut trace, mut own) = (Trace::new(false), Basis::new(&runner.settings));
        measure(gauge, book, &runner.quiet(), &mut trace);
        own.rests_on(if gauge.follows.is_some() { book } else { &gauge.book }, &trace);
        basis.absorb(own);
    }
    basis
}

impl Harvest {
    fn of(
        mut judge: Judge,
        dials: &[Dial],
        stretch: Range<usize>,
        top: usize,
        runner: &Runner,
    ) -> Harvest {
        let (mut own, vary) =
            (Harvest::default(), Vec::from_iter(dials.iter().map(|dial| dial.vary.clone())));
        let (warm, mut told) = (stretch.start + WARMING.min(stretch.len() / 20), stretch.start);
        for index in stretch {
            if index >= warm && index % STRIDE == 0 {
                runner.progress.advance((index - std::mem::replace(&mut told, index)) as f64);
            }
            let places = Vary::places(&vary, index);
            let Ok(verdicts) = judge.verdicts(&places) else { continue };
            let holds: Vec<bool> = verdicts.iter().map(Verdict::holds).collect();
            let held = holds.iter().filter(|&&holds| holds).count();
            let steps = || dials.iter().zip(&places).map(|(dial, &place)| dial.steps[place]);
            own.best.push((
                Reverse(held),
                steps().filter(|&steps| steps > 0).count(),
                steps().sum(),
                index,
            ));
            if own.best.len() > top {
                own.best.pop();
            }
            (own.tried, own.passing) =
                (own.tried + 1, own.passing + usize::from(held == holds.len()));
            own.held.insert(holds);
        }
        Harvest { read: judge.read, ..own }
    }
}
