//! Writes a headline as HTML.

use maud::{Markup, html};

use super::figure::render_figure;
use crate::render::headline::{Ending, EndingTone, Headline};
use crate::render::number;

pub fn render_headline(headline: &Headline) -> Markup {
    html! {
        div.headline {
            p.chance {
                @if !headline.who.is_empty() { span.who { (headline.who) } " " }
                @if let Some((figure, tag)) = &headline.figure {
                    b { (render_figure(figure, Some(tag))) } " " (headline.goal)
                } @else {
                    (headline.goal) "."
                }
            }
            @if !headline.instructions.runs.is_empty() {
                p.instructions {
                    @for (text, is_bold) in &headline.instructions.runs {
                        @if *is_bold { b { (text) } } @else { (text) }
                    }
                }
            }
            @if !headline.endings.is_empty() { (render_endings(&headline.endings)) }
            @if !headline.hints.is_empty() { p.hints { (headline.hints.join(" ")) } }
        }
    }
}

/// The legend says all that the bar shows, so a screen reader skips the bar.
fn render_endings(endings: &[Ending]) -> Markup {
    html! {
        div.endings aria-hidden="true" {
            @for ending in endings {
                @let share = number::format_fixed(100.0 * ending.share, 2);
                i class=(tone_class(ending.tone)) style={ "--share:" (share) "%" } {}
            }
        }
        ul.legend {
            @for ending in endings {
                li class=(tone_class(ending.tone)) {
                    (ending.label) " " (render_figure(&ending.figure, ending.tag.as_ref()))
                }
            }
        }
    }
}

fn tone_class(tone: EndingTone) -> &'static str {
    match tone {
        EndingTone::Success => "tone-success",
        EndingTone::Partial => "tone-partial",
        EndingTone::Failure => "tone-failure",
        EndingTone::NoAttempt => "tone-no-attempt",
        EndingTone::Botch => "tone-botch",
    }
}
