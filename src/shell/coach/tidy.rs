//! What came along with a command from a page, a program or an input method, and is no part of it.

use super::repair::{joined, repair};
use super::{Advice, Context, grammar, shown, split};
use crate::engine::syntax::Word;
use crate::resp::Words;
use crate::text::Lang;

/// A line without one kind of clutter, and the sentence about it.
type Tidied = Option<(String, String)>;

/// A line that succeeded may have meant its odd characters, so fewer of them count there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reply {
    Succeeded,
    Failed,
}

struct Line<'a> {
    context: Context<'a>,
    lang: Lang,
    text: &'a str,
    /// Where each word starts, and the word with its quotes.
    words: Vec<(usize, &'a str)>,
    reply: Reply,
}

/// A quick look at the edges of the words, which nearly every correct line passes.
#[inline]
pub fn is_suspect(line: &[u8], words: &Words) -> bool {
    let has_odd_edge = words.spans().any(|span| {
        let word = line.get(span).unwrap_or_default();
        matches!(
            word,
            [b'/' | b'#' | b'[' | b'<' | b'=', ..]
                | [b'-', b'-' | b'>', ..]
                | [.., b';' | b',' | b']' | b'.']
        )
    });
    has_odd_edge || !line.is_ascii() || (matches!(line.first(), Some(b'h' | b'H')) && line.contains(&b'='))
}

/// For a line that Redis took, clutter and all.
pub fn of_success(context: Context, line: &str) -> Option<Advice> {
    let (words, notes) = tidied(context, line, Reply::Succeeded)?;
    let note = joined(context, [&notes[0], &context.lang.coach_taken_as_data().to_owned()]);
    let usage = grammar::command_of(&words).filter(|_| !grammar::is_complete(&words));
    Some(Advice { note, usage, fix: Some(words) })
}

/// For a line that got an error. `None` if it has no clutter.
pub fn of_failure(context: Context, line: &str) -> Option<Advice> {
    let (words, notes) = tidied(context, line, Reply::Failed)?;
    let rest = repair(context, &words)?;
    Some(Advice { note: joined(context, notes.iter().take(1).chain([&rest.note])), ..rest })
}

/// For a line that never reached Redis: a comment, or one whose quotes do not pair up.
pub fn of_unsent(context: Context, line: &str) -> Option<Advice> {
    let lang = context.lang;
    if let Some(comment) = line.strip_prefix('#') {
        let words = split(comment).filter(|words| words.len() > 1 && grammar::is_complete(words))?;
        return Some(Advice::new(lang.coach_is_comment()).with_fix(words));
    }
    let quote = Words::of(line.as_bytes()).err()?.offset;
    if let Some(advice) = of_failure(context, line).filter(|advice| advice.usage.is_none()) {
        return Some(advice);
    }
    let start = line[..quote].rfind(' ').map_or(0, |space| space + 1);
    let (mut words, mark) = (split(&line[..start])?, &line[quote..=quote]);
    let (value, note) = match start == quote {
        // `"hello`, `"hello'`
        true => (line[quote + 1..].trim_end_matches(['"', '\'', '”', '’']), lang.coach_close_quote(mark)),
        // `{"a":1}`, `it's`
        false => (&line[start..], lang.coach_quote_inside(mark)),
    };
    words.push(value.to_owned());
    (grammar::is_complete(&words) && (start < quote || !value.contains(mark)))
        .then(|| Advice::new(note).with_fix(words))
}

/// The words of a line that got an error, less any clutter.
pub fn bare_words(context: Context, line: &str) -> Option<Vec<String>> {
    tidied(context, line, Reply::Failed).map(|(words, _)| words)
}

/// `None` if there was nothing to take out.
fn tidied(context: Context, line: &str, reply: Reply) -> Option<(Vec<String>, Vec<String>)> {
    let tidiers = [lead_in, remark, full_width, semicolon, call, commas, notation, assignments, prose];
    let (mut text, mut notes) = (line.to_owned(), Vec::new());
    for tidy in tidiers {
        let line = Line { context, lang: context.lang, text: &text, words: raw_words(&text), reply };
        if let Some((tidy, note)) = tidy(&line).filter(|(tidy, _)| !tidy.trim().is_empty()) {
            text = tidy.trim().to_owned();
            notes.push(note);
        }
    }
    Some((split(&text)?, notes)).filter(|(words, notes)| !words.is_empty() && !notes.is_empty())
}

fn raw_words(text: &str) -> Vec<(usize, &str)> {
    match Words::of(text.as_bytes()) {
        Ok(words) => words.spans().map(|span| (span.start, &text[span])).collect(),
        Err(_) => text
            .split_ascii_whitespace()
            .map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
            .collect(),
    }
}

impl Line<'_> {
    fn has_failed(&self) -> bool {
        self.reply == Reply::Failed
    }

    /// The line with each word that is not in quotes changed. `None` if none changes.
    fn map_bare(&self, change: impl Fn(usize, &str) -> String) -> Option<String> {
        let changed = |(at, (_, word)): (usize, &(usize, &str))| match word.starts_with(['"', '\'']) {
            true => word.to_string(),
            false => change(at, word),
        };
        let words: Vec<_> = self.words.iter().enumerate().map(changed).collect();
        words.iter().zip(&self.words).any(|(new, (_, old))| new != old).then(|| words.join(" "))
    }
}

/// A bullet, a shell's prompt or `redis-cli` before the command, or backticks around it.
fn lead_in(line: &Line) -> Tidied {
    let rest = line.text.trim_start_matches(['•', '·', '*', '-', '$', '`', ' ']);
    let after_number = rest.trim_start_matches(|c: char| c.is_ascii_digit()).strip_prefix(['.', '、']);
    let rest = after_number.unwrap_or(rest).trim_start();
    let rest = rest.strip_prefix("redis-cli ").or(rest.strip_prefix("redis ")).unwrap_or(rest);
    let lead = line.text[..line.text.len() - rest.len()].trim();
    (!lead.is_empty()).then(|| (rest.trim_end_matches('`').to_owned(), line.lang.coach_lead_in(shown(lead))))
}

/// `// text`, `# text`, `--> result`, `= meaning`.
fn remark(line: &Line) -> Tidied {
    let is_sort = line.words[0].1.to_lowercase().starts_with("sort");
    let starts_remark = |at: usize, (start, word): (usize, &str)| {
        let is_whole = || split(&line.text[..start]).is_some_and(|words| grammar::is_complete(&words));
        let is_last = at + 1 == line.words.len();
        match word {
            "//" | "/*" | "-->" => !is_last || line.has_failed(),
            "#" | "--" | "->" | "=>" => {
                !is_last && !is_sort && (is_whole() || line.has_failed() && word == "#")
            }
            _ if word.starts_with('#') => {
                is_whole()
                    && (line.has_failed()
                        || !word.is_ascii() && !line.words[at - 1].1.starts_with('#') && at > 2)
            }
            _ => word.starts_with("//") && (is_whole() || line.has_failed() && !word.is_ascii()),
        }
    };
    let word = line.words.iter().enumerate().skip(1).find(|(at, word)| starts_remark(*at, **word));
    let arrow =
        line.words.iter().skip(1).find_map(|(start, word)| Some(start + word.strip_suffix("-->")?.len()));
    // `1620104824 = createtime` explains an argument by repeating it.
    let gloss = line.words.windows(2).skip(2).position(|pair| pair[1].1 == "=").map(|at| at + 2);
    let gloss = gloss.filter(|at| line.words[..*at].iter().any(|(_, word)| *word == line.words[*at].1));
    // `seconds：过期时间` is a word of the command, and then a sentence about it.
    let caption = line.text.find('：').filter(|at| {
        line.has_failed()
            && line.text[..*at].is_ascii()
            && line.text[*at..].chars().filter(|c| is_chinese(*c)).count() > 3
    });
    let start =
        word.map(|(_, (start, _))| *start).or(arrow).or(caption).or(gloss.map(|at| line.words[at].0))?;
    Some((line.text[..start].to_owned(), line.lang.coach_no_comments(shown(&line.text[start..]))))
}

/// What a Chinese input method or a word processor types for a space, a quote or a colon.
fn full_width(line: &Line) -> Tidied {
    let found = std::cell::Cell::new(None);
    let is_quoting = line.words.iter().any(|(_, word)| word.starts_with(['“', '”', '‘', '’']))
        && line
            .words
            .iter()
            .any(|(_, word)| word.trim_end_matches([';', '；']).ends_with(['”', '“', '’', '‘']));
    let narrowed = line.map_bare(|at, word| {
        // In Chinese prose, Chinese punctuation is right.
        let is_prose = at > 1 && word.chars().any(is_chinese);
        let narrow = |(index, c): (usize, char)| {
            let is_edge = index == 0 || word[index + c.len_utf8()..].trim_end_matches([';', '；']).is_empty();
            let narrow = match c {
                '\u{3000}' | '\u{a0}' | '\u{2002}'..='\u{200a}' => Some(' '),
                '\u{200b}' | '\u{feff}' => None,
                '“' | '”' if is_quoting && (is_edge || !is_prose) => Some('"'),
                '‘' | '’' if is_quoting && is_edge => Some('\''),
                '–' | '—' | '−' if line.has_failed() && !is_prose => Some('-'),
                '。' if line.has_failed() && !is_prose => (index + c.len_utf8() < word.len()).then_some('.'),
                '！'..='～' if !is_prose => char::from_u32(c as u32 - 0xfee0),
                _ => return Some(c),
            };
            found.set(found.get().or(Some(c)));
            narrow
        };
        word.char_indices().filter_map(narrow).collect()
    })?;
    let note = match found.get()? {
        '“' | '”' | '‘' | '’' => line.lang.coach_curly_quotes().into(),
        '\u{3000}' => line.lang.coach_wide_space().into(),
        c if c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}') => {
            line.lang.coach_odd_space(format!("U+{:04X}", c as u32))
        }
        c => line.lang.coach_wide_character(c),
    };
    Some((narrowed, note))
}

fn is_chinese(c: char) -> bool {
    matches!(c, '\u{4e00}'..='\u{9fff}')
}

/// A semicolon at the end, or between two commands.
fn semicolon(line: &Line) -> Tidied {
    let starts_command = |at: usize| {
        line.words.get(at).is_some_and(|(_, word)| crate::engine::table::find(word.as_bytes()).is_some())
    };
    let ends = |(at, (_, word)): (usize, &(usize, &str))| {
        (word.ends_with(';') || *word == "&&") && (at + 1 == line.words.len() || starts_command(at + 1))
    };
    let (at, (start, word)) = line.words.iter().enumerate().find(|word| ends(*word))?;
    let kept = &line.text[..start + word.trim_end_matches([';', '&']).len()];
    let note =
        if at + 1 == line.words.len() { line.lang.coach_semicolon() } else { line.lang.coach_one_per_line() };
    Some((kept.to_owned(), note.into()))
}

/// `jedis.set("k", "v")`.
fn call(line: &Line) -> Tidied {
    let (name, arguments) = line.text.strip_suffix(')')?.split_once('(')?;
    let name = name.trim_end();
    let name =
        if crate::engine::table::find(name.as_bytes()).is_some() { name } else { name.rsplit('.').next()? };
    let is_name = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphabetic() || c == '.' || c == '_');
    let mut in_quotes = false;
    let spaced = arguments.chars().map(|c| {
        in_quotes ^= matches!(c, '"' | '\'');
        if c == ',' && !in_quotes { ' ' } else { c }
    });
    (is_name && line.has_failed())
        .then(|| (format!("{name} {}", spaced.collect::<String>()), line.lang.coach_not_a_call().into()))
}

/// `a, b, c`.
fn commas(line: &Line) -> Tidied {
    let last = line.words.len() - 1;
    let is_whole = split(line.text).is_some_and(|words| grammar::is_complete(&words));
    let spaced = line.map_bare(|at, word| match at < last && word.ends_with(',') {
        true => word.trim_end_matches(',').to_owned(),
        false if !is_whole && at <= 1 && line.has_failed() && !word.contains(['{', '[']) => {
            word.replace(',', " ")
        }
        false => word.to_owned(),
    });
    let unquoted = || {
        line.text
            .contains("\", ")
            .then(|| line.text.replace("\", ", "\" "))
            .filter(|_| split(line.text).is_none())
    };
    // In `SET k Hello, world` the comma is the user's own, and the quotes are what is missing.
    let spaced = spaced
        .or_else(unquoted)
        .filter(|spaced| split(spaced).is_some_and(|words| grammar::is_complete(&words)))?;
    Some((spaced, line.lang.coach_commas().into()))
}

/// The brackets and dots of a line of syntax, or of a program's list.
fn notation(line: &Line) -> Tidied {
    let text = line.text.to_lowercase();
    let opens = line.words.iter().position(|(_, word)| word.starts_with(['[', '<']));
    let closes = line.words.iter().rposition(|(_, word)| word.ends_with([']', '>']));
    let is_dots = |word: &str| word.len() > 1 && word.chars().all(|c| c == '.') || word == "…";
    let syntax =
        split(line.text).and_then(|words| grammar::command_of(&words)).map_or("", |command| command.syntax);
    let is_copied = |word: &str| {
        word.contains("..")
            || syntax.contains(word)
            || syntax.contains(&word.replace('<', "[").replace('>', "]"))
    };
    let has_brackets = opens.zip(closes).is_some_and(|(opens, closes)| {
        opens < closes || opens == closes && (line.has_failed() || is_copied(line.words[opens].1))
    });
    let has_dots = line.words.iter().skip(3).any(|(_, word)| is_dots(word));
    if text.contains("lex") || text.contains('{') && line.has_failed() || !(has_brackets || has_dots) {
        return None;
    }
    let is_optional = |at: usize| {
        opens.zip(closes).is_some_and(|(opens, closes)| {
            (opens..=closes).contains(&at)
                && line.words[opens..=closes].iter().any(|(_, word)| {
                    word.contains("..")
                        || word.contains('|')
                        || word.starts_with('[') && word.ends_with(']') && syntax.contains(word)
                })
        })
    };
    let bare = line.map_bare(|at, word| match is_dots(word) || is_optional(at) {
        true => String::new(),
        false => word.trim_matches(['[', ']', '<', '>']).to_owned(),
    })?;
    Some((bare, line.lang.coach_notation().into()))
}

/// `HSET user name=ann age=3`.
fn assignments(line: &Line) -> Tidied {
    let is_assignment = |word: &str| {
        word.split_once('=')
            .is_some_and(|(name, value)| !name.is_empty() && !value.trim_matches('=').is_empty())
    };
    let pairs = line.words.get(2..).filter(|pairs| !pairs.is_empty())?;
    let sets_fields = ["hset", "hmset"].iter().any(|name| line.words[0].1.eq_ignore_ascii_case(name));
    let spaced =
        line.map_bare(|at, word| if at < 2 { word.to_owned() } else { word.replacen('=', " ", 1) })?;
    (sets_fields && pairs.iter().all(|(_, word)| is_assignment(word)))
        .then(|| (spaced, line.lang.coach_two_words(shown(pairs[0].1))))
}

/// A remark in Chinese after a command in ASCII, with no mark before it.
fn prose(line: &Line) -> Tidied {
    const SENTENCE_CHARS: usize = 7;
    let at = line.words.iter().position(|(_, word)| !word.is_ascii())?;
    let (start, word) = line.words[at];
    let (kept, all) = (split(&line.text[..start])?, split(line.text)?);
    let command = grammar::command_of(&all);
    let is_remark = word.chars().any(is_chinese) && !word.starts_with(['"', '\'']) && !kept.is_empty();
    let is_sure = match command.map(|command| (command, grammar::read(command, &all))) {
        Some((command, Ok(labels))) => {
            let label = labels.get(at.checked_sub(grammar::first_argument(command))?);
            let is_missing_key = label == Some(&Word::Placeholder("key"))
                && line.context.data.type_of(word.as_bytes()).is_none();
            let is_sentence = word.chars().count() >= SENTENCE_CHARS
                && (at > 3 || at > 2 && command.name.ends_with("rem"))
                && label == labels.get(at - 2);
            (is_missing_key || is_sentence) && grammar::is_complete(&kept)
        }
        // `SET k hello 世界` lacks quotes, and `ZADD z 1 a 乙` a score.
        Some((command, Err(misfit))) => {
            let is_sentence = word.chars().count() >= SENTENCE_CHARS
                && at + 1 == all.len()
                && misfit.read.last() == Some(&Word::Placeholder("key"));
            let takes_text = matches!(misfit.read.last(), Some(Word::Placeholder("value" | "message")))
                && word.chars().count() == 2
                && command.name != "append";
            grammar::is_complete(&kept) && !takes_text && word.chars().count() > 1
                || grammar::first_argument(command) + misfit.read.len() < at
                || is_sentence
                || word.starts_with('例')
                || line.text[start..].contains('，')
        }
        None => kept.len() > 1 && word.chars().count() > 3,
    };
    (is_remark && is_sure)
        .then(|| (line.text[..start].to_owned(), line.lang.coach_no_comments(shown(&line.text[start..]))))
}
