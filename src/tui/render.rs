//! Drawing the app into a buffer.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::input::Mode;
use super::transcript::Page;
use super::{columns, rows, steer};
use crate::base::UnixMillis;
use crate::resp::secret;
use crate::shell::{self, Hotkey};
use crate::view::pane::Drawing;
use crate::view::theme::{self, Ink};
use crate::view::{Canvas, Panel, escape, styled};

const MENU_ROWS: usize = 6;

/// One whole frame.
#[derive(PartialEq)]
pub struct Picture {
    cells: Buffer,
    cursor: Position,
}

impl Picture {
    pub fn show(&self, frame: &mut Frame) {
        frame.buffer_mut().clone_from(&self.cells);
        frame.set_cursor_position(self.cursor);
    }

    /// Writes lines from the top of the area, over whatever was there.
    fn put(&mut self, area: Rect, lines: impl IntoIterator<Item = Line<'static>>) {
        let area = area.intersection(self.cells.area);
        for (row, line) in area.rows().zip(lines) {
            Clear.render(row, &mut self.cells);
            self.cells.set_line(row.x, row.y, &line, row.width);
        }
    }

    fn put_drawing(&mut self, area: Rect, mut drawing: Drawing, below: Option<Panel>, canvas: &Canvas) {
        let controls = steer::controls(&drawing, canvas);
        // In a tall pane, the spare rows go last. In a short one, the small panels stay at the bottom.
        let is_tall = canvas.height >= shell::TALL_PANE;
        drawing.panels.extend(below);
        let stretched = if is_tall { drawing.panels.len().saturating_sub(1) } else { 0 };
        fill_height(&mut drawing.panels, stretched, canvas.height);
        let Some(steered_rows) = drawing.panels.first().map(|panel| panel.height().min(canvas.height)) else {
            return;
        };
        self.put(area, stacked(drawing.panels, canvas));
        let width = controls.width() as u16;
        self.put(Rect::new(area.right() - 2 - width, area.y + steered_rows as u16 - 1, width, 1), [controls]);
    }

    fn put_at_bottom(&mut self, area: Rect, lines: Vec<Line<'static>>) {
        let height = lines.len().min(rows(area)) as u16;
        self.put(Rect { y: area.bottom() - height, height, ..area }, lines);
    }
}

/// The frame, and when on the lab's clock it will look different even if nothing happens.
pub fn picture(app: &mut App) -> (Picture, Option<UnixMillis>) {
    let banner = app.arrange();
    let (layout, shell) = (app.layout, app.session.shell());
    let canvas = |area| shell.canvas().within(columns(area), rows(area));
    let mut picture = Picture { cells: Buffer::empty(app.screen), cursor: Position::ORIGIN };

    picture.put(layout.banner, stacked(banner, &canvas(layout.banner)));
    let transcript = app.transcript.view(columns(layout.transcript), rows(layout.transcript));
    picture.put_at_bottom(layout.transcript, transcript);
    let mut next_change = None;
    if let Some(page) = &mut app.transcript.page {
        picture.put(layout.page, page_lines(page, &canvas(layout.page)));
    } else if !layout.pane.is_empty() {
        let drawing = shell.pane(&canvas(layout.pane));
        next_change = drawing.next_change;
        let below = shell.keys_below(&drawing, &canvas(layout.pane)).filter(|_| !app.session.is_testing());
        picture.put_drawing(layout.pane, drawing, below, &canvas(layout.pane));
    }
    if let Mode::Completing { completion, chosen } = &app.input.mode {
        let above_input = Rect { height: layout.input.y, ..app.screen };
        picture.put_at_bottom(above_input, menu(&completion.candidates, *chosen, &canvas(above_input)));
    }
    picture.put(layout.status, [shell.status(columns(layout.status), next_change.is_some())]);
    picture.put(layout.key_bar, [key_bar(app, &canvas(layout.key_bar))]);
    let (input, cursor) = input_line(app, &canvas(layout.input));
    picture.put(layout.input, [input]);
    picture.cursor = Position::new(
        (layout.input.x + cursor as u16).min(app.screen.width.saturating_sub(1)),
        layout.input.y,
    );

    if app.console.ink != Ink::Colour {
        for cell in &mut picture.cells.content {
            let style = app.console.ink.apply(cell.style());
            cell.set_style(ratatui::style::Style::reset().patch(style));
        }
    }
    // The status bar's clock runs whenever the pane does.
    let next_second = (shell.backend.now() / 1000 + 1) * 1000;
    (picture, next_change.map(|instant| instant.min(next_second)))
}

/// Stretches one panel, so that the frames fill the pane whatever is in them.
fn fill_height(panels: &mut [Panel], stretched: usize, height: usize) {
    let spare = height.saturating_sub(panels.iter().map(Panel::height).sum());
    if let Some(panel) = panels.get_mut(stretched) {
        panel.lines.resize(panel.lines.len() + spare, Line::default());
    }
}

/// The panels one under another, cut short where they would lose their bottom edge.
fn stacked(panels: impl IntoIterator<Item = Panel>, canvas: &Canvas) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for mut panel in panels {
        let Some(room) = canvas.height.checked_sub(lines.len() + Panel::FRAME_ROWS) else { break };
        panel.lines.truncate(room);
        lines.extend(panel.framed(canvas));
    }
    lines
}

fn page_lines(page: &mut Page, canvas: &Canvas) -> Vec<Line<'static>> {
    let mut lines: Vec<_> =
        page.panel.lines.iter().flat_map(|line| styled::wrap(line, canvas.width)).collect();
    let room = canvas.height.saturating_sub(Panel::FRAME_ROWS);
    let last_start = lines.len().saturating_sub(room);
    page.first_row = page.first_row.min(last_start);
    let keys = match page.first_row < last_start {
        true => canvas.lang.page_goes_on(),
        false => canvas.lang.page_ends(),
    };
    lines.drain(..page.first_row);
    lines.resize(room, Line::default());
    let corner = styled::marked(keys, theme::PLAIN);
    Panel { corner, ..Panel::new(page.panel.title.clone(), lines) }.framed(canvas)
}

/// The candidates in columns, a screenful at a time.
fn menu(candidates: &[String], chosen: Option<usize>, canvas: &Canvas) -> Vec<Line<'static>> {
    let cell = candidates.iter().map(|word| word.width() + 2).max().unwrap_or(1);
    let across = (canvas.width / cell).max(1);
    let screenful = across * MENU_ROWS;
    let first = chosen.unwrap_or(0) / screenful * screenful;
    let shown = &candidates[first..candidates.len().min(first + screenful)];
    let mut lines = vec![Line::default(); shown.len().div_ceil(across)];
    for (at, word) in shown.iter().enumerate() {
        let style = if chosen == Some(first + at) { theme::SELECTED } else { theme::ACCENT };
        lines[at / across]
            .extend([Span::styled(word.clone(), style), " ".repeat(cell - word.width()).into()]);
    }
    let title = styled::marked(&canvas.lang.candidates(candidates.len()), theme::PLAIN);
    stacked([Panel::new(title, lines)], canvas)
}

/// The prompt, the part of the line around the cursor and its hint; and the cursor's column.
fn input_line(app: &App, canvas: &Canvas) -> (Line<'static>, usize) {
    let (shell, width) = (app.session.shell(), canvas.outer_width());
    let (before, after) = app.input.halves();
    let (starred, cursor) = secret::starred_around(before, after);
    let (before, after) = starred.split_at(cursor);
    let (prompt, hint) = match &app.input.mode {
        Mode::Searching { query, is_found, .. } => {
            let style = if *is_found { theme::ACCENT } else { theme::ERROR };
            (Line::styled(canvas.lang.search_prompt(shell::visible(query)), style), None)
        }
        _ => {
            let room = width.saturating_sub(shell.prompt().width() + before.width());
            (shell.prompt(), shell.hint(before, room).filter(|_| after.is_empty()))
        }
    };
    let mut line = styled::clip(&prompt, width / 2, canvas.ellipsis());
    let room = width.saturating_sub(line.width() + 2);
    let mut used = 0;
    let scrolled_off = before.grapheme_indices(true).rev().find(|(_, grapheme)| {
        used += grapheme.width().max(1);
        used > room
    });
    let start = scrolled_off.map_or(0, |(at, grapheme)| at + grapheme.len());
    let near_cursor = before[start..].to_owned() + escape::fitting(after, width);
    if start > 0 {
        line.push_span(Span::styled(canvas.ellipsis(), theme::FAINT));
    }
    let cursor = line.width() + shell::visible(&before[start..]).width();
    match start {
        0 => line.extend(shell::highlight(&near_cursor)),
        _ => line.push_span(shell::visible(&near_cursor)),
    }
    line.extend(hint.map(|hint| Span::styled(hint, theme::FAINT)));
    (styled::clip(&line, width, canvas.ellipsis()), cursor)
}

/// What the command being typed does, or else the keys that there are.
fn key_bar(app: &App, canvas: &Canvas) -> Line<'static> {
    let lang = canvas.lang;
    let line = if app.transcript.is_scrolled() {
        styled::marked(&format!(" {}", lang.scrolled_back()), theme::WARNING)
    } else if let Some(summary) = app.session.shell().summary(app.input.text()) {
        Line::styled(format!(" {summary}"), theme::FAINT)
    } else {
        let shortcuts = app.session.shortcuts().into_iter().filter(|each| !each.label.is_empty());
        let mut keys: Vec<_> = shortcuts.map(|each| (each.key, each.label)).collect();
        keys.push((Hotkey::Function(2), lang.key_line_mode()));
        keys.sort_by_key(|(key, _)| if let Hotkey::Function(number) = key { *number } else { 0 });
        let keys = keys.into_iter().map(|(key, label)| (key_name(key, canvas), label));
        let mut line = Line::default();
        for (key, label) in
            keys.chain([("Tab".into(), lang.key_complete()), ("Ctrl-D".into(), lang.key_quit())])
        {
            if line.width() + key.width() + label.width() + 2 <= canvas.outer_width() {
                line.extend([
                    " ".into(),
                    Span::styled(key, theme::STRONG),
                    Span::styled(format!(" {label}  "), theme::FAINT),
                ]);
            }
        }
        return line;
    };
    styled::clip(&line, canvas.outer_width(), canvas.ellipsis())
}

fn key_name(key: Hotkey, canvas: &Canvas) -> String {
    match key {
        Hotkey::Function(number) => format!("F{number}"),
        Hotkey::Char(' ') => canvas.lang.key_space().into(),
        Hotkey::Char(c) => c.into(),
        Hotkey::Enter => "Enter".into(),
        Hotkey::Left => canvas.glyph("←", "Left").into(),
        Hotkey::Right => canvas.glyph("→", "Right").into(),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use tui_input::InputRequest;

    use super::super::Transcript;
    use super::super::action::Action;
    use super::super::steer::{Direction, Steer};
    use super::*;
    use crate::host::{Backend, Origin};
    use crate::shell::Shell;
    use crate::term::Console;
    use crate::text::Lang;

    fn side() -> impl Strategy<Value = u16> {
        prop_oneof![1..8u16, 1..130u16]
    }

    fn action() -> impl Strategy<Value = Action> {
        use prop::sample::select;
        const PASTES: &[&str] = &[
            "\n:fill zset z 130\nzrank z m77\n",
            "\nsetbit b 900 1\n",
            "\nset 键 值 ex 9\n",
            "\n:help\n",
            "\n:pane\n",
            "\n:client 很长很长的名字\n",
            "\nconfig set maxmemory 1kb\n",
            "s",
            "get ",
            "跳表👩‍🔬跳表跳表跳表跳表跳表跳表跳表",
        ];
        let direction = || select(&[Direction::Back, Direction::Forward]);
        let steer = select(&[Steer::Row, Steer::Page, Steer::Zoom, Steer::Step]);
        prop_oneof![
            3 => select(PASTES).prop_map(|text| Action::Paste(text.into())),
            1 => (steer, direction()).prop_map(|(steer, direction)| Action::Steer(steer, direction)),
            1 => direction().prop_map(Action::Complete),
            1 => direction().prop_map(Action::ScrollPage),
            1 => select(vec![Action::Search, Action::Dismiss, Action::Edit(InputRequest::GoToPrevChar)]),
        ]
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn every_state_draws_at_every_size(actions in prop::collection::vec((action(), side(), side()), 16), ascii: bool) {
            let mut shell = Shell::new(Backend::new(Origin { seed: 1, clock: Some(0) }), Lang::Zh, ascii);
            let (mut console, mut transcript) = (Console::default(), Transcript::new(Lang::Zh));
            let mut app = App::new(&mut shell, &mut console, &mut transcript);
            app.resize(Rect::new(0, 0, 80, 24));
            for (action, columns, rows) in actions {
                app.act(action);
                app.resize(Rect::new(0, 0, columns, rows.div_ceil(3)));
                let (picture, _) = picture(&mut app);
                prop_assert!(app.screen.contains(picture.cursor));
            }
        }
    }
}
