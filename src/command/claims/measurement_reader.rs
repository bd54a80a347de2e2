//! Turning a claim's lines into measurements, with each rulebook, roster and fight opened once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::claim_line::{ClaimLine, given_twice_error};
use crate::command::line::CommandLine;
use crate::command::name::CommandName;
use crate::command::world::World;
use crate::engine::Runner;
use crate::error::{Diagnostic, Result};
use crate::fight::{EncounterFile, FightMetric};
use crate::mechanic::Metric;
use crate::party::Roster;
use crate::question::{Axis, Flag, Input, MAX_CELLS, MetricName, Question, RulesChoice, Threat};
use crate::rulebook::{AnswerBasis, Note, Rulebook};
use crate::study::claims::{
    ClaimSide, Measurement, MeasurementSource, QuestionCoverage, SharedFight, possible_metrics,
};
use crate::study::options::PartyOptions;
use crate::study::{Cell, Sweep};
use crate::text::phrase::format_thousands;

/// Reads the lines of one file of claims.
pub struct MeasurementReader<'a> {
    pub world: &'a dyn World,
    pub runner: &'a Runner,
    /// The folder of the claims, from which their paths start.
    pub folder: &'a Path,
    /// The `--set`s of the command, which apply to every line that names no rulebook of its own.
    overrides: &'a [String],
    /// The rulebook that the command or the file names, with those overrides.
    pub main_rulebook: Option<Arc<Rulebook>>,
    /// The roster that the file names.
    pub roster_name: Option<String>,
    /// The list of threats that the file names.
    pub threats_name: Option<String>,
    pub basis: AnswerBasis,
    /// The built-in rulebooks that lines fell back on, by name.
    pub default_rulebooks: BTreeMap<String, Rulebook>,
    named_rulebooks: BTreeMap<String, Arc<Rulebook>>,
    /// The key is the roster's path, and the name of the rulebook that it was read under.
    rosters: BTreeMap<(PathBuf, String), Arc<Roster>>,
    /// The key is the line.
    fights: BTreeMap<String, Arc<SharedFight>>,
    cells_so_far: usize,
}

/// The rulebook of one line.
pub struct LineRules {
    pub rulebook: Arc<Rulebook>,
    /// The line's own `--set`s, if it follows the file's rulebook and so moves when that is tuned.
    pub own_overrides: Option<Vec<String>>,
}

impl<'a> MeasurementReader<'a> {
    pub fn new(
        world: &'a dyn World,
        runner: &'a Runner,
        folder: &'a Path,
        overrides: &'a [String],
    ) -> MeasurementReader<'a> {
        MeasurementReader {
            world,
            runner,
            folder,
            overrides,
            main_rulebook: None,
            roster_name: None,
            threats_name: None,
            basis: AnswerBasis::new(&runner.settings),
            default_rulebooks: BTreeMap::new(),
            named_rulebooks: BTreeMap::new(),
            rosters: BTreeMap::new(),
            fights: BTreeMap::new(),
            cells_so_far: 0,
        }
    }

    pub fn read(&mut self, line: ClaimLine) -> Result<ClaimSide> {
        let parsed = line.parse()?;
        let side = match parsed.command {
            CommandName::Question(_) => self.read_question(parsed, line)?,
            CommandName::Options if line.is_about_a_list(&parsed) => {
                self.read_table(parsed, line)?
            }
            CommandName::Xp => self.read_table(parsed, line)?,
            CommandName::Options => self.read_party(parsed, line)?,
            CommandName::Encounter => self.read_fight(&parsed, line)?,
            other => {
                return Err(line.key.error(format_args!(
                    "a claim cannot be about {other}. Begin it with a question such as counter, or with options, xp or encounter"
                )));
            }
        };
        self.cells_so_far += side.cell_count;
        if self.cells_so_far > MAX_CELLS {
            return Err(line.key.error(format_args!(
                "the claims cover more than the limit of {} cells. Narrow them",
                format_thousands(MAX_CELLS as u64)
            )));
        }
        self.runner.settings.check_effort(self.cells_so_far)?;
        Ok(side)
    }

    /// A line's own `--rules` comes first, then the file's rulebook, and then `default`.
    ///
    /// The rules in force have no say, so that a file means the same wherever it is opened.
    pub fn rules_for(
        &mut self,
        choice: &RulesChoice,
        default: impl FnOnce() -> Result<Rulebook>,
    ) -> Result<LineRules> {
        let mut rulebook = match (&choice.name, &self.main_rulebook) {
            (Some(name), _) => self.named_rulebook(name)?,
            (None, Some(main)) => main.clone(),
            (None, None) => {
                let default = default()?;
                let first_met = self
                    .default_rulebooks
                    .entry(default.name.clone())
                    .or_insert(default);
                Arc::new(first_met.with_overrides(self.overrides)?)
            }
        };
        if !choice.overrides.is_empty() {
            rulebook = Arc::new(rulebook.with_overrides(&choice.overrides)?);
        }
        let own_overrides = choice.name.is_none().then(|| choice.overrides.clone());
        Ok(LineRules {
            rulebook,
            own_overrides,
        })
    }

    fn named_rulebook(&mut self, name: &str) -> Result<Arc<Rulebook>> {
        if let Some(rulebook) = self.named_rulebooks.get(name) {
            return Ok(rulebook.clone());
        }
        let found = Rulebook::open(name, self.folder, &|path| self.world.import(path))?;
        let rulebook = Arc::new(found.map_err(Diagnostic::input)?);
        self.named_rulebooks.insert(name.into(), rulebook.clone());
        Ok(rulebook)
    }

    /// Takes in the rules that a line rests on, and its notes on input that changes nothing.
    pub fn merge_basis(&mut self, basis: AnswerBasis) {
        for note in &basis.notes {
            if matches!(
                note,
                Note::Unused(_)
                    | Note::UnusedModifier(_)
                    | Note::UnusedInFight { .. }
                    | Note::NoLevel(_)
            ) {
                self.basis.notes.insert(note.clone());
            }
        }
        self.basis.merge_citations(basis);
    }

    fn read_question(&mut self, mut parsed: CommandLine, line: ClaimLine) -> Result<ClaimSide> {
        line.refuse_keys(&["spend", "combatant", "spell", "buy"], "one question")?;
        if let Some(entry) = line.entry {
            // An entry is ACTION[:POOL[:SPEND]].
            let text = entry.text()?;
            let flags = [Flag::Action, Input::Pool.into(), Input::Spend.into()];
            for (flag, value) in flags.into_iter().zip(text.splitn(3, ':')) {
                if parsed.args.has(flag) {
                    return Err(given_twice_error(flag, entry));
                }
                parsed.args.push(flag, value.trim());
            }
        }
        let question =
            Question::from_command_line(&parsed).map_err(|error| error.at(line.innermost_key()))?;
        let question = question.with_threshold_for(line.metric_name);
        let default = || Ok(Rulebook::default_for(&question.situation)?);
        let rules = self
            .rules_for(&question.rules, default)
            .map_err(|error| error.at(line.key))?;
        let coverage = self
            .question_coverage(&rules.rulebook, &question, line.metric_name)
            .map_err(|error| error.at(line.innermost_key()))?;
        let metric = line.metric(&coverage.metrics)?;

        let mut name = None;
        if line.entry.is_some()
            && let Some(id) = &question.situation.action
        {
            let label = rules.rulebook.action(id).map_or(id, |action| &action.label);
            name = Some(label.clone());
        }
        let mut measurements = Vec::new();
        for question in split_by_action(&question, &rules.rulebook) {
            measurements.push(Measurement {
                rulebook: rules.rulebook.clone(),
                own_overrides: rules.own_overrides.clone(),
                source: MeasurementSource::Question(question, metric.clone()),
                is_per_point: line.is_per_point(),
            });
        }
        Ok(side_of(name, measurements, &metric, coverage))
    }

    fn question_coverage(
        &mut self,
        rulebook: &Rulebook,
        question: &Question,
        metric_name: &MetricName,
    ) -> Result<QuestionCoverage> {
        match Sweep::plan(rulebook, question, self.runner, false) {
            Ok(Sweep {
                summary,
                cell_count,
                swept,
                basis,
                ..
            }) => {
                self.merge_basis(basis);
                Ok(QuestionCoverage {
                    metrics: summary.metrics,
                    cell_count,
                    swept,
                })
            }
            // A claim about what the rules forbid is no mistake. It fails.
            Err(error) if error.is_refusal() => {
                self.basis.cite(rulebook);
                Ok(QuestionCoverage::of_forbidden(
                    rulebook,
                    question,
                    metric_name,
                ))
            }
            Err(error) => Err(error),
        }
    }

    fn read_party(&mut self, mut parsed: CommandLine, line: ClaimLine) -> Result<ClaimSide> {
        line.refuse_keys(&["combatant", "spell", "buy"], "a roster")?;
        let own_roster = parsed.args.get(Flag::Roster).map(String::from);
        parsed.args.remove(Flag::Roster);
        let mut threat = Threat::from_command_line(&parsed).map_err(|error| error.at(line.key))?;
        threat.question = threat.question.with_threshold_for(line.metric_name);
        if let Some(entry) = line.entry {
            if !threat.who.is_empty() {
                return Err(given_twice_error(Flag::Who, entry));
            }
            threat.who = vec![entry.text()?];
        }
        let Some(roster_name) = own_roster.or(self.roster_name.clone()) else {
            return Err(line
                .key
                .error("name the party: add roster = \"party.csv\" at the top of the file"));
        };
        let default = || Ok(Rulebook::default_for_threat(&threat));
        let rules = self
            .rules_for(&threat.question.rules, default)
            .map_err(|error| error.at(line.key))?;
        let roster = self.roster(self.folder.join(roster_name), &rules.rulebook)?;
        let coverage = self
            .party_coverage(&rules.rulebook, &roster, &threat, line.metric_name)
            .map_err(|error| error.at(line.innermost_key()))?;
        let metric = line.metric(&coverage.metrics)?;
        let max_spend = line
            .claim
            .optional("spend", |key| key.integer(Input::Spend.range()))?;

        let measurement = Measurement {
            rulebook: rules.rulebook,
            own_overrides: rules.own_overrides,
            source: MeasurementSource::Party {
                threat: Threat {
                    max_spend,
                    ..threat
                },
                roster,
                metric: metric.clone(),
                max_spend: max_spend.unwrap_or(u16::MAX),
            },
            is_per_point: line.is_per_point(),
        };
        Ok(side_of(None, vec![measurement], &metric, coverage))
    }

    fn party_coverage(
        &mut self,
        rulebook: &Rulebook,
        roster: &Roster,
        threat: &Threat,
        metric_name: &MetricName,
    ) -> Result<QuestionCoverage> {
        let runner = self.runner.single_threaded_exact();
        let options = match PartyOptions::against(rulebook, roster, threat, &runner, false) {
            Ok(options) => options,
            Err(error) if error.is_refusal() => {
                self.basis.cite(rulebook);
                return Ok(QuestionCoverage::of_forbidden(
                    rulebook,
                    &threat.question,
                    metric_name,
                ));
            }
            Err(error) => return Err(error),
        };
        let figures = options.cells.iter().flat_map(Cell::figures);
        let mut metrics: IndexSet<Metric> = figures.map(|figure| figure.metric.clone()).collect();
        let nobody_can_roll = metrics.is_empty();
        let mut cells = 0;
        let mut swept = IndexSet::new();
        for (threat, characters) in &options.threats {
            cells += threat.question.cell_count() * characters.len();
            swept.extend(threat.question.swept_inputs());
            if nobody_can_roll {
                metrics.extend(possible_metrics(
                    rulebook,
                    &threat.question.situation,
                    metric_name,
                ));
            }
        }
        let mut basis = AnswerBasis::new(&self.runner.settings);
        basis.notes = options.basis.notes.clone();
        basis.add_trace(rulebook, &options.trace);
        self.merge_basis(basis);
        Ok(QuestionCoverage {
            metrics,
            cell_count: cells,
            swept: swept.into_iter().map(Axis::Number).collect(),
        })
    }

    pub fn roster(&mut self, path: PathBuf, rulebook: &Rulebook) -> Result<Arc<Roster>> {
        let key = (path.clone(), rulebook.name.clone());
        if let Some(roster) = self.rosters.get(&key) {
            return Ok(roster.clone());
        }
        let roster = self.world.roster(&path, std::slice::from_ref(rulebook))?;
        for text in roster.note.iter().chain(&roster.warnings) {
            self.basis.notes.insert(Note::Text(text.clone()));
        }
        self.rosters.insert(key, roster.clone());
        Ok(roster)
    }

    fn read_fight(&mut self, parsed: &CommandLine, line: ClaimLine) -> Result<ClaimSide> {
        line.refuse_keys(&["spend", "per", "order", "each", "buy"], "a fight")?;
        parsed
            .check_only(&[Flag::File, Flag::Rules, Flag::Set])
            .map_err(|error| error.at(line.key))?;
        let text = line.key.text()?;
        if let Some(fight) = self.fights.get(&text) {
            return fight_side(fight.clone(), line);
        }

        let world = self.world;
        let path = self
            .folder
            .join(parsed.args.get(Flag::File).unwrap_or_default());
        let Some(fight_text) = world.import(&path)? else {
            return Err(line.key.error(format_args!(
                "there is no fight file {}. Check its name and folder",
                path.display()
            )));
        };
        let file = EncounterFile::parse(&path, &fight_text)?;
        let default = || file.rulebook(&|path| world.import(path));
        let rules = self
            .rules_for(&RulesChoice::parse(&parsed.args), default)
            .map_err(|error| error.at(line.key))?;
        let encounter = match file.set_up(&rules.rulebook) {
            Ok(encounter) => encounter,
            Err(error) if error.is_refusal() => {
                self.basis.cite(&rules.rulebook);
                return Ok(forbidden_fight_side(
                    rules.rulebook,
                    &error,
                    line.metric_name,
                ));
            }
            Err(error) => return Err(error),
        };
        self.merge_basis(encounter.basis(&self.runner.settings));
        let fight = Arc::new(SharedFight {
            encounter,
            results: OnceLock::new(),
        });
        self.fights.insert(text, fight.clone());
        fight_side(fight, line)
    }
}

fn side_of(
    name: Option<String>,
    measurements: Vec<Measurement>,
    metric: &Metric,
    coverage: QuestionCoverage,
) -> ClaimSide {
    ClaimSide {
        name,
        measurements,
        metric_columns: (metric.name().into(), metric.qualifier().into()),
        is_chance: metric.is_chance(),
        swept: coverage.swept,
        cell_count: coverage.cell_count,
    }
}

fn fight_side(fight: Arc<SharedFight>, line: ClaimLine) -> Result<ClaimSide> {
    let metric_key = line.claim.require("metric")?;
    let combatant = line.claim.optional_text("combatant")?;
    let spell = line.claim.optional_text("spell")?;
    let metrics = fight.encounter.metrics();
    let index = FightMetric::find_index(&metrics, line.metric_name, [combatant, spell])
        .map_err(|reason| metric_key.error(reason))?;
    let metric = &metrics[index];
    let measurement = Measurement {
        rulebook: fight.encounter.book.clone().into(),
        own_overrides: None,
        source: MeasurementSource::Fight(fight, index),
        is_per_point: false,
    };
    Ok(ClaimSide {
        name: None,
        measurements: vec![measurement],
        swept: Vec::new(),
        cell_count: 1,
        metric_columns: (metric.name.into(), metric.qualifier.clone()),
        is_chance: metric.kind.is_chance(),
    })
}

/// Makes the side of a claim about a fight that `refusal` does not let be played.
fn forbidden_fight_side(
    rulebook: Arc<Rulebook>,
    refusal: &Diagnostic,
    metric_name: &MetricName,
) -> ClaimSide {
    let source = MeasurementSource::ForbiddenFight(refusal.without_location());
    ClaimSide {
        name: None,
        measurements: vec![Measurement {
            rulebook,
            own_overrides: None,
            source,
            is_per_point: false,
        }],
        swept: Vec::new(),
        cell_count: 1,
        metric_columns: (
            metric_name.name.clone(),
            metric_name.qualifier.clone().unwrap_or_default(),
        ),
        is_chance: false,
    }
}

/// Splits a question that lists its actions into one for each, so that tuning can tell which keys
/// each depends on. The cells keep their order.
fn split_by_action(question: &Question, rulebook: &Rulebook) -> Vec<Question> {
    let whole = vec![question.clone()];
    let Some(typed) = &question.situation.action else {
        return whole;
    };
    if rulebook.action(typed).is_some() || !question.vary.is_empty() {
        return whole;
    }
    let mut ids = IndexSet::new();
    for name in typed.split(',') {
        let Some(action) = rulebook.action(name.trim()) else {
            return whole;
        };
        ids.insert(action.id.as_str());
    }
    ids.into_iter()
        .map(|id| question.clone().action(id))
        .collect()
}
