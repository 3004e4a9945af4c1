//! The list of lessons, with the learner's progress: as a menu, a table or JSON.

use ratatui::text::{Line, Span};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::progress::Marks;
use crate::lesson::{Catalogue, Entry, Text};
use crate::shell::lab;
use crate::text::Lang;
use crate::view::{Canvas, Panel, prose, styled, table, theme};

fn plain(text: Option<&Text>, lang: Lang) -> String {
    prose::plain(text.map_or("", |text| text.in_lang(lang)))
}

/// The lessons by chapter; with a word, those that are about it. `None` if there are none.
pub fn page(catalogue: &Catalogue, marks: &Marks, word: &str, canvas: &Canvas) -> Option<Panel> {
    let (lang, next) = (canvas.lang, marks.next_in(catalogue));
    let found: Vec<_> =
        catalogue.entries.iter().enumerate().filter(|(_, entry)| entry.is_about(word)).collect();
    let id_width = found.iter().map(|(_, entry)| entry.lesson.id.width()).max()?;
    let way_in =
        next.map_or(lang.course_done().into(), |next| lang.menu_next(&catalogue.entries[next].lesson.id));
    let (mut lines, mut chapter) = (vec![styled::marked(&way_in, theme::PLAIN)], String::new());
    for (at, entry) in found {
        let title = plain(entry.chapter.as_ref(), lang);
        if title != chapter {
            lines.push(Line::styled(title.clone(), theme::STRONG));
            chapter = title;
        }
        let (lesson, mark) = (&entry.lesson, marks.of(entry));
        let sign = match mark {
            Some(mark) if mark.done => Span::styled(canvas.glyph(" ✓", " +"), theme::GOOD),
            _ if next == Some(at) => Span::styled(canvas.glyph(" ▸", " >"), theme::WARNING),
            _ => Span::raw("  "),
        };
        let aside = match mark {
            Some(mark) if !mark.done => lang.menu_at_step(marks.step_of(entry) + 1, lesson.steps.len()),
            _ => plain(lesson.summary.as_ref(), lang),
        };
        let mut line = Line::from(vec![
            sign,
            Span::styled(format!("{:>3} ", at + 1), theme::FAINT),
            Span::styled(
                format!("{}{}  ", lesson.id, " ".repeat(id_width - lesson.id.width())),
                theme::COMMAND,
            ),
            Span::raw(plain(Some(&lesson.title), lang)),
        ]);
        if line.width() + 2 + aside.width() <= canvas.outer_width() {
            line.push_span(Span::styled(format!("  {aside}"), theme::FAINT));
        }
        lines.push(line);
    }
    let done = catalogue.entries.iter().filter(|entry| marks.of(entry).is_some_and(|mark| mark.done)).count();
    Some(Panel::new(lang.menu_title(done, catalogue.entries.len()), lines))
}

pub fn not_found(word: &str, lang: Lang) -> String {
    let ids = Catalogue::built_in().entries.iter().map(|entry| &*entry.lesson.id);
    match lab::nearest(word.as_bytes(), ids) {
        Some(id) => lang.no_such_lesson_near(lab::shown(word.as_bytes()), id),
        None => lang.no_such_lesson(lab::shown(word.as_bytes())),
    }
}

/// For an instructor: every lesson, with how far the learner came and with how much help.
pub fn progress_table(catalogue: &Catalogue, marks: &Marks, canvas: &Canvas) -> Vec<Line<'static>> {
    let row = |entry: &Entry| {
        let mut row = vec![entry.lesson.id.clone()];
        let Some(mark) = marks.of(entry) else { return [row, vec!["-".into()]].concat() };
        let at_step = || canvas.lang.menu_at_step(marks.step_of(entry) + 1, entry.lesson.steps.len());
        row.push(if mark.done { canvas.lang.progress_done().into() } else { at_step() });
        let tally = mark.tally;
        row.extend(
            [tally.mistakes, tally.hints, tally.solutions, tally.skipped].map(|count| count.to_string()),
        );
        row
    };
    let header: Vec<_> = canvas.lang.progress_columns().split('|').collect();
    table::table(canvas, &header, catalogue.entries.iter().map(row))
}

pub fn json(catalogue: &Catalogue, marks: &Marks, word: &str, lang: Lang) -> Value {
    let item = |entry: &Entry| {
        json!({
            "id": entry.lesson.id,
            "title": plain(Some(&entry.lesson.title), lang),
            "summary": plain(entry.lesson.summary.as_ref(), lang),
            "chapter": plain(entry.chapter.as_ref(), lang),
            "steps": entry.lesson.steps.len(),
            "progress": marks.of(entry),
        })
    };
    catalogue.entries.iter().filter(|entry| entry.is_about(word)).map(item).collect()
}
