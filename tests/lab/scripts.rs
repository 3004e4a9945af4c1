//! `redlab run`, as a shell script would use it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use crate::support::script::feed;

fn start(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_redlab"));
    command.args(args).env_clear().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, stdout and stderr, with the script piped in.
pub fn piped(args: &[&str], script: impl Into<Vec<u8>>) -> (i32, String, String) {
    let ran = feed(Command::new(env!("CARGO_BIN_EXE_redlab")).args(args).env_clear(), script);
    (ran.status.unwrap(), ran.out, ran.err)
}

/// What a script that runs to its end prints on stdout.
#[track_caller]
pub fn printed(script: &str) -> String {
    let (status, out, err) = piped(&["run", "-", "--seed", "1", "--clock", "2030-01-01T12:00:00Z"], script);
    assert_eq!(status, 0, "{err}");
    out
}

#[test]
fn stdout_holds_only_replies_and_an_error_is_one() {
    let (status, out, _) =
        piped(&[], "# note\n\nset 键 \"值\\x1b\"\nget 键\nincr 键\n2 incr n\nquit\nping\n");
    let replies =
        "OK\n\"值\\x1b\"\n(error) ERR value is not an integer or out of range\n(integer) 1\n(integer) 2\n";
    assert_eq!((status, &*out), (0, replies));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.redis");
    for saved in ["set a 1\nget a\n", "\u{feff}SET\ta 1\r\n\r\n  Get a", "set a 1\rget a\r"] {
        std::fs::write(&path, saved).unwrap();
        assert_eq!(piped(&["run", path.to_str().unwrap()], ""), (0, "OK\n\"1\"\n".into(), String::new()));
    }
}

#[test]
fn a_line_that_cannot_be_carried_out_ends_the_script_and_is_named() {
    for line in [":veiw a", "set a \"b", ":time -1s", ":fill zset z 99999999999", ":pane nothing", "0 ping"] {
        let (status, out, err) = piped(&["run", "-"], format!("ping\r\n\r\n{line}\r\nping\r\n"));
        assert_eq!((status, &*out), (1, "PONG\n"), "{line}");
        assert!(err.starts_with("redlab: stdin:3: "), "{err}");
    }
    assert_eq!(piped(&["run", "no/such/file"], "").0, 1);
}

#[test]
fn wrong_options_exit_with_2() {
    for args in
        [&["--seed", "x"][..], &["run"], &["--clock", "noon"], &["--lang", "fr"], &["--port", "70000"]]
    {
        assert_eq!(piped(args, "").0, 2, "{args:?}");
    }
}

#[test]
fn the_clock_moves_only_when_told() {
    let out = printed("set a 1 ex 10\npttl a\n:time +9s\npttl a\n:time 10x\n:time +2s\nget a\n:time\n");
    assert_eq!(out, "OK\n(integer) 10000\n(integer) 1000\n(nil)\n2030-01-01 12:00:11, paused\n");
}

#[test]
fn drawings_are_printed_and_repeat_byte_for_byte() {
    let script = ":fill zset board 200\nzrank board m42\n:view board\n:view nothing\n:pane ttl\nrandomkey\n";
    let out = printed(script);
    assert!(out.contains("board · zset · skiplist") && out.contains("╭ nothing"), "{out}");
    assert_eq!(out, printed(script));
}

#[test]
fn a_drawing_after_much_other_work_still_shows_what_changed() {
    let ending = "setbit b 7 1\n:view b\n";
    let drawing = |out: String| out[out.find('╭').unwrap()..].to_owned();
    let long = "# a line that is only here to take up room\n".repeat(5000);
    assert_eq!(drawing(printed(&format!("{long}{ending}{long}"))), drawing(printed(ending)));
}

#[test]
fn each_line_of_a_pipe_is_answered_as_it_comes_and_a_closed_pipe_is_no_failure() {
    let mut child = start(&[]);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let mut line = String::new();
    stdin.write_all(b"ping\n").unwrap();
    stdout.read_line(&mut line).unwrap();
    assert_eq!(line, "PONG\n");
    drop(stdout);
    // A process that another test is starting may hold the pipe open for a moment longer.
    while stdin.write_all(b"ping\n").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]));
}

#[test]
fn help_knows_commands_groups_and_words_in_both_languages() {
    assert!(printed(":help ZADD").contains("ZADD key"));
    assert!(printed("help @sorted_set").contains("ZRANK"));
    assert!(printed(":help :fill").contains(":fill zset board 200"));
    assert!(piped(&["--lang", "zh"], "：help").1.contains("实验室命令"));
}

#[test]
fn waiting_clients_are_served_in_order_or_wait_out_their_timeout() {
    let script =
        "blpop q 0\n:client B\nblpop q 0\n:client C\nrpush q x y\nblpop q 5\n:client C\nping\n:time\n";
    let served = "(integer) 2\n1) \"q\"\n2) \"x\"\n1) \"q\"\n2) \"y\"\n";
    assert_eq!(printed(script), format!("{served}(nil)\nPONG\n2030-01-01 12:00:05, paused\n"));
    for endless in ["blpop q 0\nping\n", "blpop q 0\n"] {
        let (status, out, err) = piped(&[], endless);
        assert!(status == 1 && out.is_empty() && err.contains("wait for ever"), "{err}");
    }
}

#[test]
fn fill_stops_at_a_paused_server() {
    let out = printed("client pause 1000 write\n:fill list q 5\nllen q\n");
    assert!(out.contains("the rest were not sent") && out.ends_with("(integer) 1\n"), "{out}");
}

#[test]
fn fill_makes_every_type() {
    #[rustfmt::skip]
    let counts = [
        ("string", "dbsize"), ("list", "llen k"), ("hash", "hlen k"), ("set", "scard k"), ("intset", "scard k"),
        ("zset", "zcard k"), ("bitmap", "bitcount k"), ("stream", "xlen k"), ("hll", "pfcount k"), ("geo", "zcard k"),
    ];
    for (kind, count) in counts {
        let out = printed(&format!(":fill {kind} k 20\n{count}\n"));
        assert!(out.ends_with("\n(integer) 20\n"), "{kind}: {out}");
    }
    assert!(printed("set k 1\n:fill list k 5\n").contains("WRONGTYPE"));
}

/// Past its first few thousand lines, a script's plain commands take a short way through the shell.
#[test]
fn the_end_of_a_long_script_does_what_it_would_do_alone() {
    let end = "SET \"a b\" 'it'\nGET \"a b\"\nINCR \"a b\"\nhvalues h\n2 INCR n\nOBJECT\nOBJECT ENCODING n\n\
               MULTI\nINCR n\nEXEC\nBLPOP q 2\nTIME\n:client B\nSUBSCRIBE news\n:client A\nPUBLISH news hi\n\
               redis> TYPE n\nstring\nHELLO 3 SETNAME me\nCLIENT REPLY SKIP\nGET n\nHGETALL h\nCLIENT GETNAME\n\
               MSET a 1 b 2 c 3 d 4 e 5\nBLPOP q 0\nPING\n";
    let options = ["run", "-", "--seed", "1", "--clock", "2030-01-01T12:00:00Z"];
    let lead = redlab::limits::COACH_WATCHED_LINES + 1;
    let (alone, late) = (piped(&options, end), piped(&options, "PING\n".repeat(lead) + end));
    assert_eq!((alone.0, late.0), (1, 1), "{}", late.2);
    assert_eq!(late.1.strip_prefix(&"PONG\n".repeat(lead)), Some(&*alone.1));
    let shifted = alone.2.lines().map(|note| {
        let (name, rest) = note.split_once("stdin:").unwrap();
        let (number, rest) = rest.split_once(':').unwrap();
        format!("{name}stdin:{}:{rest}\n", number.parse::<usize>().unwrap() + lead)
    });
    assert_eq!(late.2, shifted.collect::<String>());
    assert!(late.2.contains("HVALS") || late.2.contains("hvals"), "{}", late.2);
}
