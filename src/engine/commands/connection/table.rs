//! The declarations of the connection commands.

use super::session;
use crate::engine::command::Command;

pub const COMMANDS: &[Command] = &[
    Command::new("auth", -2, session::auth)
        .flags("noscript loading stale fast no_auth allow_busy")
        .syntax("[username] password")
        .about("Gives the password that the server asks for.", "提供服务器要求的密码。")
        .facts("1.0.0", "O(N)", "@connection")
        .example(&["CONFIG SET requirepass secret", "AUTH secret", "CONFIG SET requirepass \"\""]),
    Command::new("echo", 2, session::echo)
        .flags("loading stale fast")
        .syntax("message")
        .about("Sends a message straight back.", "原样返回一条消息。")
        .facts("1.0.0", "O(1)", "@connection")
        .example(&["ECHO hello"]),
    Command::new("hello", -1, session::hello)
        .flags("noscript loading stale fast no_auth allow_busy")
        .syntax("[protover [AUTH username password] [SETNAME clientname]]")
        .about("Picks the protocol version and describes the server.", "选择协议版本，并返回服务器信息。")
        .facts("6.0.0", "O(1)", "@connection")
        .example(&["HELLO 3", "HELLO 2"]),
    Command::new("ping", -1, session::ping)
        .flags("fast")
        .syntax("[message]")
        .about("Checks that the server answers.", "检查服务器是否有响应。")
        .facts("1.0.0", "O(1)", "@connection")
        .tips("request_policy:all_shards response_policy:all_succeeded")
        .example(&["PING", "PING hello"]),
    Command::new("quit", -1, session::quit)
        .flags("noscript loading stale fast no_auth allow_busy steers_transaction")
        .about("Asks the server to close the connection.", "请求服务器关闭当前连接。")
        .facts("1.0.0", "O(1)", "@connection")
        .example(&["QUIT"]),
    Command::new("reset", 1, session::reset)
        .flags("noscript loading stale fast no_auth allow_busy steers_transaction")
        .about(
            "Makes the connection as good as new: no transaction, subscription or name, and database 0.",
            "把连接恢复到初始状态：退出事务和订阅，清除名字，回到 0 号数据库。",
        )
        .facts("6.2.0", "O(1)", "@connection")
        .example(&["SELECT 3", "MULTI", "RESET"]),
    Command::new("select", 2, session::select)
        .flags("loading stale fast")
        .syntax("index")
        .about(
            "Moves this connection to another of the 16 databases.",
            "把当前连接切换到 16 个数据库中的另一个。",
        )
        .facts("1.0.0", "O(1)", "@connection")
        .example(&["SELECT 1", "DBSIZE", "SELECT 0"]),
];
