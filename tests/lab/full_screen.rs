//! The pane, the scrollback and resizing, in a real pseudo-terminal.

use rand::prelude::*;

use crate::pty::{Pty, key};

fn lab() -> Pty {
    let mut lab = Pty::redlab(&[]);
    lab.expect_input("redlab>");
    lab
}

#[test]
fn the_pane_follows_the_last_key_until_it_is_turned_to_a_side() {
    let mut lab = lab();
    lab.enter("set one 1").expect("one · string").enter("set two 2").expect("two · string");
    lab.enter(":view one").expect("one · string").enter("get two").expect("two · string");
    lab.enter(":pane ttl").expect_gone("two · string").enter("get one").expect("\"1\"");
    assert!(!lab.text().contains("one · string"));
    lab.send(key::ESC).expect("one · string").send(key::F3).send(key::F3).expect("╭ TTL");
}

#[test]
fn a_large_screen_has_the_lesson_beside_the_pane_and_lists_keys_unless_it_is_testing() {
    let mut lab = lab();
    lab.resize(160, 48).enter(":lesson tour").expect("tour 1/7").expect("╭ db0 · 1 key");
    assert!(lab.text().lines().any(|row| row.contains("tour 1/7") && row.contains("shop · string")));
    lab.enter(":goto 7").expect("Challenge").expect_gone("╭ db0");
}

#[test]
fn a_reply_that_the_clock_brings_reaches_a_goal() {
    let mut lab = lab();
    lab.enter(":lesson blocking-queue").enter(":goto 5").expect("your turn");
    lab.enter(":time 20x").expect("no job, and no error");
}

#[test]
fn a_countdown_runs_with_no_key_pressed() {
    let mut lab = lab();
    lab.enter(":time pause").enter("set code 1 ex 100").expect("1 key").enter(":time 200x").expect("0 keys");
}

#[test]
fn the_pane_zooms_and_scrolls_by_key_and_by_mouse() {
    let (wheel_up_over_pane, pane) = ("\x1b[<64;60;10M", |screen: &vt100::Screen| {
        screen.rows(32, 48).skip(1).take(20).collect::<Vec<_>>()
    });
    let mut lab = lab();
    lab.enter(&format!("set long {}", "abcdefg".repeat(200))).enter(":view long as bytes").enter("ping");
    let home = pane(lab.expect("PONG").expect("scroll").expect_input("redlab>").screen());
    for (away, back) in [(key::SHIFT_DOWN, wheel_up_over_pane), ("+", "-")] {
        lab.send(away).wait_until("another drawing", |screen| pane(screen) != home);
        lab.send(back).wait_until("the first drawing", |screen| pane(screen) == home);
    }
}

#[test]
fn a_skiplist_search_is_walked_by_key_and_by_click() {
    let (click_in_pane, whole_path) = ("\x1b[<0;60;10M", "so rank 41");
    let mut lab = lab();
    lab.enter(":fill zset board 200").enter("zrank board m42").expect(whole_path);
    lab.send(key::RIGHT).expect_gone(whole_path).send(click_in_pane).expect("│ [1/");
    lab.send(key::LEFT).send(key::LEFT).expect(whole_path);
}

#[test]
fn earlier_output_scrolls_back_into_view() {
    let mut lab = lab();
    lab.enter("60 incr n").expect("(integer) 60").expect_gone("60 incr n");
    lab.send(&key::PAGE_UP.repeat(3)).expect("60 incr n").expect("Scrolled back");
    lab.send(key::ESC).expect("(integer) 60");
}

#[test]
fn help_opens_over_the_pane_and_closes() {
    lab().send(key::F1).expect("Lab command").send(key::ESC).expect_gone("Lab command");
}

#[test]
fn frames_stay_straight_beside_chinese_text() {
    let mut lab = Pty::redlab(&["--lang", "zh"]);
    lab.expect("玻璃盒子").enter("set 问候 你好，世界").enter("get 问候").expect("\"你好，世界\"");
    lab.wait_until("two straight edges", |screen| {
        let is_edge = |row, column| "│╭╮╰╯".contains(screen.cell(row, column).unwrap().contents());
        let is_drawn = |row, column| screen.cell(row, column).unwrap().has_contents();
        (1..22).all(|row| [32, 79].iter().all(|column| is_drawn(row, *column) && is_edge(row, *column)))
    });
}

/// A clock that gets through a day in a tenth of a second would show any timed redraw.
#[test]
fn an_idle_screen_writes_nothing() {
    let mut lab = lab();
    lab.enter("set a 1").enter(":time 1000000x").enter("ping").expect("PONG").expect_input("redlab>");
    lab.send("1").expect_input("redlab> 1");
    let before = lab.written.len();
    // Keys that change nothing make it draw a picture each time, and none may reach the terminal.
    lab.send(&key::RIGHT.repeat(200)).send("2").expect_input("redlab> 12");
    assert!(lab.written.len() - before < 100, "{:?}", String::from_utf8_lossy(&lab.written[before..]));
}

#[test]
fn it_works_at_every_size_down_to_one_cell() {
    let mut lab = lab();
    for (at, (columns, rows)) in
        [(160, 48), (60, 30), (40, 10), (5, 3), (1, 1), (1, 40), (200, 1)].into_iter().enumerate()
    {
        lab.resize(columns, rows).enter("incr n").enter(":help").send("s").send(key::TAB).send(key::CTRL_U);
        lab.enter(&format!("echo {at}")).resize(80, 24).expect(&format!("\"{at}\"")).expect("n · string");
    }
}

#[test]
fn random_keys_pastes_and_sizes_break_nothing() {
    #[rustfmt::skip]
    const KEYS: &[&str] = &[
        "a", " ", "\"", "跳", "👩‍🔬", "e\u{301}", ":", "+", "-", "s", "get ", "set k ", "\r", "\r", "\t", "\t", "\x7f",
        "\x01", "\x05", "\x07", "\x0b", "\x0c", "\x12", "\x15", "\x17", "\x19", "\x1bb", "\x1bd", "\x1b[A", "\x1b[B",
        "\x1b[C", "\x1b[D", "\x1b[Z", "\x1b[3~", "\x1b[5~", "\x1b[6~", "\x1b[1;2A", "\x1b[1;2B", "\x1b[1;2C",
        "\x1b[6;5~", "\x1bOP", "\x1bOR", "\x1b[<64;60;9M", "\x1b[<65;3;3M", "\x1b[<0;60;9M", "\x1b[<80;60;9M",
    ];
    #[rustfmt::skip]
    const PASTES: &[&str] = &[
        "\n:fill zset z 140\nzrank z m77\n", "\n:fill hash h 9\n", "\nsetbit b 900 1\n", "\nset t 1 px 300\n",
        "\n:view z as dict\n", "\n:pane evict\n", "\n:help set\n", "\nkeys *\n", "\n:time +1s\n", "\n:reset\n",
        "x\x1b[2J\x07\ty", "很长的一行很长的一行很长的一行很长的一行很长的一行很长的一行很长的一行很长的一行",
    ];
    for seed in 0..3 {
        let (mut rng, mut lab) = (rand::rngs::Xoshiro256PlusPlus::seed_from_u64(seed), lab());
        for round in 0..12 {
            lab.resize(rng.random_range(1..130), rng.random_range(1..40));
            for _ in 0..25 {
                match rng.random_range(0..6) {
                    0 => lab.paste(PASTES.choose(&mut rng).unwrap()),
                    _ => lab.send(KEYS.choose(&mut rng).unwrap()),
                };
            }
            lab.resize(rng.random_range(50..130), rng.random_range(8..40));
            lab.send(key::ENTER).enter(&format!("echo {round}")).expect(&format!("\"{round}\""));
        }
        assert_eq!(lab.send(key::CTRL_D).finish(), 0);
    }
}

#[test]
fn the_demo_is_run_by_single_keys_and_takes_any_command() {
    let mut demo = Pty::redlab(&["demo", "eviction"]);
    demo.expect("request 0 of").send("  ").send(key::RIGHT).expect("[over limit]");
    demo.send(key::LEFT).expect("request 2 of").enter("ttl cat").expect("(integer) -1").expect("[victim]");
    demo.send("1")
        .expect("policy allkeys-lfu")
        .send("2")
        .expect("samples 10")
        .send("3")
        .expect("workload zipf");
    demo.enter("info memory").expect("The whole lab is yours").send(" ").expect("request 0 of");
    demo.send("+++++").send(key::ENTER).expect("request 3 of").send(key::ENTER).expect("Enter play");
    assert_eq!(demo.send(key::CTRL_D).finish(), 0);
}

#[test]
fn the_demos_board_makes_way_for_a_long_refusal_only() {
    let mut demo = Pty::redlab(&["demo", "eviction"]);
    demo.resize(80, 24).expect("request 0 of").enter(":samples 0").expect("64").expect("request 0 of");
    demo.enter(":policy nonsense").expect("noeviction").expect("nonsense").expect_gone("request 0 of");
    demo.send(" ").expect("request 0 of");
}

#[test]
fn traffic_is_plotted_as_it_runs_and_stops_on_ctrl_c() {
    for options in [&[][..], &["--plain"]] {
        let mut lab = Pty::redlab(options);
        lab.expect("redlab>").enter(":traffic uniform requests 1000000 keys 9").expect("Hit ratio");
        lab.send(key::CTRL_C).expect("Stopped after").enter("dbsize").expect("(integer) 9");
        assert!(lab.text().matches("Hit ratio").count() <= 1);
    }
}
