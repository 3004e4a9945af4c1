format: 1
id: delay-queue
title: {en: Do this later, zh: 延时队列}
summary:
  en: Jobs scored by due time, and two workers who race for one
  zh: 用到期时间当分数，再看两个 worker 争抢同一个任务

steps:
  - say:
      en: >-
        An order that is not paid within 60 seconds must be cancelled, and its goods put back on sale.
        Would a key with a TTL of 60 do the job?
      zh: 订单 60 秒内没付款，就要取消并释放库存。给它建一个 TTL 为 60 秒的键，能解决问题吗？
    setup: [SET order:1 unpaid EX 60]
    pane: ttl
    choices:
      - text: {en: "Yes, expiry is a timer", zh: 能，过期就是定时器}
        say:
          en: The key would vanish. But who would put the goods back?
          zh: 键是会消失，可谁来释放库存？
      - text: {en: "No, something has to run", zh: 不能，到时候得有人干活}
        right: true
        say:
          en: >-
            Expiry only deletes, and its notification is lost if nobody is listening. So keep the jobs in
            a sorted set, scored by **when they are due**. Real scores are Unix times; ours are short, to
            save you typing.
          zh: >-
            过期只会删除键，过期通知也是没人收听就丢了。所以把任务放进有序集合，用**到期时间**当分数。
            实际会用 Unix 时间戳，这里为了少打字，用较小的秒数。

  - say:
      en: >-
        Three orders wait in the queue `q`, and a fourth was held up on its way. `order:2` was placed at
        second 45, and has the usual 60 seconds to be paid. Add it.
      zh: >-
        队列 `q` 里已有三个订单，还有一个在路上耽搁了。`order:2` 是第 45 秒下的单，同样有 60 秒付款时间。
        请把它也放进去。
    setup: [DEL order:1]
    view: q as entries
    show:
      - {run: ZADD q 100 order:1 130 order:3 160 order:4, reply: 3}
    exercise:
      goal:
        state:
          - {run: ZSCORE q order:2, reply: 105}
      solution: ZADD q 105 order:2
      hints:
        - en: The score is the moment at which the job falls due.
          zh: 分数是任务到期的那个时刻。
        - en: 45 + 60 is 105, and the score goes before the member.
          zh: 45 + 60 = 105，分数写在成员前面。
      mistakes:
        - attempt: ZADD q 60 order:2
          say:
            en: "That is the delay. Scores do not count down, so store the moment: when it was placed, plus 60."
            zh: 这是延迟的时长。分数不会倒计时，要存的是时刻：下单时间加 60。
        - attempt: ZADD q 45 order:2
          say:
            en: That cancels it the moment it is placed. Add the 60 seconds.
            zh: 这样一下单就被取消了。要加上 60 秒。
      explain:
        en: >-
          It arrived last and stands second. A list keeps the order of arrival; this queue keeps the order
          of **deadlines**.
        zh: 它最后到，却排在第二。列表按到达的先后排队，这个队列按**到期**的先后排队。

  - say:
      en: >-
        A worker looks every two seconds for jobs whose score **equals** the time. It looks at 99, and
        again at 101. When is `order:1` cancelled?
      zh: >-
        worker 每两秒轮询一次，查找分数**等于**当前时间的任务。它在第 99 秒查了一次，第 101
        秒又查了一次。`order:1` 什么时候被取消？
    view: q as entries
    choices:
      - text: {en: Never, zh: 永远不会}
        right: true
        say:
          en: >-
            Nobody looked at second 100, and it will not come again. Looking more often is no cure: one
            pause or restart, and a job is stranded for good.
          zh: >-
            第 100 秒没人来查，而这一秒不会再来。查得更勤也没用：只要卡顿或重启一次，
            就会有任务永远留在队列里。
      - text: {en: "At 101, a second late", zh: 第 101 秒，晚了一秒}
        say:
          en: Does 100 equal 101?
          zh: 100 等于 101 吗？
    show:
      - {run: ZRANGE q 99 99 BYSCORE, reply: []}
      - {run: ZRANGE q 101 101 BYSCORE, reply: []}

  - say:
      en: >-
        It is still second 101. Ask the right question: fetch **every** job that is due by now, however
        long ago that was.
      zh: 现在还是第 101 秒。换个正确的问法：取出到现在为止已经到期的**所有**任务，不管已经到期多久。
    view: q as entries
    exercise:
      goal:
        typed: ["z*range* q -inf 101*", "z*range* q 0 101*", "z*range* q 101 -inf*", "z*range* q 101 0*"]
        reply: {one_of: [[order:1], [order:1, 100]]}
      solution: ZRANGE q -inf 101 BYSCORE
      hints:
        - en: Keep 101 as the upper end, and open the lower end all the way.
          zh: 上界还是 101，把下界放到最低。
        - en: The lowest score of all is written `-inf`.
          zh: 负无穷写作 `-inf`。
      mistakes:
        - attempt: ZRANGE q 0 101
          when: {reply: {includes: [order:4]}}
          say:
            en: "Some of those are not due yet. The range must end at 101, and count scores: `BYSCORE`."
            zh: 其中有些还没到期。区间要到 101 为止，并且按分数来取：加上 `BYSCORE`。
        - attempt: ZRANGE q 99 101 BYSCORE
          when: {reply: {includes: [order:1]}}
          say:
            en: That finds this one, but what if the worker had been down for an hour? Start at `-inf`.
            zh: 这次是找到了，可要是 worker 停了一个小时呢？要从 `-inf` 开始。
      explain:
        en: >-
          Now a late worker is only late. It catches up on all that it missed, oldest first. With a long
          backlog, add `LIMIT 0 10` and take a few at a time.
        zh: >-
          这样一来，worker 迟到了也只是迟到，错过的任务会按先后全部补上。积压很多时，加上 `LIMIT 0 10`
          分批取。

  - say:
      en: "Good news: `order:3` has been paid. Make sure that it is never cancelled."
      zh: 好消息：`order:3` 付款了。请确保它不会再被取消。
    view: q as entries
    exercise:
      goal:
        state:
          - {run: ZMSCORE q order:1 order:2 order:3 order:4, reply: [100, 105, nil, 160]}
      solution: ZREM q order:3
      hints:
        - en: The job must leave the queue. Sets have `SREM`.
          zh: 要把这个任务从队列里拿掉。普通集合用的是 `SREM`。
        - en: Type `ZREM q order:3`.
          zh: 输入 `ZREM q order:3`。
      mistakes:
        - attempt: DEL order:3
          say:
            en: "`order:3` is a member of `q`, not a key."
            zh: "`order:3` 是 `q` 的成员，不是键。"
        - attempt: ZADD q 0 order:3
          say:
            en: A score of 0 is long overdue, so it would be cancelled at once. Remove the member.
            zh: 分数为 0 意味着早就到期了，它会被立刻取消。要删掉这个成员。
      explain:
        en: >-
          A job is found by its name, so withdrawing it is one command, and so is postponing it with a new
          score. Notice the reply: **1** member removed. That number is about to matter.
        zh: >-
          任务可以按名字找到，所以撤销只要一条命令，改个分数就是延期。留意返回值：删除了 **1** 个成员。
          这个数马上就要派上用场。

  - say:
      en: >-
        The shop grows, and starts a second worker. Each reads the due jobs, runs them, and then removes
        them. Both look at second 101. Who cancels `order:1`?
      zh: >-
        生意好了，商店又启动了一个 worker。每个 worker 都是先读到期任务，再执行，最后删除。两个都在第 101
        秒轮询，谁会去取消 `order:1`？
    view: q as entries
    choices:
      - text:
          en: The first, since Redis runs one command at a time
          zh: 先到的那个，因为 Redis 一次只执行一条命令
        say:
          en: >-
            Each command is atomic. But read, run, remove is three steps, and a read leaves the job in
            the queue.
          zh: 单条命令是原子的，可“读、执行、删”是三步，而读取不会拿走任务。
      - text: {en: Both of them, zh: 两个都会}
        right: true
        say:
          en: >-
            Both see the job, both cancel the order, and its goods go back on sale **twice**. The shop
            will now sell something that it does not have.
          zh: 两个都看到了任务，都取消了订单，库存被释放了**两次**。接下来商店就要超卖了。
    show:
      - {run: ZRANGE q -inf 101 BYSCORE, reply: [order:1]}
      - ":client B"
      - {run: ZRANGE q -inf 101 BYSCORE, reply: [order:1]}

  - say:
      en: >-
        Rewind to the moment when both have read the job. You are worker B. Before you do any work,
        **claim** `order:1`, with a command that can succeed for only one of you.
      zh: >-
        倒回到两个 worker 都刚读到任务的那一刻。你是 worker B。动手干活之前，先**认领** `order:1`：
        用一条只可能有一方成功的命令。
    setup: [":client B"]
    view: q as entries
    exercise:
      goal:
        typed: "zrem *"
        reply: 1
        state:
          - {run: ZMSCORE q order:1 order:2, reply: [nil, 105]}
      solution: ZREM q order:1
      hints:
        - en: A member can be removed only once, and the reply says who did it.
          zh: 一个成员只能被删除一次，返回值会告诉你是不是你删的。
        - en: Type `ZREM q order:1`.
          zh: 输入 `ZREM q order:1`。
      mistakes:
        - attempt: ZPOPMIN q
          when: {typed: ["zpopmin *", "bzpopmin *"]}
          say:
            en: >-
              Had A been quicker, you would have popped `order:2`, which is not due. `:retry`, and name
              the job.
            zh: 要是 A 快了一步，你弹出的就是还没到期的 `order:2`。输入 `:retry`，指名要哪个任务。
        - attempt: SET lock:order:1 B NX
          when: {typed: ["set * nx*", "setnx *"]}
          say:
            en: A lock would work, but it is one more key to clean up. The queue itself can pick a winner.
            zh: 加锁也行，但又多了一个要清理的键。队列本身就能决出胜负。
      explain:
        en: >-
          You got 1, so the job is yours. The same three steps, in a new order: read, **remove**, and run
          only if the reply was 1.
        zh: 你得到了 1，任务归你。还是那三步，只是换了顺序：读取，**删除**，返回 1 才执行。

  - say:
      en: >-
        A tries the same a moment later, gets 0, and leaves the job alone. The pane runs both kinds of
        worker against each other. `!` marks where the first kind goes wrong, and `+` where the claim
        saves the second.
      zh: >-
        A 紧接着也来认领，得到 0，于是放弃这个任务。面板把两种写法各模拟了一遍：`!`
        是第一种出错的地方，`+` 是认领起作用的地方。
    show:
      - ":client A"
      - {run: ZREM q order:1, reply: 0}
      - run: ":sim delay-queue"
        prints: ["2 runs", "each job ran once"]

  - say:
      en: B won the claim, and crashes before it cancels anything. What becomes of `order:1`?
      zh: B 认领成功，还没来得及取消订单就崩溃了。`order:1` 会怎样？
    view: q as entries
    choices:
      - text: {en: It is lost, zh: 丢了}
        right: true
        say:
          en: >-
            We traded "maybe twice" for "maybe never". So a careful worker **moves** the job to a
            second sorted set, scored by when it should be finished, and removes it from there when
            done. A Lua script makes that move one step.
          zh: >-
            我们把“可能做两次”换成了“可能一次也不做”。稳妥的做法是认领时把任务**移到**另一个有序集合，
            分数是最晚完成时间，做完再从那里删掉。移动要用 Lua 脚本一步完成。
      - text: {en: A picks it up at its next look, zh: A 下次轮询时会接手}
        say:
          en: Look at the queue. What would A find?
          zh: 看看队列，A 还能查到它吗？

  - say:
      en: >-
        You are the rescuer, at second 140. `working` holds claimed jobs, each scored by its deadline.
        Put any that is overdue back into `q`, due at once. You might crash too, so the job must
        **always be in at least one set**.
      zh: >-
        现在是第 140 秒，你来负责兜底。`working` 里是已被认领的任务和它们的最晚完成时间。
        请把超时的任务放回 `q`，并让它立即到期。你自己也可能崩溃，所以**任何时刻，
        任务都至少要在其中一个集合里**。
    setup: [ZREM q order:2, ZADD working 131 order:1 150 order:2]
    view: working as entries
    challenge:
      goal:
        # The removal must not come before the add.
        typed: [zrem*, zpopmin *, zmpop *, exec, eval *]
        state:
          - {run: ZRANGE q -inf 140 BYSCORE, reply: [order:1]}
          - {run: ZRANGE working 0 -1, reply: [order:2]}
      solution: [ZRANGE working -inf 140 BYSCORE, ZADD q 140 order:1, ZREM working order:1]
      hints:
        - en: "`working` is a delay queue too. Which of its jobs is due by 140?"
          zh: "`working` 也是一个延时队列。到第 140 秒，里面哪个任务到期了？"
        - en: Add `order:1` to `q` with the score 140, and only then remove it from `working`.
          zh: 先把 `order:1` 以分数 140 加入 `q`，然后再从 `working` 里删除。
      mistakes:
        - attempt: ZREM working order:1
          when:
            state:
              - {run: ZSCORE q order:1, reply: nil}
              - {run: ZSCORE working order:1, reply: nil}
          say:
            en: "Crash now, and `order:1` is lost for good. `:retry`: add first, or wrap both steps in `MULTI`."
            zh: 这时候崩溃，`order:1` 就彻底丢了。输入 `:retry`：先加后删，或者把两步放进 `MULTI`。
        - attempt: [ZREM working order:1, ZADD q 140 order:1]
          when:
            typed: zadd q * order:1
            state:
              - {run: ZSCORE working order:1, reply: nil}
          say:
            en: The right result, but for a moment the job was in neither set. `:retry`, and add it first.
            zh: 结果是对的，但有那么一刻，两个集合里都没有它。输入 `:retry`，先加后删。
        - attempt: ZADD q 140 order:2
          when:
            state:
              - {run: ZSCORE q order:2, reply: {not: nil}}
          say:
            en: The worker on `order:2` has until 150. Take that job out of `q` again.
            zh: 处理 `order:2` 的 worker 到第 150 秒才算超时。请把它从 `q` 里拿掉。
      explain:
        en: >-
          Nothing is lost now. But a worker that was slow, and not dead, will finish a job that you have
          just handed out again. So "twice" is back, rarely, and cancelling must first check that the
          order is still open.
        zh: >-
          这下不会丢任务了。可如果那个 worker 只是慢、并没有死，
          它还会做完你刚刚重新派发的任务。“做两次”偶尔还是会发生，所以取消订单必须幂等：
          先检查订单是否仍未关闭。

recap:
  - en: Score each job by the moment at which it is due.
    zh: 用任务的到期时刻当分数。
  - en: Poll from `-inf` to now, never for now alone.
    zh: 轮询要查 `-inf` 到当前时间，不能只查当前这一刻。
  - en: Claim with `ZREM`, and run the job only if it answers 1.
    zh: 用 `ZREM` 认领，返回 1 才执行。
  - en: To survive a crash, track claimed jobs, and make them safe to repeat.
    zh: 要扛住崩溃，就得跟踪已认领的任务，并保证任务幂等。
