//! Several nodes: replication, the cluster, and their drawing.

mod cluster;
mod replication;

use std::ops::Range;

use redlab::engine::table;
use redlab::host::{Backend, Origin};
use redlab::resp::{Protocol, Reply};
use redlab::shell::{Block, Shell, Stop};
use redlab::text::Lang;
use redlab::view::pane::Subject;
use redlab::view::theme::Ink;
use redlab::view::{Canvas, reply};

const SEEDS: Range<u64> = 0..40;

struct Lab(Shell);

impl Lab {
    fn new(seed: u64, lines: &str) -> Self {
        let origin = Origin { seed, clock: Some(1_800_000_000_000) };
        let mut lab = Self(Shell::new(Backend::new(origin), Lang::En, false));
        lab.say(lines);
        lab
    }

    fn fork(&self) -> Self {
        Self(self.0.fork())
    }

    /// Types lines that are parted by `;`, and gives the last reply as redis-cli prints it.
    fn say(&mut self, lines: &str) -> String {
        let mut blocks = Vec::new();
        for line in lines.split(';') {
            assert_eq!(self.0.run_line(line.as_bytes(), &mut blocks), Ok(()), "{line}");
        }
        let mut text = String::new();
        if let Some(Block::Reply(last, _)) = blocks.iter().rfind(|block| matches!(block, Block::Reply(..))) {
            reply::push_printed(&mut text, last, Protocol::Resp2, Ink::None);
        }
        text.trim_end().into()
    }

    fn on(&mut self, port: u16, lines: &str) -> String {
        self.say(&format!(":node {port};{lines}"))
    }

    fn info(&mut self, port: u16, field: &str) -> String {
        let info = self.on(port, "INFO");
        let value = info.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
        value.unwrap_or_else(|| panic!("no {field} in {info}")).trim().into()
    }

    fn pane(&mut self) -> String {
        self.0.look_at(Subject::Nodes);
        let panels = self.0.pane(&self.0.canvas()).panels;
        panels.iter().flat_map(|panel| &panel.lines).map(|line| format!("{line}\n")).collect()
    }

    /// Draws at many sizes, none of which may be overrun.
    fn check_pane(&mut self) {
        self.0.look_at(Subject::Nodes);
        for (width, height) in [(1, 3), (9, 4), (20, 7), (36, 12), (76, 40)] {
            let (lang, ascii) = if width == 20 { (Lang::Zh, false) } else { (Lang::En, true) };
            let [panel] = &self.0.pane(&Canvas { width, height, lang, ascii }).panels[..] else {
                panic!("one panel")
            };
            assert!(panel.height() <= height);
            assert!(
                panel
                    .lines
                    .iter()
                    .all(|line| line.width() <= width && (!ascii || line.to_string().is_ascii()))
            );
        }
    }
}

#[test]
fn the_examples_that_need_nodes_run() {
    let examples = table::all().iter().map(|command| command.example);
    let examples: Vec<_> = examples.filter(|lines| lines.iter().any(|line| line.starts_with(':'))).collect();
    assert!(examples.len() > 20);
    for lines in examples {
        let (mut lab, mut blocks) = (Lab::new(1, ""), Vec::new());
        lines
            .iter()
            .for_each(|line| assert_eq!(lab.0.run_line(line.as_bytes(), &mut blocks), Ok(()), "{line}"));
        assert!(!blocks.iter().any(|block| matches!(block, Block::Reply(Reply::Error(_), _))), "{lines:?}");
    }
}

#[test]
fn only_the_nodes_of_the_lab_can_be_named() {
    for setup in ["SET a 1", ":node add;SET a 1"] {
        for line in [
            "REPLICAOF 127.0.0.1 6399",
            "REPLICAOF example.invalid 6379",
            "MIGRATE example.invalid 6379 a 0 10",
        ] {
            let mut lab = Lab::new(1, setup);
            assert!(lab.say(line).contains("opens no connection"), "{line}");
            assert_eq!(lab.say("INCR a"), "(integer) 2");
        }
    }
}

#[test]
fn wrong_lab_commands_are_refused_and_change_nothing() {
    let lines = ":node 1|:node x|:node add 0|:node add 70000|:node add 6379|:cluster 0|:cluster 99|:cluster add|\
                 :cluster 3 replicas -1|:cluster 9223372036854775807 replicas 9223372036854775807|:link 6379 6379 cut|\
                 :link 1 cut|:link 6380 slow 2h|:link 6380 slow soon|:link slow cut|:link 6380 slow cut|:redirect cache";
    for line in lines.split('|') {
        let mut lab = Lab::new(1, ":node add");
        let before = lab.pane();
        assert!(matches!(lab.0.run_line(line.as_bytes(), &mut Vec::new()), Err(Stop::Refused(_))), "{line}");
        assert_eq!(lab.pane(), before);
    }
}

#[test]
fn each_node_has_its_own_data_and_connections_on_one_clock() {
    let mut lab = Lab::new(1, "SELECT 2;SET a 1 EX 10;:node add");
    assert_eq!(lab.0.prompt().to_string(), "redlab:6380> ");
    assert_eq!(lab.say("GET a"), "(nil)");
    assert_eq!(lab.say("DEBUG SLEEP 4;:node 6379;TTL a"), "(integer) 6");
    assert_eq!(lab.0.prompt().to_string(), "redlab:6379[2]> ");
}

#[test]
fn the_coach_points_to_the_right_node() {
    let cases = [
        ("PING", "CLUSTER KEYSLOT foo", ":cluster"),
        (":cluster", "GET foo", ":node 7003"),
        (":cluster", "MGET b bar", "{tag}"),
        (":node add;REPLICAOF 127.0.0.1 6379", "SET a 1", ":node 6379"),
    ];
    for (setup, line, advice) in cases {
        let (mut lab, mut blocks) = (Lab::new(1, setup), Vec::new());
        assert_eq!(lab.0.run_typed(line.as_bytes(), &mut blocks), Ok(()));
        assert_eq!(lab.0.give_advice(line.as_bytes(), Ok(()), &mut blocks), Ok(()));
        assert!(format!("{blocks:?}").contains(advice), "{blocks:?}");
    }
}

#[test]
fn new_nodes_use_the_encodings_of_the_lab() {
    for start in [":node add", ":cluster;:redirect follow"] {
        let mut lab = Lab::new(1, &format!(":redis 6.2;{start};hset h f v"));
        assert!(lab.say("object encoding h").contains("ziplist"), "{start}");
    }
}
