//! The form of a file of claims, which offers the metrics and actions that each claim's question has.

use indexmap::{IndexMap, IndexSet};

use super::claim_summary::ClaimSummary;
use super::field_text::{ROW_COLUMNS, format_node};
use super::key_context::KeyContext;
use super::key_edits::KeyEdit;
use super::outline_builder::FormCustomizer;
use super::outline_types::{OutlineField, OutlineGroup};
use crate::command::claims::describe_line;
use crate::command::{CommandLine, CommandName, open_unchanged_rulebook};
use crate::fight::{EncounterFile, FightMetric, FightMetricKind};
use crate::page::form::field::{FormField, Widget};
use crate::page::form::metric_menu;
use crate::page::form::values::FieldValue;
use crate::page::world::PageWorld;
use crate::question::{Flag, Input, Kind};
use crate::render::number::format_plain;
use crate::rulebook::Rulebook;
use crate::rulebook::keys::KeyShape;
use crate::study::table_study::TableMetric;
use crate::text::keyword_enum::Word;
use crate::toml_tree::{Node, PathSegment, Value};
use crate::view::encounter::figure_name;

/// The heading that the rarer fields of a claim are folded under.
const RARE_FIELDS_HEADING: &str = "More ways to put it";

/// Customizes the form of a file of claims.
pub struct ClaimsForm<'a> {
    /// The rulebook that the file names.
    pub rulebook: &'a Rulebook,
    /// The whole file.
    pub tree: &'a Node,
    pub world: &'a PageWorld,
}

/// What a claim is about.
enum ClaimSubject {
    Question(CommandLine),
    /// A fight, with its metrics. There are none if it cannot be read.
    Fight(Vec<FightMetric>),
}

impl FormCustomizer for ClaimsForm<'_> {
    fn needs_contents_when_shut(&self, context: &KeyContext) -> bool {
        context.path.len() == 1
    }

    fn customize_field(
        &self,
        context: &KeyContext,
        mut entry: OutlineField,
    ) -> Option<OutlineField> {
        if context.path.len() == 1 {
            // Of the keys at the top of the file, only this one is shown.
            return (context.key() == "rules").then_some(entry);
        }
        let is_relevant = self.customize_claim_field(context, context.parent?, &mut entry);
        if !is_relevant && !context.is_set() {
            return None;
        }
        let is_common = match context.key() {
            "says" | "question" | "metric" | "combatant" | "spell" | "buy" | "at-least"
            | "at-most" => true,
            "order" | "each" => context.is_set(),
            _ => false,
        };
        entry.field.section = if is_common { "" } else { RARE_FIELDS_HEADING };
        Some(entry)
    }

    fn customize_group(
        &self,
        context: &KeyContext,
        mut group: OutlineGroup,
    ) -> Option<OutlineGroup> {
        match (context.path, context.node) {
            ([_claims], _) => {
                let add_button = |label: &str, template: &str| {
                    context.button(
                        label,
                        KeyEdit::Add {
                            name: template.into(),
                        },
                    )
                };
                group.buttons = vec![add_button("Add a claim about one figure", "figure")];
                if self.rulebook.actions.len() > 1 {
                    group
                        .buttons
                        .push(add_button("Add an order of actions", "order"));
                }
                group.is_open = true;
            }
            ([_claims, PathSegment::Index(index)], Some(claim)) => {
                let text = context.child_text("says").or_else(|| {
                    let summary = ClaimSummary::of(claim, self.tree, self.world)?;
                    Some(summary.text)
                });
                let text = text.as_deref().unwrap_or("An unfinished claim");
                group.title = format!("{}. {text}", index + 1);
            }
            _ => {}
        }
        Some(group)
    }
}

impl ClaimsForm<'_> {
    /// Adjusts one field of a claim, and tells whether its key makes sense for that claim.
    fn customize_claim_field(
        &self,
        context: &KeyContext,
        claim: &KeyContext,
        entry: &mut OutlineField,
    ) -> bool {
        let question = claim.child_text("question").unwrap_or_default();
        let key = context.key();
        match key {
            "question" | "relative-to" => {
                entry.field.widget = Widget::Question;
                entry.description = if context.is_set() {
                    describe_line(entry.text(), self.rulebook)
                } else {
                    "None".into()
                };
                key == "question" || !claim.has_child("order")
            }
            "metric" => {
                entry.set_choices(context, self.metric_choices(&question));
                true
            }
            "combatant" | "spell" => {
                let ClaimSubject::Fight(metrics) = self.subject_of(&question) else {
                    return false;
                };
                let names = names_in_metrics(&metrics, key);
                entry.set_choices(context, names.into_iter().map(|name| (name, name)));
                true
            }
            "order" | "each" => {
                let ClaimSubject::Question(line) = self.subject_of(&question) else {
                    return false;
                };
                self.show_as_rows(context, entry, &line);
                let rival_key = if key == "order" { "each" } else { "order" };
                let lists_actions = line.command.question_kind().is_some();
                let has_choices = !lists_actions || !self.rulebook.actions.is_empty();
                has_choices && !claim.has_child(rival_key)
            }
            "buy" => {
                CommandLine::parse(&question).is_ok_and(|line| line.command == CommandName::Xp)
            }
            "spend" => match self.subject_of(&question) {
                ClaimSubject::Question(line) => line.command.question_kind().is_none(),
                ClaimSubject::Fight(_) => false,
            },
            "per" => matches!(self.subject_of(&question), ClaimSubject::Question(_)),
            "at-least" | "at-most" | "about" | "within" => {
                self.customize_bound(context, claim, entry);
                true
            }
            _ => true,
        }
    }

    /// Says what unit a bound is in, and shows one on a chance as a percentage.
    fn customize_bound(&self, context: &KeyContext, claim: &KeyContext, entry: &mut OutlineField) {
        let summary = claim
            .node
            .and_then(|claim| ClaimSummary::of(claim, self.tree, self.world));
        if claim.has_child("order") {
            entry.field.label += " (times the next one's figure, where 1 allows a tie)";
        } else if claim.has_child("relative-to") {
            entry.field.label += " (times the other question's figure)";
        } else if summary.is_some_and(|summary| summary.is_in_percent) {
            entry.field.label += " (in %)";
            if let Some(bound) = context.node
                && !matches!(bound.value, Value::Text(_))
                && let Ok(chance @ 0.0..=1.0) = bound.number()
            {
                entry.value = FieldValue::Text(format_plain(100.0 * chance) + "%");
            }
        }
    }

    /// A question that does not parse is taken for a plain roll.
    fn subject_of(&self, question: &str) -> ClaimSubject {
        let plain_roll = CommandLine::new(CommandName::Question(Kind::Roll));
        let line = CommandLine::parse(question).unwrap_or(plain_roll);
        if line.command == CommandName::Encounter {
            ClaimSubject::Fight(self.fight_metrics(&line).unwrap_or_default())
        } else {
            ClaimSubject::Question(line)
        }
    }

    fn fight_metrics(&self, line: &CommandLine) -> Option<Vec<FightMetric>> {
        let file = self.world.state.files.get(line.args.get(Flag::File)?)?;
        let fight = EncounterFile::parse(file.name.as_ref(), &file.text).ok()?;
        let encounter = fight.set_up(self.rulebook).ok()?;
        Some(encounter.metrics())
    }

    /// Lists the name and the label of each metric that a claim's question has.
    pub fn metric_choices(&self, question: &str) -> Vec<(String, String)> {
        let line = match self.subject_of(question) {
            ClaimSubject::Question(line) => line,
            ClaimSubject::Fight(metrics) => return fight_metric_choices(&metrics),
        };
        let rules_name = line.args.get(Flag::Rules);
        let line_rulebook =
            rules_name.and_then(|name| open_unchanged_rulebook(self.world, name).ok());
        let choice_of = |metric: &TableMetric| (metric.word().into(), metric.label().into());
        if line.command == CommandName::Xp {
            return TableMetric::OF_BUYS.iter().map(choice_of).collect();
        }
        if line.args.has(Flag::Threats) {
            return TableMetric::OF_COVERAGE.iter().map(choice_of).collect();
        }
        metric_menu(
            line.command.question_kind(),
            &line.args,
            line_rulebook.as_ref().unwrap_or(self.rulebook),
            &self.world.exact,
        )
    }

    /// Shows `order` or `each` as rows: of actions for a question, and otherwise of characters.
    fn show_as_rows(&self, context: &KeyContext, entry: &mut OutlineField, line: &CommandLine) {
        let mut columns = match line.command.question_kind() {
            Some(kind) => self.action_columns(kind),
            None => vec![self.character_column()],
        };
        let part_count = columns.len();
        if line.args.get(Input::Pool.into()).is_some() {
            columns.truncate(1);
        }

        let items = context.node.and_then(|node| node.items().ok());
        let mut rows = Vec::new();
        for item in items.unwrap_or_default() {
            let item_text = format_node(item, KeyShape::Text);
            let cells = item_text.splitn(part_count, ':').map(String::from);
            let column_names = ROW_COLUMNS.into_iter().map(String::from);
            rows.push(column_names.zip(cells).collect());
        }
        entry.value = FieldValue::Rows(rows);
        entry.field.widget = Widget::Rows {
            columns,
            add_label: "Add one",
        };
    }

    fn action_columns(&self, kind: Kind) -> Vec<FormField> {
        let actions: Vec<_> = self
            .rulebook
            .actions
            .iter()
            .filter(|action| action.rules_for(kind).is_some())
            .collect();
        let first_id = actions.first().map_or("", |action| &action.id);
        let menu = Widget::choice(actions.iter().map(|action| (&action.id, &action.label)));
        let [action_column, pool_column, spend_column] = ROW_COLUMNS;
        vec![
            FormField::new(action_column, "Action", menu).with_default(first_id),
            FormField::new(pool_column, "Dice, as in 5 or 3-6", Widget::plain_text())
                .with_default("5"),
            FormField::new(spend_column, "Spend", Widget::plain_text()),
        ]
    }

    fn character_column(&self) -> FormField {
        let party = &self.world.state.party;
        let names: Vec<&String> = party
            .iter()
            .filter_map(|record| record.get("name"))
            .collect();
        let first_name = names.first().map_or("", |name| name.as_str());
        let menu = Widget::choice(names.iter().map(|name| (name, name)));
        FormField::new(ROW_COLUMNS[0], "Character", menu).with_default(first_name)
    }
}

/// Lists the spells that a fight's metrics are about if `key` is `spell`, and otherwise the combatants.
fn names_in_metrics<'a>(metrics: &'a [FightMetric], key: &str) -> IndexSet<&'a String> {
    if key == "spell" {
        metrics
            .iter()
            .filter_map(|metric| metric.spell.as_ref())
            .collect()
    } else {
        metrics
            .iter()
            .filter_map(|metric| metric.combatant.as_ref())
            .collect()
    }
}

/// Lists each name once: first who wins, then the rest about the whole fight, and then the others.
fn fight_metric_choices(metrics: &[FightMetric]) -> Vec<(String, String)> {
    let (overall, specific): (Vec<_>, Vec<_>) = metrics
        .iter()
        .partition(|metric| is_about_whole_fight(metric));
    let wins = overall
        .iter()
        .filter(|metric| matches!(metric.kind, FightMetricKind::Wins(_)));
    let mut choices = IndexMap::new();
    for metric in wins.chain(&overall).chain(&specific) {
        let (name, label) = fight_metric_choice(metric);
        choices.insert(name, label);
    }
    choices.into_iter().collect()
}

fn is_about_whole_fight(metric: &FightMetric) -> bool {
    metric.combatant.is_none() && metric.spell.is_none()
}

fn fight_metric_choice(metric: &FightMetric) -> (String, String) {
    let figure = figure_name(metric);
    let qualifier = &metric.qualifier;
    if qualifier.is_empty() {
        return (metric.name.into(), figure);
    }
    let label = if is_about_whole_fight(metric) {
        format!("{figure}: {qualifier}")
    } else if matches!(metric.kind, FightMetricKind::Uptime(_)) {
        format!("An effect is up after: {figure}")
    } else {
        figure
    };
    (format!("{}[{qualifier}]", metric.name), label)
}
