//! How far a word is from what it may have been meant for.

/// The cost of taking `typed` as a slip for `known`, both in lower case. One wrong letter costs 3.
pub fn slip_cost(typed: &str, known: &str) -> Option<u32> {
    let longer = typed.len().max(known.len());
    let most = match longer {
        ..=4 => 1,
        5..=8 => 2,
        _ => 3,
    };
    if typed.len().abs_diff(known.len()) > most || longer < 2 {
        return None;
    }
    let distance = strsim::osa_distance(typed, known);
    let sorted = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.sort_unstable();
        letters
    };
    // Fingers swap or drop letters more often than they hit wrong ones, and seldom miss the first.
    let is_likely = sorted(typed) == sorted(known)
        || is_subsequence(typed, known)
        || known.len() < typed.len() && is_subsequence(known, typed);
    let starts_otherwise = typed.bytes().next() != known.bytes().next() && sorted(typed) != sorted(known);
    (1..=most)
        .contains(&distance)
        .then(|| 3 * distance as u32 + u32::from(starts_otherwise) - u32::from(is_likely))
}

fn is_subsequence(short: &str, long: &str) -> bool {
    let mut letters = long.bytes();
    short.bytes().all(|letter| letters.any(|other| other == letter))
}

/// The name that is the cheapest slip, or else that `typed` is a part of.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase().replace(['_', ' '], "-");
    let cost = |name: &str| match slip_cost(&typed, name) {
        _ if typed == name => Some(0),
        None if typed.len() >= 3 && name.contains(&typed) => Some(10 + u32::from(!name.starts_with(&typed))),
        cost => cost,
    };
    names.filter_map(|name| Some((cost(name)?, name))).min_by_key(|(cost, _)| *cost).map(|(_, name)| name)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    LetterCase,
    Punctuation,
    Swap,
    Letter,
}

/// How one name could be a slip for another. Names in a series, such as `user:1` and `user:2` or
/// `set:a` and `set:b`, are meant to differ.
pub fn likeness(one: &[u8], other: &[u8]) -> Option<Likeness> {
    if one == other || one.len().abs_diff(other.len()) > 2 {
        return None;
    }
    if one.eq_ignore_ascii_case(other) {
        return Some(Likeness::LetterCase);
    }
    let start = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let end = one[start..].iter().rev().zip(other[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (ours, theirs) = (&one[start..one.len() - end], &other[start..other.len() - end]);
    let (before, after) = (start.checked_sub(1).map(|at| one[at]), one.get(one.len() - end).copied());
    let is_in_word = [before, after].iter().flatten().any(u8::is_ascii_alphabetic);
    let is_in_number = [before, after].iter().all(|byte| byte.is_some_and(|byte| byte.is_ascii_digit()));
    let (longer, differing) = (one.len().max(other.len()), || ours.iter().chain(theirs));
    match (ours, theirs) {
        ([a, b], [c, d]) if a == d && b == c && longer >= 3 && !differing().all(u8::is_ascii_digit) => {
            Some(Likeness::Swap)
        }
        ([_, _, ..], _) | (_, [_, _, ..]) => None,
        _ if differing().all(u8::is_ascii_punctuation) && !is_in_number && longer >= 3 => {
            Some(Likeness::Punctuation)
        }
        ([b'l' | b'I'], [b'1']) | ([b'o' | b'O'], [b'0']) if longer >= 4 => Some(Likeness::Letter),
        _ if differing().all(u8::is_ascii_alphabetic) && is_in_word && longer >= 4 => Some(Likeness::Letter),
        _ => None,
    }
}

/// Names that `name` could be a slip for, the likeliest first.
pub fn neighbours(name: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let with = move |at: usize, gone: usize, new: &[u8]| [&name[..at], new, &name[at + gone..]].concat();
    let dropped = (0..name.len()).map(move |at| with(at, 1, b""));
    let swapped = (1..name.len()).map(move |at| with(at - 1, 2, &[name[at], name[at - 1]]));
    let changed = b":_-.etaoinsrlcdumhpfgbywvkxjqz".iter().flat_map(move |byte| {
        let added = (0..=name.len()).map(move |at| with(at, 0, &[*byte]));
        added.chain((0..name.len()).map(move |at| with(at, 1, &[*byte])))
    });
    [name.to_ascii_lowercase()].into_iter().chain(dropped).chain(swapped).chain(changed)
}
