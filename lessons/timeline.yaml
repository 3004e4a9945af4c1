format: 1
id: timeline
title: {en: A subscription feed, zh: 订阅号消息流}
summary:
  en: Deliver posts to followers, page through them, and trim
  zh: 把消息推给粉丝，分页读取，定长裁剪

steps:
  - say:
      en: >-
        A reader follows dozens of accounts, and wants their posts at once, newest first. Sorting them
        on every visit is too slow. So give each reader an **inbox**, and deliver to it when a post is
        written. MacTalk has just published post 10018.
      zh: >-
        一位读者关注了几十个账号，一打开应用就要看到它们的消息，最新的排在最前。每次都现查现排太慢了，
        不如给每位读者一个**收件箱**，发布时就投递进去。MacTalk 刚刚发布了消息 10018。
    view: msg:1001 as structure
    show:
      - run: LPUSH msg:1001 10018
        reply: 1

  - say:
      en: >-
        A car channel publishes post `10086`. It has two followers, readers 1001 and 1002. Deliver it,
        so that it is the **first** thing that each of them sees.
      zh: >-
        一个汽车频道发布了消息 `10086`。它有两位粉丝：读者 1001 和 1002。请把消息投递给他们，
        让它排在各自收件箱的**最前面**。
    setup: [DEL msg:1002, LPUSH msg:1002 10007]
    view: msg:1001 as structure
    exercise:
      goal:
        state:
          - {run: LRANGE msg:1001 0 -1, reply: [10086, 10018]}
          - {run: LRANGE msg:1002 0 -1, reply: [10086, 10007]}
      solution: [LPUSH msg:1002 10086, LPUSH msg:1001 10086]
      hints:
        - en: The inboxes are `msg:1001` and `msg:1002`. Each needs a command of its own.
          zh: 两个收件箱是 `msg:1001` 和 `msg:1002`，各需要一条命令。
        - en: Type `LPUSH msg:1001 10086`, and the same for `msg:1002`.
          zh: 输入 `LPUSH msg:1001 10086`，再对 `msg:1002` 做一遍。
      mistakes:
        - attempt: LPUSH msg:1001 msg:1002 10086
          when:
            typed: lpush msg:* msg:*
          say:
            en: LPUSH takes one key, so the second name went in as a post. Type `:retry`.
            zh: LPUSH 只接受一个键，第二个键名被当成消息推了进去。输入 `:retry` 重来。
        - attempt: RPUSH msg:1001 10086
          when:
            typed: rpush *
          say:
            en: That put the newest post last. Type `:retry`, and push at the head.
            zh: 这样最新的消息排到了最后。输入 `:retry`，改从表头推入。
      explain:
        en: >-
          The order of arrival is the order of the list, so nothing is ever sorted. And the inbox
          holds only **IDs**: the text of a post is stored once, however many follow it.
        zh: >-
          到达的顺序就是列表的顺序，完全不用排序。而且收件箱里只放 **ID**：不管有多少粉丝，
          消息正文都只存一份。

  - say:
      en: >-
        Lvshen says that posts are missing. Two services deliver to him, and neither has logged an
        error. Here is what each of them sent, and the reply that it got.
      zh: >-
        Lvshen 反馈说有消息收不到。给他投递的有两个服务，都没有报过错。
        下面是它们各自发出的命令和得到的返回值。
    setup: ["DEL msg:(lvshen-ID} msg:(lvshen-ID)"]
    pane: keys
    show:
      - run: LPUSH msg:(lvshen-ID} 10018
        reply: 1
      - run: LPUSH msg:(lvshen-ID) 10086
        reply: 1

  - say:
      en: Both pushes answered 1. What does that tell you?
      zh: 两次推入都返回了 1。这说明什么？
    pane: keys
    choices:
      - text: {en: "Both worked: 1 means success", zh: 两次都成功了：1 表示成功}
        say:
          en: LPUSH answers the list's length. What should the second reply have been?
          zh: LPUSH 返回的是列表的长度。第二次本该返回几？
      - text: {en: The second post overwrote the first, zh: 第二条消息覆盖了第一条}
        say:
          en: A push never overwrites. Look at the keys in the pane.
          zh: 推入从来不会覆盖。看看面板上的键名。
      - text: {en: They wrote to two different lists, zh: 它们写进了两个不同的列表}
        right: true
        say:
          en: >-
            One name ends in a brace, and the other in a parenthesis. A misspelt key is no error, just
            a new key. Build key names in one function, and leave out brackets: in a cluster, braces
            have a meaning of their own.
          zh: >-
            一个键名以花括号结尾，另一个以圆括号结尾。键名写错不会报错，只会多出一个新键。
            键名应该由同一个函数来拼，也别随手带括号：在集群里，花括号有特殊含义。

  - say:
      en: >-
        A few days on, reader 1001 has twelve posts, 112 down to 101. A page holds five. How many does
        `LRANGE msg:1001 0 5` return?
      zh: >-
        几天后，读者 1001 有了十二条消息，从 112 到 101。
        每页显示五条。`LRANGE msg:1001 0 5` 会返回几条？
    setup: [FLUSHDB, LPUSH msg:1001 101 102 103 104 105 106 107 108 109 110 111 112]
    view: msg:1001 as structure
    choices:
      - text: {en: Five, zh: 五条}
        say:
          en: >-
            It would with a Python slice, or SQL's LIMIT. In Redis the second number is the last index
            that you get.
          zh: Python 的切片或 SQL 的 LIMIT 是这样。但在 Redis 里，第二个数是要返回的最后一个下标。
      - text: {en: Six, zh: 六条}
        right: true
        say:
          en: "Both ends are **included**: 0, 1, 2, 3, 4 and 5. A first page of five is `0 4`."
          zh: 范围**包含两端**：0、1、2、3、4、5。每页五条的话，第一页是 `0 4`。
    show:
      - run: LRANGE msg:1001 0 5
        reply: [112, 111, 110, 109, 108, 107]

  - say:
      en: The reader scrolls down. Fetch the **second** page of five.
      zh: 读者往下翻了。请取出**第二页**的五条消息。
    view: msg:1001 as structure
    exercise:
      goal:
        key: msg:1001
        reply: [107, 106, 105, 104, 103]
      solution: LRANGE msg:1001 5 9
      hints:
        - en: The first page ended at index 4.
          zh: 第一页到下标 4 为止。
        - en: Type `LRANGE msg:1001 5 9`.
          zh: 输入 `LRANGE msg:1001 5 9`。
      mistakes:
        - attempt: LRANGE msg:1001 5 5
          when:
            typed: lrange * 5 5
          say:
            en: The second number is the last index, not a count.
            zh: 第二个数是结束下标，不是条数。
        - attempt: LRANGE msg:1001 5 10
          when:
            reply: {length: 6}
          say:
            en: Six again. The last index is included.
            zh: 又是六条。结束下标是包含在内的。
        - attempt: LRANGE msg:1001 6 10
          when:
            typed: lrange * 6 *
          say:
            en: That skips 107, at index 5. Indexes start at 0.
            zh: 这漏掉了下标 5 的 107。下标是从 0 开始的。
      explain:
        en: >-
          Page p, counted from 0, runs from 5p to 5p + 4. A page past the end is no error: you get
          what there is, or an empty list.
        zh: >-
          第 p 页（从 0 算起）的下标是 5p 到 5p + 4。翻过了头也不会报错：有多少给多少，
          没有就返回空列表。

  - say:
      en: >-
        That page ended with 103. While he reads it, post 113 arrives. Then he scrolls on, and the app
        asks for indexes 10 to 14. What does he see first?
      zh: >-
        这一页的最后一条是 103。他正看着，消息 113 到了。接着他继续往下翻，应用去取下标 10 到 14。
        他先看到的是哪一条？
    view: msg:1001 as structure
    choices:
      - text: {en: 103 again, zh: 又是 103}
        right: true
        say:
          en: >-
            The new post moved everything along by one. An index is a **position**, not a bookmark.
            Apps drop the IDs that they have shown already, or keep the feed in a sorted set, and ask
            for what is older than the last post.
          zh: >-
            新消息把所有元素都往后挤了一位。下标是**位置**，不是书签。应用要么自己过滤掉显示过的 ID，
            要么改用有序集合，按“比上一条更早”来翻页。
      - text: {en: "102, the next one", zh: 102，也就是下一条}
        say:
          en: It was at index 10 a moment ago. Where does 113 go in?
          zh: 刚才它确实在下标 10。可 113 是从哪里插进来的？
      - text: {en: "113, the new one", zh: 113，新来的那条}
        say:
          en: That is at index 0, far above him.
          zh: 它在下标 0，远在列表的最上面。
    show:
      - run: LPUSH msg:1001 113
        reply: 13
      - run: LRANGE msg:1001 10 14
        reply: [103, 102, 101]

  - say:
      en: >-
        Inboxes only grow, even those of readers who left years ago. Cap this one with `LTRIM`, so
        that only the **ten newest** posts remain.
      zh: 收件箱只增不减，哪怕读者几年前就不来了。请用 `LTRIM` 裁剪这个收件箱，只留下**最新的十条**。
    view: msg:1001 as structure
    exercise:
      goal:
        state:
          - {run: LLEN msg:1001, reply: 10}
          - {run: LINDEX msg:1001 0, reply: 113}
      solution: LTRIM msg:1001 0 9
      hints:
        - en: "LTRIM takes a range as LRANGE does: the range to **keep**."
          zh: LTRIM 的范围写法和 LRANGE 一样，指的是要**保留**的部分。
        - en: Type `LTRIM msg:1001 0 9`.
          zh: 输入 `LTRIM msg:1001 0 9`。
      mistakes:
        - attempt: LTRIM msg:1001 0 10
          when:
            state:
              - {run: LLEN msg:1001, reply: 11}
          say:
            en: Eleven are left. Both ends are included here too.
            zh: 还剩十一条。这里同样包含两端。
        - attempt: LTRIM msg:1001 10 -1
          when:
            state:
              - {run: LINDEX msg:1001 0, reply: {not: 113}}
          say:
            en: "The newest posts are gone: you name what to keep, not what to cut. Type `:retry`."
            zh: 最新的消息没了：范围指的是保留的部分，不是删除的部分。输入 `:retry` 重来。
        - attempt: LTRIM msg:1001 0 4
          when:
            state:
              - {run: LLEN msg:1001, reply: {between: [1, 9]}}
          say:
            en: That cut too many. Type `:retry`.
            zh: 裁多了。输入 `:retry` 重来。
      explain:
        en: >-
          Send it after every LPUSH. It then has just one post to cut, which is quick, and no inbox
          can outgrow its limit. Older posts are still in the database, for the rare reader who
          scrolls that far.
        zh: >-
          每次 LPUSH 之后都跟一条 LTRIM，它每次只需删一条，很快，收件箱也永远不会超长。
          更早的消息仍在数据库里，偶尔有人翻到那么远再去查。

  - say:
      en: A film star with 20 million followers joins, and posts "hello". What does this design do?
      zh: 一位有两千万粉丝的明星入驻了，发了一句“大家好”。按现在的设计，会发生什么？
    pane: keys
    choices:
      - text: {en: "One LPUSH, as for any post", zh: 和别的消息一样，一次 LPUSH}
        say:
          en: Remember how many commands two followers took.
          zh: 回想一下，两位粉丝用了几条命令。
      - text: {en: 20 million LPUSHes, zh: 两千万次 LPUSH}
        right: true
        say:
          en: >-
            Delivering on write makes reading cheap, and fame expensive. Large feeds mix two ways:
            ordinary accounts **push** to inboxes, while a star's posts stay in one list, which
            readers **pull** and merge in.
          zh: >-
            发布时投递（写扩散）读起来很轻松，可大 V 一发消息，代价就很高。大型系统会推拉结合：
            普通账号**推**到粉丝的收件箱，大 V 的消息只存一个列表，由读者来**拉**，再合并显示。
      - text: {en: "Nothing, until each follower looks", zh: 什么都不做，等粉丝来看时再说}
        say:
          en: That would be wise here, but our inboxes are filled when a post is written.
          zh: 对明星来说这样更明智，但我们的收件箱是在发布时就写入的。

  - say:
      en: >-
        Three things happen to `msg:1001`: post `110` is withdrawn by its author, post `114` is
        published, and the cap drops to **eight**. Leave the inbox with the eight newest posts that
        still exist.
      zh: >-
        `msg:1001` 遇到了三件事：作者撤回了消息 `110`，新消息 `114` 发布了，
        收件箱的上限降到了**八条**。请让收件箱里正好留下仍然有效的最新八条。
    view: msg:1001 as structure
    challenge:
      goal:
        state:
          - {run: LRANGE msg:1001 0 -1, reply: [114, 113, 112, 111, 109, 108, 107, 106]}
      solution: [LREM msg:1001 1 110, LPUSH msg:1001 114, LTRIM msg:1001 0 7]
      hints:
        - en: LREM removes by value. Think about which of the three must come last.
          zh: LREM 可以按值删除。想想三件事里，哪一件必须放在最后。
        - en: "`LREM msg:1001 1 110`, then the LPUSH, and trim last."
          zh: 先 `LREM msg:1001 1 110`，再 LPUSH，最后裁剪。
      mistakes:
        - attempt: [LPUSH msg:1001 114, LTRIM msg:1001 0 7]
          when:
            state:
              - {run: LPOS msg:1001 106, reply: nil}
          say:
            en: Post 106 was cut, but it belongs in the eight. Type `:retry`, and trim last.
            zh: 106 被裁掉了，而它本该在这八条之内。输入 `:retry`，最后再裁剪。
        - attempt: LREM msg:1001 110
          when:
            typed: lrem *
            reply: {contains: ERR}
          say:
            en: "LREM takes how many to remove before the value: `1 110`."
            zh: LREM 要先写删除的个数，再写值：`1 110`。
      explain:
        en: >-
          LREM walks the list, which is cheap only because you keep it short. To withdraw a post from
          a million inboxes, it is easier to leave the ID there, and skip it when its text turns out
          to be gone.
        zh: >-
          LREM 要遍历列表，正因为你把它控制得很短，代价才不高。如果要从一百万个收件箱里撤回，
          更省事的办法是留着 ID，读取时发现正文没了就跳过。

recap:
  - en: A feed is a list of IDs for each reader. `LPUSH` keeps the newest first.
    zh: 消息流就是每位读者一个 ID 列表，`LPUSH` 让最新的排在最前。
  - en: "`LRANGE` includes both ends, and new posts shift its pages."
    zh: "`LRANGE` 包含两端；有新消息进来，分页就会错位。"
  - en: "`LTRIM` names what to keep. Send it after each push."
    zh: "`LTRIM` 指定的是保留的范围，每次推入后都执行一次。"
  - en: Delivering costs one write for each follower.
    zh: 写扩散的代价是每位粉丝一次写入。
