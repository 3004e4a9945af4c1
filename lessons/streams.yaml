format: 1
id: streams
title: {en: A chat room that forgets nothing, zh: 不丢消息的聊天室}
summary:
  en: "Streams: a log to read, wait on, and share among workers"
  zh: Stream：能回看、能等待、能分给多个消费者的日志
clock: 2019-09-10T09:12:22Z

steps:
  - say:
      en: >-
        A list makes a poor chat room: whoever pops a message takes it from everyone else. A **stream** is
        a log that all can read. `XADD` appends an entry of fields and values, and `*` asks Redis to
        choose its ID.
      zh: >-
        用列表做聊天室很别扭：谁弹出一条消息，别人就看不到了。**Stream** 是一份人人都能读的日志。`XADD`
        在末尾追加一条由字段和值组成的消息，`*` 表示让 Redis 生成 ID。
    view: room:msg:1001
    show:
      - {run: XADD room:msg:1001 * userId tony content hello, reply: {contains: "-0"}}

  - say:
      en: >-
        Nobody answers, so Tony tries again. Add a second entry to `room:msg:1001`, with `userId` tony and
        `content` hello2.
      zh: 没人搭理，Tony 又说了一遍。请往 `room:msg:1001` 再加一条消息：`userId` 是 tony，`content` 是 hello2。
    view: room:msg:1001
    exercise:
      goal:
        state:
          - run: XREVRANGE room:msg:1001 + - COUNT 1
            reply: [{includes: [{any_order: [userId, tony, content, hello2]}]}]
      solution: XADD room:msg:1001 * userId tony content hello2
      hints:
        - en: It is the line above, with one word changed.
          zh: 就是上面那条命令，只改一个词。
        - en: Type `XADD room:msg:1001 * userId tony content hello2`.
          zh: 输入 `XADD room:msg:1001 * userId tony content hello2`。
      mistakes:
        - attempt: XADD room:msg:1001 userId tony content hello2
          when: {typed: "xadd room:msg:1001 userid *"}
          say:
            en: The ID comes before the fields. Put `*` there, and Redis picks one.
            zh: 字段前面要先写 ID。写一个 `*`，Redis 就会自动生成。
        - attempt: XADD room:msg:1001 * userid tony content hello2
          when: {typed: "xadd room:msg:1001 *", reply: {contains: "-"}}
          say:
            en: That entry differs from the one asked for. Mind the capital I in `userId`, and add another.
            zh: 这条消息和要求的不一样。注意 `userId` 里的 I 是大写，再加一条吧。
      explain:
        en: >-
          An ID is the time in milliseconds, and a sequence number. The lab's clock is paused, so both
          entries share a millisecond and the sequence tells them apart. IDs only ever grow.
        zh: ID 由毫秒时间戳和序号组成。实验室的时钟暂停着，两条消息落在同一毫秒，就靠序号来区分。ID 只增不减。

  - say:
      en: >-
        Ann joins, and reads the history with `XRANGE`, from the lowest ID `-` to the highest `+`. What is
        left for the next reader?
      zh: Ann 进了房间，用 `XRANGE` 读历史消息，从最小的 ID `-` 读到最大的 `+`。下一个人还能读到什么？
    view: room:msg:1001
    choices:
      - text: {en: Both messages, zh: 两条都还在}
        right: true
        say:
          en: >-
            Reading takes nothing away. Each reader just remembers the last ID that it saw, and asks for
            what came after.
          zh: 读取不会拿走任何东西。每个读者只要记住自己看到的最后一个 ID，下次接着往后读就行。
      - text: {en: "Nothing: they have been consumed", zh: 什么也没有，消息已被消费}
        say:
          en: That is a list's pop. Think of a log file instead.
          zh: 那是列表的弹出。想想日志文件。
    show:
      - {run: XRANGE room:msg:1001 - +, reply: {length: 2}}
      - {run: XLEN room:msg:1001, reply: 2}

  - say:
      en: >-
        `XREAD` gives the entries **after** an ID, and 0 is before them all. This line was meant to fetch
        at most two from the start. Repair it.
      zh: "`XREAD` 返回某个 ID **之后**的消息，0 比所有 ID 都小。下面这条命令本想从头读最多两条，请把它修好。"
    view: room:msg:1001
    show:
      - {run: XREAD COUNT STREAMS room:msg:1001 0, reply: {contains: not an integer}}
    exercise:
      goal:
        typed: "xread *count 2 *"
        reply: [[room:msg:1001, {length: 2}]]
      solution: XREAD COUNT 2 STREAMS room:msg:1001 0
      hints:
        - en: Which word did Redis try to read as an integer?
          zh: Redis 把哪个词当成整数去解析了？
        - en: "`COUNT` needs its number: `COUNT 2`."
          zh: "`COUNT` 后面要跟数字：`COUNT 2`。"
      mistakes:
        - attempt: XREAD COUNT 2 STREAMS room:msg:1001 $
          when: {typed: "xread * $"}
          say:
            en: "`$` is the newest ID, and nothing comes after that yet. Start from 0."
            zh: "`$` 是最新的 ID，它后面还没有消息。要从 0 开始。"
        - attempt: XREAD STREAMS room:msg:1001 0
          when: {typed: "xread *", reply: [[room:msg:1001, {length: 2}]]}
          say:
            en: That runs, but a busy room would send far more than two. Keep `COUNT`, and give it a 2.
            zh: 能执行，但房间里消息一多，返回的就不止两条了。请保留 `COUNT`，后面写上 2。
        - attempt: XREAD STREAMS room:msg:1001 0 COUNT 2
          when: {typed: "xread streams * count *"}
          say:
            en: "`STREAMS` must be the last option, since all that follows it is keys and IDs."
            zh: "`STREAMS` 必须是最后一个选项，它后面的内容都会被当成键和 ID。"
      explain:
        en: The reply names the stream first, because one `XREAD` can follow many rooms at once.
        zh: 返回值先给出 Stream 的名字，因为一条 `XREAD` 可以同时读多个房间。

  - say:
      en: >-
        The ID `$` means "only what is new from now on". By itself it always gets `(nil)`, since nothing
        is newer than now. Make the same read **wait** up to ten seconds, with the option `BLOCK`.
      zh: >-
        ID 写成 `$` 表示“只要从现在起的新消息”。单独这样读永远是 `(nil)`，因为不会有比现在更新的消息。
        请加上 `BLOCK` 选项，让它最多**等待**十秒。
    pane: clients
    show:
      - {run: XREAD COUNT 2 STREAMS room:msg:1001 $, reply: nil}
    exercise:
      goal:
        typed: ["xread *block 10000 *streams room:msg:1001 $"]
        state:
          - {run: INFO clients, reply: {contains: "blocked_clients:1"}}
      solution: XREAD COUNT 2 BLOCK 10000 STREAMS room:msg:1001 $
      hints:
        - en: "`BLOCK` counts in milliseconds, and goes before `STREAMS`."
          zh: "`BLOCK` 的单位是毫秒，要写在 `STREAMS` 前面。"
        - en: Type `XREAD BLOCK 10000 STREAMS room:msg:1001 $`.
          zh: 输入 `XREAD BLOCK 10000 STREAMS room:msg:1001 $`。
      mistakes:
        - attempt: XREAD BLOCK 10 STREAMS room:msg:1001 $
          when: {typed: "xread *block *streams room:msg:1001 $"}
          say:
            en: Ten seconds are 10000 **milli**seconds. Ctrl-C ends this wait.
            zh: 十秒是 10000 **毫秒**。按 Ctrl-C 结束这次等待。
        - attempt: XREAD BLOCK 10000 STREAMS room:msg:1001 0
          when: {typed: "xread *block * 0"}
          say:
            en: There are entries after 0, so there was no need to wait. Read from `$`.
            zh: 0 后面本来就有消息，用不着等。要从 `$` 开始读。
      explain:
        en: >-
          No reply yet: client A is blocked, and costs the server no work while it waits. The clock is
          paused, so there is no hurry.
        zh: 还没有返回：客户端 A 阻塞了，等待期间不占用服务器的 CPU。时钟暂停着，不用着急。

  - say:
      en: >-
        Tony speaks from client B, and A wakes at once. A must now read on from **the ID that it got**. If
        it asked for `$` again, it would miss whatever came between its two reads.
      zh: >-
        Tony 从客户端 B 发了一条消息，A 立刻被唤醒。接下来 A 必须从**刚收到的那个 ID** 往后读；要是再用
        `$`，两次读取之间到达的消息就漏掉了。
    view: room:msg:1001
    show:
      - ":client B"
      - run: XADD room:msg:1001 * userId tony content hi
        reply: {includes: [{includes: [room:msg:1001]}]}

  - say:
      en: >-
        Reported messages go to the stream `reports`, and each needs **one** moderator, not all of them. A
        **consumer group** deals entries out. Ann has been dealt the first (`>` means "not yet dealt").
        Now read one as `bob`.
      zh: >-
        被举报的消息进入 Stream `reports`，
        每条只需要**一位**审核员处理。**消费者组**负责把消息分发下去。ann 已经领走第一条（`>`
        表示“还没分发过的”）。现在请以 `bob` 的身份领一条。
    setup:
      - ":client A"
      - XADD reports 1-0 why spam
      - XADD reports 2-0 why abuse
      - XADD reports 3-0 why scam
    view: reports
    show:
      - {run: XGROUP CREATE reports mods 0, reply: OK}
      - run: XREADGROUP GROUP mods ann COUNT 1 STREAMS reports >
        reply: [[reports, [[1-0, [why, spam]]]]]
    exercise:
      goal:
        state:
          - {run: XPENDING reports mods - + 10 bob, reply: [{includes: [2-0]}]}
      solution: XREADGROUP GROUP mods bob COUNT 1 STREAMS reports >
      hints:
        - en: Use Ann's line, with another name. A consumer exists as soon as it reads.
          zh: 照着 ann 的那条命令，换个名字就行。消费者第一次读取时会自动创建。
        - en: Type `XREADGROUP GROUP mods bob COUNT 1 STREAMS reports >`.
          zh: 输入 `XREADGROUP GROUP mods bob COUNT 1 STREAMS reports >`。
      mistakes:
        - attempt: XREADGROUP GROUP mods bob STREAMS reports >
          when:
            state:
              - {run: XPENDING reports mods - + 10, reply: {length: 3}}
          say:
            en: Now every report has been dealt. `:retry`, and take just one, with `COUNT 1`.
            zh: 所有举报都被领走了。输入 `:retry`，用 `COUNT 1` 只领一条。
        - attempt: XREADGROUP GROUP mods bob COUNT 1 STREAMS reports 0
          when: {typed: "xreadgroup * 0"}
          say:
            en: "In a group, an ID rereads what Bob holds already: nothing. New work is `>`."
            zh: 在消费者组里写 ID，读的是 bob 手上已有的消息，而他还没有。领新消息要用 `>`。
      explain:
        en: >-
          Bob got 2-0, not 1-0: the group keeps one cursor for all of them. Both entries are now
          **pending**: handed out, but not known to be done.
        zh: >-
          bob 领到的是 2-0，不是 1-0：整个组共用一个游标。这两条消息现在都处于 **pending**（待确认）状态：
          已经发出去，但还不知道处理完没有。

  - say:
      en: "Bob has finished with his report. Tell the group so, with `XACK`: the stream, the group and the ID."
      zh: bob 处理完了他那条举报。请用 `XACK` 告诉消费者组，参数依次是 Stream、组名、ID。
    view: reports
    exercise:
      goal:
        state:
          - {run: XPENDING reports mods - + 10, reply: [{includes: [1-0]}]}
      solution: XACK reports mods 2-0
      hints:
        - en: The pane shows which entry is Bob's. His own name is not needed.
          zh: 面板上能看到哪条是 bob 的。命令里不用写他的名字。
        - en: Type `XACK reports mods 2-0`.
          zh: 输入 `XACK reports mods 2-0`。
      mistakes:
        - attempt: XACK reports bob 2-0
          when: {typed: "xack *bob*"}
          say:
            en: Name the group, `mods`, and not the consumer.
            zh: 要写组名 `mods`，不是消费者的名字。
        - attempt: XACK reports mods 1-0
          when: {typed: "xack reports mods 1*"}
          say:
            en: That was Ann's, and Redis took your word that it is done. `:retry`.
            zh: 那条是 ann 的，而 Redis 真的相信它处理完了。请输入 `:retry`。
      explain:
        en: >-
          It is no longer pending, yet it is still in the stream, where other groups can read it. Only
          trimming, as with `XADD ... MAXLEN`, or deleting keeps a stream from growing for ever.
        zh: >-
          它不再是 pending，但仍然留在 Stream 里，别的组还能读。要想不让 Stream 无限增长，得靠裁剪（比如
          `XADD ... MAXLEN`）或删除。

  - say:
      en: >-
        Ann's laptop died before she finished. Ten minutes pass, and Bob asks for new work with `>`. Which
        report does he get?
      zh: ann 还没处理完，电脑就死机了。十分钟后，bob 用 `>` 领新任务。他会领到哪一条？
    setup: [":time +10m"]
    view: reports
    choices:
      - text: {en: "1-0, which has timed out", zh: 1-0，它已经超时了}
        say:
          en: Redis has no timeout for this. It only notes how long an entry has been idle.
          zh: Redis 没有这样的超时机制，它只记录消息闲置了多久。
      - text: {en: "3-0, while 1-0 stays with Ann", zh: 3-0，而 1-0 还在 ann 名下}
        right: true
        say:
          en: >-
            Popped from a list, Ann's report would be lost. Here it is safe, but **nothing deals it
            again**: it stays pending until someone claims it.
          zh: >-
            如果是从列表里弹出的，ann 那条举报就丢了。在这里它不会丢，但也**不会自动重新投递**：
            没人来认领，它就一直是 pending。
    show:
      - run: XREADGROUP GROUP mods bob COUNT 1 STREAMS reports >
        reply: [[reports, [[3-0, [why, scam]]]]]

  - say:
      en: >-
        Bob has finished the report that he just got. Leave things so that Ann's forgotten report is
        **his**, and nothing else is pending. Two commands can move it; both have CLAIM in their names.
      zh: >-
        bob 已经处理完刚领到的那条。请把 ann 落下的举报转到**他**名下，除此之外不要留下别的 pending 消息。
        有两条命令能转交消息，名字里都带 CLAIM。
    view: reports
    challenge:
      goal:
        state:
          - {run: XPENDING reports mods - + 10, reply: [{includes: [1-0, bob]}]}
          - {run: XLEN reports, reply: 3}
      solution:
        - XAUTOCLAIM reports mods bob 300000 0
        - XACK reports mods 3-0
      hints:
        - en: >-
            `XAUTOCLAIM` takes the stream, the group, the new owner, an idle time in milliseconds, and an
            ID to start at.
          zh: "`XAUTOCLAIM` 的参数依次是 Stream、组名、接手的消费者、闲置毫秒数、起始 ID。"
        - en: >-
            `XAUTOCLAIM reports mods bob 300000 0` takes all that is idle for five minutes. Acknowledge
            3-0 too.
          zh: "`XAUTOCLAIM reports mods bob 300000 0` 认领所有闲置满五分钟的消息。别忘了确认 3-0。"
      mistakes:
        - attempt: XREADGROUP GROUP mods bob STREAMS reports >
          when: {typed: "xreadgroup * >"}
          say:
            en: "`>` gives only what was never dealt. Ann's report has to be claimed."
            zh: "`>` 只给从没分发过的消息。ann 那条得去认领。"
        - attempt: XACK reports mods 1-0
          when: {typed: "xack reports mods *1-0*"}
          say:
            en: That marks Ann's report as done, though nobody has handled it. `:retry`.
            zh: 这是把 ann 的举报标成了已处理，可它还没人处理呢。请输入 `:retry`。
        - attempt: XDEL reports 1-0
          when: {typed: "xdel *"}
          say:
            en: The report is gone unread, and its ID is **still** pending. `:retry`.
            zh: 举报没人看就被删了，而它的 ID **仍然**是 pending。请输入 `:retry`。
      explain:
        en: >-
          The pane counts a second delivery. Ann may have fined the spammer just before she crashed, and
          Bob will now do it again. Delivery is **at least once**, so the work must be safe to repeat.
        zh: >-
          面板上记下了第二次投递。ann 死机前也许已经扣过那个账号的分，bob 现在又要扣一次。
          这种投递是**至少一次**，所以处理逻辑必须幂等。

recap:
  - en: "`XADD` appends; `XRANGE` and `XREAD` read without removing. Trim the stream yourself."
    zh: "`XADD` 追加，`XRANGE` 和 `XREAD` 只读不删。Stream 要自己裁剪。"
  - en: Wait with `BLOCK` and `$` once, then go on from the last ID.
    zh: 第一次用 `BLOCK` 加 `$` 等待，之后从最后收到的 ID 接着读。
  - en: A group deals each entry to one consumer, and it is pending until `XACK`.
    zh: 消费者组把每条消息分给一个消费者，`XACK` 之前都是 pending。
  - en: A dead consumer's entries wait to be claimed, and may be handled twice.
    zh: 消费者挂掉后，它的消息要靠认领，而且可能被处理两次。
