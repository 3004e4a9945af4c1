//! How far some long work has come.

use super::kit::Row;
use crate::view::units::count;
use crate::view::{Canvas, Panel, theme};

pub fn draw(done: usize, total: usize, canvas: &Canvas) -> Panel {
    let bar = Row::new(*canvas).bar(done as u64, total as u64, canvas.width, theme::ACCENT);
    let figures = Row::new(*canvas).plain(canvas.lang.so_many_of(count(done), count(total)));
    Panel::new(canvas.lang.working(), vec![bar.into(), figures.into()])
}
