//! Which choice of a question a typed line means.

use crate::engine::table;
use crate::lesson::Choice;
use crate::resp::Words;
use crate::shell::lab;

/// Beside a choice with one of these, or with a digit, `2` could be an amount and not a place.
const AMOUNTS: [&str; 8] = ["none", "zero", "one", "once", "two", "twice", "three", "four"];

#[derive(Debug, PartialEq, Eq)]
pub enum Answer {
    Choice(usize),
    /// It can only be meant as an answer, but it names no single choice.
    Unclear,
}

/// Takes a choice's letter, the start of its text, or its place. `None` for a line that is for the lab.
pub fn to(choices: &[Choice], line: &[u8]) -> Option<Answer> {
    if choices.is_empty() || is_command(line) {
        return None;
    }
    let typed = words(str::from_utf8(line).ok()?);
    let letter = match &typed[..] {
        [word] if word.len() == 1 => (b'a'..=b'z').position(|letter| word.as_bytes() == [letter]),
        [] => return None,
        _ => None,
    };
    if let Some(at) = letter {
        return Some(if at < choices.len() { Answer::Choice(at) } else { Answer::Unclear });
    }
    let with_text = |fits: &dyn Fn(&[String]) -> bool| -> Vec<usize> {
        let holds = |at: &usize| choices[*at].text.in_each_lang().any(|text| fits(&words(text)));
        (0..choices.len()).filter(holds).collect()
    };
    match (&with_text(&|text| text == typed)[..], &with_text(&|text| text.starts_with(&typed))[..]) {
        ([at], _) | (_, [at]) => return Some(Answer::Choice(*at)),
        (_, [_, ..]) => return Some(Answer::Unclear),
        _ => {}
    }
    let number: i64 = typed.join(" ").parse().ok()?;
    let is_amount = |word: &String| AMOUNTS.contains(&&**word) || matches!(word.parse(), Ok(-9..=9i64));
    let is_place = (1..=choices.len() as i64).contains(&number)
        && with_text(&|text| text.iter().any(is_amount)).is_empty();
    Some(if is_place { Answer::Choice(number as usize - 1) } else { Answer::Unclear })
}

/// The learner may try commands before answering, even one that a choice quotes.
fn is_command(line: &[u8]) -> bool {
    let words = Words::of(line).unwrap_or_default();
    words.iter().next().is_some_and(|first| lab::name_of(first).is_some() || table::find(first).is_some())
}

/// In lower case, without quotes, brackets and stops.
fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || "-.".contains(c)));
    words.map(|word| word.trim_matches('.').to_lowercase()).filter(|word| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lesson::Text;

    #[test]
    fn a_number_is_a_text_first_and_a_place_only_where_it_can_be_nothing_else() {
        let (choice, unclear) = (|at| Some(Answer::Choice(at)), || Some(Answer::Unclear));
        for (texts, line, answer) in [
            ("yes|no|maybe", "B)", choice(1)),
            ("yes|no|maybe", "3", choice(2)),
            ("yes|no|maybe", "4", unclear()),
            ("yes|no|maybe", "d", unclear()),
            ("yes|no|maybe", "gte k", None),
            ("yes|no|maybe", "3 ping", None),
            ("2|3|-1", "3", choice(1)),
            ("2|3|-1", "1", unclear()),
            ("None|One|Both", "1", unclear()),
            ("41: lost|41, an error|42", "41", unclear()),
            ("(nil)|(nil), and gone", "nil", choice(0)),
            ("`GET k`|`DEL k`", "get k", None),
        ] {
            let text = |en: &str| Text { en: Some(en.into()), zh: None };
            let choices: Vec<_> =
                texts.split('|').map(|en| Choice { text: text(en), right: false, say: text("") }).collect();
            assert_eq!(to(&choices, line.as_bytes()), answer, "{line} for {texts}");
        }
    }
}
