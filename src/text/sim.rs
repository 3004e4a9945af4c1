//! What `:sim` says, and what the clients of its scenarios say.

messages! {
    sim_list_intro {
        en: "`:sim NAME` runs a failure beside its repair, on a Redis of its own. `:sim NAME help` lists its versions and settings.",
        zh: "`:sim 名称` 在独立的 Redis 上，把故障和修复方案放在一起运行。`:sim 名称 help` 列出它的版本和参数。",
    }
    sim_stepping {
        en: "Step through a run with `:sim next`, `:sim back`, `:sim step N` and `:sim end`, or replay it with `:sim play`.",
        zh: "用 `:sim next`、`:sim back`、`:sim step N` 和 `:sim end` 单步查看，用 `:sim play` 回放。",
    }
    sim_how_to_name(example) {
        en: "Name one version to see it beside the first, or any two: `{example}`. The first by itself runs alone.",
        zh: "写一个版本名，就和第一个版本对比；也可以任选两个：`{example}`。只写第一个版本则单独运行。",
    }
    sim_column_scenario { en: "Scenario", zh: "场景" }
    sim_column_shows { en: "Shows", zh: "演示" }
    sim_column_version { en: "Version", zh: "版本" }
    sim_column_setting { en: "Setting", zh: "参数" }
    sim_column_range { en: "Range", zh: "范围" }
    sim_column_meaning { en: "Meaning", zh: "含义" }
    sim_settings_are(settings) { en: "Settings: {settings}", zh: "参数：{settings}" }
    sim_other_versions(names) { en: "Other versions: {names}", zh: "其他版本：{names}" }
    sim_unknown(word) { en: "There is no scenario `{word}`. `:sim` lists them.", zh: "没有场景 `{word}`。`:sim` 会列出所有场景。" }
    sim_unknown_near(word, nearest) {
        en: "There is no scenario `{word}`. Did you mean `:sim {nearest}`?",
        zh: "没有场景 `{word}`。你是想输入 `:sim {nearest}` 吗？",
    }
    sim_unknown_word(word, versions, settings) {
        en: "`{word}` is no version or setting here. Versions: {versions}. Settings: {settings}.",
        zh: "`{word}` 不是这个场景的版本或参数。版本：{versions}。参数：{settings}。",
    }
    sim_bad_value(word, range, example) {
        en: "`{word}` will not do. It takes {range}, as in `{example}`.",
        zh: "`{word}` 不可用。取值范围是 {range}，例如 `{example}`。",
    }
    sim_too_many_versions { en: "Name at most two versions.", zh: "最多只能写两个版本。" }
    sim_none_yet { en: "No scenario has run yet. `:sim` lists them.", zh: "还没有运行过场景。`:sim` 会列出所有场景。" }
    sim_bad_step(steps) { en: "This run has steps 1 to {steps}.", zh: "这次运行只有第 1 到 {steps} 步。" }
    sim_interrupted { en: "The scenario was stopped.", zh: "场景已中止。" }
    sim_too_long(limit) {
        en: "These settings need more than {limit} moves by the clients. Try fewer of them, or longer pauses.",
        zh: "按这些参数，客户端的动作会超过 {limit} 次。请减少客户端，或加大间隔。",
    }

    sim_step(step, steps, time) { en: "{step}/{steps} at {time}", zh: "{step}/{steps}，{time}" }
    sim_model { en: "simulated", zh: "模拟" }
    sim_not_logged(count) { en: "{count} more were not logged", zh: "另有 {count} 条未记录" }
    sim_load { en: "load", zh: "负载" }
    sim_hits { en: "hits", zh: "命中" }
    sim_wait { en: "wait", zh: "等待" }
    sim_queries(count) { en: "{count} DB queries", zh: "查库 {count} 次" }
    sim_hit_ratio(ratio) { en: "{ratio} of lookups", zh: "命中率 {ratio}" }
    sim_longest(time) { en: "at worst {time}", zh: "最长 {time}" }
    sim_plots_caption {
        en: "Load is the queries sent, as a share of what the database can answer. Wait is that of the slowest request.",
        zh: "负载是发出的查询占数据库处理能力的比例；等待是最慢的那个请求的耗时。",
    }

    sim_app { en: "app", zh: "应用" }
    sim_reader { en: "reader", zh: "读" }
    sim_writer { en: "writer", zh: "写" }
    sim_cache { en: "cache", zh: "缓存" }
    sim_window { en: "window", zh: "窗口" }
    sim_refused { en: "refused", zh: "拒绝" }

    sim_crashes { en: "crashes", zh: "崩溃" }
    sim_crashes_before_expire { en: "crashes before its EXPIRE", zh: "还没 EXPIRE 就崩溃了" }
    sim_got_lock_after(time) { en: "B gets the lock after {time}", zh: "B 等了 {time} 拿到锁" }
    sim_never_got_lock(ttl) { en: "B gives up; the lock's TTL is {ttl}", zh: "B 放弃了；锁的 TTL 是 {ttl}" }
    sim_stalls(time) { en: "stands still for {time}", zh: "卡住 {time}" }
    sim_joins_another { en: "starts while another is at work", zh: "别人还没做完，它也开工了" }
    sim_sleeps(time) { en: "sleeps for {time}", zh: "等待 {time}" }
    sim_lost_lock { en: "finds its lock gone, and stops", zh: "发现锁已丢失，停止业务" }
    sim_leaves_lock_of(owner) { en: "leaves {owner}'s lock alone", zh: "没有动 {owner} 的锁" }
    sim_deleted_lock_of(owner) { en: "has deleted {owner}'s lock", zh: "删掉了 {owner} 的锁" }
    sim_thefts(count) { en: "locks deleted by others: {count}", zh: "锁被别人误删 {count} 次" }
    sim_no_theft { en: "no lock deleted by another", zh: "没有锁被误删" }
    sim_no_theft_but_overlap(time) { en: "no theft; two inside for {time}", zh: "没有误删；但同时持锁 {time}" }
    sim_overlap(time) { en: "two inside for {time}", zh: "两人同时持锁 {time}" }
    sim_no_overlap { en: "never two inside", zh: "始终只有一人持锁" }
    sim_reentered(depth) { en: "A goes {depth} deep with no wait", zh: "A 加锁 {depth} 层，无需等待" }
    sim_stuck_on_own_lock(time) { en: "A's own lock stops it for {time}", zh: "A 被自己的锁挡了 {time}" }

    sim_runs_job(job) { en: "runs {job}", zh: "执行 {job}" }
    sim_runs_job_again(job) { en: "runs {job} too", zh: "又执行了一遍 {job}" }
    sim_leaves_job(job) { en: "lost the race, so leaves {job}", zh: "没抢到，放弃 {job}" }
    sim_jobs_ran_once(jobs) { en: "each job ran once ({jobs} of {jobs})", zh: "{jobs} 个任务，各执行一次" }
    sim_jobs_missed(missed, jobs) { en: "jobs that never ran: {missed} of {jobs}", zh: "{jobs} 个任务，漏掉 {missed} 个" }
    sim_jobs_repeated(runs, jobs) { en: "{runs} runs, where {jobs} would do", zh: "{jobs} 个任务，执行了 {runs} 次" }

    sim_most_passed(most, window, limit) { en: "{most} pass within {window}; limit {limit}", zh: "{window} 内放行 {most} 个；上限 {limit}" }
    sim_redis_worked(time) { en: "done; Redis worked {time}", zh: "完成；Redis 只忙了 {time}" }
    sim_one_trip(time) { en: "1 round trip, {time}", zh: "往返 1 次，共 {time}" }
    sim_trips(trips, time) { en: "{trips} round trips, {time}", zh: "往返 {trips} 次，共 {time}" }

    sim_thread_waits { en: "half a request: the thread waits", zh: "只到了半个请求：线程干等" }
    sim_thread_moves_on { en: "half a request: it is put aside", zh: "只到了半个请求：先存着" }
    sim_get_queued(time) { en: "its GET queued for {time}", zh: "GET 排队等了 {time}" }
    sim_held_up(count, time) { en: "{count} held up, for up to {time}", zh: "{count} 个请求被堵，最长 {time}" }
    sim_none_held_up(time) { en: "longest in the queue: {time}", zh: "排队最长只有 {time}" }

    sim_database_says(price) { en: "database says {price}", zh: "查库得到 {price}" }
    sim_database_set(price) { en: "sets the database to {price}", zh: "把数据库改成 {price}" }
    sim_stays_stale(seconds) { en: "stale for another {seconds} s", zh: "旧值还要留 {seconds} s" }
    sim_never_stale { en: "never stale", zh: "从未出现旧值" }
    sim_stale_for(time) { en: "stale for {time}, then right", zh: "旧值存在 {time} 后被纠正" }

    sim_timeouts(count, requests) { en: "{count} of {requests} time out", zh: "{requests} 个请求，{count} 个超时" }
    sim_timeouts_and(count, aside) { en: "{count} time out; {aside}", zh: "{count} 个超时；{aside}" }
    sim_no_timeouts(requests) { en: "none of {requests} times out", zh: "{requests} 个请求，无一超时" }
    sim_no_timeouts_but(aside) { en: "no timeout; {aside}", zh: "无超时；{aside}" }
    sim_null_keys(count) { en: "null keys: {count}", zh: "空值键 {count} 个" }
    sim_false_positives(count) { en: "false positives: {count}", zh: "误判 {count} 次" }
    sim_degraded(count) { en: "{count} degraded", zh: "{count} 个被降级" }
}
