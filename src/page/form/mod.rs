//! The form that asks a question or a study, and the line that it comes to.

mod build;
mod convert_question;
mod dependent_args;
pub mod field;
mod flag_fields;
mod holding;
mod metric_menu;
mod modifier_fields;
mod number_fields;
mod offered;
mod opposed_spell;
mod other_rules;
mod probe;
mod prompt;
mod request;
mod state;
mod tabs;
#[cfg(test)]
pub mod tests;
mod time_limit;
pub mod values;

pub use convert_question::follow_ups;
pub use holding::HoldingForm;
pub use metric_menu::metric_menu;
pub use offered::FormPurpose;
pub use request::{Form, FormHandler, FormSource};
pub use state::FormState;
