//! Splitting a typed line into arguments, by redis-cli's rules.
//!
//! White space separates. Double quotes decode `\xHH`, `\n`, `\r`, `\t`, `\a` and `\b`; single
//! quotes decode only `\'`. A quote may open in mid-word but must close at the word's end.

use std::ops::Range;

const FEW_WORDS: usize = 8;

/// By byte. One look-up is quicker than six comparisons, and this runs for every byte of a script.
const ENDS_BARE_TEXT: [bool; 256] = {
    let (mut ends, mut byte) = ([false; 256], 0);
    while byte < ends.len() {
        ends[byte] = matches!(byte as u8, b' ' | b'\t' | b'\r' | b'\n' | b'"' | b'\'');
        byte += 1;
    }
    ends
};

/// A quote that never closes, or closes in mid-word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnbalancedQuotes {
    /// Where in the line the quote opens.
    pub offset: usize,
}

/// The arguments of one line. Reusing one `Words` for many lines saves all allocation.
#[derive(Clone, Debug, Default)]
pub struct Words {
    decoded: Vec<u8>,
    words: Vec<Word>,
}

#[derive(Clone, Debug)]
struct Word {
    decoded: Range<usize>,
    typed: Range<usize>,
}

impl Words {
    pub fn of(line: &[u8]) -> Result<Self, UnbalancedQuotes> {
        let mut words = Self::default();
        words.split(line)?;
        Ok(words)
    }

    /// Replaces the words with those of `line`. On an error, the words before it are kept.
    pub fn split(&mut self, line: &[u8]) -> Result<(), UnbalancedQuotes> {
        self.decoded.clear();
        self.words.clear();
        // A word with no quotes is its own stretch of this copy. The others are decoded after it.
        self.decoded.extend_from_slice(line);
        let mut at = 0;
        while let Some(gap) = line[at..].iter().position(|byte| !is_space(*byte)) {
            let start = at + gap;
            let ends_bare_text = |byte: &u8| ENDS_BARE_TEXT[usize::from(*byte)];
            at = line[start..].iter().position(ends_bare_text).map_or(line.len(), |bare| start + bare);
            let mut decoded = start..at;
            if let [quote @ (b'"' | b'\''), quoted @ ..] = &line[at..] {
                let decoded_start = self.decoded.len();
                self.decoded.extend_from_slice(&line[start..at]);
                let after =
                    unquote(*quote, quoted, &mut self.decoded).ok_or(UnbalancedQuotes { offset: at })?;
                (decoded, at) = (decoded_start..self.decoded.len(), line.len() - after.len());
            }
            self.words.push(Word { decoded, typed: start..at });
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[u8]> {
        self.words.iter().map(|word| &self.decoded[word.decoded.clone()])
    }

    /// Where each word stands in the line, quotes included.
    pub fn spans(&self) -> impl ExactSizeIterator<Item = Range<usize>> {
        self.words.iter().map(|word| word.typed.clone())
    }
}

/// Lends the words as one slice, which for nearly every command takes no allocation.
#[inline]
pub fn lend<'a, R>(words: impl ExactSizeIterator<Item = &'a [u8]>, then: impl FnOnce(&[&[u8]]) -> R) -> R {
    let (mut few, many): ([&[u8]; FEW_WORDS], Vec<_>);
    let all = if words.len() <= FEW_WORDS {
        few = [&[]; FEW_WORDS];
        let all = &mut few[..words.len()];
        all.iter_mut().zip(words).for_each(|(place, word)| *place = word);
        &*all
    } else {
        many = words.collect();
        &many
    };
    then(all)
}

fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

/// Decodes up to the closing quote, and returns what follows it.
fn unquote<'a>(quote: u8, mut text: &'a [u8], out: &mut Vec<u8>) -> Option<&'a [u8]> {
    let nibble = |digit: &u8| char::from(*digit).to_digit(16).unwrap_or(0) as u8;
    loop {
        let (byte, rest) = match (quote, text) {
            (_, []) => return None,
            (b'"', [b'\\', b'x', high, low, rest @ ..])
                if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() =>
            {
                (nibble(high) << 4 | nibble(low), rest)
            }
            (b'"', [b'\\', escaped, rest @ ..]) => (unescape(*escaped), rest),
            (b'\'', [b'\\', b'\'', rest @ ..]) => (b'\'', rest),
            (_, [closing, rest @ ..]) if *closing == quote => {
                return rest.first().is_none_or(|next| is_space(*next)).then_some(rest);
            }
            (_, [byte, rest @ ..]) => (*byte, rest),
        };
        out.push(byte);
        text = rest;
    }
}

fn unescape(letter: u8) -> u8 {
    match letter {
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'a' => 0x07,
        b'b' => 0x08,
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn quotes_open_in_mid_word_but_close_at_its_end() {
        let words = Words::of(br#" ab"c d" 'it\'s' a\n "" "#).unwrap();
        assert_eq!(words.iter().collect::<Vec<_>>(), [&b"abc d"[..], b"it's", b"a\\n", b""]);
        assert_eq!(Words::of(br#"set "a"b"#).unwrap_err().offset, 4);
        assert_eq!(Words::of(b"set k 'v").unwrap_err().offset, 6);
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn escaped_bytes_come_back(args in prop::collection::vec(any::<Vec<u8>>(), 0..5)) {
            let line: String = args.iter().map(|arg| format!("\"{}\" ", arg.escape_ascii())).collect();
            let words = Words::of(line.as_bytes()).unwrap();
            prop_assert_eq!(words.iter().collect::<Vec<_>>(), args);
        }

        #[test]
        fn each_span_splits_to_its_own_word(line in r#"[a "'\\x1\t]{0,12}"#) {
            let mut words = Words::default();
            let _ = words.split(line.as_bytes());
            for (word, span) in words.iter().zip(words.spans()) {
                let alone = Words::of(line[span].as_bytes()).unwrap();
                prop_assert_eq!(alone.iter().collect::<Vec<_>>(), [word]);
            }
        }
    }
}
