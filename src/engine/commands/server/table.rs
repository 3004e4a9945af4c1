//! The declarations of the server commands.

use super::{catalogue, config, control, debug, docs, getkeys, info, memory, persistence, slowlog};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::help;
use crate::engine::commands::replication;

pub const COMMANDS: &[Command] = &[
    Command { arity: -1, handler: catalogue::info, ..Command::container("command", COMMAND) }
        .flags("loading stale")
        .about("Describes the commands that the server knows.", "查看服务器支持的命令。")
        .facts("2.8.13", "O(N)", "@connection")
        .tips("nondeterministic_output_order"),
    Command::container("config", CONFIG)
        .about("Reads and changes settings.", "读取和修改配置。")
        .facts("2.0.0", "", ""),
    Command::new("debug", -2, debug::debug)
        .flags("admin noscript loading stale")
        .syntax(debug::SYNTAX)
        .about(
            "Looks inside the server, or sets it up for an experiment.",
            "查看服务器内部状态，或为实验做准备。",
        )
        .facts("1.0.0", "O(1)", "")
        .example(&["DEBUG POPULATE 100", "DEBUG OBJECT key:7", "DEBUG HTSTATS 0"]),
    Command::new("info", -1, info::info)
        .flags("loading stale")
        .syntax("[section [section ...]]")
        .about("Reports the server's state and counters, by section.", "分节显示服务器的状态和统计数据。")
        .facts("1.0.0", "O(1)", "@dangerous")
        .tips("nondeterministic_output request_policy:all_shards response_policy:special")
        .example(&["SET colour blue", "INFO keyspace"]),
    Command::container("memory", MEMORY)
        .about("Shows where memory goes.", "查看内存的使用情况。")
        .facts("4.0.0", "", ""),
    Command::new("monitor", 1, control::monitor)
        .flags("admin noscript loading stale")
        .about("Shows every command that the server runs, as it runs.", "实时显示服务器执行的每一条命令。")
        .facts("1.0.0", "O(1)", "")
        .example(&["MONITOR", "PING", "RESET"]),
    Command::new("role", 1, replication::role)
        .flags("noscript loading stale fast")
        .about("Says whether the server is a master or a replica.", "显示服务器是主节点还是从节点。")
        .facts("2.8.12", "O(1)", "@admin @dangerous")
        .example(&["ROLE"]),
    Command::new("shutdown", -1, persistence::shutdown)
        .flags("admin noscript loading stale no_multi allow_busy")
        .syntax("[NOSAVE|SAVE] [NOW] [FORCE] [ABORT]")
        .about(
            "Saves a snapshot and stops the server. A lab then starts it again.",
            "保存快照并关闭服务器；实验室随后会重新启动它。",
        )
        .facts("1.0.0", "O(N)", "")
        .example(&["COMMAND INFO shutdown"]),
    Command::container("slowlog", SLOWLOG)
        .about("Shows the commands that took long.", "查看耗时较长的命令。")
        .facts("2.2.12", "", ""),
    Command::new("sync", 1, replication::sync)
        .flags("admin noscript no_async_loading no_multi")
        .about(
            "Gets what a replica gets: a snapshot, and then every write.",
            "像从节点一样接收数据：先是一份快照，然后是之后的每一条写命令。",
        )
        .facts("1.0.0", "O(N)", "")
        .example(&["SYNC"]),
    Command::new("time", 1, control::time)
        .flags("loading stale fast")
        .about("Shows the server's clock, in seconds and microseconds.", "显示服务器的当前时间：秒和微秒。")
        .facts("2.6.0", "O(1)", "")
        .tips("nondeterministic_output")
        .example(&["TIME"]),
];

/// Redis files it under the generic commands.
pub const WAIT: &[Command] = &[Command::new("wait", 3, replication::wait)
    .flags("blocking")
    .syntax("numreplicas timeout")
    .about(
        "Waits until enough replicas have the earlier writes, or for some milliseconds.",
        "等待足够多的从节点确认之前的写入，最多等指定的毫秒数。",
    )
    .facts("3.0.0", "O(1)", "@connection")
    .tips("request_policy:all_shards response_policy:agg_min")
    .example(&["SET colour blue", "WAIT 0 100"])];

const COMMAND: &[Command] = &[
    Command::new("command|count", 2, catalogue::count)
        .flags("loading stale")
        .about("Counts the commands.", "统计命令的数量。")
        .facts("2.8.13", "O(1)", "@connection")
        .example(&["COMMAND COUNT"]),
    Command::new("command|docs", -2, docs::docs)
        .flags("loading stale")
        .syntax("[command-name [command-name ...]]")
        .about("Gives each command's summary and arguments.", "返回命令的简介和参数。")
        .facts("7.0.0", "O(N)", "@connection")
        .tips("nondeterministic_output_order")
        .example(&["COMMAND DOCS get"]),
    Command::new("command|getkeys", -3, getkeys::getkeys)
        .flags("loading stale")
        .syntax("command [arg [arg ...]]")
        .about("Picks the keys out of a command, without running it.", "找出一条命令中的键，但不执行它。")
        .facts("2.8.13", "O(N)", "@connection")
        .example(&["COMMAND GETKEYS MSET a 1 b 2"]),
    Command::new("command|getkeysandflags", -3, getkeys::getkeysandflags)
        .flags("loading stale")
        .syntax("command [arg [arg ...]]")
        .about(
            "Picks the keys out of a command, and says how it uses each.",
            "找出一条命令中的键，并说明对每个键的访问方式。",
        )
        .facts("7.0.0", "O(N)", "@connection")
        .example(&["COMMAND GETKEYSANDFLAGS RENAME old new"]),
    Command::new("command|info", -2, catalogue::info)
        .flags("loading stale")
        .syntax("[command-name [command-name ...]]")
        .about("Gives each command's arity, flags and key positions.", "返回命令的参数个数、标志和键的位置。")
        .facts("2.8.13", "O(N)", "@connection")
        .tips("nondeterministic_output_order")
        .example(&["COMMAND INFO get"]),
    Command::new("command|list", -2, catalogue::list)
        .flags("loading stale")
        .syntax("[FILTERBY <MODULE module-name|ACLCAT category|PATTERN pattern>]")
        .about("Lists the names of commands.", "列出命令的名字。")
        .facts("7.0.0", "O(N)", "@connection")
        .tips("nondeterministic_output_order")
        .example(&["COMMAND LIST FILTERBY PATTERN get*"]),
    Command::new("command|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("5.0.0", "O(1)", "@connection")
        .example(&["COMMAND HELP"]),
];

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

const MEMORY: &[Command] = &[
    Command::new("memory|doctor", 2, memory::doctor)
        .about("Says in words whether memory use looks healthy.", "用文字说明内存状况是否正常。")
        .facts("4.0.0", "O(1)", "")
        .tips("nondeterministic_output request_policy:all_shards response_policy:special")
        .example(&["MEMORY DOCTOR"]),
    Command::new("memory|malloc-stats", 2, memory::malloc_stats)
        .about(
            "Would show the allocator's own report; the lab only models one.",
            "本应显示内存分配器的报告；实验室只是模拟分配器。",
        )
        .facts("4.0.0", "O(1)", "")
        .tips("nondeterministic_output request_policy:all_shards response_policy:special")
        .example(&["MEMORY MALLOC-STATS"]),
    Command::new("memory|purge", 2, memory::purge)
        .about(
            "Asks the allocator to give unused pages back; the lab's model holds none.",
            "请分配器归还空闲内存页；实验室的模型中没有空闲页。",
        )
        .facts("4.0.0", "O(1)", "")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&["MEMORY PURGE"]),
    Command::new("memory|stats", 2, memory::stats)
        .about("Splits the memory in use into data and overhead.", "把已用内存细分为数据和额外开销。")
        .facts("4.0.0", "O(1)", "")
        .tips("nondeterministic_output request_policy:all_shards response_policy:special")
        .example(&["SET colour blue", "MEMORY STATS"]),
    Command::new("memory|usage", -3, memory::usage)
        .flags("readonly")
        .keys(&[Keys::at(2, "RO")])
        .syntax("key [SAMPLES count]")
        .about("Counts the bytes that a key and its value take.", "计算一个键及其值占用的字节数。")
        .facts("4.0.0", "O(N)", "")
        .example(&["SET colour blue", "MEMORY USAGE colour"]),
    Command::new("memory|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("4.0.0", "O(1)", "")
        .example(&["MEMORY HELP"]),
];

const SLOWLOG: &[Command] = &[
    Command::new("slowlog|get", -2, slowlog::get)
        .flags("admin loading stale")
        .syntax("[count]")
        .about("Shows the latest slow commands, newest first.", "显示最近的慢命令，最新的在前。")
        .facts("2.2.12", "O(N)", "")
        .tips("request_policy:all_nodes nondeterministic_output")
        .example(&["DEBUG SLEEP 0.02", "SLOWLOG GET 1"]),
    Command::new("slowlog|len", 2, slowlog::len)
        .flags("admin loading stale")
        .about("Counts the entries of the slow log.", "统计慢日志的条数。")
        .facts("2.2.12", "O(1)", "")
        .tips("request_policy:all_nodes response_policy:agg_sum nondeterministic_output")
        .example(&["SLOWLOG LEN"]),
    Command::new("slowlog|reset", 2, slowlog::reset)
        .flags("admin loading stale")
        .about("Empties the slow log.", "清空慢日志。")
        .facts("2.2.12", "O(N)", "")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&["SLOWLOG RESET"]),
    Command::new("slowlog|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("6.2.0", "O(1)", "")
        .example(&["SLOWLOG HELP"]),
];
