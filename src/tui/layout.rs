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
//! On a large screen the banner stands over the transcript alone: its lines are then short enough to
//! read, and the pane has the whole height.

use ratatui::layout::{Margin, Rect};

/// The least that the drawings are made for, with their frame.
const PANE_COLUMNS: u16 = 48;
const TRANSCRIPT_COLUMNS: u16 = 28;
/// On a narrow screen with at least this many rows, the pane goes above the transcript.
const STACKED_ROWS: u16 = 14;
/// A pane this wide can hold a page, and leave the transcript in view.
const PAGE_COLUMNS: u16 = 78;
/// The least screen on which the banner stands beside the pane.
const LARGE: (u16, u16) = (140, 36);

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
    /// The columns of a banner that shares the screen with the pane.
    pub fn banner_columns(screen: Rect) -> u16 {
        let is_large = screen.width >= LARGE.0 && screen.height >= LARGE.1;
        screen.width - if is_large { pane_columns(screen.width) } else { 0 }
    }

    /// On a tiny screen the input is the last thing to go.
    pub fn new(screen: Rect, banner_columns: u16, banner_rows: u16) -> Self {
        let bars = u16::from(screen.height >= 6);
        let (status, rest) = split_rows(screen, bars);
        let (rest, key_bar) = split_rows(rest, rest.height - bars);
        let (rest, input) = split_rows(rest, rest.height.saturating_sub(1));
        let (banner, body) = split_rows(rest, banner_rows);
        let banner = Rect { width: banner_columns, ..banner };
        let (transcript, pane) = if body.width >= PANE_COLUMNS + TRANSCRIPT_COLUMNS && body.height >= 3 {
            let width = pane_columns(body.width);
            let left = body.width - width;
            let beside = if banner_columns <= left { rest } else { body };
            (Rect { width: left, ..body }, Rect { x: left, width, ..beside })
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

fn pane_columns(screen_columns: u16) -> u16 {
    (screen_columns / 5 * 3).max(PANE_COLUMNS)
}

fn split_rows(area: Rect, rows: u16) -> (Rect, Rect) {
    let height = rows.min(area.height);
    (Rect { height, ..area }, Rect { y: area.y + height, height: area.height - height, ..area })
}
