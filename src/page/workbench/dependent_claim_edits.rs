//! What else must change in a file of claims when the question or a bound of one claim does.

use super::base_rulebook::rulebook_named_by;
use super::claim_summary::ClaimSummary;
use super::claims_form::ClaimsForm;
use super::file_editor::{FileEditor, stale_path_error};
use crate::command::{CommandLine, CommandName};
use crate::error::Result;
use crate::question::{Flag, Input, Question};
use crate::toml_tree::{Node, PathSegment, child_path, path_from_keys};

/// The name by which claims refer to the page's party.
const PARTY_FILE: &str = "party.csv";

impl FileEditor<'_> {
    /// Checks a claim's new question, and makes the rest of the claim fit it.
    pub fn fit_claim_to_question(&mut self, claim_path: &[PathSegment]) -> Result<()> {
        let tree = self.file.parse_tree()?;
        let claim = tree.get_path(claim_path).ok_or_else(stale_path_error)?;
        let Some(question) = claim.optional_text("question")? else {
            return Ok(());
        };
        let line = CommandLine::parse(&question);
        if let Ok(line) = &line
            && let CommandName::Question(kind) = line.command
        {
            Question::from_args(kind, &line.args)?;
        }
        self.update_roster_key(&tree)?;
        self.replace_unknown_metric(claim_path, claim, &question)?;
        if let Ok(line) = line {
            self.drop_flags_given_by_rows(claim_path, claim, line)?;
        }
        Ok(())
    }

    /// Adds the sign to a bound on a chance, since the form asks for those in percents.
    pub fn read_bound_as_percent(&mut self, path: &[PathSegment]) -> Result<()> {
        let tree = self.file.parse_tree()?;
        let (Some(claim), Some(bound)) = (tree.get_path(&path[..2]), tree.get_path(path)) else {
            return Ok(());
        };
        let typed = bound.as_written();
        let summary = ClaimSummary::of(claim, &tree, self.world);
        if summary.is_some_and(|summary| summary.is_in_percent) && typed.parse::<f64>().is_ok() {
            self.write(path, format!("{typed}%").into())?;
        }
        Ok(())
    }

    /// Has the file name a roster for just as long as one of its claims needs the party.
    fn update_roster_key(&mut self, tree: &Node) -> Result<()> {
        let needs_roster = tree.list_of("claim", Ok)?.into_iter().any(is_about_party);
        let has_roster = tree.get("roster").is_some();
        let roster_path = path_from_keys(&["roster"]);
        if needs_roster && !has_roster {
            self.write(&roster_path, PARTY_FILE.into())?;
        } else if has_roster && !needs_roster {
            self.delete(&roster_path)?;
        }
        Ok(())
    }

    /// Gives a claim its question's first metric, if the question does not have the claim's own.
    fn replace_unknown_metric(
        &mut self,
        claim_path: &[PathSegment],
        claim: &Node,
        question: &str,
    ) -> Result<()> {
        let form = ClaimsForm {
            rulebook: &rulebook_named_by(&self.file, self.world),
            tree: &self.file.parse_tree()?,
            world: self.world,
        };
        let choices = form.metric_choices(question);
        let metric = claim.optional_text("metric")?.unwrap_or_default();
        let is_known = choices.iter().any(|(name, _)| *name == metric);
        if !is_known && let Some((first_name, _)) = choices.first() {
            self.write(&child_path(claim_path, "metric"), first_name.into())?;
        }
        Ok(())
    }

    /// Takes out of a question what every `ACTION:POOL:SPEND` row of `order` or `each` gives.
    fn drop_flags_given_by_rows(
        &mut self,
        claim_path: &[PathSegment],
        claim: &Node,
        mut line: CommandLine,
    ) -> Result<()> {
        if line.command.question_kind().is_none() {
            return Ok(());
        }
        let mut rows = claim.list_of("order", Node::text).unwrap_or_default();
        rows.extend(claim.list_of("each", Node::text).unwrap_or_default());
        let Some(given_count) = rows.iter().map(|row| row.split(':').count()).min() else {
            return Ok(());
        };
        let row_flags = [Flag::Action, Input::Pool.into(), Input::Spend.into()];
        for flag in row_flags.into_iter().take(given_count) {
            line.args.remove(flag);
        }
        self.write(&child_path(claim_path, "question"), line.to_string().into())
    }
}

/// Tells whether a claim asks for `options` without naming a roster of its own.
fn is_about_party(claim: &Node) -> bool {
    for key in ["question", "relative-to"] {
        if let Ok(Some(question)) = claim.optional_text(key)
            && let Ok(line) = CommandLine::parse(&question)
            && line.command == CommandName::Options
            && !line.args.has(Flag::Roster)
        {
            return true;
        }
    }
    false
}
