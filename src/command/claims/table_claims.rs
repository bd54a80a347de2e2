//! Reading the line of a claim about coverage, or about what experience buys.

use super::claim_line::{ClaimLine, given_twice_error};
use super::measurement_reader::MeasurementReader;
use crate::command::line::CommandLine;
use crate::command::name::CommandName;
use crate::command::threats::{LIST_FLAGS, ThreatsCommand, USUAL_THREATS, open_threats};
use crate::error::{Diagnostic, Result};
use crate::question::{Flag, Input};
use crate::rulebook::{Note, Rulebook};
use crate::study::claims::{ClaimSide, Measurement, MeasurementSource, TableMeasurement};
use crate::study::table_study::{TableMetric, TableStudy, WHOLE_PARTY};
use crate::text::keyword_enum::Word;
use crate::text::names::same_name;

impl MeasurementReader<'_> {
    pub fn read_table(&mut self, mut parsed: CommandLine, line: ClaimLine) -> Result<ClaimSide> {
        let at_line = |error: Diagnostic| error.at(line.key);
        let is_about_buys = parsed.command == CommandName::Xp;
        line.refuse_keys(&["combatant", "spell", "per"], "a list of threats")?;
        if !is_about_buys {
            line.refuse_keys(&["buy"], "coverage")?;
        }
        self.add_keys_to_line(&mut parsed, line)?;
        let command = if is_about_buys {
            ThreatsCommand::parse_xp(&parsed.args)
        } else {
            ThreatsCommand::parse_options(&parsed.args)
        };
        let command = command.map_err(at_line)?;
        let own_flags = &[Flag::Rules, Flag::Set, Flag::Xp, Flag::Buy];
        parsed
            .check_only(&[LIST_FLAGS, own_flags].concat())
            .map_err(at_line)?;
        let metric_key = line.claim.require("metric")?;
        let metric = TableMetric::select(line.metric_name, command.metrics())
            .map_err(|reason| metric_key.error(format!("check the name: {reason}")))?;

        let mut table = TableMeasurement {
            setting: command.setting,
            buys: command.buys,
            metric,
            is_of_party: false,
        };
        let who = &mut table.setting.who;
        if !is_about_buys && who.iter().any(|name| same_name(name, WHOLE_PARTY)) {
            table.is_of_party = true;
            who.retain(|name| !same_name(name, WHOLE_PARTY));
        }
        if let Some(path) = &command.threats {
            table.setting.threats = open_threats(self.world, self.folder, path)?;
        }

        // The party helps to choose the game, and is then read with that game's names.
        let roster_path = command.roster.map(|path| self.folder.join(path));
        let world = self.world;
        let default = || {
            let games: Vec<Rulebook> = Rulebook::games().cloned().collect();
            let mut setting = table.setting.clone();
            if let Some(path) = &roster_path {
                setting.roster = Some(world.roster(path, &games)?);
            }
            Ok(setting.best_game(&games))
        };
        let rules = self.rules_for(&command.rules, default).map_err(at_line)?;
        if let Some(path) = roster_path {
            table.setting.roster = Some(self.roster(path, &rules.rulebook)?);
        }

        Ok(ClaimSide {
            name: None,
            cell_count: self.check_table(&table, &rules.rulebook, line)?,
            swept: Vec::new(),
            metric_columns: (
                metric.word().into(),
                parsed.args.get(Flag::Buy).unwrap_or_default().into(),
            ),
            is_chance: metric != TableMetric::Xp,
            measurements: vec![Measurement {
                rulebook: rules.rulebook,
                own_overrides: rules.own_overrides,
                source: MeasurementSource::Table(table),
                is_per_point: false,
            }],
        })
    }

    /// Gives a line what the claim and the file say, where it has none of its own.
    fn add_keys_to_line(&self, parsed: &mut CommandLine, line: ClaimLine) -> Result<()> {
        let args = &mut parsed.args;
        if let Some(entry) = line.entry {
            if args.has(Flag::Who) {
                return Err(given_twice_error(Flag::Who, entry));
            }
            args.push(Flag::Who, entry.text()?);
        }
        if let Some(key) = line.claim.get("buy") {
            // The line of `relative-to` may be about another buy.
            if args.has(Flag::Buy) && line.key.key == "question" {
                return Err(given_twice_error(Flag::Buy, key));
            }
            args.set_default(Flag::Buy, key.text()?);
        }
        if let Some(key) = line.claim.get("spend") {
            let spend: u16 = key.integer(Input::Spend.range())?;
            args.set_default(Input::Spend.into(), spend.to_string());
        }
        if let Some(name) = &self.roster_name {
            args.set_default(Flag::Roster, name);
        }
        args.set_default(
            Flag::Threats,
            self.threats_name.as_deref().unwrap_or(USUAL_THREATS),
        );
        Ok(())
    }

    /// Works the figures out once, to find bad input and the rules that they rest on. Gives how
    /// many there are.
    fn check_table(
        &mut self,
        table: &TableMeasurement,
        rulebook: &Rulebook,
        line: ClaimLine,
    ) -> Result<usize> {
        let runner = self.runner.without_progress();
        let study = TableStudy::evaluate(rulebook, &table.setting, table.buys.as_ref(), &runner, 1)
            .map_err(|error| error.at(line.innermost_key()))?;
        if let Some(reason) = study.describe_unknown_buy() {
            let key = line.claim.get("buy").filter(|_| line.key.key == "question");
            return Err(key.unwrap_or(line.key).error(reason));
        }
        let basis = study.context().basis(&runner);
        let notes = basis
            .notes
            .iter()
            .filter(|note| matches!(note, Note::Text(_)));
        self.basis.notes.extend(notes.cloned());
        self.merge_basis(basis);
        Ok(table.pick(&study).len())
    }
}
