//! What the drawing of memory and eviction says.

messages! {
    memory_title { en: "Memory", zh: "内存" }
    n_evicted(count) { en: "{count} evicted", zh: "已淘汰 {count}" }
    memory_used(size) { en: "The data takes {size}.", zh: "数据占用 {size}。" }
    memory_unlimited {
        en: "There is no limit. Try `CONFIG SET maxmemory 4kb`.",
        zh: "没有设置上限。试试 `CONFIG SET maxmemory 4kb`。",
    }
    memory_overshot {
        en: "Redis checks before each command, so the last write can go over.",
        zh: "Redis 在执行命令之前检查内存，所以最后一次写入可以超限。",
    }
    oom_noeviction { en: "OOM: noeviction refuses the write.", zh: "OOM：noeviction 策略拒绝写入。" }
    oom_no_ttl { en: "OOM: no key has a TTL, so none may go.", zh: "OOM：没有带 TTL 的键可供淘汰。" }
    oom_no_keys { en: "OOM: no key is left to evict.", zh: "OOM：已经没有键可以淘汰。" }
    score_random { en: "at random", zh: "随机选中" }
    score_idle(seconds) { en: "idle {seconds} s", zh: "空闲 {seconds} 秒" }
    score_unwritten(seconds) { en: "unwritten {seconds} s", zh: "{seconds} 秒未修改" }
    score_frequency(counter) { en: "counter {counter}", zh: "计数器 {counter}" }
    score_ttl(left) { en: "TTL {left}", zh: "TTL {left}" }
    about_noeviction {
        en: "Over the limit, noeviction keeps every key and refuses writes that add data.",
        zh: "超过上限后，noeviction 保留所有键，拒绝会增加数据的写入。",
    }
    about_random_eviction { en: "Over the limit, keys go at random.", zh: "超过上限后，随机淘汰键。" }
    about_sampling(samples, rule) {
        en: "Over the limit, Redis samples {samples} keys and evicts the one {rule} of those it has seen.",
        zh: "超过上限后，Redis 每次抽样 {samples} 个键，淘汰见过的键里{rule}的那个。",
    }
    rule_lru { en: "idle longest", zh: "空闲最久" }
    rule_lrm { en: "unwritten longest", zh: "最久未修改" }
    rule_lfu { en: "used least often", zh: "访问频率最低" }
    rule_ttl { en: "due to expire first", zh: "最快过期" }
    about_volatile { en: "Only keys with a TTL may go.", zh: "只有带 TTL 的键会被淘汰。" }

    step_over { en: "over limit", zh: "超限" }
    step_eligible { en: "eligible", zh: "范围" }
    step_sample { en: "sample", zh: "抽样" }
    step_pool { en: "pool", zh: "候选池" }
    step_victim { en: "victim", zh: "淘汰" }
    step_exact(rule) { en: "exact {rule}", zh: "精确 {rule}" }
    eligible_all(keys) { en: "every key, {keys} in all", zh: "所有键：{keys} 个" }
    eligible_volatile(eligible, keys) { en: "with a TTL: {eligible} of {keys}", zh: "带 TTL 的：{eligible}/{keys} 个" }
    no_sample { en: "none: no scores, no pool", zh: "不抽样，不打分，没有候选池" }
    pooled_new { en: "new", zh: "新" }
    pooled_outdated { en: "stale", zh: "过时" }
    pooled_gone { en: "gone", zh: "已无" }
    pooled_tie { en: "tie", zh: "并列" }
    exact_same { en: "the same key", zh: "也是它" }
    exact_tied(keys) { en: "a tie of {keys} keys", zh: "{keys} 个键并列" }
    exact_unranked { en: "too many keys to rank", zh: "键太多，未排名" }
    earlier_victims { en: "Earlier:", zh: "更早淘汰：" }
    nth_latest(place) { en: "{place} back", zh: "往前第 {place} 次" }
    column_idle { en: "idle", zh: "空闲" }
    column_unwritten { en: "unwritten", zh: "未修改" }
    column_counter { en: "counter", zh: "计数器" }
    standings(by) { en: "Now, by {by}:", zh: "现在按{by}排序：" }
    standings_partial(seen, by) { en: "{seen} of the keys, by {by}:", zh: "其中 {seen} 个键按{by}排序：" }
    by_idle { en: "idle time", zh: "空闲时间" }
    by_unwritten { en: "time unwritten", zh: "未修改时间" }
    by_counter { en: "LFU counter", zh: " LFU 计数器" }
    by_ttl { en: "time to live", zh: "剩余 TTL " }
    counter_uses(uses) { en: "~{uses} uses", zh: "约 {uses} 次" }
    counter_decayed(lost) { en: "decayed by {lost}", zh: "已衰减 {lost}" }
    counter_rises(key, counter, odds) {
        en: "{key}: counter {counter}; 1 use in {odds} raises it",
        zh: "{key}：计数器 {counter}，每次访问有 1/{odds} 的机会加一",
    }
    counter_falls(time) { en: ", and it falls in {time}", zh: "，{time} 后减一" }

    tell_over(used, limit) {
        en: "The data takes {used} B, over the limit of {limit} B. Redis makes room before it runs the next command, whatever that is.",
        zh: "数据占用 {used} B，超过了 {limit} B 的上限。不管下一条命令是什么，Redis 都先腾出空间再执行它。",
    }
    tell_all_eligible(policy, keys) { en: "Under {policy}, any of the {keys} keys may go.", zh: "在 {policy} 下，{keys} 个键都可能被淘汰。" }
    tell_volatile_eligible(policy, eligible, keys) {
        en: "Under {policy}, only a key with a TTL may go: {eligible} of the {keys}.",
        zh: "在 {policy} 下，只有带 TTL 的键会被淘汰：{keys} 个里有 {eligible} 个。",
    }
    tell_sample(count, by) {
        en: "Redis keeps no list of keys in order. It draws {count} at random and notes the {by} of each.",
        zh: "Redis 不给键排队，而是随机抽出 {count} 个，记下各自的{by}。",
    }
    tell_no_sample { en: "A random policy needs no sample, no score and no pool.", zh: "随机策略不抽样，不打分，也不用候选池。" }
    tell_pool(size, new, kept) {
        en: "The pool keeps the best {size} candidates seen so far: {new} from this sample and {kept} from earlier ones.",
        zh: "候选池保留至今见过的最该淘汰的 {size} 个：{new} 个来自这次抽样，{kept} 个来自以前的抽样。",
    }
    tell_victim(key, score, freed) { en: "`{key}` heads the pool ({score}), so it goes and frees {freed}.", zh: "`{key}` 排在候选池首位（{score}），于是被淘汰，释放 {freed}。" }
    tell_random_victim(key, freed) { en: "`{key}` is picked by chance. It goes and frees {freed}.", zh: "`{key}` 被随机选中并淘汰，释放 {freed}。" }
    tell_freed_more {
        en: " The bytes freed include its place in the dicts, which MEMORY USAGE leaves out.",
        zh: "释放的字节包括它在 dict 里的位置，MEMORY USAGE 不算这部分。",
    }
    freed_with_entry { en: "Freed: the key, and its dict entry.", zh: "释放量包括键和它的 dict 表项。" }
    tell_outdated { en: " That score is stale: the pool is never updated.", zh: "这个分数已经过时：候选池从不更新。" }
    tell_pool_tie(others) { en: " It ties with {others} more, and entered first.", zh: "另有 {others} 个与它并列，它最先入池。" }
    tell_exact_same(rule, keys) { en: "Exact {rule}, looking at all {keys} keys, would have taken the same one.", zh: "精确 {rule} 看遍全部 {keys} 个键，选中的也是它。" }
    tell_exact_tied(keys, score) { en: "No key deserved it more, but {keys} keys tie ({score}).", zh: "没有比它更该淘汰的键，不过有 {keys} 个键并列（{score}）。" }
    tell_clock_ticks { en: " The LRU clock ticks once a second, so Redis cannot tell which is oldest.", zh: "LRU 时钟每秒才走一格，Redis 分不出谁更旧。" }
    tell_exact_other(rule, key, score, place, keys, own) {
        en: "Exact {rule} would have taken {key} ({score}). The victim ({own}) was number {place} of {keys} in line.",
        zh: "精确 {rule} 会淘汰 {key}（{score}）。被淘汰的键（{own}）在 {keys} 个里只排第 {place}。",
    }
    or_its_ties(key, others) { en: "{key} or one of {others} tied with it", zh: "{key} 或与它并列的 {others} 个" }
    tell_unranked(most) { en: "Past {most} keys, the lab does not work out the exact choice.", zh: "键超过 {most} 个时，实验室不再计算精确的选择。" }
    tell_drawn(keys) { en: " It drew {keys}.", zh: "抽到的是 {keys}。" }
    tell_oom_no_keys { en: "No key is left to evict. Raise maxmemory.", zh: "已经没有键可以淘汰，请调高 maxmemory。" }
    tell_oom_noeviction {
        en: "The policy is noeviction, so no key may go. Reads and deletes still run. For a cache: `CONFIG SET maxmemory-policy allkeys-lru`",
        zh: "策略是 noeviction，不允许淘汰任何键。读取和删除仍可执行。用作缓存时：`CONFIG SET maxmemory-policy allkeys-lru`",
    }
    tell_oom_no_ttl(policy) {
        en: "{policy} evicts only keys with a TTL, and there is none, so it acts like noeviction. Give keys a TTL, or use an allkeys policy.",
        zh: "{policy} 只淘汰带 TTL 的键，可现在一个都没有，于是和 noeviction 一样。请给键设置 TTL，或改用 allkeys 策略。",
    }
    read_under_lru { en: "Its idle time starts again from 0.", zh: "它的空闲时间归零。" }
    read_under_lfu { en: "Its counter may rise: the higher it is, the smaller the chance.", zh: "它的计数器可能加一：计数越高，机会越小。" }
    read_under_lrm { en: "LRM minds only writes, so the key is no safer.", zh: "LRM 只看写入，读取保不住它。" }
    read_is_ignored { en: "This policy takes no notice of reads.", zh: "这个策略不关心读取。" }
}
