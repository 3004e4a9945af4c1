//! `:sim`: each failure appears and each repair removes it, and a run can be looked at anywhere.

use redlab::host::{Backend, Interrupt, Origin};
use redlab::shell::{Session, Shell, Stop, Surface};
use redlab::sim::scenario::{Halt, Run, SCENARIOS, Scenario, Settings, Side, Slice, Surroundings};
use redlab::text::Lang;
use redlab::view::Canvas;
use redlab::view::pane::Subject;

use crate::scripts::printed;

const SEEDS: std::ops::Range<u64> = 0..25;

/// One version, from words such as `breakdown mutex lock=1s`.
fn attempt(words: &str, seed: u64, interrupt: Interrupt) -> Result<Run, Halt> {
    let mut words = words.split(' ');
    let scenario = Scenario::named(words.next().unwrap()).unwrap();
    let version = scenario.version(words.next().unwrap()).unwrap();
    let mut settings = Settings::defaults(scenario, seed);
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        let setting = scenario.settings.iter().find(|setting| setting.name == name).unwrap();
        settings.set(setting, setting.parse(value).unwrap());
    }
    scenario.run(&[version], settings, &Surroundings { now: 1_900_000_000_123, lang: Lang::En, interrupt })
}

fn play(words: &str, seed: u64) -> Side {
    attempt(words, seed, Interrupt::default()).unwrap().sides.remove(0)
}

/// Under every seed, the version fails or not as given, and `holds` of it.
#[track_caller]
fn always(words: &str, fails: bool, holds: impl Fn(&Side) -> bool) {
    for seed in SEEDS {
        let side = play(words, seed);
        assert!(side.verdict.failed == fails && holds(&side), "{words} seed={seed}: {}", side.verdict.says);
    }
}

fn total(side: &Side) -> Slice {
    Slice::total(&side.record.traffic.as_ref().unwrap().slices)
}

/// How often a command that starts with these words got this reply.
fn answered(side: &Side, start: &str, reply: &str) -> usize {
    let entries = side.record.entries.iter().filter(|entry| entry.text.starts_with(start));
    entries.filter(|entry| entry.reply.as_deref() == Some(reply)).map(|entry| 1 + entry.repeats.len()).sum()
}

fn says(words: &str) -> impl Fn(&Side) -> bool {
    move |side| side.verdict.says.contains(words)
}

fn shell(lang: Lang, ascii: bool) -> Shell {
    Shell::new(Backend::new(Origin { seed: 1, clock: Some(0) }), lang, ascii)
}

#[test]
fn a_slow_reader_leaves_a_stale_price_unless_the_change_log_writes_the_cache() {
    let last_read = |side: &Side| side.record.entries.last().unwrap().reply.clone().unwrap();
    always("stale-write delete", true, |side| last_read(side) == "100");
    always("stale-write binlog stall=30s", false, |side| last_read(side) == "120");
    always("stale-write delete stall=0", false, says("right"));
    always("stale-write twice", false, |side| answered(side, "DEL", "1") == 1);
    always("stale-write twice stall=1s", true, |side| last_read(side) == "100");
}

#[test]
fn missing_keys_flood_the_database_unless_something_answers_for_them() {
    always("penetration plain", true, |side| total(side).queries > 1000);
    for repair in ["validate", "nulls", "nulls ids=few", "bloom", "bloom ids=random"] {
        always(&format!("penetration {repair}"), false, |side| total(side).queries < 100);
    }
}

#[test]
fn likely_ids_defeat_validation_and_ever_new_ones_defeat_cached_nulls() {
    always("penetration validate ids=few", true, |side| total(side).queries > 1000);
    always("penetration nulls ids=random", true, |side| total(side).queries > 1000);
}

#[test]
fn a_hot_key_is_rebuilt_by_every_reader_unless_one_holds_a_mutex_or_it_never_expires() {
    always("breakdown plain", true, |side| total(side).requests == 1000 && total(side).queries >= 199);
    always("breakdown mutex", false, |side| total(side).queries == 1 && total(side).longest_wait > 2_000_000);
    always("breakdown forever", false, |side| total(side).queries == 1 && total(side).hits == 1000);
    always("breakdown mutex lock=500ms", false, |side| total(side).queries >= 4);
}

#[test]
fn keys_that_expire_together_swamp_the_database_unless_spread_or_rationed() {
    always("avalanche plain", true, |side| total(side).timeouts > 100);
    always("avalanche jitter", false, |side| total(side).queries > 300);
    always("avalanche semaphore", false, |side| total(side).longest_wait < 110_000);
}

#[test]
fn only_the_semaphore_survives_mass_eviction() {
    always("avalanche jitter cause=eviction", true, |side| total(side).timeouts > 100);
    always("avalanche semaphore cause=eviction", false, |side| total(side).queries > 300);
}

#[test]
fn a_crash_leaves_a_lock_for_ever_unless_one_command_sets_its_ttl() {
    always("lock-crash setnx", true, |side| answered(side, "TTL lock", "-1") == 1);
    always("lock-crash atomic", false, |side| answered(side, "SET lock B", "OK") == 1);
}

#[test]
fn a_former_owner_deletes_the_next_lock_unless_it_checks_its_token() {
    always("lock-stolen del", true, |side| {
        side.record.entries.iter().any(|it| it.text.contains("deleted B's"))
    });
    always("lock-stolen token", false, |side| answered(side, "DELEX lock IFEQ A", "0") == 1);
    always("lock-stolen del work=5s", false, says("no lock deleted"));
}

#[test]
fn two_work_at_once_unless_a_watchdog_renews_the_lock() {
    always("lock-watchdog token", true, says("two inside for 4."));
    always("lock-watchdog watchdog", false, |side| answered(side, "SET lock A IFEQ", "OK") == 4);
    always("lock-watchdog watchdog crash=5s", false, |side| answered(side, "SET lock B NX", "OK") == 1);
    always("lock-watchdog watchdog freeze=12s", true, |side| answered(side, "SET lock A IFEQ", "nil") == 1);
}

#[test]
fn a_client_waits_for_its_own_lock_unless_the_lock_counts() {
    always("lock-reentry plain", true, |side| answered(side, "SET lock A", "nil") >= 9);
    always("lock-reentry count", false, |side| {
        answered(side, "FCALL enter 1 lock A", "2") == 1 && answered(side, "FCALL enter 1 lock B", "0") > 0
    });
}

#[test]
fn a_job_runs_twice_or_never_unless_zrem_claims_it() {
    always("delay-queue read", true, says("2 runs"));
    always("delay-queue exact", true, says("never ran: 1"));
    always("delay-queue claim", false, |side| answered(side, "ZREM", "0") == 1);
    always("delay-queue claim jobs=20 workers=5", false, |side| answered(side, "ZREM", "1") == 20);
}

#[test]
fn a_fixed_window_passes_nearly_twice_its_limit_and_a_sliding_one_never_more() {
    always("rate-limit fixed", true, says("9 pass"));
    always("rate-limit sliding", false, says("5 pass"));
    always("rate-limit sliding burst=300 limit=40", false, says("40 pass"));
}

#[test]
fn a_pipeline_pays_for_one_round_trip() {
    always("pipeline single", true, |side| side.record.end > 90_000 && answered(side, "SET", "OK") == 10);
    always("pipeline batched", false, |side| side.record.end < 12_000 && answered(side, "SET", "OK") == 10);
}

#[test]
fn half_a_request_stalls_a_thread_that_blocks_and_not_one_that_multiplexes() {
    always("event-loop blocking", true, says("20 held up"));
    always("event-loop epoll", false, |side| side.record.commands > 200);
}

#[test]
fn keys_stalls_everyone_and_scan_no_one() {
    always("slow-command keys", true, |side| answered(side, "KEYS", "(20001)") == 1);
    always("slow-command scan", false, |side| side.record.entries.len() >= 20);
}

#[test]
fn ten_times_the_size_takes_about_ten_times_the_commands_at_most() {
    for scenario in SCENARIOS {
        let size = &scenario.settings[0];
        for version in scenario.versions {
            let words =
                |factor| format!("{} {} {}", scenario.name, version.name, size.with(size.default * factor));
            let [small, large] = [1, 10].map(|factor| play(&words(factor), 1).record.commands);
            assert!(large <= 12 * small, "{}: {small}, then {large}", words(10));
        }
    }
}

#[test]
fn every_setting_can_be_at_its_least_and_every_time_at_its_most() {
    for scenario in SCENARIOS {
        for setting in scenario.settings {
            let is_time = setting.with(setting.limits[1]).ends_with('s');
            for value in setting.limits.into_iter().take(1 + usize::from(is_time)) {
                let last = scenario.versions.last().unwrap().name;
                let line = format!(":sim {} {last} {}", scenario.name, setting.with(value));
                assert_eq!(
                    shell(Lang::En, false).run_line(line.as_bytes(), &mut Vec::new()),
                    Ok(()),
                    "{line}"
                );
            }
        }
    }
}

#[test]
fn ctrl_c_stops_a_run() {
    let interrupt = Interrupt::default();
    interrupt.raise();
    assert_eq!(attempt("breakdown plain", 1, interrupt).unwrap_err(), Halt::Interrupted);
}

#[test]
fn a_run_repeats_under_its_seed_and_leaves_the_lab_as_it_was() {
    let lab = |between: &str| {
        printed(&format!("SET aa 1 EX 9\nSADD s a b c d e f\n{between}\nPTTL aa\nSPOP s 3\nDBSIZE\n"))
    };
    assert!(lab(":sim breakdown").ends_with(lab("").split_once("6\n").unwrap().1));
    assert_eq!(printed(":sim avalanche"), printed(":time +1234ms\n:SIM Avalanche seed=1"));
    assert_ne!(printed(":sim avalanche"), printed(":sim avalanche seed=2"));
}

#[test]
fn steps_go_forward_and_back_and_hide_what_is_yet_to_come() {
    let last_drawing =
        |lines: &str| printed(&format!(":sim lock-crash\n{lines}")).rsplit('╭').next().unwrap().to_owned();
    let first = last_drawing(":sim next");
    assert!(first.contains("1/") && first.contains("SETNX lock A") && !first.contains("TTL"), "{first}");
    assert_eq!(last_drawing(":sim step 3\n:sim back\n:sim back"), first);
    assert_eq!(last_drawing(":sim next\n:sim back"), last_drawing(""));
    assert_eq!(last_drawing(":sim next\n:pane keys\n:sim end"), last_drawing(""));
}

#[test]
fn plots_play_in_the_pane_until_the_learner_steps_or_uses_a_key() {
    let mut shell = shell(Lang::En, false);
    shell.show_on(Surface::Pane, 48, 21);
    let mut is_playing_after = |line: &str| {
        shell.submit(line.as_bytes(), &mut Vec::new()).unwrap();
        shell.next_tick().is_some()
    };
    let lines = [":sim breakdown", ":sim step 9", ":sim play", ":sim lock-crash", ":sim play"];
    assert_eq!(lines.map(&mut is_playing_after), [true, false, true, false, true]);
    shell.submit(b"GET a", &mut Vec::new()).unwrap();
    shell.tick(&mut Vec::new());
    assert_eq!((shell.subject(), shell.next_tick()), (&Subject::Follow, None));
}

#[test]
fn every_step_of_every_scenario_fits_any_pane() {
    for scenario in SCENARIOS {
        for (lang, ascii) in [(Lang::En, true), (Lang::Zh, false)] {
            let mut shell = shell(lang, ascii);
            let start = format!(":sim {}", scenario.name);
            for line in [&*start, ":sim next", ":sim step 3", ":sim end", ":sim back"] {
                shell.run_line(line.as_bytes(), &mut Vec::new()).unwrap();
                for (width, height) in [(1, 3), (9, 5), (44, 13), (44, 21), (92, 45), (400, 9)] {
                    let canvas = Canvas { width, height, lang, ascii };
                    let panel = shell.pane(&canvas).panels.remove(0);
                    let text: String = panel.framed(&canvas).iter().map(|line| format!("{line}\n")).collect();
                    assert!(panel.height() <= height && (!ascii || text.is_ascii()), "{text}");
                    let names_both = scenario.versions[..2].iter().all(|version| text.contains(version.name));
                    assert!(width < 44 || names_both, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_wrong_word_is_refused_with_what_would_do() {
    for (line, advice) in [
        (":sim next", "No scenario has run"),
        (":sim avalance", "`:sim avalanche`"),
        (":sim breakdown mutx", "`mutex`"),
        (":sim breakdown readers=100001", "1..100000"),
        (":sim breakdown readers 5", "`readers=1000`"),
        (":sim breakdown query=2", "`query=2s`"),
        (":sim breakdown query=-1s", "1ms..10s"),
        (":sim penetration ids=all", "negative, few, random"),
        (":sim breakdown plain mutex forever", "at most two"),
    ] {
        let outcome = shell(Lang::En, false).run_line(line.as_bytes(), &mut Vec::new());
        assert!(matches!(&outcome, Err(Stop::Refused(why)) if why.contains(advice)), "{line}: {outcome:?}");
    }
}

#[test]
fn scenarios_versions_and_settings_are_listed_completed_and_documented() {
    let (shell, listing, manual) =
        (shell(Lang::En, false), printed(":sim"), include_str!("../../docs/simulations.md"));
    assert_eq!(shell.complete(":sim lock-s").candidates, ["lock-stolen"]);
    assert_eq!(shell.complete(":sim breakdown re").candidates, ["readers=1000", "retry=200ms"]);
    assert_eq!(shell.complete(":sim penetration nulls ids=r").candidates, ["ids=random"]);
    for scenario in SCENARIOS {
        let help = printed(&format!(":sim {} help", scenario.name));
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{}`", scenario.name))).unwrap();
        let settings = scenario.settings.iter().map(|setting| setting.with(setting.default));
        assert!(listing.contains(scenario.name));
        for word in scenario.versions.iter().map(|version| version.name.into()).chain(settings) {
            assert!(help.contains(&word) && row.contains(&word), "{}: {word}", scenario.name);
        }
    }
}

#[test]
fn a_lane_of_short_stretches_is_not_blank() {
    let drawn = crate::scripts::printed(":sim pipeline commands=1000");
    assert_eq!(drawn.matches("app   ░").count(), 2, "{drawn}");
}
