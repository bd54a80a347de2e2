//! `tune`: the smallest house rule that meets a file of claims.

use super::audit::AuditCommand;
use super::claims::ClaimsFile;
use super::context::RunContext;
use super::output::{FiguresOutput, Status, TuningResult};
use super::raw_args::RawArgs;
use crate::engine::Engine;
use crate::error::{Audience, Result};
use crate::question::{Flag, Vary};
use crate::rulebook::{Note, Rulebook};
use crate::study::claims::Claim;
use crate::study::tune::Tuning;
use crate::text::numbers::parse_whole;
use crate::toml_tree::{Node, path_from_keys};
use crate::view;

const DEFAULT_SHOWN_CANDIDATES: u16 = 5;

pub struct TuneCommand {
    claims: AuditCommand,
    vary: Vec<Vary>,
    /// How many candidates to show.
    top: u16,
}

impl TuneCommand {
    pub fn parse(args: &RawArgs) -> Result<TuneCommand> {
        let top = args.parse(Flag::Top, |text| parse_whole(text, &(1..=100)))?;
        Ok(TuneCommand {
            claims: AuditCommand::parse(args)?,
            vary: args.varied_keys()?,
            top: top.unwrap_or(DEFAULT_SHOWN_CANDIDATES),
        })
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let runner = context.quiet_runner()?;
        let runner = runner.with_engine(Engine::Exact, runner.settings.effort);
        let world = context.world;
        let file = ClaimsFile::open(world, &self.claims.path)?;
        let claims = file.read(&self.claims.rules, world, &runner)?;
        let rulebook_path = claims.rulebook_path.clone();
        let base = Tuning::base_rulebook(&claims, &self.vary, &self.claims.rules.overrides)?;
        for vary in &self.vary {
            check_values(vary, &base)?;
        }
        context.sink.open("tune")?;

        // A claim about a fight is checked by reading the file again under a candidate's rules.
        let read_under = |candidate: &[String]| {
            let mut rules = self.claims.rules.clone();
            rules.overrides.extend_from_slice(candidate);
            file.read(&rules, world, &runner)
        };
        let mut search = Tuning::search(
            claims,
            base,
            &self.vary,
            self.top.into(),
            &read_under,
            &runner,
        )?;
        if context
            .engine_flags
            .engine
            .is_some_and(|engine| engine != Engine::Exact)
        {
            search.basis.notes.insert(Note::Unused(Flag::Engine));
        }
        if !search.claims.iter().any(Claim::is_about_a_fight) {
            for flag in context.engine_flags.rolling_flags() {
                search.basis.notes.insert(Note::Unused(flag));
            }
        }
        // The page lists these keys to be ticked.
        if context.world.audience() == Audience::Terminal
            && let Some(flags) = view::tune::suggested_vary_flags(&search)
        {
            let hint = format!("Adding {flags} would make a first search");
            search.basis.notes.insert(Note::Text(hint));
        }

        context.write_records(view::tune::records(&search))?;
        let mut figures = context.figures(&search.basis, || view::tune::document(&search));
        let tuning = TuningResult {
            search,
            rulebook_path,
        };
        figures.status = Status::met_if(tuning.winner().is_some());
        figures.tuning = Some(tuning);
        Ok(figures)
    }
}

/// Refuses a value that its key can never have, which the search would pass over in silence.
///
/// A value may be valid only beside another key's, so it is held to nothing but its own key's range.
fn check_values(vary: &Vary, base: &Rulebook) -> Result<()> {
    let path = vary.path();
    let Some(key) = base.key_at(&path) else {
        return Ok(());
    };
    // A path that only leads into the key, such as one entry of a cost, has another range.
    if key.paths().all(|whole| whole.len() != path.len()) {
        return Ok(());
    }
    for index in 0..vary.values.len() {
        let setting = Node::from_override("--vary", &vary.override_at(index))?;
        if let Some(value) = setting.get_path(&path_from_keys(&path)) {
            key.spec.read(value, base.resources)?;
        }
    }
    Ok(())
}
