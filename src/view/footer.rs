//! The small print: which rules, engine, trials and seed made the figures, and on what assumptions.

use indexmap::IndexSet;

use super::explanation::describe_step;
use super::notes::describe_note;
use crate::engine::Engine;
use crate::render::Document;
use crate::rulebook::{AnswerBasis, CitedRules};
use crate::text::phrase::{format_count, format_list, format_thousands};

const EXPLANATION_LEAD: &str = "How it came about:";

/// Builds all the small print that goes under an answer in the terminal or a file.
pub fn footer_document(basis: &AnswerBasis) -> Document {
    let mut lines = note_lines(basis);
    let mut caption = source_caption(basis);
    let has_minor_rulings = basis.rules.values().any(|cited| !cited.minor.is_empty());
    if has_minor_rulings && !basis.explains {
        caption += " --explain tells more, with every reason and ruling.";
    }
    lines.push(caption);
    if let Some(agreement) = describe_engine_agreement(basis) {
        lines.push(agreement);
    }
    if basis.settings.is_throw && !basis.explains {
        // The dice show how they were scored, so only the house rules are news.
        lines.extend(house_rule_lines(basis));
    } else {
        lines.extend(ruling_lines(basis));
    }

    let mut footer = Document::default();
    if basis.explains {
        footer.add_list(EXPLANATION_LEAD, explanation_lines(basis));
        lines.extend(minor_ruling_lines(basis));
    }
    for line in lines {
        footer.add_note(line);
    }
    footer
}

/// Builds the explanation and every ruling, for a page that folds them away.
pub fn reasoning_document(basis: &AnswerBasis) -> Document {
    let mut document = Document::default();
    document.add_list(EXPLANATION_LEAD, explanation_lines(basis));
    for line in ruling_lines(basis) {
        document.add_note(line);
    }
    for line in minor_ruling_lines(basis) {
        document.add_note(line);
    }
    document
}

/// Gives the notes, the caption and the rulings as one paragraph.
pub fn small_print(basis: &AnswerBasis) -> String {
    let mut sentences = note_lines(basis);
    sentences.push(source_caption(basis));
    sentences.extend(ruling_lines(basis));
    sentences.join(" ")
}

/// Names the rules and the engine, with the trials and seed if anything was simulated.
pub fn source_caption(basis: &AnswerBasis) -> String {
    let rules = format_list(basis.rules.keys(), "and");
    if basis.settings.is_throw {
        return format!("Rules: {rules}.");
    }
    format!("Rules: {rules}. {}.", describe_engine(basis))
}

fn describe_engine(basis: &AnswerBasis) -> String {
    let is_exact = basis.settings.engine == Engine::Exact;
    let Some((fewest_trials, most_trials)) = basis.trials else {
        let text = if is_exact {
            "Exact odds"
        } else {
            "Nothing was rolled"
        };
        return text.into();
    };
    let trials = if fewest_trials < most_trials {
        format!(
            "{} to {} trials",
            format_thousands(fewest_trials),
            format_thousands(most_trials)
        )
    } else {
        format_count(most_trials, "trial", "trials")
    };
    let method = if is_exact {
        "Exact odds, but for fights:"
    } else if basis.shows_exact {
        "Exact odds, checked against"
    } else {
        "Simulated:"
    };
    format!("{method} {trials} each, seed {}", basis.settings.seed)
}

/// Says whether the two engines agree. It gives `None` unless both were run.
pub fn describe_engine_agreement(basis: &AnswerBasis) -> Option<String> {
    if basis.agreement.compared == 0 {
        return None;
    }
    let figures = format_count(basis.agreement.compared, "figure", "figures");
    Some(match basis.agreement.disputed_metric() {
        None if basis.agreement.compared == 1 => "The simulated and exact engines agree.".into(),
        None => format!("The simulated and exact engines agree on all {figures}."),
        Some(metric) => format!(
            "The engines DISAGREE on {metric}, by more than luck explains among {figures}. \
             Please report this."
        ),
    })
}

pub fn note_lines(basis: &AnswerBasis) -> Vec<String> {
    basis
        .notes
        .iter()
        .map(|note| describe_note(note, basis.audience) + ".")
        .collect()
}

/// Gives the lines of `--explain`. A step that only some rulebooks take names its rulebook.
pub fn explanation_lines(basis: &AnswerBasis) -> Vec<String> {
    let mut lines = IndexSet::new();
    for (rulebook_name, cited) in &basis.rules {
        for step in &cited.working {
            let is_shared = basis
                .rules
                .values()
                .all(|rules| rules.working.is_empty() || rules.working.contains(step));
            let mut line = describe_step(step);
            if !is_shared {
                line += &format!(" (under {rulebook_name})");
            }
            lines.insert(line);
        }
    }
    lines.into_iter().collect()
}

/// Lists the house rules and the rulings that the figures rest on.
pub fn ruling_lines(basis: &AnswerBasis) -> Vec<String> {
    let mut lines = house_rule_lines(basis);
    lines.extend(lines_by_rulebook(basis, "Assumes", |cited| {
        &cited.assumptions
    }));
    lines
}

fn house_rule_lines(basis: &AnswerBasis) -> Vec<String> {
    lines_by_rulebook(basis, "House rules", |cited| &cited.house_rules)
}

/// Lists the house rules and rulings for a page to show under the answer. It is empty unless each
/// ruling is known to move the answer, since the page has them all a tap away.
pub fn deciding_ruling_lines(basis: &AnswerBasis) -> Vec<String> {
    if basis.are_rulings_weighed {
        ruling_lines(basis)
    } else {
        Vec::new()
    }
}

/// Lists the rulings that are shown only with the explanation.
fn minor_ruling_lines(basis: &AnswerBasis) -> Vec<String> {
    let minor_lead = "Also assumes";
    let unreached_lead = "Limits that this answer doesn't reach";
    let mut lines = lines_by_rulebook(basis, minor_lead, |cited| &cited.minor);
    lines.extend(lines_by_rulebook(basis, unreached_lead, |cited| {
        &cited.unreached
    }));
    lines
}

/// Lists one sort of ruling. Those that every rulebook shares come on one line, and the rest on a
/// line for each rulebook.
fn lines_by_rulebook(
    basis: &AnswerBasis,
    lead: &str,
    rulings_of: fn(&CitedRules) -> &IndexSet<String>,
) -> Vec<String> {
    let is_shared = |ruling: &&str| {
        basis
            .rules
            .values()
            .all(|cited| rulings_of(cited).contains(*ruling))
    };
    let mut lines = Vec::new();
    for (index, (rulebook_name, cited)) in basis.rules.iter().enumerate() {
        let rulings = rulings_of(cited).iter().map(String::as_str);
        let (shared, unshared): (Vec<&str>, Vec<&str>) = rulings.partition(is_shared);
        if index == 0 && !shared.is_empty() {
            lines.push(format!("{lead}: {}.", shared.join("; ")));
        }
        if !unshared.is_empty() {
            lines.push(format!(
                "{lead}, under {rulebook_name}: {}.",
                unshared.join("; ")
            ));
        }
    }
    lines
}
