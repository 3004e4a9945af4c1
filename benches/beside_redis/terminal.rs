//! From Enter to the reply on a terminal's screen, and from a keypress to a lesson's next step.

use redlab::course::{Classroom, Manner, Progress, check};
use redlab::lesson::Catalogue;
use redlab::shell::Session;

use crate::Outcome;
use crate::pty::Pty;
use crate::report::{duration, heading, median, timed, times};
use crate::support::server::{REDIS_88, Server};

const LINES: usize = 200;

pub fn typing() -> Outcome {
    heading("A typed line, until its reply shows", "redlab", "`redis-cli`", "Times as fast");
    for keys in [100, 1_000_000] {
        let (server, populate) = (Server::redis()?, format!("DEBUG POPULATE {keys}"));
        let mut cli = Pty::start(&REDIS_88.program("redis-cli"), &["-p", &server.port.to_string()], &[]);
        let theirs = round_trip(cli.expect(">").enter(&populate).expect("OK"))?;
        for (name, options) in [("full screen", &[][..]), ("line mode", &["--plain"])] {
            let ours = round_trip(Pty::redlab(options).expect("redlab>").enter(&populate).expect("OK"))?;
            times(&format!("{name}, {keys} keys"), [ours, theirs]);
        }
    }
    Ok(())
}

fn round_trip(terminal: &mut Pty) -> Outcome<f64> {
    let each = (1..=LINES).map(|count| {
        terminal.send("INCR n").wait_until("the line", |screen| {
            let (row, _) = screen.cursor_position();
            screen.contents_between(row, 0, row, 40).contains("INCR n")
        });
        timed(|| {
            terminal.enter("").expect(&format!("(integer) {count}"));
            Ok(())
        })
    });
    Ok(median(each.collect::<Outcome<_>>()?))
}

/// Each keypress of `lesson play`, with its drawing. Going back rebuilds the lesson's lab.
pub fn lessons() -> Outcome {
    println!("\n| A keypress in `lesson play` | Median | Slowest | In |\n|---|--:|--:|---|");
    let mut presses = [(":next", Vec::new()), (":back", Vec::new())];
    for entry in &Catalogue::built_in().entries {
        let (lesson, mut room) =
            (&entry.lesson, Classroom::new(check::scratch_shell(), Progress::in_folder(None)));
        room.begin_with(lesson.id.as_ref(), Manner::Played)?;
        room.begin(&mut Vec::new());
        let asking = lesson.steps.iter().filter(|step| step.is_question() || step.task().is_some()).count();
        for ((line, figures), count) in
            presses.iter_mut().zip([lesson.steps.len() + asking, lesson.steps.len()])
        {
            for _ in 0..count {
                let press = || {
                    room.submit(line.as_bytes(), &mut Vec::new()).map_err(|stop| format!("{stop:?}").into())
                };
                figures.push((timed(press)?, &lesson.id));
            }
        }
    }
    for (line, mut figures) in presses {
        figures.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (middle, (slowest, lesson)) = (figures[figures.len() / 2].0, figures[figures.len() - 1]);
        println!("| `{line}` | {} | {} | `{lesson}` |", duration(middle), duration(slowest));
    }
    Ok(())
}
