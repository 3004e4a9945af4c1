//! What the lab's `:commands` say. Text between backticks is something to type.

messages! {
    unknown_lab_command(name) {
        en: "The lab has no command :{name}. `:help` lists those that it has.",
        zh: "没有 :{name} 这个命令。用 `:help` 查看全部命令。",
    }
    unknown_lab_command_near(name, nearest) {
        en: "The lab has no command :{name}. Did you mean `:{nearest}`?",
        zh: "没有 :{name} 这个命令。是不是 `:{nearest}`？",
    }
    missing_argument(usage) { en: "Something is missing. Usage: `{usage}`", zh: "缺少参数。用法：`{usage}`" }
    unexpected_word(word, usage) {
        en: "\"{word}\" does not fit here. Usage: `{usage}`",
        zh: "这里不能用“{word}”。用法：`{usage}`",
    }

    bad_time(word) {
        en: "The clock cannot do \"{word}\". It goes only forward: try `:time +10s` (or ms, m, h, d), `pause`, `resume` or `10x`.",
        zh: "时钟不认识“{word}”。它只能向前走：试试 `:time +10s`（或 ms、m、h、d）、`pause`、`resume` 或 `10x`。",
    }
    bad_speed(least, most) {
        en: "The speed must be from {least}x to {most}x. `:time pause` stops the clock.",
        zh: "速度必须在 {least}x 到 {most}x 之间。要停下时钟，请用 `:time pause`。",
    }
    time_too_far { en: "The clock stops at the year 9999.", zh: "时钟最多只能走到 9999 年。" }
    clock_stands_in_script {
        en: "In a script the clock stands still. Move it with `:time +10s`.",
        zh: "脚本里的时钟是静止的，请用 `:time +10s` 拨动它。",
    }
    clock_paused(time) { en: "{time}, paused", zh: "{time}，已暂停" }
    clock_running(time, speed) { en: "{time}, at {speed}x", zh: "{time}，{speed} 倍速" }

    undid(line) { en: "Undid `{line}`.", zh: "已撤销 `{line}`。" }
    undid_several(steps, line) {
        en: "Undid {steps} lines, back to before `{line}`.",
        zh: "已撤销 {steps} 行，回到 `{line}` 之前。",
    }
    redid(line) { en: "Redid `{line}`.", zh: "已重做 `{line}`。" }
    redid_several(steps, line) { en: "Redid {steps} lines, up to `{line}`.", zh: "已重做 {steps} 行，直到 `{line}`。" }
    nothing_to_undo { en: "There is nothing to undo.", zh: "没有可以撤销的操作。" }
    nothing_to_redo {
        en: "There is nothing to redo. After `:undo`, any command to Redis ends the chance, even a read.",
        zh: "没有可以重做的操作。`:undo` 之后只要执行过 Redis 命令（哪怕只是读取），就不能再重做。",
    }
    bad_step_count(word, most) {
        en: "N must be from 1 to {most}, the steps that there are, not \"{word}\".",
        zh: "现有 {most} 步，N 必须在 1 到 {most} 之间，不能是“{word}”。",
    }
    undo_stopped { en: "Stopped. The lab is as it was.", zh: "已停止，实验室保持原样。" }

    bad_fill_count(word, most) {
        en: "N must be a whole number from 1 to {most}, not \"{word}\".",
        zh: "N 必须是 1 到 {most} 之间的整数，不能是“{word}”。",
    }
    fill_in_transaction {
        en: "A transaction is open. Finish it with `exec` or `discard` first.",
        zh: "事务还没有结束。请先 `exec` 或 `discard`。",
    }
    fill_is_paused {
        en: "The server is paused. One command waits for it, and the rest were not sent.",
        zh: "服务器处于暂停状态。有一条命令在等待，其余的没有发送。",
    }
    filled_one(command) { en: "Sent `{command}`", zh: "已执行 `{command}`" }
    filled(count, last) { en: "Sent {count} commands like `{last}`", zh: "已执行 {count} 条命令，最后一条是 `{last}`" }
    lab_was_reset { en: "The lab is as new.", zh: "实验室已恢复初始状态。" }

    bad_client_name(name, most) {
        en: "\"{name}\" cannot name a client. Use up to {most} letters and digits.",
        zh: "“{name}”不能用作客户端名字。请使用不超过 {most} 个字母、汉字或数字。",
    }
    too_many_clients(most) { en: "The shell holds at most {most} clients.", zh: "最多只能有 {most} 个客户端。" }
    column_client { en: "Client", zh: "客户端" }
    column_state { en: "State", zh: "状态" }

    help_title { en: "Help", zh: "帮助" }
    help_overview {
        en: "A line that starts with a colon is for the lab. Any other is for Redis. New here? Take `:lesson tour`.",
        zh: "以冒号开头的行是实验室命令，其余的都发给 Redis。第一次用？请先看 `:lesson tour`。",
    }
    help_groups(groups) {
        en: "`:help zadd` explains a Redis command, and `:help hash` lists a group: {groups}",
        zh: "`:help zadd` 讲解一条 Redis 命令，`:help hash` 列出一个分组：{groups}",
    }
    help_concepts(concepts) { en: "It explains ideas too: {concepts}", zh: "也可以查概念：{concepts}" }
    help_keys {
        en: "Tab: Complete a command, an option or a key. On an empty line, take the coach's fix.\nUp, Down, Ctrl-R: Recall or search earlier lines.\nPgUp, PgDn, wheel: Scroll. Hold Shift to select text with the mouse.\nCtrl-C: Clear the line, stop long work, or stop waiting.\nF2: Switch between the full screen and line mode.\nF3: Show the next side of the server in the pane.\nShift-Up, Shift-Down: Scroll the pane. So does the wheel over it.\n+, -: On an empty line, zoom the pane in or out.\nLeft, Right: On an empty line, step through a skiplist search.\nEsc: Close help, or let the pane follow the last key again.",
        zh: "Tab: 补全命令、选项或键名。输入行为空时，采用教练给出的修改。\n上、下、Ctrl-R: 翻看或搜索历史命令。\nPgUp、PgDn、滚轮: 滚动。按住 Shift 可以用鼠标选择文字。\nCtrl-C: 清空当前行、中止耗时操作，或放弃等待。\nF2: 在全屏和行模式之间切换。\nF3: 让面板显示服务器的下一个侧面。\nShift-上、Shift-下: 滚动面板，也可以在面板上用滚轮。\n+、-: 输入行为空时，放大或缩小面板内容。\n左、右: 输入行为空时，单步查看跳表的查找过程。\nEsc: 关闭帮助，或让面板重新跟随最近用过的键。",
    }
    column_lab_command { en: "Lab command", zh: "实验室命令" }
    column_command { en: "Command", zh: "命令" }
    column_keystroke { en: "Key", zh: "按键" }
    column_does { en: "Does", zh: "作用" }
    help_complexity { en: "Complexity  ", zh: "复杂度    " }
    help_since { en: "Since       ", zh: "起始版本  " }
    help_replaced_by { en: "Replaced by ", zh: "建议改用  " }
    help_group { en: "Group       ", zh: "分组      " }
    help_lessons { en: "Lessons", zh: "相关课程" }
    help_more_lessons(ids) { en: "and {ids}", zh: "还有 {ids}" }
    help_see_also(pages) { en: "See also {pages}", zh: "另见 {pages}" }
    help_try { en: "Try", zh: "试一试" }
    help_see_lab_command(name) {
        en: "For the lab's command of this name, see `:help :{name}`.",
        zh: "同名的实验室命令见 `:help :{name}`。",
    }
    help_see_group(name) { en: "For the group of this name, see `:help @{name}`.", zh: "同名的分组见 `:help @{name}`。" }
    no_help(topic) {
        en: "There is no help on \"{topic}\". `:help` lists the groups of commands.",
        zh: "没有关于“{topic}”的帮助。用 `:help` 查看命令分组。",
    }
    no_help_near(topic, nearest) {
        en: "There is no help on \"{topic}\". Did you mean `:help {nearest}`?",
        zh: "没有关于“{topic}”的帮助。是不是 `:help {nearest}`？",
    }
}
