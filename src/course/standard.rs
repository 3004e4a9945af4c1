//! What a lesson of the built-in course must have, beyond being right.

use ratatui::text::Span;

use super::banner;
use super::stage::Mishap;
use crate::lesson::{Lesson, Step, Text};
use crate::text::Lang;
use crate::view::{Canvas, prose, theme};

const EXERCISES: usize = 3;
const HINTS: usize = 2;
/// Rows at 80 columns. The tallest banner then leaves the pane half of a 24-row screen.
const SAY_ROWS: usize = 4;
const QUESTION_ROWS: usize = 6;
const REMARK_ROWS: usize = 2;
const RECAP_ROWS: usize = 8;

struct Review {
    lang: Lang,
    shortfalls: Vec<Mishap>,
}

pub fn shortfalls(lesson: &Lesson, lang: Lang) -> Vec<Mishap> {
    let mut review = Review { lang, shortfalls: Vec::new() };
    let steps = || lesson.steps.iter();
    let is_complete = steps().filter(|step| step.exercise.is_some()).count() >= EXERCISES
        && steps().any(Step::is_question)
        && steps().rfind(|step| step.task().is_some()).is_some_and(|step| step.challenge.is_some())
        && lesson.summary.is_some()
        && !lesson.recap.is_empty();
    review.require(is_complete, "id", lang.lesson_incomplete(EXERCISES));
    review.text(&lesson.title, "title", 1);
    lesson.summary.iter().for_each(|summary| review.text(summary, "summary", 1));
    lesson.recap.iter().for_each(|line| review.text(line, "recap", REMARK_ROWS));
    review.fit("recap", RECAP_ROWS, |canvas| banner::recap(lesson, canvas).len());
    steps().enumerate().for_each(|(at, step)| review.step(step, &format!("steps.{at}")));
    review.shortfalls
}

impl Review {
    fn step(&mut self, step: &Step, place: &str) {
        self.text(&step.say, &format!("{place}.say"), SAY_ROWS);
        self.fit(place, QUESTION_ROWS, |canvas| banner::prompt(step, canvas).len());
        for (at, choice) in step.choices.iter().enumerate() {
            let place = format!("{place}.choices.{at}");
            self.require(
                choice.text.en.is_some() && choice.text.zh.is_some(),
                &place,
                self.lang.lesson_untranslated(),
            );
            self.text(
                &choice.say,
                &format!("{place}.say"),
                if choice.right { SAY_ROWS } else { REMARK_ROWS },
            );
        }
        let Some(task) = step.task() else { return };
        let place = format!("{place}.{}", step.task_field());
        let is_coached = task.hints.len() >= HINTS && !task.mistakes.is_empty() && task.explain.is_some();
        self.require(is_coached, &place, self.lang.exercise_incomplete(HINTS));
        task.explain.iter().for_each(|text| self.text(text, &format!("{place}.explain"), SAY_ROWS));
        for (at, hint) in task.hints.iter().enumerate() {
            self.text(hint, &format!("{place}.hints.{at}"), REMARK_ROWS);
        }
        for (at, mistake) in task.mistakes.iter().enumerate() {
            self.text(&mistake.say, &format!("{place}.mistakes.{at}.say"), REMARK_ROWS);
        }
    }

    fn text(&mut self, text: &Text, place: &str, rows: usize) {
        let is_translated = text.en.is_some() && text.zh.is_some() && text.en != text.zh;
        self.require(is_translated, place, self.lang.lesson_untranslated());
        let sign = Span::raw("  ");
        self.fit(place, rows, |canvas| {
            prose::rows(&sign, text.in_lang(canvas.lang), theme::PLAIN, canvas.width).len()
        });
    }

    fn fit(&mut self, place: &str, most: usize, rows_on: impl Fn(&Canvas) -> usize) {
        for (lang, name) in [(Lang::En, "en"), (Lang::Zh, "zh")] {
            let rows = rows_on(&Canvas { width: 0, height: 0, lang, ascii: false }.within(80, 24));
            self.require(rows <= most, place, self.lang.lesson_text_too_long(name, rows, most));
        }
    }

    fn require(&mut self, holds: bool, place: &str, cause: impl Into<String>) {
        if !holds {
            self.shortfalls.push(Mishap { place: place.to_owned(), cause: cause.into() });
        }
    }
}
