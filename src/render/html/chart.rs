//! Writes a chart as HTML.

use maud::{Markup, PreEscaped, html};

use crate::render::chart::Chart;

/// The widths of the two drawings that a chart comes with: for a small phone, and for a desktop.
/// `tables-and-charts.css` shows the one that suits, where no script draws it for its own width.
const NARROW_WIDTH: u32 = 296;
const BROAD_WIDTH: u32 = 680;

/// Writes a chart with its figures in `data-chart`, from which a page's script has it drawn again.
pub fn render_chart(chart: &Chart) -> Markup {
    let figures = chart.figures();
    // JSON is full of double quotes, each of which would take six bytes between double quotes.
    let definition = html! { (figures.to_json()) }.into_string();
    let definition = definition.replace('\'', "&#39;").replace("&quot;", "\"");
    html! {
        (PreEscaped(format!("<figure class=\"chart\" data-chart='{definition}'>")))
        figcaption { b { (chart.title) } " " span { (chart.subtitle) } }
        div.drawing role="img" aria-label=(chart.title) tabindex="0" {
            // The chart's own text is escaped as it is drawn.
            div.narrow { (PreEscaped(figures.draw_for_page(NARROW_WIDTH).svg)) }
            @if chart.has_broad_drawing {
                div.broad { (PreEscaped(figures.draw_for_page(BROAD_WIDTH).svg)) }
            }
        }
        p.note { (chart.caption) }
        (PreEscaped("</figure>"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::chart::ChartKind;
    use crate::render::{Table, TableCell};
    use crate::stats::Estimate;

    #[test]
    fn a_name_cannot_end_the_attribute_that_holds_the_figures() {
        let name = r#"O'Neil's "<b>" &quot;"#;
        let mut table = Table::new("", &[""], &[""]);
        let chance = TableCell::Figure(Estimate::chance(0.5));
        table.rows.push((vec![name.into()], vec![chance]));
        let chart = Chart::new(ChartKind::Bars, &table, "", "");

        let markup = render_chart(&chart).into_string();
        let attribute = markup.split('\'').nth(1).unwrap();
        let unescaped = quick_xml::escape::unescape(attribute).unwrap();
        assert_eq!(unescaped, chart.figures().to_json());
        assert!(!attribute.contains('<'));
    }
}
