//! The answer of `xp`: a player's next buys and their best set, or the same for several characters.

use super::prices::{add_chart_of_buys, describe_useless, explain_points, prices_document};
use super::words::{
    describe_list, describe_terms, exact_share, gain_cell, list_some, price_cell, rate_cell,
    rough_percent, tag,
};
use crate::render::{Block, Document, Headline, LadderBar, Table, TableCell};
use crate::rulebook::AnswerBasis;
use crate::study::experience::{BuyerAdvice, ChosenBuys, NextBuy, PriceSurvey, XpAdvice};
use crate::study::table_study::TableMetric;
use crate::text::phrase::format_list;
use crate::view::folded_answer::FoldedAnswer;

/// How many of a character's buys are shown at a glance.
const BARS_SHOWN: usize = 5;
/// How many of each character's buys are shown, where there are several characters.
const BUYS_SHOWN_FOR_EACH: usize = 3;
/// The most characters that one sentence names.
const MAX_NAMES_LISTED: usize = 10;

pub fn buys_document(advice: &XpAdvice, basis: &AnswerBasis) -> Document {
    let [buyer] = advice.buyers.as_slice() else {
        return document_for_several(advice, basis);
    };
    let mut document = Document::default();
    document.add_headline(headline(advice, buyer));
    add_best_set(advice, buyer, &mut document);
    add_all_buys(advice, buyer, basis, &mut document);
    document
}

/// Arranges the answer for a glance. One character's best buys get a bar each.
pub fn buys_summary(advice: &XpAdvice, basis: &AnswerBasis) -> FoldedAnswer {
    let [buyer] = advice.buyers.as_slice() else {
        return summary_for_several(advice, basis);
    };
    let mut summary = FoldedAnswer::default();
    let mut headline = headline(advice, buyer);
    for hint in headline.hints.drain(..) {
        summary.reasons.add_text(hint);
    }
    summary.headline = Some(headline);

    // A bar is as long as what the buys are ranked by.
    let is_priced = buyer
        .useful_buys()
        .take(BARS_SHOWN)
        .all(|buy| buy.gain_per_xp().is_some());
    let worth = |buy: &NextBuy| match buy.gain_per_xp() {
        Some(rate) if is_priced => rate,
        _ => buy.gain,
    };
    let most_worth = buyer.useful_buys().map(worth).fold(0.0, f64::max);
    let mut bars = Vec::new();
    for buy in buyer.useful_buys().take(BARS_SHOWN) {
        let after = buyer.coverage + buy.gain;
        bars.push(LadderBar {
            label: buy.name.clone(),
            figure: rough_percent(after),
            share: Some(worth(buy) / most_worth),
            accuracy: buy.xp.map(|xp| format!("{xp} xp")).unwrap_or_default(),
            tag: tag(TableMetric::Coverage, &buy.name, after),
            is_risk: false,
        });
    }
    if !bars.is_empty() {
        summary.main.0.push(Block::Ladder(bars));
    }
    add_best_set(advice, buyer, &mut summary.main);
    add_all_buys(advice, buyer, basis, &mut summary.more);
    summary
}

fn headline(advice: &XpAdvice, buyer: &BuyerAdvice) -> Headline {
    let context = &advice.context;
    let mut headline = Headline {
        who: context.characters[0].name.clone(),
        figure: Some((
            rough_percent(buyer.coverage),
            tag(TableMetric::Coverage, "", buyer.coverage),
        )),
        goal: format!("coverage of {}", describe_list(context)),
        hints: vec![describe_terms(context)],
        ..Headline::default()
    };
    let text = &mut headline.instructions;
    let is_narrowed = advice.request.only.is_some();
    match buyer.useful_buys().next() {
        None if advice.request.wants_only_best_set() => {}
        None if is_narrowed => text.add("That buy adds nothing."),
        None => text.add("No single buy adds to that."),
        Some(buy) => {
            text.add(if is_narrowed {
                "They could buy "
            } else {
                "The best buy is "
            });
            text.add_bold(&buy.name);
            if let Some(xp) = buy.xp {
                text.add(format!(", for {xp} xp"));
            }
            text.add(format!(
                ", which makes it {}.",
                rough_percent(buyer.coverage + buy.gain)
            ));
        }
    }
    if buyer.useful_buys().any(|buy| buy.xp.is_none()) {
        text.start_sentence(describe_unpriced(advice));
    }
    headline
}

fn describe_unpriced(advice: &XpAdvice) -> String {
    let rulebook = advice.context.rulebook;
    if rulebook.has_xp_prices() {
        "Buys that the rules give no price for come last, and are in no set.".into()
    } else {
        format!(
            "{} gives no prices, so buys are ranked by their gain.",
            rulebook.title
        )
    }
}

fn describe_set(set: &ChosenBuys) -> String {
    let buys = set.buys.iter().map(|(name, xp)| format!("{name} ({xp})"));
    format_list(buys, "and")
}

fn add_best_set(advice: &XpAdvice, buyer: &BuyerAdvice, document: &mut Document) {
    let (Some(set), Some(budget)) = (&buyer.best_set, advice.request.budget) else {
        return;
    };
    if set.buys.is_empty() {
        document.add_text(format!("Nothing that {budget} xp can buy adds to it."));
        return;
    }
    let reached = rough_percent(buyer.coverage + set.gain);
    let mut text = format!("With {budget} xp they can reach {reached}");
    if set.xp < budget.into() {
        text += &format!(", and that takes only {}", set.xp);
    }
    let buys = set.buys.iter().map(|(name, xp)| format!("{name}, {xp} xp"));
    document.add_list(&format!("{text}:"), buys);
}

/// Makes a table of buys, which leaves out the columns of prices where the rules have none.
fn table_of_buys(title: &str, labels: &[&str], rows: Vec<(Vec<String>, f64, &NextBuy)>) -> Table {
    let mut table = Table::new(
        title,
        labels,
        &["Gain", "Coverage after", "xp", "Gain for each xp"],
    );
    let is_priced = rows.iter().any(|(.., buy)| buy.xp.is_some());
    for (mut labels, coverage, buy) in rows {
        labels.push(buy.name.clone());
        let cells = vec![
            gain_cell(Some(buy.gain)),
            TableCell::Rough(exact_share(coverage + buy.gain)),
            price_cell(buy.xp.map(f64::from)),
            rate_cell(buy.gain_per_xp()),
        ];
        table.rows.push((labels, cells));
    }
    if is_priced {
        table
    } else {
        table.select_columns(&[0, 1])
    }
}

fn add_all_buys(
    advice: &XpAdvice,
    buyer: &BuyerAdvice,
    basis: &AnswerBasis,
    document: &mut Document,
) {
    let rows = buyer
        .useful_buys()
        .map(|buy| (Vec::new(), buyer.coverage, buy));
    document.add_table(table_of_buys(
        "The next buys, best first",
        &["Buy"],
        rows.collect(),
    ));
    explain_points(advice, document);
    let survey = PriceSurvey::of(advice);
    if let Some(text) = describe_useless(&survey) {
        document.add_text(text);
    }
    add_chart_of_buys(advice, &survey, basis, document);
}

/// Opens with the verdict on the prices, and folds each character's buys away.
fn summary_for_several(advice: &XpAdvice, basis: &AnswerBasis) -> FoldedAnswer {
    let mut summary = FoldedAnswer {
        main: prices_document(advice, basis),
        ..FoldedAnswer::default()
    };
    if let Some(Block::Text(verdict)) = summary.main.0.first_mut() {
        summary.lead = std::mem::take(verdict);
        summary.main.0.remove(0);
    }
    let context = &advice.context;
    let names = context
        .characters
        .iter()
        .map(|character| character.name.clone());
    summary.main.add_note(format!(
        "This is for {}, against {}. {}",
        list_some(names, MAX_NAMES_LISTED),
        describe_list(context),
        describe_terms(context)
    ));
    add_each_buyer(advice, &mut summary.more);
    summary
}

/// Typical characters are a designer's question, so the prices come first. A party's buys do.
fn document_for_several(advice: &XpAdvice, basis: &AnswerBasis) -> Document {
    let context = &advice.context;
    let list = describe_list(context);
    let mut document = Document::default();
    if context.is_typical {
        document.add_heading(
            1,
            format!("What experience buys typical characters, against {list}"),
        );
        document.0.extend(prices_document(advice, basis).0);
        document.add_heading(2, "Each character");
        add_each_buyer(advice, &mut document);
    } else {
        document.add_heading(1, format!("What each should buy, against {list}"));
        add_each_buyer(advice, &mut document);
        document.add_heading(2, "The prices, across these characters");
        document.0.extend(prices_document(advice, basis).0);
    }
    document.add_note(describe_terms(context));
    document
}

fn add_each_buyer(advice: &XpAdvice, document: &mut Document) {
    let budget = advice.request.budget.unwrap_or(0);
    let title = format!("The best set for {budget} xp");
    let mut sets = Table::new(title, &["Character"], &["Now", "After", "xp", "Buys"]);
    let mut rows = Vec::new();
    let mut unhelped = Vec::new();
    for (character, buyer) in advice.context.characters.iter().zip(&advice.buyers) {
        let label = format!("{} ({})", character.name, rough_percent(buyer.coverage));
        for buy in buyer.useful_buys().take(BUYS_SHOWN_FOR_EACH) {
            rows.push((vec![label.clone()], buyer.coverage, buy));
        }
        if buyer.useful_buys().next().is_none() {
            unhelped.push(label);
        }
        if let Some(set) = &buyer.best_set {
            let cells = vec![
                TableCell::Rough(exact_share(buyer.coverage)),
                TableCell::Rough(exact_share(buyer.coverage + set.gain)),
                price_cell(Some(set.xp.into())),
                TableCell::Prose(describe_set(set)),
            ];
            sets.rows.push((vec![character.name.clone()], cells));
        }
    }
    let labels = ["Character (coverage)", "Buy"];
    document.add_table(table_of_buys("The best next buys", &labels, rows));
    if !unhelped.is_empty() && advice.request.only.is_none() {
        document.add_text(format!(
            "No single buy helps {}.",
            list_some(unhelped, MAX_NAMES_LISTED)
        ));
    }
    document.add_table(sets);
    let mut useful = advice.buyers.iter().flat_map(BuyerAdvice::useful_buys);
    if useful.any(|buy| buy.xp.is_none()) {
        document.add_text(describe_unpriced(advice));
    }
}
