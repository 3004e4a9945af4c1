//! YAML, with guards around its traps. Only this file calls serde_yaml.

use std::collections::HashSet;
use std::fmt;

use serde::de::{DeserializeOwned, DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::format::FORMAT;
use crate::limits;
use crate::text::Lang;
use crate::view::escape;

/// What is wrong, and the line on which it is.
pub type Complaint = (Option<usize>, String);

/// Reads a file that is known to be sound.
pub fn read<T: DeserializeOwned>(text: &str, lang: Lang) -> Result<T, Complaint> {
    serde_yaml::from_str(text).map_err(|error| explain(&error, text, lang))
}

/// Looks for what YAML would accept in silence, or take too long over.
pub fn screen(text: &str, lang: Lang) -> Result<(), Complaint> {
    // The parser's time grows with the square of the depth of brackets.
    if text.matches(['[', '{']).count() > limits::LESSON_BRACKETS {
        return Err((None, lang.lesson_too_many_brackets(limits::LESSON_BRACKETS)));
    }
    if let Some(complaint) = pasted_in(text, lang) {
        return Err(complaint);
    }
    let (mut size, mut places, mut scalars) = (0, HashSet::new(), HashSet::new());
    let mut verdict = None;
    let walked = walk(text, &mut |place, node| {
        size += place.len() + if let Node::Scalar(text) = node { text.len() } else { 0 };
        verdict = match node {
            _ if size > limits::LESSON_EXPANDED_BYTES => {
                Some(lang.lesson_expands_too_far(limits::LESSON_EXPANDED_BYTES >> 20))
            }
            Node::Key(key) if !places.insert(place.to_owned()) => Some(lang.lesson_repeats_key(shown(key))),
            Node::Scalar(version) if place == "format" && version != FORMAT.to_string() => {
                Some(lang.lesson_format_unknown(shown(version), FORMAT))
            }
            Node::Scalar(text) => {
                scalars.insert(text.to_owned());
                None
            }
            _ => None,
        };
        verdict.is_none()
    });
    match (walked, verdict) {
        (Err(error), Some(verdict)) => Err((line_of(&error), verdict)),
        (Err(error), None) => Err(explain(&error, text, lang)),
        (Ok(()), _) => {
            match text.lines().enumerate().find_map(|(at, line)| Some((at, cut_short(line, &scalars)?))) {
                Some((at, kept)) => Err((Some(at + 1), lang.lesson_cut_by_hash(shown(kept)))),
                None => Ok(()),
            }
        }
    }
}

/// What comes along when a lesson is copied from a web page or a chat.
fn pasted_in(text: &str, lang: Lang) -> Option<Complaint> {
    (1..).zip(text.lines()).find_map(|(number, line)| {
        let cause = match line.starts_with("```") {
            true => lang.lesson_has_fence().into(),
            false => lang.lesson_has_odd_space(format!("U+{:04X}", u32::from(odd_space(line)?))),
        };
        Some((Some(number), cause))
    })
}

/// One that stands where YAML needs a real space: around a `-`, or around a field's name and colon.
fn odd_space(line: &str) -> Option<char> {
    let unindented = line.trim_start();
    let item = unindented.strip_prefix('-').filter(|rest| rest.starts_with(char::is_whitespace));
    let value = item.unwrap_or(unindented).trim_start();
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let field = value.split_once(':').filter(|(name, _)| is_name(name)).map(|(name, _)| name.len() + 1);
    let (lead, rest) = line.split_at(line.len() - value.len() + field.or(item.and(Some(0)))?);
    lead.chars().chain(rest.chars().next()).find(|c| c.is_whitespace() && !c.is_ascii())
}

/// The line of a place such as `steps.2.show.0`, or of the nearest place around it.
pub fn locate(text: &str, mut place: &str) -> Option<usize> {
    loop {
        match walk(text, &mut |here, _| here != place) {
            Err(found) => return line_of(&found),
            Ok(()) => place = place.rsplit_once('.')?.0,
        }
    }
}

/// A string as YAML writes it, on one line.
pub fn quoted(text: &str) -> String {
    match serde_yaml::to_string(text) {
        Ok(yaml) if yaml.lines().count() == 1 => yaml.trim_end().to_owned(),
        _ => serde_json::Value::from(text).to_string(),
    }
}

/// What is left of an unquoted value on this line, if a ` #` made a comment of the rest.
fn cut_short<'a>(line: &'a str, scalars: &HashSet<String>) -> Option<&'a str> {
    const SAFE_TO_COMMENT: [&str; 6] = ["format", "id", "seed", "clock", "right", "time"];
    let comment = [" #", "\t#"].iter().filter_map(|mark| line.find(mark)).min()?;
    let kept = line[..comment].trim();
    let item = kept.strip_prefix("- ").map(str::trim_start);
    let (key, value) = item.unwrap_or(kept).split_once(": ").or(item.map(|item| ("", item)))?;
    let value = value.trim_start();
    (!value.is_empty() && !SAFE_TO_COMMENT.contains(&key) && scalars.contains(value)).then_some(value)
}

fn line_of(error: &serde_yaml::Error) -> Option<usize> {
    error.location().map(|location| location.line())
}

fn shown(text: &str) -> String {
    escape::clipped(text.as_bytes(), 60, "...")
}

/// Turns the parser's message into a cause and a fix.
fn explain(error: &serde_yaml::Error, text: &str, lang: Lang) -> Complaint {
    let (message, line) = (error.to_string(), line_of(error));
    let written = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    let indent = &written[..written.len() - written.trim_start_matches([' ', '\t', '-']).len()];
    let names_after = |lead: &str| Some(message.split_once(lead)?.1.split('`').skip(1).step_by(2));
    let advice = if let Some(mut names) =
        names_after("unknown field ").or_else(|| names_after("unknown variant "))
    {
        let (wrong, known): (&str, Vec<&str>) = (names.next().unwrap_or_default(), names.collect());
        let distance = |name: &&&str| strsim::osa_distance(&shown(wrong).to_lowercase(), name);
        match known.iter().min_by_key(distance).filter(|name| distance(name) <= 2) {
            Some(nearest) => lang.lesson_misspelt_name(shown(wrong), nearest),
            None if wrong.contains(' ') => lang.lesson_needs_quotes().into(),
            None => lang.lesson_unknown_name(shown(wrong), known.join(", ")),
        }
    } else if let Some(mut names) = names_after("missing field ") {
        lang.lesson_lacks_field(names.next().unwrap_or_default())
    } else if indent.contains('\t') {
        lang.lesson_has_tab().into()
    } else if message.contains("mapping values are not allowed") || message.contains("map, expected a string")
    {
        lang.lesson_needs_quotes().into()
    } else if message.contains("cannot start any token") || message.contains("alias") {
        lang.lesson_starts_with_symbol().into()
    } else {
        lang.lesson_not_understood(escape::clipped(message.as_bytes(), 200, "..."))
    };
    (line, advice)
}

#[derive(Clone, Copy)]
enum Node<'a> {
    Key(&'a str),
    Scalar(&'a str),
    Other,
}

type Observer<'a> = dyn FnMut(&str, Node) -> bool + 'a;

/// Shows `observer` every node with its place, aliases expanded, until it answers false. That ends
/// the walk with an error, which is the only way to learn a node's line from serde_yaml.
fn walk(text: &str, observer: &mut Observer) -> Result<(), serde_yaml::Error> {
    Walker { place: String::new(), is_key: false, observer }
        .deserialize(serde_yaml::Deserializer::from_str(text))
        .map(drop)
}

struct Walker<'w, 'o> {
    place: String,
    /// The node is a key of the map at `place`.
    is_key: bool,
    observer: &'w mut Observer<'o>,
}

impl<'o> Walker<'_, 'o> {
    fn at(&mut self, place: String, is_key: bool) -> Walker<'_, 'o> {
        Walker { place, is_key, observer: self.observer }
    }

    fn below(&self, name: impl fmt::Display) -> String {
        if self.place.is_empty() { name.to_string() } else { format!("{}.{name}", self.place) }
    }

    /// Gives the node's place, if the walk is to go on.
    fn report<E: Error>(&mut self, scalar: Option<&str>) -> Result<String, E> {
        let (place, node) = match scalar {
            Some(key) if self.is_key => (self.below(key), Node::Key(key)),
            _ => (self.place.clone(), scalar.map_or(Node::Other, Node::Scalar)),
        };
        if (self.observer)(&place, node) { Ok(place) } else { Err(E::custom("stopped")) }
    }
}

impl<'de> DeserializeSeed<'de> for Walker<'_, '_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident: $kind:ty),+) => {$(
        fn $method<E: Error>(mut self, value: $kind) -> Result<String, E> {
            self.report(Some(&value.to_string()))
        }
    )+};
}

impl<'de> Visitor<'de> for Walker<'_, '_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a text, a list or a map")
    }

    visit_scalars!(visit_str: &str, visit_bool: bool, visit_f64: f64);
    visit_scalars!(visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128);

    fn visit_unit<E: Error>(mut self) -> Result<String, E> {
        self.report(None)
    }

    fn visit_none<E: Error>(self) -> Result<String, E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<String, A::Error> {
        let (place, mut index) = (self.report(None)?, 0);
        while list.next_element_seed(self.at(self.below(index), false))?.is_some() {
            index += 1;
        }
        Ok(place)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<String, A::Error> {
        let place = self.report(None)?;
        while let Some(field) = map.next_key_seed(self.at(place.clone(), true))? {
            map.next_value_seed(self.at(field, false))?;
        }
        Ok(place)
    }
}
