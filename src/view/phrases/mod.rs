//! The phrases that several views share, in the game's words.

mod circumstances;
mod effects;
mod headings;
mod payments;
mod rolls;
mod titles;

pub use circumstances::{
    describe_circumstances, describe_effects, describe_opposition, describe_strength,
    name_opposed_power,
};
pub use effects::{metric_label, name_effect, name_effect_group, strip_heading_aliases};
pub use headings::{alias_pool_headings, axis_heading, input_heading, metric_heading};
pub use payments::{describe_payment, describe_roll_and_payment};
pub use rolls::{
    describe_difficulty, describe_late_spend, describe_price, describe_price_with_suffix,
    describe_roll, describe_rolling_twice, describe_turn_rate, format_mean_time,
};
pub use titles::{
    describe_activity, describe_cells, describe_cells_and_rules, describe_setting,
    describe_shared_details, shared_inputs_as_rolled,
};
