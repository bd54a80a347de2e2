//! `encounter`: a whole fight, many times over or once in detail.

use std::path::{Path, PathBuf};

use super::context::RunContext;
use super::fight_comparison::{FightComparison, merge_swept_basis};
use super::output::{FiguresOutput, Suggestion};
use super::raw_args::RawArgs;
use super::sink::send_rows;
use super::world::World;
use crate::engine::MAX_TRIALS;
use crate::error::Result;
use crate::fight::{
    DEFAULT_RACE_TRIALS, Encounter, EncounterFile, FightSweep, TacticPlans, TacticRace,
};
use crate::question::{Flag, RulesChoice, Vary};
use crate::rulebook::{AnswerBasis, Note, Rulebook, Trace};
use crate::text::numbers::parse_count;
use crate::view;
use crate::view::encounter::{SweptKeys, best_tactics};

pub struct EncounterCommand {
    path: PathBuf,
    rules: RulesChoice,
    study: FightStudy,
}

/// What is to be found out about a fight.
enum FightStudy {
    /// Who wins it, and by how much.
    Results,
    /// What happened in the fight of this number.
    Log(u64),
    /// How it differs from the fight in this other file, at each value of any varied keys.
    Versus(PathBuf, Vec<Vary>),
    /// How it goes at each value of some keys.
    Sweep(Vec<Vary>),
    /// What this combatant should do.
    BestTactics(String),
}

impl EncounterCommand {
    pub fn parse(args: &RawArgs) -> Result<EncounterCommand> {
        args.check_exclusive(&[Flag::Log, Flag::Versus, Flag::BestTactics])?;
        args.check_exclusive(&[Flag::Log, Flag::Vary, Flag::BestTactics])?;
        args.check_exclusive(&[Flag::Log, Flag::Chart])?;
        let study =
            if let Some(number) = args.parse(Flag::Log, |text| parse_count(text, MAX_TRIALS))? {
                FightStudy::Log(number)
            } else if let Some(path) = args.path(Flag::Versus)? {
                FightStudy::Versus(path, args.varied_keys()?)
            } else if let Some(combatant) = args.get(Flag::BestTactics) {
                FightStudy::BestTactics(combatant.into())
            } else if args.has(Flag::Vary) {
                FightStudy::Sweep(args.varied_keys()?)
            } else {
                FightStudy::Results
            };
        Ok(EncounterCommand {
            path: args.require(Flag::File)?.into(),
            rules: RulesChoice::parse(args),
            study,
        })
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let (file, rulebook) = self.open(&self.path, context)?;
        match &self.study {
            FightStudy::Results => play(&file.set_up(&rulebook)?, context),
            FightStudy::Log(number) => log_one_fight(&file.set_up(&rulebook)?, *number, context),
            FightStudy::Versus(other, vary) => {
                let (other_file, other_rulebook) = self.open(other, context)?;
                FightComparison::of_files([file, other_file], [&rulebook, &other_rulebook])
                    .run(vary, context)
            }
            FightStudy::Sweep(vary) => {
                sweep(&FightSweep::new(&file, &rulebook, vary)?, vary, context)
            }
            FightStudy::BestTactics(combatant) => {
                race_tactics(&TacticPlans::new(&file, &rulebook, combatant)?, context)
            }
        }
    }

    /// Opens a fight's file, and the rules that the line or else the file gives it.
    fn open(&self, path: &Path, context: &mut RunContext) -> Result<(EncounterFile, Rulebook)> {
        let file = open_fight(context.world, path)?;
        let rulebook = self.rules.for_fight(context.world, &file)?;
        context.check_rulebook(&rulebook, &self.rules);
        Ok((file, rulebook))
    }
}

pub fn open_fight(world: &dyn World, path: &Path) -> Result<EncounterFile> {
    EncounterFile::parse(path, &world.read_text(path)?)
}

fn play(encounter: &Encounter, context: &mut RunContext) -> Result<FiguresOutput> {
    let runner = context.fight_runner(None)?;
    context.sink.open("encounter")?;
    let [results] = Encounter::play_each([encounter], &runner)?;
    context.write_records(view::encounter::records(encounter, &results))?;
    Ok(context.figures(&results.basis, || {
        view::encounter::document(encounter, &results)
    }))
}

fn log_one_fight(
    encounter: &Encounter,
    number: u64,
    context: &mut RunContext,
) -> Result<FiguresOutput> {
    let runner = context.fight_runner(None)?;
    context.sink.open("encounter-log")?;
    let seed = runner.settings.seed;
    let basis = AnswerBasis {
        trials: Some((1, 1)),
        ..encounter.basis(&runner.settings)
    };
    context.write_records(view::fight_log::records(encounter, seed, number))?;
    Ok(context.figures(&basis, || {
        view::fight_log::document(encounter, seed, number)
    }))
}

fn sweep(sweep: &FightSweep, vary: &[Vary], context: &mut RunContext) -> Result<FiguresOutput> {
    let runner = context.fight_runner(None)?;
    let combinations = Vary::count_combinations(vary);
    runner.settings.check_effort(combinations)?;
    let trials = Encounter::trial_count(&runner)?;
    context.sink.open("encounter")?;
    context.start_rows(&view::encounter::csv_columns(&["value"]))?;

    runner.progress.start(trials as f64 * combinations as f64);
    let mut verdicts = Vec::new();
    let mut first = None;
    let mut basis = None;
    for encounter in sweep.encounters() {
        let encounter = encounter?;
        let results = encounter.play(trials, &runner);
        if context.wants.rows {
            send_rows(
                context.sink,
                &[],
                view::encounter::csv_rows(&encounter, &results),
            )?;
        }
        verdicts.push(results.verdict());
        first.get_or_insert(encounter);
        merge_swept_basis(&mut basis, results.basis);
    }
    runner.progress.finish();

    let (first, mut basis) = first
        .zip(basis)
        .expect("every varied key has at least one value");
    let mut trace = Trace::new(false);
    sweep.note_varied_rules(&mut trace)?;
    basis.notes.extend(trace.notes);
    Ok(context.figures(&basis, || {
        view::encounter::sweep::document(&first, &SweptKeys::new(vary, &[sweep]), &verdicts, &basis)
    }))
}

fn race_tactics(plans: &TacticPlans, context: &mut RunContext) -> Result<FiguresOutput> {
    let runner = context.fight_runner(Some(DEFAULT_RACE_TRIALS))?;
    context.sink.open("best-tactics")?;
    let mut race = TacticRace::run(plans, &runner)?;
    let effort = best_tactics::describe_search_effort(plans, &race);
    race.basis.notes.insert(Note::Text(effort));
    context.write_records(best_tactics::records(plans, &race))?;

    let mut figures = context.figures(&race.basis, || best_tactics::document(plans, &race));
    // The first plan is the one in the file.
    let winner = race.finalists[0].plan;
    if winner != 0 {
        let tactics = plans
            .variants_in(winner)
            .map(|variant| variant.node.value.to_string());
        figures.suggestions.push(Suggestion::Tactics {
            combatant: plans.encounter.combatants[plans.combatant].name.clone(),
            description: best_tactics::describe_tactics(plans, winner),
            tactics: tactics.collect(),
        });
    }
    Ok(figures)
}
