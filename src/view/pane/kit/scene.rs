//! All that a drawing may look at, and the little that it reports back.

use std::cell::Cell;
use std::ops::Range;

use ratatui::text::Line;

use super::{Row, row};
use crate::base::UnixMillis;
use crate::engine::{ClientId, State};
use crate::inspect::{Journal, KeyName};
use crate::text::Lang;
use crate::view::{Canvas, Panel, theme, units};

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub state: &'a State,
    pub journal: &'a Journal,
    pub canvas: Canvas,
    pub lang: Lang,
    pub viewport: Viewport,
    /// Only one panel of a drawing scrolls, zooms and steps.
    pub steered: bool,
    pub feedback: &'a Feedback,
}

/// How the learner has moved a drawing from where it would be by itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Viewport {
    /// Rows down, or up if negative.
    pub scroll: isize,
    /// Lenses nearer to the bytes, or further if negative.
    pub zoom: isize,
    /// How many moves of a skiplist search to show. `None` shows them all.
    pub step: Option<usize>,
}

#[derive(Default)]
pub struct Feedback {
    pub next_change: Cell<Option<UnixMillis>>,
    /// The viewport, held to what there is to see.
    pub viewport: Cell<Viewport>,
    pub page: Cell<usize>,
    pub steps: Cell<usize>,
    pub zooms: Cell<bool>,
}

impl<'a> Scene<'a> {
    /// A scene that nobody scrolls, zooms or steps.
    pub fn still(state: &'a State, journal: &'a Journal, canvas: &Canvas, feedback: &'a Feedback) -> Self {
        let (lang, viewport) = (canvas.lang, Viewport::default());
        Self { state, journal, canvas: *canvas, lang, viewport, steered: false, feedback }
    }

    pub fn width(&self) -> usize {
        self.canvas.width
    }

    /// The rows inside one panel that takes the whole canvas.
    pub fn rows(&self) -> usize {
        self.canvas.height.saturating_sub(Panel::FRAME_ROWS)
    }

    pub fn with_height(self, height: usize) -> Self {
        Self { canvas: Canvas { height, ..self.canvas }, ..self }
    }

    /// The scene for a further panel, which stays put.
    pub fn aside(self, height: usize) -> Self {
        Self { viewport: Viewport::default(), steered: false, ..self.with_height(height) }
    }

    pub fn row(&self) -> Row {
        Row::new(self.canvas)
    }

    /// A user's bytes, escaped and cut to `width` columns.
    pub fn shown(&self, bytes: &[u8], width: usize) -> String {
        row::shown(&self.canvas, bytes, width)
    }

    /// A key's name, with its database unless that is the first.
    pub fn key_label(&self, db: usize, key: &[u8], width: usize) -> String {
        let place = if db == 0 { String::new() } else { format!("db{db} ") };
        let key = self.shown(key, width.saturating_sub(place.len()));
        place + &key
    }

    pub fn is_last_key(&self, db: usize, key: &[u8]) -> bool {
        self.journal
            .last_key()
            .is_some_and(|KeyName { db: last_db, key: last }| *last_db == db && **last == *key)
    }

    /// A title of facts, without those at its end that do not fit.
    pub fn title(&self, first: Row, facts: impl IntoIterator<Item = String>) -> Line<'static> {
        let mut title = first;
        for fact in facts {
            let fact = self.row().faint(self.canvas.separator()).plain(fact);
            if fact.width() > title.room() {
                break;
            }
            title = title.then(fact);
        }
        title.into()
    }

    /// The time until `deadline`, noting when that text will next change.
    pub fn countdown(&self, deadline: UnixMillis) -> String {
        let (text, holds_for) = units::time_left(deadline.saturating_sub(self.state.now));
        self.changes_at(self.state.now.saturating_add(holds_for));
        text
    }

    /// As [`Self::countdown`], for a deadline that may have passed.
    pub fn time_to(&self, deadline: UnixMillis) -> String {
        if self.state.now > deadline { self.lang.time_is_up().into() } else { self.countdown(deadline) }
    }

    /// The whole seconds since `instant`, noting when that text will next change.
    pub fn time_since(&self, instant: UnixMillis) -> String {
        let passed = self.state.now.saturating_sub(instant).max(0);
        self.changes_at(self.state.now.saturating_add(1000 - passed % 1000));
        format!("{} s", units::count(passed / 1000))
    }

    /// How many of `moves` the learner has stepped to, or `None` for the outcome.
    pub fn step_of(&self, moves: usize) -> Option<usize> {
        let step = self.viewport.step.filter(|step| *step <= moves);
        if self.steered {
            self.feedback.viewport.set(Viewport { step, ..self.feedback.viewport.get() });
            self.feedback.steps.set(moves + 1);
        }
        step
    }

    /// A client by the name that its host gave it, in its colour.
    pub fn client(&self, id: ClientId) -> Row {
        match self.state.clients.get(id) {
            Some(client) => {
                self.row().data(client.address.as_bytes(), 21, theme::client(id.0.saturating_sub(1) as usize))
            }
            None => self.row().faint(format!("id={}", id.0)),
        }
    }

    /// A bar, its two numbers and what they count.
    pub fn gauge(&self, part: usize, whole: usize, label: &'static str) -> Row {
        let words =
            self.row().plain(format!(" {}/{} ", units::count(part), units::count(whole))).faint(label);
        self.row().bar(part as u64, whole as u64, words.room().min(40), theme::ACCENT).then(words)
    }

    /// Two columns of rows, the second starting at `column`.
    pub fn beside(&self, mut left: Vec<Row>, column: usize, right: Vec<Row>) -> Vec<Row> {
        left.resize(left.len().max(right.len()), self.row());
        let mut right = right.into_iter();
        let join = |row: Row| match right.next() {
            Some(right) => row.pad_to(column).then(right),
            None => row,
        };
        left.into_iter().map(join).collect()
    }

    pub fn changes_at(&self, instant: UnixMillis) {
        let next = &self.feedback.next_change;
        next.set(Some(next.get().map_or(instant, |known| known.min(instant))));
    }

    /// Which of `len` rows to show in `room`: those around `anchor`, moved by the scrolling.
    pub fn window(&self, len: usize, room: usize, anchor: usize) -> Range<usize> {
        let last_start = len.saturating_sub(room);
        let home = if anchor < room { 0 } else { (anchor - room / 2).min(last_start) };
        let start = self.scrolled(home, last_start, 1, room);
        start..len.min(start + room)
    }

    /// Moves `home` by the scrolling, at `pace` items a row, to no further than `last`.
    pub fn scrolled(&self, home: usize, last: usize, pace: usize, page: usize) -> usize {
        let pace = pace.max(1);
        let rows = |items: usize| items.div_ceil(pace) as isize;
        let scroll = self.viewport.scroll.clamp(-rows(home), rows(last.saturating_sub(home)));
        if self.steered {
            self.feedback.viewport.set(Viewport { scroll, ..self.feedback.viewport.get() });
            self.feedback.page.set(if last == 0 { 0 } else { page.max(1) });
        }
        home.saturating_add_signed(scroll * pace as isize).min(last)
    }

    /// Shows as many of `len` rows as fit in `room`, then says how many things are left out.
    /// There are `total` things, `per_row` to a row.
    pub fn listing(
        &self,
        (total, per_row): (usize, usize),
        room: usize,
        anchor: usize,
        draw: impl FnOnce(Range<usize>) -> Vec<Row>,
    ) -> Vec<Row> {
        let len = total.div_ceil(per_row);
        let room_for_rows = if len > room && room > 1 { room - 1 } else { room };
        let rows = self.window(len, room_for_rows, anchor / per_row);
        let shown = rows.start * per_row..total.min(rows.end * per_row);
        let mut lines = draw(shown.clone());
        lines.extend(self.left_out(&shown, total).filter(|_| room > 1));
        lines
    }

    /// As [`Self::listing`], for things that are each `rows_each` tall.
    pub fn tall_listing(
        &self,
        total: usize,
        rows_each: usize,
        room: usize,
        anchor: usize,
        draw: impl FnOnce(Range<usize>) -> Vec<Row>,
    ) -> Vec<Row> {
        let fitting =
            if total * rows_each <= room { total } else { (room.saturating_sub(1) / rows_each).max(1) };
        let shown = self.window(total, fitting, anchor);
        let mut lines = draw(shown.clone());
        lines.extend(self.left_out(&shown, total));
        lines
    }

    /// A line that says how much lies before and after what is shown, if anything does.
    pub fn left_out(&self, shown: &Range<usize>, total: usize) -> Option<Row> {
        let mut row = self.row();
        if shown.start > 0 {
            row = row.art("↑ ", theme::FAINT).faint(self.lang.more_before(units::count(shown.start))).gap(2);
        }
        if shown.end < total {
            row = row.art("↓ ", theme::FAINT).faint(self.lang.more_after(units::count(total - shown.end)));
        }
        (row.width() > 0).then_some(row)
    }
}
