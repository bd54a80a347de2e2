//! `options --threats` and `xp`: who covers a list of threats, and what experience should buy.

use std::path::{Path, PathBuf};

use super::chart_flags::parse_metric;
use super::context::RunContext;
use super::output::FiguresOutput;
use super::raw_args::RawArgs;
use super::sink::Notice;
use super::world::World;
use crate::engine::Engine;
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, Input, InputError, MetricName, RulesChoice, Threat, Vary};
use crate::rulebook::{Note, Rulebook, RulebookVariants, Trace};
use crate::study::coverage::{CoverageSetting, CoverageTerms, ThreatSource};
use crate::study::experience::{BuyRequest, MAX_XP};
use crate::study::options::MAX_RULEBOOKS_PER_ROSTER;
use crate::study::progress_parts::runner_for_part;
use crate::study::table_study::{TableMetric, TableStudy};
use crate::text::names::same_name;
use crate::text::numbers::parse_whole;
use crate::view::threats;

/// What `--threats` takes for the table's own list or else the rulebook's, and for the foes' sheets.
pub const USUAL_THREATS: &str = "usual";
const THREATS_OF_FOES: &str = "foes";

/// The flags that a line about a list of threats takes, besides those of `xp` alone.
pub const LIST_FLAGS: &[Flag] = &[
    Flag::Roster,
    Flag::Threats,
    Flag::Who,
    Flag::With,
    Flag::Number(Input::Spend),
];

pub struct ThreatsCommand {
    pub rules: RulesChoice,
    pub roster: Option<PathBuf>,
    pub threats: Option<PathBuf>,
    /// Who is asked about and on what terms. Its roster and threats are filled in as it runs.
    pub setting: CoverageSetting,
    /// What `xp` asks for. It is `None` for `options`.
    pub buys: Option<BuyRequest>,
    vary: Vec<Vary>,
    /// The figure to compare, which only `compare` lets a line choose.
    metric: Option<TableMetric>,
}

impl ThreatsCommand {
    /// Tells whether a line of `options` is about a list of threats, and not about one.
    pub fn is_about_a_list(args: &RawArgs) -> bool {
        args.has(Flag::Threats) || args.has(Input::Spend.into())
    }

    pub fn parse_options(args: &RawArgs) -> Result<ThreatsCommand> {
        if !args.has(Flag::Threats) {
            return Err(Diagnostic::input_for(|audience| {
                format!(
                    "{} caps what anyone spends against a list, so it goes with {}. Against one \
                     threat every spend is shown, so leave it out",
                    audience.name(Input::Spend),
                    audience.name(Flag::Threats)
                )
            }));
        }
        for (flag, _) in args.iter() {
            if Threat::FLAGS.contains(&flag) && !LIST_FLAGS.contains(&flag) {
                return Err(InputError::Clash(Flag::Threats, flag).into());
            }
        }
        ThreatsCommand::parse(args, None)
    }

    pub fn parse_xp(args: &RawArgs) -> Result<ThreatsCommand> {
        let request = BuyRequest {
            budget: args.parse(Flag::Xp, |text| parse_whole(text, &(0..=MAX_XP)))?,
            only: args.get(Flag::Buy).map(String::from),
        };
        ThreatsCommand::parse(args, Some(request))
    }

    fn parse(args: &RawArgs, buys: Option<BuyRequest>) -> Result<ThreatsCommand> {
        let parse_spend = |text: &str| parse_whole(text, &Input::Spend.range());
        let mut command = ThreatsCommand {
            rules: RulesChoice::parse(args),
            roster: args.path(Flag::Roster)?,
            threats: args.path(Flag::Threats)?,
            setting: CoverageSetting {
                roster: None,
                who: args.all(Flag::Who).map(String::from).collect(),
                threats: ThreatSource::Rulebook,
                terms: CoverageTerms {
                    max_spend: args.parse(Input::Spend.into(), parse_spend)?,
                    with: args.all(Flag::With).map(String::from).collect(),
                },
            },
            buys,
            vary: args.varied_keys()?,
            metric: None,
        };
        if let Some(name) = parse_metric(args)? {
            command.metric =
                Some(TableMetric::select(&name, command.metrics()).map_err(MetricName::error)?);
        }
        Ok(command)
    }

    pub fn metrics(&self) -> &'static [TableMetric] {
        if self.buys.is_some() {
            TableMetric::OF_BUYS
        } else {
            TableMetric::OF_COVERAGE
        }
    }

    pub fn run(&self, context: &mut RunContext) -> Result<FiguresOutput> {
        let world = context.world;
        // The party and the list choose the game, where the line and the table do not.
        let games = match self.rules.name {
            Some(_) => vec![
                self.rules
                    .resolve(world, || unreachable!("the line names its rules"))?,
            ],
            None => world.rules_in_force()?.games(),
        };
        let setting = self.open_setting(&games, context)?;
        let rulebook = self
            .rules
            .resolve(world, || Ok(setting.best_game(&games)))?;
        context.check_rulebook(&rulebook, &self.rules);
        self.answer(None, &rulebook, &setting, context)
    }

    /// Puts the question to `base`, and then to each variant of `rulebook`.
    pub fn compare(
        &self,
        base: &Rulebook,
        rulebook: &Rulebook,
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let setting = self.open_setting(&[base.clone(), rulebook.clone()], context)?;
        self.answer(Some(base), rulebook, &setting, context)
    }

    fn open_setting(
        &self,
        rulebooks: &[Rulebook],
        context: &mut RunContext,
    ) -> Result<CoverageSetting> {
        let mut setting = self.setting.clone();
        setting.roster = context.find_roster(self.roster.as_deref(), rulebooks)?;
        let path = self.threats.as_deref().unwrap_or(USUAL_THREATS.as_ref());
        setting.threats = open_threats(context.world, Path::new(""), path)?;
        if matches!(setting.threats, ThreatSource::Rulebook)
            && let Some(list) = context.world.table_threats()?
        {
            setting.threats = ThreatSource::List(list);
        }
        if setting.roster.is_none() {
            if matches!(setting.threats, ThreatSource::Foes) {
                return Err(InputError::Missing(Flag::Roster).into());
            }
            let note = "These are the rulebook's typical characters, and not a party of your own.";
            context.sink.notify(Notice::Note(note.into()));
        }
        Ok(setting)
    }

    fn answer(
        &self,
        base: Option<&Rulebook>,
        rulebook: &Rulebook,
        setting: &CoverageSetting,
        context: &mut RunContext,
    ) -> Result<FiguresOutput> {
        let variants = RulebookVariants::new(rulebook, &self.vary, MAX_RULEBOOKS_PER_ROSTER)?;
        let mut rulebooks: Vec<Rulebook> = base.into_iter().cloned().collect();
        for variant in variants.iter() {
            rulebooks.push(variant?.into_owned());
        }
        let runner = context.quiet_runner()?;
        let runner = runner.with_engine(Engine::Exact, runner.settings.effort);
        let mut studies = Vec::new();
        runner.progress.start(rulebooks.len() as f64);
        for rulebook in &rulebooks {
            studies.push(TableStudy::evaluate(
                rulebook,
                setting,
                self.buys.as_ref(),
                &runner_for_part(&runner, 1.0),
                rulebooks.len(),
            )?);
        }
        runner.progress.finish();
        let unknown_buys: Option<Vec<String>> = studies
            .iter()
            .map(TableStudy::describe_unknown_buy)
            .collect();
        if let Some(reason) = unknown_buys.and_then(|mut reasons| reasons.pop()) {
            return Err(InputError::BadValue(Flag::Buy, reason).into());
        }

        let mut basis = studies[0].context().basis(&runner);
        for study in &studies[1..] {
            let more = study.context().basis(&runner);
            basis.notes.extend(more.notes.iter().cloned());
            basis.merge_citations(more);
        }
        let mut trace = Trace::new(false);
        variants.note_values(&mut trace)?;
        basis.notes.extend(trace.notes);
        basis.explains = context.explain;
        if context
            .engine_flags
            .engine
            .is_some_and(|engine| engine != Engine::Exact)
        {
            basis.notes.insert(Note::Unused(Flag::Engine));
        }
        basis.notes.extend(
            context
                .engine_flags
                .rolling_flags()
                .into_iter()
                .map(Note::Unused),
        );

        let is_comparison = base.is_some();
        context.sink.open(match self.buys {
            _ if is_comparison => "compare",
            Some(_) => "xp",
            None => "options",
        })?;
        if is_comparison {
            context.write_records(threats::comparison_records(&studies))?;
        } else if context.wants.rows {
            context.write_records(threats::study_records(&studies, &runner)?)?;
        }

        let mut figures = context.figures(&basis, || match studies.as_slice() {
            [TableStudy::Coverage(coverage)] => threats::coverage_document(coverage, &basis),
            [TableStudy::Buys(advice)] => threats::buys_document(advice, &basis),
            _ => threats::side_by_side_document(&studies, is_comparison, self.metric, &basis),
        });
        if context.wants.summary {
            figures.summary = match studies.as_slice() {
                [TableStudy::Coverage(coverage)] => {
                    Some(threats::coverage_summary(coverage, &basis))
                }
                [TableStudy::Buys(advice)] => Some(threats::buys_summary(advice, &basis)),
                _ => None,
            };
        }
        Ok(figures)
    }
}

/// Opens what `--threats` names, from `folder`. A file wins over a word of the same name.
pub fn open_threats(world: &dyn World, folder: &Path, name: &Path) -> Result<ThreatSource> {
    let path = folder.join(name);
    let is_word = |word: &str| same_name(&name.to_string_lossy(), word) && !world.has_file(&path);
    if is_word(USUAL_THREATS) {
        Ok(ThreatSource::Rulebook)
    } else if is_word(THREATS_OF_FOES) {
        Ok(ThreatSource::Foes)
    } else {
        Ok(ThreatSource::List(world.threats(&path)?))
    }
}
