//! The commands of Redis 8.8 that the lab does not have.

use super::Error;

/// Each area, with its commands. One that the command table declares is never looked for here.
pub const LEFT_OUT: &[(&str, &str)] = &[
    ("Access control", "acl"),
    (
        "Arrays",
        "arcount ardel ardelrange arget argetrange argrep arinfo arinsert arlastitems arlen armget armset \
         arnext arop arring arscan arseek arset",
    ),
    (
        "Cluster",
        "cluster|bumpepoch cluster|count-failure-reports cluster|flushslots cluster|forget cluster|links \
         cluster|meet cluster|migration cluster|myshardid cluster|reset cluster|saveconfig \
         cluster|set-config-epoch cluster|slot-stats cluster|syncslots trimslots",
    ),
    ("Diagnostics", "hotkeys latency lolwut"),
    ("Modules", "module"),
    ("Persistence", "waitaof"),
    ("Replication", "failover psync replconf"),
    (
        "Vector sets",
        "vadd vcard vdim vemb vgetattr vinfo vismember vlinks vrandmember vrange vrem vsetattr vsim",
    ),
];

/// The command of that name, in lower case, if it is one that is left out.
pub fn named(name: &[u8]) -> Option<&'static str> {
    let mut names = LEFT_OUT.iter().flat_map(|(_, names)| names.split(' '));
    names.find(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

pub fn error(title: &str) -> Error {
    Error::new(format!(
        "ERR redlab: {} is real Redis, but it is not in the lab",
        title.replace('|', " ").to_uppercase()
    ))
}
