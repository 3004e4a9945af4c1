//! `lesson check`: proving that a lesson goes as it says.

use super::judge::mistake_in;
use super::stage::{Mishap, Stage};
use super::standard;
use crate::host::{Backend, Origin};
use crate::lesson::{Entry, Fault, Lesson};
use crate::shell::{Shell, Unseen};
use crate::text::Lang;

/// The lesson's own seed, and the ones after it.
pub const SEEDS: u64 = 3;

/// All that is wrong with a lesson. `strict` also holds it to the standard of the built-in course.
pub fn faults(entry: &Entry, lang: Lang, strict: bool) -> Vec<Fault> {
    let lesson = &entry.lesson;
    let runs = (0..SEEDS).map(|more| rehearse(lesson, lesson.seed().wrapping_add(more), lang));
    let mut mishaps = runs.into_iter().find(|mishaps| !mishaps.is_empty()).unwrap_or_default();
    if strict {
        mishaps.extend(standard::shortfalls(lesson, lang));
    }
    const MOST_REPORTED: usize = 20;
    mishaps
        .into_iter()
        .take(MOST_REPORTED)
        .map(|mishap| entry.source.fault_at(&mishap.place, mishap.cause))
        .collect()
}

/// A shell on an empty lab, speaking English to nobody.
pub fn scratch_shell() -> Shell {
    Shell::new(Backend::new(Origin { seed: 0, clock: Some(0) }), Lang::En, false)
}

fn rehearse(lesson: &Lesson, seed: u64, lang: Lang) -> Vec<Mishap> {
    let (mut shell, is_own_seed) = (scratch_shell(), seed == lesson.seed());
    let mut stage = Stage::new(&mut shell, lesson);
    (stage.lang, stage.checks_prints) = (lang, is_own_seed);
    stage.arrive_at(0, seed);
    for at in 0..lesson.steps.len() {
        stage.open(at, &mut Unseen);
        if is_own_seed {
            try_mistakes(&mut stage, lesson, at);
        }
        stage.reveal(at, &mut Unseen);
    }
    let with_seed = |mishap: Mishap| match is_own_seed {
        true => mishap,
        false => Mishap { cause: lang.under_seed(seed, mishap.cause), ..mishap },
    };
    stage.mishaps.into_iter().map(with_seed).collect()
}

/// Each wrong attempt must get its own answer, and the way to the solution must get none.
fn try_mistakes(stage: &mut Stage, lesson: &Lesson, at: usize) {
    let (step, lang) = (&lesson.steps[at], stage.lang);
    let Some(task) = step.task() else { return };
    let place = |number| format!("steps.{at}.{}.mistakes.{number}", step.task_field());
    for (number, mistake) in task.mistakes.iter().enumerate() {
        let mut copy = stage.shell.fork();
        let mut trial = Stage::new(&mut copy, lesson);
        let attempt = mistake
            .attempt
            .iter()
            .map(|line| trial.type_line(line, "", &mut Unseen))
            .last()
            .unwrap_or_default();
        if attempt.reaches(&task.goal, &copy) {
            stage.mishap(place(number), lang.mistake_passes());
        } else if mistake_in(task, &attempt, &copy) != Some(number) {
            stage.mishap(place(number), lang.mistake_unnoticed());
        }
    }
    let mut copy = stage.shell.fork();
    let mut trial = Stage::new(&mut copy, lesson);
    for line in task.solution.iter().take(task.solution.iter().len() - 1) {
        let attempt = trial.type_line(line, "", &mut Unseen);
        if let Some(number) = mistake_in(task, &attempt, trial.shell) {
            stage.mishap(place(number), lang.mistake_in_solution());
        }
    }
}
