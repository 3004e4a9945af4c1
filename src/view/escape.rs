//! Users' bytes as text that is safe to show.
//!
//! Printable UTF-8 stays as it is. Everything else, control codes and invisible characters
//! included, is spelt as redis-cli spells it (`\n`, `\x1b`), so data can never drive the terminal.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::base::Bytes;
use crate::resp::secret;

/// The bytes as text, with no quotes around them.
pub fn text(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len());
    push_escaped(&mut out, bytes, false);
    out
}

pub fn path(path: &std::path::Path) -> String {
    text(path.as_os_str().as_encoded_bytes())
}

/// The bytes in double quotes, as they could be typed back.
pub fn quoted(bytes: &[u8]) -> String {
    let mut out = String::with_capacity(bytes.len() + 2);
    out.push('"');
    push_escaped(&mut out, bytes, true);
    out.push('"');
    out
}

/// The bytes as one argument of a typed line: quoted only if they need it.
pub fn word(bytes: &[u8]) -> String {
    let bare = text(bytes);
    if bare.is_empty() || bare.as_bytes() != bytes || bare.contains([' ', '"', '\'']) {
        quoted(bytes)
    } else {
        bare
    }
}

/// As [`text`], cut to `width` columns with `ellipsis`. It costs the same for a value of any size.
pub fn clipped(bytes: &[u8], width: usize, ellipsis: &str) -> String {
    spelt_within(text, bytes, width, ellipsis)
}

/// The same for [`word`].
pub fn clipped_word(bytes: &[u8], width: usize, ellipsis: &str) -> String {
    spelt_within(word, bytes, width, ellipsis)
}

fn spelt_within(spell: fn(&[u8]) -> String, bytes: &[u8], width: usize, ellipsis: &str) -> String {
    // Four bytes make a character at most, and a few characters may share a column.
    let start = &bytes[..whole_characters(bytes, width.saturating_add(1).saturating_mul(12))];
    let mut shown = spell(start);
    if shown.width() > width || start.len() < bytes.len() {
        let ellipsis = fitting(ellipsis, width);
        shown.truncate(fitting(&shown, width - ellipsis.width()).len());
        shown.push_str(ellipsis);
    }
    shown
}

/// The first `most` words of a command, with stars for its passwords, as on the line that was typed.
pub fn without_passwords(args: &[Bytes], most: usize) -> Vec<&[u8]> {
    let mut words: Vec<&[u8]> = args.iter().take(most).map(|arg| &**arg).collect();
    for place in secret::places(&words) {
        words[place] = b"***";
    }
    words
}

/// Text that is to stand in a message, where a backtick would begin something to type.
pub fn backticks(text: &str) -> String {
    text.replace('`', "\\x60")
}

/// A user's bytes, at most about `width` columns of them, fit to stand in a message.
pub fn in_message(bytes: &[u8], width: usize) -> String {
    backticks(&clipped(bytes, width, "..."))
}

/// As [`in_message`], for a server's own words, in which a backtick is only a quotation mark.
pub fn error_in_message(bytes: &[u8], width: usize) -> String {
    clipped(bytes, width, "...").replace('`', "'")
}

/// The longest start of `text` that is at most `width` columns wide.
pub fn fitting(text: &str, width: usize) -> &str {
    let mut used = 0;
    let overflow = text.grapheme_indices(true).find(|(_, grapheme)| {
        used += grapheme.width();
        used > width
    });
    &text[..overflow.map_or(text.len(), |(at, _)| at)]
}

/// How many bytes to take, about `most`, so as to cut no character in two.
#[inline]
pub fn whole_characters(bytes: &[u8], most: usize) -> usize {
    let is_continuation = |byte: &&u8| **byte & 0xC0 == 0x80;
    bytes
        .get(most..)
        .map_or(bytes.len(), |rest| most + rest.iter().take(3).take_while(is_continuation).count())
}

#[inline]
pub fn push_escaped(out: &mut String, bytes: &[u8], in_quotes: bool) {
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\');
    // For the few bytes of most values, this is quicker than a check for UTF-8 and a copy.
    if bytes.len() <= 16 && bytes.iter().all(is_plain) {
        out.extend(bytes.iter().map(|byte| char::from(byte & 0x7F)));
    } else if bytes.iter().all(is_plain) {
        out.extend(str::from_utf8(bytes));
    } else {
        push_with_escapes(out, bytes, in_quotes);
    }
}

fn push_with_escapes(out: &mut String, bytes: &[u8], in_quotes: bool) {
    for chunk in bytes.utf8_chunks() {
        let mut rest = chunk.valid();
        let needs_escape = |c: char| is_unprintable(c) || in_quotes && matches!(c, '"' | '\\');
        while let Some((at, c)) = rest.char_indices().find(|(_, c)| needs_escape(*c)) {
            let end = at + c.len_utf8();
            out.push_str(&rest[..at]);
            push_codes(out, &rest.as_bytes()[at..end]);
            rest = &rest[end..];
        }
        out.push_str(rest);
        push_codes(out, chunk.invalid());
    }
}

fn push_codes(out: &mut String, bytes: &[u8]) {
    for byte in bytes {
        match byte {
            0x07 => out.push_str("\\a"),
            0x08 => out.push_str("\\b"),
            _ => out.extend(byte.escape_ascii().map(char::from)),
        }
    }
}

/// Control codes, and the characters that take no room or reorder their neighbours.
#[inline]
pub fn is_unprintable(c: char) -> bool {
    !matches!(c, ' '..='~')
        && (c.is_control()
            || matches!(c,
                '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}' | '\u{200e}' | '\u{200f}'
                | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
                | '\u{fff9}'..='\u{fffb}' | '\u{e0000}'..='\u{e007f}'))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::resp::Words;

    #[test]
    fn text_stays_and_codes_are_spelt() {
        assert_eq!(quoted("跳表 it's".as_bytes()), "\"跳表 it's\"");
        assert_eq!(quoted(b"\x1b[2J\n\"\\\xff\xc2\x9b\x07"), r#""\x1b[2J\n\"\\\xff\xc2\x9b\a""#);
        assert_eq!(clipped("跳表跳表".as_bytes(), 6, "…"), "跳表…");
        assert_eq!(clipped_word(b"two words", 7, "…"), "\"two w…");
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn a_word_types_back_to_its_bytes(bytes: Vec<u8>, width in 0..20usize) {
            let typed = word(&bytes);
            prop_assert!(!typed.contains(is_unprintable));
            let words = Words::of(typed.as_bytes()).unwrap();
            prop_assert_eq!(words.iter().collect::<Vec<_>>(), [&bytes]);
            prop_assert!(clipped(&bytes, width, "…").width() <= width);
        }
    }
}
