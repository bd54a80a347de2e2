//! The answer of `compare` for one question: two rulebooks side by side.
//!
//! The first rulebook is the base, and the second is the variant.

mod changes;
mod csv;
mod document;

pub use changes::{
    SIDE_NAMES, base_variant_and_change, change_axis_label, change_table_cell,
    describe_before_and_after, format_before_and_after,
};
pub use csv::{FIGURE_COLUMN_COUNT, csv_columns, csv_rows};
pub use document::{default_compared_metrics, document};
