//! Replies as `redis-cli --no-raw` prints them, except that printable UTF-8 stays text.
//!
//! One walk over the reply writes to either of two pages: a string to print, which allocates
//! nothing, or styled lines for the screen, which stop at a budget.

use std::ops::ControlFlow;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::theme::{self, Ink};
use super::{escape, styled};
use crate::base::number;
use crate::resp::{Protocol, Reply};

/// A long value is escaped a piece of about this size at a time.
const PIECE_BYTES: usize = 64 * 1024;

/// Appends the whole reply, each line ending in a newline.
pub fn push_printed(out: &mut String, reply: &Reply, protocol: Protocol, ink: Ink) {
    stream_printed(out, reply, protocol, ink, |_| {});
}

/// As [`push_printed`], but lets `drain` empty `out` as it grows: escaped, a value can take four
/// times its size.
#[inline]
pub fn stream_printed(
    out: &mut String,
    reply: &Reply,
    protocol: Protocol,
    ink: Ink,
    drain: impl FnMut(&mut String),
) {
    let _ = match ink {
        Ink::None => Writer { page: Printed { out, pen: Plain, drain }, protocol }.reply(reply, 0),
        ink => Writer { page: Printed { out, pen: ink, drain }, protocol }.reply(reply, 0),
    };
}

/// The start of a reply, for a screen.
pub struct Excerpt {
    pub lines: Vec<Line<'static>>,
    /// The reply goes on past these lines.
    pub cut: bool,
}

/// The reply up to about `max_lines` lines and `max_bytes` bytes of data, whatever its size.
pub fn excerpt(reply: &Reply, protocol: Protocol, max_lines: usize, max_bytes: usize) -> Excerpt {
    let page = Screen { lines: Vec::new(), open: Line::default(), max_lines, bytes_left: max_bytes };
    let mut writer = Writer { page, protocol };
    let cut = writer.reply(reply, 0).is_break();
    let mut lines = writer.page.lines;
    lines.extend(Some(writer.page.open).filter(|line| !line.spans.is_empty()));
    Excerpt { lines, cut }
}

/// Breaks when the page is full.
type Room = ControlFlow<()>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Bare,
    Quoted,
}

trait Page {
    fn label(&mut self, text: &str, style: Style) -> Room;
    fn data(&mut self, bytes: &[u8], form: Form, style: Style) -> Room;
    fn end_line(&mut self);
}

/// How styled text is printed. The plain pen is a type of its own, so that a long script's
/// replies pay nothing for styles.
trait Pen {
    fn write(&self, out: &mut String, style: Style, text: impl FnOnce(&mut String));
}

struct Plain;

impl Pen for Plain {
    #[inline(always)]
    fn write(&self, out: &mut String, _: Style, text: impl FnOnce(&mut String)) {
        text(out);
    }
}

impl Pen for Ink {
    fn write(&self, out: &mut String, style: Style, text: impl FnOnce(&mut String)) {
        let mut bare = String::new();
        text(&mut bare);
        if !bare.is_empty() {
            styled::push_inked(out, &bare, style, *self);
        }
    }
}

struct Printed<'a, P, Drain> {
    out: &'a mut String,
    pen: P,
    drain: Drain,
}

impl<P: Pen, Drain: FnMut(&mut String)> Page for Printed<'_, P, Drain> {
    #[inline(always)]
    fn label(&mut self, text: &str, style: Style) -> Room {
        self.pen.write(self.out, style, |out| out.push_str(text));
        Room::Continue(())
    }

    #[inline]
    fn data(&mut self, mut bytes: &[u8], form: Form, style: Style) -> Room {
        let (is_quoted, mut is_first) = (form == Form::Quoted, true);
        loop {
            let piece = bytes.split_off(..escape::whole_characters(bytes, PIECE_BYTES)).unwrap_or_default();
            self.pen.write(self.out, style, |out| {
                if is_quoted && is_first {
                    out.push('"');
                }
                escape::push_escaped(out, piece, is_quoted);
                if is_quoted && bytes.is_empty() {
                    out.push('"');
                }
            });
            if bytes.is_empty() {
                return Room::Continue(());
            }
            (self.drain)(self.out);
            is_first = false;
        }
    }

    #[inline]
    fn end_line(&mut self) {
        self.out.push('\n');
        (self.drain)(self.out);
    }
}

struct Screen {
    lines: Vec<Line<'static>>,
    open: Line<'static>,
    max_lines: usize,
    bytes_left: usize,
}

impl Page for Screen {
    fn label(&mut self, text: &str, style: Style) -> Room {
        if self.lines.len() >= self.max_lines {
            return Room::Break(());
        }
        self.open.push_span(Span::styled(text.to_owned(), style));
        Room::Continue(())
    }

    fn data(&mut self, bytes: &[u8], form: Form, style: Style) -> Room {
        let (shown, rest) = bytes.split_at(bytes.len().min(self.bytes_left));
        self.bytes_left -= shown.len();
        let text = if form == Form::Quoted { escape::quoted(shown) } else { escape::text(shown) };
        self.label(&text, style)?;
        match rest {
            [] => Room::Continue(()),
            _ => Room::Break(()),
        }
    }

    fn end_line(&mut self) {
        self.lines.push(std::mem::take(&mut self.open));
    }
}

struct Writer<P> {
    page: P,
    protocol: Protocol,
}

impl<P: Page> Writer<P> {
    /// Writes whole lines. The first is already indented, and the others take `indent` spaces.
    #[inline]
    fn reply(&mut self, reply: &Reply, indent: usize) -> Room {
        if matches!(reply, Reply::Int(_) | Reply::Status(_) | Reply::Bulk(_) | Reply::Nil) {
            self.scalar_line(reply)
        } else {
            self.any_reply(reply, indent)
        }
    }

    fn any_reply(&mut self, reply: &Reply, indent: usize) -> Room {
        let resp3 = self.protocol == Protocol::Resp3;
        match reply {
            Reply::Set(items) if resp3 && !items.is_empty() => self.list(items, "~ ", indent),
            Reply::Array(items) | Reply::Set(items) | Reply::Push(items) if !items.is_empty() => {
                self.list(items, ") ", indent)
            }
            Reply::Map(pairs) | Reply::Pairs(pairs) if !pairs.is_empty() => match reply {
                Reply::Map(_) if resp3 => self.map(pairs, indent),
                _ if resp3 => self.numbered(pairs.len(), ") ", indent, |this, at, indent| {
                    this.flat(&pairs[at..=at], indent)
                }),
                _ => self.flat(pairs, indent),
            },
            Reply::Attribute(_) => Room::Continue(()),
            Reply::Several(replies) => replies.iter().try_for_each(|each| self.reply(each, indent)),
            // Inside EXEC's reply, a RESP2 client cannot tell such text from any other string.
            Reply::Verbatim(text) if resp3 || indent == 0 => self.verbatim(text),
            _ => self.scalar_line(reply),
        }
    }

    #[inline]
    fn scalar_line(&mut self, reply: &Reply) -> Room {
        self.scalar(reply)?;
        self.page.end_line();
        Room::Continue(())
    }

    /// Writes a reply that takes less than a line: a single value or an empty collection.
    fn scalar(&mut self, reply: &Reply) -> Room {
        let resp3 = self.protocol == Protocol::Resp3;
        let page = &mut self.page;
        match reply {
            Reply::Status(text) => page.data(text, Form::Bare, theme::PLAIN),
            Reply::Error(text) => {
                page.label("(error) ", theme::ERROR)?;
                page.data(text, Form::Bare, theme::ERROR)
            }
            Reply::Int(number) => {
                page.label("(integer) ", theme::FAINT)?;
                page.label(itoa::Buffer::new().format(*number), theme::NUMBER)
            }
            Reply::Double(value) if resp3 => {
                page.label("(double) ", theme::FAINT)?;
                page.data(&number::format_double(*value), Form::Bare, theme::NUMBER)
            }
            Reply::Decimal(digits) if resp3 => {
                page.label("(double) ", theme::FAINT)?;
                page.data(digits, Form::Bare, theme::NUMBER)
            }
            Reply::BigNumber(digits) if resp3 => {
                page.label("(big number) ", theme::FAINT)?;
                page.data(digits, Form::Bare, theme::NUMBER)
            }
            Reply::Bool(true) if resp3 => page.label("(true)", theme::NUMBER),
            Reply::Bool(false) if resp3 => page.label("(false)", theme::NUMBER),
            Reply::Bool(flag) => self.scalar(&Reply::flag(*flag)),
            Reply::Double(value) => self.scalar(&Reply::Bulk(number::format_double(*value))),
            Reply::Bulk(bytes) | Reply::BigNumber(bytes) | Reply::Decimal(bytes) | Reply::Verbatim(bytes) => {
                page.data(bytes, Form::Quoted, theme::VALUE)
            }
            Reply::Snapshot(rdb) => page.data(rdb, Form::Quoted, theme::VALUE),
            Reply::Nil | Reply::NilArray => page.label("(nil)", theme::PLAIN),
            Reply::Set(_) if resp3 => page.label("(empty set)", theme::PLAIN),
            Reply::Map(_) if resp3 => page.label("(empty hash)", theme::PLAIN),
            _ => page.label("(empty array)", theme::PLAIN),
        }
    }

    fn verbatim(&mut self, text: &[u8]) -> Room {
        for line in text.split_inclusive(|byte| *byte == b'\n') {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            self.page.data(line, Form::Bare, theme::PLAIN)?;
            self.page.end_line();
        }
        Room::Continue(())
    }

    fn list(&mut self, items: &[Reply], mark: &str, indent: usize) -> Room {
        self.numbered(items.len(), mark, indent, |this, at, indent| this.reply(&items[at], indent))
    }

    fn flat(&mut self, pairs: &[(Reply, Reply)], indent: usize) -> Room {
        self.numbered(pairs.len() * 2, ") ", indent, |this, at, indent| {
            let (first, second) = &pairs[at / 2];
            this.reply([first, second][at % 2], indent)
        })
    }

    fn map(&mut self, pairs: &[(Reply, Reply)], indent: usize) -> Room {
        self.numbered(pairs.len(), "# ", indent, |this, at, indent| {
            let (key, value) = &pairs[at];
            if is_filled_collection(key) {
                this.reply(key, indent)?;
                this.spaces(indent)?;
            } else {
                this.scalar(key)?;
            }
            this.page.label(" => ", theme::FAINT)?;
            if takes_several_lines(value) {
                this.page.end_line();
                this.spaces(indent)?;
            }
            this.reply(value, indent)
        })
    }

    fn numbered(
        &mut self,
        count: usize,
        mark: &str,
        indent: usize,
        mut item: impl FnMut(&mut Self, usize, usize) -> Room,
    ) -> Room {
        let mut digits = itoa::Buffer::new();
        let width = digits.format(count).len();
        for at in 0..count {
            let number = digits.format(at + 1);
            self.spaces(if at == 0 { 0 } else { indent } + width - number.len())?;
            self.page.label(number, theme::FAINT)?;
            self.page.label(mark, theme::FAINT)?;
            item(self, at, indent + width + mark.len())?;
        }
        Room::Continue(())
    }

    fn spaces(&mut self, count: usize) -> Room {
        (0..count).try_for_each(|_| self.page.label(" ", theme::PLAIN))
    }
}

fn is_filled_collection(reply: &Reply) -> bool {
    match reply {
        Reply::Array(items) | Reply::Set(items) | Reply::Push(items) => !items.is_empty(),
        Reply::Map(pairs) | Reply::Pairs(pairs) => !pairs.is_empty(),
        _ => false,
    }
}

fn takes_several_lines(reply: &Reply) -> bool {
    match reply {
        Reply::Array(items) | Reply::Set(items) | Reply::Push(items) => {
            items.len() > 1 || items.iter().any(takes_several_lines)
        }
        Reply::Map(pairs) => pairs.len() > 1 || pairs.iter().any(|(_, value)| takes_several_lines(value)),
        Reply::Pairs(pairs) => !pairs.is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(reply: &Reply, protocol: Protocol) -> String {
        let mut out = String::new();
        push_printed(&mut out, reply, protocol, Ink::None);
        let screen = excerpt(reply, protocol, usize::MAX, usize::MAX).lines;
        assert!(screen.iter().map(Line::to_string).eq(out.lines()));
        out
    }

    // The expected texts are those that redis-cli 8.8 printed for the same replies.
    #[test]
    fn nested_arrays_align_their_numbers() {
        let mut inner: Vec<_> = (1..=9).map(Reply::Int).collect();
        inner.push(Reply::Array(vec![Reply::Int(1), Reply::Array(vec![])]));
        let reply = Reply::Array(vec![Reply::Array(inner), Reply::Nil]);
        let text = printed(&reply, Protocol::Resp2);
        assert!(text.starts_with("1)  1) (integer) 1\n    2) (integer) 2\n"));
        assert!(text.ends_with("   10) 1) (integer) 1\n       2) (empty array)\n2) (nil)\n"));
    }

    #[test]
    fn maps_and_pairs_follow_the_protocol() {
        let ints = |count| Reply::Array((1..=count).map(Reply::Int).collect());
        let map = Reply::fields([("a", ints(2)), ("b", Reply::fields([("c", ints(1))]))]);
        assert_eq!(
            printed(&map, Protocol::Resp3),
            "1# \"a\" => \n   1) (integer) 1\n   2) (integer) 2\n2# \"b\" => 1# \"c\" => 1) (integer) 1\n"
        );
        let pairs = Reply::Pairs(vec![(Reply::bulk("a"), Reply::Double(1.0))]);
        assert_eq!(printed(&pairs, Protocol::Resp3), "1) 1) \"a\"\n   2) (double) 1\n");
        assert_eq!(printed(&pairs, Protocol::Resp2), "1) \"a\"\n2) \"1\"\n");
    }

    #[test]
    fn an_excerpt_stops_at_its_budget() {
        let long = Reply::Array(vec![Reply::bulk("value"); 1000]);
        for (max_lines, max_bytes, lines) in [(3, 999, 3), (999, 12, 3)] {
            let start = excerpt(&long, Protocol::Resp2, max_lines, max_bytes);
            assert_eq!((start.lines.len(), start.cut), (lines, true));
        }
    }

    #[test]
    fn a_long_value_is_printed_in_pieces_that_add_up_to_it() {
        let value = "键\"\0".repeat(PIECE_BYTES);
        let (mut out, mut pieces) = (String::new(), Vec::new());
        let reply = Reply::bulk(&*value);
        stream_printed(&mut out, &reply, Protocol::Resp2, Ink::None, |text| {
            pieces.push(std::mem::take(text))
        });
        assert!(pieces.len() >= 5 && pieces.concat() == escape::quoted(value.as_bytes()) + "\n");
    }
}
