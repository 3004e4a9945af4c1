//! Many lines of a script, with the plain commands among them already split and looked up.
//!
//! That takes nothing of the lab, so another thread can do it while earlier lines run.

use std::ops::Range;

use super::{coach, lab};
use crate::engine::command::{Begin, Command};
use crate::engine::table;
use crate::limits;
use crate::resp::Words;

const GROUP_LINES: usize = 32;

pub struct Batch {
    text: Vec<u8>,
    /// The decoded words of all lines, side by side.
    words: Vec<u8>,
    /// Where each word starts in `words`, and then where the last one ends.
    bounds: Vec<u32>,
    lines: Vec<Line>,
}

struct Line {
    text: Range<u32>,
    /// Only a plain command has one, and words.
    command: Option<&'static Command>,
    /// Places in `bounds`.
    words: Range<u32>,
    /// Which of its words is its first key, or 0.
    key: u32,
}

/// As many lines of a batch as can have their keys fetched together.
pub struct Group<'a> {
    text: &'a [u8],
    lines: &'a [Line],
    words: Vec<&'a [u8]>,
}

/// A command that is for Redis just as it was typed.
pub struct Plain<'a> {
    pub command: &'static Command,
    pub args: &'a [&'a [u8]],
}

impl Batch {
    /// `text` is whole lines, and shorter than 4 GiB.
    pub fn new(text: Vec<u8>) -> Self {
        let (mut words, mut bounds, mut lines) = (Vec::with_capacity(text.len()), vec![0], Vec::new());
        let (mut split, mut start) = (Words::default(), 0);
        for line in self::lines(&text) {
            let (first, command) = (bounds.len() as u32 - 1, plain_command(line, &mut split));
            for word in split.iter().take_while(|_| command.is_some()) {
                words.extend_from_slice(word);
                bounds.push(words.len() as u32);
            }
            let key = match command.and_then(|command| command.keys.first()).map(|keys| keys.begin) {
                Some(Begin::Index(key)) if key < split.iter().len() => key as u32,
                _ => 0,
            };
            let end = start + line.len() as u32;
            lines.push(Line { text: start..end, command, words: first..bounds.len() as u32 - 1, key });
            start = end;
        }
        Self { text, words, bounds, lines }
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn groups(&self) -> impl Iterator<Item = Group<'_>> {
        self.lines.chunks(GROUP_LINES).map(|lines| {
            let bounds =
                &self.bounds[lines[0].words.start as usize..=lines[lines.len() - 1].words.end as usize];
            let words = bounds.windows(2).map(|word| &self.words[word[0] as usize..word[1] as usize]);
            Group { text: &self.text, lines, words: words.collect() }
        })
    }
}

impl Group<'_> {
    /// Each line as it was typed, and as a plain command if it is one.
    pub fn lines(&self) -> impl Iterator<Item = (&[u8], Option<Plain<'_>>)> {
        self.lines.iter().map(|line| {
            let plain = line.command.map(|command| Plain { command, args: self.words_of(line) });
            (&self.text[line.text.start as usize..line.text.end as usize], plain)
        })
    }

    /// The first key of each command that has one.
    pub fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.lines.iter().filter(|line| line.key > 0).map(|line| self.words_of(line)[line.key as usize])
    }

    #[inline]
    fn words_of(&self, line: &Line) -> &[&[u8]] {
        &self.words[(line.words.start - self.lines[0].words.start) as usize..][..line.words.len()]
    }
}

/// The command that a line calls, unless there is more to it: a prompt, a repeat, a `:command`.
fn plain_command(line: &[u8], words: &mut Words) -> Option<&'static Command> {
    let is_bare = line[0].is_ascii_alphabetic() && coach::without_prompt(line).is_none();
    (is_bare && line.len() <= limits::COACH_LINE_BYTES).then(|| words.split(line))?.ok()?;
    let mut words = words.iter();
    let name = words.next().filter(|name| lab::name_of(name).is_none())?;
    table::resolve(&[name, words.next().unwrap_or_default()]).ok()
}

/// Lines end in LF, CRLF or CR. None is empty.
pub fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let ending = |at: usize| at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
        let end = memchr::memchr2(b'\n', b'\r', text).map_or(text.len(), ending);
        text.split_off(..end).filter(|line| !line.is_empty())
    })
}
