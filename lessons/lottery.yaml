format: 1
id: lottery
title: {en: A prize draw, zh: 抽奖}
summary:
  en: Draw winners with SRANDMEMBER or SPOP, and prove who won
  zh: 用 SRANDMEMBER 或 SPOP 抽奖，事后还能对账

steps:
  - say:
      en: >-
        You run the prize draw at the office party, and everyone is watching. Users 1, 2, 3 and 4 have
        tapped "enter"; user 2, hopeful, tapped three times. Put them into the set `act:001`.
      zh: >-
        公司年会的抽奖程序归你管，全场都盯着大屏幕。用户 1、2、3、4 点了“参与抽奖”，其中 2 号求奖心切，
        连点了三次。请把他们加入集合 `act:001`。
    view: act:001
    exercise:
      goal:
        state:
          - {run: SMEMBERS act:001, reply: {any_order: [1, 2, 3, 4]}}
      solution: SADD act:001 1 2 2 2 3 4
      hints:
        - en: One `SADD` takes any number of members.
          zh: 一条 `SADD` 可以带任意多个成员。
        - en: Type `SADD act:001 1 2 2 2 3 4`.
          zh: 输入 `SADD act:001 1 2 2 2 3 4`。
      mistakes:
        - attempt: SADD act:001 1,2,3,4
          when: {typed: "sadd act:001 *,*"}
          say:
            en: Commas became part of a member. `DEL act:001`, and separate the users with spaces.
            zh: 逗号被当成了成员的一部分。先 `DEL act:001`，再用空格分隔各个用户。
      explain:
        en: Four tickets in the hat. However often user 2 taps, a set gives him one ticket.
        zh: 抽奖箱里有四张奖券。2 号不管点多少次，在集合里都只有一张。

  - say:
      en: "`SRANDMEMBER act:001 2` picks two members at random. How many are in the hat afterwards?"
      zh: "`SRANDMEMBER act:001 2` 会随机选出两个成员。抽完以后，箱子里还剩几个？"
    view: act:001
    choices:
      - text: {en: Four, zh: 四个}
        right: true
        say:
          en: >-
            `SRANDMEMBER` only reads. The two picks of **one** call are different people, but both tickets
            are still in the hat for the next call.
          zh: >-
            `SRANDMEMBER` 是只读的。**同一次**调用选出的两个人不会重复，但两张奖券都还留在箱子里，
            下一次照样参加。
      - text: {en: Two, zh: 两个}
        say:
          en: That is how a real hat works. This command only peeks.
          zh: 真的抽奖箱是这样，但这条命令只是看一眼。
    show:
      - {run: SRANDMEMBER act:001 2, reply: {length: 2}}
      - {run: SCARD act:001, reply: 4}

  - say:
      en: >-
        The host wants suspense, so your program draws three prizes with three separate `SRANDMEMBER`
        calls. How likely is it that someone wins twice?
      zh: 主持人想制造悬念，于是程序分三次调用 `SRANDMEMBER`，一次抽一个奖。有人重复中奖的概率有多大？
    view: act:001
    choices:
      - text: {en: It cannot happen, zh: 不可能发生}
        say:
          en: No call remembers the one before it.
          zh: 每次调用都不记得上一次抽到了谁。
      - text: {en: About one in ten, zh: 大约十分之一}
        say:
          en: The second draw alone repeats the first one time in four.
          zh: 光是第二次和第一次撞上，概率就有四分之一。
      - text: {en: More likely than not, zh: 超过一半}
        right: true
        say:
          en: >-
            Three different winners have a chance of 3/4 × 2/4, so a repeat has **62.5%**. Here are
            five draws: with only four people, someone must come up twice. (The 5 repeats the
            command.)
          zh: >-
            三个人各不相同的概率是 3/4 × 2/4，所以重复的概率高达 **62.5%**。下面连抽五次：
            一共才四个人，必然有人重复。（命令前的 5 表示重复五次。）
    show:
      - 5 SRANDMEMBER act:001

  - say:
      en: >-
        A winning ticket has to leave the hat. `SPOP` picks at random **and removes**, in one step. Draw
        one winner for the first prize.
      zh: 中了奖的奖券必须拿出箱子。`SPOP` 一步完成随机选取**和移除**。请抽出一名一等奖得主。
    view: act:001
    exercise:
      goal:
        typed: "spop *"
        state:
          - {run: SCARD act:001, reply: 3}
      solution: SPOP act:001
      hints:
        - en: With no count, `SPOP` takes one member.
          zh: 不带个数时，`SPOP` 只取一个成员。
        - en: Type `SPOP act:001`.
          zh: 输入 `SPOP act:001`。
      mistakes:
        - attempt: SRANDMEMBER act:001
          when: {typed: "srandmember *"}
          say:
            en: That ticket is still in the hat. Before you could `SREM` it, another server might draw it too.
            zh: 这张奖券还在箱子里。没等你 `SREM`，另一台服务器可能也抽到了它。
        - attempt: SPOP act:001 2
          when:
            state:
              - {run: SCARD act:001, reply: {between: [0, 2]}}
          say:
            en: "Too many have left: a number after the key is how many, not who. `:retry` refills the hat."
            zh: 拿走的太多了：键后面的数字是个数，不是用户编号。输入 `:retry` 可以恢复。
      explain:
        en: >-
          The pane shows who left. Picking and removing are one command, so even two servers that draw at
          the same moment cannot get the same person.
        zh: 面板上能看到谁被拿走了。选取和移除是同一条命令，所以就算两台服务器同时开奖，也抽不到同一个人。

  - say:
      en: Three people are left, and there are ten mugs to give away. What does `SPOP act:001 10` do?
      zh: 还剩三个人，纪念杯却有十个。`SPOP act:001 10` 会怎样？
    view: act:001
    choices:
      - text: {en: "It fails, and removes nobody", zh: 报错，谁也不移除}
        say:
          en: The count is a ceiling, not a demand.
          zh: 这个数是上限，不是非凑够不可。
      - text: {en: "It answers ten names, with repeats", zh: 返回十个名字，其中有重复}
        say:
          en: A ticket that has left the hat cannot be drawn again.
          zh: 已经拿出箱子的奖券，不可能再被抽到。
      - text: {en: "It answers three, and the key is gone", zh: 返回三个，键随之消失}
        right: true
        say:
          en: >-
            You get what there is, so count the reply. And Redis keeps no empty sets: the key went with
            its last member. If someone now says "I entered, and was left out", you have **no list** to
            check.
          zh: >-
            有多少给多少，所以要数一数返回了几个。另外，Redis 不保留空集合，最后一个成员一走，键就没了。
            这时要是有人说“我报了名却没被算上”，你**连名单都拿不出来**。
    show:
      - {run: SPOP act:001 10, reply: {length: 3}}
      - {run: EXISTS act:001, reply: 0}

  - say:
      en: >-
        Round two has eight entrants in `act:002`. This time keep the list, and draw from a duplicate.
        Make `pool:002` hold the same members.
      zh: 第二轮有八人报名，名单在 `act:002`。这回要留底，从副本里抽。请让 `pool:002` 拥有同样的成员。
    setup: [SADD act:002 1 2 3 4 5 6 7 8]
    pane: keys
    exercise:
      goal:
        state:
          - {run: SCARD act:002, reply: 8}
          - {run: SMEMBERS pool:002, reply: {same_as: SMEMBERS act:002}}
      solution: COPY act:002 pool:002
      hints:
        - en: One command duplicates a key of any type. It has the name that you would guess.
          zh: 有一条命令能复制任何类型的键，名字就是英文的“复制”。
        - en: Type `COPY`, the source, and then the destination.
          zh: 输入 `COPY`，先写源键，再写目标键。
      mistakes:
        - attempt: COPY pool:002 act:002
          say:
            en: The 0 means that nothing was copied. The source comes first.
            zh: 返回 0 表示什么也没复制。源键要写在前面。
        - attempt: RENAME act:002 pool:002
          say:
            en: That moved the list, and there is still only one. Now copy it back to `act:002`.
            zh: 这是改名，名单仍然只有一份。现在把它复制回 `act:002` 吧。
      explain:
        en: "Two keys, two jobs: `act:002` is the record and never changes, while `pool:002` is the hat."
        zh: 两个键各司其职：`act:002` 是底账，永远不动；`pool:002` 才是抽奖箱。

  - say:
      en: >-
        Disaster: your program popped two winners, and crashed before it showed them. Redis will not
        repeat the reply. But `SDIFF a b` lists what is in set a and not in set b. Who won?
      zh: >-
        出事了：程序刚弹出两名中奖者，还没显示就崩溃了，而 Redis 不会把结果再说一遍。好在 `SDIFF a b`
        能列出在集合 a 里、却不在 b 里的成员。到底谁中了奖？
    setup: [SPOP pool:002 2]
    exercise:
      goal:
        reply: {length: 2, same_as: SDIFF act:002 pool:002}
      solution: SDIFF act:002 pool:002
      hints:
        - en: The winners are on the record, but no longer in the hat.
          zh: 中奖者在底账上，却已经不在箱子里了。
        - en: Give `SDIFF` the record `act:002` first, and the hat `pool:002` second.
          zh: "`SDIFF` 后面先写底账 `act:002`，再写箱子 `pool:002`。"
      mistakes:
        - attempt: SDIFF pool:002 act:002
          say:
            en: "That asks who is in the hat without having entered: nobody. Swap the keys."
            zh: 这问的是谁没报名却在箱子里，当然没有。把两个键换一下。
        - attempt: SPOP pool:002 2
          when: {typed: "spop *"}
          say:
            en: That drew more winners, and the first two still want their prizes. `:retry` undoes it.
            zh: 这是又抽了一次，前两位的奖还没着落呢。输入 `:retry` 可以恢复。
      explain:
        en: >-
          The two who are only on the record are the winners. Because you kept the list, a lost reply
          cost nothing, and nobody had to draw again. `SDIFFSTORE result a b` would store such a
          difference under a key of its own.
        zh: >-
          只出现在底账里的那两位就是中奖者。因为留了底，结果丢了也不要紧，用不着重抽。
          如果想把差集存成一个新键，可以用 `SDIFFSTORE result a b`。

  - say:
      en: >-
        Six people won nothing, so each gets a random sticker. The set `stickers` has only three designs,
        and here repeats are welcome. Draw six with one command; `:help srandmember` may help.
      zh: >-
        六个人没中奖，每人送一张随机贴纸。集合 `stickers` 里只有三种图案，这次允许重复。
        请用一条命令抽出六张，可以看看 `:help srandmember`。
    setup: [SADD stickers cat fox owl]
    view: stickers
    exercise:
      goal:
        key: stickers
        reply: {length: 6}
      solution: SRANDMEMBER stickers -6
      hints:
        - en: A positive count promises different members. Try the other kind of count.
          zh: 个数为正时，成员保证不重复。试试另一种个数。
        - en: Type `SRANDMEMBER stickers -6`.
          zh: 输入 `SRANDMEMBER stickers -6`。
      mistakes:
        - attempt: SRANDMEMBER stickers 6
          say:
            en: A positive count never repeats, so it stopped at three. The sign of the count matters.
            zh: 个数为正就不会重复，所以只给了三张。个数的正负号是有讲究的。
        - attempt: SPOP stickers 6
          when: {typed: "spop *"}
          say:
            en: "`SPOP` uses members up, so it can never repeat one. `:retry` brings back any that went."
            zh: "`SPOP` 取一个少一个，不可能重复。被取走的可以用 `:retry` 恢复。"
      explain:
        en: >-
          A **negative** count puts each pick back before the next. You get exactly as many as you asked
          for, repeats and all.
        zh: 个数为**负**就是有放回抽样：每抽一次都放回去。要几个就一定给几个，其中可能有重复。

  - say:
      en: >-
        The grand draw: ten people are in `act:003`, but those in `staff` may not win. Put three
        random winners in the set `winners`, and keep the entry list whole.
      zh: >-
        压轴大奖：`act:003` 里有十个人，但 `staff` 里的工作人员不能中奖。请随机抽出三人，存入集合
        `winners`，报名名单要保持完整。
    setup: [SADD act:003 1 2 3 4 5 6 7 8 9 10, SADD staff 2 5 9, CONFIG RESETSTAT]
    challenge:
      goal:
        state:
          - {run: SCARD act:003, reply: 10}
          - {run: SCARD winners, reply: 3}
          - {run: SINTERCARD 2 winners act:003, reply: 3}
          - {run: SMISMEMBER winners 2 5 9, reply: [0, 0, 0]}
          - run: INFO commandstats
            reply: {one_of: [{contains: "cmdstat_spop:"}, {contains: "cmdstat_srandmember:"}]}
      solution:
        - SDIFFSTORE pool:003 act:003 staff
        - SPOP pool:003 3
        - SDIFFSTORE winners act:003 staff pool:003
      hints:
        - en: "First make a hat without the staff: `SDIFFSTORE pool:003 act:003 staff`."
          zh: 先做一个不含工作人员的箱子：`SDIFFSTORE pool:003 act:003 staff`。
        - en: Pop three from that hat, and `SADD` them to `winners`.
          zh: 从这个箱子里弹出三个人，再把他们 `SADD` 到 `winners`。
      mistakes:
        - attempt: SPOP act:003 3
          when: {typed: ["spop act:003*", "srem act:003*", "sdiffstore act:003 *"]}
          say:
            en: That changed the entry list itself. `:retry` restores it; then work on another key.
            zh: 这改动了报名名单本身。输入 `:retry` 恢复，然后换一个键来操作。
        - attempt: SADD winners 1 2 3
          when:
            state:
              - {run: SINTERCARD 2 winners staff, reply: {not: 0}}
          say:
            en: One of the staff is among the winners. `DEL winners`, and take the staff out before you draw.
            zh: 中奖名单里有工作人员。先 `DEL winners`，把他们排除以后再抽。
        - attempt: SADD winners 1 3 4
          when:
            typed: sadd winners *
            state:
              - run: INFO commandstats
                reply: {not: {one_of: [{contains: "cmdstat_spop:"}, {contains: "cmdstat_srandmember:"}]}}
          say:
            en: You chose them yourself, and everyone saw. `DEL winners`, and let Redis draw.
            zh: 这是你内定的，全场都看见了。先 `DEL winners`，让 Redis 来抽。
        - attempt: SDIFFSTORE winners act:003 staff
          say:
            en: Now all seven who may win are winners. Pop four of them, and three remain.
            zh: 现在有资格的七个人全成了中奖者。随机弹出四个，剩下的正好三个。
      explain:
        en: >-
          Filter first, draw second, and keep the record. One caution: Redis's random numbers are not
          cryptographic. They will do for mugs, but not for a lottery with real money.
        zh: >-
          先筛选，再抽取，并且留底。最后提醒一句：Redis 的随机数达不到密码学强度，抽纪念杯没问题，
          涉及真金白银的彩票就不行了。

recap:
  - en: "`SRANDMEMBER` only looks, so separate calls can pick the same member."
    zh: "`SRANDMEMBER` 只看不拿，多次调用可能选中同一个成员。"
  - en: A positive count gives different members; a negative one allows repeats.
    zh: 个数为正，成员互不相同；个数为负，允许重复。
  - en: "`SPOP` picks and removes in one step, so nobody wins twice."
    zh: "`SPOP` 一步完成选取和移除，不会有人重复中奖。"
  - en: "`SPOP` destroys the list as it goes. Draw from a copy."
    zh: "`SPOP` 会把名单越抽越少，所以要从副本里抽。"
