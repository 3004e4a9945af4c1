format: 1
id: tags-filter
title: {en: Tags and filters, zh: 标签与商品筛选}
summary: {en: Build a shop's filter boxes from set operations, zh: 用交集、并集、差集实现商品筛选}

setup:
  - SADD user:1:fav basball fball pq
  - SADD user:2:fav basball fball

steps:
  - say:
      en: >-
        A shopper ticks three boxes and expects the right phones at once. Redis has no WHERE clause, yet
        it can do this with sets alone. It starts with **tags**: here, what buyers said of item i5001, in
        Chinese: "sharp picture" and "true colour".
      zh: >-
        顾客勾了三个筛选条件，马上就要看到符合的手机。Redis 没有 WHERE 子句，但只靠集合就能做到。
        先从**标签**说起：这是买家给商品 i5001 打的标签，一件商品一个集合。
    view: tags:i5001
    show:
      - {run: SADD tags:i5001 画面清晰细腻 真彩清晰显示屏, reply: 2}

  - say:
      en: >-
        Users have tags too: the sports that they like. `SINTER` gives the members that are in **every**
        set named. Users 1 and 2 both love football, yet this line finds nothing in common. Find the bug,
        and run it right.
      zh: >-
        用户也有标签，比如喜欢的运动。`SINTER` 求交集，返回**每个**集合里都有的成员。用户 1 和 2
        明明都爱足球，下面这条命令却说他们没有共同爱好。请找出问题，重新执行。
    show:
      - {run: SINTER user:1:fav user2:fav, reply: []}
    exercise:
      goal:
        key: user:1:fav
        reply: {any_order: [basball, fball]}
      solution: SINTER user:1:fav user:2:fav
      hints:
        - en: One of the two sets in the pane is empty. Compare the two key names letter by letter.
          zh: 面板上的两个集合里，有一个是空的。逐个字符对比一下两个键名。
        - en: The second key lacks a colon. It should be `user:2:fav`.
          zh: 第二个键少了一个冒号，应该是 `user:2:fav`。
      mistakes:
        - attempt: SUNION user:1:fav user:2:fav
          say:
            en: That is what either of them likes. `SINTER` was the right command; a key was wrong.
            zh: 这是两人爱好的并集。`SINTER` 没用错，错的是键名。
      explain:
        en: >-
          A key that does not exist counts as an **empty set**, with no error. So one typo empties a whole
          intersection. When a result is oddly empty, try `EXISTS` on each key.
        zh: >-
          不存在的键会被当成**空集**，而且不报错，所以写错一个字符，整个交集就空了。结果莫名为空时，先用
          `EXISTS` 查一遍每个键。

  - say:
      en: "Now turn the question round: which of a million users like `fball`? What is the quick way to know?"
      zh: 现在反过来问：一百万用户里，谁喜欢 `fball`？怎样才能很快查到？
    choices:
      - text: {en: Ask Redis which sets contain fball, zh: 问 Redis 哪些集合包含 fball}
        say:
          en: No set command does that. You reach a set by its key, never by a member.
          zh: 没有这样的集合命令。只能由键找到集合，不能由成员反查。
      - text: {en: Run SISMEMBER on each user's set, zh: 对每个用户的集合执行 SISMEMBER}
        say:
          en: It works, at a million commands for each question.
          zh: 能查到，但每问一次就要执行一百万条命令。
      - text: {en: "Keep a second set, named after the tag", zh: 再存一个以标签命名的集合}
        right: true
        say:
          en: >-
            Store the answer before anyone asks. A set for each tag, holding whoever has that tag, is an
            **inverted index**. Search engines work the same way.
          zh: >-
            在有人提问之前就把答案存好。每个标签一个集合，里面放带这个标签的对象，这就是**倒排索引**，
            搜索引擎用的也是这一招。
    show:
      - {run: SADD basball:users user:1 user:2, reply: 2}
      - {run: SADD fball:users user:1 user:2, reply: 2}

  - say:
      en: >-
        Redis does not know that these sets belong together, so keeping them in step is your job. User 3
        has taken up `fball`. Record it so that **both** questions get the right answer.
      zh: >-
        Redis 并不知道这些集合之间有关系，保持一致是你的事。用户 3 喜欢上了 `fball`，请记录下来，
        让正反**两个方向**都能查到。
    pane: keys
    exercise:
      goal:
        state:
          - {run: SISMEMBER user:3:fav fball, reply: 1}
          - {run: SISMEMBER fball:users user:3, reply: 1}
      solution: [SADD user:3:fav fball, SADD fball:users user:3]
      hints:
        - en: "It takes two commands: one for the user's set, and one for the tag's."
          zh: 需要两条命令：一条写用户的集合，一条写标签的集合。
        - en: Add `fball` to `user:3:fav`, and `user:3` to `fball:users`.
          zh: 把 `fball` 加入 `user:3:fav`，再把 `user:3` 加入 `fball:users`。
      mistakes:
        - attempt: SADD fball:users 3
          when: {typed: ["sadd fball:users 3", "sadd fball:users user3"]}
          say:
            en: The other members are spelt `user:1` and `user:2`. Members must match exactly.
            zh: 其他成员写作 `user:1`、`user:2`，成员的写法必须完全一致。
      explain:
        en: >-
          One fact, two writes. That is the bargain of an index: a little more work on each change, and
          almost none on each question.
        zh: 一件事要写两处。这就是索引的取舍：每次修改多做一点，每次查询就几乎不用做什么。

  - say:
      en: >-
        The phone shop has one set for each filter box. The iPhone11 is out: Apple, iOS, 6.1 inches, LCD.
        But ticking those four boxes does not find it. The pane has a column for each set.
        Find the gap, and repair the index.
      zh: >-
        手机商城给每个筛选项建了一个集合。iPhone11 上市了：苹果、iOS、6.1 英寸、LCD 屏。
        可是勾上这四项却搜不到它。面板上每个集合占一列。请找出缺口，把索引补好。
    setup:
      - SADD brand:apple iPhone8 iPhoneXR iPhoneXS iPhone11
      - SADD brand:ios iPhone8 iPhoneXR iPhoneXS iPhone11
      - SADD brand:huawei P30 P30lite
      - SADD brand:xiaomi Mi9 MiA3
      - SADD screensize:6.0-6.24 iPhoneXR iPhone11 P30 P30lite MiA3
      - SADD screentype:lcd iPhone8 iPhoneXR P30lite
    show:
      - run: SINTER brand:apple brand:ios screensize:6.0-6.24 screentype:lcd
        reply: [iPhoneXR]
    exercise:
      goal:
        state:
          - run: SINTER brand:apple brand:ios screensize:6.0-6.24 screentype:lcd
            reply: {any_order: [iPhoneXR, iPhone11]}
      solution: SADD screentype:lcd iPhone11
      hints:
        - en: A large dot means that the phone is in that set. Where does iPhone11's row lack one?
          zh: 大圆点表示手机在这个集合里。iPhone11 那一行，哪一列缺了？
        - en: It is missing from `screentype:lcd`. Add it there.
          zh: 它不在 `screentype:lcd` 里，加进去就好。
      mistakes:
        - attempt: SADD screentype:lcd iphone11
          when: {typed: sadd screentype:lcd iphone11}
          say:
            en: Members mind their letter case. The other sets spell it `iPhone11`.
            zh: 成员区分大小写，其他集合里写的是 `iPhone11`。
        - attempt: SADD brand:apple iPhone11
          when: {typed: "sadd *", reply: 0}
          say:
            en: The 0 says that it was in that set already. It is missing from another.
            zh: 返回 0，说明它本来就在这个集合里。缺的是另一个。
      explain:
        en: >-
          Now it is in all four. Such a query is cheap: Redis walks the **smallest** set and looks each
          member up in the others, so one rare tag makes the whole filter fast.
        zh: >-
          现在四个集合里都有它了。这种查询开销不大：Redis 遍历**最小**的集合，拿每个成员到其他集合里查。
          所以只要有一个条件很少见，整次筛选就很快。

  - say:
      en: >-
        A shopper ticks both Apple and Huawei. Your code runs `SINTER` on every ticked box, as always.
        What does she see?
      zh: 顾客同时勾了“苹果”和“华为”。你的代码照旧对所有勾选项执行 `SINTER`。她会看到什么？
    choices:
      - text: {en: No phones at all, zh: 一部手机也没有}
        right: true
        say:
          en: >-
            No phone has two makers. Boxes in the **same** group mean "or", which is `SUNION`. Only
            between groups do they mean "and".
          zh: 没有哪部手机同属两个品牌。**同一组**里的选项是“或”，要用并集 `SUNION`；不同组之间才是“且”。
      - text: {en: The phones of both brands, zh: 两个品牌的所有手机}
        say:
          en: That is what she wants. But which phone is in both sets?
          zh: 这是她想要的。可是哪部手机同时在两个集合里？
    show:
      - {run: SINTER brand:apple brand:huawei, reply: []}

  - say:
      en: >-
        Commands cannot be nested, so the "or" needs a key of its own before it can join an "and". Each
        set operation has a STORE form. Store the phones of Apple or Huawei under `picked`.
      zh: >-
        命令不能嵌套，“或”的结果得先存进一个键，才能再参加“且”。每种集合运算都有带 STORE 的版本。
        请把苹果或华为的手机存入 `picked`。
    exercise:
      goal:
        state:
          - run: SMEMBERS picked
            reply: {any_order: [iPhone8, iPhoneXR, iPhoneXS, iPhone11, P30, P30lite]}
      solution: SUNIONSTORE picked brand:apple brand:huawei
      hints:
        - en: The command is `SUNIONSTORE`, and the destination comes first.
          zh: 命令是 `SUNIONSTORE`，目标键写在最前面。
        - en: After `SUNIONSTORE picked`, name `brand:apple` and `brand:huawei`.
          zh: 在 `SUNIONSTORE picked` 后面写上 `brand:apple` 和 `brand:huawei`。
      mistakes:
        - attempt: SUNIONSTORE brand:apple brand:huawei picked
          when: {typed: "s*store brand:*"}
          say:
            en: The first key is the destination, so you overwrote a brand's index. `:retry` restores it.
            zh: 第一个键是目标键，你把一个品牌的索引覆盖了。输入 `:retry` 可以恢复。
        - attempt: SUNION brand:apple brand:huawei
          when: {typed: "sunion *"}
          say:
            en: Those are the phones, but they came to you and were not stored.
            zh: 手机是对的，但结果只是返回给你，并没有存下来。
      explain:
        en: >-
          Six phones, and none of them crossed the network. `picked` is an ordinary set, and a
          **snapshot**: a phone that is added to a brand tomorrow will not appear in it.
        zh: >-
          六部手机，一个名字都没经过网络。`picked` 是个普通集合，也只是一份**快照**：
          明天给品牌加了新机型，它不会跟着变。

  - say:
      en: >-
        Beside the LCD box, the page shows how many of her picked phones it would leave. That takes only a
        number. `SINTERCARD` wants the number of keys first, and then the keys.
      zh: >-
        页面要在“LCD”选项旁边显示：勾上它以后，已选的手机还剩几部。这里只需要一个数。`SINTERCARD`
        先写键的个数，再写各个键。
    exercise:
      goal:
        key: screentype:lcd
        typed: "sinter*"
        reply: 4
      solution: SINTERCARD 2 picked screentype:lcd
      hints:
        - en: Count what `picked` and `screentype:lcd` have in common.
          zh: 数一数 `picked` 和 `screentype:lcd` 的交集有多大。
        - en: Type `SINTERCARD 2`, and then the two keys.
          zh: 输入 `SINTERCARD 2`，再跟上这两个键。
      mistakes:
        - attempt: SINTERCARD picked screentype:lcd
          when: {typed: "sintercard [ps]*"}
          say:
            en: "Say first how many keys follow: 2."
            zh: 先写后面有几个键：2。
        - attempt: SINTER picked screentype:lcd
          when: {typed: "sinter *"}
          say:
            en: Those are the phones themselves. Ask for the count alone.
            zh: 这是手机本身。请只取数量。
      explain:
        en: >-
          Four. Adding `LIMIT 100` would make Redis stop counting at 100, which is all that a "99+" badge
          needs.
        zh: 四部。如果加上 `LIMIT 100`，Redis 数到 100 就停，显示“99+”足够了。

  - say:
      en: Another shopper wants an Apple phone, but **not** one with an LCD. Which line finds it?
      zh: 另一位顾客要苹果手机，但**不要** LCD 屏。哪条命令能找到？
    choices:
      - text: SDIFF screentype:lcd brand:apple
        say:
          en: That starts from the LCD phones and takes Apple's away, leaving the P30lite.
          zh: 这是从 LCD 手机里去掉苹果的，剩下的是 P30lite。
      - text: SDIFF brand:apple screentype:lcd
        right: true
        say:
          en: >-
            `SDIFF` starts from the **first** set and takes away all the others. Of the three operations,
            it is the only one where the order of the keys matters.
          zh: "`SDIFF` 从**第一个**集合出发，减去后面所有的集合。三种运算里，只有差集讲究键的顺序。"
      - text: {en: Either of them, zh: 两条都行}
        say:
          en: A difference is a subtraction, and 5 - 3 is not 3 - 5.
          zh: 差集是减法，5 - 3 不等于 3 - 5。
    show:
      - {run: SDIFF brand:apple screentype:lcd, reply: [iPhoneXS]}

  - say:
      en: >-
        A last shopper wants a Huawei or a Xiaomi, with a screen of 6.0 to 6.24 inches, and no LCD.
        Store her phones in the set `result`. Prices and stock change, so it must vanish within five
        minutes.
      zh: >-
        最后一位顾客要华为或小米，屏幕在 6.0 到 6.24 英寸之间，不要 LCD。请把结果存入集合 `result`。
        商品随时会变，所以它要在五分钟内自动消失。
    pane: keys
    challenge:
      goal:
        state:
          - {run: SMEMBERS result, reply: {any_order: [P30, MiA3]}}
          - {run: TTL result, reply: {between: [1, 300]}}
      solution:
        - SUNIONSTORE result brand:huawei brand:xiaomi
        - SINTERSTORE result result screensize:6.0-6.24
        - SDIFFSTORE result result screentype:lcd
        - EXPIRE result 300
      hints:
        - en: "Take it in order: or, and, not. A destination may also be one of the sources."
          zh: 按顺序来：或、且、非。目标键也可以同时作为源键。
        - en: >-
            `SUNIONSTORE` the brands, `SINTERSTORE` with the size, `SDIFFSTORE` the LCDs away, and
            `EXPIRE` last.
          zh: 先 `SUNIONSTORE` 两个品牌，再和尺寸 `SINTERSTORE`，用 `SDIFFSTORE` 去掉 LCD，最后 `EXPIRE`。
      mistakes:
        - attempt: SINTERSTORE result brand:huawei brand:xiaomi
          when: {typed: ["sinter* brand:huawei *brand:xiaomi*", "sinter* brand:xiaomi *brand:huawei*"]}
          say:
            en: No phone is both a Huawei and a Xiaomi. The brands need a union.
            zh: 没有哪部手机既是华为又是小米。品牌之间要用并集。
        - attempt: [SUNIONSTORE result brand:huawei brand:xiaomi, EXPIRE result 300]
          when:
            typed: "expire result *"
            state:
              - {run: SMEMBERS result, reply: {not: {any_order: [P30, MiA3]}}}
          say:
            en: The phones are not right yet. Set the TTL last, because each STORE wipes it.
            zh: 结果还不对。TTL 要最后设，因为每次 STORE 都会把它清掉。
      explain:
        en: >-
          The P30 and the MiA3. With its TTL the result is also a cache: her next page needs no set
          operation, and abandoned searches clean up after themselves.
        zh: >-
          是 P30 和 MiA3。带上 TTL 的结果同时也是缓存：她翻页时不用重新计算，
          没人再看的搜索结果也会自己清理掉。

recap:
  - en: To search by a tag, keep a set named after the tag, and update it yourself.
    zh: 要按标签查，就建一个以标签命名的集合，并自己维护它。
  - en: '"And" is `SINTER`, "or" is `SUNION`, "but not" is `SDIFF`.'
    zh: “且”用 `SINTER`，“或”用 `SUNION`，“排除”用 `SDIFF`。
  - en: The STORE forms chain them. They overwrite their **first** key.
    zh: 带 STORE 的版本可以把运算串起来，它们会覆盖**第一个**键。
  - en: A misspelt key is an empty set, not an error.
    zh: 写错的键会被当成空集，不会报错。
