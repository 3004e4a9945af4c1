//! The list of lessons, with the learner's progress: as a menu, a table or JSON.

use ratatui::text::{Line, Span};
use serde_json::{Value, json};
use unicode_width::UnicodeWidthStr;

use super::progress::Marks;
use crate::lesson::{Catalogue, Entry, Text};
use crate::shell::lab;
use crate::text::Lang;
use crate::view::{Canvas, Panel, prose, styled, table, theme};

/// The columns of a lesson's sign and number.
const INDENT: usize = 6;

fn plain(text: Option<&Text>, lang: Lang) -> String {
    prose::plain(text.map_or("", |text| text.in_lang(lang)))
}

/// The lessons by chapter; with a word, those that are about it. `None` if there are none.
///
/// A chapter that is done takes one line, which keeps the next lesson near the top.
pub fn page(catalogue: &Catalogue, marks: &Marks, word: &str, canvas: &Canvas) -> Option<Panel> {
    let (lang, next) = (canvas.lang, marks.next_in(catalogue));
    let found: Vec<_> =
        catalogue.entries.iter().enumerate().filter(|(_, entry)| entry.is_about(word)).collect();
    let widest = |text: &dyn Fn(&Entry) -> String| found.iter().map(|(_, entry)| text(entry).width()).max();
    let id_width = widest(&|entry| entry.lesson.id.clone())? + 2;
    let title_width = widest(&|entry| plain(Some(&entry.lesson.title), lang))? + 2;
    let summary_width = widest(&|entry| plain(entry.lesson.summary.as_ref(), lang))?;
    let summaries_fit = INDENT + id_width + title_width + summary_width <= canvas.outer_width();
    let padded = |text: &str, width: usize| format!("{text}{}", " ".repeat(width - text.width()));
    let is_done = |entry: &Entry| marks.of(entry).is_some_and(|mark| mark.done);
    let tick = Span::styled(canvas.glyph(" ✓", " +"), theme::GOOD);

    let way_in =
        next.map_or(lang.course_done().into(), |next| lang.menu_next(&catalogue.entries[next].lesson.id));
    let mut lines = vec![styled::marked(&way_in, theme::PLAIN)];
    for chapter in found.chunk_by(|(_, one), (_, other)| {
        plain(one.chapter.as_ref(), lang) == plain(other.chapter.as_ref(), lang)
    }) {
        let mut heading = Line::from(Span::styled(plain(chapter[0].1.chapter.as_ref(), lang), theme::STRONG));
        if word.is_empty() && next.is_some() && chapter.iter().all(|(_, entry)| is_done(entry)) {
            heading.push_span(tick.clone());
            heading.extend(
                chapter.iter().map(|(_, entry)| Span::styled(format!(" {}", entry.lesson.id), theme::FAINT)),
            );
            lines.push(heading);
            continue;
        }
        lines.extend((heading.width() > 0).then_some(heading));
        for &(at, entry) in chapter {
            let lesson = &entry.lesson;
            let sign = match is_done(entry) {
                true => tick.clone(),
                false if next == Some(at) => Span::styled(canvas.glyph(" ▸", " >"), theme::WARNING),
                false => Span::raw("  "),
            };
            let mut line = Line::from(vec![
                sign,
                Span::styled(format!("{:>3} ", at + 1), theme::FAINT),
                Span::styled(padded(&lesson.id, id_width), theme::COMMAND),
            ]);
            let (title, summary) = (plain(Some(&lesson.title), lang), plain(lesson.summary.as_ref(), lang));
            let aside = match marks.of(entry) {
                Some(mark) if !mark.done => {
                    Some(lang.menu_at_step(marks.step_of(entry) + 1, lesson.steps.len()))
                }
                _ => summaries_fit.then(|| summary.clone()),
            };
            match aside {
                Some(aside) => {
                    line.extend([padded(&title, title_width).into(), Span::styled(aside, theme::FAINT)])
                }
                None => line.push_span(title),
            }
            lines.push(line);
            // Where not all summaries fit, those that are being chosen among get a line of their own.
            if !summaries_fit && (next == Some(at) || !word.is_empty()) {
                lines.extend(prose::rows(
                    &" ".repeat(INDENT + 2).into(),
                    &summary,
                    theme::FAINT,
                    canvas.outer_width(),
                ));
            }
        }
    }
    let done = catalogue.entries.iter().filter(|entry| is_done(entry)).count();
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
