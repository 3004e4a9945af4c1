format: 1
id: cache-aside
title: {en: The price that would not change, zh: 改不掉的价格}
summary: {en: "Cache-aside, its race, and repair from the change log", zh: 旁路缓存、它的竞态，以及用变更日志修复}

steps:
  - say:
      en: >-
        Every visit to a shop's page asks the database for the price of its tea, and the database is
        tiring. So the app now looks in Redis first. The first visitor finds nothing there: a **miss**.
        The database says 100. Keep that in `price`, for an hour.
      zh: >-
        每次有人打开商品页，都要向数据库查一次茶叶的价格，数据库快扛不住了。于是应用改成先查
        Redis。第一位访客什么也没查到，这叫**未命中**。数据库说价格是 100，请把它存进 `price`，保留一小时。
    view: price
    show:
      - {run: GET price, reply: nil}
    exercise:
      goal:
        state:
          - {run: GET price, reply: 100}
          - {run: TTL price, reply: {between: [3500, 3600]}}
      solution: SET price 100 EX 3600
      hints:
        - en: One SET can store the value and give it a TTL. An hour is 3600 seconds.
          zh: 一条 SET 就能同时写入值和 TTL。一小时是 3600 秒。
        - en: Type `SET price 100 EX 3600`.
          zh: 输入 `SET price 100 EX 3600`。
      mistakes:
        - attempt: SET price 100
          when: {state: [{run: TTL price, reply: -1}]}
          say:
            en: That copy would stay for ever, right or wrong. Give it the hour too.
            zh: 这份副本不管对错都会永远留着。再给它加上一小时的期限。
        - attempt: SET price 100 EX 60
          when: {state: [{run: TTL price, reply: {between: [0, 3499]}}]}
          say:
            en: That is less than an hour. EX counts seconds, and PX milliseconds.
            zh: 这不到一小时。EX 的单位是秒，PX 是毫秒。
      explain:
        en: >-
          Look in the cache; on a miss, ask the database; store the answer. That is **cache-aside**.
          Redis knows nothing of the database, so keeping the two in step is all up to the app.
        zh: >-
          先查缓存，未命中就查库，再把结果写回缓存，这就是**旁路缓存**（cache-aside）。Redis
          并不知道数据库的存在，两边是否一致全靠应用自己维护。

  - say:
      en: >-
        The owner raises the price to 120 in the database. Visitors still see 100. You are the code
        that made the change: see to it that the next visitor misses, and so fetches the new price.
      zh: 店主在数据库里把价格改成了 120，访客看到的却还是 100。你就是改价的那段代码：请让下一位访客未命中，从而去库里取新价格。
    view: price
    show:
      - {run: GET price, reply: 100}
    exercise:
      goal:
        state:
          - {run: EXISTS price, reply: 0}
      solution: DEL price
      hints:
        - en: A visitor misses when the key is not there.
          zh: 键不存在，访客才会未命中。
        - en: Type `DEL price`.
          zh: 输入 `DEL price`。
      mistakes:
        - attempt: SET price 120 EX 3600
          when: {state: [{run: GET price, reply: 120}]}
          say:
            en: Tempting, but two writers' SETs can arrive in the wrong order, and the older price would stay. Remove the key.
            zh: 看着可行，但两个写请求的 SET 可能乱序到达，留下的反而是旧价格。请把键删掉。
      explain:
        en: >-
          The writer's half has two moves: update the database, and delete the copy. A delete carries
          no value, so it does not matter in what order two writers' deletes arrive.
        zh: 写请求要做两件事：更新数据库，删除缓存。删除不带任何值，所以两个写请求的删除谁先到都没关系。

  - say:
      en: A colleague would swap the two moves, and delete first. A visitor comes in between them. What does that visitor cache?
      zh: 同事想把两步对调：先删缓存，再改数据库。如果恰好有访客在两步之间到来，他会缓存什么？
    choices:
      - text: {en: "The new price, 120", zh: 新价格 120}
        say:
          en: The database has not been updated yet, so nobody can read 120 from it.
          zh: 数据库还没更新，谁也读不到 120。
      - text: {en: "The old price, 100", zh: 旧价格 100}
        right: true
        say:
          en: >-
            The visitor misses, reads 100 and stores it, and the one delete is already spent. So the
            database goes first. That is much safer. It is not safe, as you are about to prove.
          zh: 访客未命中，读到 100 并写回缓存，而唯一的那次删除已经用掉了。所以要先改库。这样安全得多，但仍不保险，你马上就会亲手证明。
      - text: {en: "Nothing: the key is locked", zh: 什么也不缓存，键被锁住了}
        say:
          en: DEL locks nothing. To the visitor this is a miss like any other.
          zh: DEL 不会锁住任何东西。对访客来说，这就是一次普通的未命中。

  - say:
      en: >-
        Rewind. You are a **reader**: you missed, and the database told you 100. Then your process
        paused to collect garbage. Meanwhile a **writer** did everything right: 120 to the database,
        then DEL. Now you wake, knowing none of this. Cache your price for the hour.
      zh: >-
        倒回去重来。你是**读请求**：缓存未命中，数据库告诉你 100，接着你的进程因为 GC 停顿了一下。这期间，**写请求**规规矩矩地把数据库改成
        120，又执行了 DEL。现在你醒了，对此一无所知。请把查到的价格缓存一小时。
    setup: [DEL price]
    view: price
    show:
      - ":client reader"
      - {run: GET price, reply: nil}
      - ":client writer"
      - {run: DEL price, reply: 0}
      - ":client reader"
    exercise:
      goal:
        state:
          - {run: GET price, reply: 100}
          - {run: TTL price, reply: {between: [1, 3600]}}
      solution: SET price 100 EX 3600
      hints:
        - en: Do just what you did in the first step. The only price that you have seen is 100.
          zh: 照第一步那样做就行。你见过的价格只有 100。
        - en: Type `SET price 100 EX 3600`.
          zh: 输入 `SET price 100 EX 3600`。
      mistakes:
        - attempt: SET price 120 EX 3600
          when: {state: [{run: GET price, reply: 120}]}
          say:
            en: You know about 120, but the reader does not. It read the database before the change.
            zh: 你知道 120，读请求可不知道：它是在改价之前查的库。
        - attempt: SET price 100
          when: {state: [{run: TTL price, reply: -1}]}
          say:
            en: Add `EX 3600`. You will be glad of that TTL in a moment.
            zh: 加上 `EX 3600`。过一会儿你会庆幸有这个 TTL。
      explain:
        en: >-
          The cache says 100 and the database 120, and nobody made a mistake. The writer's DEL
          answered 0: it came too early, and found nothing to delete. NX on your SET would not have
          helped, since the key was absent.
        zh: 缓存是 100，数据库是 120，而谁都没有做错。写请求的 DEL 返回了 0：它来得太早，没东西可删。给 SET 加 NX 也没用，因为键当时确实不存在。

  - say:
      en: No one changes the price again today. For how long will visitors see the wrong one?
      zh: 今天不会再有人改价了。访客看到的错误价格会持续多久？
    view: price
    choices:
      - text: {en: Until the next read, zh: 到下一次读取为止}
        say:
          en: The next read is a hit, and a hit never asks the database.
          zh: 下一次读取会命中，而命中就不会去查库。
      - text: {en: "A few milliseconds, until Redis notices", zh: 几毫秒，Redis 很快会发现}
        say:
          en: Redis has never heard of the database. To it, 100 is as good a value as any.
          zh: Redis 根本不知道有数据库。在它看来，100 就是个正常的值。
      - text: {en: The whole hour, zh: 整整一小时}
        right: true
        say:
          en: Only the TTL ends it. That is why a cached copy needs one even when writers delete it.
          zh: 只有 TTL 能结束这个错误。所以即使写请求会删缓存，缓存也仍然要设 TTL。
    show:
      - {run: TTL price, reply: {between: [1, 3600]}}

  - say:
      en: >-
        Here is the same race, run by two simulated clients on a Redis of their own. The bar in the row
        "cache" is the time for which the cache is wrong. Type `:sim next` to go through it move by move,
        or press the Right arrow.
      zh: >-
        这是同一场竞态，由两个模拟客户端在另一个独立的 Redis 上跑出来。“缓存”那一行的色块，
        就是缓存出错的那段时间。输入 `:sim next` 或按右方向键，可以一步一步看。
    show:
      - run: ":sim stale-write delete"
        prints: ["stale for another 3600 s", "DEL price → 0"]

  - say:
      en: >-
        Back in your own lab, the stale 100 is still there. A popular patch has the writer wait half
        a second, long enough for slow readers to finish, and then make one more move. You are the
        writer, and the half second is up.
      zh: 回到你自己的实验室，旧值 100 还在。有个流行的补救办法：写请求等上半秒，让慢的读请求都做完，然后再补一个动作。你是写请求，半秒已经到了。
    setup: [SET price 100 EX 3600, ":client writer"]
    view: price
    exercise:
      goal:
        state:
          - {run: EXISTS price, reply: 0}
      solution: DEL price
      hints:
        - en: The first delete came too early. Nothing else was wrong with it.
          zh: 第一次删除只是来得太早，本身没有错。
        - en: Type `DEL price` again.
          zh: 再输入一次 `DEL price`。
      mistakes:
        - attempt: SET price 120
          when: {typed: "set *"}
          say:
            en: In that half second another writer may have changed the price again. Deleting is right whatever it is now.
            zh: 这半秒里，别的写请求可能又改过价。而不管现在是多少，删除总是对的。
      explain:
        en: This time DEL answered 1. The patch is called the **delayed double delete**.
        zh: 这一次 DEL 返回了 1。这个办法叫**延时双删**。

  - say:
      en: >-
        With the second DEL the price is wrong for only 350 ms. But why half a second? It is a guess
        at how slow a reader can be, and here the reader has `stall=200ms`. Run
        `:sim stale-write twice` with a stall that defeats the patch.
      zh: >-
        有了第二次 DEL，价格只错了 350 ms。可为什么是半秒？那只是在猜读请求最慢能有多慢，这里它是
        `stall=200ms`。请给 `:sim stale-write twice` 换一个 stall，让这个办法失效。
    show:
      - run: ":sim stale-write twice"
        prints: ["twice: stale for 350 ms"]
    exercise:
      goal:
        typed: "*sim stale-write *"
        state:
          - {run: ":sim end", prints: ["✗ twice"]}
      solution: ":sim stale-write twice stall=1s"
      hints:
        - en: The reader's SET must come after both deletes. Put the setting at the end of the line.
          zh: 读请求的 SET 得落在两次删除之后。参数写在这一行的末尾。
        - en: Type `:sim stale-write twice stall=1s`.
          zh: 输入 `:sim stale-write twice stall=1s`。
      mistakes:
        - attempt: ":sim stale-write twice stall=400ms"
          when:
            typed: "*sim stale-write *"
            state: [{run: ":sim end", prints: ["✓ twice"]}]
          say:
            en: The second DEL still came last. Make the reader slower than the writer's half second.
            zh: 第二次 DEL 仍然排在最后。让读请求比写请求的半秒更慢。
        - attempt: ":sim stale-write stall=1s"
          when: {typed: "*sim stale-write stall*"}
          say:
            en: Name the version too, or you get another repair. It is `twice`.
            zh: 还要写上版本名 `twice`，否则运行的是另一种修复。
      explain:
        en: >-
          Whatever delay you pick, some reader will be slower. The root of the trouble is that
          **readers write to the cache**, with values of unknown age.
        zh: 不管延时多久，总会有更慢的读请求。问题的根源在于**读请求也在写缓存**，而它手里的值不知道已经旧了多久。

  - say:
      en: >-
        So let them stop. Load the cache beforehand, and give it one writer: a program that follows
        the database's **change log**, as Canal follows MySQL's binlog. Changes reach it in the order
        of their commits. The cache still lags, here by 41 ms, but it always catches up.
      zh: >-
        那就不让它们写。提前把缓存预热好，此后只留一个写入者：一个订阅数据库**变更日志**的程序，比如订阅 MySQL binlog 的
        Canal。变更严格按提交顺序到达。缓存仍会滞后（这里是 41 ms），但最终总能追上。
    show:
      - run: ":sim stale-write binlog stall=1s"
        prints: ["binlog: stale for 41 ms, then right"]

  - say:
      en: >-
        You are that program, and each product has a key like `price:tea`. The log brings four
        changes, in this order: tea is now 120; cake is new, at 30; jam is withdrawn; tea is now 110.
        Bring the cache up to date. Remember that readers never refill it.
      zh: >-
        你就是这个程序，每件商品对应一个 `price:tea` 这样的键。日志依次送来四条变更：tea 改为 120；新增 cake，价格
        30；jam 下架；tea 改为 110。请把缓存更新到位。别忘了，读请求不会再回填缓存。
    setup: [FLUSHDB, "MSET price:tea 100 price:jam 45", ":client binlog"]
    pane: keys
    challenge:
      goal:
        state:
          - {run: "MGET price:tea price:cake price:jam", reply: [110, 30, nil]}
          - {run: "TTL price:tea", reply: -1}
          - {run: "TTL price:cake", reply: -1}
      solution: ["SET price:tea 120", "SET price:cake 30", "DEL price:jam", "SET price:tea 110"]
      hints:
        - en: A new or changed row becomes a SET, and a removed row a DEL. The last change to a key wins.
          zh: 新增或修改对应 SET，删除对应 DEL。同一个键以最后一次变更为准。
        - en: "`MSET price:tea 110 price:cake 30`, and then remove `price:jam`."
          zh: 先 `MSET price:tea 110 price:cake 30`，再删掉 `price:jam`。
      mistakes:
        - attempt: "DEL price:tea"
          when: {key: "price:tea", state: [{run: "EXISTS price:tea", reply: 0}]}
          say:
            en: That was the old way. No reader will put tea back now, so you must write the new price yourself.
            zh: 那是老办法。现在没有读请求会把 tea 填回去，新价格得由你来写。
        - attempt: "SET price:tea 110 EX 3600"
          when: {typed: ["set * ex *", "set * px *", "setex *", "expire *"]}
          say:
            en: When that TTL ended, who would refill the key? In this design the copies do not expire.
            zh: TTL 到期之后，谁来回填？在这个方案里，缓存是不过期的。
      explain:
        en: >-
          One writer, working in commit order, has no one to race. The cost is one more program to
          keep alive: if it stops, the cache goes stale with no TTL to save it, so watch its lag.
        zh: >-
          只有一个写入者，又按提交顺序执行，就不存在竞争。代价是多了一个必须一直运行的程序：它一停，
          缓存就会变旧，而且没有 TTL 兜底，所以要监控它的延迟。

recap:
  - en: "To read: `GET`; on a miss, ask the database and `SET` with a TTL."
    zh: 读：先 `GET`，未命中就查库，再 `SET` 回缓存并设置 TTL。
  - en: "To write: update the database first, then `DEL`."
    zh: 写：先更新数据库，再 `DEL`。
  - en: A slow reader can still put an old value back. The TTL bounds the damage, and a second DEL makes it rarer.
    zh: 慢的读请求仍可能把旧值写回去。TTL 限制它的影响，延时双删降低它的概率。
  - en: With the change log as its only writer, a cache lags a little and always catches up.
    zh: 只让变更日志写缓存，缓存会略有滞后，但最终一定一致。
