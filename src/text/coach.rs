//! What the coach says. Text between backticks is a word of a command.

messages! {
    coach_is_on { en: "The coach is on. `:coach off` silences it.", zh: "教练已打开，`:coach off` 可以关闭。" }
    coach_is_off { en: "The coach is off. `:coach on` brings it back.", zh: "教练已关闭，`:coach on` 可以重新打开。" }
    coach_and(first, second) { en: "{first} {second}", zh: "{first}{second}" }
    coach_usage(usage) { en: " Usage: {usage}.", zh: "用法：{usage}。" }
    coach_try(line) { en: " Try: {line}", zh: "试试：{line}" }
    coach_skipped_reply {
        en: "Taken as the reply in a pasted transcript, and not run.",
        zh: "这一行被当作粘贴内容里的回复，没有执行。",
    }

    // The name of the command.
    coach_meant_command(typed, command) {
        en: "Redis has no `{typed}`. Did you mean `{command}`?",
        zh: "Redis 没有 `{typed}`，是不是 `{command}`？",
    }
    coach_no_such_command(typed) {
        en: "A line starts with a command, and `{typed}` is not near any. `:help WORD` searches them.",
        zh: "每一行都要以命令开头，而 `{typed}` 不像任何命令。可以用 `:help 关键词` 搜索。",
    }
    coach_one_word(word) { en: "`{word}` is one word.", zh: "`{word}` 是一个词，中间不能有空格。" }
    coach_needs_space(word) { en: "A space must follow `{word}`.", zh: "`{word}` 后面要有空格。" }
    coach_is_option(option, command) { en: "`{option}` is an option of `{command}`.", zh: "`{option}` 是 `{command}` 的选项。" }
    coach_is_setting(name) { en: "`{name}` is a setting, not a command.", zh: "`{name}` 是配置项，不是命令。" }
    coach_is_subcommand(name, container) { en: "`{name}` is a subcommand of `{container}`.", zh: "`{name}` 是 `{container}` 的子命令。" }
    coach_subcommand_first(name, container) {
        en: "A subcommand, such as `{name}`, must follow `{container}`.",
        zh: "`{container}` 后面要紧跟子命令，比如 `{name}`。",
    }
    coach_subcommands(container, names) { en: "`{container}` needs a subcommand: `{names}`.", zh: "`{container}` 需要子命令：`{names}`。" }
    coach_sibling(command, sibling) {
        en: "`{command}` does not take these arguments, but `{sibling}` does.",
        zh: "`{command}` 不接受这样的参数，要用 `{sibling}`。",
    }
    coach_needs_scores {
        en: "`ZADD` needs a score before each member. A set without scores is made by `SADD`.",
        zh: "`ZADD` 的每个成员前面都要有分数。不带分数的集合用 `SADD`。",
    }
    coach_removes_parts(command, part) {
        en: "`{command}` needs the `{part}` to remove. `DEL` removes the whole key.",
        zh: "`{command}` 需要指明删除哪个 `{part}`。删除整个键用 `DEL`。",
    }
    coach_name_missing(command) { en: "That is the syntax of `{command}`, without its name.", zh: "这是 `{command}` 的语法说明，前面少了命令名。" }
    coach_needs_colon { en: "The lab's own commands start with a colon.", zh: "实验室自己的命令以冒号开头。" }
    coach_all_in_quotes { en: "The quotes made the whole line one word.", zh: "引号把整行变成了一个词。" }
    coach_for_a_terminal(program) {
        en: "`{program}` is for a terminal. The lab is already running, so just type a Redis command.",
        zh: "`{program}` 是终端里的命令。实验室已经在运行，直接输入 Redis 命令即可。",
    }
    coach_is_reply { en: "That looks like a reply, or a line of prose. Type only the commands.", zh: "这一行像是回复或说明文字，只需要输入命令。" }
    coach_key_first(key) { en: "`{key}` is a key. A command must come before it.", zh: "`{key}` 是一个键，前面要先写命令。" }

    // Its arguments.
    coach_meant_option(typed, option) { en: "`{typed}` should be `{option}`.", zh: "`{typed}` 应该写成 `{option}`。" }
    coach_not_an_option(typed, options) {
        en: "`{typed}` does not fit there, where `{options}` can come.",
        zh: "`{typed}` 不能放在这里，这里可以写 `{options}`。",
    }
    coach_option_clashes(option) { en: "`{option}` does not go with the rest.", zh: "`{option}` 不能和其余参数一起用。" }
    coach_option_as_data(typed, name) {
        en: "The option `{typed}` stands where `{name}` should.",
        zh: "这里应该是 `{name}`，却写了选项 `{typed}`。",
    }
    coach_values_refused { en: "The words are in order, but Redis does not allow these values.", zh: "参数的顺序没错，但 Redis 不接受这样的取值。" }
    coach_missing(names) { en: "The line lacks `{names}`.", zh: "缺少 `{names}`。" }
    coach_missing_before(name, word) { en: "The line lacks `{name}`, before `{word}`.", zh: "`{word}` 前面缺少 `{name}`。" }
    coach_missing_word(word) { en: "The word `{word}` is missing.", zh: "少写了 `{word}`。" }
    coach_extra(words) { en: "`{words}` is extra.", zh: "`{words}` 是多余的。" }
    coach_goes_before(words, other) { en: "`{words}` must come before `{other}`.", zh: "`{words}` 要放在 `{other}` 前面。" }
    coach_goes_after(words, other) { en: "`{words}` must come after `{other}`.", zh: "`{words}` 要放在 `{other}` 后面。" }
    coach_two_words(typed) { en: "`{typed}` must be two words, with a space between.", zh: "`{typed}` 要写成两个参数，用空格隔开。" }
    coach_needs_quotes(text) { en: "`{text}` has spaces, so it needs quotes.", zh: "`{text}` 里有空格，要加引号。" }
    coach_stands_for_number(word) { en: "`{word}` stands for a number of your own.", zh: "`{word}` 只是占位符，要换成具体的数字。" }
    coach_no_units(name) { en: "`{name}` is a bare number, with no unit.", zh: "`{name}` 只写数字，不带单位。" }
    coach_count_first(name) { en: "`{name}` must say how many follow.", zh: "要先用 `{name}` 说明后面有几个。" }
    coach_miscount(stated, count) { en: "The count says `{stated}`, but there are {count}.", zh: "个数写的是 `{stated}`，实际有 {count} 个。" }
    coach_cursor_first { en: "A scan starts at the cursor `0`, and a pattern follows `MATCH`.", zh: "遍历从游标 `0` 开始，模式要写在 `MATCH` 后面。" }
    coach_id_for_each { en: "After the keys comes an ID for each.", zh: "所有键之后，要为每个键各写一个 ID。" }
    coach_wrong_kind(name, wanted, typed) { en: "`{name}` must be {wanted}, not `{typed}`.", zh: "`{name}` 必须是{wanted}，不能是 `{typed}`。" }
    coach_an_integer { en: "a whole number", zh: "整数" }
    coach_a_number { en: "a number", zh: "数字" }
    coach_a_bit { en: "0 or 1", zh: " 0 或 1" }
    coach_a_score_bound { en: "a score such as 5, (5 or +inf", zh: "分数，如 5、(5 或 +inf" }
    coach_a_lex_bound { en: "like [a, (a, - or +", zh: " [a、(a、- 或 + 这样的形式" }
    coach_a_stream_id { en: "an entry's ID, such as 1700000000000-0", zh: "消息 ID，如 1700000000000-0" }
    coach_a_longitude { en: "from -180 to 180", zh: " -180 到 180 之间的数" }
    coach_a_latitude { en: "from -85 to 85", zh: " -85 到 85 之间的数" }

    // Its characters.
    coach_taken_as_data { en: "Redis took it as data.", zh: "Redis 把它当成了数据。" }
    coach_is_comment { en: "A line that starts with `#` is a comment, and is not run.", zh: "以 `#` 开头的行是注释，不会执行。" }
    coach_close_quote(mark) { en: "Each {mark} needs its pair.", zh: "{mark} 要成对出现。" }
    coach_quote_inside(mark) {
        en: "A value with {mark} in it goes inside the other kind of quotes.",
        zh: "值里有 {mark} 时，要用另一种引号把整个值括起来。",
    }
    coach_lead_in(lead) { en: "`{lead}` is no part of the command.", zh: "`{lead}` 不是命令的一部分。" }
    coach_no_comments(remark) { en: "A command cannot end in a remark such as `{remark}`.", zh: "命令后面不能写 `{remark}` 这样的注释。" }
    coach_curly_quotes { en: "A curly quote is not a quote: use the straight one.", zh: "中文引号不算引号，请用英文引号。" }
    coach_wide_space { en: "A full-width space does not separate words.", zh: "全角空格不能分隔参数。" }
    coach_odd_space(code) { en: "The line has an unseen character, {code}, that is not a space.", zh: "这一行里有看不见的字符 {code}，它不是普通空格。" }
    coach_wide_character(character) { en: "`{character}` is not the ASCII character that it looks like.", zh: "`{character}` 是全角或特殊字符，请切换到英文输入。" }
    coach_semicolon { en: "A command needs no `;` at its end.", zh: "命令末尾不需要 `;`。" }
    coach_one_per_line { en: "A line holds one command, and `;` does not start another.", zh: "一行只能写一条命令，`;` 不能分隔命令。" }
    coach_not_a_call { en: "That is a program's call. Here, spaces separate the arguments.", zh: "这是程序里的调用写法。在这里，参数之间用空格隔开。" }
    coach_commas { en: "A comma does not separate arguments: a space does.", zh: "参数之间用空格分隔，不用逗号。" }
    coach_notation { en: "The `[ ]` or `...` of a usage line or a list is not typed.", zh: "语法说明或列表里的 `[ ]`、`...` 不用输入。" }

    // The data, or the moment.
    coach_key_is(key, kind) { en: "`{key}` is a {kind}.", zh: "`{key}` 是 {kind} 类型。" }
    coach_wrong_type(key, held, command, wanted) {
        en: "`{key}` is a {held}, and `{command}` is for a {wanted}.",
        zh: "`{key}` 是 {held} 类型，而 `{command}` 用于 {wanted}。",
    }
    coach_one_type_a_key { en: "Use another key, or `DEL` this one first.", zh: "请换一个键，或先用 `DEL` 删掉它。" }
    coach_not_hyperloglog { en: "The key holds an ordinary string. Only `PFADD` makes a HyperLogLog.", zh: "这个键是普通字符串。HyperLogLog 只能由 `PFADD` 创建。" }
    coach_holds_text(place, value) { en: "`{place}` holds \"{value}\", which is not a number to Redis.", zh: "`{place}` 里存的是 \"{value}\"，Redis 不认为它是数字。" }
    coach_holds_fraction(place, value) { en: "`{place}` holds {value}, which is not a whole number.", zh: "`{place}` 里存的是 {value}，不是整数。" }
    coach_overflow { en: "A counter is a signed 64-bit integer, and this would pass its limit.", zh: "计数器是 64 位有符号整数，这样会超出范围。" }
    coach_out_of_memory { en: "Memory is over `maxmemory`, and the policy could free none.", zh: "内存超过了 `maxmemory`，而当前策略腾不出空间。" }
    coach_doomed { en: "`EXEC` will now abort, so `DISCARD` and start again.", zh: "这样 `EXEC` 会放弃整个事务，请先 `DISCARD` 再重来。" }
    coach_aborted { en: "A command was refused while being queued, so none of them ran.", zh: "有命令在入队时被拒绝，所以整个事务都没有执行。" }
    coach_no_multi { en: "No transaction is open. `MULTI` starts one.", zh: "现在没有事务。事务以 `MULTI` 开始。" }
    coach_in_multi { en: "A transaction is open already. `EXEC` or `DISCARD` ends it.", zh: "事务已经开始了，用 `EXEC` 或 `DISCARD` 结束它。" }
    coach_watch_first { en: "`WATCH` must come before `MULTI`.", zh: "`WATCH` 必须写在 `MULTI` 之前。" }
    coach_no_rollback(number) {
        en: "Command {number} failed, and the others still ran: Redis does not roll back.",
        zh: "第 {number} 条命令失败了，其余的照常执行：Redis 的事务不回滚。",
    }
    coach_subscribed { en: "A subscriber can only listen. Use another client, or Ctrl-C.", zh: "订阅中的客户端只能收消息。请换一个客户端，或按 Ctrl-C。" }
    coach_cross_slot {
        en: "In a cluster, a command's keys must share a slot. A common `{tag}` in their names puts them in one.",
        zh: "集群里一条命令的所有键必须在同一个槽。键名里带上相同的 `{tag}` 就会落在同一个槽。",
    }
    coach_read_only { en: "This node is a replica. Writes go to its master.", zh: "这个节点是从节点，写操作要发给它的主节点。" }
    coach_not_sql { en: "Redis has no tables and no SQL: each value is found by its key.", zh: "Redis 没有表，也不支持 SQL：每个值都通过键来访问。" }
    coach_no_script { en: "No script has that SHA1. `SCRIPT LOAD` stores one and gives its SHA1.", zh: "没有这个 SHA1 的脚本。`SCRIPT LOAD` 会保存脚本并返回它的 SHA1。" }
    coach_no_auth { en: "`requirepass` is set, so a client must give the password first.", zh: "已设置 `requirepass`，客户端要先输入密码。" }
    coach_group_exists { en: "The group is there already, and can be read from.", zh: "这个消费组已经存在，可以直接读取。" }
    coach_no_group(group, key) { en: "`{key}` has no group `{group}`. Create it first.", zh: "`{key}` 上没有消费组 `{group}`，请先创建。" }
    coach_needs_stream { en: "The stream is not there yet. `MKSTREAM` creates it.", zh: "这个流还不存在，加上 `MKSTREAM` 可以顺便创建。" }
    coach_ids_grow { en: "Each ID must be greater than the last. `*` lets Redis pick it.", zh: "每个 ID 都必须比上一个大。写 `*` 可以让 Redis 自动生成。" }
    coach_databases(last) { en: "The databases are numbered 0 to {last}.", zh: "数据库的编号是 0 到 {last}。" }
    coach_needs_lfu { en: "Uses are counted only under an LFU policy.", zh: "只有 LFU 策略才统计访问频率。" }
    coach_needs_key(command, key) { en: "There is no key `{key}`, and `{command}` does not create one.", zh: "没有键 `{key}`，而 `{command}` 不会创建它。" }
    coach_index_range(key, last) { en: "The indexes of `{key}` are 0 to {last}. `RPUSH` adds an element.", zh: "`{key}` 的下标是 0 到 {last}。添加元素用 `RPUSH`。" }
    coach_positive_ttl { en: "A TTL must be above 0, and within reason. For none, leave it out.", zh: "TTL 必须大于 0，也不能大得离谱。不想过期就不要写。" }
    coach_bit_offset { en: "An offset is from 0 to 4294967295: a string holds at most 512 MiB.", zh: "偏移量的范围是 0 到 4294967295：字符串最大 512 MiB。" }
    coach_limit_by_rank { en: "By rank, `start` and `stop` already do what `LIMIT` would.", zh: "按排名取范围时，用 `start` 和 `stop` 就能分页，不用 `LIMIT`。" }
    coach_set_at_start(name) {
        en: "`{name}` cannot be set while Redis runs. Give it at start-up, in redis.conf or as `--{name}`.",
        zh: "Redis 运行时不能修改 `{name}`。请在启动时通过 redis.conf 或 `--{name}` 设置。",
    }
    coach_meant_setting(typed, name) { en: "No setting is called `{typed}`. Did you mean `{name}`?", zh: "没有 `{typed}` 这个配置项，是不是 `{name}`？" }
    coach_no_setting(typed) { en: "No setting is called `{typed}`.", zh: "没有 `{typed}` 这个配置项。" }
    coach_setting_value(name, value) { en: "`{name}` takes a value such as `{value}`, as one word.", zh: "`{name}` 的值是一个词，比如 `{value}`。" }
    coach_setting_refuses(name, value) { en: "`{name}` cannot be `{value}`. Its present value shows the form.", zh: "`{name}` 不能设为 `{value}`。可以看看它现在的值是什么格式。" }

    // A command that succeeded.
    coach_no_key(key) { en: "There is no key `{key}`.", zh: "没有键 `{key}`。" }
    coach_key_case(twin) { en: "Letter case counts in a key, and this one is `{twin}`.", zh: "键名区分大小写，已有的是 `{twin}`。" }
    coach_near_key(key, twin) {
        en: "There is no key `{key}`, so Redis took it as empty. Did you mean `{twin}`?",
        zh: "没有键 `{key}`，Redis 把它当作空的。是不是 `{twin}`？",
    }
    coach_near_field(field, twin) { en: "There is no field `{field}`. Did you mean `{twin}`?", zh: "没有字段 `{field}`，是不是 `{twin}`？" }
    coach_second_key(key, twin) { en: "This made a new key `{key}`, beside `{twin}`.", zh: "这条命令新建了键 `{key}`，而已有的键是 `{twin}`。" }
    coach_odd_brackets(key) {
        en: "The brackets in `{key}` do not pair up. They are part of its name, so each spelling is another key.",
        zh: "`{key}` 里的括号不配对。括号也是键名的一部分，写法不同就是不同的键。",
    }
    coach_key_goes_first(key) { en: "The key, `{key}`, goes first.", zh: "键名 `{key}` 要写在前面。" }
    coach_no_wildcards(command) {
        en: "To `{command}`, `*` is just a character. `KEYS` and `SCAN` match patterns.",
        zh: "对 `{command}` 来说 `*` 只是普通字符。按模式查找要用 `KEYS` 或 `SCAN`。",
    }
    coach_whole_name { en: "A pattern must match the whole name. `*` stands for the rest.", zh: "模式要匹配完整的键名，其余部分用 `*` 表示。" }
    coach_replaced(key, kind) { en: "`{key}` was a {kind}, and this replaced all of it with a string.", zh: "`{key}` 原来是 {kind}，现在被整个覆盖成了字符串。" }
    coach_wiped_ttl(command, key, left) {
        en: "`{command}` wiped the TTL of `{key}`, which had {left} left. `SET ... KEEPTTL` keeps it.",
        zh: "`{command}` 清除了 `{key}` 的 TTL（原本还剩 {left}）。用 `SET ... KEEPTTL` 可以保留。",
    }
    coach_overwrote(key, field, old, new) {
        en: "This overwrote `{key}`: its `{field}` was {old}, and is now {new}. A new record needs a new key.",
        zh: "这条命令覆盖了 `{key}`：它的 `{field}` 从 {old} 变成了 {new}。新记录要用新的键。",
    }
    coach_no_ttl_option(command, option) {
        en: "`{command}` has no `{option}` option, so it stored those words as data.",
        zh: "`{command}` 没有 `{option}` 选项，这两个词被当成数据存了进去。",
    }
    coach_two_step_lock {
        en: "A crash between `SETNX` and this would leave a lock that never expires. One `SET` does both.",
        zh: "如果在 `SETNX` 和这条命令之间崩溃，锁就永远不会过期。用一条 `SET` 可以同时完成。",
    }
    coach_blind_unlock {
        en: "`DEL` frees a lock even if it has expired and another client holds it now. Check the token.",
        zh: "即使锁已过期并被别人拿到，`DEL` 也会删掉它。释放前应核对令牌。",
    }
    coach_bytes_not_bits(start, end, len) {
        en: "{start} to {end} are bytes here, and the string has only {len}. `BIT` makes them bits.",
        zh: "这里的 {start} 到 {end} 是字节下标，而字符串只有 {len} 字节。按位统计要加 `BIT`。",
    }
    coach_includes_self(member, key) {
        en: "The result holds `{member}`, the owner of `{key}`. Leave it out of any suggestions.",
        zh: "结果里有 `{member}`，也就是 `{key}` 的主人自己。做推荐时要把它去掉。",
    }
    coach_trimmed_away(start, stop, key) {
        en: "`LTRIM` keeps the range, and from {start} to {stop} there is nothing, so all of `{key}` is gone.",
        zh: "`LTRIM` 保留的是范围之内的元素，而 {start} 到 {stop} 是空范围，所以整个 `{key}` 都被删除了。",
    }
    coach_score_for_member(score, member) {
        en: "`ZREM` takes a member, and {score} is the score of `{member}`. `ZREMRANGEBYSCORE` goes by score.",
        zh: "`ZREM` 要的是成员，而 {score} 是 `{member}` 的分数。按分数删除要用 `ZREMRANGEBYSCORE`。",
    }
    coach_inclusive(stop, count) { en: "Both ends count, so 0 to {stop} is {count} members.", zh: "范围包含两端，0 到 {stop} 是 {count} 个成员。" }
    coach_low_end_first { en: "The range is empty because the low end must come first.", zh: "范围为空，因为要先写起点（较小的一端）。" }
    coach_high_end_first { en: "The range is empty because in reverse the high end comes first.", zh: "范围为空，因为倒序时要先写较大的一端。" }
    coach_scores_not_ranks { en: "These ends are scores, not ranks, so -1 is not the last.", zh: "这里的两端是分数，不是排名，-1 不表示最后一个。" }
    coach_exact_score(score, lowest) {
        en: "That asks for exactly {score}, and misses lower scores such as {lowest}. All that is due starts at `-inf`.",
        zh: "这样只查分数正好是 {score} 的成员，会漏掉更小的 {lowest}。查所有到期的任务要从 `-inf` 开始。",
    }

    // Times.
    coach_deadline_passed { en: "That deadline has passed, too.", zh: "另外，这个时间已经过去了。" }
    coach_date_is_past(date, now) {
        en: "That deadline, {date}, has passed, so it was deleted at once. `TIME` says {now}.",
        zh: "这个时间（{date}）已经过去，所以数据立刻被删除了。`TIME` 现在是 {now}。",
    }
    coach_deletes_at_once(amount) {
        en: "A TTL of {amount} deletes at once. `PERSIST` is what takes a TTL away.",
        zh: "TTL 设为 {amount} 会立刻删除数据。取消 TTL 要用 `PERSIST`。",
    }
    coach_wants_date(word, amount) {
        en: "`{word}` takes a Unix time, and {amount} is in the past, so it was deleted at once.",
        zh: "`{word}` 需要 Unix 时间戳，{amount} 早已过去，所以数据立刻被删除了。",
    }
    coach_date_in_seconds(word, date) {
        en: "`{word}` takes milliseconds. As those, this is {date}, so it was deleted at once.",
        zh: "`{word}` 的单位是毫秒，这个数表示 {date}，所以数据立刻被删除了。",
    }
    coach_date_in_millis(word) {
        en: "`{word}` takes seconds. This looks like milliseconds, and is thousands of years away.",
        zh: "`{word}` 的单位是秒。这个数像是毫秒时间戳，当作秒就是几千年以后了。",
    }
    coach_wants_duration(word, years) {
        en: "`{word}` takes a length of time, so this Unix time became a TTL of {years} years.",
        zh: "`{word}` 需要的是时长，这个时间戳被当成了 {years} 年的 TTL。",
    }
    coach_counts_seconds(word, is, meant) {
        en: "`{word}` counts seconds, so that is {is}. For {meant}, count in milliseconds.",
        zh: "`{word}` 的单位是秒，所以这是 {is}。如果想要 {meant}，请用毫秒。",
    }
    coach_counts_millis(word, amount) {
        en: "`{word}` counts milliseconds, so it is gone in {amount} ms.",
        zh: "`{word}` 的单位是毫秒，{amount} 毫秒后就过期了。",
    }
    coach_waits_seconds(command, time) { en: "`{command}` counts seconds, so it waits {time}.", zh: "`{command}` 的超时单位是秒，这样会等 {time}。" }
}
