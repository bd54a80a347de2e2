//! Showing one progress for a run whose parts each report a progress of their own.

use std::sync::{Arc, Mutex};

use crate::engine::{Progress, Runner};

/// Gives a runner for one part of a longer run. As the part goes from its start to its end, the
/// run's own progress advances by `amount`.
pub fn runner_for_part(runner: &Runner, amount: f64) -> Runner {
    let whole = runner.progress.clone();
    let reported_share = Mutex::new(0.0);
    let mut part = runner.clone();
    part.progress = Arc::new(Progress::with_listener(move |share| {
        if let Ok(mut reported_share) = reported_share.lock()
            && share > *reported_share
        {
            whole.advance((share - *reported_share) * amount);
            *reported_share = share;
        }
    }));
    part
}
