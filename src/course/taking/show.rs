//! What the learner sees of a lesson in progress: its banner, and how to go on.

use ratatui::text::{Line, Span};

use super::{Manner, Taking};
use crate::course::banner;
use crate::shell::{Block, Output, Shell, Surface};
use crate::text::Lang;
use crate::view::{Canvas, Panel, prose, styled, theme};

/// A banner that may be this tall keeps the words of a solved step.
const ROOMY_BANNER: usize = 18;

impl Taking {
    /// Prints the banner, unless the full screen is showing all of it.
    pub fn announce(&self, shell: &Shell, out: &mut dyn Output) {
        let canvas = shell.canvas();
        let room = self.banner_room.get().unwrap_or(canvas.within(80, 12));
        let panel = self.banner(&canvas, false);
        match shell.surface() {
            Surface::Pane if self.banner(&room, false).height() > room.height => {
                let page = shell.page_canvas();
                out.push(Block::Page(self.banner(&Canvas { width: page.outer_width(), ..page }, false)));
            }
            Surface::Pane => {}
            _ => {
                out.push(Block::Drawing([Line::default()].into_iter().chain(panel.framed(&canvas)).collect()))
            }
        }
    }

    /// Says how to go on, where no banner does.
    pub fn prompt(&self, shell: &Shell, out: &mut dyn Output) {
        if shell.surface() == Surface::Lines {
            out.push(Block::note(self.how_to_go_on(shell.lang())));
        }
    }

    pub fn how_to_go_on(&self, lang: Lang) -> &'static str {
        match self.open_step() {
            _ if self.is_finished() && self.sequel.is_none() => lang.enter_leaves(),
            _ if self.is_finished() => lang.enter_starts_next(),
            Some(step) if self.manner == Manner::Taken && step.is_question() => lang.type_a_letter(),
            Some(_) if self.manner == Manner::Taken => lang.your_turn(),
            Some(_) => lang.enter_reveals(),
            None => lang.enter_continues(),
        }
    }

    pub fn banner(&self, canvas: &Canvas, with_way_on: bool) -> Panel {
        let (lesson, lang) = (&self.entry.lesson, canvas.lang);
        let (label, mut rows) = match self.step() {
            None => (lang.label_recap(), banner::recap(lesson, canvas)),
            Some(step) if step.is_question() => (lang.label_question(), banner::prompt(step, canvas)),
            Some(step) if step.challenge.is_some() => (lang.label_challenge(), banner::prompt(step, canvas)),
            Some(step) if step.exercise.is_some() => (lang.label_exercise(), banner::prompt(step, canvas)),
            Some(step) => ("", banner::prompt(step, canvas)),
        };
        if let Some(remark) = &self.remark {
            let said = remark.rows(canvas);
            let is_roomy = with_way_on
                && canvas.height >= ROOMY_BANNER
                && rows.len() + 1 + said.len() + Panel::FRAME_ROWS <= canvas.height;
            // Once the step is solved its words have done their job, and the pane can have the room.
            rows.retain(|_| self.is_open || is_roomy);
            rows.extend(is_roomy.then(Line::default));
            rows.extend(said);
        }
        if let Some(sequel) = self.sequel.as_ref().filter(|_| self.is_finished()) {
            rows.push(Line::styled(lang.next_lesson(sequel), theme::STRONG));
        }
        let place = format!("{}/{}", (self.at + 1).min(self.steps()), self.steps());
        let mut title = Line::from(format!("{} {place}", prose::plain(lesson.title.in_lang(lang))));
        if !label.is_empty() {
            title.extend([
                Span::styled(canvas.separator(), theme::FAINT),
                Span::styled(label, theme::WARNING),
            ]);
        }
        let way_on = if with_way_on { self.how_to_go_on(lang) } else { "" };
        Panel { corner: styled::marked(way_on, theme::PLAIN), ..Panel::new(title, rows) }
    }
}
