//! What standard output can show, and how large it is.

use std::io::{self, IsTerminal};

use crate::view::theme::Ink;

/// Standard output is a terminal that understands escape codes.
pub fn is_capable() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

pub fn stdout_ink() -> Ink {
    match std::env::var_os("NO_COLOR") {
        _ if !is_capable() => Ink::None,
        Some(wish) if !wish.is_empty() => Ink::Monochrome,
        _ => Ink::Colour,
    }
}

/// The terminal's columns and rows, or the usual ones if it does not say.
pub fn size() -> (u16, u16) {
    crossterm::terminal::size().ok().filter(|(columns, rows)| *columns > 0 && *rows > 0).unwrap_or((80, 24))
}

/// The columns and rows for printed drawings. Off a terminal they are fixed, so output repeats.
pub fn printing_room() -> (usize, usize) {
    const PAGE: (usize, usize) = (80, 40);
    const WIDEST: usize = 120;
    match is_capable().then(size) {
        Some((columns, rows)) => {
            (usize::from(columns).min(WIDEST), usize::from(rows).saturating_sub(2).clamp(PAGE.1 / 2, PAGE.1))
        }
        _ => PAGE,
    }
}
