//! House rules that change what a roll does: shared successes, rebounding counters, points spent
//! after the roll, rolling twice, and resources of a designer's own.

mod brute_force;
mod counters;
mod fights;
mod own_resources;
mod strips;
mod unweavings;
mod wording;

/// The flags that make each point buy a success once the roll has been seen.
const SPEND_AFTER: &str =
    "--set spend.when=after --set spend.lowers-by=0 --set spend.adds-successes=1";
