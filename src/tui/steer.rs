//! Moving about in a drawing: scrolling, zooming, and stepping through a search.

use ratatui::text::{Line, Span};

use crate::view::pane::{Drawing, Viewport};
use crate::view::{Canvas, theme};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steer {
    Row,
    Page,
    /// Forward is nearer to the bytes.
    Zoom,
    Step,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

impl Direction {
    fn sign(self) -> isize {
        match self {
            Self::Back => -1,
            Self::Forward => 1,
        }
    }
}

impl Steer {
    /// The viewport after this move. The next drawing holds it to what there is to see.
    pub fn apply(self, direction: Direction, drawing: &Drawing) -> Viewport {
        let (now, sign) = (drawing.viewport, direction.sign());
        match self {
            Self::Row => Viewport { scroll: now.scroll + sign, ..now },
            Self::Page => Viewport { scroll: now.scroll + sign * drawing.page as isize, ..now },
            Self::Zoom => Viewport { zoom: now.zoom + sign, ..Viewport::default() },
            Self::Step => {
                // The whole path stands between the last move and the start.
                let place = now.step.unwrap_or(drawing.steps) as isize + sign;
                let step = place.rem_euclid(drawing.steps as isize + 1) as usize;
                Viewport { step: (step < drawing.steps).then_some(step), scroll: 0, ..now }
            }
        }
    }
}

/// The keys that would move this drawing, as many as fit in its bottom edge.
pub fn controls(drawing: &Drawing, canvas: &Canvas) -> Line<'static> {
    let lang = canvas.lang;
    let controls = [
        (drawing.steps > 0, canvas.glyph("←→", "Left/Right"), lang.key_step()),
        (drawing.zooms, "+/-", lang.key_zoom()),
        (drawing.page > 0, canvas.glyph("Shift-↑↓", "Shift-Up/Down"), lang.key_scroll()),
    ];
    let room = drawing.panels.first().map_or(0, |panel| panel.room_below(canvas));
    let mut line = Line::default();
    for (_, key, label) in controls.into_iter().filter(|(applies, ..)| *applies) {
        let control =
            Line::from(vec![format!(" {key}").into(), Span::styled(format!(" {label} "), theme::FAINT)]);
        if line.width() + control.width() <= room {
            line.extend(control);
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_go_round_through_the_whole_path() {
        let mut drawing = Drawing { steps: 2, ..Drawing::default() };
        for expected in [Some(0), Some(1), None, Some(0)] {
            drawing.viewport = Steer::Step.apply(Direction::Forward, &drawing);
            assert_eq!(drawing.viewport.step, expected);
        }
        assert_eq!(Steer::Step.apply(Direction::Back, &drawing).step, None);
    }
}
