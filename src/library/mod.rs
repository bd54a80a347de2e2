//! The public face of the core. It is a promise, so it is kept small.

mod rulebook;
