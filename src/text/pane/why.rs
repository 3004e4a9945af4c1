//! What `:why` says.

messages! {
    why_title { en: "Why", zh: "为什么" }
    why_command { en: "Command", zh: "命令" }
    why_gate { en: "Gate", zh: "入口" }
    why_eviction { en: "Eviction", zh: "淘汰" }
    why_ran { en: "Ran", zh: "执行" }
    why_lookup { en: "Lookup", zh: "查找" }
    why_expiry { en: "Expiry", zh: "过期" }
    why_search { en: "Inside", zh: "内部" }
    why_encoding { en: "Encoding", zh: "编码" }
    why_change { en: "Change", zh: "改动" }
    why_wait { en: "Wait", zh: "等待" }
    why_work { en: "Work", zh: "开销" }
    why_memory { en: "Memory", zh: "内存" }
    why_logged { en: "Logged", zh: "日志" }
    why_after { en: "Then", zh: "随后" }
    why_now { en: "Now", zh: "现在" }
    why_just_now { en: "Just now", zh: "刚才" }
    time_ago(time) { en: "{time} ago", zh: "{time} 前" }
    why_more(count) { en: "and {count} more", zh: "另有 {count} 项" }
    why_and(one, other) { en: "{one} and {other}", zh: "{one}、{other}" }
    why_nothing_yet {
        en: "No command has run yet. Try `SET name ann`, then `:why`.",
        zh: "还没有执行过命令。先试试 `SET name ann`，再输入 `:why`。",
    }
    why_refused(error) {
        en: "Refused before it ran, so it touched no key: {error}",
        zh: "还没执行就被拒绝，没有碰任何键：{error}",
    }
    why_queued {
        en: "Only queued. Its name and number of arguments were checked; it runs at `EXEC`.",
        zh: "只是入队。目前只检查了命令名和参数个数，到 `EXEC` 时才执行。",
    }

    why_found(key) { en: "Found `{key}` in the dict of keys.", zh: "在键空间的 dict 里找到了 `{key}`。" }
    why_missed(key) { en: "`{key}` was not in the dict of keys.", zh: "键空间的 dict 里没有 `{key}`。" }
    why_no_ttl(key) { en: "`{key}` had no TTL to check.", zh: "`{key}` 当时没有 TTL，无需检查。" }
    why_unexpired(key, left) { en: "`{key}` was not due for {left}.", zh: "`{key}` 还有 {left} 才到期。" }
    why_expired_lazily(key, late) {
        en: "`{key}` was {late} past its deadline, so the lookup deleted it: lazy expiry.",
        zh: "`{key}` 已过期 {late}，查找时顺手删除：惰性删除。",
    }
    why_expired_actively(key, late) {
        en: "`{key}` expired. The periodic cycle deleted it {late} after its deadline.",
        zh: "`{key}` 过期了，到期 {late} 后被定期删除回收。",
    }
    why_evicted(used, limit, policy, key, reason) {
        en: "{used} bytes > maxmemory {limit}, so {policy} evicted `{key}` ({reason}).",
        zh: "{used} 字节 > maxmemory {limit}，{policy} 淘汰了 `{key}`（{reason}）。",
    }
    why_oom(used, limit, policy) {
        en: "Refused: {used} bytes > maxmemory {limit}, and {policy} could free nothing.",
        zh: "被拒绝：{used} 字节 > maxmemory {limit}，而 {policy} 腾不出内存。",
    }

    why_created(key) { en: "Created `{key}`.", zh: "创建了 `{key}`。" }
    why_overwritten(key, kind) { en: "Replaced the {kind} that `{key}` held.", zh: "整个替换了 `{key}` 原来的 {kind}。" }
    why_ttl_set(key, left) { en: "Gave `{key}` a TTL of {left}.", zh: "给 `{key}` 设置了 {left} 的 TTL。" }
    why_ttl_cleared(key, left) {
        en: "Removed the TTL of `{key}`, which had {left} left.",
        zh: "清除了 `{key}` 的 TTL（原本还剩 {left}）。",
    }
    why_emptied(key) {
        en: "`{key}` went with its last element: Redis keeps no empty collection.",
        zh: "`{key}` 随最后一个元素一起删除：Redis 不保留空的集合类型。",
    }
    why_deleted(key) { en: "Deleted `{key}`.", zh: "删除了 `{key}`。" }
    why_moved(key) { en: "Moved the value of `{key}` elsewhere.", zh: "把 `{key}` 的值移到了别处。" }
    why_db_replaced(db, keys) { en: "Replaced all of db{db}, which had {keys}.", zh: "db{db} 被整体替换，原有 {keys}。" }
    why_restarted {
        en: "The server started again, with only what its files held.",
        zh: "服务器重新启动，只剩下文件里保存的内容。",
    }
    why_in_other_db(key, db) { en: "db{db} has a key `{key}`: `SELECT {db}`.", zh: "db{db} 里有键 `{key}`：`SELECT {db}`。" }
    why_deleted_by(key, command) { en: "`{key}` was removed by {command}.", zh: "`{key}` 被 {command} 删除。" }
    why_converted(key, from, to, cause) {
        en: "`{key}` went from {from} to {to}: {cause}.",
        zh: "`{key}` 从 {from} 转为 {to}：{cause}。",
    }
    why_wrote(part, key) { en: "Wrote {part} in `{key}`.", zh: "写入了 `{key}` 的 {part}。" }
    why_removed(part, key) { en: "Removed {part} from `{key}`.", zh: "删除了 `{key}` 的 {part}。" }
    why_read(part, key) { en: "Read {part} of `{key}`.", zh: "读取了 `{key}` 的 {part}。" }
    why_index(span) { en: "index {span}", zh: "下标 {span}" }
    why_byte(span) { en: "byte {span}", zh: "第 {span} 字节" }
    why_bit(span) { en: "bit {span}", zh: "第 {span} 位" }
    why_scanned(from, to) { en: "Read the buckets from cursor {from} to {to}.", zh: "读取了游标 {from} 到 {to} 之间的桶。" }
    why_skiplist(hops, compared, len) {
        en: "Searched a skiplist of {len}. Links tried: {compared}; followed: {hops}.",
        zh: "在 {len} 个节点的跳表中查找：比较 {compared} 次，前进 {hops} 步。",
    }
    why_register(element, register, before, after) {
        en: "`{element}` hashes to register {register}: it held {before}, and now {after}.",
        zh: "`{element}` 落在 {register} 号寄存器：原为 {before}，现为 {after}。",
    }
    why_probed(item, probed, set) {
        en: "Bits probed for `{item}`: {probed}; already set: {set}.",
        zh: "为 `{item}` 检查了 {probed} 个位，其中 {set} 个已是 1。",
    }
    why_bits_set(item, count) { en: "Set the {count} bits of `{item}`.", zh: "把 `{item}` 对应的 {count} 个位置为 1。" }
    why_filter_grew(key) { en: "`{key}` was full, so it got another layer.", zh: "`{key}` 已满，新增了一层。" }
    why_fingerprint(item, fingerprint, one, other) {
        en: "`{item}` has fingerprint {fingerprint}, and buckets {one} and {other}.",
        zh: "`{item}` 的指纹是 {fingerprint}，候选桶是 {one} 和 {other}。",
    }
    why_delivered(id, group) { en: "Delivered {id} to group `{group}`.", zh: "把 {id} 投递给了消费者组 `{group}`。" }
    why_acknowledged(id, group) { en: "{id} is no longer pending in `{group}`.", zh: "{id} 已移出 `{group}` 的待确认列表。" }
    why_claimed(id, consumer) { en: "{id} now belongs to `{consumer}`.", zh: "{id} 转给了 `{consumer}`。" }
    why_blocked(client) {
        en: "Client {client} was put in line to wait. The server goes on with the others.",
        zh: "客户端 {client} 开始排队等待，服务器继续处理其他客户端。",
    }
    why_woke(client, command) { en: "Client {client} woke, and ran {command}.", zh: "客户端 {client} 被唤醒，执行了 {command}。" }

    why_elements(count) { en: "{count} elements", zh: "{count} 个元素" }
    why_no_work(micros) {
        en: "Walked over no elements: about {micros} µs by the lab's model.",
        zh: "没有遍历任何元素，按实验室的模型约 {micros} µs。",
    }
    why_visited(what, micros) {
        en: "Visited {what}: about {micros} µs by the lab's model.",
        zh: "访问了 {what}，按实验室的模型约 {micros} µs。",
    }
    why_complexity(command, complexity, scale) {
        en: "`{command}` is {complexity}{scale}.",
        zh: "`{command}` 的复杂度是 {complexity}{scale}。",
    }
    why_key_holds(key, size) { en: "; `{key}` has {size}", zh: "；`{key}` 有 {size}" }
    why_db_holds(keys) { en: "; the database has {keys}", zh: "；当前数据库有 {keys}" }
    why_same_memory(bytes) { en: "No change: {bytes} bytes in all.", zh: "没有变化，共 {bytes} 字节。" }
    why_memory_moved(change, before, after) {
        en: "{change} bytes: from {before} to {after} in all.",
        zh: "{change} 字节：总量从 {before} 变为 {after}。",
    }
    why_unchanged { en: "Nothing, since it changed nothing.", zh: "没有改动数据，所以不记录。" }
    why_not_a_write { en: "Nothing: only writes go to an AOF or a replica.", zh: "不记录：只有写操作才进入 AOF 和从节点。" }
    why_logged_as_typed { en: "As typed, for an AOF or a replica to repeat.", zh: "按原样记录，供 AOF 和从节点重放。" }
    why_logged_effects {
        en: "An AOF or a replica gets the effect, so that repeating it later gives the same data.",
        zh: "AOF 和从节点得到的是实际效果，这样以后重放也能得到同样的数据。",
    }

    why_holds(key, kind, size, encoding, memory) {
        en: "`{key}` is a {kind} of {size}, encoded as {encoding}, in {memory}.",
        zh: "`{key}` 是 {kind}，有 {size}，编码为 {encoding}，占 {memory}。",
    }
    why_expires_in(left) { en: "It expires in {left}.", zh: "{left} 后过期。" }
    why_no_history(key, steps) {
        en: "Nothing that the lab remembers came near `{key}`. Commands remembered: {steps}.",
        zh: "实验室记得的最近 {steps} 步里，没有用到过 `{key}`。",
    }
    why_steps_left_out(count) { en: "Other uses, not shown: {count}.", zh: "另有 {count} 次使用未列出。" }
}
