//! The keys of the demo, and the requests that come for them.

use crate::engine::eviction::Policy;
use crate::sim::cache::{Pattern, Shape, Workload};

/// The first dozen fill the memory.
const ANIMALS: [&str; 26] = [
    "ant", "bee", "cat", "dog", "eel", "fox", "goat", "hen", "ibis", "jay", "koala", "lion", "mole", "newt",
    "owl", "pig", "quail", "rat", "seal", "toad", "urial", "viper", "wolf", "xerus", "yak", "zebra",
];
pub const ROOM: usize = 12;
const WITHOUT_TTL: [&str; 3] = ["cat", "hen", "koala"];

/// Each key of the opening: the seconds that pass before it is set, and how often it is then read.
/// Two share a second, so that the LRU clock has a tie.
pub const OPENING: [(&str, i64, usize); ROOM] = [
    ("dog", 0, 60),
    ("hen", 2, 0),
    ("bee", 2, 200),
    ("jay", 2, 1),
    ("eel", 0, 0),
    ("lion", 2, 30),
    ("ant", 1, 1),
    ("koala", 2, 0),
    ("fox", 1, 1),
    ("cat", 2, 90),
    ("ibis", 1, 0),
    ("goat", 1, 1),
];

/// The oldest key is saved by a read, new keys push others out, and some of those are then missed.
const STORY: [&str; 14] =
    ["dog", "mole", "ant", "newt", "owl", "cat", "lion", "pig", "dog", "bee", "mole", "quail", "hen", "cat"];
const REQUESTS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Story,
    Pattern(Pattern),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    pub policy: Policy,
    pub samples: usize,
    pub script: Script,
}

impl Script {
    pub const ALL: [Self; 6] = [
        Self::Story,
        Self::Pattern(Pattern::Zipf),
        Self::Pattern(Pattern::Scan),
        Self::Pattern(Pattern::Loop),
        Self::Pattern(Pattern::Shift),
        Self::Pattern(Pattern::Uniform),
    ];

    pub fn named(word: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|script| word.eq_ignore_ascii_case(script.name().as_bytes()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Story => "story",
            Self::Pattern(pattern) => pattern.name(),
        }
    }

    pub(super) fn requests(self, seed: u64) -> Vec<String> {
        let Self::Pattern(pattern) = self else { return STORY.map(String::from).into() };
        let keys = match pattern {
            Pattern::Scan => 6,
            Pattern::Loop => ROOM + 1,
            _ => ANIMALS.len(),
        };
        let shape =
            Shape { room: Some(ROOM), requests: Some(REQUESTS), keys: Some(keys), ..Shape::default() };
        let name = |key: u32| match key as usize {
            key if key < keys => ANIMALS[key].to_owned(),
            unseen => format!("row{}", unseen - keys + 1),
        };
        Workload::new(pattern, shape, seed).requests.into_iter().map(name).collect()
    }
}

/// The SET that stores a key. A deadline takes 16 bytes, so a key without one has a longer value:
/// then every key takes the same, and a dozen fit whichever they are.
pub fn storing(key: &str) -> Vec<String> {
    let minutes = 10 + key.bytes().map(usize::from).sum::<usize>() % 47;
    let rest = match WITHOUT_TTL.contains(&key) {
        true => vec!["stays-until-evicted".into()],
        false => vec!["data".into(), "EX".into(), (60 * minutes).to_string()],
    };
    [vec!["SET".into(), key.into()], rest].concat()
}
