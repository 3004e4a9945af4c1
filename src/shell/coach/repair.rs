//! The search for the nearest line that Redis would take.
//!
//! It starts from the line itself and from each command that the line may have meant. The cheapest
//! guess is tried first. One that does not fit, but has come nearer, gives rise to more by `edits`.

use std::collections::{BTreeMap, BTreeSet};

use super::edits::Edits;
use super::grammar::{self, Kind};
use super::guess::Guess;
use super::{Advice, Context, names, roles, shown, spliced, values};
use crate::engine::command::Command;
use crate::engine::syntax::{Misfit, Word};
use crate::limits;

/// A dearer guess is more likely to mislead than to help.
const MOST_COST: u32 = 14;
const MOST_CHANGES: usize = 4;
/// What it costs to settle for a line that lacks its end, and for one that is still wrong.
const UNFINISHED_COST: u32 = 7;
const UNSOLVED_COST: u32 = 10;
/// What it costs to suggest a command that would get WRONGTYPE.
const WRONG_TYPE_COST: u32 = 5;

/// Advice on a line, which need not be wrong: then it is its own fix, with an empty note.
pub fn repair(context: Context, words: &[String]) -> Option<Advice> {
    words.first()?;
    if let Some(advice) = gap(context, words) {
        return Some(advice);
    }
    let mut guesses = vec![Guess::new(words.to_vec(), 0, String::new())];
    guesses.extend(names::guesses(context, words));
    search(context, guesses)
}

/// A name left out before a number, which then stands in its place: `LRANGE 0 -1`, `HINCRBY cart 1`.
fn gap(context: Context, words: &[String]) -> Option<Advice> {
    let command = grammar::command_of(words)?;
    let (misfit, first) = (grammar::read(command, words).err()?, grammar::first_argument(command));
    (first + misfit.read.len() == words.len()).then_some(())?;
    let is_gap = |at: &usize| {
        let is_number = Kind::Number.takes(&words[*at]) || Kind::StreamId.takes(&words[*at]);
        is_number && context.data.type_of(words[*at].as_bytes()).is_none() && words[*at].len() < 5
    };
    let at = (first..words.len()).find(is_gap)?;
    let labels = grammar::read(command, &spliced(words, at..at, &["?"])).ok()?;
    let [Word::Placeholder(name), Word::Placeholder(next), ..] = labels[at - first..] else { return None };
    let is_typed = Kind::of(next, command, words) != Kind::Any;
    is_typed.then(|| Advice {
        usage: Some(command),
        ..Advice::new(context.lang.coach_missing_before(name, shown(&words[at])))
    })
}

pub fn search(context: Context, guesses: Vec<Guess>) -> Option<Advice> {
    let mut queue = Queue::default();
    for mut guess in guesses {
        let clashes =
            grammar::command_of(&guess.words).is_some_and(|command| clashes(context, command, &guess.words));
        guess.cost += if clashes && guess.cost > 0 { WRONG_TYPE_COST } else { 0 };
        queue.push(guess);
    }
    let mut fallback = None;
    for _ in 0..limits::COACH_GUESSES {
        let Some((_, mut guess)) = queue.waiting.pop_first() else { break };
        if guess.words[0].starts_with(':') {
            return Some(told(context, &guess).with_fix(guess.words));
        }
        let Some(command) = grammar::command_of(&guess.words) else {
            // A container's name was put right, and its subcommand may be next.
            if guess.cost > 0 && guess.reasons.len() == 1 {
                let further = names::guesses(context, &guess.words).into_iter();
                further.for_each(|next| queue.push(guess.then(next.words, next.cost, next.reasons.concat())));
            }
            continue;
        };
        let reading = grammar::read(command, &guess.words);
        if guess.is_settled {
            return Some(unsolved(context, command, guess, reading.err()));
        }
        let is_start = guess.trouble_before == usize::MAX;
        let trouble = reading.as_ref().err().map_or(0, |misfit| trouble(command, &guess.words, misfit));
        let has_progressed = (trouble < guess.trouble_before || guess.cost <= 2)
            && !guess.is_final
            && guess.reasons.len() < MOST_CHANGES;
        guess.trouble_before = trouble;
        let mut edits = Edits::new(context, command, &guess);
        let mut settling_cost = UNSOLVED_COST;
        match &reading {
            Err(_) if !has_progressed => continue,
            Err(misfit) => {
                if grammar::first_argument(command) + misfit.read.len() == guess.words.len() {
                    settling_cost = UNFINISHED_COST;
                }
                edits.for_misfit(misfit);
            }
            Ok(labels) if guess.new_token.is_some_and(|token| is_data(token, labels, &guess.words)) => {
                continue;
            }
            Ok(labels) => match grammar::miscount(command, labels, &guess.words) {
                Some((at, count)) if is_start => {
                    (at..guess.words.len()).for_each(|at| edits.respell(at));
                    let reason = context.lang.coach_miscount(shown(&guess.words[at]), count);
                    edits.found.push(guess.then(
                        spliced(&guess.words, at..at + 1, &[count.to_string()]),
                        3,
                        reason,
                    ));
                }
                Some(_) => continue,
                None => match grammar::objection(command, &guess.words, context.data.now()) {
                    Some(error) if is_start && !guess.is_final => edits.for_objection(&error),
                    Some(_) => continue,
                    None => {
                        let usage = (!is_start || guess.is_final).then_some(command);
                        return Some(Advice { usage, ..told(context, &guess).with_fix(guess.words) });
                    }
                },
            },
        }
        edits.found.into_iter().for_each(|guess| queue.push(guess));
        if is_start {
            fallback.get_or_insert_with(|| (command, guess.clone(), reading.err()));
            queue.push(Guess { cost: guess.cost + settling_cost, is_settled: true, ..guess });
        }
    }
    let (command, guess, misfit) = fallback.filter(|(_, guess, _)| guess.cost <= WRONG_TYPE_COST)?;
    Some(unsolved(context, command, guess, misfit))
}

/// Cheapest first, and among equals in the order in which they came.
#[derive(Default)]
struct Queue {
    waiting: BTreeMap<(u32, usize), Guess>,
    seen: BTreeSet<(Vec<String>, u32)>,
}

impl Queue {
    fn push(&mut self, guess: Guess) {
        if guess.cost <= MOST_COST && self.seen.insert((guess.words.clone(), guess.cost)) {
            self.waiting.insert((guess.cost, self.seen.len()), guess);
        }
    }
}

fn is_data(token: &str, labels: &[Word], words: &[String]) -> bool {
    let mut read = labels.iter().rev().zip(words.iter().rev());
    read.any(|(label, word)| word.eq_ignore_ascii_case(token) && *label != Word::Token(token))
}

fn clashes(context: Context, command: &Command, words: &[String]) -> bool {
    let held = words
        .get(1)
        .filter(|_| command.syntax.starts_with("key"))
        .and_then(|key| context.data.type_of(key.as_bytes()));
    held.zip(roles::type_for(command)).is_some_and(|(held, wanted)| held != wanted)
}

/// A word that fits nowhere is worse than one that is missing.
fn trouble(command: &Command, words: &[String], misfit: &Misfit) -> usize {
    match words.len() - grammar::first_argument(command) - misfit.read.len() {
        0 => misfit.needed.len(),
        unread => 4 * unread + misfit.needed.len(),
    }
}

/// The first two changes are told. The corrected line shows the rest.
fn told(context: Context, guess: &Guess) -> Advice {
    let mut reasons = guess.reasons.clone();
    reasons.dedup();
    Advice::new(joined(context, reasons.iter().take(2)))
}

pub fn joined<'a>(context: Context, sentences: impl IntoIterator<Item = &'a String>) -> String {
    let sentences = sentences.into_iter().filter(|sentence| !sentence.is_empty()).cloned();
    sentences.reduce(|first, second| context.lang.coach_and(first, second)).unwrap_or_default()
}

/// Points at the trouble, where no change was found that ends it.
fn unsolved(
    context: Context,
    command: &'static Command,
    mut guess: Guess,
    misfit: Option<Misfit<'static>>,
) -> Advice {
    let lang = context.lang;
    let is_renamed = !guess.reasons.is_empty();
    let Some(misfit) = misfit else {
        guess.reasons.push(lang.coach_values_refused().into());
        return Advice {
            usage: Some(command),
            fix: is_renamed.then(|| guess.words.clone()),
            ..told(context, &guess)
        };
    };
    let typed = guess.words.get(grammar::first_argument(command) + misfit.read.len());
    let name = |word: &Word<'static>| match *word {
        Word::Token(name) | Word::Placeholder(name) => name,
    };
    let placeholder = misfit.expected.iter().find(|word| matches!(word, Word::Placeholder(_))).map(name);
    let names = |words: &[Word<'static>], between: &str| {
        words.iter().take(8).map(name).collect::<Vec<_>>().join(between)
    };
    guess.reasons.push(match (typed, placeholder) {
        (None, _) => lang.coach_missing(names(&misfit.needed, " ")),
        (Some(typed), Some(placeholder)) => {
            values::wrong_kind(context, placeholder, Kind::of(placeholder, command, &guess.words), typed)
        }
        (Some(typed), None) if misfit.expected.is_empty() => lang.coach_extra(shown(typed)),
        (Some(typed), None) => lang.coach_not_an_option(shown(typed), names(&misfit.expected, "|")),
    });
    // A line that only lacks its end is offered to be typed on from.
    let fix = (is_renamed || typed.is_none()).then(|| guess.words.clone());
    Advice { usage: Some(command), fix, ..told(context, &guess) }
}
