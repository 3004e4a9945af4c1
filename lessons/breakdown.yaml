format: 1
id: breakdown
title: {en: Two seconds without the hot key, zh: 缓存击穿：热点键消失的两秒}
summary: {en: "Cache breakdown: a mutex, or a key that never expires", zh: 互斥锁，或者让热点键永不过期}

steps:
  - say:
      en: >-
        Your front page is one key, `aa`, and 100 people read it every second. Building it takes a
        query of 2 seconds, but the cache hides that completely. Watch its TTL run out, and think of
        who arrives next.
      zh: 你的首页就是一个键 `aa`，每秒有 100 个人读它。生成它要跑一条 2 秒的查询，不过有缓存挡着，谁也感觉不到。看着它的 TTL 走完，想想接下来到的人会遇到什么。
    pane: ttl
    time: running
    show:
      - {run: SET aa hello EX 20, reply: OK}

  - say:
      en: The key expires. Whoever misses runs the 2-second query, and then stores the result. How many queries does the database get?
      zh: 键过期了。谁没命中，谁就去跑那条 2 秒的查询，再把结果写回缓存。数据库一共会收到多少条查询？
    setup: [DEL aa]
    choices:
      - text: {en: "One: the first reader refills the cache", zh: 一条，第一个读请求会回填缓存}
        say:
          en: It will, in 2 seconds. What do the readers who come before then find?
          zh: 它会回填，但要等 2 秒。在那之前到的请求会看到什么？
      - text: {en: About 200, zh: 大约 200 条}
        right: true
        say:
          en: >-
            100 readers a second, for 2 seconds: 200 copies of one query, at a database with ten
            connections. 180 readers time out. This is **breakdown**, or a stampede. Unlike in
            penetration, the data exists.
          zh: 每秒 100 个请求，持续 2 秒：同一条查询发了 200 遍，而数据库只有十个连接，180 个请求超时。这叫**缓存击穿**。它和穿透不同，数据是存在的。
      - text: {en: One for every reader from now on, zh: 从此每个读请求一条}
        say:
          en: That would be so if there were nothing to cache. Here the first query to finish closes the gap.
          zh: 没有东西可缓存时才会这样。这里只要第一条查询做完，缺口就补上了。
    show:
      - run: ":sim breakdown plain"
        prints: ["200 DB queries", "180 of 1000 time out"]

  - say:
      en: >-
        One query would do, if the readers could agree on who runs it. You are reader A, and have
        just missed. Claim the job: create `aa_lock` with the value `A`, only if it does not exist,
        and for 5 seconds in case you crash.
      zh: 只要读请求们能商量好由谁去查，一条查询就够了。你是读请求 A，刚刚未命中。请认领这件事：创建 `aa_lock`，值为 `A`；只在它不存在时才创建，并且只保留 5 秒，以防你中途崩溃。
    view: aa_lock
    show:
      - {run: GET aa, reply: nil}
    exercise:
      goal:
        typed: "set *nx*"
        state:
          - {run: EXISTS aa_lock, reply: 1}
          - {run: PTTL aa_lock, reply: {between: [4000, 5000]}}
      solution: SET aa_lock A NX EX 5
      hints:
        - en: SET has an option for "only if absent", and another for a TTL. Use both at once.
          zh: SET 有一个选项表示“不存在才写”，还有一个设置 TTL。两个一起用。
        - en: Type `SET aa_lock A NX EX 5`. If an earlier try left the key, `DEL aa_lock` first.
          zh: 输入 `SET aa_lock A NX EX 5`。如果之前的尝试留下了这个键，先 `DEL aa_lock`。
      mistakes:
        - attempt: SETNX aa_lock A
          when: {key: aa_lock, state: [{run: TTL aa_lock, reply: -1}]}
          say:
            en: If you crashed now, no one could ever rebuild the page. `DEL aa_lock`, and set it with its TTL in one command.
            zh: 你要是现在崩溃，就再也没人能重建首页了。先 `DEL aa_lock`，再用一条命令连 TTL 一起设。
        - attempt: SET aa_lock A EX 5
          when: {typed: ["set aa_lock ? ex 5", "set aa_lock ? px 5000", "setex *"]}
          say:
            en: Without NX, all 200 readers would get OK. `DEL aa_lock`, and try again with it.
            zh: 不加 NX，200 个请求都会得到 OK。先 `DEL aa_lock`，加上它再试。
      explain:
        en: OK means that the job is yours. Redis runs one command at a time, so only one reader can get that answer. The key is a **mutex**.
        zh: 返回 OK，这件事就归你了。Redis 一次只执行一条命令，所以只有一个请求能得到这个回答。这个键就是一把**互斥锁**。

  - say:
      en: While A's query runs, B misses too, and its claim gets nil. What should B do now?
      zh: A 还在查库，B 也未命中，抢锁得到了 nil。B 接下来该怎么办？
    setup: [SET aa_lock A EX 5, ":client B", GET aa]
    view: aa_lock
    choices:
      - text: {en: Ask the database itself, zh: 自己去查库}
        say:
          en: So would the other 198, and the mutex would have changed nothing.
          zh: 其余 198 个也会这么做，锁就白加了。
      - text: {en: "Wait for the lock, and then ask the database", zh: 等拿到锁，再去查库}
        say:
          en: Then there are still 200 queries, one after another. By the time B has the lock, what is in the cache?
          zh: 那还是 200 条查询，只是排成了队。等 B 拿到锁时，缓存里已经有什么了？
      - text: {en: "Sleep a little, and GET the page again", zh: 睡一小会儿，再 GET 一次首页}
        right: true
        say:
          en: >-
            B wants the page, not the lock. Even a reader that wins the lock should GET once more
            before it queries, since the last holder may just have finished.
          zh: B 要的是首页，不是锁。即使抢到了锁，查库之前也应该再 GET 一次，因为上一个持锁者可能刚刚写完。
    show:
      - {run: SET aa_lock B NX EX 5, reply: nil}

  - say:
      en: >-
        You are A again, and the database has answered `hello`. Two things are left to do: cache the
        page for a minute, and give up the mutex. Think about which must come first.
      zh: 你又是 A 了，数据库返回了 `hello`。还剩两件事：把首页缓存一分钟，以及释放锁。想想哪件必须先做。
    setup: [DEL aa, SET aa_lock A EX 5, ":client A"]
    pane: keys
    exercise:
      goal:
        key: aa_lock
        state:
          - {run: GET aa, reply: hello}
          - {run: TTL aa, reply: {between: [50, 60]}}
          - {run: EXISTS aa_lock, reply: 0}
      solution: [SET aa hello EX 60, DELEX aa_lock IFEQ A]
      hints:
        - en: There must be no moment with neither a page nor a lock. So releasing comes last.
          zh: 不能出现既没有首页、又没有锁的瞬间，所以释放锁要放在最后。
        - en: "`SET aa hello EX 60`, then `DELEX aa_lock IFEQ A`, which deletes the lock only if it is still yours."
          zh: 先 `SET aa hello EX 60`，再 `DELEX aa_lock IFEQ A`：锁仍属于你时才删除。
      mistakes:
        - attempt: DEL aa_lock
          when:
            key: aa_lock
            state: [{run: EXISTS aa aa_lock, reply: 0}]
          say:
            en: No page and no lock, so the next reader starts a second query. `:undo`, and store the page first.
            zh: 首页和锁都不在，下一个请求就会再查一次库。输入 `:undo`，先写首页。
        - attempt: SET aa hello
          when: {key: aa, state: [{run: TTL aa, reply: -1}]}
          say:
            en: That page has no TTL. Hold on to the idea, but for now give it its minute.
            zh: 这个首页没有 TTL。这个想法先留着，现在还是给它一分钟。
      explain:
        en: Store, then release. The sleepers wake to a hit, and never need the lock at all.
        zh: 先写缓存，再释放锁。睡着的请求醒来就能命中，根本用不着锁。

  - say:
      en: >-
        Here are 1,000 readers doing just what you did. One query instead of 200, and no timeouts.
        But look at the bottom plot on the right. The mutex has saved the database, not the readers:
        they still wait up to 2 seconds for the front page.
      zh: 这是 1000 个读请求照你的做法跑出来的结果：查询从 200 条变成 1 条，没有超时。不过看看右下角的图：互斥锁救的是数据库，不是用户，他们打开首页仍然最多要等 2 秒。
    show:
      - run: ":sim breakdown mutex"
        prints: ["1 DB query", "at worst 2 s", "mutex: none of 1000 times out"]

  - say:
      en: Someone thinks that 5 seconds is long for a lock, and makes it 500 ms. The query still takes 2 s. How many queries now?
      zh: 有人嫌锁 5 秒太长，改成了 500 ms，而查询仍要 2 秒。现在会有几条查询？
    setup: [":sim breakdown mutex"]
    choices:
      - text: {en: Still one, zh: 还是一条}
        say:
          en: The lock is only a key. When its TTL ends it is gone, whether or not its holder has finished.
          zh: 锁只是一个键。TTL 一到它就消失，不管持有者做完没有。
      - text: {en: Four, zh: 四条}
        right: true
        say:
          en: >-
            Each time the lock expires, one more reader gets in: four in 2 seconds. A mutex must
            outlive the slowest rebuild, and rebuilds are slowest just when the database is in trouble.
          zh: 锁每过期一次，就多放进一个请求，2 秒里一共四个。锁的寿命必须长过最慢的一次重建，而数据库越吃紧，重建就越慢。
      - text: {en: 200 again, zh: 又是 200 条}
        say:
          en: Not so bad. Whenever the lock expires, one reader takes it afresh and shuts the others out.
          zh: 没那么糟。锁每次过期，都会有一个请求重新抢到它，把其他人挡在外面。
    show:
      - run: ":sim breakdown mutex lock=500ms"
        prints: ["4 DB queries"]

  - say:
      en: >-
        There is a bolder cure: a key that never expires leaves no gap to rush through. Take the TTL
        off `aa`, without making anyone miss.
      zh: 还有个更彻底的办法：键永不过期，就没有缺口可钻。请去掉 `aa` 的 TTL，过程中不能让任何人未命中。
    setup: [SET aa hello EX 60]
    view: aa
    exercise:
      goal:
        state:
          - {run: GET aa, reply: hello}
          - {run: TTL aa, reply: -1}
      solution: PERSIST aa
      hints:
        - en: One command undoes EXPIRE, and leaves the value alone.
          zh: 有一条命令能撤销 EXPIRE，而且不动键的值。
        - en: Type `PERSIST aa`.
          zh: 输入 `PERSIST aa`。
      mistakes:
        - attempt: EXPIRE aa -1
          when: {state: [{run: EXISTS aa, reply: 0}]}
          say:
            en: The key is gone, and here comes the stampede. A TTL of 0 or less deletes. `:undo` brings it back.
            zh: 键没了，请求马上就会涌向数据库。TTL 设为 0 或负数等于删除。用 `:undo` 恢复。
        - attempt: EXPIRE aa 999999
          when: {typed: "*expire *"}
          say:
            en: That only moves the stampede to a day when you have forgotten about it.
            zh: 这只是把击穿推迟到你早已忘了它的那一天。
      explain:
        en: Now someone else must keep it fresh, such as a background job that runs the query and overwrites the key.
        zh: 这样一来，就得另有人负责更新它，比如由后台任务去查库，再覆盖这个键。

  - say:
      en: >-
        On the right, a background job runs the same slow query. Every read is a hit, and the slowest
        takes 1.1 ms. The price does not show in any plot: during those 2 seconds, readers get the
        **old** page. Fine for a front page; not for a bank balance.
      zh: 右边由后台任务去跑同一条慢查询。每次读取都命中，最慢的也只要 1.1 ms。代价在图上看不出来：这 2 秒里，大家读到的是**旧**首页。首页可以这样，账户余额可不行。
    show:
      - run: ":sim breakdown mutex forever"
        prints: ["100% of lookups", "at worst 1.1 ms"]

  - say:
      en: >-
        The sale opens in a minute, and its page `sale` is about to be your hottest key. It holds
        `draft`, and someone gave it a TTL. Publish the text `final`, so that no reader can miss it,
        either now or later.
      zh: 大促一分钟后开始，活动页 `sale` 马上就是最热的键。它现在的内容是 `draft`，还被人设了 TTL。请把内容发布成 `final`，并保证无论现在还是以后，都不会有读请求未命中。
    setup: [CONFIG RESETSTAT, SET sale draft EX 75]
    view: sale
    challenge:
      goal:
        state:
          - {run: GET sale, reply: final}
          - {run: TTL sale, reply: -1}
          - {run: INFO commandstats, reply: {not: {one_of: [{contains: cmdstat_del}, {contains: cmdstat_unlink}]}}}
      solution: SET sale final
      hints:
        - en: With an ordinary key you would delete it, and let a reader refill it. What would that do here?
          zh: 普通的键可以先删掉，等读请求回填。在这里这么做会怎样？
        - en: Overwrite it. What does a plain SET do to a TTL?
          zh: 直接覆盖。不带选项的 SET 会怎样处理原有的 TTL？
      mistakes:
        - attempt: DEL sale
          when: {state: [{run: EXISTS sale, reply: 0}]}
          say:
            en: >-
              Deleting a hot key is a breakdown of your own making. Every reader is missing right now.
              Type `:retry`.
            zh: 删除热点键，等于亲手制造一次击穿。此刻所有读请求都打到了数据库。输入 `:retry` 重来。
        - attempt: [DEL sale, SET sale final]
          when: {state: [{run: GET sale, reply: final}, {run: TTL sale, reply: -1}]}
          say:
            en: The page is correct, but readers missed while it was deleted. `:retry`, and leave no gap.
            zh: 现在内容是对的，可删掉它的那段时间里，读请求都没命中。输入 `:retry`，别留空档。
        - attempt: SET sale final KEEPTTL
          when: {state: [{run: GET sale, reply: final}]}
          say:
            en: The text is right, but the key will still expire in the middle of the sale.
            zh: 内容对了，但这个键还是会在大促中途过期。
      explain:
        en: >-
          A plain SET swaps the value and drops the TTL in one step, so there is never a gap. Keep
          the mutex in the code all the same: a restart, or an `allkeys` eviction policy, can take
          even a key that has no TTL.
        zh: 不带选项的 SET 一步就换了值、去掉了 TTL，中间没有任何空档。不过代码里的互斥锁还是要留着：重启或 `allkeys` 类的淘汰策略，连没有 TTL 的键也能带走。

recap:
  - en: "**Breakdown**: one hot key expires, and everyone who comes during the rebuild runs the same query."
    zh: "**缓存击穿**：一个热点键过期，重建期间到来的请求都去跑同一条查询。"
  - en: "A mutex (`SET` with `NX` and a TTL) lets one rebuild. Store first, then release. The others wait."
    zh: 互斥锁（带 `NX` 和 TTL 的 `SET`）只放一个请求去重建，先写缓存再释放；其他请求要等。
  - en: With no TTL and a background refresh nobody waits, but readers may see an old value.
    zh: 永不过期加后台刷新，谁都不用等，但可能读到旧值。
  - en: Overwrite a hot key. Never delete it.
    zh: 热点键要覆盖，不要删除。
