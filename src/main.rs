//! The `spellodds` command.

fn main() -> std::process::ExitCode {
    spellodds::run(std::env::args_os())
}
