//! Enums whose variants users write as words, such as the values of a rulebook key.

use super::names::{describe_unknown, normalize_name};

/// An enum whose variants are written as words.
pub trait Word: Copy + 'static {
    /// Every variant, in the order declared.
    const ALL: &'static [Self];

    /// Gives the word that stands for this variant.
    fn word(self) -> &'static str;

    /// Finds the variant, whatever the case or hyphens. `noun` names the set in the error.
    fn parse(text: &str, noun: &str) -> Result<Self, String> {
        let wanted = normalize_name(text);
        let found = Self::ALL
            .iter()
            .find(|variant| normalize_name(variant.word()) == wanted);
        found
            .copied()
            .ok_or_else(|| describe_unknown(noun, text, Self::words()))
    }

    /// Lists the word of every variant.
    fn words() -> Vec<&'static str> {
        Self::ALL.iter().map(|variant| variant.word()).collect()
    }
}

/// Declares an enum with a word for each variant, and implements [`Word`] and `Display` for it.
///
/// After a semicolon it may have one open variant, which holds a value with a `word` of its own.
/// [`Word::ALL`] leaves that variant out.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),* $(,)?
        $(; $(#[$open_meta:meta])* $open:ident($held:ty))?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$variant_meta])* $variant,)* $($(#[$open_meta])* $open($held))? }

        impl $crate::text::keyword_enum::Word for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* $(Self::$open(held) => held.word())? }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::text::keyword_enum::Word::word(*self))
            }
        }
    };
}
pub(crate) use words;
