//! Says what is wrong with a line that is not TOML, in words for somebody who has never heard of it.

use crate::text::phrase::excerpt;

/// The parser says one of these when it takes a bare word for a number, a flag or a string.
const BAD_VALUE_MESSAGES: [&str; 3] = ["invalid float", "invalid boolean", "must be quoted"];

/// Gives the cause and the fix of the mistake at a byte offset. `parser_message` is the last resort.
pub fn describe_syntax_error(text: &str, offset: usize, parser_message: &str) -> String {
    let before = text.get(..offset).unwrap_or_default();
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let column = (before.len() - line_start).min(line.len());

    if parser_message.starts_with("duplicate key") {
        return "this is given twice. Keep one, or put both sets of keys under one heading".into();
    }
    let mut scan = LineScan::of(line, column);
    let is_bad_value = |message: &&str| parser_message.contains(message);
    if scan.value_start.is_none() && BAD_VALUE_MESSAGES.iter().any(is_bad_value) {
        // The line goes on with a list that an earlier one began.
        let before_value = line.get(..column).unwrap_or_default();
        scan.value_start = Some(before_value.rfind(',').map_or(0, |comma| comma + 1));
        scan.is_in_list = true;
    }
    if scan.has_curly_quote {
        return "this line has curly quotes. Change them to straight ones (\")".into();
    }
    if scan.has_open_quote {
        return "a quote is missing on this line. Words need one at each end, as in \"reset\""
            .into();
    }
    if let Some(words) = scan.unquoted_words() {
        let words = excerpt(words);
        if ["true", "false", "yes", "no"].contains(&words.to_lowercase().as_str()) {
            return format!("in place of {words}, write true or false, in small letters");
        }
        return format!("{words} needs quotes around it. Write \"{words}\"");
    }
    if scan.code.trim_end().ends_with('=') {
        return "this key has no value. Write one after the =, or remove the line".into();
    }
    format!(
        "this is not valid TOML: {parser_message}. \
         Lines read key = 3 or key = \"word\", under a [heading]."
    )
}

/// A line, read just far enough to tell its quoted text from the rest.
struct LineScan<'a> {
    /// The line without its comment.
    code: &'a str,
    has_open_quote: bool,
    /// Whether a curly quote stands where a straight one should.
    has_curly_quote: bool,
    is_in_list: bool,
    /// Where the value that holds the mistake starts, if the mistake is in a value.
    value_start: Option<usize>,
}

impl<'a> LineScan<'a> {
    fn of(line: &'a str, column: usize) -> LineScan<'a> {
        let mut code = line;
        let mut open_quote = None;
        let mut is_escaped = false;
        let mut has_curly_quote = false;
        let mut is_in_list = false;
        let mut value_start = None;
        for (index, character) in line.char_indices() {
            match (open_quote, character) {
                _ if is_escaped => is_escaped = false,
                (Some('"'), '\\') => is_escaped = true,
                (Some(quote), _) if quote == character => open_quote = None,
                (Some(_), _) => {}
                // An apostrophe within a word opens nothing.
                (None, '\'' | '’') if line[..index].ends_with(char::is_alphanumeric) => {}
                (None, '"' | '\'') => open_quote = Some(character),
                (None, '“' | '”' | '‘' | '’') => has_curly_quote = true,
                (None, '#') => {
                    code = &line[..index];
                    break;
                }
                (None, '=') if index < column => value_start = Some(index + 1),
                (None, '[' | '{' | ',') if index < column && value_start.is_some() => {
                    is_in_list |= character != ',';
                    value_start = Some(index + 1);
                }
                (None, _) => {}
            }
        }
        LineScan {
            code,
            has_open_quote: open_quote.is_some(),
            has_curly_quote: has_curly_quote || (open_quote.is_some() && code.contains('”')),
            is_in_list,
            value_start,
        }
    }

    /// Gives the value that holds the mistake, if it is text that lacks its quotes.
    fn unquoted_words(&self) -> Option<&'a str> {
        let rest = self.code.get(self.value_start?..)?;
        let words = if self.is_in_list {
            rest.split([',', ']', '}']).next()?.trim()
        } else {
            rest.trim()
        };
        let is_text = words.starts_with(char::is_alphanumeric) && !words.contains(['"', '=']);
        let is_value = words.parse::<f64>().is_ok() || ["true", "false"].contains(&words);
        (is_text && !is_value).then_some(words)
    }
}

#[cfg(test)]
mod tests {
    use crate::error::Audience;
    use crate::toml_tree::Node;

    #[test]
    fn a_slip_of_the_quotes_is_told_with_its_fix() {
        for (line, advice) in [
            (
                "on-botch = nothing",
                "nothing needs quotes around it. Write \"nothing\"",
            ),
            ("again = never # Why", "Write \"never\""),
            ("reroll = failures", "Write \"failures\""),
            (
                "title = Mara's rules, tuned",
                "Write \"Mara's rules, tuned\"",
            ),
            ("at-most = 10%", "Write \"10%\""),
            ("pool = [\"Wits\", Occult]", "Write \"Occult\""),
            ("dice = { botch = never, again = 9 }", "Write \"never\""),
            ("on-botch = \"nothing", "a quote is missing"),
            ("on-botch = nothing\"", "a quote is missing"),
            ("title = “Ours”", "curly quotes"),
            ("title = \"Ours”", "curly quotes"),
            ("title = Mara’s", "Write \"Mara’s\""),
            ("reactive = True", "write true or false"),
            ("difficulty =", "has no value"),
            ("format = 1", "given twice"),
            ("[dice", "not valid TOML"),
        ] {
            let text = format!("# It’s ours\nformat = 1\n{line}\nlast = 1\n");
            let message = Node::parse("it", &text)
                .unwrap_err()
                .message(Audience::Page);
            assert!(message.contains(advice), "{line}: {message}");
            assert!(message.contains("line 3"), "{line}: {message}");
        }
        let error = Node::parse("it", "pool = [\n  \"Wits\", nerve,\n]").unwrap_err();
        assert!(error.message(Audience::Page).contains("Write \"nerve\""));
    }
}
