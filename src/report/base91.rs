//! Writes bytes as text that a script element can hold, in 8% less room than base 64.
//!
//! Each 13 bits, the lowest first, become two digits, the lower first. Up to 6 bits that are left
//! at the end become one digit. The digits are the characters from `#` to `~` without `<`, which
//! could end the element. `web/src/base91.ts` reads it.

/// This many digits stand for a whole number of bytes, so the text may be cut after each such group.
pub const DIGITS_IN_GROUP: usize = 16;

const BASE: u32 = 91;
const BITS_IN_PAIR: u32 = 13;
const BITS_IN_LONE_DIGIT: u32 = 6;

pub fn encode(bytes: &[u8]) -> String {
    let mut text = String::new();
    let mut bits = 0;
    let mut bit_count = 0;
    for &byte in bytes {
        bits |= u32::from(byte) << bit_count;
        bit_count += u8::BITS;
        if bit_count >= BITS_IN_PAIR {
            push_pair(&mut text, bits % (1 << BITS_IN_PAIR));
            bits >>= BITS_IN_PAIR;
            bit_count -= BITS_IN_PAIR;
        }
    }
    if bit_count > BITS_IN_LONE_DIGIT {
        push_pair(&mut text, bits);
    } else if bit_count > 0 {
        text.push(digit(bits));
    }
    text
}

fn push_pair(text: &mut String, value: u32) {
    text.push(digit(value % BASE));
    text.push(digit(value / BASE));
}

fn digit(value: u32) -> char {
    let code = b'#' + value as u8;
    char::from(if code < b'<' { code } else { code + 1 })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_of_ending_is_written_as_the_page_reads_it() {
        // The page's tests read the same file.
        let samples = include_str!("../../tests/data/base91.txt");
        assert_eq!(samples.lines().count(), 27);
        for (length, expected) in samples.lines().enumerate() {
            let bytes: Vec<u8> = (0..length).map(|index| 255 - 9 * index as u8).collect();
            assert_eq!(encode(&bytes), expected);
        }
    }

    #[test]
    fn the_text_can_be_cut_after_any_group() {
        let bytes: Vec<u8> = (0..=255).collect();
        let bytes_in_group = DIGITS_IN_GROUP / 2 * BITS_IN_PAIR as usize / 8;
        let groups: Vec<String> = bytes.chunks(bytes_in_group).map(encode).collect();
        assert_eq!(groups[0].len(), DIGITS_IN_GROUP);
        assert_eq!(groups.concat(), encode(&bytes));
    }

    #[test]
    fn no_digit_could_end_a_script_or_be_changed_by_a_parser() {
        let digits: Vec<char> = (0..BASE).map(digit).collect();
        assert!(digits.is_sorted_by(|earlier, later| earlier < later));
        assert!(
            digits
                .iter()
                .all(|&digit| digit.is_ascii_graphic() && digit != '<')
        );
    }
}
