format: 1
id: pubsub
title: {en: Live radio, zh: 发布与订阅}
summary:
  en: Channels, patterns, and what a late subscriber misses
  zh: 频道、模式，以及晚到的订阅者会错过什么

steps:
  - say:
      en: >-
        A goal is scored, and every web server must tell its viewers **now**. The scorer's desk should not
        need a list of the servers. You are one of them, client A: `SUBSCRIBE` to the channel
        `sport:football`.
      zh: >-
        进球了，每台 Web 服务器都得**马上**通知自己的观众，而记分台不该关心到底有哪些服务器。
        你是其中一台，客户端 A。请用 `SUBSCRIBE` 订阅频道 `sport:football`。
    pane: clients
    exercise:
      goal:
        state:
          - {run: PUBSUB NUMSUB sport:football, reply: [sport:football, 1]}
      solution: SUBSCRIBE sport:football
      hints:
        - en: A channel need not be created. Just name it.
          zh: 频道不用创建，直接写名字就行。
        - en: Type `SUBSCRIBE sport:football`.
          zh: 输入 `SUBSCRIBE sport:football`。
      mistakes:
        - attempt: SUBSCRIBE football
          when: {typed: "subscribe *"}
          say:
            en: Any name is accepted, so a wrong one just stays silent. Subscribe to `sport:football`.
            zh: 什么名字都能订阅，写错了只会一直收不到消息。请订阅 `sport:football`。
      explain:
        en: >-
          The reply confirms it, and counts your subscriptions. This connection now only listens: in the
          usual protocol, RESP2, even a `GET` is refused. So apps give subscribing a connection of its
          own.
        zh: >-
          返回值确认了订阅，并给出你的订阅数。这个连接从此只管收听：在常用的 RESP2 协议下，连 `GET`
          都会被拒绝。所以应用通常会为订阅单开一个连接。

  - say:
      en: >-
        You are now client B, the scorer's desk. `PUBLISH` takes a channel and a message. Send the score
        `1-0` to `sport:football`.
      zh: 现在你是客户端 B，记分台。`PUBLISH` 后面跟频道和消息。请把比分 `1-0` 发到 `sport:football`。
    setup: [":client B"]
    pane: clients
    exercise:
      goal:
        reply: {includes: [message, sport:football, 1-0]}
      solution: PUBLISH sport:football 1-0
      hints:
        - en: The prompt should start with B. If it does not, type `:client B`.
          zh: 提示符应该以 B 开头；如果不是，输入 `:client B`。
        - en: Type `PUBLISH sport:football 1-0`.
          zh: 输入 `PUBLISH sport:football 1-0`。
      mistakes:
        - attempt: PUBLISH football 1-0
          when: {typed: "publish *", reply: 0}
          say:
            en: The 0 means that nobody heard it. The pane shows which channel A is on.
            zh: 返回 0，说明没有人收到。看看面板，A 订阅的是哪个频道。
        - attempt: PUBLISH sport:football goal
          when: {typed: "publish sport:football *", reply: 1}
          say:
            en: A heard that, but it is waiting for the score. Send just `1-0`.
            zh: A 收到了，可它等的是比分。消息只写 `1-0`。
      explain:
        en: >-
          A received it without asking. B's reply, 1, is the number of subscribers that it was **sent**
          to. Whether they ever handle it, B will not learn.
        zh: A 没有发任何请求就收到了消息。B 得到的 1 是消息**发给了**几个订阅者；至于对方处理没有，B 无从得知。

  - say:
      en: Another server, C, starts up and subscribes just after the goal. What does it receive?
      zh: 另一台服务器 C 刚启动，在进球之后才订阅。它会收到什么？
    pane: clients
    choices:
      - text: {en: Only the confirmation, zh: 只有订阅确认}
        right: true
        say:
          en: >-
            This is live radio, with no recording. A message goes to those who are listening at that
            instant, and is then gone. C's viewers still think that it is 0-0.
          zh: 这是直播，没有回放。消息只发给那一刻正在收听的人，发完就没了。C 的观众还以为是 0-0 呢。
      - text: {en: The 1-0 that it missed, zh: 刚才错过的 1-0}
        say:
          en: For that, Redis would have to keep the message somewhere.
          zh: 那得 Redis 把消息存在某个地方才行。
    show:
      - ":client C"
      - {run: SUBSCRIBE sport:football, reply: [subscribe, sport:football, 1]}

  - say:
      en: Perhaps the message can be dug out of the database. What does `TYPE sport:football` answer?
      zh: 也许还能从数据库里把那条消息翻出来？`TYPE sport:football` 会返回什么？
    setup: [":client B"]
    pane: keys
    choices:
      - text: none
        right: true
        say:
          en: >-
            A channel is not a key. It is only a name that some clients listen to, so it has no TTL, is
            never saved, and is the same in all 16 databases.
          zh: >-
            频道不是键，只是一些客户端正在收听的一个名字。所以它没有 TTL，不会被持久化，也不分数据库，16
            个库里都是同一个。
      - text: channel
        say:
          en: Look at the list of keys in the pane.
          zh: 看看面板里的键列表。
      - text: list
        say:
          en: A list would hold the messages, and C could have read them.
          zh: 要是列表，消息就存下来了，C 也就读得到了。
    show:
      - {run: TYPE sport:football, reply: none}
      - {run: PUBSUB CHANNELS, reply: {includes: [sport:football]}}

  - say:
      en: >-
        You are client D, the news ticker, and want **every** sport, even those that are added next year.
        Subscribe to all channels that start with `sport:`.
      zh: >-
        现在你是客户端 D，负责滚动新闻，**所有**体育项目都要，连明年新增的也不例外。请订阅所有以 `sport:`
        开头的频道。
    setup: [":client D"]
    pane: clients
    exercise:
      goal:
        state:
          - {run: PUBLISH sport:curling x, reply: [pmessage, {contains: sport}, sport:curling, x]}
      solution: PSUBSCRIBE sport:*
      hints:
        - en: A relative of `SUBSCRIBE` takes **p**atterns, like those of `KEYS`.
          zh: "`SUBSCRIBE` 有个兄弟命令，接受和 `KEYS` 一样的模式（**p**attern）。"
        - en: Type `PSUBSCRIBE sport:*`.
          zh: 输入 `PSUBSCRIBE sport:*`。
      mistakes:
        - attempt: SUBSCRIBE sport:*
          say:
            en: That listens to one channel, whose name ends in a star. Patterns need `PSUBSCRIBE`.
            zh: 这订阅的是一个名字恰好带星号的频道。模式要用 `PSUBSCRIBE`。
        - attempt: "PSUBSCRIBE sport:"
          say:
            en: With no `*`, the pattern matches only itself.
            zh: 不带 `*` 的模式只能匹配它自己。
      explain:
        en: >-
          A pattern is tested when a message is published, so it covers channels that nobody has thought
          of yet. The price: each `PUBLISH` is tried against every pattern on the server.
        zh: >-
          模式是在消息发布时才去匹配的，所以还没出现的频道也能覆盖。代价是每次 `PUBLISH`
          都要和服务器上的所有模式比一遍。

  - say:
      en: >-
        Server A also subscribes to `sport:*`, and keeps its old subscription. C has unsubscribed. With A
        and D listening, what does the next football `PUBLISH` answer?
      zh: >-
        服务器 A 也订阅了 `sport:*`，原来的订阅没有退。C 已经退订。现在收听的是 A 和 D，下一条足球消息的
        `PUBLISH` 会返回几？
    setup: [":client C", UNSUBSCRIBE, ":client A", "PSUBSCRIBE sport:*", ":client B"]
    pane: clients
    choices:
      - text: "2"
        say:
          en: There are two clients. But how many subscriptions match?
          zh: 客户端是两个，可匹配上的订阅有几个？
      - text: "3"
        right: true
        say:
          en: >-
            Each matching **subscription** gets a copy, so A hears the goal twice: as a `message` and as a
            `pmessage`. Had the message been "add one goal", A would now show 3-0.
          zh: >-
            每个匹配的**订阅**各得一份，所以 A 听到了两遍：一条 `message`，一条 `pmessage`。
            如果消息的内容是“进球数加一”，A 现在显示的就是 3-0 了。
    show:
      - {run: PUBLISH sport:football 2-0, reply: 3}

  - say:
      en: "You are A again. Stop the double delivery: keep the pattern, and drop the plain subscription."
      zh: 你又回到了 A。请消除重复投递：保留模式订阅，退掉普通订阅。
    setup: [":client A"]
    pane: clients
    exercise:
      goal:
        state:
          - {run: PUBSUB NUMSUB sport:football, reply: [sport:football, 0]}
          - {run: PUBLISH sport:football x, reply: 2}
      solution: UNSUBSCRIBE sport:football
      hints:
        - en: Each way of subscribing has its own opposite, with UN in it.
          zh: 两种订阅各有自己的退订命令，名字里都带 UN。
        - en: Type `UNSUBSCRIBE sport:football`.
          zh: 输入 `UNSUBSCRIBE sport:football`。
      mistakes:
        - attempt: PUNSUBSCRIBE sport:*
          when: {typed: "punsubscribe*"}
          say:
            en: >-
              That is for patterns. Make sure that A still has `sport:*`, and use `UNSUBSCRIBE` for the
              channel.
            zh: 这是退订模式用的。先确认 A 还订着 `sport:*`，再用 `UNSUBSCRIBE` 退掉频道。
      explain:
        en: >-
          One copy each again. The 1 in the reply counts the subscriptions that A still has. At 0, it
          would be an ordinary client once more.
        zh: 又是每人一份了。返回值里的 1 是 A 剩下的订阅数；减到 0，它就变回普通客户端。

  - say:
      en: >-
        One web server freezes, but stays subscribed while messages pour in. What does Redis do, with its
        default settings?
      zh: 有台 Web 服务器卡死了，连接却没断，消息还在源源不断地发来。默认配置下，Redis 会怎么做？
    setup: [":client B"]
    pane: clients
    choices:
      - text: {en: It makes the publisher wait, zh: 让发布者等一等}
        say:
          en: "`PUBLISH` never waits for anyone. One slow listener would stall them all."
          zh: "`PUBLISH` 从不等人，否则一个慢的订阅者就会拖住所有人。"
      - text: {en: "It keeps them until the subscriber recovers", zh: 一直存着，等它恢复}
        say:
          en: For a while. But that buffer is Redis's own memory.
          zh: 只能存一阵子，那个缓冲区用的可是 Redis 自己的内存。
      - text: {en: "It buffers some, then disconnects it", zh: 先缓冲一些，然后断开它}
        right: true
        say:
          en: >-
            A real Redis hangs up when 32 MiB are waiting, or 8 MiB for a minute
            (`client-output-buffer-limit`). Those messages are lost. Delivery is **at most once**, so any
            subscriber must expect gaps.
          zh: >-
            积压达到 32 MiB，或连续一分钟超过 8 MiB，真实的 Redis
            就会断开连接（`client-output-buffer-limit`），积压的消息全部丢失。这种投递是**至多一次**，
            订阅者必须做好漏消息的准备。

  - say:
      en: >-
        It is 3-0. Announce that on `sport:football`, and see to it that a server which starts later can
        still learn the score from `GET score:football`. Take care over the order.
      zh: >-
        比分 3-0 了。请在 `sport:football` 上广播，同时保证之后才启动的服务器也能用 `GET score:football`
        查到比分。注意先后顺序。
    setup: [":client B", SET score:football 2-0]
    pane: clients
    challenge:
      goal:
        reply: {includes: [sport:football, 3-0]}
        state:
          - {run: GET score:football, reply: 3-0}
      solution: [SET score:football 3-0, PUBLISH sport:football 3-0]
      hints:
        - en: The key is for those who come late, and the message for those who are here.
          zh: 键是给晚到的人看的，消息是给在场的人听的。
        - en: "`SET` the score first, and `PUBLISH` it second."
          zh: 先 `SET` 比分，再 `PUBLISH`。
      mistakes:
        - attempt: PUBLISH sport:football 3-0
          when:
            typed: "publish *"
            state:
              - {run: GET score:football, reply: {not: 3-0}}
          say:
            en: >-
              A server that starts right now has missed that, and reads the old score. Store first, then
              publish.
            zh: 此刻启动的服务器既错过了广播，又读到旧比分。要先存，再发。
      explain:
        en: >-
          The key holds the truth, and the message only says that it changed. A newcomer does the reverse:
          it subscribes first and then reads, so nothing falls between. If **every** message matters, use
          a stream.
        zh: >-
          键里存的是事实，消息只是通知它变了。新来的服务器则反过来，先订阅、再读键，中间就不会有遗漏。
          如果**每一条**消息都不能丢，请用 Stream。

recap:
  - en: "`PUBLISH` reaches whoever is subscribed at that instant. Nothing is stored."
    zh: "`PUBLISH` 只发给那一刻的订阅者，什么都不保存。"
  - en: "`PSUBSCRIBE` takes patterns, and each matching subscription gets a copy."
    zh: "`PSUBSCRIBE` 按模式订阅，每个匹配的订阅各收到一份。"
  - en: A late, slow or disconnected subscriber misses messages. Keep the state in a key, or use a stream.
    zh: 晚到、太慢或断线的订阅者都会漏消息。把状态存进键里，或者改用 Stream。
