//! The designer's view of `xp`: gain against price, the buys that dominate and those that add nothing.

use super::words::{MEANING_OF_POINTS, describe_list, gain_cell, list_some, price_cell, rate_cell};
use crate::render::chart::{Chart, ChartKind};
use crate::render::{Document, Table, TableCell, number};
use crate::rulebook::AnswerBasis;
use crate::study::experience::{DOMINATING_FACTOR, PriceSurvey, SurveyedBuy, XpAdvice};
use crate::text::phrase::capitalised;
use crate::view::footer::source_caption;

/// The most buys that one sentence names.
const MAX_BUYS_NAMED: usize = 8;

/// A kind that gives less than this many times the next is said to be priced in line with it.
const FAIR_RATIO: f64 = 1.5;

/// Gives the verdict on the prices, with its chart and tables, under no heading.
pub fn prices_document(advice: &XpAdvice, basis: &AnswerBasis) -> Document {
    let survey = PriceSurvey::of(advice);
    let mut document = Document::default();
    let mut sentences = vec![describe_kinds(&survey).or_else(|| Some(describe_best(&survey)))];
    if advice.request.only.is_none() {
        sentences.push(describe_dominating(&survey));
    }
    sentences.push(describe_useless(&survey));
    for sentence in sentences.into_iter().flatten() {
        document.add_text(sentence);
    }
    if add_chart_of_buys(advice, &survey, basis, &mut document) {
        document.add_table(buys_table(&survey));
    }
    if survey.kinds.len() > 1 {
        document.add_table(kinds_table(&survey));
    }
    explain_points(advice, &mut document);
    document
}

/// Says what the unit of a gain means, if there is any gain to show.
pub fn explain_points(advice: &XpAdvice, document: &mut Document) {
    let mut buyers = advice.buyers.iter();
    if buyers.any(|buyer| buyer.useful_buys().next().is_some()) {
        document.add_note(MEANING_OF_POINTS);
    }
}

/// Sets the kind of buy that gives most for its price against the next.
fn describe_kinds(survey: &PriceSurvey) -> Option<String> {
    let [best, next, ..] = survey.kinds.as_slice() else {
        return None;
    };
    let mut buys = survey.useful.iter().map(|surveyed| &surveyed.buy);
    let example = buys.find(|buy| buy.kind == best.name)?;
    let ratio = best.gain_per_xp() / next.gain_per_xp();
    let mut text = format!(
        "Of the buys that help, the average {} (such as {}) gives {} times as much for each xp as \
         the average {}, which is the next best kind.",
        best.name,
        example.name,
        number::format_fixed(ratio, 1),
        next.name
    );
    if ratio >= FAIR_RATIO {
        text += &format!(
            " The two would be equal if the average {} cost about {} xp, and not {}.",
            best.name,
            number::format_fixed(best.mean_xp * ratio, 0),
            number::format_plain(number::rounded(best.mean_xp, 1))
        );
    }
    Some(text)
}

/// Stands in for that where there are not two kinds with a price.
fn describe_best(survey: &PriceSurvey) -> String {
    let Some(SurveyedBuy { buy, .. }) = survey.useful.first() else {
        return "No single buy adds to anyone's coverage.".into();
    };
    let points = number::format_fixed(100.0 * buy.gain, 1);
    match buy.xp {
        Some(xp) => format!(
            "The best buy is {}, which adds {points} percentage points of coverage for {xp} xp.",
            buy.name
        ),
        None => format!(
            "The rules give these buys no prices. {} adds most, with {points} percentage points of coverage.",
            buy.name
        ),
    }
}

fn describe_dominating(survey: &PriceSurvey) -> Option<String> {
    survey.median_gain_per_xp?;
    let names = survey.dominating().map(|buy| buy.name.clone());
    let names = list_some(names, MAX_BUYS_NAMED);
    let measure = format!("{DOMINATING_FACTOR} times the gain for each xp of a typical buy");
    Some(if names.is_empty() {
        format!("No buy dominates, as none has {measure}.")
    } else {
        format!("These dominate, with at least {measure}: {names}.")
    })
}

pub fn describe_useless(survey: &PriceSurvey) -> Option<String> {
    if survey.useless.is_empty() {
        return None;
    }
    let names = survey.useless.iter().map(|buy| buy.name.clone());
    Some(format!(
        "Against this list, these add nothing by themselves: {}.",
        list_some(names, MAX_BUYS_NAMED)
    ))
}

/// Adds a chart of gain against price or, with no prices, of the gains. Returns whether it did.
pub fn add_chart_of_buys(
    advice: &XpAdvice,
    survey: &PriceSurvey,
    basis: &AnswerBasis,
    document: &mut Document,
) -> bool {
    if survey.useful.is_empty() {
        return false;
    }
    let is_priced = survey
        .useful
        .iter()
        .any(|surveyed| surveyed.buy.xp.is_some());
    let mut table = buys_table(survey);
    let mut kind = ChartKind::Bars;
    if is_priced {
        kind = ChartKind::Scatter;
        table.title = "Gain against price".into();
        table.columns[1] = "Price in xp".into();
    }
    let mut subtitle = format!(
        "The rise in coverage of {} from each buy that helps",
        describe_list(&advice.context)
    );
    if advice.buyers.len() > 1 {
        subtitle += ", on average for those who could buy it next";
    }
    let drawn = table.truncated(usize::MAX, 1 + usize::from(is_priced));
    let chart = Chart::new(
        kind,
        &drawn,
        &format!("{subtitle}."),
        &source_caption(basis),
    );
    document.add_chart(
        "gain-against-price",
        chart.with_value_label("Gain in coverage"),
    );
    true
}

fn buys_table(survey: &PriceSurvey) -> Table {
    let columns = ["Gain", "xp", "Gain for each xp", "Could buy it"];
    let mut table = Table::new("What each buy adds", &["Buy"], &columns);
    for SurveyedBuy { buy, buyer_count } in &survey.useful {
        let cells = vec![
            gain_cell(Some(buy.gain)),
            price_cell(buy.xp.map(f64::from)),
            rate_cell(buy.gain_per_xp()),
            TableCell::Short(buyer_count.to_string()),
        ];
        table.rows.push((vec![buy.name.clone()], cells));
    }
    if survey
        .useful
        .iter()
        .all(|surveyed| surveyed.buy.xp.is_none())
    {
        return table.select_columns(&[0, 3]);
    }
    table
}

fn kinds_table(survey: &PriceSurvey) -> Table {
    let columns = ["Gain", "xp", "Gain for each xp"];
    let mut table = Table::new("The average buy that helps", &["Kind"], &columns);
    for kind in &survey.kinds {
        let cells = vec![
            gain_cell(Some(kind.mean_gain)),
            TableCell::Short(number::format_fixed(kind.mean_xp, 1)),
            rate_cell(Some(kind.gain_per_xp())),
        ];
        table.rows.push((vec![capitalised(&kind.name)], cells));
    }
    table
}
