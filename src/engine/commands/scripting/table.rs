//! The declarations of the scripting commands.

use super::{eval, function, kill};
use crate::engine::command::{Command, Keys};
use crate::engine::commands::help;

const LOAD_SCRIPT: &str = r#"SCRIPT LOAD "return 1""#;
const LOAD_LIBRARY: &str = r##"FUNCTION LOAD "#!lua name=hello\nredis.register_function('hi', function(keys, args) return 'hi ' .. args[1] end)""##;

pub const COMMANDS: &[Command] = &[Command::new("eval", -3, eval::eval)
        .flags("noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RW access update")])
        .syntax("script numkeys [key [key ...]] [arg [arg ...]]")
        .about("Runs a Lua script, with no other command in between.","执行 Lua 脚本，期间不会插入其他命令。")
        .facts("2.6.0", "that of the script", "@scripting")
        .example(&[r#"EVAL "return redis.call('SET', KEYS[1], ARGV[1])" 1 name ann"#]),
    Command::new("eval_ro", -3, eval::eval)
        .flags("readonly noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RO access")])
        .syntax("script numkeys [key [key ...]] [arg [arg ...]]")
        .about("Runs a Lua script that may only read.","执行只允许读取的 Lua 脚本。")
        .facts("7.0.0", "that of the script", "@scripting")
        .example(&["SET name ann",r#"EVAL_RO "return redis.call('GET', KEYS[1])" 1 name"#]),
    Command::new("evalsha", -3, eval::evalsha)
        .flags("noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RW access update")])
        .syntax("sha1 numkeys [key [key ...]] [arg [arg ...]]")
        .about("Runs a cached script, named by its SHA-1.","按 SHA-1 执行已缓存的脚本。")
        .facts("2.6.0", "that of the script", "@scripting")
        .example(&[LOAD_SCRIPT,"EVALSHA e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0"]),
    Command::new("evalsha_ro", -3, eval::evalsha)
        .flags("readonly noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RO access")])
        .syntax("sha1 numkeys [key [key ...]] [arg [arg ...]]")
        .about("Runs a cached script that may only read.","执行已缓存的脚本，只允许读取。")
        .facts("7.0.0", "that of the script", "@scripting")
        .example(&[LOAD_SCRIPT,"EVALSHA_RO e0e1f9fabfc9d4800c877a703b823ac0578ff8db 0"]),
    Command::new("fcall", -3, function::fcall)
        .flags("noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RW access update")])
        .syntax("function numkeys [key [key ...]] [arg [arg ...]]")
        .about("Calls a function from a loaded library.","调用已加载函数库中的函数。")
        .facts("7.0.0", "that of the script", "@scripting")
        .example(&[LOAD_LIBRARY,"FCALL hi 0 ann"]),
    Command::new("fcall_ro", -3, function::fcall)
        .flags("readonly noscript stale skip_monitor no_mandatory_keys movablekeys")
        .keys(&[Keys::counted(2, 1, "RO access")])
        .syntax("function numkeys [key [key ...]] [arg [arg ...]]")
        .about("Calls a function that has the no-writes flag.","调用带 no-writes 标志的函数。")
        .facts("7.0.0", "that of the script", "@scripting")
        .example(&[r##"FUNCTION LOAD "#!lua name=sums\nredis.register_function{function_name='two', callback=function() return 1 + 1 end, flags={'no-writes'}}""##,"FCALL_RO two 0"]),
    Command::container("function", FUNCTION)
        .about("Manages libraries of Lua functions, which are saved with the data.","管理 Lua 函数库；函数库会随数据一起保存。")
        .facts("7.0.0", "", "")
        ,
        Command::container("script", SCRIPT)
        .about("Manages the cache of Lua scripts.","管理 Lua 脚本缓存。")
        .facts("2.6.0", "", "")
        ,
        ];

const FUNCTION: &[Command] = &[
    Command::new("function|delete", 3, function::delete)
        .flags("write noscript")
        .syntax("library-name")
        .about("Removes a library and its functions.", "删除一个函数库及其中的函数。")
        .facts("7.0.0", "O(1)", "@scripting")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&[LOAD_LIBRARY, "FUNCTION DELETE hello"]),
    Command::new("function|dump", 2, function::dump)
        .flags("noscript")
        .about("Packs every library into one string.", "把所有函数库序列化成一个字符串。")
        .facts("7.0.0", "O(N)", "@scripting")
        .example(&[LOAD_LIBRARY, "FUNCTION DUMP"]),
    Command::new("function|flush", -2, function::flush)
        .flags("write noscript")
        .syntax("[ASYNC|SYNC]")
        .about("Removes every library.", "删除所有函数库。")
        .facts("7.0.0", "O(N)", "@scripting")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&["FUNCTION FLUSH"]),
    Command::new("function|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("7.0.0", "O(1)", "@scripting")
        .example(&["FUNCTION HELP"]),
    Command::new("function|kill", 2, kill)
        .flags("noscript allow_busy")
        .about(
            "Stops a long-running function that has not written yet.",
            "终止运行过久且尚未写入数据的函数。",
        )
        .facts("7.0.0", "O(1)", "@scripting")
        .tips("request_policy:all_shards response_policy:one_succeeded")
        .example(&["FUNCTION STATS"]),
    Command::new("function|list", -2, function::list)
        .flags("noscript")
        .syntax("[LIBRARYNAME library-name-pattern] [WITHCODE]")
        .about("Shows the libraries and their functions.", "列出函数库及其中的函数。")
        .facts("7.0.0", "O(N)", "@scripting")
        .tips("nondeterministic_output_order")
        .example(&[LOAD_LIBRARY, "FUNCTION LIST"]),
    Command::new("function|load", -3, function::load)
        .flags("write denyoom noscript")
        .syntax("[REPLACE] function-code")
        .about("Adds a library from its Lua source.", "用 Lua 源码加载一个函数库。")
        .facts("7.0.0", "O(1)", "@scripting")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&[LOAD_LIBRARY, "FCALL hi 0 ann"]),
    Command::new("function|restore", -3, function::restore)
        .flags("write denyoom noscript")
        .syntax("serialized-value [FLUSH|APPEND|REPLACE]")
        .about("Loads the libraries that FUNCTION DUMP packed.", "加载 FUNCTION DUMP 导出的函数库。")
        .facts("7.0.0", "O(N)", "@scripting")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&[r#"FUNCTION RESTORE "\x0e\x00/\xc0\x84?\\L\xb6\xab" FLUSH"#]),
    Command::new("function|stats", 2, function::stats)
        .flags("noscript allow_busy")
        .about("Counts the libraries and functions.", "统计函数库和函数的数量。")
        .facts("7.0.0", "O(1)", "@scripting")
        .tips("nondeterministic_output request_policy:all_shards response_policy:special")
        .example(&["FUNCTION STATS"]),
];

const SCRIPT: &[Command] = &[
    Command::new("script|debug", 3, eval::debug)
        .flags("noscript")
        .syntax("<YES|SYNC|NO>")
        .about(
            "Would switch the Lua debugger; the lab has none.",
            "本用于开关 Lua 调试器；实验室没有调试器。",
        )
        .facts("3.2.0", "O(1)", "@scripting")
        .example(&["SCRIPT DEBUG NO"]),
    Command::new("script|exists", -3, eval::exists)
        .flags("noscript")
        .syntax("sha1 [sha1 ...]")
        .about("Tells which scripts are in the cache.", "检查脚本是否在缓存中。")
        .facts("2.6.0", "O(N)", "@scripting")
        .tips("request_policy:all_shards response_policy:agg_logical_and")
        .example(&[LOAD_SCRIPT, "SCRIPT EXISTS e0e1f9fabfc9d4800c877a703b823ac0578ff8db"]),
    Command::new("script|flush", -2, eval::flush)
        .flags("noscript")
        .syntax("[ASYNC|SYNC]")
        .about("Empties the script cache.", "清空脚本缓存。")
        .facts("2.6.0", "O(N)", "@scripting")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&["SCRIPT FLUSH"]),
    Command::new("script|help", 2, help)
        .flags("loading stale")
        .about("Lists the subcommands.", "列出所有子命令。")
        .facts("5.0.0", "O(1)", "@scripting")
        .example(&["SCRIPT HELP"]),
    Command::new("script|kill", 2, kill)
        .flags("noscript allow_busy")
        .about("Stops a long-running script that has not written yet.", "终止运行过久且尚未写入数据的脚本。")
        .facts("2.6.0", "O(1)", "@scripting")
        .tips("request_policy:all_shards response_policy:one_succeeded")
        .example(&["CONFIG GET busy-reply-threshold"]),
    Command::new("script|load", 3, eval::load)
        .flags("noscript stale")
        .syntax("script")
        .about(
            "Caches a script without running it, and gives its SHA-1.",
            "缓存脚本但不执行，并返回它的 SHA-1。",
        )
        .facts("2.6.0", "O(N)", "@scripting")
        .tips("request_policy:all_nodes response_policy:all_succeeded")
        .example(&[LOAD_SCRIPT]),
];
