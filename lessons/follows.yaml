format: 1
id: follows
title: {en: Who follows whom, zh: 关注模型}
summary: {en: "Common follows, mutual follows and people you may know", zh: 共同关注、互相关注与可能认识的人}

steps:
  - say:
      en: >-
        You are lvshen, and you open A's profile. The page says "you both follow...", "also followed
        by..." and "you may know...". Three features, and all come from one set for each user: the people
        whom that user follows.
      zh: >-
        你是 lvshen，刚点开 A 的主页。页面上有“共同关注”“我关注的人也关注了他”和“可能认识的人”。
        这三个功能出自同一份数据：每个用户一个集合，存着他关注的人。
    view: lvshenSet
    show:
      - {run: SADD aSet lvshen B C guojia, reply: 4}
      - {run: SADD bSet lvshen A guojia C xunyu, reply: 5}
      - {run: SADD lvshenSet A B C, reply: 3}

  - say:
      en: >-
        Your follows are in `lvshenSet`, and A's are in `aSet`. Fill in the first line of the page: whom
        do you **both** follow?
      zh: 你关注的人在 `lvshenSet` 里，A 关注的人在 `aSet` 里。先做第一个功能：你们的**共同关注**有谁？
    exercise:
      goal:
        reply: {any_order: [B, C]}
      solution: SINTER lvshenSet aSet
      hints:
        - en: You want the members that are in both sets.
          zh: 要找的是两个集合里都有的成员。
        - en: "That is their intersection: `SINTER` and the two keys."
          zh: 也就是交集：`SINTER` 加上这两个键。
      mistakes:
        - attempt: SINTER lvshenset aset
          when: {typed: ["sinter lvshenset aset", "sinter aset lvshenset"]}
          say:
            en: Mind the capital S in both keys. A misspelt key is an empty set.
            zh: 注意两个键里的 S 都是大写。写错的键会被当成空集。
        - attempt: SUNION lvshenSet aSet
          when: {typed: "sunion *"}
          say:
            en: Those are followed by at least one of you. You want only the overlap.
            zh: 这些是你们当中至少一人关注的。你要的只是重叠的部分。
      explain:
        en: >-
          B and C sit where the sets overlap. Keep an eye on A's side of the drawing: we will come back
          for it.
        zh: B 和 C 落在两个集合重叠的地方。留意一下只属于 A 的那一侧，待会儿还要用到。

  - say:
      en: >-
        Next: which of your follows also follow A? `SISMEMBER bSet A` says 1, so B does.
        `SISMEMBER cSet A` says 0. What does that prove?
      zh: >-
        第二个功能：你关注的人里，谁也关注了 A？`SISMEMBER bSet A` 返回 1，说明 B
        关注了。`SISMEMBER cSet A` 返回 0，这能说明什么？
    pane: keys
    choices:
      - text: {en: "C has a set, and A is not in it", zh: C 有关注集合，里面没有 A}
        say:
          en: Look at the keys in the pane. Is there a `cSet`?
          zh: 看看面板里的键，有 `cSet` 吗？
      - text: {en: "Either that, or there is no such key", zh: 可能是这样，也可能根本没有这个键}
        right: true
        say:
          en: >-
            Nobody ever made `cSet`. "Follows nobody", "never loaded" and "misspelt" all answer 0. This
            way is slow as well: it takes one command for each person whom you follow.
          zh: >-
            从来没人创建过 `cSet`。“谁也没关注”“数据没加载”“键名写错”，返回的都是 0。而且这种查法很慢：
            你关注了多少人，就要发多少条命令。
    show:
      - {run: SISMEMBER bSet A, reply: 1}
      - {run: SISMEMBER cSet A, reply: 0}
      - {run: EXISTS cSet, reply: 0}

  - say:
      en: >-
        A follow is an arrow, and a larger site keeps it at **both ends**: `1:follow` holds those whom
        user 1 follows, and `2:fans` those who follow user 2. Below, 1 follows 2. Now make 2 follow 1
        back.
      zh: >-
        大一些的网站会把每条关注关系在**两端**各存一份：`1:follow` 是用户 1 关注的人，`2:fans` 是用户 2
        的粉丝。下面是 1 关注了 2。现在请让 2 回关 1。
    pane: keys
    show:
      - {run: SADD 1:follow 2, reply: 1}
      - {run: SADD 2:fans 1, reply: 1}
    exercise:
      goal:
        state:
          - {run: SISMEMBER 2:follow 1, reply: 1}
          - {run: SISMEMBER 1:fans 2, reply: 1}
      solution: [SADD 2:follow 1, SADD 1:fans 2]
      hints:
        - en: "Two things change: whom 2 follows, and who 1's fans are."
          zh: 有两处要变：2 关注的人，以及 1 的粉丝。
        - en: Add 1 to `2:follow`, and 2 to `1:fans`.
          zh: 把 1 加入 `2:follow`，把 2 加入 `1:fans`。
      mistakes:
        - attempt: SADD 2:fans 1
          when: {typed: ["sadd 2:fans 1", "sadd 1:follow 2"]}
          say:
            en: That is the arrow from 1 to 2, which is there already. Swap the two numbers.
            zh: 这还是 1 关注 2 的那条关系，已经有了。把两个数字对调一下。
      explain:
        en: Two arrows, four sets. Now "how many fans?" is one `SCARD`, and no question needs a loop.
        zh: 两条关系，四个集合。现在查粉丝数只要一条 `SCARD`，哪个问题都不用循环了。

  - say:
      en: >-
        Between your two commands, 2 followed 1 while 1 had no such fan. An app that crashed there would
        leave it so for good. `MULTI` queues commands and `EXEC` runs them together, as here, where 1
        follows 3.
      zh: >-
        在你那两条命令之间，2 已经关注了 1，1 却还没有这个粉丝。应用要是恰好在这里崩溃，
        数据就一直对不上了。`MULTI` 让命令先排队，`EXEC` 再一起执行。下面是 1 关注 3。
    view: 1:follow
    show:
      - {run: MULTI, reply: OK}
      - {run: SADD 1:follow 3, reply: QUEUED}
      - {run: SADD 3:fans 1, reply: QUEUED}
      - {run: EXEC, reply: [1, 1]}

  - say:
      en: >-
        A week on, there are more users and more arrows. Only **mutual** follows may send each other
        private messages. With one command, list those whom user 1 follows and who follow 1 back.
      zh: >-
        一周以后，用户和关系都多了起来。只有**互相关注**的人才能发私信。请用一条命令，列出和用户 1
        互相关注的人。
    setup:
      - SADD 1:follow 4 5
      - SADD 1:fans 4 6
      - SADD 2:follow 4 7 8
      - SADD 2:fans 3 5 6
      - SADD 3:follow 2 7
      - SADD 4:follow 1
      - SADD 4:fans 1 2
      - SADD 5:follow 2
      - SADD 5:fans 1
      - SADD 6:follow 1 2
      - SADD 7:fans 2 3
      - SADD 8:fans 2
    view: 1:follow
    exercise:
      goal:
        reply: {any_order: [2, 4]}
      solution: SINTER 1:follow 1:fans
      hints:
        - en: Both sets that you need belong to user 1.
          zh: 要用到的两个集合都是用户 1 自己的。
        - en: Intersect `1:follow` with `1:fans`.
          zh: 求 `1:follow` 和 `1:fans` 的交集。
      mistakes:
        - attempt: SINTER 1:follow 2:follow
          say:
            en: Those are the **common** follows of 1 and 2. Mutual follows involve 1's own fans.
            zh: 这是 1 和 2 的**共同**关注。互相关注要看 1 自己的粉丝。
      explain:
        en: >-
          2 and 4 are friends. On one side of them are 3 and 5, who have not followed back; on the
          other is 6, whom 1 has not followed back.
        zh: 2 和 4 是互关好友。一侧的 3 和 5 还没回关 1，另一侧的 6 还在等 1 回关。

  - say:
      en: >-
        User 1 opens user 2's profile. Fill in "also followed by": those whom 1 follows, and who follow 2.
        Earlier this took a loop; now one command will do.
      zh: >-
        用户 1 点开了用户 2 的主页。请查出“我关注的人也关注了他”：1 关注的人里，谁关注了 2？
        刚才这要靠循环，现在一条命令就够。
    exercise:
      goal:
        reply: {any_order: [3, 5]}
      solution: SINTER 1:follow 2:fans
      hints:
        - en: What do you call the people who follow 2?
          zh: 关注了 2 的那些人，叫作 2 的什么？
        - en: Intersect 1's follows with 2's fans.
          zh: 求 1 的关注和 2 的粉丝的交集。
      mistakes:
        - attempt: SINTER 1:follow 2:follow
          when: {reply: [4]}
          say:
            en: That is whom they both follow. You need the arrows that point **at** 2.
            zh: 这是两人的共同关注。你要的是**指向** 2 的那些关系。
        - attempt: SINTER 1:fans 2:fans
          when: {reply: [6]}
          say:
            en: That is a fan of both. Start from those whom 1 follows.
            zh: 这是两人共同的粉丝。应该从 1 关注的人出发。
      explain:
        en: >-
          3 and 5. It stays quick even if user 2 is a star with ten million fans, because Redis walks the
          smaller set and only looks its members up in the larger.
        zh: >-
          是 3 和 5。就算用户 2 是有千万粉丝的大 V，这条命令照样很快，因为 Redis 遍历的是较小的集合，
          大集合只用来查找。

  - say:
      en: >-
        Last, "you may know": those whom 2 follows and 1 does not. 2 follows 1, 4, 7 and 8; 1 follows 2,
        3, 4 and 5. What does `SDIFF 2:follow 1:follow` suggest to user 1?
      zh: >-
        最后是“可能认识的人”：2 关注了而 1 没关注的人。2 关注 1、4、7、8，1 关注
        2、3、4、5。`SDIFF 2:follow 1:follow` 会给用户 1 推荐谁？
    choices:
      - text: {en: "1, 7 and 8", zh: 1、7 和 8}
        right: true
        say:
          en: >-
            "You may know: yourself." 2 follows 1, and 1 does not follow 1, so the arithmetic is right and
            the feature is wrong. Always take the viewer out of the result.
          zh: >-
            “你可能认识：你自己。”2 关注了 1，而 1 没有关注自己，所以算得没错，功能却错了。
            一定要把用户本人从结果里去掉。
      - text: {en: 7 and 8, zh: 7 和 8}
        say:
          en: That is what you want. Go through 2's follows again, one by one.
          zh: 这是你想要的结果。再把 2 关注的人逐个过一遍。
      - text: {en: "2, 3 and 5", zh: 2、3 和 5}
        say:
          en: That is the difference the other way round. `SDIFF` starts from its first key.
          zh: 这是反方向的差集。`SDIFF` 从第一个键出发。
    show:
      - {run: SDIFF 2:follow 1:follow, reply: {any_order: [1, 7, 8]}}

  - say:
      en: >-
        You are lvshen again. Build the set `suggest` of people whom you may know, from the follows of
        both A and B (`aSet`, `bSet`). It must hold only people whom you could still follow.
      zh: >-
        你又变回了 lvshen。请根据 A 和 B 两个人的关注（`aSet`、`bSet`），生成“可能认识的人”集合
        `suggest`。里面的每个人，都得是你还能去关注的。
    view: suggest
    challenge:
      goal:
        state:
          - {run: SMEMBERS suggest, reply: {any_order: [guojia, xunyu]}}
      solution:
        - SUNIONSTORE suggest aSet bSet
        - SDIFFSTORE suggest suggest lvshenSet
        - SREM suggest lvshen
      hints:
        - en: Gather everyone whom A or B follows. Then take away those whom you follow already, and one more.
          zh: 先汇总 A 或 B 关注的所有人，再去掉你已经关注的，最后还要去掉一个人。
        - en: Use `SUNIONSTORE`, then `SDIFFSTORE` with `lvshenSet`, then `SREM`.
          zh: 先 `SUNIONSTORE`，再用 `SDIFFSTORE` 减去 `lvshenSet`，最后 `SREM`。
      mistakes:
        - attempt: SDIFFSTORE suggest aSet bSet lvshenSet
          when: {typed: ["sdiff* aset bset*", "sdiff* bset aset*"]}
          say:
            en: >-
              `SDIFF` takes away **every** set after the first. A's and B's follows must be united
              beforehand.
            zh: "`SDIFF` 会减去第一个之后的**所有**集合。A 和 B 的关注得先求并集。"
        - attempt: [SUNIONSTORE suggest aSet bSet, SREM suggest A B C]
          when:
            typed: [srem *, smembers *, scard *]
            state:
              - {run: SMEMBERS suggest, reply: {any_order: [guojia, lvshen, xunyu]}}
          say:
            en: One step to go. Who is lvshen?
            zh: 就差一步。lvshen 是谁？
        - attempt: SINTERSTORE suggest aSet bSet
          when: {typed: "sinter* ?set ?set"}
          say:
            en: That keeps only those whom both follow. One of the two is enough for a suggestion.
            zh: 这只留下了两人都关注的。其实只要有一人关注，就值得推荐。
      explain:
        en: guojia and xunyu, and not you. But which of the two should the page show first? A set cannot say.
        zh: 是 guojia 和 xunyu，没有你自己。不过页面应该先推荐哪一位？集合回答不了。

  - say:
      en: >-
        Two of your follows follow guojia, and only one follows xunyu. `ZUNIONSTORE` can count that: it
        treats each member of a set as one point, and adds the points up. Members with **scores** make a
        sorted set, which comes next.
      zh: >-
        你关注的人里，有两位关注了 guojia，只有一位关注了 xunyu。`ZUNIONSTORE` 能算出这一点：
        它把集合的每个成员当作 1 分，再加起来。成员带上**分数**，就是接下来要学的有序集合。
    view: ranked as entries
    show:
      - {run: ZUNIONSTORE ranked 2 aSet bSet, reply: 6}
      - {run: ZMSCORE ranked guojia xunyu, reply: [2, 1]}

recap:
  - en: Store each follow at both ends, inside `MULTI` and `EXEC`.
    zh: 每条关注关系在两端各存一份，并放进 `MULTI` 和 `EXEC` 里。
  - en: >-
      Intersect my follows with my fans for friends, with your follows for common follows, and with your
      fans for "also followed by".
    zh: 我的关注 ∩ 我的粉丝是互关；∩ 他的关注是共同关注；∩ 他的粉丝是“我关注的人也关注了他”。
  - en: Your follows minus mine are people whom I may know, once I am taken out.
    zh: 他的关注减去我的关注，再去掉我自己，就是可能认识的人。
