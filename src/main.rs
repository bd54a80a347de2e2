//! The `spellodds` command.

fn main() {}
