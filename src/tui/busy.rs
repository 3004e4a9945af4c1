//! Saying that the lab is at work, while that work keeps the screen from being drawn.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{Clear, ClearType};
use ratatui::layout::Rect;

use crate::text::Lang;
use crate::view::theme::{self, Ink};
use crate::view::{escape, styled};

/// Shorter work goes unmentioned.
const NOTICED_AFTER: Duration = Duration::from_millis(300);

/// Does the work, and says whether it took so long that a notice now stands over `row`.
pub fn with_notice<T>(row: Rect, lang: Lang, ink: Ink, work: impl FnOnce() -> T) -> (T, bool) {
    let (working, ended) = mpsc::channel::<()>();
    let notice = std::thread::spawn(move || {
        let is_long = ended.recv_timeout(NOTICED_AFTER) == Err(RecvTimeoutError::Timeout) && !row.is_empty();
        if is_long {
            show(lang.working(), row, ink);
        }
        is_long
    });
    let result = work();
    drop(working);
    (result, notice.join().unwrap_or(true))
}

/// Writes over `row` behind the back of the frames, so the next one must repaint the screen.
pub fn show(notice: &str, row: Rect, ink: Ink) {
    let (mut text, mut out) = (String::new(), io::stdout().lock());
    let fitting = escape::fitting(notice, super::columns(row).saturating_sub(1));
    styled::push_inked(&mut text, fitting, theme::WARNING, ink);
    let cleared = queue!(out, MoveTo(row.x + 1, row.y), Clear(ClearType::CurrentLine));
    let _ = cleared.and_then(|()| out.write_all(text.as_bytes())).and_then(|()| out.flush());
}
