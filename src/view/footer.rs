//! The small print: which rules, engine, trials and seed made the figures, and on what assumptions.

use crate::engine::Engine;
use crate::render::Document;
use crate::rulebook::Basis;
use crate::text::phrase::list;
use crate::text::phrase::{capitalised, counted, grouped};

pub fn caption(basis: &Basis) -> String {
    let trials = match basis.trials {
        Some((fewest, most)) if fewest < most => {
            format!("{} to {} trials", grouped(fewest), grouped(most))
        }
        trials => counted(trials.map_or(0, |(_, most)| most), "trial", "trials"),
    };
    let engine = match basis.settings.engine {
        Engine::Exact => "Exact odds".into(),
        _ if basis.trials.is_none() => "Nothing was rolled".into(),
        _ => format!("Simulated: {trials} each, seed {}", basis.settings.seed),
    };
    format!("Rules: {}. {engine}.", list(&basis.rules, "and"))
}

pub fn agreement(basis: &Basis) -> Option<String> {
    let figures = counted(basis.agreement.compared, "figure", "figures");
    (basis.agreement.compared > 0).then(|| match basis.agreement.dispute() {
        None => format!("The simulated and exact engines agree on all {figures}."),
        Some(metric) => format!(
            "The engines DISAGREE on {metric}, by more than luck explains among {figures}. Please report this."
        ),
    })
}

pub fn assumptions(basis: &Basis) -> Option<String> {
    let all: Vec<&str> = basis.assumptions.iter().map(String::as_str).collect();
    (!all.is_empty()).then(|| format!("Assumes: {}.", all.join("; ")))
}

pub fn footer(basis: &Basis) -> Document {
    let mut footer = Document::default();
    footer.list("How it came about:", basis.working.iter().cloned());
    basis.notes.iter().for_each(|note| footer.note(format!("{}.", capitalised(note))));
    [Some(caption(basis)), agreement(basis), assumptions(basis)]
        .into_iter()
        .flatten()
        .for_each(|note| footer.note(note));
    footer
}
