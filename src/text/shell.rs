//! What the shell and its front ends say. Text between backticks is something to type.

messages! {
    no_such_key(key) { en: "There is no key {key}.", zh: "没有键 {key}。" }

    welcome {
        en: "Redis in a glass box.\nNew here? Type `:lesson tour`.\n\nOr type a command and see what it does inside:\n\n  `set greeting hello`\n  `hset cart apple 3`\n  `expire cart 20`\n  `:fill zset board 200`\n  `zrank board m42`\n\n`:why` explains the last command, and `:help` lists the rest.",
        zh: "玻璃盒子里的 Redis。\n第一次用？输入 `:lesson tour`。\n\n也可以直接输入命令，看看它在内部做了什么：\n\n  `set greeting 你好`\n  `hset cart apple 3`\n  `expire cart 20`\n  `:fill zset board 200`\n  `zrank board m42`\n\n`:why` 解释上一条命令，更多用法见 `:help`。",
    }
    welcome_outside_clients(port) {
        en: "Other programs can join in: `redis-cli -p {port}`",
        zh: "其他程序也可以连进来：`redis-cli -p {port}`",
    }
    about_line_mode {
        en: "Line mode: `:view` draws the last key, and F2 opens the full screen.",
        zh: "行模式：`:view` 画出最近用过的键，按 F2 进入全屏。",
    }
    how_to_draw { en: "`:view` draws the last key.", zh: "`:view` 画出最近用过的键。" }
    how_to_quit { en: "To leave, press Ctrl-D or type `quit`.", zh: "要退出，请按 Ctrl-D 或输入 `quit`。" }

    line_too_long(mib) { en: "The line is longer than {mib} MiB.", zh: "这一行超过了 {mib} MiB。" }
    unbalanced_quotes(column) {
        en: "Invalid argument(s): the quote at column {column} must be closed, at the end of a word.",
        zh: "Invalid argument(s)：第 {column} 列的引号没有闭合，或闭合后紧跟着别的字符。",
    }
    bad_repeat(most) {
        en: "A number before a command repeats it, and must be from 1 to {most}.",
        zh: "命令前的数字表示重复次数，必须在 1 到 {most} 之间。",
    }
    stopped_after(done) { en: "Stopped after {done}.", zh: "已停止，完成了 {done} 次。" }
    script_is_utf16 { en: "The script is saved as UTF-16. Save it as UTF-8.", zh: "脚本是 UTF-16 编码，请另存为 UTF-8。" }
    cannot_read(name, cause) { en: "cannot read {name}: {cause}", zh: "无法读取 {name}：{cause}" }
    cannot_write(cause) { en: "cannot write the output: {cause}", zh: "无法写出结果：{cause}" }
    terminal_failed(cause) { en: "cannot use the terminal: {cause}", zh: "无法使用终端：{cause}" }

    now_blocked(other) {
        en: "Blocked. `:client {other}` types as another client, and Ctrl-C gives up.",
        zh: "已阻塞。用 `:client {other}` 切换到另一个客户端，或按 Ctrl-C 放弃等待。",
    }
    still_blocked(name, other) {
        en: "Not sent: client {name} is blocked. Switch with `:client {other}`, or press Ctrl-C.",
        zh: "未发送：客户端 {name} 正在阻塞。请用 `:client {other}` 切换，或按 Ctrl-C。",
    }
    would_wait_for_ever(name) {
        en: "Client {name} is blocked with no timeout, so the script would wait for ever. Serve it from another `:client`, or give it a timeout.",
        zh: "客户端 {name} 正在阻塞且没有超时，脚本会永远等下去。请用 `:client` 换一个客户端来唤醒它，或给它设置超时。",
    }
    client_receives(name) { en: "{name} receives:", zh: "{name} 收到：" }
    now_listening(other) {
        en: "Listening. `:client {other}` types as another client, and Ctrl-C stops.",
        zh: "正在监听。用 `:client {other}` 切换到另一个客户端，或按 Ctrl-C 停止。",
    }
    stopped_monitoring { en: "Sent `RESET`, which ends MONITOR.", zh: "已发送 `RESET`，结束了 MONITOR。" }
    unsubscribed { en: "Unsubscribed from everything.", zh: "已取消全部订阅。" }

    status_port(port) { en: "port {port}", zh: "端口 {port}" }
    status_clock { en: "clock ", zh: "时钟 " }
    status_paused { en: "paused", zh: "已暂停" }
    status_client(name) { en: "client {name}", zh: "客户端 {name}" }

    key_help { en: "help", zh: "帮助" }
    key_line_mode { en: "line mode", zh: "行模式" }
    key_pane { en: "pane", zh: "面板" }
    key_step { en: "step", zh: "单步" }
    key_zoom { en: "zoom", zh: "缩放" }
    key_scroll { en: "scroll", zh: "滚动" }
    key_complete { en: "complete", zh: "补全" }
    key_quit { en: "quit", zh: "退出" }
    key_space { en: "Space", zh: "空格" }
    so_many_of(done, total) { en: "{done} of {total}", zh: "已完成 {done} / {total}" }
    working { en: "Working. Ctrl-C stops it.", zh: "正在执行，按 Ctrl-C 中止。" }
    page_goes_on { en: "`PgDn` more  `Esc` close", zh: "`PgDn` 下一页  `Esc` 关闭" }
    page_ends { en: "`Esc` close", zh: "`Esc` 关闭" }
    scrolled_back { en: "Scrolled back. `PgDn` goes down, `Esc` to the end.", zh: "正在回看。`PgDn` 向下，`Esc` 回到末尾。" }
    search_prompt(query) { en: "(search '{query}') ", zh: "(搜索 '{query}') " }
    candidates(count) { en: "{count} matches, `Tab` for the next", zh: "{count} 个候选，按 `Tab` 选下一个" }
    reply_was_cut {
        en: "The reply goes on. Line mode (F2) prints it whole.",
        zh: "回复太长，只显示了开头。行模式（F2）会完整打印。",
    }
}
