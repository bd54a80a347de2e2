//! Reading a file of claims and balance targets.

use std::path::{Path, PathBuf};

use super::claim_line::ClaimLine;
use super::describe::describe_claim;
use super::measurement_reader::MeasurementReader;
use crate::command::choose_rules::open_rulebook;
use crate::command::world::World;
use crate::engine::Runner;
use crate::error::{Audience, Diagnostic, Result};
use crate::mechanic::Metric;
use crate::question::{MetricName, RulesChoice};
use crate::rulebook::{Note, Rulebook};
use crate::study::claims::keys::{CLAIM, CLAIMS, PerUnit};
use crate::study::claims::{BoundsScale, Claim, ClaimBounds, ClaimSide, Claims, MeasurementSource};
use crate::text::file::folder_of;
use crate::toml_tree::Node;

/// A file of claims that has been parsed as TOML. It can be read under any rules.
pub struct ClaimsFile {
    path: PathBuf,
    root: Node,
}

impl ClaimsFile {
    pub fn open(world: &dyn World, path: &Path) -> Result<ClaimsFile> {
        ClaimsFile::parse(path, &world.read_text(path)?)
    }

    pub fn parse(path: &Path, text: &str) -> Result<ClaimsFile> {
        let root = Node::parse(&path.display().to_string(), text)?;
        root.check_keys(&CLAIMS.child_names())?;
        Ok(ClaimsFile {
            path: path.into(),
            root,
        })
    }

    /// Checks every claim's question, and works none out. `rules` overrule the file's own rulebook.
    pub fn read(&self, rules: &RulesChoice, world: &dyn World, runner: &Runner) -> Result<Claims> {
        let folder = folder_of(&self.path);
        let mut reader = MeasurementReader::new(world, runner, folder, &rules.overrides);
        let mut rulebook_path = None;
        if let Some((rulebook, path)) = self.main_rulebook(rules, world)? {
            reader.main_rulebook = Some(rulebook.with_overrides(&rules.overrides)?.into());
            rulebook_path = Some(path);
        }
        reader.roster_name = self.root.optional_text("roster")?;
        reader.threats_name = self.root.optional_text("threats")?;

        let mut claims = Vec::new();
        for claim in self.root.list_of("claim", Ok)? {
            claims.push(read_claim(claim, &mut reader, world.audience())?);
        }
        if claims.is_empty() {
            let error = Diagnostic::input_for(|audience| {
                let message = audience.choose(
                    "there is no [[claim]] in this file. `spellodds example claims` prints a starter",
                    "there is no claim in this file. Add one",
                );
                message.into()
            });
            return Err(error.at(&self.root));
        }
        if let Some(key) = self.root.get("roster")
            && !claims.iter().any(is_about_a_party)
        {
            let note = format!(
                "`{}` changes nothing here, as no question begins with options or xp",
                key.key
            );
            reader.basis.notes.insert(Note::Text(note));
        }
        if self.root.get("threats").is_some() && !claims.iter().any(is_about_a_list) {
            let note = "`threats` changes nothing here, as no claim is about coverage or xp";
            reader.basis.notes.insert(Note::Text(note.into()));
        }
        Ok(Claims {
            all: claims,
            rulebook_path,
            main_rulebook: reader.main_rulebook,
            default_rulebooks: reader.default_rulebooks.into_values().collect(),
            basis: reader.basis,
        })
    }

    /// Opens the rulebook of every claim that names none of its own, and gives its name or path.
    fn main_rulebook(
        &self,
        rules: &RulesChoice,
        world: &dyn World,
    ) -> Result<Option<(Rulebook, PathBuf)>> {
        if let Some(name) = &rules.name {
            return Ok(Some((open_rulebook(world, name)?, name.into())));
        }
        let Some(key) = self.root.get("rules") else {
            return Ok(None);
        };
        let folder = folder_of(&self.path);
        let rulebook = Rulebook::open_named_by(key, folder, &|path| world.import(path))?;
        Ok(Some((rulebook, folder.join(key.text()?))))
    }
}

fn is_about_a_party(claim: &Claim) -> bool {
    claim.measurements().any(|measurement| {
        matches!(
            measurement.source,
            MeasurementSource::Party { .. } | MeasurementSource::Table(_)
        )
    })
}

fn is_about_a_list(claim: &Claim) -> bool {
    claim
        .measurements()
        .any(|measurement| matches!(measurement.source, MeasurementSource::Table(_)))
}

fn read_claim(claim: &Node, reader: &mut MeasurementReader, audience: Audience) -> Result<Claim> {
    claim.check_keys(&CLAIM.child_names())?;
    let question = claim.require("question")?;
    let metric_key = claim.require("metric")?;
    let metric_name: MetricName = metric_key
        .text()?
        .parse()
        .map_err(|error: Diagnostic| error.at(metric_key))?;
    let per = claim.optional("per", Node::word::<PerUnit>)?;
    let is_order = claim.get("order").is_some();
    let relative_to = claim.get("relative-to");

    let line = |key, entry| ClaimLine {
        claim,
        key,
        entry,
        metric_name: &metric_name,
    };
    let mut lines: Vec<ClaimLine> = match listed_entries(claim)? {
        Some(entries) => entries
            .iter()
            .map(|entry| line(question, Some(entry)))
            .collect(),
        None => vec![line(question, None)],
    };
    let count = lines.len();
    let mut reference_side = None;
    if let Some(key) = relative_to {
        reference_side = Some(lines.len());
        lines.push(line(key, None));
    }
    // Each comparison is a side, and the side that it is measured against, if any.
    let comparisons: Vec<(usize, Option<usize>)> = if is_order {
        (1..count).map(|next| (next - 1, Some(next))).collect()
    } else {
        (0..count).map(|side| (side, reference_side)).collect()
    };

    let mut sides = Vec::new();
    for &line in &lines {
        sides.push(reader.read(line)?);
    }
    for &(side, other) in &comparisons {
        if let Some(other) = other {
            check_cell_counts(&sides[side], &sides[other], &lines[other], is_order)?;
        }
    }

    let scale = if is_order {
        BoundsScale::Order
    } else if metric_name.matches(&Metric::MeanMargin) {
        BoundsScale::Margin
    } else if relative_to.is_some() || !sides[0].is_chance {
        BoundsScale::Amount
    } else if per.is_some() {
        BoundsScale::ChancePerPoint
    } else {
        BoundsScale::Chance
    };
    let bounds = ClaimBounds::read(claim, scale)?;
    let text = match (claim.optional_text("says")?, audience) {
        (Some(says), _) => says,
        (None, Audience::Terminal) => format!("{}: {}", question.text()?, metric_key.text()?),
        (None, Audience::Page) => describe_claim(claim, &sides[0], &bounds),
    };
    Ok(Claim {
        text,
        bounds,
        sides,
        comparisons,
        is_order,
    })
}

/// Gives the entries of a claim's `order` or `each`, if it has either.
fn listed_entries(claim: &Node) -> Result<Option<&[Node]>> {
    let order = claim.get("order");
    let each = claim.get("each");
    if order.is_some()
        && let Some(other) = each.or(claim.get("relative-to"))
    {
        return Err(other.key_error(format_args!(
            "`order` cannot go with `{}`. Make two claims",
            other.key
        )));
    }
    let Some(list) = order.or(each) else {
        return Ok(None);
    };
    let entries = list.items()?;
    let fewest = if order.is_some() { 2 } else { 1 };
    if entries.len() < fewest {
        return Err(
            list.error("list them in brackets, each in quotes, as in [\"mage:3\", \"sorcerer:5\"]")
        );
    }
    Ok(Some(entries))
}

/// Refuses two sides whose cells cannot be paired. A side of one cell pairs with every other.
fn check_cell_counts(
    side: &ClaimSide,
    other: &ClaimSide,
    other_line: &ClaimLine,
    is_order: bool,
) -> Result<()> {
    let can_pair = other.cell_count == 1
        || other.cell_count == side.cell_count
        || (is_order && side.cell_count == 1);
    if can_pair {
        return Ok(());
    }
    let first = if is_order {
        "the one before it"
    } else {
        "`question`"
    };
    Err(other_line.innermost_key().error(format_args!(
        "this must have one cell, or as many as {first}"
    )))
}
