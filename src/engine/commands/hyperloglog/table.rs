//! The declarations of the HyperLogLog commands.

use super::{count, debug};
use crate::engine::command::{Command, Keys};

pub const COMMANDS: &[Command] = &[
    Command::new("pfadd", -2, count::pfadd)
        .flags("write denyoom fast")
        .keys(&[Keys::at(1, "RW insert")])
        .syntax("key [element [element ...]]")
        .about(
            "Show elements to a HyperLogLog, which counts them without keeping them.",
            "向 HyperLogLog 添加元素；它只计数，不保存元素本身。",
        )
        .facts("2.8.9", "O(1)", "@hyperloglog")
        .example(&["PFADD visitors ann bob ann"]),
    Command::new("pfcount", -2, count::pfcount)
        .flags("readonly may_replicate")
        .keys(&[Keys::range(1, -1, 1, "RW access")])
        .syntax("key [key ...]")
        .about(
            "Estimate how many distinct elements one or more HyperLogLogs have seen.",
            "估算一个或多个 HyperLogLog 中不重复元素的个数。",
        )
        .facts("2.8.9", "O(1)", "@hyperloglog")
        .example(&["PFADD visitors ann bob ann", "PFCOUNT visitors"]),
    Command::new("pfmerge", -2, count::pfmerge)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW access insert"), Keys::range(2, -1, 1, "RO access")])
        .syntax("destkey [sourcekey [sourcekey ...]]")
        .about(
            "Merge HyperLogLogs into one that counts their union.",
            "把多个 HyperLogLog 合并成一个，用来统计它们的并集。",
        )
        .facts("2.8.9", "O(N)", "@hyperloglog")
        .example(&[
            "PFADD monday ann bob",
            "PFADD tuesday bob cat",
            "PFMERGE week monday tuesday",
            "PFCOUNT week",
        ]),
    Command::new("pfdebug", 3, debug::pfdebug)
        .flags("write denyoom admin")
        .keys(&[Keys::at(2, "RW access")])
        .syntax("subcommand key")
        .about(
            "Look inside a HyperLogLog: ENCODING, DECODE, GETREG or TODENSE.",
            "查看 HyperLogLog 的内部：ENCODING、DECODE、GETREG 或 TODENSE。",
        )
        .facts("2.8.9", "O(1)", "@hyperloglog")
        .example(&["PFADD visitors ann bob ann", "PFDEBUG DECODE visitors"]),
    Command::new("pfselftest", 1, debug::pfselftest)
        .flags("admin")
        .about("Check the server's own HyperLogLog code.", "自检服务器的 HyperLogLog 实现。")
        .facts("2.8.9", "O(1)", "@hyperloglog")
        .example(&["PFSELFTEST"]),
];
