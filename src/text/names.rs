//! Matching names loosely, suggesting the nearest, and listing them in a sentence.

use super::phrase::{excerpt, list};

/// The most characters in a name that a user chooses.
pub const LONGEST_NAME: usize = 200;

/// The form in which names are compared: without case, spaces, hyphens or commas.
pub fn fold(name: &str) -> String {
    let mut folded = String::with_capacity(name.len());
    for letter in name.chars().filter(|&c| counts(c)) {
        match letter.is_ascii() {
            true => folded.push(letter.to_ascii_lowercase()),
            false => folded.extend(letter.to_lowercase()),
        }
    }
    folded
}

fn counts(c: char) -> bool {
    !c.is_whitespace() && !matches!(c, '-' | '_' | ',' | '–' | '‑')
}

/// Names are compared at every turn, so plain ones are not copied.
pub fn same(a: &str, b: &str) -> bool {
    if !a.is_ascii() || !b.is_ascii() {
        return fold(a) == fold(b);
    }
    let [a, b] = [a, b].map(|name| {
        name.bytes().filter(|&byte| counts(byte.into())).map(|byte| byte.to_ascii_lowercase())
    });
    a.eq(b)
}

/// The known name that `typed` most likely means.
pub fn nearest<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(&excerpt(typed));
    let likeness = |name: &str| {
        let name = fold(name);
        let spelling = strsim::normalized_damerau_levenshtein(&typed, &name);
        let is_part = typed.len() > 2 && (name.contains(&typed) || typed.contains(&name));
        if is_part { 0.5 + spelling / 2.0 } else { spelling }
    };
    known
        .into_iter()
        .map(|name| (likeness(name.as_ref()), name))
        .filter(|(score, _)| *score >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// Says that a name is unknown, with the nearest one or else the choices.
pub fn unknown<S: AsRef<str>>(
    what: &str,
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let start = format!("unknown {what} \"{}\".", excerpt(typed));
    match nearest(typed, &known) {
        Some(name) => format!("{start} Did you mean \"{name}\"?"),
        None if known.is_empty() => format!("{start} There are none to choose from."),
        None if known.len() > 24 => {
            format!("{start} The choices include {}.", list(&known[..12], "and"))
        }
        None => format!("{start} Choose from {}.", list(&known, "or")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_match_whatever_their_case_spaces_or_hyphens() {
        assert!(same("Greater Dispel", "greater-dispel"));
        assert!(!same("purification-3", "purification-4"));
    }

    #[test]
    fn a_slip_gets_a_suggestion_and_nonsense_gets_the_choices() {
        let known = ["vampire", "vampire-untrained", "mage"];
        assert!(unknown("action", "vampir", known).ends_with("Did you mean \"vampire\"?"));
        assert!(unknown("action", "untrained", known).ends_with("\"vampire-untrained\"?"));
        assert!(unknown("action", "xyzzy", known).ends_with("vampire-untrained or mage."));
    }
}
