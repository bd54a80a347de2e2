//! Splits an attempt into endings that never overlap, and that cover all that can happen.

use super::figure::whole_percent;
use crate::mechanic::Metric;
use crate::question::Input;
use crate::render::EndingTone::{Botch, Failure, NoAttempt, Partial, Success};
use crate::render::{Ending, EndingTone};
use crate::stats::Estimate;
use crate::study::Cell;
use crate::study::recommendation::likeliest_loss;
use crate::view::grid::figure_tag;

/// A difference of chances that is smaller than this is only an error of rounding.
const NEGLIGIBLE_CHANCE: f64 = 1e-12;

/// Lists the endings of a cell whose headline is about `metric`, the best first.
///
/// Those that cannot happen are left out. The list is empty if the cell lacks a figure for any.
pub fn endings(cell: &Cell, metric: &Metric) -> Vec<Ending> {
    let mut list = EndingList {
        cell,
        endings: Vec::new(),
    };
    if list.add_all(metric).is_none() {
        return Vec::new();
    }
    list.finish()
}

/// Does as [`endings`], for a counter that is made only if the spell is first noticed.
pub fn endings_after_noticing(cell: &Cell, metric: &Metric, notice_chance: f64) -> Vec<Ending> {
    let mut list = EndingList {
        cell,
        endings: Vec::new(),
    };
    for ending in endings(cell, metric) {
        let metric_name = ending.tag.as_ref().map(|tag| tag.metric);
        if metric_name == Some(Metric::Fizzled.name()) {
            // A spell fizzles whether or not anyone notices it.
            list.endings.push(ending);
        } else {
            list.add_share(&ending.label, ending.share * notice_chance, ending.tone);
        }
    }
    if !list.endings.is_empty() {
        list.add_share("Not noticed", list.share_left(), NoAttempt);
    }
    list.finish()
}

/// The endings of one cell, as they are found. A method gives `None` if a figure is missing.
struct EndingList<'a> {
    cell: &'a Cell,
    endings: Vec<Ending>,
}

impl EndingList<'_> {
    fn add_all(&mut self, metric: &Metric) -> Option<()> {
        match metric {
            Metric::AtLeast(needed) => self.add_plain_roll(*needed)?,
            Metric::Stopped => {
                self.add("Stopped", metric, Success)?;
                self.add("Fizzles", &Metric::Fizzled, Partial)?;
                self.add("Weakened", &Metric::Weakened, Partial)?;
                self.add("Not noticed", &Metric::Unaware, NoAttempt)?;
                self.add("Botch", &Metric::Botch, Botch)?;
                self.add_rest("Fails");
            }
            // A spell may fizzle after a botched attempt to hinder it, so a botch is no ending.
            Metric::Fizzled if self.cell.estimate(&Metric::Stopped).is_none() => {
                self.add("Fizzles", metric, Success)?;
                self.add_rest("Goes off");
            }
            Metric::Success | Metric::Reached => self.add_extended_roll(metric)?,
            Metric::Win => {
                self.add("Win", metric, Success)?;
                self.add("Tie", &Metric::Tie, Partial)?;
                self.add("Lose", &Metric::Lose, Failure)?;
            }
            Metric::TurnsAtLeast(turns) => {
                self.add("Works", metric, Success)?;
                self.add("Botch", &Metric::Botch, Botch)?;
                self.add_rest(if *turns == 1 { "Fails" } else { "Falls short" });
            }
            Metric::Tier(_) => {
                self.add("Removed", metric, Success)?;
                self.add_failed_casts("Stays")?;
            }
            Metric::Stripped(..) | Metric::Clean | Metric::Collateral => self.add_strip(metric)?,
            _ => return None,
        }
        Some(())
    }

    fn add_plain_roll(&mut self, needed: u16) -> Option<()> {
        let reached = Metric::AtLeast(needed);
        if self.cell.inputs[Input::Hunger] > Some(0) {
            let messy = Metric::MessyCritical(needed);
            let without_mess = self.cell.number(&reached)? - self.cell.number(&messy)?;
            self.add_share("Succeeds", without_mess, Success);
            self.add("Messy critical", &messy, Partial)?;
            self.add("Bestial failure", &Metric::BestialFailure(needed), Botch)?;
            self.add_rest("Fails");
            return Some(());
        }
        self.add("Succeeds", &reached, Success)?;
        self.add("Botch", &Metric::Botch, Botch)?;
        if needed == 1 {
            return self.add("Fails", &Metric::Fail, Failure);
        }
        self.add("No successes", &Metric::Fail, Failure)?;
        self.add_share("Too few", self.share_left(), Partial);
        Some(())
    }

    fn add_extended_roll(&mut self, goal: &Metric) -> Option<()> {
        self.add("Done", goal, Success)?;
        self.add("Out of rolls", &Metric::OutOfRolls, Failure)?;
        self.add("Botch", &Metric::Botched, Botch)?;
        // An extended roll has this figure only if its points can run out.
        if self.cell.estimate(&Metric::OutOfResources).is_some() {
            self.add("Out of points", &Metric::OutOfResources, NoAttempt)?;
        }
        Some(())
    }

    /// Effects fall in order of strength, so any effect goes just as often as the likeliest does.
    fn add_strip(&mut self, goal: &Metric) -> Option<()> {
        if self.cell.terms?.shares_successes {
            return self.add_strip_of_shared_successes(goal);
        }
        let effects = &self.cell.context.situation.effects;
        let mut any_goes: f64 = 0.0;
        for (index, effect) in effects.iter().enumerate() {
            let metric = Metric::Stripped(index, effect.name.as_str().into());
            any_goes = any_goes.max(self.cell.number(&metric)?);
        }

        match goal {
            Metric::Clean => {
                self.add("Works", goal, Success)?;
                if let Some((name, _)) = likeliest_loss(self.cell) {
                    self.add(&format!("Removes {name}"), &Metric::Collateral, Botch)?;
                }
                self.add_share("Only some go", any_goes - self.share_so_far(), Partial);
            }
            Metric::Collateral => self.add("Removed", goal, Botch)?,
            _ => {
                self.add("Removed", goal, Success)?;
                let mut others = effects
                    .iter()
                    .filter(|effect| effect.name != goal.qualifier());
                let label = match (others.next(), others.next()) {
                    (Some(other), None) => format!("Only {} goes", other.name),
                    _ => "Only others go".into(),
                };
                self.add_share(&label, any_goes - self.share_so_far(), Partial);
            }
        }
        self.add_failed_casts(if effects.len() == 1 {
            "Stays"
        } else {
            "All stay"
        })
    }

    /// Where effects share the successes, no figure tells how often at least one of them goes.
    fn add_strip_of_shared_successes(&mut self, goal: &Metric) -> Option<()> {
        match goal {
            Metric::Clean => {
                self.add("Works", goal, Success)?;
                self.add("Removes what should stay", &Metric::Collateral, Botch)?;
                self.add_failed_casts("Falls short")
            }
            Metric::Collateral => {
                self.add("Removed", goal, Botch)?;
                self.add_failed_casts("Stays")
            }
            _ => {
                self.add("Removed", goal, Success)?;
                self.add_failed_casts("Stays")
            }
        }
    }

    /// A later cast can make up for a botch, so a botch is an ending only of a single cast.
    fn add_failed_casts(&mut self, label: &str) -> Option<()> {
        if self.cell.inputs[Input::Casts] <= Some(1) {
            self.add("Botch", &Metric::Botch, Botch)?;
        }
        self.add_rest(label);
        Some(())
    }

    /// Adds an ending that one metric measures, unless it cannot happen.
    fn add(&mut self, label: &str, metric: &Metric, tone: EndingTone) -> Option<()> {
        let estimate = self.cell.estimate(metric)?;
        let share = estimate.value?;
        if share > 0.0 || !estimate.is_certain {
            self.endings.push(Ending {
                label: label.into(),
                share,
                figure: whole_percent(estimate),
                tag: Some(figure_tag(metric, Some(share))),
                tone,
            });
        }
        Some(())
    }

    /// Adds an ending whose chance was worked out from several metrics.
    fn add_share(&mut self, label: &str, share: f64, tone: EndingTone) {
        if share > NEGLIGIBLE_CHANCE {
            self.endings.push(Ending {
                label: label.into(),
                share,
                figure: whole_percent(Estimate::chance(share)),
                tag: None,
                tone,
            });
        }
    }

    /// Adds all that no ending covers yet, as a failure.
    fn add_rest(&mut self, label: &str) {
        self.add_share(label, self.share_left(), Failure);
    }

    fn share_so_far(&self) -> f64 {
        self.endings.iter().map(|ending| ending.share).sum()
    }

    fn share_left(&self) -> f64 {
        1.0 - self.share_so_far()
    }

    fn finish(mut self) -> Vec<Ending> {
        if let [only] = self.endings.as_mut_slice()
            && only.tag.is_none()
        {
            only.figure = "100%".into();
        }
        self.endings.sort_by_key(|ending| ending.tone);
        self.endings
    }
}
