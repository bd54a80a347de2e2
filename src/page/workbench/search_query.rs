//! Matches what somebody typed against the words of a rule, in the forms that gamers use.

/// These words narrow nothing, so a search leaves them out.
const FILLER_WORDS: [&str; 24] = [
    "a", "an", "and", "are", "be", "can", "change", "do", "for", "how", "i", "in", "is", "it",
    "make", "my", "of", "on", "rule", "rules", "the", "to", "want", "with",
];

/// Each is a word, and the one that the rules have for the same thing.
const SYNONYMS: [(&str, &str); 12] = [
    ("one", "1"),
    ("ones", "1"),
    ("nine", "9"),
    ("nines", "9"),
    ("ten", "10"),
    ("tens", "10"),
    ("die", "dice"),
    ("counterspell", "counter"),
    ("counterspells", "counter"),
    ("counterspelling", "counter"),
    ("countermagic", "counter"),
    ("failed", "failure"),
];

const ENDINGS: [&str; 5] = ["ing", "ed", "es", "s", "e"];
const MIN_STEM_BYTES: usize = 3;
/// Longer searches are cut short, so that one bit can stand for each word.
const MAX_WORDS: usize = 16;

/// Which words of a search have been found, with one bit for each.
pub type FoundWords = u32;

/// The words of a search, all of which must be found.
pub struct SearchQuery {
    words: Vec<String>,
}

impl SearchQuery {
    pub fn parse(text: &str) -> SearchQuery {
        let text = text.to_lowercase().replace("re-", "re");
        let mut words: Vec<String> = split_words(&text).map(String::from).collect();
        let is_filler = |word: &String| FILLER_WORDS.contains(&word.as_str());
        // "Can" or "for" alone may be the start of a word that is still being typed.
        if !words.iter().all(is_filler) {
            words.retain(|word| !is_filler(word));
        }
        words.truncate(MAX_WORDS);
        SearchQuery { words }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Finds the words of the search that begin a word of the texts, or are another form of one.
    pub fn find_in(&self, texts: &[&str]) -> FoundWords {
        let mut found = 0;
        if self.is_empty() {
            return found;
        }
        let stems: Vec<&str> = self.words.iter().map(|word| stem(word)).collect();
        let text = texts.join(" ").to_lowercase();
        for word in split_words(&text) {
            let word_stem = stem(word);
            for (index, typed) in self.words.iter().enumerate() {
                let is_number = typed.bytes().all(|byte| byte.is_ascii_digit());
                if word_stem == stems[index] || (!is_number && word.starts_with(typed)) {
                    found |= 1 << index;
                }
            }
        }
        found
    }

    pub fn is_complete(&self, found: FoundWords) -> bool {
        found.count_ones() as usize == self.words.len()
    }

    pub fn matches(&self, texts: &[&str]) -> bool {
        self.is_complete(self.find_in(texts))
    }
}

fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
}

/// Cuts a word down to the part that all its forms share, as "explod" for "exploding".
fn stem(word: &str) -> &str {
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word);
    let word = synonym.map_or(word, |(_, usual)| usual);
    if word.starts_with(|first: char| first.is_ascii_digit()) {
        return word.trim_end_matches('s');
    }
    let shortened = ENDINGS
        .iter()
        .filter_map(|ending| word.strip_suffix(ending))
        .find(|rest| rest.len() >= MIN_STEM_BYTES);
    let shortened = shortened.unwrap_or(word);
    match shortened.as_bytes() {
        // An ending may double the last letter, as in "dispelling".
        [.., before, last] if before == last && last.is_ascii() => {
            &shortened[..shortened.len() - 1]
        }
        _ => shortened,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_found_in_any_form_but_never_inside_another() {
        for (typed, text, is_found) in [
            ("rote", "Protean", false),
            ("mage", "Blood magic", false),
            ("1", "a 10 counts twice", false),
            ("mages diff", "Mage, countering: difficulty", true),
            ("tens explode", "Exploding 10s", true),
            ("re-roll failed dice", "Reroll failures: each die", true),
            (
                "how do I make counterspells cheaper?",
                "Cheaper counters",
                true,
            ),
            ("dispels", "Dispelling", true),
            ("successes", "one success", true),
            ("ÉÉ", "ééé", true),
        ] {
            let query = SearchQuery::parse(typed);
            assert_eq!(query.matches(&[text]), is_found, "{typed}");
        }
    }
}
