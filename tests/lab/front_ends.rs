//! What the full screen and line mode must both do, each in a real pseudo-terminal.

use std::io::{Read, Write};
use std::net::TcpStream;

use redlab::host::{Backend, Origin};
use redlab::shell::{Outcome, Output, Session, Shell};
use redlab::term::Console;
use redlab::text::Lang;
use redlab::tui::{self, Transcript};

use crate::pty::{Pty, key};

const PROMPT: &str = "redlab>";
const FRONT_ENDS: [&[&str]; 2] = [&[], &["--plain"]];

/// Each front end in turn, at its first prompt.
fn each(args: &[&str], env: &[(&str, &str)]) -> impl Iterator<Item = Pty> {
    FRONT_ENDS.into_iter().map(move |front_end| {
        let mut lab = Pty::redlab_with(&[front_end, args].concat(), env);
        lab.expect_input(PROMPT);
        lab
    })
}

#[test]
fn the_first_screen_says_what_to_try_and_every_way_out_restores_the_terminal() {
    for way_out in ["quit\r", "EXIT\r", ":quit\r", key::CTRL_D] {
        for mut lab in each(&[], &[]) {
            lab.expect("set greeting hello").send(way_out);
            assert_eq!(lab.finish(), 0);
        }
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    for signal in ["TERM", "HUP", "QUIT"] {
        for mut lab in each(&[], &[]) {
            lab.send("get").expect_input("redlab> get key").signal(signal).finish();
        }
    }
    Pty::redlab(&[]).expect_input(PROMPT).signal("INT").finish();
}

/// The test starts itself again in a pseudo-terminal, where it plays the part of a faulty mode.
#[test]
fn a_panic_restores_the_terminal_before_its_message() {
    struct Faulty(Shell);
    impl Session for Faulty {
        fn shell(&self) -> &Shell {
            &self.0
        }
        fn shell_mut(&mut self) -> &mut Shell {
            &mut self.0
        }
        fn submit(&mut self, _: &[u8], _: &mut dyn Output) -> Outcome {
            panic!("a fault on purpose")
        }
    }
    if std::env::var_os("PLAY_FAULTY").is_some() {
        let mut session = Faulty(Shell::new(Backend::new(Origin { seed: 1, clock: None }), Lang::En, false));
        let mut console = Console::open(&session).unwrap();
        tui::full_screen(&mut session, &mut console, &mut Transcript::new(Lang::En)).unwrap();
        return;
    }
    let args = ["--nocapture", "a_panic_restores_the_terminal"];
    let mut lab = Pty::start(&std::env::current_exe().unwrap(), &args, &[("PLAY_FAULTY", "1")]);
    assert_ne!(lab.expect_input(PROMPT).enter("ping").finish(), 0);
    lab.expect("a fault on purpose");
}

#[test]
fn commands_options_and_keys_complete_and_arguments_are_hinted() {
    for mut lab in each(&[], &[]) {
        lab.enter("set 购物车 1").expect("OK").expect_input(PROMPT);
        lab.send("pexpiret").send(key::TAB).expect_input("redlab> pexpiretime key").send(key::CTRL_U);
        lab.send("expire 购").send(key::TAB).expect_input("redlab> expire 购物车 seconds [NX|XX|GT|LT]");
        lab.send("9 g").send(key::TAB).expect_input("redlab> expire 购物车 9 gt").send(key::CTRL_U);
        lab.send("config set maxmemory-po").send(key::TAB).send("noe").send(key::TAB);
        lab.expect("config set maxmemory-policy noeviction").send(key::CTRL_U);
        lab.send(":pane evi").send(key::TAB).expect_input("redlab> :pane evict");
    }
}

#[test]
fn chinese_text_is_edited_by_the_character_and_takes_two_columns() {
    for mut lab in each(&[], &[]) {
        let start = lab.screen().cursor_position().1;
        lab.send("echo 跳表们").send(key::BACKSPACE).send(key::LEFT).send("跃");
        lab.expect_input("redlab> echo 跳跃表");
        lab.wait_until("the cursor before 表", |screen| screen.cursor_position().1 == start + 9);
        lab.send(key::ENTER).expect("\"跳跃表\"");
    }
}

#[test]
fn editing_keys_work_and_ctrl_c_clears_the_line() {
    for mut lab in each(&[], &[]) {
        lab.send("one two")
            .send(key::CTRL_W)
            .send(key::CTRL_A)
            .send("echo ")
            .expect_input("redlab> echo one");
        lab.send(key::CTRL_C).expect_input(PROMPT).send(key::CTRL_C).expect("To leave");
        assert!(!lab.text().contains("\"one\""));
    }
}

#[test]
fn history_outlives_the_process_and_can_be_searched() {
    let mut first = Pty::redlab(&[]);
    first
        .expect_input(PROMPT)
        .enter("echo needle")
        .enter("echo hay")
        .enter("auth secret")
        .send(key::CTRL_D)
        .finish();
    let home = first.home().to_str().unwrap();
    for mut lab in each(&[], &[("HOME", home)]).collect::<Vec<_>>() {
        lab.send(key::UP).expect_input("redlab> echo hay").send(key::CTRL_U);
        lab.send(key::CTRL_R).send("need").expect("echo needle").send(key::ENTER).expect("\"needle\"");
    }
}

#[test]
fn a_home_that_cannot_be_written_costs_only_the_lasting_history() {
    for mut lab in each(&[], &[("HOME", "/dev/null")]) {
        lab.enter("echo still").expect("\"still\"").expect_input(PROMPT);
        lab.send(key::UP).expect_input("redlab> echo still");
    }
}

#[test]
fn a_paste_runs_line_by_line() {
    for mut lab in each(&[], &[]) {
        lab.paste("set n 40\n\n# a note\nincr\tn\nincr n").send(key::ENTER);
        lab.expect("(integer) 41").expect("(integer) 42");
    }
}

#[test]
fn data_and_pastes_cannot_drive_the_terminal() {
    for mut lab in each(&[], &[]) {
        lab.enter(r#"set "k\x1b]0;x\x07" "\x1b]0;y\x07""#).enter("keys *").enter(":view");
        lab.paste("echo \x1b]0;z").send(key::ENTER).expect("0;z\"");
        assert!(!lab.written.windows(2).any(|pair| pair == b"\x1b]"));
    }
}

#[test]
fn the_prompt_shows_the_database_and_the_client() {
    for mut lab in each(&[], &[]) {
        lab.enter("select 2").expect_input("redlab[2]>");
        lab.enter("select 99").expect("DB index").expect_input("redlab[2]>");
        lab.enter(":client B").expect_input("B@redlab>").enter(":client a").expect_input("A@redlab[2]>");
        lab.enter(":reset").expect_input(PROMPT);
    }
}

#[test]
fn ctrl_c_stops_long_work() {
    let signs_of_work = [(":fill zset big 10000000", "Ctrl-C stops it"), ("10000000 incr n", "(integer) ")];
    for (mut lab, (line, sign)) in each(&[], &[]).zip(signs_of_work) {
        lab.enter(line).expect(sign).send(key::CTRL_C).expect("Stopped after").expect_input(PROMPT);
        lab.enter("ping").expect("PONG").expect_gone("Ctrl-C stops it");
    }
}

#[test]
fn f2_switches_both_ways_with_the_data_the_transcript_and_the_half_typed_line() {
    let mut lab = Pty::redlab(&[]);
    lab.expect_input(PROMPT).enter("set a full").send("get a").expect_input("redlab> get a").send(key::F2);
    lab.expect("Line mode").expect_input("redlab> get a");
    assert!(!lab.screen().alternate_screen());
    lab.send(key::ENTER).expect("\"full\"").expect_input(PROMPT).send("strlen a").send(key::F2);
    lab.expect("db0").expect_input("redlab> strlen a");
    lab.send(key::ENTER).expect("(integer) 4").expect("redlab> set a full").expect("redlab> get a");
    assert!(lab.screen().alternate_screen());
    assert_eq!(lab.send(key::CTRL_D).finish(), 0);
}

#[test]
fn a_dumb_terminal_gets_no_escape_codes() {
    let mut lab = Pty::redlab_with(&[], &[("TERM", "dumb")]);
    lab.expect_input(PROMPT).enter("set a 1").expect("OK").enter(":view").expect("string").enter("quit");
    assert_eq!(lab.finish(), 0);
    assert!(!lab.written.contains(&0x1b));
}

#[test]
fn output_to_a_closed_pipe_ends_the_session_quietly() {
    let pipeline =
        format!("('{}'; echo status $? >&2) | (exec <&-; echo closed)", env!("CARGO_BIN_EXE_redlab"));
    let mut lab = Pty::start("/bin/sh".as_ref(), &["-c", &pipeline], &[]);
    lab.expect("closed").enter("ping").expect("status 0").finish();
}

#[test]
fn no_color_and_ascii_are_honoured() {
    for mut lab in each(&["--ascii"], &[("NO_COLOR", "1")]) {
        lab.enter("set a 1 ex 100").enter(":view a").expect("string").enter("ping").expect("PONG");
        assert!(lab.written.is_ascii());
        for (row, column) in (0..24).flat_map(|row| (0..80).map(move |column| (row, column))) {
            let cell = lab.screen().cell(row, column).unwrap();
            assert_eq!([cell.fgcolor(), cell.bgcolor()], [vt100::Color::Default; 2]);
        }
    }
}

#[test]
fn outside_clients_share_the_lab_on_screen() {
    for mut lab in each(&["--port", "0"], &[]) {
        let text = lab.expect("redis-cli -p").text();
        let port: u16 = text.split("-p").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
        let mut outside = TcpStream::connect(("127.0.0.1", port)).unwrap();
        let mut ask = |request: &str, expected: &str| {
            outside.write_all(request.as_bytes()).unwrap();
            let mut reply = vec![0; expected.len()];
            outside.read_exact(&mut reply).unwrap();
            assert_eq!(String::from_utf8_lossy(&reply), expected);
        };
        ask("set visitor 7\r\n", "+OK\r\n");
        if lab.screen().alternate_screen() {
            lab.expect("visitor · string");
        }
        lab.enter("incr visitor").expect("(integer) 8");
        ask("get visitor\r\n", "$1\r\n8\r\n");

        let mut second = Pty::redlab(&["--port", &port.to_string()]);
        assert_eq!(second.expect("is in use").finish(), 1);

        lab.enter(":reset");
        assert_eq!(outside.read(&mut [0]).unwrap(), 0);
    }
}

#[test]
fn a_blocked_client_is_served_by_another_and_ctrl_c_gives_up() {
    for mut lab in each(&[], &[]) {
        lab.enter("blpop q 0").expect_input("redlab(blocked)>").enter("ping").expect("Not sent");
        lab.enter(":client B")
            .expect_input("B@redlab>")
            .enter("rpush q job")
            .expect("A receives:")
            .expect("\"job\"");
        lab.enter("blpop q 0").expect_input("B@redlab(blocked)>");
        lab.send(key::CTRL_C).expect("(nil)").expect_input("B@redlab>");
    }
}

#[test]
fn a_wait_times_out_under_a_half_typed_line() {
    for mut lab in each(&[], &[]) {
        lab.enter("blpop q 0.2").send("half").expect("(nil)").expect_input("redlab> half");
        assert!(!lab.text().contains("(blocked)"), "{}", lab.text());
    }
}

#[test]
fn the_prompt_follows_transactions_and_listening() {
    for mut lab in each(&[], &[]) {
        lab.enter("multi").expect_input("redlab(TX)>").enter("discard").expect_input(PROMPT);
        lab.enter("select 1")
            .enter("multi")
            .expect_input("redlab[1](TX)>")
            .enter("reset")
            .expect_input(PROMPT);
        lab.enter("subscribe news").expect_input("redlab(subscribed)>");
        lab.enter(":client B").enter("publish news extra").expect("A receives:").expect("3) \"extra\"");
        lab.enter("monitor").expect_input("B@redlab(monitor)>").send(key::CTRL_C).expect_input("B@redlab>");
        lab.enter(":client A")
            .expect_input("A@redlab(subscribed)>")
            .send(key::CTRL_C)
            .expect_input("A@redlab>");
    }
}

#[test]
fn keys_typed_before_and_after_many_others_still_complete() {
    let mut shell = redlab::course::check::scratch_shell();
    for line in ["SET early 1", "SET ear 1", ":fill string k 12000", "HSET earnest f 1", "DEL ear"] {
        shell.run_line(line.as_bytes(), &mut Vec::new()).unwrap();
    }
    assert_eq!(shell.complete("GET ea").candidates, ["early", "earnest"]);
    assert_eq!(shell.complete("GET earnes").candidates, ["earnest"]);
}

#[test]
fn a_long_half_typed_line_survives_a_signal_in_line_mode() {
    let mut lab = Pty::redlab(&["--plain"]);
    lab.expect_input(PROMPT).send(&format!("append k {}END", "x".repeat(697))).expect("END");
    lab.signal("INT").wait_until("the line again", |screen| screen.contents().matches("END").count() == 2);
    lab.send(key::ENTER).expect("(integer) 700");
}
