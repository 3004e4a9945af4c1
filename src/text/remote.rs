//! What is said about a real server.

messages! {
    real_badge { en: "REAL", zh: "真实" }
    real_server { en: "REAL SERVER", zh: "真实服务器" }
    this_node { en: "this node", zh: "本节点" }
    welcome_to_server(address) {
        en: "Connected to {address}.\nThis is a real server: what you type changes real data, and there is no undo.\n\n`:view KEY` and `:pane` draw what it reveals. `:help` explains any command.",
        zh: "已连接到 {address}。\n这是真实的服务器：输入的命令会改动真实数据，且无法撤销。\n\n`:view KEY` 和 `:pane` 画出它透露的信息，`:help` 可查任何命令。",
    }
    server_wants_password { en: "It wants a password: `AUTH [USER] PASSWORD`.", zh: "它需要密码：`AUTH [USER] PASSWORD`。" }
    lab_only(name) {
        en: "`:{name}` works on the lab's own engine, and never on a real server. Start redlab without --connect to use it.",
        zh: "`:{name}` 只作用于实验室自带的引擎，不会用在真实服务器上。要使用它，请不带 --connect 启动 redlab。",
    }
    server_lacks_command(command, since) {
        en: "This server does not have {command}, which came with Redis {since}.",
        zh: "这台服务器没有 {command}，它是 Redis {since} 加入的。",
    }
    server_lacks_module(command) { en: "{command} comes from a module that this server has not loaded.", zh: "{command} 来自一个模块，这台服务器没有加载它。" }

    connect_is_for_the_shell {
        en: "--connect goes with the shell and with run. Lessons, demos, compare and serve never use a real server.",
        zh: "--connect 只能用于交互界面和 run。课程、演示、compare 和 serve 不会使用真实服务器。",
    }
    connect_has_no_engine {
        en: "--dir, --open, --config, --port and --clock set up the lab's own engine, and do not go with --connect.",
        zh: "--dir、--open、--config、--port 和 --clock 用于实验室自带的引擎，不能和 --connect 一起使用。",
    }
    misplaced_url { en: "A URL goes right after --connect, once.", zh: "URL 应紧跟在 --connect 之后，且只写一次。" }
    bad_url {
        en: "--connect takes redis://[USER:PASSWORD@]HOST[:PORT][/DB], rediss://... for TLS, or unix:///PATH.",
        zh: "--connect 的格式是 redis://[USER:PASSWORD@]HOST[:PORT][/DB]，TLS 用 rediss://...，也可以是 unix:///PATH。",
    }
    unescaped_password {
        en: "In a URL, a password's / ? and # must be written %2F %3F and %23. Or put it in REDLAB_PASSWORD.",
        zh: "URL 里，密码中的 / ? # 要写成 %2F %3F %23。也可以把密码放进 REDLAB_PASSWORD。",
    }
    insecure_url {
        en: "The server's certificate is always checked. To trust your own, name it with --cacert FILE.",
        zh: "服务器的证书总是要校验的。要信任自己签发的证书，请用 --cacert FILE 指定。",
    }
    certificates_without_tls { en: "Certificates need a URL that starts with rediss://.", zh: "使用证书时，URL 必须以 rediss:// 开头。" }
    bad_pem(path, cause) { en: "Cannot use {path} as a PEM file: {cause}", zh: "无法把 {path} 当作 PEM 文件使用：{cause}" }

    trouble_refused { en: "nothing is listening there", zh: "那里没有程序在监听" }
    trouble_timed_out { en: "it did not answer in time", zh: "它没有及时应答" }
    trouble_closed { en: "it closed the connection", zh: "对方关闭了连接" }
    trouble_garbled { en: "what it sent is not Redis's protocol", zh: "它发来的不是 Redis 协议" }
    trouble_too_large { en: "its reply was too large for a look", zh: "回复太大，不适合查看" }
    trouble_rejected(error) { en: "it answered {error}", zh: "它回复了 {error}" }
    trouble_tls(cause) { en: "TLS failed ({cause})", zh: "TLS 失败（{cause}）" }
    cannot_connect(address, cause) { en: "Cannot connect to {address}: {cause}.", zh: "无法连接到 {address}：{cause}。" }
    hint_start_server { en: "Is the server running, and on that port?", zh: "服务器启动了吗？端口对吗？" }
    hint_cacert { en: "Name the certificate that signed the server's with --cacert FILE.", zh: "请用 --cacert FILE 指定签发服务器证书的 CA 证书。" }
    hint_cert { en: "It wants a client's certificate: --cert FILE --key FILE.", zh: "它要求客户端证书：--cert FILE --key FILE。" }
    hint_tls { en: "If it uses TLS, start the URL with rediss://.", zh: "如果它使用 TLS，URL 应以 rediss:// 开头。" }
    hint_no_tls { en: "If it does not use TLS, start the URL with redis://.", zh: "如果它不使用 TLS，URL 应以 redis:// 开头。" }
    command_not_sent { en: "The command was not sent.", zh: "命令没有发出。" }
    lost_while_idle(address, cause) {
        en: "Lost {address}: {cause}. The next command connects again.",
        zh: "与 {address} 断开：{cause}。下一条命令会重新连接。",
    }
    lost_with_command(address, cause) {
        en: "Lost {address} before its reply: {cause}. The command may or may not have run, and was not sent again.",
        zh: "收到回复前与 {address} 断开：{cause}。命令可能执行了，也可能没有；不会自动重发。",
    }
    server_shut_down(address) { en: "{address} has shut down.", zh: "{address} 已关闭。" }
    lost_listening { en: "This client no longer listens.", zh: "这个客户端已不再监听。" }
    lost_transaction { en: "MULTI and WATCH ended with the connection.", zh: "MULTI 和 WATCH 已随连接一起结束。" }
    lost_transaction_goes_on {
        en: "Not sent: it would run outside the transaction that was lost. Type `DISCARD` to go on.",
        zh: "未发送：事务已丢失，这条命令会在事务之外执行。输入 `DISCARD` 后继续。",
    }
    lost_transaction_ended { en: "The lost transaction is over. Commands are sent again from here on.", zh: "丢失的事务到此结束，之后的命令会照常发送。" }
    no_reply_yet { en: "No reply yet. It is shown when it comes; Ctrl-C gives up.", zh: "还没有回复，收到后会显示；按 Ctrl-C 放弃。" }
    gave_up_unsent { en: "Gave up connecting. The command was not sent.", zh: "已放弃连接，命令没有发出。" }
    gave_up_blocking { en: "Closed the connection, which ends the wait.", zh: "已关闭连接，等待随之结束。" }
    gave_up_waiting {
        en: "Closed the connection. The command may have run, or may still run.",
        zh: "已关闭连接。命令可能已经执行，也可能稍后执行。",
    }
    stopped_listening { en: "Closed the connection, which ends the listening.", zh: "已关闭连接，监听随之结束。" }
    redirection_not_followed {
        en: "Not followed: MULTI, WATCH and subscriptions cannot move to another node. Use the key once before they begin.",
        zh: "没有跟随重定向：MULTI、WATCH 和订阅不能带到别的节点。请在开始之前先访问一次这个键。",
    }

    danger(address, command, harm) { en: "{address} is a real server, and this {command} {harm}.", zh: "{address} 是真实服务器，这条 {command} {harm}。" }
    danger_erases_keys { en: "can take away all its keys", zh: "可能清掉它所有的键" }
    danger_evicts { en: "can make it evict its keys or refuse writes", zh: "可能让它淘汰键或拒绝写入" }
    danger_erases_others { en: "removes what other clients may rely on", zh: "会删除其他客户端可能依赖的东西" }
    danger_stops { en: "can stop or stall it for every client", zh: "可能让它对所有客户端停止或卡住" }
    danger_rearranges { en: "changes its role or slots, which can lose data", zh: "会改变它的角色或槽，可能丢失数据" }
    confirm(warning) { en: "{warning} Type `yes` to send it.", zh: "{warning}输入 `yes` 才会发送。" }
    confirm_in_script(warning) { en: "{warning} Not sent. To allow it, run the script with --yes.", zh: "{warning}未发送。如确实需要，请加上 --yes 运行脚本。" }
    not_confirmed(command) { en: "{command} was not sent: that takes `yes`.", zh: "{command} 没有发送：需要输入 `yes` 确认。" }

    looking { en: "Asking the server...", zh: "正在询问服务器……" }
    cannot_look(cause) { en: "Cannot look: {cause}.", zh: "无法查看：{cause}。" }
    idle_for(time) { en: "idle {time}", zh: "空闲 {time}" }
    slot_on(slot, node) { en: "slot {slot} on {node}", zh: "槽 {slot}，在 {node}" }
    unknown_heights { en: "The server does not reveal the skiplist's heights.", zh: "服务器不透露跳表各节点的高度。" }
    unknown_buckets { en: "The server does not reveal the buckets.", zh: "服务器不透露哈希表的桶。" }
    unknown_spare { en: "The server does not reveal the spare bytes.", zh: "服务器不透露预留了多少空闲字节。" }
    unknown_layout { en: "Its layout inside the server is not known here.", zh: "这里无法得知它在服务器内部的布局。" }
    only_fetched(shown, all) { en: "Fetched only {shown} of {all}.", zh: "共 {all}，只取了 {shown}。" }
    unread_would_touch {
        en: "Not read: on this server that would reset its idle time. `:view` reads it anyway.",
        zh: "未读取：在这台服务器上，读取会重置它的空闲时间。用 `:view` 可强制读取。",
    }
    unread_too_large { en: "Not read: its elements are too large to fetch for a look.", zh: "未读取：元素太大，不适合为了查看而取回。" }
    unread_not_allowed { en: "Not read: the server refuses a command that this takes.", zh: "未读取：服务器拒绝了所需的命令。" }
    unread_other_type { en: "redlab has no drawing of this value.", zh: "redlab 画不了这个值。" }
    keys_sampled(shown) { en: "{shown} of them, from one step of SCAN.", zh: "其中的 {shown} 个，来自一步 SCAN。" }
    no_ttl_seen { en: "None of the keys seen has a TTL.", zh: "看到的键都没有 TTL。" }
    no_lens_on_server(lens, lenses) { en: "No {lens} view here. There is: {lenses}.", zh: "这里没有 {lens} 视图，可用的有：{lenses}。" }
    info_refused { en: "The server does not answer INFO for this user.", zh: "服务器不对这个用户回答 INFO。" }
    unknown_victims { en: "The server does not reveal which keys it sampled or evicted.", zh: "服务器不透露采样或淘汰了哪些键。" }
    unknown_files { en: "The server does not reveal what its files hold.", zh: "服务器不透露文件里的内容。" }
    unknown_clients { en: "`CLIENT LIST` names them all.", zh: "`CLIENT LIST` 可列出全部客户端。" }
    unknown_events { en: "The server reveals only counts. `MONITOR` shows each command.", zh: "服务器只透露计数。`MONITOR` 可显示每条命令。" }
    unknown_links { en: "This is one node's own account.", zh: "这只是本节点自己报告的情况。" }
    real_cluster { en: "Cluster", zh: "集群" }
    node_is_failing { en: "failing", zh: "故障" }
    slot_is_moving(slot) { en: "Slot {slot} is moving.", zh: "槽 {slot} 正在迁移。" }
    key_in_slot(slot) { en: " is in slot {slot}", zh: " 在槽 {slot}" }
}
