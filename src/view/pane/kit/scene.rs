//! All that a drawing may look at, and the little that it reports back.

use std::cell::Cell;
use std::ops::Range;

use ratatui::text::Line;

use super::{Row, row, units};
use crate::base::UnixMillis;
use crate::engine::State;
use crate::inspect::{Journal, KeyName};
use crate::text::Lang;
use crate::view::pane::Viewport;
use crate::view::{Canvas, Panel, theme};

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

#[derive(Default)]
pub struct Feedback {
    pub next_change: Cell<Option<UnixMillis>>,
    /// The viewport, held to what there is to see.
    pub viewport: Cell<Viewport>,
    pub page: Cell<usize>,
    pub steps: Cell<usize>,
    pub zooms: Cell<bool>,
}

impl Scene<'_> {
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
        let rows = |items: usize| items.div_ceil(pace.max(1)) as isize;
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
