format: 1
id: leaderboard
title: {en: What is trending, zh: 热搜排行榜}
summary:
  en: Scores, ranks, merged days, and a feed that pages without repeats
  zh: 分数、排名、多日合榜，以及不重复的信息流翻页

steps:
  - say:
      en: >-
        A news site shows its hottest topics, and every click may change the order. Sorting for each
        visitor would be far too slow. A **sorted set** gives each member a **score**, and is always in
        order. One key holds one day.
      zh: >-
        新闻网站要显示热搜榜，而每次点击都可能改变名次。每来一个访客就排一次序，
        实在太慢。**有序集合**（zset）给每个成员一个**分数**，并且始终保持有序。这里一天用一个键。
    view: 20191221 as entries
    show:
      - {run: ZADD 20191221 10 topic:1 12 topic:2 14 topic:3, reply: 3}

  - say:
      en: >-
        `topic:1` has just had five more clicks. Add them with `ZINCRBY`, which takes the key, the amount
        and the member. Watch where the topic goes.
      zh: "`topic:1` 又被点了五次。请用 `ZINCRBY` 加上去，参数依次是键、增量、成员。留意这个话题挪到了哪里。"
    view: 20191221 as entries
    exercise:
      goal:
        state:
          - {run: ZSCORE 20191221 topic:1, reply: 15}
      solution: ZINCRBY 20191221 5 topic:1
      hints:
        - en: As in `ZADD`, the number comes before the member.
          zh: 和 `ZADD` 一样，数字写在成员前面。
        - en: Type `ZINCRBY 20191221 5 topic:1`.
          zh: 输入 `ZINCRBY 20191221 5 topic:1`。
      mistakes:
        - attempt: ZINCRBY 20191221 topic:1 5
          say:
            en: The amount comes before the member, unlike in `HINCRBY`.
            zh: 增量要写在成员前面，这一点和 `HINCRBY` 相反。
        - attempt: ZADD 20191221 5 topic:1
          say:
            en: "`ZADD` **replaces** a score, so ten clicks are lost. `:retry` brings them back."
            zh: "`ZADD` 是**覆盖**分数，原来的十次点击丢了。输入 `:retry` 可以恢复。"
      explain:
        en: >-
          It moved as its score changed, and nothing else was sorted. Notice the direction: Redis keeps
          the **lowest** score first, so the hottest topic is at the bottom.
        zh: >-
          分数一变，它就挪到了新位置，其他成员不用重排。注意方向：Redis 把**最低**分排在最前面，
          所以最热的话题在最下面。

  - say:
      en: >-
        The author of `topic:2` wants to know its place on the chart, where the hottest comes first. Ask
        Redis for that **rank**.
      zh: "`topic:2` 的作者想知道它在热搜榜上排第几，榜单是最热的在前。请向 Redis 查这个**排名**。"
    view: 20191221 as entries
    exercise:
      goal:
        typed: "z*rank *topic:2*"
        reply: {one_of: [2, [2, 12]]}
      solution: ZREVRANK 20191221 topic:2
      hints:
        - en: "`ZRANK` counts from the lowest score. It has a twin that counts in **rev**erse."
          zh: "`ZRANK` 从最低分数起。它还有一个反着（**rev**erse）数的版本。"
        - en: Type `ZREVRANK`, the key, and `topic:2`.
          zh: 输入 `ZREVRANK`，再跟上键名和 `topic:2`。
      mistakes:
        - attempt: ZRANK 20191221 topic:2
          when: {typed: "zrank *"}
          say:
            en: Rank 0 would delight the author, but `ZRANK` counts from the **coldest**. Count in reverse.
            zh: 排名 0，作者怕要高兴坏了，可 `ZRANK` 是从**最冷门**的数起。要反过来数。
        - attempt: ZSCORE 20191221 topic:2
          say:
            en: That is its score. The rank says how many topics are ahead of it.
            zh: 这是分数。排名说的是有几个话题在它前面。
      explain:
        en: >-
          Ranks start at 0, so 2 means that two topics are ahead, and it is **third**. Add one before you
          show a rank to a person. The pane has turned over too, and now counts from the hottest.
        zh: 排名从 0 开始，2 表示前面有两个话题，也就是**第三名**。显示给用户之前，记得加一。面板也跟着倒了过来，从最热的数起。

  - say:
      en: >-
        `hotNews:20190926` scores twenty stories, and the front page has room for 15. A colleague wrote
        `ZREVRANGE hotNews:20190926 0 15`. How many stories does it get?
      zh: >-
        `hotNews:20190926` 里有二十条新闻，首页只放得下 15 条。同事写的是
        `ZREVRANGE hotNews:20190926 0 15`。它会取回几条？
    setup:
      - ZADD hotNews:20190926 950 n6001 120 n6002 430 n6003 75 n6004 880 n6005 310 n6006 15 n6007
      - ZADD hotNews:20190926 640 n6008 205 n6009 560 n6010 90 n6011 720 n6012 38 n6013 270 n6014
      - ZADD hotNews:20190926 505 n6015 160 n6016 8 n6017 390 n6018 52 n6019 610 n6020
    view: hotNews:20190926 as entries
    choices:
      - text: "15"
        say:
          en: So it would in a Python slice. Redis's ranges include their end.
          zh: Python 的切片是这样，但 Redis 的区间包含终点。
      - text: "16"
        right: true
        say:
          en: >-
            Both ends are included, so 0 to 15 is sixteen stories. The top N is **0 to N-1**. And since
            Redis 6.2, plain `ZRANGE` with the option `REV` does the job of `ZREVRANGE`.
          zh: >-
            区间两端都包含，0 到 15 一共十六条。前 N 名应该写 **0 到 N-1**。另外从 Redis 6.2 起，`ZRANGE`
            加上 `REV` 选项就能代替 `ZREVRANGE`。
    show:
      - {run: ZREVRANGE hotNews:20190926 0 15, reply: {length: 16}}

  - say:
      en: >-
        The phone app shows only the **top three** stories, hottest first, each with its number of clicks.
        Fetch exactly that. As you type, the options appear after the cursor.
      zh: >-
        手机端只显示**前三条**新闻，最热的在前，每条都带上点击数。请不多不少地取出来。输入时，
        光标后面会提示可用的选项。
    view: hotNews:20190926 as entries
    exercise:
      goal:
        reply: [n6001, 950, n6005, 880, n6012, 720]
      solution: ZRANGE hotNews:20190926 0 2 REV WITHSCORES
      hints:
        - en: Three stories are ranks 0 to 2. One option reverses, and another adds the scores.
          zh: 三条就是排名 0 到 2。一个选项负责倒序，另一个负责带上分数。
        - en: End the `ZRANGE` with `0 2 REV WITHSCORES`.
          zh: 在 `ZRANGE` 和键名后面写 `0 2 REV WITHSCORES`。
      mistakes:
        - attempt: ZRANGE hotNews:20190926 0 3 REV WITHSCORES
          when: {typed: "z*range * 0 3*"}
          say:
            en: 0 to 3 is four stories.
            zh: 0 到 3 是四条。
        - attempt: ZRANGE hotNews:20190926 0 2 WITHSCORES
          when: {reply: {includes: [n6017, n6007]}}
          say:
            en: Those are the stories that nobody read. Add `REV`.
            zh: 这几条是最没人看的。加上 `REV`。
        - attempt: ZRANGE hotNews:20190926 0 2 REV
          when: {reply: [n6001, n6005, n6012]}
          say:
            en: The right stories. Now add `WITHSCORES`.
            zh: 新闻对了，再加上 `WITHSCORES`。
      explain:
        en: >-
          Each member is followed by its score. The order was there already, so the top three of a million
          stories come almost as quickly as the top three of twenty.
        zh: 每个成员后面跟着它的分数。顺序是现成的，所以从一百万条里取前三，和从二十条里取前三几乎一样快。

  - say:
      en: >-
        An editor's tool lists topics with a score of 0. Its flag `NX` means "add new members only", so
        that a listed topic keeps its clicks. But the line below fails. Make it work.
      zh: >-
        编辑后台会把话题以 0 分上榜。它带的 `NX` 表示“只添加新成员”，这样已经在榜的话题不会被清零。
        可是下面这条命令报错了，请把它改对。
    view: 20191221 as entries
    show:
      - {run: ZADD 20191221 0 topic:1 0 topic:4 NX, reply: {contains: syntax error}}
    exercise:
      goal:
        state:
          - {run: ZMSCORE 20191221 topic:1 topic:4, reply: [15, 0]}
      solution: ZADD 20191221 NX 0 topic:1 0 topic:4
      hints:
        - en: After the first score, Redis reads everything as pairs of score and member.
          zh: 从第一个分数开始，Redis 会把后面的内容全都当成“分数 成员”对。
        - en: Move `NX` to just after the key.
          zh: 把 `NX` 挪到紧跟键名的位置。
      mistakes:
        - attempt: ZADD 20191221 0 topic:1 0 topic:4
          when:
            state:
              - {run: ZSCORE 20191221 topic:1, reply: 0}
          say:
            en: Without `NX`, the hottest topic fell to 0. `:retry`, and move the flag instead of dropping it.
            zh: 没有 `NX`，榜首被清零了。输入 `:retry`，这次只挪位置，别把它删掉。
        - attempt: ZADD 20191221 XX 0 topic:4
          when: {typed: "zadd * xx *"}
          say:
            en: "`XX` is the opposite: it updates, and never adds."
            zh: "`XX` 正好相反：只更新，不添加。"
      explain:
        en: >-
          Flags go **before** the pairs. `NX` tests each member, not the key: `topic:4` was added and
          `topic:1` was left alone. `XX` does the opposite, and only updates.
        zh: >-
          选项要写在“分数 成员”**前面**。`NX` 检查的是每个成员，不是键：`topic:4` 加进去了，`topic:1`
          原封不动。`XX` 与之相反，只更新已有成员。

  - say:
      en: >-
        Late totals arrive. `GT` lets a score only rise, and `CH` makes the reply count changed members
        too. What does `ZADD 20191221 GT CH 9 topic:2 20 topic:3` answer?
      zh: >-
        一批迟到的统计数据来了。`GT` 让分数只升不降，`CH`
        让返回值把分数有变化的成员也算上。`ZADD 20191221 GT CH 9 topic:2 20 topic:3` 会返回什么？
    view: 20191221 as entries
    choices:
      - text: "0"
        say:
          en: It would without `CH`, since neither member is new.
          zh: 不带 `CH` 才是 0，因为两个成员都不是新的。
      - text: "1"
        right: true
        say:
          en: >-
            9 is below 12, so `topic:2` stays; `topic:3` rises to 20. A game's table of best scores needs
            just this: send every result, and `GT` keeps the record.
          zh: >-
            9 比 12 小，所以 `topic:2` 不变；`topic:3` 升到了 20。游戏的最高分榜正需要这个：
            每局成绩只管发，`GT` 会留下最高的。
      - text: "2"
        say:
          en: Look at the score of `topic:2` in the pane. Is 9 greater?
          zh: 看看面板里 `topic:2` 的分数，9 比它大吗？
    show:
      - {run: ZADD 20191221 GT CH 9 topic:2 20 topic:3, reply: 1}

  - say:
      en: >-
        Two days later, the site wants a three-day chart. `ZUNIONSTORE` takes a destination, the
        **number** of keys, and the keys. Merge `20191221`, `20191222` and `20191223` into `topic:3d`.
      zh: >-
        两天后，网站要出一份三日榜。`ZUNIONSTORE` 的参数依次是目标键、源键的**个数**、各个源键。请把
        `20191221`、`20191222`、`20191223` 合并到 `topic:3d`。
    setup:
      - ZADD 20191222 5 topic:1 9 topic:2 6 topic:3
      - ZADD 20191223 1 topic:1 2 topic:2 16 topic:4
    view: topic:3d
    exercise:
      goal:
        state:
          - run: ZRANGE topic:3d 0 -1 WITHSCORES
            reply: [topic:4, 16, topic:1, 21, topic:2, 23, topic:3, 26]
      solution: ZUNIONSTORE topic:3d 3 20191221 20191222 20191223
      hints:
        - en: Between the destination and the days comes a 3.
          zh: 目标键和三个日期之间，要写一个 3。
        - en: Type `ZUNIONSTORE topic:3d 3`, and then the three days.
          zh: 输入 `ZUNIONSTORE topic:3d 3`，再跟上三个日期。
      mistakes:
        - attempt: ZUNIONSTORE topic:3d 20191221 20191222 20191223
          when: {typed: "zunionstore topic:3d 2019*"}
          say:
            en: >-
              Redis took the first date for the number of keys, and looked for twenty million of them. Put
              3 first.
            zh: Redis 把第一个日期当成了键的个数，以为后面有两千多万个键。先写 3。
        - attempt: ZUNIONSTORE topic:3d 3 20191221 20191222 2019123
          when: {typed: "zunionstore topic:3d *", reply: {between: [0, 4]}}
          say:
            en: "No error, but the sums are wrong. Check the three dates: a missing key counts as an empty day."
            zh: 没报错，但总数不对。检查一下三个日期：不存在的键会被当成空的一天。
      explain:
        en: >-
          Each topic's scores were added up. `topic:3` leads, though nobody has clicked it today. We will
          come back to that.
        zh: 同一个话题的分数被加在了一起。`topic:3` 排第一，尽管今天根本没人点它。这个问题待会儿再说。

  - say:
      en: >-
        Score posts by their time, and a sorted set is a feed. You read page one: p6, p5, p4. Then p7 is
        posted. Page two is ranks 3 to 5, newest first. What is on it?
      zh: >-
        用发布时间当分数，有序集合就成了信息流。你刚看完第一页：p6、p5、p4，这时 p7 发布了。
        第二页按从新到旧取排名 3 到 5，会是什么？
    setup:
      - ZADD feed_uid 1620104821 p1 1620104822 p2 1620104823 p3 1620104824 p4 1620104825 p5 1620104826 p6
    view: feed_uid as entries
    choices:
      - text: {en: "p4, p3, p2", zh: p4、p3、p2}
        right: true
        say:
          en: >-
            The new post pushed every rank down by one, so you see p4 **twice**. Ranks move while people
            read. Scores stay where they are.
          zh: 新帖子把所有排名往后挤了一位，于是 p4 **出现了两次**。用户看着看着，排名就变了；不变的是分数。
      - text: {en: "p3, p2, p1", zh: p3、p2、p1}
        say:
          en: That was page two a moment ago. Which post is the newest now?
          zh: 那是刚才的第二页。现在最新的是哪一条？
    show:
      - {run: ZADD feed_uid 1620104827 p7, reply: 1}
      - {run: ZRANGE feed_uid 3 5 REV, reply: [p4, p3, p2]}

  - say:
      en: >-
        So page by score: the three newest posts **older than** p4, whose time is 1620104824. Add
        `BYSCORE REV LIMIT 0 3` to a `ZRANGE`, and its two ends become scores, the higher first.
        `-inf` is minus infinity.
      zh: >-
        所以要按分数翻页：取**早于** p4 的最新三条，p4 的时间是 1620104824。给 `ZRANGE` 加上
        `BYSCORE REV LIMIT 0 3`，区间两端就成了分数，大的写在前面。`-inf` 表示负无穷。
    view: feed_uid as entries
    exercise:
      goal:
        typed: ["*byscore *162010482*", "*162010482* byscore*"]
        reply: {one_of: [[p3, p2, p1], [p3, 1620104823, p2, 1620104822, p1, 1620104821]]}
      solution: ZRANGE feed_uid (1620104824 -inf BYSCORE REV LIMIT 0 3
      hints:
        - en: Go from p4's time down to `-inf`. A `(` before a score leaves that score out.
          zh: 从 p4 的时间一直取到 `-inf`。分数前面加 `(` 表示不含这个分数。
        - en: The two ends are `(1620104824 -inf`.
          zh: 区间两端写成 `(1620104824 -inf`。
      mistakes:
        - attempt: ZRANGE feed_uid 1620104824 -inf BYSCORE REV LIMIT 0 3
          when: {reply: {includes: [p4, p3]}}
          say:
            en: p4 again, since ends are included. Put `(` before its time to leave it out.
            zh: 又是 p4，因为区间包含端点。在它的时间前面加 `(` 就能排除。
        - attempt: ZRANGE feed_uid -inf (1620104824 BYSCORE REV LIMIT 0 3
          when: {typed: "zrange feed_uid -inf *"}
          say:
            en: Newest first needs `REV`, and with `REV` the higher end comes first.
            zh: 最新的在前就要用 `REV`，而用了 `REV`，大的一端要写在前面。
      explain:
        en: >-
          Written as `(1620104824`, the last time seen is a bookmark that new posts cannot move. Posts
          with the **same** time could still be skipped at a page's edge, so real feeds use finer, unique
          scores.
        zh: >-
          `(1620104824` 把上一页最后的时间当作游标，新帖子再多也挤不动它。
          不过时间**相同**的帖子在翻页处仍可能被漏掉，所以真实的信息流会用更精细、不重复的分数。

  - say:
      en: >-
        Yesterday's news should fade. Build `topic:hot` from the same three days, so that a click on the
        21st counts once, on the 22nd twice, and on the 23rd four times.
      zh: >-
        旧闻应该慢慢降温。请用同样的三天生成 `topic:hot`：21 日的一次点击算 1 分，22 日的算 2 分，23
        日的算 4 分。
    view: topic:hot
    challenge:
      goal:
        state:
          - run: ZRANGE topic:hot 0 -1 WITHSCORES
            reply: [topic:1, 29, topic:3, 32, topic:2, 38, topic:4, 64]
      solution: ZUNIONSTORE topic:hot 3 20191221 20191222 20191223 WEIGHTS 1 2 4
      hints:
        - en: "`:help zunionstore` shows an option that multiplies each key's scores."
          zh: 看看 `:help zunionstore`，有个选项能给每个键的分数乘上系数。
        - en: Merge as before, and end with `WEIGHTS` and one number for each day.
          zh: 像刚才那样合并，末尾加上 `WEIGHTS`，每天对应一个数。
      mistakes:
        - attempt: ZUNIONSTORE topic:hot 3 20191221 20191222 20191223 WEIGHTS 4 2 1
          when: {typed: "*20191221 20191222 20191223 weights 4 2 1"}
          say:
            en: Weights follow the order of the keys. You made the oldest day count most.
            zh: 权重和键按顺序一一对应。你把最早的一天算得最重了。
        - attempt: ZUNIONSTORE topic:hot 3 20191221 20191222 20191223
          say:
            en: That is the plain sum again. Each day needs a weight.
            zh: 这还是直接相加。每一天都要有自己的权重。
      explain:
        en: >-
          `topic:4`, last in the plain sum, now leads by far. The result is a snapshot, so a site rebuilds
          it every minute or so, and lets the old days expire.
        zh: >-
          直接相加时垫底的 `topic:4`，现在遥遥领先。合并结果只是快照，所以网站会每隔一分钟左右重算一次，
          并让旧的日榜自动过期。

recap:
  - en: "`ZINCRBY` adds to a score, and `ZADD` replaces it. Flags go before the pairs."
    zh: "`ZINCRBY` 累加分数，`ZADD` 覆盖分数。选项要写在“分数 成员”前面。"
  - en: Order runs from low to high, and ranks from 0. The top N is `0` to N-1 with `REV`.
    zh: 默认从低到高，排名从 0 开始。前 N 名是 `0` 到 N-1 再加 `REV`。
  - en: Keep a key for each day, and merge them with `ZUNIONSTORE`.
    zh: 每天一个键，用 `ZUNIONSTORE` 合榜。
  - en: Page a moving feed by score, not by rank.
    zh: 不断更新的信息流要按分数翻页，不要按排名。
