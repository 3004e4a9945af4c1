//! What the eviction demo says.

messages! {
    demo_title { en: "Eviction demo", zh: "淘汰演示" }
    demo_policy { en: "policy", zh: "策略" }
    demo_samples { en: "samples", zh: "抽样数" }
    demo_workload { en: "workload", zh: "负载" }
    demo_greeting {
        en: "`Space` steps. `1`, `2` and `3` change the settings. Or type any Redis command.",
        zh: "按`空格`前进，按 `1`、`2`、`3` 改变设置，也可以输入任何 Redis 命令。",
    }
    demo_waits { en: "The whole lab is yours. `Space` brings the keys back.", zh: "现在可以随意使用实验室。按`空格`回到演示。" }
    demo_full(keys, about) { en: "Memory holds {keys} keys, and it is full. {about}", zh: "内存只放得下 {keys} 个键，现在已经满了。{about}" }
    demo_opening {
        en: "Each second, an application asks for one key, and stores it if it is missing. Which key will have to go?",
        zh: "应用每秒读取一个键，读不到就把它写进来。哪个键会被挤出去？",
    }
    demo_hit(key, effect) { en: "`GET {key}`: a hit. {effect}", zh: "`GET {key}`：命中。{effect}" }
    demo_miss(key) {
        en: "`GET {key}`: a miss. The application asks its database, then sends `SET {key}`.",
        zh: "`GET {key}`：未命中。应用查询数据库，再执行 `SET {key}`。",
    }
    demo_overshoot { en: " Redis checks memory before a command, so the write goes in.", zh: "Redis 只在执行命令之前检查内存，所以这次写入成功了。" }
    demo_refused(key, cause) { en: "`GET {key}` misses, and `SET {key}` gets an OOM error. {cause}", zh: "`GET {key}` 未命中，`SET {key}` 返回 OOM 错误。{cause}" }
    demo_failed(key, error) { en: "The request for `{key}` failed: {error}", zh: "对 `{key}` 的请求失败了：{error}" }
    demo_more_victims(count) { en: " More victims followed: {count}.", zh: "随后又淘汰了 {count} 个。" }
    demo_typed(line) { en: "You typed `{line}`. The demo goes on from here; `:back` undoes it.", zh: "你输入了 `{line}`。演示将从这里继续，`:back` 可以撤销。" }
    demo_resampled(count) {
        en: "The sample size is now {count}. A larger sample comes nearer to the exact choice, and costs more time.",
        zh: "抽样数现在是 {count}。抽得越多越接近精确的选择，花的时间也越多。",
    }
    demo_end(hits, requests, refused) { en: "The end. Hits: {hits} of {requests}. Writes refused: {refused}.", zh: "结束。{requests} 个请求命中 {hits} 个，拒绝写入 {refused} 次。" }
    demo_try_another { en: " Would another policy do better on the same requests? Press `1`.", zh: "同样的请求，换一种策略会不会更好？按 `1` 试试。" }
    demo_score(policy, samples, hits) { en: "{hits} under {policy} (samples {samples})", zh: "{policy}（抽样 {samples}）命中 {hits} 个" }
    demo_other_scores(scores) { en: " Earlier: {scores}.", zh: "此前：{scores}。" }
    demo_progress(done, all, hits, misses) { en: "request {done} of {all}   hits {hits}   misses {misses}", zh: "请求 {done}/{all}   命中 {hits}   未命中 {misses}" }
    demo_log(number, key, outcome) { en: "Request {number}, `{key}`: {outcome}", zh: "请求 {number}，`{key}`：{outcome}" }
    demo_log_hit { en: "hit", zh: "命中" }
    demo_log_stored { en: "miss, stored", zh: "未命中，已写入" }
    demo_log_refused { en: "miss, refused", zh: "未命中，写入被拒" }

    key_demo_step { en: "step", zh: "单步" }
    key_demo_play { en: "play", zh: "播放" }
    key_demo_pause { en: "pause", zh: "暂停" }
    key_demo_faster { en: "faster", zh: "加速" }
    key_demo_slower { en: "slower", zh: "减速" }
    key_demo_again { en: "again", zh: "重来" }

    board_key { en: "key", zh: "键" }
    board_pool { en: "pool, as sampled", zh: "候选池（抽样时的分数）" }
    board_no_pool { en: "no pool", zh: "不用候选池" }
    board_empty { en: "empty", zh: "空" }
    board_hit { en: "hit", zh: "命中" }
    board_new { en: "new", zh: "新写入" }
    board_safe { en: "no TTL: safe", zh: "无 TTL，安全" }
    board_eligible { en: "may go", zh: "可淘汰" }
    board_sampled { en: "sampled", zh: "被抽中" }
    board_evicted { en: "evicted", zh: "被淘汰" }
}
