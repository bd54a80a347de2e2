//! The adapter from a file of claims to the measurements that `audit` and `tune` make.
//!
//! Each claim's `question` is a line, which the same parser reads as in the shells.

mod claim_line;
mod describe;
mod file;
mod measurement_reader;
mod table_claims;

pub use describe::describe_line;
pub use file::ClaimsFile;
