//! The answer of `tune`: the smallest changes that meet the claims, or why none does, or what to try.

use indexmap::IndexSet;

use super::audit::{describe_bounds, describe_margin, format_found_value};
use super::csv_layout::column_names;
use super::rule_changes::describe_rule_change;
use crate::render::{Document, RecordField, Records, Table, TableCell};
use crate::study::claims::{Claim, ClaimVerdict};
use crate::study::solve::ROUNDING_TOLERANCE;
use crate::study::tune::{KeySuggestion, TunedRules, Tuning};
use crate::text::phrase::{format_count, format_list, format_thousands};

/// The most keys that get a row in the table of suggestions.
const MAX_SUGGESTION_ROWS: usize = 10;

/// This many keys are enough to give a first search a chance, and few enough for it to take no time.
const MAX_KEYS_TO_TRY: usize = 3;

pub fn document(tuning: &Tuning) -> Document {
    let best = &tuning.best[0];
    let mut document = Document::titled(headline(tuning));
    let role = if tuning.passing > 0 {
        "The winner"
    } else {
        "The nearest"
    };
    document.add_list(
        &format!("{role}, from {}:", tuning.base.caption()),
        best.changes.iter().map(describe_rule_change),
    );
    if !best.settings.is_empty() && tuning.base_verdicts.iter().all(ClaimVerdict::holds) {
        document.add_text(
            "The rules as they are meet every claim too, but their values were not among those to try.",
        );
    }
    document.add_table(claims_table(tuning));
    document.add_list("Too close to call:", describe_close_fights(tuning));

    let forbidden = tuning.forbidden.iter().map(|(index, rule)| {
        let claim = quoted(&tuning.claims[*index]);
        format!("{claim}. {}.", rule.message(tuning.basis.audience))
    });
    document.add_list("The rules forbid the question of:", forbidden);
    let conflicts = tuning
        .conflicts
        .iter()
        .map(|group| describe_conflict(&tuning.claims, group));
    document.add_list("With these keys and values:", conflicts);

    if tuning.best.len() > 1 {
        document.add_table(candidates_table(tuning));
    }
    if let Some(suggestions) = &tuning.suggestions
        && tuning.passing == 0
    {
        add_suggestions(&mut document, tuning, suggestions);
    }
    document
}

/// Says what the search found. It claims no more than was shown.
fn headline(tuning: &Tuning) -> String {
    let best = &tuning.best[0];
    let claims = format_count(tuning.claims.len() as u64, "claim", "claims");
    let candidates = format_count(tuning.tried as u64, "candidate", "candidates");

    if tuning.passing == 0 {
        if tuning.suggestions.is_some() {
            let failed = tuning.claims.len() - best.claims_held();
            let fix = tuning.basis.audience.choose("Give --vary", "Choose");
            return format!("{failed} of {claims} failed. {fix} the keys that may change.");
        }
        let nearest = format!("The nearest meets {} of {claims}.", best.claims_held());
        if tuning.undecided > 0 {
            let undecided = format_thousands(tuning.undecided as u64);
            return format!(
                "No candidate was found that meets every claim, but {undecided} of {candidates} \
                 still might: their fights were not played. {nearest}"
            );
        }
        let tried = format_thousands(tuning.tried as u64);
        return format!("No candidate meets every claim, of {tried} tried. {nearest}");
    }
    if best.settings.is_empty() {
        return format!("Every claim holds already ({claims}): nothing need change.");
    }

    let at_least = if tuning.undecided > 0 {
        "At least "
    } else {
        ""
    };
    let passing = format_thousands(tuning.passing as u64);
    let meet = if tuning.passing == 1 { "meets" } else { "meet" };
    let winner = if tuning.is_cut_short {
        "The smallest found"
    } else if tuning.passing + tuning.undecided == 1 {
        "It"
    } else {
        "The smallest"
    };
    let keys = format_count(best.settings.len() as u64, "rule", "rules");
    let steps = format_count(best.steps, "step", "steps");
    format!(
        "{at_least}{passing} of {candidates} {meet} every claim. {winner} changes {keys}, by {steps}."
    )
}

/// Shows each claim under the rules as they are, and under the best candidate.
fn claims_table(tuning: &Tuning) -> Table {
    let best = &tuning.best[0];
    let is_changed = !best.settings.is_empty();
    let columns: &[&str] = if is_changed {
        &["Now", "After", "Wanted", "Margin"]
    } else {
        &["Now", "Wanted", "Margin"]
    };
    let mut table = Table::new("", &["", "", "Claim"], columns);
    for (index, claim) in tuning.claims.iter().enumerate() {
        let verdict = &best.verdicts[index];
        let status = if verdict.holds() { "ok" } else { "FAIL" };
        let labels = vec![(index + 1).to_string(), status.into(), claim.text.clone()];

        let mut texts = vec![format_found_value(claim, &tuning.base_verdicts[index])];
        if is_changed {
            texts.push(format_found_value(claim, verdict));
        }
        texts.push(describe_bounds(claim));
        texts.push(describe_margin(claim, verdict));
        let cells = texts.into_iter().map(TableCell::Short).collect();
        table.rows.push((labels, cells));
    }
    table
}

/// Names the claims whose verdict under the best candidate could be the luck of the simulated dice.
fn describe_close_fights(tuning: &Tuning) -> Vec<String> {
    let mut lines = Vec::new();
    for (claim, verdict) in tuning.claims.iter().zip(&tuning.best[0].verdicts) {
        let Some((low, high)) = verdict.value.interval else {
            continue;
        };
        let holds_at = |value: f64| claim.bounds.miss(Some(value)) <= ROUNDING_TOLERANCE;
        if holds_at(low) != verdict.holds() || holds_at(high) != verdict.holds() {
            lines.push(format!(
                "{}. Its 95% interval reaches the other side of the bound.",
                quoted(claim)
            ));
        }
    }
    lines
}

fn quoted(claim: &Claim) -> String {
    format!("\"{}\"", claim.text)
}

/// Lists claims by the numbers that they have in the table, which start at 1.
fn format_claim_numbers(indices: &[usize]) -> String {
    format_list(indices.iter().map(|index| index + 1), "and")
}

fn describe_conflict(claims: &[Claim], group: &[usize]) -> String {
    let names = format_list(group.iter().map(|&index| quoted(&claims[index])), "and");
    if group.len() == 1 {
        format!("{names} never holds.")
    } else {
        format!("{names} cannot hold together.")
    }
}

fn candidates_table(tuning: &Tuning) -> Table {
    let last_column = if tuning.passing > 0 {
        "Nearest to failing"
    } else {
        "What fails"
    };
    let columns = ["What changes", "Steps", last_column];
    let mut table = Table::new("The best candidates", &["Rank"], &columns);
    for (index, candidate) in tuning.best.iter().enumerate() {
        let cells = vec![
            TableCell::Prose(describe_candidate(candidate)),
            TableCell::Short(candidate.steps.to_string()),
            TableCell::Prose(describe_weakest_claims(&tuning.claims, &candidate.verdicts)),
        ];
        table.rows.push((vec![(index + 1).to_string()], cells));
    }
    table
}

/// Says what a candidate changes.
pub fn describe_candidate(candidate: &TunedRules) -> String {
    let changes: Vec<String> = candidate.changes.iter().map(describe_rule_change).collect();
    if changes.is_empty() {
        "Nothing changes.".into()
    } else {
        changes.join(" ")
    }
}

/// Names the claims that fail, or else the one with the least margin for the size of its bound.
fn describe_weakest_claims(claims: &[Claim], verdicts: &[ClaimVerdict]) -> String {
    let failed: Vec<usize> = (0..claims.len())
        .filter(|&index| !verdicts[index].holds())
        .collect();
    if failed.len() > 1 {
        return format!("claims {} fail", format_claim_numbers(&failed));
    }
    let relative_miss = |index: usize| {
        let bounds = claims[index].bounds;
        let bound_size = bounds.high.or(bounds.low).map_or(1.0, f64::abs);
        verdicts[index].miss / bound_size.max(1e-9)
    };
    let tightest = (0..claims.len()).max_by(|&a, &b| relative_miss(a).total_cmp(&relative_miss(b)));
    let Some(index) = failed.first().copied().or(tightest) else {
        return String::new();
    };
    let margin = describe_margin(&claims[index], &verdicts[index]);
    format!("claim {}: {margin}", index + 1)
}

/// Adds the keys that the failing claims depend on, for a run that was given no key to vary.
fn add_suggestions(document: &mut Document, tuning: &Tuning, suggestions: &[KeySuggestion]) {
    let mut exact_count = 0;
    let mut exact_claim_fails = false;
    let mut fight_claim_fails = false;
    for (claim, verdict) in tuning.claims.iter().zip(&tuning.base_verdicts) {
        if claim.is_about_a_fight() {
            fight_claim_fails |= !verdict.holds();
        } else {
            exact_count += 1;
            exact_claim_fails |= !verdict.holds();
        }
    }
    let has_fights = exact_count < tuning.claims.len();

    if exact_claim_fails {
        document.add_table(suggestions_table(suggestions, exact_count));
        if suggestions.len() > MAX_SUGGESTION_ROWS {
            let rest = suggestions[MAX_SUGGESTION_ROWS..].iter();
            let keys = format_list(rest.map(|suggestion| &suggestion.vary.key), "and");
            document.add_text(format!("They also depend on {keys}."));
        }
        if suggestions.is_empty() {
            document.add_text("No single number or word of the rulebook moves the failing claims.");
        }
        if has_fights {
            document.add_text("That leaves out the claims about fights.");
        }
    }
    if fight_claim_fails {
        let mut text = "Fights are too slow to try one key after another.".to_owned();
        if !tuning.fight_keys.is_empty() {
            let keys = format_list(&tuning.fight_keys, "and");
            text += &format!(" The failing claims about fights may depend on {keys}.");
        }
        document.add_text(text);
    }
}

fn suggestions_table(suggestions: &[KeySuggestion], claim_count: usize) -> Table {
    let mut table = Table::new(
        "The keys that the failing claims depend on",
        &["Key and values"],
        &["Moves claims", "Can help", "Most held, by it alone"],
    );
    for suggestion in suggestions.iter().take(MAX_SUGGESTION_ROWS) {
        let cells = vec![
            TableCell::Prose(format_claim_numbers(&suggestion.moves)),
            TableCell::Prose(format_claim_numbers(&suggestion.helps)),
            TableCell::Short(format!("{} of {claim_count}", suggestion.max_claims_held)),
        ];
        table.rows.push((vec![suggestion.vary.to_string()], cells));
    }
    table
}

/// Gives the flags for a first search: a key for each failing claim, and then the most promising
/// others. It gives `None` if no key helps.
pub fn suggested_vary_flags(tuning: &Tuning) -> Option<String> {
    let suggestions = tuning.suggestions.as_ref()?;
    let helpful: Vec<&KeySuggestion> = suggestions
        .iter()
        .filter(|suggestion| !suggestion.helps.is_empty())
        .collect();
    if helpful.is_empty() {
        return None;
    }
    let mut chosen = IndexSet::new();
    for claim_index in 0..tuning.claims.len() {
        let helps_claim = |suggestion: &&KeySuggestion| suggestion.helps.contains(&claim_index);
        if let Some(index) = helpful.iter().position(helps_claim) {
            chosen.insert(index);
        }
    }
    chosen.extend(0..helpful.len());
    let flags: Vec<String> = chosen
        .into_iter()
        .take(MAX_KEYS_TO_TRY)
        .map(|index| format!("--vary {}", helpful[index].vary))
        .collect();
    Some(flags.join(" "))
}

/// Gives one record for each of the best candidates.
pub fn records(tuning: &Tuning) -> Records<'_> {
    let rows = tuning.best.iter().zip(1..).map(|(candidate, rank)| {
        vec![
            RecordField::Whole(rank),
            candidate.settings.join("; ").into(),
            RecordField::Whole(candidate.settings.len() as u64),
            RecordField::Whole(candidate.claims_held() as u64),
            RecordField::Whole(tuning.claims.len() as u64),
        ]
    });
    Records {
        columns: column_names(&["rank", "set", "keys_changed", "claims_held", "claims"]),
        rows: Box::new(rows),
    }
}

/// Gives the lines of the comment that opens a saved house-rules file, one for each change.
#[cfg(feature = "cli")]
pub fn file_comment_lines(candidate: &TunedRules) -> Vec<String> {
    candidate.changes.iter().map(describe_rule_change).collect()
}
