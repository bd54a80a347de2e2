//! Times spellodds beside plain loops, and ends with a table of the ratios found in this run.

mod cases;
mod fights;
mod generator;
mod options;
mod plain_loops;
mod threats;
mod timer;
mod tuning;
#[allow(dead_code, reason = "the benchmark only draws from it")]
#[path = "../../src/engine/kernel/xoshiro_lanes.rs"]
mod xoshiro_lanes;

use timer::BenchTimer;

fn main() -> Result<(), spellodds::Error> {
    let mut timer = BenchTimer::from_args();
    let cases = cases::all_cases()?;
    for case in &cases {
        case.time(&mut timer);
    }
    generator::time(&mut timer);
    fights::time(&mut timer);
    options::time(&mut timer);
    threats::time(&mut timer);
    tuning::time(&mut timer);

    cases::print_summary(&cases, &timer);
    generator::print_summary(&timer);
    fights::print_summary(&timer);
    options::print_summary(&timer);
    threats::print_summary(&timer);
    tuning::print_summary(&timer);
    Ok(())
}
