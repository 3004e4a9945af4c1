//! Output blocks as text on a stream.

use std::io::{self, Write};

use ratatui::text::Line;

use crate::resp::{Protocol, Reply};
use crate::shell::Block;
use crate::view::theme::Ink;
use crate::view::{reply, styled};

/// Text is written out once this much has gathered.
const BUFFER_BYTES: usize = 64 * 1024;
const CLEAR_ROW_ABOVE: &str = "\x1b[A\x1b[2K";
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";

pub struct Printer<W> {
    stream: W,
    text: String,
    ink: Ink,
    /// Where prose wraps.
    pub columns: usize,
    /// The first write that failed. Later output is dropped.
    failure: Option<io::Error>,
}

impl<W: Write> Printer<W> {
    pub fn new(stream: W, ink: Ink, columns: usize) -> Self {
        Self { stream, text: String::new(), ink, columns, failure: None }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Writes what has gathered, and reports any write that failed.
    pub fn flush(&mut self) -> io::Result<()> {
        self.write_out();
        self.failure.take().map_or(Ok(()), Err)
    }

    pub(super) fn write_out(&mut self) {
        write_out(&mut self.text, &mut self.stream, &mut self.failure);
    }

    /// Takes over the text that `other` has not yet written.
    pub fn append<Other>(&mut self, other: &mut Printer<Other>) {
        self.text.push_str(&std::mem::take(&mut other.text));
    }

    /// Rubs out the line above the cursor, if with this width it took one row.
    pub fn take_back_line(&mut self, width: usize) {
        if self.ink != Ink::None && width < self.columns {
            self.text.push_str(CLEAR_ROW_ABOVE);
        }
    }

    fn line(&mut self, line: &Line) {
        styled::push_printed(&mut self.text, line, self.ink);
        self.text.push('\n');
    }

    fn prose(&mut self, line: &Line) {
        for row in styled::wrap(line, self.columns) {
            self.line(&row);
        }
    }

    #[inline]
    pub fn reply(&mut self, reply: &Reply, protocol: Protocol) {
        reply::stream_printed(&mut self.text, reply, protocol, self.ink, |text| {
            if text.len() >= BUFFER_BYTES {
                write_out(text, &mut self.stream, &mut self.failure);
            }
        });
    }

    pub fn print(&mut self, block: &Block) {
        match block {
            Block::Reply(reply, protocol) => self.reply(reply, *protocol),
            Block::Echo(line) => self.line(line),
            Block::Text(line) | Block::Note(line) => self.prose(line),
            Block::Drawing(lines) => lines.iter().for_each(|line| self.line(line)),
            Block::Page(page) => page.lines.iter().for_each(|line| self.prose(line)),
            Block::Clear if self.ink == Ink::None => {}
            Block::Clear => self.text.push_str(CLEAR_SCREEN),
        }
        if self.text.len() >= BUFFER_BYTES {
            self.write_out();
        }
    }
}

fn write_out(text: &mut String, stream: &mut impl Write, failure: &mut Option<io::Error>) {
    if failure.is_none() && !text.is_empty() {
        *failure = stream.write_all(text.as_bytes()).and_then(|()| stream.flush()).err();
    }
    text.clear();
}
