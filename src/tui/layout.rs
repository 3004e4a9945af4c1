//! Where things go.
//!
//! ```text
//!  status
//! ╭ banner, in a lesson ───────────────╮
//! ╰────────────────────────────────────╯
//!  transcript     ╭ pane ──────────────╮
//!                 ╰────────────────────╯
//!  prompt> input, with its hint
//!  key bar
//! ```
//!
//! The input has the whole width, so a long line and its hint fit even at 80 columns.

use ratatui::layout::{Margin, Rect};

/// The least that the drawings are made for, with their frame.
const PANE_COLUMNS: u16 = 48;
const TRANSCRIPT_COLUMNS: u16 = 28;
/// On a narrow screen with at least this many rows, the pane goes above the transcript.
const STACKED_ROWS: u16 = 14;
/// A pane this wide can hold a page, and leave the transcript in view.
const PAGE_COLUMNS: u16 = 78;

#[derive(Clone, Copy, Debug, Default)]
pub struct Layout {
    pub status: Rect,
    pub banner: Rect,
    pub transcript: Rect,
    /// Empty if there is no room for it.
    pub pane: Rect,
    pub page: Rect,
    pub input: Rect,
    pub key_bar: Rect,
}

impl Layout {
    /// On a tiny screen the input is the last thing to go.
    pub fn new(screen: Rect, banner_rows: u16) -> Self {
        let bars = u16::from(screen.height >= 6);
        let (status, rest) = split_rows(screen, bars);
        let (rest, key_bar) = split_rows(rest, rest.height - bars);
        let (rest, input) = split_rows(rest, rest.height.saturating_sub(1));
        let (banner, body) = split_rows(rest, banner_rows);
        let (transcript, pane) = if body.width >= PANE_COLUMNS + TRANSCRIPT_COLUMNS && body.height >= 3 {
            let width = (body.width / 5 * 3).max(PANE_COLUMNS);
            let left = body.width - width;
            (Rect { width: left, ..body }, Rect { x: left, width, ..body })
        } else if body.width >= PANE_COLUMNS && body.height >= STACKED_ROWS {
            let (pane, transcript) = split_rows(body, body.height / 5 * 3 + 1);
            (transcript, pane)
        } else {
            (body, Rect::ZERO)
        };
        let page = if pane.width >= PAGE_COLUMNS { pane } else { body };
        let indented = |area: Rect| Rect { x: area.x + 1, width: area.width.saturating_sub(1), ..area };
        let (transcript, input) = (indented(transcript), input.inner(Margin::new(1, 0)));
        Self { status, banner, transcript, pane, page, input, key_bar }
    }

    /// Gives the pane's room to the transcript.
    pub fn drop_pane(&mut self) {
        let pane = std::mem::take(&mut self.pane);
        if !pane.is_empty() {
            self.transcript = self.transcript.union(Rect { x: pane.x.max(1), width: pane.width - 1, ..pane });
        }
    }
}

fn split_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = rows.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}
