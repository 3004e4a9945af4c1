//! A key, a field or a member that is not there, beside one that nearly has its name.

use super::spelling::{self, Likeness};
use super::{Advice, Context, grammar, in_case_of, roles, shown, spliced};
use crate::base::{Bytes, number};
use crate::engine::command::Command;

/// The keys that `key` could be a slip for, the likeliest first.
pub fn twins(context: Context, key: &[u8]) -> Vec<String> {
    let is_like = |other: &[u8]| spelling::likeness(key, other).is_some();
    let guesses = spelling::neighbours(key).map(|name| Bytes::new(&name));
    let mut twins = context.data.keys_like(is_like, guesses);
    twins.sort_by_key(|twin| (spelling::likeness(key, twin), twin.clone()));
    twins.dedup();
    twins.iter().filter_map(|twin| Some(str::from_utf8(twin).ok()?.to_owned())).collect()
}

/// The word at `at` names a key that is not there.
pub fn missing(context: Context, command: &Command, words: &[String], at: usize) -> Option<Advice> {
    let (Context { data, lang }, key) = (context, words.get(at)?);
    let suits = |key: &String| {
        data.type_of(key.as_bytes())
            .is_some_and(|held| roles::type_for(command).is_none_or(|wanted| wanted == held))
    };
    if let Some(twin) =
        twins(context, key.as_bytes()).into_iter().find(|twin| suits(twin) && !words.contains(twin))
    {
        let note = match twin.eq_ignore_ascii_case(key) {
            true => lang.coach_and(lang.coach_no_key(shown(key)), lang.coach_key_case(shown(&twin))),
            false => lang.coach_near_key(shown(key), shown(&twin)),
        };
        return Some(Advice::new(note).with_fix(spliced(words, at..at + 1, &[twin])));
    }
    let joined = spliced(words, 0..2, &[words[..2].concat()]);
    if let Some(meant) =
        grammar::command_of(&joined).filter(|_| at == 1 && joined.len() > 1 && grammar::is_complete(&joined))
    {
        return Some(Advice::new(lang.coach_one_word(meant.title())).with_fix(joined));
    }
    let parts: Vec<_> = key.split(',').collect();
    if parts.len() > 1 && parts.iter().all(|part| data.type_of(part.as_bytes()).is_some()) {
        return Some(Advice::new(lang.coach_commas()).with_fix(spliced(words, at..at + 1, &parts)));
    }
    if key.contains('*') && data.key_count() > 0 {
        let fix = vec![in_case_of(&words[0], "keys"), key.clone()];
        return Some(Advice::new(lang.coach_no_wildcards(command.title())).with_fix(fix));
    }
    let is_about_a_part = ["key field", "key member"].iter().any(|start| command.syntax.starts_with(start));
    let second =
        words.get(2).filter(|second| at == 1 && words.len() == 3 && is_about_a_part && suits(second))?;
    Some(Advice::new(lang.coach_key_goes_first(shown(second))).with_fix(spliced(words, 1..3, &[second, key])))
}

/// The command has just made its key. Many keys differ by a letter on purpose, so that is not told.
pub fn created(context: Context, command: &Command, words: &[String]) -> Option<Advice> {
    let (Context { data, lang }, key) = (context, &words[1]);
    let is_slip = |twin: &String| {
        spelling::likeness(key.as_bytes(), twin.as_bytes()) < Some(Likeness::Letter)
            && key.len() > 3
            && data.type_of(twin.as_bytes()) == roles::type_for(command)
    };
    if let Some(twin) = twins(context, key.as_bytes()).into_iter().find(is_slip) {
        return Some(Advice::new(lang.coach_second_key(shown(key), shown(&twin))).with_fix(spliced(
            words,
            1..2,
            &[twin],
        )));
    }
    let count = |marks: [char; 2]| marks.map(|mark| key.matches(mark).count());
    let are_paired =
        [['(', ')'], ['{', '}'], ['[', ']']].map(count).iter().all(|[opening, closing]| opening == closing);
    let bare = key.replace(['(', ')', '{', '}', '[', ']'], "");
    (!are_paired && !bare.is_empty())
        .then(|| Advice::new(lang.coach_odd_brackets(shown(key))).with_fix(spliced(words, 1..2, &[bare])))
}

/// The second argument names a field or a member that the key lacks.
pub fn missing_member(context: Context, command: &Command, words: &[String]) -> Option<Advice> {
    let (lang, typed) = (context.lang, words.get(2)?);
    let members = context.data.some_members(words[1].as_bytes());
    let advice = |note: String, meant: &[&str]| Advice::new(note).with_fix(spliced(words, 2..3, meant));
    let parts: Vec<_> = typed.split(',').collect();
    let is_member = |part: &&str| members.iter().any(|(name, _)| **name == *part.as_bytes());
    if command.syntax.contains("...") && parts.len() > 1 && parts.iter().any(is_member) {
        return Some(advice(lang.coach_commas().into(), &parts));
    }
    if command.group == "sorted-set" {
        let score = number::parse_double(typed.as_bytes())?;
        let owner = str::from_utf8(&members.iter().find(|(_, own)| *own == Some(score))?.0).ok()?;
        // Where members are numbers too, one that is missing is no sign of a mix-up.
        let is_named = number::parse_double(owner.as_bytes()).is_none();
        return is_named.then(|| advice(lang.coach_score_for_member(shown(typed), shown(owner)), &[owner]));
    }
    let fields = members.iter().filter(|_| command.group == "hash");
    let (_, near) =
        fields.filter_map(|(field, _)| Some((spelling::likeness(typed.as_bytes(), field)?, field))).min()?;
    let near = str::from_utf8(near).ok()?;
    Some(advice(lang.coach_near_field(shown(typed), shown(near)), &[near]))
}
