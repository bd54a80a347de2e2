//! A cell that lists traits, cut into names and ratings.

use crate::text::names::same;
use crate::text::numbers::split_rating;

/// The most pieces that a known name may be cut into, as "Summoning, Binding, and Warding" is.
const MOST_PIECES: usize = 5;

/// A name, and its rating as it was written.
pub type Listed = (String, Option<String>);

fn is_rating(text: &str) -> bool {
    !text.is_empty() && !text.contains(char::is_alphabetic)
}

fn is_denial(text: &str) -> bool {
    ["no", "none", "false", "-", "–", "—"].iter().any(|word| same(word, text))
}

/// A tick, as a column of purchases has them.
pub fn is_tick(text: &str) -> bool {
    ["x", "y", "yes", "true", "✓", "✔"].iter().any(|word| same(word, text))
}

/// The pieces of `text` between `marks`, with those put together again that make a known name.
fn pieces(text: &str, marks: &[char], knows: &impl Fn(&str) -> bool) -> Vec<(String, bool)> {
    let all: Vec<&str> =
        text.split(marks).map(str::trim).filter(|piece| !piece.is_empty()).collect();
    let (mut found, mut rest) = (Vec::new(), &all[..]);
    while !rest.is_empty() {
        let count = (1..=rest.len().min(MOST_PIECES))
            .rfind(|&count| knows(split_rating(&rest[..count].join(", ")).0));
        let (piece, after) = rest.split_at(count.unwrap_or(1));
        found.push((piece.join(", "), count.is_some()));
        rest = after;
    }
    found
}

/// Marks where one trait ends and the next begins with nothing but a space: "Forces 3 Prime 2".
fn spaced(piece: &str) -> String {
    let (mut out, mut was_rating) = (String::new(), false);
    for word in piece.split_whitespace() {
        let is_joiner = matches!(word, "and" | "-" | "–");
        if is_joiner && word == "and" || was_rating && word.starts_with(char::is_alphabetic) {
            out.push('/');
        }
        if word != "and" {
            out.extend([" ", word]);
        }
        was_rating = !is_joiner
            && !out.trim().starts_with(word)
            && split_rating(&format!("x{word}")).1.is_some();
    }
    out
}

/// `knows` says which names are whole as they stand.
pub fn listed(text: &str, knows: impl Fn(&str) -> bool) -> Vec<Listed> {
    let mut all: Vec<Listed> = Vec::new();
    let owned = |(name, dots): (&str, Option<&str>)| (name.to_owned(), dots.map(String::from));
    let text = text.replace(['"', '“', '”'], "").replace("n/a", "none").replace("N/A", "none");
    for (piece, is_known) in pieces(&text, &[',', ';', '\n', '\t'], &knows) {
        if is_known {
            let (name, dots) = split_rating(&piece);
            let denied = name.strip_suffix(['-', '–']).map(|name| (name.trim(), Some("0")));
            all.push(owned(denied.unwrap_or((name, dots))));
            continue;
        }
        let first = all.len();
        for (part, _) in
            pieces(&spaced(&piece), &['/', '|', '&', '+', '(', ')', '[', ']', ':', '='], &knows)
        {
            let part = if is_denial(&part) {
                "0"
            } else {
                part.trim_start_matches(['-', '–', '*', ' '])
            };
            let denied = part
                .rsplit_once(' ')
                .filter(|(_, last)| is_denial(last))
                .map(|(name, _)| split_rating(name));
            let (number, name) =
                part.split_once(' ').filter(|(number, _)| is_rating(number)).unzip();
            match name {
                _ if part.is_empty() || is_tick(part) || part == "0" && all.len() == first => {}
                _ if denied.is_some() => {
                    all.extend(denied.map(|(name, dots)| owned((name, dots.or(Some("0"))))))
                }
                // In "Thaumaturgy (Path of Blood) 3", the rating is of both.
                _ if is_rating(part) && all[first..].iter().any(|(_, dots)| dots.is_none()) => {
                    all[first..]
                        .iter_mut()
                        .rev()
                        .take_while(|(_, dots)| dots.is_none())
                        .for_each(|(_, dots)| *dots = Some(part.into()));
                }
                // A second rating is left as an unknown name, so that it is told of.
                _ if is_rating(part) && all.len() > first => {
                    all.push((format!("{part} in {piece}"), None))
                }
                Some(name) if split_rating(name).1.is_none() && !is_rating(name) => {
                    all.push(owned((name, number)))
                }
                _ => all.push(owned(split_rating(part))),
            }
        }
    }
    all
}
