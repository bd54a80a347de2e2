//! A key that may move, and how far each of its values is from the present one.

use crate::error::Result;
use crate::question::Vary;
use crate::rulebook::Rulebook;

pub struct Dial {
    pub vary: Vary,
    /// For each value. 0 is the rule in force, which is left as it is.
    pub steps: Vec<u32>,
    /// Whether only an answer that reads the key can tell its values apart.
    pub is_plain: bool,
}

impl Dial {
    /// Every value must make sense by itself, or else beside the first or last values of `all`.
    pub fn new(base: &Rulebook, vary: &Vary, all: &[Vary]) -> Result<Dial> {
        let path = vary.path();
        let steps = |place: usize| {
            let own = [vary.setting(place)];
            base.set_by("--vary", &own).map(|changed| base.steps_to(&changed, &path)).or_else(
                |alone| {
                    let beside = |end: fn(&Vary) -> usize| {
                        let others = all
                            .iter()
                            .filter(|other| *other != vary)
                            .map(|other| other.setting(end(other)));
                        base.set(&others.chain(own.clone()).collect::<Vec<_>>()).ok()
                    };
                    let changed = beside(|_| 0)
                        .or_else(|| beside(|other| other.values.len() - 1))
                        .ok_or(alone)?;
                    Ok(base.steps_to(&changed, &path))
                },
            )
        };
        let steps = (0..vary.values.len()).map(steps).collect::<Result<_>>()?;
        Ok(Dial { vary: vary.clone(), steps, is_plain: base.is_plain_key(&path) })
    }

    /// What one candidate changes, as `--set` writes it.
    pub fn settings(dials: &[Dial], places: &[usize]) -> Vec<String> {
        let moved = dials.iter().zip(places).filter(|(dial, place)| dial.steps[**place] > 0);
        moved.map(|(dial, &place)| dial.vary.setting(place)).collect()
    }
}
