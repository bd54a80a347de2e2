//! Claims and balance targets: what each measures, and what makes it hold.
//!
//! A claim has one *side* for each question that it names. A side is made of *measurements*, which
//! give a value for each cell. The claim holds if every value, or ratio of values, is within bounds.

mod bounds;
mod claim;
mod coverage;
pub mod keys;
mod measurement;
mod table_measurement;

pub use bounds::{BoundsScale, ClaimBounds};
pub use claim::{Claim, ClaimSide, ClaimVerdict, Claims};
pub use coverage::{QuestionCoverage, possible_metrics};
pub use measurement::{MeasuredCell, MeasuredValue, Measurement, MeasurementSource, SharedFight};
pub use table_measurement::TableMeasurement;
