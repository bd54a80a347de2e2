//! What each character can do about one peril.

use crate::party::{Character, Verdict};
use crate::rulebook::{Action, Timing};

/// Why a choice has no odds, or not the ones asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark<'a> {
    NeedsCaster,
    NotRolled,
    /// The roster lacks this number.
    FillIn(&'a str),
}

/// One action of one character.
pub struct Choice<'a> {
    /// `None` for a character whose splat the rulebook doesn't cover.
    pub action: Option<&'a Action>,
    pub verdict: Verdict,
    /// When it can be done, for a counter.
    pub timing: Option<Timing>,
    /// When the spell must first be noticed, and the chance of that if the roster gives a pool.
    pub awareness: Option<(&'a str, Option<f64>)>,
    pub remark: Option<Remark<'a>>,
    /// Places among the cells: each spend that can be afforded, by each strength asked about.
    pub cells: Vec<usize>,
}

impl<'a> Choice<'a> {
    pub fn bare(action: Option<&'a Action>, verdict: impl Into<Verdict>) -> Choice<'a> {
        Choice {
            action,
            verdict: verdict.into(),
            timing: None,
            awareness: None,
            remark: None,
            cells: Vec::new(),
        }
    }
}

pub struct Advice<'a> {
    pub character: &'a Character,
    /// Best first.
    pub choices: Vec<Choice<'a>>,
}
