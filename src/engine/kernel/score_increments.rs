//! What each face of a die does to a counter, which can move only by one at a time.

use crate::dice::{Die, FaceValues, Faces, Scoring};

/// One step of a counter: the faces that gain a success, and those that lose one.
#[derive(Clone, Copy)]
pub struct ScoreIncrement {
    pub gaining: Faces,
    pub losing: Faces,
}

/// The values of the faces as a series of steps, since a counter moves by one at a time. A face
/// that is worth 2 gains in the first two steps.
pub struct ScoreIncrements {
    pool_die: Vec<ScoreIncrement>,
    added_die: Vec<ScoreIncrement>,
    /// Whether each hit scores one, each 1 cancels one, and nothing else about a die matters.
    pub is_plain: bool,
}

impl ScoreIncrements {
    pub fn of(scoring: &Scoring) -> ScoreIncrements {
        ScoreIncrements {
            pool_die: increments_of(&scoring.pool_die),
            added_die: increments_of(&scoring.added_die),
            is_plain: has_plain_dice(scoring),
        }
    }

    #[inline(always)]
    pub fn for_die(&self, is_added: bool) -> &[ScoreIncrement] {
        if is_added {
            &self.added_die
        } else {
            &self.pool_die
        }
    }
}

fn has_plain_dice(scoring: &Scoring) -> bool {
    let hits = Faces::at_least(scoring.difficulty);
    let plain_die = Die {
        values: FaceValues::from_fn(|face| i8::from(hits.contains(face)) - i8::from(face == 1)),
        ones: Faces::ONE,
    };
    let needs_more_than_the_net = scoring.again.has_any()
        || scoring.needs_ones_counter()
        || scoring.counts_tens()
        || scoring.tens_cancel;
    scoring.hits == hits && scoring.pool_die == plain_die && !needs_more_than_the_net
}

fn increments_of(die: &Die) -> Vec<ScoreIncrement> {
    let mut increments = Vec::new();
    for size in 1.. {
        let gaining = Faces::matching(|face| die.values.get(face) >= size);
        let losing = Faces::matching(|face| die.values.get(face) <= -size);
        if !(gaining | losing).has_any() {
            break;
        }
        increments.push(ScoreIncrement { gaining, losing });
    }
    increments
}
