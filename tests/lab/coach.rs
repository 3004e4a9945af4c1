//! The coach: the fix for each mistake in tests/coach, and silence for all that is correct.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use redlab::engine::table;
use redlab::host::{Backend, Origin};
use redlab::resp::Reply;
use redlab::shell::{Block, Session, Shell, Stop};
use redlab::text::Lang;

/// 2030-01-01T12:00:00Z.
const NOW: i64 = 1_893_499_200_000;

fn empty_lab(lang: Lang) -> Shell {
    Shell::new(Backend::new(Origin { seed: 1, clock: Some(NOW) }), lang, false)
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

fn stocked_lab(lang: Lang) -> Shell {
    let mut shell = empty_lab(lang);
    for line in read("tests/coach/data.redis").lines() {
        assert_eq!(enter(&mut shell, line).1, None);
    }
    shell
}

/// The replies, and the note if there is one.
fn enter(shell: &mut Shell, line: &str) -> (Vec<Reply>, Option<String>) {
    let (mut out, mut replies, mut notes) = (Vec::new(), Vec::new(), Vec::new());
    if let Err(Stop::Refused(reason)) = shell.enter(line.as_bytes(), &mut out) {
        notes.push(reason);
    }
    for block in out {
        match block {
            Block::Reply(reply, _) => replies.push(reply),
            Block::Note(note) if !note.to_string().ends_with("receives:") => notes.push(note.to_string()),
            _ => {}
        }
    }
    assert!(notes.len() <= 1, "{line} got {notes:?}");
    (replies, notes.pop())
}

fn check_cases(file: &str) {
    let (text, mut wrong) = (read(file), Vec::new());
    let cases: Vec<_> = text
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.rsplit_once(" => "))
        .collect();
    for (lines, wanted) in &cases {
        let (mut shell, mut silent, mut note) = (stocked_lab(Lang::En), stocked_lab(Lang::En), None);
        silent.coach.is_off = true;
        for line in lines.split(" ;; ") {
            let (replies, said) = enter(&mut shell, line);
            assert_eq!(enter(&mut silent, line).0, replies, "the coach changed the reply to {line}");
            assert_eq!(silent.offer(), None);
            note = if *wanted == "-" { note.or(said) } else { said };
        }
        let is_right = match wanted.strip_prefix("~ ") {
            _ if *wanted == "-" => note.is_none(),
            Some(part) => note.as_ref().is_some_and(|note| note.contains(part)),
            None => shell.offer() == Some(wanted),
        };
        wrong.extend((!is_right).then(|| format!("{lines}\n  wanted: {wanted}\n  note:   {note:?}")));
    }
    assert!(
        cases.len() > 40 && wrong.is_empty(),
        "{} of {} are wrong:\n{}",
        wrong.len(),
        cases.len(),
        wrong.join("\n")
    );
}

#[test]
fn the_mistakes_of_the_notes_get_their_fixes() {
    check_cases("tests/coach/notes.txt");
}

#[test]
fn invented_mistakes_get_their_fixes() {
    check_cases("tests/coach/invented.txt");
}

#[test]
fn odd_lines_that_are_right_get_no_note() {
    check_cases("tests/coach/correct.txt");
}

/// The notes that these lines get, of those that Redis takes.
fn notes_on<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut shell = empty_lab(Lang::En);
    let note_on = |line: &str| {
        let (replies, note) = enter(&mut shell, line);
        let has_failed =
            replies.is_empty() || replies.iter().any(|reply| format!("{reply:?}").contains("Error("));
        shell.backend.unblock();
        note.filter(|_| !has_failed).map(|note| format!("{line}: {note}"))
    };
    lines.filter_map(note_on).collect()
}

#[test]
fn no_example_gets_a_note() {
    let notes: Vec<_> =
        table::all().iter().flat_map(|command| notes_on(command.example.iter().copied())).collect();
    assert!(notes.is_empty(), "{}", notes.join("\n"));
}

/// The transcripts try out Redis's edges, and a few of those are the very mistakes that are coached.
#[test]
fn the_transcripts_get_notes_only_where_they_show_a_trap() {
    // Deeply nested scripts need the stack of a main thread.
    std::thread::Builder::new().stack_size(8 << 20).spawn(coach_transcripts).unwrap().join().unwrap();
}

fn coach_transcripts() {
    let mut notes = Vec::new();
    for name in crate::support::transcript::Transcript::names().unwrap() {
        let text = read(&format!("tests/transcripts/{name}.txt"));
        let lines = text.lines().filter_map(|line| line.strip_prefix("> "));
        notes.extend(notes_on(lines.map(|line| {
            line.rsplit_once(" ~").filter(|(_, rule)| !rule.contains(' ')).map_or(line, |(line, _)| line)
        })));
    }
    const TRAPS: [&str; 4] = ["counts seconds", "deletes at once", "is in the past", "wiped the TTL"];
    notes.retain(|note| !TRAPS.iter().any(|trap| note.contains(trap)));
    assert!(notes.is_empty(), "{}", notes.join("\n"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: proptest::test_runner::RngSeed::Fixed(6379),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn no_line_makes_the_coach_panic_or_print_a_control_code(
        name in "(set|get|hset|zadd|zrange|xread|xgroup|config|config set|expire|lrange|eval|incr|hexpire|keys|[a-z跳.(]{1,7}|127.0.0.1:6379>#?)",
        rest in r#"( (name|cart|board|ex|nx|-1|0|10|1,0|=|//|#|\[|\]|\.\.\.|;|,|“|”|　|：|跳表|"|'|\(|\)|-->|"\\x1b"|\x1b|a=b|9223372036854775807){1,2}){0,6}"#,
    ) {
        let (mut shell, line) = (stocked_lab(Lang::Zh), name + &rest);
        if let Some(line) = shell.unpasted(line.as_bytes()) {
            let note = enter(&mut shell, str::from_utf8(line).unwrap()).1.unwrap_or_default();
            prop_assert!(!note.contains(char::is_control), "{note:?}");
            prop_assert!(!shell.offer().unwrap_or_default().contains(char::is_control));
        }
    }
}
