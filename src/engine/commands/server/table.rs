//! The declarations of the server commands.

use super::config;
use crate::engine::command::Command;
use crate::engine::commands::help;

pub const COMMANDS: &[Command] = &[Command::container("config", CONFIG)
    .about("Reads and changes settings.", "读取和修改配置。")
    .facts("2.0.0", "", "")];

const CONFIG: &[Command] = &[
    Command::new("config|get", -3, config::get)
        .flags("admin noscript loading stale")
        .syntax("parameter [parameter ...]")
        .about("Shows the settings whose names match.", "显示名字匹配的配置项。")
        .facts("2.0.0", "O(N)", "")
        .example(&["CONFIG GET maxmemory*"]),
    Command::new("config|resetstat", 2, config::resetstat)
        .flags("admin noscript loading stale")
        .about("Sets the counters of INFO back to zero.", "把 INFO 中的计数器清零。")
        .facts("2.0.0", "O(1)", "")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&["CONFIG RESETSTAT"]),
    Command::new("config|rewrite", 2, config::rewrite)
        .flags("admin noscript loading stale")
        .about(
            "Would save the settings to redis.conf; the lab writes no such file.",
            "本应把配置写回 redis.conf；实验室不会写这个文件。",
        )
        .facts("2.8.0", "O(1)", "")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&["CONFIG GET maxmemory"]),
    Command::new("config|set", -4, config::set)
        .flags("admin noscript loading stale")
        .syntax("parameter value [parameter value ...]")
        .about("Changes settings, either all of them or none.", "修改配置项：要么全部生效，要么都不生效。")
        .facts("2.0.0", "O(N)", "")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&["CONFIG SET maxmemory 4kb maxmemory-policy allkeys-lru"]),
    Command::new("config|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("5.0.0", "O(1)", "")
        .example(&["CONFIG HELP"]),
];
