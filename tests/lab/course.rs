//! Lessons, through the real binary.

use std::fs;
use std::path::Path;
use std::process::Command;

use redlab::course::check;
use redlab::lesson::Catalogue;
use redlab::text::Lang;

use crate::support::script::feed;

/// The exit status, stdout and stderr of redlab, with `home` as its folder for everything.
pub fn redlab(home: &Path, args: &str, input: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redlab"));
    command
        .args(args.split(' ').chain(["--lang", "en"].into_iter().filter(|_| !args.contains("--lang"))))
        .current_dir(home)
        .envs([("HOME", home), ("XDG_DATA_HOME", home), ("APPDATA", home)]);
    let ran = feed(&mut command, input);
    (ran.status.unwrap(), ran.out, ran.err)
}

fn in_new_home(args: &str, input: &str) -> (i32, String, String) {
    redlab(tempfile::tempdir().unwrap().path(), args, input)
}

#[test]
fn every_built_in_lesson_goes_as_written() {
    let entries = &Catalogue::built_in().entries;
    let faults: Vec<_> = std::thread::scope(|scope| {
        // With a thread for each, a lesson's script could starve until its time limit.
        let check =
            |some: &[_]| some.iter().flat_map(|it| check::faults(it, Lang::En, true)).collect::<Vec<_>>();
        let checks: Vec<_> = entries.chunks(12).map(|some| scope.spawn(move || check(some))).collect();
        checks.into_iter().flat_map(|check| check.join().unwrap()).collect()
    });
    assert_eq!(entries.len(), 46);
    assert!(faults.is_empty(), "{}", redlab::lesson::Fault::list(&faults));
}

#[test]
fn any_right_answer_passes_and_a_stray_key_does_no_harm() {
    let typed = ":next\nset stray 1\nset CODE 4821\nmset code 4821 more 2\n:next\nget stray\nmget code\n";
    let (status, out, errors) = in_new_home("lesson start tour", typed);
    assert_eq!(status, 0, "{errors}");
    assert!(out.contains("✗ Commands ignore letter case"), "{out}");
    assert_eq!(out.matches('✓').count(), 2, "{out}");
    assert!(out.contains("\"1\"\n") && !errors.contains("put back"), "{out}{errors}");
}

#[test]
fn a_challenge_about_a_race_is_not_passed_by_luck() {
    let passes = |lesson: &str, step: usize, lines: &str| {
        let typed = format!(":goto {step}\n{}\n", lines.replace("; ", "\n"));
        let (_, out, _) = in_new_home(&format!("lesson start {lesson}"), &typed);
        let verdict = out.rfind(['✓', '✗']).unwrap_or_else(|| panic!("no verdict on {lines}"));
        out[verdict..].starts_with('✓')
    };
    for (lead, is_safe) in [
        ("get ann; watch ann", false),
        ("watch bob; get ann", false),
        ("watch ann; get ann; multi; discard", false),
        ("get ann; watch ann bob; mget ann bob", true),
        ("watch ann; multi; discard; watch ann; get ann", true),
    ] {
        let lines = format!("{lead}; multi; incrby bob 37; decrby ann 37; exec");
        assert_eq!(passes("pipeline", 10, &lines), is_safe, "{lines}");
    }
    for (lines, is_safe) in [
        ("del lock:2; set lock:3 w7 nx ex 30", false),
        ("set lock:3 w7 ex 30; delex lock:2 ifeq w7", false),
        ("set lock:3 w7 ex 30; set lock:3 w7 nx ex 30; delex lock:2 ifeq w7", false),
        ("setnx lock:3 w7; expire lock:3 30; delex lock:2 ifeq w7", false),
        ("del lock:2; :undo; set lock:3 w7 ex 30 nx; delex lock:2 ifeq w7", true),
        ("watch lock:2; get lock:2; multi; del lock:2; exec; set lock:3 w7 nx ex 30", true),
    ] {
        assert_eq!(passes("lock", 12, lines), is_safe, "{lines}");
    }
    assert!(!passes("avalanche", 10, "set item:7 page ex 7000; lpop permits; rpush permits p"));
    assert!(passes("avalanche", 10, "rpop permits; setex item:7 7000 page; lpush permits p"));
}

#[test]
fn a_learner_who_wrecks_the_data_is_not_stuck() {
    let (_, out, errors) =
        in_new_home("lesson start tour", ":goto 3\nflushall\n:hint\n:solution\nget code\n");
    assert!(errors.contains("put back"), "{errors}");
    assert!(out.contains("Type this: GET code") && out.contains("✓ Reading leaves"), "{out}");
}

#[test]
fn unseen_lines_leave_no_marks() {
    let (_, out, _) = in_new_home("lesson start lottery", ":goto 7\n:view\n");
    let drawing = out.rsplit('╭').next().unwrap();
    assert!(drawing.contains("pool:002") && drawing.contains("6 members"), "{out}");
    assert!(!drawing.contains("removed"), "{out}");
}

#[test]
fn the_tours_question_is_not_given_away_and_takes_a_place_or_a_text() {
    let (_, out, _) = in_new_home("lesson start tour", ":goto 5\n:view\n4821\n7\n3\n");
    let (before, after) = out.split_once("✗ Nobody has to").unwrap();
    assert!(!before.contains("There is no key") && !out.contains("unknown command"), "{out}");
    assert!(["Which one?", "✓ c)", "There is no key"].iter().all(|text| after.contains(text)), "{out}");
}

#[test]
fn the_other_choices_are_explained_after_the_right_one() {
    let (_, out, _) = in_new_home("lesson start active-users", ":goto 7\nb\na\n");
    let after = out.split_once('✓').unwrap().1;
    assert!(after.contains('✗') && !after.contains("unknown command"), "{out}");
}

#[test]
fn the_menu_searches_by_several_words_and_folds_what_is_done() {
    let (_, out, _) = in_new_home("run -", ":lesson sorted sets\n");
    assert!(out.contains("leaderboard") && !out.contains("lottery"), "{out}");

    let home = tempfile::tempdir().unwrap();
    for entry in &Catalogue::built_in().entries[..3] {
        let typed = format!(":goto {}\n:next\n", entry.lesson.steps.len());
        redlab(home.path(), &format!("lesson start {}", entry.lesson.id), &typed);
    }
    let (_, out, _) = redlab(home.path(), "lesson list", "");
    assert!(out.contains("Start ✓ tour keyspace scan-unlink\n") && out.contains("▸  4 strings"), "{out}");
}

#[test]
fn a_command_with_a_dot_is_searched_for_and_a_missing_file_is_named() {
    assert!(in_new_home("run -", ":lesson bf.add\n").1.contains("bloom"));
    assert!(in_new_home("run -", ":lesson mine.yaml\n").2.contains("mine.yaml: cannot be read"));
}

#[test]
fn a_lesson_leaves_the_learners_data_alone() {
    let typed = "set mine 7\n:lesson tour\nget mine\nflushall\n:leave\nget mine\nget shop\n";
    let (_, out, _) = in_new_home("run -", typed);
    assert!(out.contains("(nil)\nOK\n") && out.ends_with("\"7\"\n(nil)\n"), "{out}");
}

#[test]
fn progress_resumes_and_is_exported() {
    let home = tempfile::tempdir().unwrap();
    redlab(home.path(), "lesson start tour", ":next\n:hint\nset code 4821\n:next\n");
    let (_, out, _) = redlab(home.path(), "lesson start tour", &format!("get code\n{}", ":next\n".repeat(5)));
    assert!(out.contains("3/7") && out.contains("\"4821\"") && out.contains("To remember"), "{out}");
    let (_, json, _) = redlab(home.path(), "lesson list --json", "");
    let tour = &serde_json::from_str::<serde_json::Value>(&json).unwrap()[0];
    let expected =
        serde_json::json!({"step": 7, "done": true, "mistakes": 0, "hints": 1, "solutions": 0, "skipped": 4});
    assert_eq!((&tour["id"], &tour["progress"]), (&"tour".into(), &expected));
}

#[test]
fn a_progress_file_that_cannot_be_read_is_never_overwritten() {
    for (text, kept_as) in
        [("{\"format\": 1, \"less", "progress.json.damaged-1"), ("{\"format\": 9}", "progress.json")]
    {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join("redlab");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("progress.json"), text).unwrap();
        let (status, _, errors) = redlab(home.path(), "lesson start tour", ":next\n");
        assert!(status == 0 && errors.contains(kept_as), "{errors}");
        assert_eq!(fs::read_to_string(folder.join(kept_as)).unwrap(), text);
    }
}

#[test]
fn a_handout_has_every_step_and_the_drawings() {
    let (status, out, _) = in_new_home("lesson play tour --lang zh", "");
    assert_eq!(status, 0);
    for part in ["三分钟导览 1/7", "redlab> SET code:bob 7305 EX 120", "╭ shop", "小结"] {
        assert!(out.contains(part), "{part} is not in {out}");
    }
}

#[test]
fn new_and_recorded_lessons_pass_and_a_wrong_reply_gets_its_line() {
    let home = tempfile::tempdir().unwrap();
    let run = |args, input| redlab(home.path(), args, input);
    assert_eq!(run("lesson new first.yaml", "").0, 0);
    assert_eq!(run("lesson new first.yaml", "").0, 1);
    let typed =
        "# Draw lots: one\nsadd s a b c d e f g\nspop s 3\nset k 'x #1'\nincr k\n:record second.yaml\n";
    assert_eq!(run("run -", typed).0, 0);
    let recorded = fs::read_to_string(home.path().join("second.yaml")).unwrap();
    assert!(recorded.contains("reply: 7\n      - run: spop s 3\n      - run"), "{recorded}");
    assert_eq!(run("lesson check .", "").1, "ok  first (3 steps)\nok  second (2 steps)\n");

    fs::write(home.path().join("second.yaml"), recorded.replace("reply: 7", "reply: 8")).unwrap();
    let (status, _, errors) = run("lesson check second.yaml", "");
    assert!(status == 1 && errors.contains("second.yaml:9: ") && errors.contains("(integer) 7"), "{errors}");
}

#[test]
fn a_lesson_cannot_write_a_file_or_drive_the_terminal() {
    let home = tempfile::tempdir().unwrap();
    let lesson = "format: 1\nid: a\ntitle: \"\\e[2J\"\nsteps:\n  - say: \"\\e]0;x\\a\"\n    show: [':record out.yaml', \"echo \\e[1m\"]\n";
    fs::write(home.path().join("a.yaml"), lesson).unwrap();
    let (_, out, errors) = redlab(home.path(), "lesson play a.yaml", "");
    assert!(out.contains("a.yaml:6: ") && !(out + &errors).contains(['\x1b', '\x07']));
    assert!(!home.path().join("out.yaml").exists());
}

#[test]
fn a_lesson_reaches_neither_the_data_folder_nor_a_file_that_it_names() {
    let home = tempfile::tempdir().unwrap();
    let run = |args, input| redlab(home.path(), args, input);
    assert_eq!(run("run - --dir data", "SET private 1\nSAVE\n").0, 0);
    assert_eq!(run("lesson new other.yaml", "").0, 0);
    fs::write(home.path().join("keys"), "private\n").unwrap();
    let cases = [
        ("':restart', 'KEYS *'", "(empty array)"),
        ("'SET planted 1', 'SAVE', ':backup', ':restart appendonly yes'", "backups/copy.rdb"),
        ("':traffic trace keys'", "cannot read files"),
        ("'2 :compare trace keys'", "cannot read files"),
        ("':lesson other.yaml'", "a.yaml:6: "),
    ];
    for (lines, expected) in cases {
        let lesson = format!("format: 1\nid: a\ntitle: a\nsteps:\n  - say: a\n    show: [{lines}]\n");
        fs::write(home.path().join("a.yaml"), lesson).unwrap();
        let (_, out, errors) = run("lesson play a.yaml --dir data", "");
        assert!(
            out.contains(expected) && !out.contains("private") && !out.contains("visits"),
            "{out}{errors}"
        );
    }
    assert_eq!(run("run - --dir data", "KEYS *\n").1, "1) \"private\"\n");
    assert!(["backups", "appendonlydir"].iter().all(|name| !home.path().join("data").join(name).exists()));
}
