//! Typed lines, panes and lessons: from Enter until the answer shows.

use std::fs;

use redlab::lesson::Catalogue;
use redlab::limits::LESSON_STEPS;

use crate::Outcome;
use crate::interface::{Interface, NAMES, OF_THE_LAB};
use crate::report::{duration, heading, pairs, times};
use crate::screen::{SCENES, setup};
use crate::support::server::Server;

pub fn typing() -> Outcome {
    heading("A typed line, until its reply shows", "redlab", "`redis-cli`", "Times as fast");
    for keys in [100, 1_000_000] {
        let round_trip = |mut terminal: Interface| {
            terminal.time(&format!("DEBUG POPULATE {keys}"))?;
            terminal.median(["INCR n"; 200])
        };
        let server = Server::redis()?;
        let theirs = round_trip(Interface::redis_cli(&server))?;
        times(&format!("full screen, {keys} keys"), [round_trip(Interface::full_screen(&[])?)?, theirs]);
        times(&format!("line mode, {keys} keys"), [round_trip(Interface::line_mode(&[])?)?, theirs]);
    }
    Ok(())
}

pub fn panes() -> Outcome {
    println!("\n| Asking for a drawing: 1,000 / 100,000 elements | {NAMES} |\n|---|--:|--:|--:|");
    for (name, kind, lines) in SCENES {
        let asking = lines.last().filter(|line| line.starts_with(':')).unwrap_or(&":view");
        pairs(name, OF_THE_LAB, |open, size| {
            let mut lab = open(&[])?;
            setup(kind, [1000, 100_000][size], lines).try_for_each(|line| lab.time(&line).map(drop))?;
            lab.median([asking; 15])
        })?;
    }
    Ok(())
}

/// Every step of every lesson, forward and back. Going back rebuilds the lesson's lab.
pub fn lessons() -> Outcome {
    println!("\n| A lesson's step | {NAMES} |\n|---|--:|--:|--:|");
    let mut rows = [":next, median", ":next, slowest", ":back, median", ":back, slowest"]
        .map(|name| vec![name.to_owned()]);
    for open in OF_THE_LAB {
        let (mut lab, mut presses) = (open(&[])?, [(":next", Vec::new()), (":back", Vec::new())]);
        for lesson in Catalogue::built_in().entries.iter().map(|entry| &entry.lesson) {
            lab.time(&format!(":lesson {}", lesson.id))?;
            for (line, figures) in &mut presses {
                for _ in 1..lesson.steps.len() {
                    figures.push((lab.time(line)?, &lesson.id));
                }
            }
        }
        for ((_, mut figures), rows) in presses.into_iter().zip(rows.chunks_mut(2)) {
            figures.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (middle, (slowest, lesson)) = (figures[figures.len() / 2].0, figures[figures.len() - 1]);
            rows[0].push(duration(middle));
            rows[1].push(format!("{} (`{lesson}`)", duration(slowest)));
        }
    }
    rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
    long_lessons()
}

fn long_lessons() -> Outcome {
    let (folder, sizes) = (tempfile::tempdir()?, [LESSON_STEPS / 100, LESSON_STEPS]);
    let path = folder.path().join("long.yaml");
    let name = format!(":back and :next at the end of {} / {} steps", sizes[0], sizes[1]);
    pairs(&name, OF_THE_LAB, |open, size| {
        let step = |n| format!("  - say: Step {n}.\n    show:\n      - run: HSET cart item{n} {n}\n");
        let steps: String = (0..sizes[size]).map(step).collect();
        fs::write(&path, format!("format: 1\nid: long\ntitle: Long\nsteps:\n{steps}"))?;
        let mut lab = open(&[])?;
        lab.time(&format!(":lesson {}", path.display()))?;
        lab.time(&format!(":goto {}", sizes[size]))?;
        Ok(lab.median([":back"; 3])? + lab.median([":next"; 3])?)
    })
}
