//! A handle that keeps its threads and its cache from one question to the next.

use std::fmt;

use super::party::Briefing;
use super::results::{Results, RowCollector};
use super::threats::{Coverage, Experience};
use super::workspace::{LibraryWorld, Workspace};
use super::writeup::Writeup;
use crate::command::{self, CommandLine, CommandName, Invocation};
use crate::engine::{Progress, Runner, Settings};
use crate::error::Error;
use crate::party::Roster;
use crate::question::{Flag, Question, Threat};
use crate::rulebook::Rulebook;
use crate::study::Answer;
use crate::study::coverage::PartyCoverage;
use crate::study::experience::{BuyRequest, XpAdvice};
use crate::study::options::PartyOptions;

/// Answers questions with one choice of [`Settings`]. Clones share the threads and the cache.
///
/// Wherever `rules` is `None`, a question goes to the built-in rulebook that the command line would
/// choose. A `--rules` or `--set` in a question's own line has the last word.
#[derive(Clone)]
pub struct Calculator(Runner);

impl fmt::Debug for Calculator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Calculator").field(&self.0.settings).finish()
    }
}

impl Calculator {
    /// Starts the threads, if the settings ask for any.
    pub fn new(settings: &Settings) -> Result<Calculator, Error> {
        Ok(Calculator(Runner::new(
            settings.clone(),
            Progress::default(),
        )?))
    }

    /// Runs any line that the command line takes. Its own engine flags overrule the settings.
    ///
    /// ```
    /// use spellodds::{Calculator, Engine, Settings, Workspace};
    ///
    /// let calculator = Calculator::new(&Settings::default().engine(Engine::Exact))?;
    /// let workspace = Workspace::default().file("house.toml", "extends = 'v20'\ndice.again = 10");
    /// let results = calculator.run("compare v20 house.toml roll --pool 6", &workspace)?;
    ///
    /// let mut rows = results.rows().iter();
    /// let mean = rows.find(|row| row.text("metric") == Some("mean")).unwrap();
    /// assert!(mean.number("difference").unwrap() > 0.0);
    /// # Ok::<(), spellodds::Error>(())
    /// ```
    pub fn run(&self, line: &str, workspace: &Workspace) -> Result<Results, Error> {
        self.run_in(&CommandLine::parse(line)?, &self.world(workspace))
    }

    /// Answers every cell. Cells that the rules forbid are marked, unless all of them are.
    pub fn answer(&self, question: &Question, rules: Option<&Rulebook>) -> Result<Answer, Error> {
        let workspace = Workspace::with_rules(rules);
        Ok(question.answer_in(&self.world(&workspace), &self.0)?)
    }

    /// Finds who can answer a threat, as `options` does.
    pub fn options(
        &self,
        threat: &Threat,
        roster: &Roster,
        rules: Option<&Rulebook>,
    ) -> Result<Briefing, Error> {
        let workspace = Workspace::with_rules(rules);
        let rulebook = threat
            .question
            .rules
            .for_threat(&self.world(&workspace), threat)?;
        let mut options = PartyOptions::against(&rulebook, roster, threat, &self.0, true)?;
        options.weigh(&self.0);
        Ok(Briefing::new(&options))
    }

    /// Finds how much of the workspace's threats its party stops, as `options --threats` does.
    ///
    /// The rulebook's own threats and typical characters stand in for any that it lacks.
    ///
    /// ```
    /// use spellodds::{Calculator, Roster, Settings, ThreatList, Workspace};
    ///
    /// let roster = Roster::parse("party", "name,splat,arete,traits\nAdept,Mage,3,Mind 2", None)?;
    /// let threats = ThreatList::parse("threats", "power,successes\nMind 3,1\nForces 2,1")?;
    /// let workspace = Workspace::default().roster(roster).threats(threats);
    /// let calculator = Calculator::new(&Settings::default())?;
    ///
    /// assert_eq!(calculator.coverage(&workspace)?.gaps, ["Forces 2 (1 success)"]);
    /// assert_eq!(calculator.experience(&workspace, Some(10))?.best_sets[0].buys, ["Forces 1"]);
    /// # Ok::<(), spellodds::Error>(())
    /// ```
    pub fn coverage(&self, workspace: &Workspace) -> Result<Coverage, Error> {
        let (setting, rulebook) = workspace.coverage_setting();
        let coverage = PartyCoverage::evaluate(&rulebook, &setting, &self.0, 1)?;
        Ok(Coverage::new(&coverage, &self.0))
    }

    /// Ranks the next buys of the same characters, as `xp` does. Given a sum of up to 100, it also
    /// finds each one's best set.
    pub fn experience(&self, workspace: &Workspace, xp: Option<u16>) -> Result<Experience, Error> {
        let (setting, rulebook) = workspace.coverage_setting();
        let request = BuyRequest {
            budget: xp,
            only: None,
        };
        let advice = XpAdvice::evaluate(&rulebook, &setting, &request, &self.0, 1)?;
        Ok(Experience::new(&advice, &self.0))
    }

    /// Checks the text of a claims file, as `audit` does, and says whether every claim holds.
    ///
    /// `name` and `import` are as for [`Rulebook::parse`].
    pub fn audit(
        &self,
        name: &str,
        text: &str,
        import: impl Fn(&str) -> Option<String>,
    ) -> Result<(bool, Writeup), Error> {
        let results = self.run_on_file(CommandName::Audit, name, text, &import)?;
        Ok((results.is_met(), results.into_writeup()))
    }

    /// Plays the text of a fight, as `encounter` does. A fight is simulated whatever the engine.
    ///
    /// `name` and `import` are as for [`Rulebook::parse`].
    pub fn encounter(
        &self,
        name: &str,
        text: &str,
        import: impl Fn(&str) -> Option<String>,
    ) -> Result<Writeup, Error> {
        let results = self.run_on_file(CommandName::Encounter, name, text, &import)?;
        Ok(results.into_writeup())
    }

    /// Makes the files of `report`, each a name and its bytes. `None` covers both built-in games.
    pub fn report(
        &self,
        rules: Option<&Rulebook>,
        roster: Option<&Roster>,
    ) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let mut workspace = Workspace::with_rules(rules);
        if let Some(roster) = roster {
            workspace = workspace.roster(roster.clone());
        }
        let line = CommandLine::new(CommandName::Report);
        Ok(self.run_in(&line, &self.world(&workspace))?.into_files())
    }

    fn world<'a>(&'a self, workspace: &'a Workspace) -> LibraryWorld<'a> {
        LibraryWorld {
            workspace,
            import: &|_| None,
            runner: &self.0,
        }
    }

    fn run_on_file(
        &self,
        command: CommandName,
        name: &str,
        text: &str,
        import: &dyn Fn(&str) -> Option<String>,
    ) -> Result<Results, Error> {
        let workspace = Workspace::default().file(name, text);
        let mut line = CommandLine::new(command);
        line.args.push(Flag::File, name);
        self.run_in(
            &line,
            &LibraryWorld {
                import,
                ..self.world(&workspace)
            },
        )
    }

    fn run_in(&self, line: &CommandLine, world: &LibraryWorld) -> Result<Results, Error> {
        let invocation = Invocation::parse(line)?;
        let mut collector = RowCollector::default();
        let output = command::run(&invocation, world, &mut collector)?;
        for flag in invocation.output.file_flags() {
            let warning = format!(
                "--{} has no effect: the library writes no files.",
                flag.name()
            );
            collector.warnings.push(warning);
        }
        if line.args.has(Flag::Threads) {
            let warning = "--threads has no effect: a calculator keeps its own threads.";
            collector.warnings.push(warning.into());
        }
        Ok(Results::new(output, collector, &invocation.output))
    }
}
