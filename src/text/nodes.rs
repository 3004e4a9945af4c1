//! What is said about nodes, their links and the cluster.

messages! {
    node_added(port, host, other) {
        en: "You are on a new, empty node, {port}. `REPLICAOF {host} {other}` makes it a replica; `:node {other}` goes back.",
        zh: "已切换到新的空节点 {port}。`REPLICAOF {host} {other}` 让它成为从节点，`:node {other}` 切换回去。",
    }
    no_such_node(word, ports) {
        en: "There is no node {word}. The lab has {ports}, and `:node add` starts another.",
        zh: "没有节点 {word}。现有节点：{ports}。用 `:node add` 可以再启动一个。",
    }
    bad_port(word) { en: "{word} is not a port. Give a number from 1 to 65535.", zh: "{word} 不是端口号，请输入 1 到 65535 之间的整数。" }
    port_taken(port) { en: "There is a node {port} already: `:node {port}`.", zh: "节点 {port} 已经存在：`:node {port}`。" }
    too_many_nodes(most) { en: "The lab holds at most {most} nodes.", zh: "实验室最多容纳 {most} 个节点。" }
    bad_node_count(word, least) {
        en: "{word} is not a number of nodes. Give {least} or more, as in `:cluster 3 replicas 1`.",
        zh: "{word} 不是有效的节点数，至少为 {least}，例如 `:cluster 3 replicas 1`。",
    }
    no_cluster_yet { en: "There is no cluster yet. `:cluster` starts one.", zh: "还没有集群，先用 `:cluster` 组建一个。" }
    cluster_exists {
        en: "The lab has a cluster already. `:pane nodes` shows it, `:cluster add` adds a node, and `:reset` starts afresh.",
        zh: "实验室里已经有集群了。`:pane nodes` 查看，`:cluster add` 添加节点，`:reset` 从头开始。",
    }
    cluster_formed(masters, port) {
        en: "The 16384 slots are shared among {masters}. You are on {port}.",
        zh: "16384 个槽已分给 {masters}。当前节点是 {port}。",
    }
    cluster_grew(port) {
        en: "You are on {port}, a new master with no slots. Give it some with `CLUSTER SETSLOT`, or use `CLUSTER REPLICATE`.",
        zh: "已切换到新的主节点 {port}，它还没有槽。可以用 `CLUSTER SETSLOT` 迁入槽，或用 `CLUSTER REPLICATE` 把它变成从节点。",
    }
    link_needs_two { en: "A link joins two different nodes. `:node add` starts another.", zh: "链路连接的是两个不同的节点。用 `:node add` 可以再启动一个。" }
    bad_delay(word, most) {
        en: "{word} is not a delay. Give one of up to {most} s, such as 500ms or 2s.",
        zh: "{word} 不是有效的延迟。最长 {most} 秒，例如 500ms 或 2s。",
    }
    all_other_nodes { en: "the other nodes", zh: "其他节点" }
    link_was_cut(one, other) { en: "Nothing passes between {one} and {other}.", zh: "链路已断开：{one} 与 {other}。" }
    link_was_mended(one, other) { en: "Messages pass at once between {one} and {other}.", zh: "链路已恢复：{one} 与 {other}。" }
    link_was_slowed(one, other, delay) {
        en: "Messages take {delay} each way between {one} and {other}.",
        zh: "链路单程延迟 {delay}：{one} 与 {other}。",
    }
    routing_off { en: "The client shows MOVED and ASK as errors, like plain redis-cli.", zh: "客户端把 MOVED 和 ASK 当作错误显示，和普通的 redis-cli 一样。" }
    routing_follow { en: "The client follows each redirection and remembers nothing, like redis-cli -c.", zh: "客户端跟随每次重定向，但什么也不记，和 redis-cli -c 一样。" }
    routing_cache { en: "The client caches the slots and goes straight to the right node, like a client library.", zh: "客户端缓存槽位表，直接访问正确的节点，和客户端库一样。" }
    redirected(code, slot, port) { en: "-> {code}: slot {slot}, on to {port}", zh: "-> {code}：槽 {slot}，转到 {port}" }
    node_answers(port, client) { en: "From {port}, for client {client}:", zh: "节点 {port} 发给客户端 {client}：" }

    coach_moved { en: "Another node has this key. Go there, or let `:redirect follow` do it.", zh: "这个键归别的节点管。切换过去，或用 `:redirect follow` 自动跟随。" }
    coach_ask { en: "The key's slot is moving. Go there, and send `ASKING` first.", zh: "这个键所在的槽正在迁移。切换过去，先发送 `ASKING`。" }
    coach_not_in_cluster { en: "This node is not part of a cluster.", zh: "当前节点不在集群里。" }
    why_overlooked(key) {
        en: "`{key}` has expired and was hidden, not deleted: a replica waits for its master's DEL, and a paused server for the pause to end.",
        zh: "`{key}` 已过期，只是被隐藏而没有删除：从节点要等主节点发来 DEL，暂停中的服务器要等暂停结束。",
    }
    about_ttl_on_replica {
        en: "A replica expires nothing itself. It hides an expired key until its master sends a DEL.",
        zh: "从节点不会自己删除过期键，只是把它隐藏起来，等主节点发来 DEL。",
    }

    nodes_title { en: "Nodes", zh: "节点" }
    nodes_a_model { en: "a model", zh: "教学模型" }
    nodes_alone {
        en: "One node so far. `:node add` starts another, and `:cluster` a cluster.",
        zh: "目前只有一个节点。`:node add` 再启动一个，`:cluster` 组建集群。",
    }
    about_nodes {
        en: "Real engines in one process, joined by a modelled network. No heartbeats, no gossip, no automatic failover.",
        zh: "同一进程里的多个真实引擎，由模拟的网络相连。没有心跳和 gossip，也不会自动故障转移。",
    }
    role_master { en: "master", zh: "主节点" }
    role_replica { en: "replica", zh: "从节点" }
    node_offset(offset) { en: "offset {offset}", zh: "偏移 {offset}" }
    node_backlog(held, size) { en: "backlog {held} (size {size})", zh: "积压缓冲区 {held}（设 {size}）" }
    node_history(id) { en: "history {id}", zh: "复制 ID {id}" }
    node_waits(count, wanted) { en: "WAIT has {count} of {wanted} replicas", zh: "WAIT 已有 {count} / {wanted} 个确认" }
    replica_in_step { en: "in step", zh: "已同步" }
    replica_behind(bytes) { en: "{bytes} behind", zh: "落后 {bytes}" }
    replica_syncing { en: "PSYNC sent", zh: "已发送 PSYNC" }
    replica_failed { en: "the RDB would not load", zh: "RDB 加载失败" }
    obstacle_cut { en: "link cut", zh: "链路断开" }
    obstacle_ring { en: "a ring has no master", zh: "复制成环，没有主节点" }
    obstacle_adrift { en: "its master is cut off", zh: "上游已与主节点断开" }
    obstacle_password { en: "needs masterauth", zh: "需要 masterauth" }
    wire_delay(delay) { en: "delay {delay}", zh: "延迟 {delay}" }
    wire_cut_off(port) { en: "{port} is cut off", zh: "{port} 已被隔离" }
    arrives_in(left) { en: "in {left}: ", zh: "{left} 后到达：" }
    synced_partly(port, bytes) {
        en: "{port}'s last sync was partial: {bytes} from the backlog.",
        zh: "{port} 上次是部分重同步：从积压缓冲区补发 {bytes}。",
    }
    synced_fully(port, bytes, cause) { en: "{port}'s last sync was full: an RDB of {bytes}. {cause}", zh: "{port} 上次是全量同步：RDB {bytes}。{cause}" }
    cause_other_history { en: "They shared no history.", zh: "双方的复制 ID 不同。" }
    cause_ahead(bytes) { en: "It had {bytes} of writes that its master never saw: lost.", zh: "它有 {bytes} 写入是新主节点没收到的，已丢失。" }
    cause_backlog(missed, held) { en: "It missed {missed}; the backlog held {held}.", zh: "它缺 {missed}，积压缓冲区只有 {held}。" }
    column_node { en: "node", zh: "节点" }
    column_slots { en: "slots", zh: "槽" }
    column_keys { en: "keys", zh: "键" }
    column_requests { en: "requests", zh: "请求" }
    no_slots { en: "none", zh: "无" }
    slot_count(count) { en: "{count} slots", zh: "{count} 个槽" }
    slot_named(slot) { en: "slot {slot}", zh: "槽 {slot}" }
    slot_half_open { en: "not told", zh: "未设置" }
    cluster_is_down(missing) { en: "Down: {missing} without a master.", zh: "集群下线：有 {missing}未分配。" }
    client_plain { en: "plain client", zh: "普通客户端" }
    client_follows { en: "no slot cache", zh: "无槽位缓存" }
    client_caches { en: "slot cache", zh: "有槽位缓存" }
    client_redirects(redirects, commands) { en: ": {redirects} of {commands} redirected", zh: "：{commands} 条命令，{redirects} 次重定向" }
    hot_key(key, share) { en: "Hot key: {key}, about {share} of requests.", zh: "热点键：{key}，约占请求的 {share}。" }
    data_skew(port, share) { en: "Skew: {port} holds {share} of the data.", zh: "数据倾斜：{port} 占了 {share} 的数据。" }
}
