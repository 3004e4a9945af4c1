//! Random sessions that mix every feature: the lessons' lines and the commands' examples, out of
//! order and with words spoilt. Nothing may panic, and no control code may reach the screen.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use redlab::base::Rng;
use redlab::engine::table;
use redlab::host::{Backend, Origin};
use redlab::lesson::Catalogue;
use redlab::shell::{Block, Shell, Surface};
use redlab::text::Lang;

/// How many sessions to try, for a longer search than the default.
const SESSIONS: &str = "REDLAB_MUDDLE_SESSIONS";

#[rustfmt::skip]
const ODD_WORDS: &[&str] = &[
    "0", "-1", "1", "70", "9223372036854775807", "-9223372036854775808", "18446744073709551615", "1e308", "inf", "nan",
    "''", "*", "\"\\x1b[2J\\x07\"", "\"\\xff\\x00\"", "跳表", "k", "k", "$", "+", "0-0", "1ms", "6380",
];
#[rustfmt::skip]
const UPHEAVALS: &[&str] = &[
    ":undo", ":undo", ":undo 3", ":redo", ":why", ":why k", ":pane", ":pane", ":view k", ":crash", ":powercut", ":restart",
    ":redis 6.2", ":redis 8.8", ":client B", ":client A", ":time +1s", ":time +30d", ":node 6380", ":node 6379",
    "REPLICAOF 127.0.0.1 6379", "REPLICAOF NO ONE", "CONFIG SET appendonly yes", "BGSAVE", "BGREWRITEAOF", "MULTI", "EXEC",
    "CONFIG SET maxmemory 2kb maxmemory-policy allkeys-lfu", "DEBUG RELOAD", "SWAPDB 0 1", "HELLO 3", "FLUSHALL",
    ":view k as bytes", ":view k as bits", ":view k as dict", ":view k as entries",
];

/// Runs of lines that make sense together. Those that take long in a debug build are left out.
fn passages() -> Vec<Vec<&'static str>> {
    let is_quick = |line: &&str| {
        let numbers = line.split(|letter: char| !letter.is_ascii_digit());
        let is_bulk = [":fill", "EVAL", "DEBUG POP"].iter().any(|start| line.starts_with(start));
        let is_long =
            [":sim", ":traffic", ":compare", "PFSELFTEST"].iter().any(|start| line.starts_with(start));
        !(is_long || is_bulk && numbers.map(str::len).max() > Some(3))
    };
    let lessons = Catalogue::built_in().entries.iter().map(|entry| &entry.lesson);
    let lessons =
        lessons.map(|it| it.setup.iter().chain(it.steps.iter().flat_map(|step| step.lines())).collect());
    let examples = table::all().iter().map(|command| command.example.to_vec());
    let all = lessons.flat_map(|lines: Vec<_>| vec![lines; 5]).chain(examples);
    all.map(|lines| lines.into_iter().filter(is_quick).take(25).collect()).collect()
}

fn session(rng: &mut Rng, passages: &[Vec<&str>]) -> Vec<String> {
    let mut lines = Vec::new();
    while lines.len() < 60 {
        for line in passages.choose(rng).unwrap() {
            let mut words: Vec<&str> = line.split(' ').collect();
            if rng.random_bool(0.25) && words.len() > 1 && !line.starts_with("EVAL") {
                let place = rng.random_range(1..words.len());
                words[place] = ODD_WORDS.choose(rng).unwrap();
            }
            lines.push(words.join(" "));
            lines.extend(rng.random_bool(0.3).then(|| UPHEAVALS.choose(rng).unwrap().to_string()));
        }
    }
    lines
}

fn type_and_look(shell: &mut Shell, line: &str, rng: &mut Rng) {
    let canvas = shell.canvas().within(rng.random_range(0..130), rng.random_range(0..45));
    let typed = line.get(..rng.random_range(0..=line.len())).unwrap_or(line);
    let mut shown = shell.complete(typed).candidates;
    shown.extend(shell.hint(typed, canvas.width));

    let mut blocks = Vec::new();
    if redlab::shell::Session::enter(shell, line.as_bytes(), &mut blocks).is_err() {
        shell.cancel(&mut blocks);
    }
    let panels = shell.pane(&canvas).panels;
    blocks.extend(panels.iter().map(|panel| Block::Drawing(panel.framed(&canvas))));
    for block in blocks {
        match block {
            Block::Text(line) | Block::Note(line) => shown.push(line.to_string()),
            Block::Drawing(lines) => shown.extend(lines.iter().map(ToString::to_string)),
            Block::Page(page) => shown.extend(page.lines.iter().map(ToString::to_string)),
            _ => {}
        }
    }
    shown.extend([shell.prompt().to_string(), shell.status(canvas.width, true).to_string()]);
    assert_eq!(shown.iter().find(|text| text.contains(char::is_control)), None);
}

#[test]
fn no_muddle_of_lines_causes_a_panic_or_a_control_code() {
    let sessions = std::env::var(SESSIONS).map_or(60, |count| count.parse().unwrap());
    let (passages, mut failures) = (passages(), Vec::new());
    for seed in 0..sessions {
        let mut rng = Rng::seed_from_u64(seed);
        let lab = Backend::new(Origin { seed, clock: Some(1_900_000_000_000) });
        let mut shell = Shell::new(lab, [Lang::En, Lang::Zh][seed as usize % 2], seed % 5 == 0);
        shell.show_on(Surface::Pane, 48, 20);
        let lines = session(&mut rng, &passages);
        let mut fails = |line: &String| {
            catch_unwind(AssertUnwindSafe(|| type_and_look(&mut shell, line, &mut rng))).is_err()
        };
        failures
            .extend(lines.iter().position(&mut fails).map(|at| format!("seed {seed}: {:?}", &lines[..=at])));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
