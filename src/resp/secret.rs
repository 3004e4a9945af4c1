//! Finding the passwords in a command, so that they can be kept off the screen and out of files.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::{Reply, Words};
use crate::base::number;

const HIDDEN: &str = "(hidden)";
const SETTINGS: &str = "requirepass masterauth primaryauth tls-key-file-pass tls-client-key-file-pass \
                        auth-pass sentinel-pass";
/// The rules of ACL SETUSER that are bare words. Any other could be a password that lacks its `>`.
const ACL_WORDS: &str = "on off nopass resetpass reset allkeys resetkeys allchannels resetchannels \
                         allcommands nocommands clearselectors sanitize-payload skip-sanitize-payload";

fn is_among(word: &[u8], names: &str) -> bool {
    names.split(' ').any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// A mistyped command is followed by the same password.
fn is_like(word: &[u8], names: &str) -> bool {
    // One slip leaves about the length, and one of the first two letters. That spares most words the rest.
    let is_near = |name: &&str| {
        let opens = |byte: &u8| name.as_bytes()[..2].contains(&byte.to_ascii_lowercase());
        word.len().abs_diff(name.len()) <= 1 && word.iter().take(2).any(opens)
    };
    let distance = |name| strsim::osa_distance(&String::from_utf8_lossy(word).to_lowercase(), name);
    names.split(' ').filter(is_near).any(|name| distance(name) <= 1)
}

/// Whether it is a Redis URL with a password in it.
pub fn is_url_with_password(word: &[u8]) -> bool {
    let rest = ["redis://", "rediss://", "valkey://", "valkeys://"].iter().find_map(|scheme| {
        word.windows(scheme.len()).position(|part| part.eq_ignore_ascii_case(scheme.as_bytes()))
    });
    rest.is_some_and(|at| word[at..].contains(&b'@'))
}

/// The places of the words that are passwords, or may be.
pub fn places(words: &[&[u8]]) -> Vec<usize> {
    let is_lead_in = |word: &[u8]| word.ends_with(b">") || number::parse_int(word).is_some();
    let start = words.iter().position(|word| !is_lead_in(word)).unwrap_or(words.len());
    let Some(name) = words.get(start) else { return Vec::new() };
    let follows = |at: usize, gap: usize, names: &str| at > start + gap && is_like(words[at - gap], names);
    let (is_auth, is_acl) = (is_like(name, "auth"), is_like(name, "acl"));
    let (is_hello, is_migrate) = (is_like(name, "hello"), is_like(name, "migrate"));
    let (is_config, is_program) = (is_like(name, "config sentinel"), is_like(name, "redis-cli valkey-cli"));
    let is_secret = |at: &usize| match (*at, words[*at]) {
        (_, word) if is_auth || (word.contains(&b'@') && is_url_with_password(word)) => true,
        // With the user's name left out by mistake, the password stands in its place.
        (at, _) if is_hello => follows(at, 2, "auth") || (follows(at, 1, "auth") && at + 1 == words.len()),
        (at, _) if is_migrate => {
            let is_after = |gap, name| at > start + gap && is_among(words[at - gap], name);
            is_after(1, "auth") || is_after(2, "auth2")
        }
        (at, _) if is_config => follows(at, 1, SETTINGS) && !is_among(words[start + 1], "get"),
        (at, _) if is_program => is_among(words[at - 1], "-a --pass"),
        (_, [b'>' | b'<' | b'#' | b'!', ..]) if is_acl => true,
        (_, [b'~' | b'%' | b'&' | b'+' | b'-' | b'(', ..]) => false,
        (at, word) => {
            is_acl && at > start + 2 && is_like(words[start + 1], "setuser") && !is_among(word, ACL_WORDS)
        }
    };
    (start + 1..words.len()).filter(is_secret).collect()
}

/// Where the passwords stand in a line, which may stop inside a quotation.
fn spans(line: &[u8]) -> Vec<Range<usize>> {
    let mut split = Words::default();
    let is_unfinished = split.split(line).is_err();
    let (mut words, mut spans): (Vec<_>, Vec<_>) = split.iter().zip(split.spans()).unzip();
    if is_unfinished {
        let rest = line[spans.last().map_or(0, |span| span.end)..].trim_ascii_start();
        spans.push(line.len() - rest.len()..line.len());
        words.push(rest.strip_prefix(b"\"").or(rest.strip_prefix(b"'")).unwrap_or(rest));
    }
    places(&words).into_iter().map(|place| spans[place].clone()).collect()
}

pub fn is_in(line: &[u8]) -> bool {
    !spans(line).is_empty()
}

/// The line with stars for its passwords. It keeps its width, so that a cursor stays in place.
pub fn starred(line: &str) -> String {
    starred_around(line, "").0
}

/// As [`starred`], for a line that is split at the cursor. It also gives where the cursor is then.
pub fn starred_around(before: &str, after: &str) -> (String, usize) {
    let (mut line, mut cursor) = (before.to_owned() + after, before.len());
    for span in spans(line.as_bytes()).into_iter().rev() {
        let passed = &line[span.start..cursor.clamp(span.start, span.end)];
        cursor = cursor - passed.len() + passed.width().min(line[span.clone()].width());
        line.replace_range(span.clone(), &"*".repeat(line[span].width()));
    }
    (line, cursor)
}

/// Takes the passwords out of the reply to a command: those that an error quotes, and those that
/// CONFIG GET gives.
pub fn hide_in_reply(args: &[&[u8]], reply: &mut Reply) {
    let hide = |name: &Reply, value: &mut Reply| {
        let is_set = matches!(value, Reply::Bulk(password) if !password.is_empty());
        if is_set && matches!(name, Reply::Bulk(name) if is_among(name, SETTINGS)) {
            *value = Reply::status(HIDDEN);
        }
    };
    match reply {
        Reply::Error(text) => {
            for place in places(args) {
                *text = without_quotation(text, args[place]).into();
            }
        }
        _ if !is_among(args[0], "config") => {}
        Reply::Map(pairs) => pairs.iter_mut().for_each(|(name, value)| hide(name, value)),
        Reply::Array(items) => items.as_chunks_mut().0.iter_mut().for_each(|[name, value]| hide(name, value)),
        _ => {}
    }
}

/// Redis quotes a word between apostrophes or backticks, cut short if it is long, with spaces for line ends.
fn without_quotation(error: &[u8], password: &[u8]) -> Vec<u8> {
    let (mut kept, mut rest) = (Vec::new(), error);
    while let Some((byte, after)) = rest.split_first() {
        kept.push(*byte);
        rest = after;
        if matches!(byte, b'\'' | b'`') {
            let is_same = |(shown, own): &(&u8, &u8)| shown == own || (**shown == b' ' && **own < b' ');
            let same = rest.iter().zip(password).take_while(is_same).count();
            if let Some(end) = (1..=same).rfind(|end| rest.get(*end).is_none_or(|next| next == byte)) {
                kept.extend(HIDDEN.as_bytes());
                rest = &rest[end..];
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_way_to_type_a_password_is_starred() {
        for line in [
            "auth pw",
            "2 AUTH pw",
            "atuh pw",
            "127.0.0.1:6379> auth pw",
            "hello 3 auth ann pw setname x",
            "hello 3 auth pw",
            "config set maxmemory 1 requirepass pw",
            "confg set masterauth pw",
            "acl setuser ann on pw ~* +@all",
            "migrate h 1 k 0 5 auth pw",
            "migrate h 1 \"\" 0 5 auth2 ann pw keys k",
            "redis-cli -a pw ping",
        ] {
            assert_eq!(starred(line), line.replace("pw", "**"));
        }
        assert_eq!(starred("acl setuser ann >密码 on"), "acl setuser ann ***** on");
        assert_eq!(starred("auth \"p w"), "auth ****");
        assert_eq!(starred("connect redis://:p@h"), "connect ************");
        for line in ["get auth", "set requirepass 1", "config get requirepass port", "hello 3", "acl whoami"]
        {
            assert!(!is_in(line.as_bytes()), "{line}");
        }
    }

    #[test]
    fn an_error_loses_the_password_that_it_quotes() {
        let mut reply =
            Reply::Error("ERR unknown command 'autj', with args beginning with: 'it's a lo' ".into());
        hide_in_reply(&[b"autj", b"it's a\nlong one"], &mut reply);
        let hidden = "ERR unknown command 'autj', with args beginning with: '(hidden)' ";
        assert_eq!(reply, Reply::Error(hidden.into()));
    }

    proptest! {
        #![proptest_config(crate::seeded(256))]

        #[test]
        fn stars_keep_the_width(line in r#"(auth|acl setuser|hello 3 auth)[ a密"'\\>]{0,12}"#) {
            prop_assert_eq!(starred(&line).width(), line.width());
        }
    }
}
