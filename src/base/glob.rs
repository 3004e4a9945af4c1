//! Redis's patterns: `*`, `?`, `[a-z]`, `[^a]` and `\` to escape.

/// Redis recurses at each star, and gives up at this depth.
const MOST_STARS: usize = 1000;

/// Whether `pattern` matches all of `text`.
///
/// Only the latest `*` is ever retried, so no pattern takes more than pattern x text steps.
pub fn matches(pattern: &[u8], text: &[u8]) -> bool {
    if text.is_empty() {
        // Redis's matcher consumes the two sides together, so not even `*` matches nothing.
        return pattern.is_empty();
    }
    let (mut pattern, mut text) = (pattern, text);
    let (mut retry, mut stars) = (None, 0);
    while let [byte, later_text @ ..] = text {
        if let [b'*', after_star @ ..] = pattern {
            if after_star.is_empty() {
                return true;
            }
            stars += usize::from(after_star[0] != b'*');
            if stars > MOST_STARS {
                return false;
            }
            pattern = after_star;
            retry = Some((after_star, text));
        } else if let Some(later_pattern) = match_one(pattern, *byte) {
            (pattern, text) = (later_pattern, later_text);
        } else if let Some((after_star, [_, unswallowed @ ..])) = retry {
            (pattern, text) = (after_star, unswallowed);
            retry = Some((after_star, unswallowed));
        } else {
            return false;
        }
    }
    pattern.iter().all(|byte| *byte == b'*')
}

/// Like [`matches()`], but a lone `*` matches the empty name too, as in KEYS and SCAN.
pub fn selects(pattern: &[u8], name: &[u8]) -> bool {
    pattern == b"*" || matches(pattern, name)
}

/// Matches one byte against the start of the pattern, and returns the rest of the pattern.
fn match_one(pattern: &[u8], byte: u8) -> Option<&[u8]> {
    match pattern {
        [] => None,
        [b'?', rest @ ..] => Some(rest),
        [b'[', b'^', class @ ..] => match_class(class, byte, false),
        [b'[', class @ ..] => match_class(class, byte, true),
        [b'\\', literal, rest @ ..] | [literal, rest @ ..] => (*literal == byte).then_some(rest),
    }
}

fn match_class(mut class: &[u8], byte: u8, wanted: bool) -> Option<&[u8]> {
    let mut found = false;
    loop {
        let (low, high, rest) = match class {
            [] => return (found == wanted).then_some(class),
            [b'\\', literal, rest @ ..] => (literal, literal, rest),
            [b']', rest @ ..] => return (found == wanted).then_some(rest),
            [from, b'-', to, rest @ ..] => (from, to, rest),
            [literal, rest @ ..] => (literal, literal, rest),
        };
        // Redis compares C chars, which are signed.
        let (low, high) = (low.cast_signed(), high.cast_signed());
        found |= (low.min(high)..=low.max(high)).contains(&byte.cast_signed());
        class = rest;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn by_trying_everything(pattern: &[u8], text: &[u8]) -> bool {
        match (pattern, text) {
            ([b'*', rest @ ..], _) => (0..=text.len()).any(|skip| by_trying_everything(rest, &text[skip..])),
            (_, []) => pattern.is_empty(),
            (_, [byte, later @ ..]) => {
                match_one(pattern, *byte).is_some_and(|rest| by_trying_everything(rest, later))
            }
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(1024))]

        #[test]
        fn retrying_only_the_last_star_misses_nothing(pattern in r"[ab*?\[\]^\\-]{0,7}", text in "[ab]{1,6}") {
            let (pattern, text) = (pattern.as_bytes(), text.as_bytes());
            prop_assert_eq!(matches(pattern, text), by_trying_everything(pattern, text));
        }
    }

    #[test]
    fn many_stars_do_not_explode() {
        assert!(!matches(format!("{}b", "a*".repeat(500)).as_bytes(), &[b'a'; 5000]));
    }
}
