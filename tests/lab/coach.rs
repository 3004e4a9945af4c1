//! The coach: the fix for each mistake in tests/coach, and silence for all that is correct.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use redlab::engine::table;
use redlab::host::{Backend, Origin};
use redlab::lesson::Catalogue;
use redlab::resp::Reply;
use redlab::shell::{Block, Session, Shell, Stop};
use redlab::text::Lang;

use crate::fixtures::shell_at;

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

/// The transcripts and the lessons walk into some traps on purpose.
fn is_trap(note: &str) -> bool {
    let times = ["counts seconds", "counts milliseconds", "at once", "wiped the TTL"];
    times
        .iter()
        .chain(&["roll back", "a lock", "over maxmemory", "keeps the range"])
        .any(|trap| note.contains(trap))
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
    notes.retain(|note| !is_trap(note));
    assert!(notes.is_empty(), "{}", notes.join("\n"));
}

/// Two letters of each command's name are swapped, in its own example.
#[test]
fn a_slip_in_any_command_is_put_right() {
    let (mut tried, mut wrong) = (0, Vec::new());
    for command in table::all().iter().filter(|command| !command.is_subcommand && command.name.len() > 3) {
        let is_own =
            |line: &&str| line.split(' ').next().is_some_and(|name| name.eq_ignore_ascii_case(command.name));
        let Some(at) = command.example.iter().position(is_own) else { continue };
        let (mut shell, line) = (empty_lab(Lang::En), command.example[at]);
        command.example[..at].iter().for_each(|line| drop(enter(&mut shell, line)));
        let mut slip = line.as_bytes().to_vec();
        slip.swap(command.name.len() - 3, command.name.len() - 2);
        let is_text = !line.contains("\\x");
        if is_text
            && table::find(&slip[..command.name.len()]).is_none()
            && !shell.backend.standing().is_blocked
        {
            let note = enter(&mut shell, str::from_utf8(&slip).unwrap()).1;
            tried += 1;
            wrong.extend((shell.offer() != Some(line)).then(|| format!("{line}: {note:?}")));
        }
    }
    assert!(tried > 200 && wrong.is_empty(), "of {tried}:\n{}", wrong.join("\n"));
}

const TRANSCRIPT: &str = "127.0.0.1:6379># sadd s flushall\n(integer) 1\n127.0.0.1:6379[0]> spop s\n\"flushall\"\n\
    192.168.42.128:6379>sadd s a\n( integer ) 1\nredis> type s\nset\n127.0.0.1:6379> smembers s\n1)\"a\"I\n\
    127.0.0.1:6379>\nredlab> echo finished\n";

fn run(args: &[&str], script: &str) -> (String, String) {
    let (status, replies, notes) = crate::scripts::piped(&[&["--lang", "en"], args].concat(), script);
    assert_eq!(status, 0, "{notes}");
    (replies, notes)
}

#[test]
fn a_script_gets_its_notes_on_stderr_unless_they_are_off() {
    let script = "set n 1\n\nincr n 1000\n";
    let (replies, notes) = run(&[], script);
    assert!(notes.starts_with("stdin:3: ") && notes.ends_with("Try: incrby n 1000\n"), "{notes}");
    assert_eq!(run(&["--no-coach"], script), (replies, String::new()));
    assert_eq!(run(&[], &format!(":coach off\n{script}")).1, "");
}

#[test]
fn a_transcript_runs_as_a_script() {
    let replies = "(integer) 1\n\"flushall\"\n(integer) 1\nset\n1) \"a\"\n\"finished\"\n";
    assert_eq!(run(&[], TRANSCRIPT), (replies.into(), String::new()));
    assert!(run(&[], "redis> ping\nPONG\nhvalues k\n").1.contains("hvals k"));
}

#[test]
fn the_errors_of_a_long_script_are_coached_to_its_end() {
    let (mut shell, mut notes) = (empty_lab(Lang::En), 0);
    for number in 0..5000 {
        for line in [format!("set key:{number} v"), format!("get other:{number}")] {
            notes += enter(&mut shell, &line).1.iter().count();
        }
    }
    assert_eq!(notes, 0);
    for mistake in ["gett key:1", "incr a;b 1", "lpush key:1 a"] {
        assert!(enter(&mut shell, mistake).1.is_some(), "{mistake}");
    }
}

#[cfg(unix)]
#[test]
fn tab_takes_the_fix_and_a_paste_runs_only_its_commands() {
    use crate::pty::{Pty, key};

    for front_end in [&[][..], &["--plain"]] {
        let mut lab = Pty::redlab(front_end);
        lab.expect(":lesson tour").expect_input("redlab>").enter("incr n 1234").expect("[Tab] incrby n 1234");
        lab.expect_input("redlab> incrby n 1234").send(key::TAB).send(key::ENTER).expect("(integer) 1234");
        lab.expect_input("redlab>").enter("clear").expect_gone("(error)").expect_input("redlab>");
        lab.paste(TRANSCRIPT).send(key::ENTER).expect("\"finished\"");
        assert!(!lab.text().contains("(error)"), "{}", lab.text());
    }
}

#[test]
fn a_lesson_speaks_in_place_of_the_coach() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.yaml");
    let lesson = "format: 1\nid: own\ntitle: Own\nsteps:\n  - say: Add 5.\n    exercise:\n      goal: {reply: 5}\n      \
        solution: incrby n 5\n      mistakes:\n        - {attempt: incr n 5, say: Only ever one.}\n";
    fs::write(&path, lesson).unwrap();
    let (said, notes) = run(&[], &format!(":lesson '{}'\nincr n 5\nincrbyy n 5\n", path.display()));
    assert!(said.contains("Only ever one."), "{said}");
    assert!(notes.starts_with("stdin:3: ") && notes.lines().count() == 1, "{notes}");
}

/// Without the lesson to hush it.
#[test]
fn the_lessons_solutions_get_no_note() {
    let mut notes = Vec::new();
    for entry in &Catalogue::built_in().entries {
        let lesson = &entry.lesson;
        let mut shell = shell_at(lesson.seed(), lesson.start().instant);
        let of_steps = lesson.steps.iter().flat_map(|step| {
            let solves = |line| step.task().is_some_and(|task| task.solution.iter().any(|own| own == line));
            step.lines().map(move |line| (line, solves(line)))
        });
        let lines = lesson.setup.iter().map(|line| (line, false)).chain(of_steps);
        for (line, solves) in
            lines.filter(|(line, _)| !line.starts_with(":sim") && !line.starts_with(":compare"))
        {
            if line.starts_with(':') || !solves {
                let _ = shell.run_line(line.as_bytes(), &mut Vec::new());
            } else if let (_, Some(note)) = enter(&mut shell, line) {
                notes.extend((!is_trap(&note)).then(|| format!("{}: {line}: {note}", lesson.id)));
            }
        }
    }
    assert!(notes.is_empty(), "{}", notes.join("\n"));
}

#[test]
fn help_names_the_lessons_and_searches_in_both_languages() {
    for (topic, wanted) in [
        ("zrank", ":lesson skiplist"),
        ("跳表", ":lesson skiplist"),
        ("排行榜", ":lesson leaderboard"),
        ("rate limit", ":lesson rate-limit"),
        ("有序集合", "ZADD"),
        ("缓存穿透", "Bloom filter"),
    ] {
        assert!(run(&[], &format!("help {topic}\n")).0.contains(wanted), "{topic}");
    }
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
        name in "(set|get|srem|sinter|bitop|blpop|hset|zadd|zrange|xread|xgroup|config|config set|expire|lrange|eval|incr|hexpire|keys|[a-z跳.(]{1,7}|127.0.0.1:6379>#?)",
        rest in r#"( (name|cart|board|ex|nx|-1|0|10|1,0|=|//|#|\[|\]|\.\.\.|;|,|“|”|　|：|跳表|这是一句很长的说明|"|'|\(|\)|-->|"\\x1b"|\x1b|a=b|9223372036854775807){1,2}){0,6}"#,
    ) {
        let (mut shell, line) = (stocked_lab(Lang::Zh), name + &rest);
        if let Some(line) = shell.unpasted(line.as_bytes()) {
            let note = enter(&mut shell, str::from_utf8(line).unwrap()).1.unwrap_or_default();
            prop_assert!(!note.contains(char::is_control), "{note:?}");
            prop_assert!(!shell.offer().unwrap_or_default().contains(char::is_control));
        }
    }
}
