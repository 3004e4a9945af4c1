format: 1
id: blocking-queue
title: {en: A queue that waits, zh: 阻塞队列}
summary:
  en: Workers that sleep until a job comes, and what a crash loses
  zh: 让消费者睡到任务到来，以及宕机会丢掉什么

steps:
  - say:
      en: >-
        A worker sends the emails that your site puts in the list `jobs`. Mostly there are none, so it
        asks, and asks, and asks. Asking often wastes both machines; asking seldom makes the mail
        late. It would rather be **told**.
      zh: >-
        网站把要发的邮件放进列表 `jobs`，由一个消费者取出来发送。大多数时候列表是空的，
        它只好一遍又一遍地问。问得勤，两边都白忙；问得少，邮件又会迟。
        最好是有任务时 Redis 来**通知**它。
    view: jobs
    show:
      - run: LPOP jobs
        reply: nil
      - run: LPOP jobs
        reply: nil
      - run: LPOP jobs
        reply: nil

  - say:
      en: >-
        `BLPOP` is a **blocking** LPOP. After the key comes a timeout in seconds, where 0 means for
        ever. You are the worker: wait on `jobs`, for as long as it takes.
      zh: >-
        `BLPOP` 是**阻塞**版的 LPOP。键的后面要写最多等几秒，0 表示一直等。你来当消费者：
        在 `jobs` 上等待，多久都等。
    pane: clients
    exercise:
      goal:
        typed: [blpop jobs 0, brpop jobs 0]
      solution: BLPOP jobs 0
      hints:
        - en: The command, the key, the timeout.
          zh: 依次是命令、键、超时时间。
        - en: Type `BLPOP jobs 0`.
          zh: 输入 `BLPOP jobs 0`。
      mistakes:
        - attempt: BLPOP jobs
          when:
            reply: {contains: wrong number}
          say:
            en: The timeout cannot be left out. For no limit, it is 0.
            zh: 超时时间不能省略，不限时就写 0。
        - attempt: BLPOP jobs 5
          when:
            typed: blpop jobs [1-9]*
          say:
            en: That would give up after a while. Press Ctrl-C, and wait with a timeout of 0.
            zh: 这样等一会儿就会放弃。按 Ctrl-C，再把超时时间写成 0。
      explain:
        en: >-
          No reply: that is the point. Your connection is **blocked**, and nothing more that it sends
          will run. Redis itself is not blocked: it has noted who waits for what, and goes on serving
          everyone else.
        zh: >-
          没有返回，要的就是这个效果。你的连接被**阻塞**了，再发命令也不会执行。但 Redis
          自己并没有阻塞：它记下了谁在等什么，然后继续为别的客户端服务。

  - say:
      en: >-
        Leave worker A waiting, and become the website, with `:client web`. Then add the job `mail:1`
        at the right end of `jobs`.
      zh: 让消费者 A 继续等着，输入 `:client web` 切换成网站。然后把任务 `mail:1` 从右端加入 `jobs`。
    pane: clients
    exercise:
      goal:
        reply: [jobs, "mail:1"]
      solution: [":client web", RPUSH jobs mail:1]
      hints:
        - en: "The producer does nothing special: an ordinary push."
          zh: 生产者不用做任何特别的事，普通的推入就行。
        - en: Type `:client web`, and then `RPUSH jobs mail:1`.
          zh: 先输入 `:client web`，再输入 `RPUSH jobs mail:1`。
      mistakes:
        - attempt: [":client web", RPUSH job mail:1]
          when:
            typed: ?push *
            reply: {between: [1, 100]}
          say:
            en: A needs to get `mail:1` from `jobs`, spelt just so. Type `:retry` to start again.
            zh: A 要从 `jobs` 收到 `mail:1`，拼写必须完全一致。输入 `:retry` 重来。
      explain:
        en: >-
          A woke at once, with the name of the list and the job. RPUSH answered 1, yet `LLEN jobs` is
          0: the job was handed over before any other command could run.
        zh: >-
          A 立刻醒了，拿到了列表名和任务。RPUSH 返回的是 1，可 `LLEN jobs` 却是 0：
          别的命令还没来得及执行，任务就已经交出去了。

  - say:
      en: >-
        You start a second worker. B begins to wait, and A, done with its email, waits again. One job
        is pushed. Who gets it?
      zh: 你又启动了一个消费者。B 先开始等待，A 发完邮件后也回来接着等。这时推入一个任务，谁会拿到它？
    setup: [":client B", BLPOP jobs 30, ":client A", BLPOP jobs 30, ":client web"]
    pane: clients
    choices:
      - text: {en: Both of them, zh: 两个都拿到}
        say:
          en: Then the email would go out twice. A pop removes the job, so only one can have it.
          zh: 那邮件就会发两遍了。弹出会把任务拿走，所以只有一个能得到。
      - text: {en: "A, which connected first", zh: A，因为它先连上}
        say:
          en: What counts is the line in the pane, and A left it when it was served.
          zh: 起作用的是面板上的排队顺序，而 A 上次拿到任务时就已经出队了。
      - text: {en: "B, which has waited longest", zh: B，因为它等得最久}
        right: true
        say:
          en: >-
            Waiters stand in line, and each job goes to exactly one of them. So to get through more
            mail, just start more workers: they share the load without knowing of each other.
          zh: >-
            等待者按先后排队，每个任务只交给其中一个。所以想处理得更快，多启动几个消费者就行，
            它们互不相识，也能分担任务。
    show:
      - run: RPUSH jobs mail:2
        reply: [jobs, "mail:2"]

  - say:
      en: >-
        A is still waiting, but this time it gave a timeout of 30 seconds, and no job is coming. Wait
        it out, or move the lab's clock on, and see what A is told.
      zh: >-
        A 还在等，不过这次它设了 30 秒的超时，而且不会再有任务来了。可以干等，也可以快进时钟，
        看看 A 会收到什么。
    pane: clients
    time: running
    exercise:
      goal:
        reply: nil
        state:
          - run: INFO clients
            reply: {contains: "blocked_clients:0"}
      solution: ":time +31s"
      hints:
        - en: "`:time` skips ahead by a length of time, with a plus sign and a unit."
          zh: "`:time` 后面写上加号、数字和单位，就能快进。"
        - en: Type `:time +31s`.
          zh: 输入 `:time +31s`。
      mistakes:
        - attempt: ":time +5s"
          when:
            typed: ":time +*"
          say:
            en: Not yet. The pane says how long A will go on waiting.
            zh: 还不够。面板上写着 A 还要等多久。
      explain:
        en: >-
          `(nil)`: no job, and no error. Real workers use a timeout, and loop. It lets them notice a
          dead connection, or a request to shut down.
        zh: >-
          收到的是 `(nil)`：没有任务，也不算出错。真实的消费者都会设置超时并循环等待，
          这样才有机会发现连接断了，或者响应停机的要求。

  - say:
      en: >-
        Three jobs have piled up, pushed with RPUSH. A new worker was written with `BRPOP jobs 0`.
        What does it get?
      zh: 三个任务用 RPUSH 推入后积压了下来。新来的消费者写的是 `BRPOP jobs 0`，它会拿到什么？
    setup: [":client A", DEL jobs, RPUSH jobs mail:3 mail:4 mail:5]
    view: jobs as structure
    choices:
      - text: {en: "mail:5, at once", zh: 立刻拿到 mail:5}
        right: true
        say:
          en: >-
            With jobs there, nothing blocks. But RPUSH with BRPOP is a **stack**: on a busy day,
            mail:3 might never be sent. For a queue, use opposite ends: RPUSH with BLPOP, or LPUSH
            with BRPOP.
          zh: >-
            列表里有任务，就不会阻塞。但 RPUSH 配 BRPOP 是**栈**：
            忙起来的时候，mail:3 可能永远轮不到。队列要用相反的两端：RPUSH 配 BLPOP，
            或者 LPUSH 配 BRPOP。
      - text: {en: "mail:3, at once", zh: 立刻拿到 mail:3}
        say:
          en: That is the oldest, at the left end. Which end does the R mean?
          zh: 那是最早的任务，在左端。R 指的是哪一端？
      - text: {en: "Nothing, until the next push", zh: 什么都没有，要等下一次推入}
        say:
          en: It blocks only when the list is empty.
          zh: 只有列表为空时它才会阻塞。
    show:
      - run: BRPOP jobs 0
        reply: [jobs, "mail:5"]

  - say:
      en: >-
        Password resets must not wait behind newsletters, so they go in a second list, `urgent`. BLPOP
        can take several keys. Write the one command that serves both lists, but `urgent` **first**.
      zh: >-
        重置密码的邮件不能排在营销邮件后面，
        所以它们放在另一个列表 `urgent` 里。BLPOP 可以同时接多个键。请写一条命令，两个列表都照顾到，
        但**优先**处理 `urgent`。
    setup: [DEL urgent, RPUSH urgent reset:7]
    pane: keys
    exercise:
      goal:
        typed: [blpop urgent jobs *, blmpop * urgent jobs left*]
        reply: {includes: [urgent]}
      solution: BLPOP urgent jobs 0
      hints:
        - en: The keys are tried from left to right. The timeout still comes last.
          zh: 多个键按从左到右的顺序检查，超时时间仍然写在最后。
        - en: Type `BLPOP urgent jobs 0`.
          zh: 输入 `BLPOP urgent jobs 0`。
      mistakes:
        - attempt: BLPOP jobs urgent 0
          when:
            reply: {includes: [jobs]}
          say:
            en: "A newsletter came first: Redis pops from the first list that is not empty."
            zh: 先拿到的是营销邮件：Redis 会从第一个非空的列表里弹出。
        - attempt: BRPOP urgent jobs 0
          when:
            typed: brpop urgent jobs *
          say:
            en: "The order of the keys is right, but the end is not: these lists are filled with RPUSH. Type `:retry`."
            zh: 键的顺序对了，方向却不对：这两个列表是用 RPUSH 推入的。输入 `:retry` 重来。
        - attempt: BLPOP urgent 0
          when:
            typed: blpop urgent [0-9]*
          say:
            en: That worker would never send ordinary mail. Type `:retry`, and name both lists.
            zh: 这样的消费者永远不会处理普通邮件。输入 `:retry`，把两个列表都写上。
      explain:
        en: >-
          That is a priority queue, and it is why the reply names the list. If both were empty, the
          worker would wait on both, and wake for either.
        zh: >-
          这就是一个优先级队列，返回值里带着列表名也正是为此。如果两个列表都是空的，消费者会同时等待，
          哪个有任务都能唤醒它。

  - say:
      en: >-
        Worker A pops mail:3, and its machine loses power before the email is sent. What becomes of
        the job?
      zh: 消费者 A 弹出了 mail:3，邮件还没发出去，机器就断电了。这个任务会怎样？
    setup: [DEL jobs, RPUSH jobs mail:3 mail:4 mail:6]
    view: jobs as structure
    choices:
      - text: {en: Redis puts it back when the connection drops, zh: 连接断开后，Redis 会把它放回去}
        say:
          en: Redis does not remember who popped what.
          zh: Redis 不记得谁弹出了什么。
      - text: {en: It is lost, zh: 丢了}
        right: true
        say:
          en: >-
            After the pop, the only copy was in the worker's memory. A list has no notion of "done",
            so nobody will ever know that this email was not sent.
          zh: >-
            弹出之后，唯一的一份就在消费者的内存里。列表没有“确认完成”的概念，
            所以谁也不会知道这封邮件没发出去。
      - text: {en: The next worker gets it too, zh: 下一个消费者也会拿到它}
        say:
          en: A pop removes it from the list, there and then.
          zh: 弹出的那一刻，它就已经不在列表里了。
    show:
      - run: BLPOP jobs 0
        reply: [jobs, "mail:3"]

  - say:
      en: >-
        The cure is to keep the job in Redis while you work. `BLMOVE source destination LEFT RIGHT
        timeout` pops from one list and pushes on another, in one step. Take the next job from `jobs`
        into a list called `working`.
      zh: >-
        解决办法是处理期间让任务仍然留在 Redis 里。`BLMOVE source destination LEFT RIGHT timeout` 从一个列表弹出，
        同时推入另一个列表，一步完成。请把 `jobs` 的下一个任务移到列表 `working` 里。
    setup: [DEL working]
    pane: keys
    exercise:
      goal:
        typed: "*move *"
        state:
          - {run: LRANGE working 0 -1, reply: ["mail:4"]}
          - {run: LRANGE jobs 0 -1, reply: ["mail:6"]}
      solution: BLMOVE jobs working LEFT RIGHT 0
      hints:
        - en: LEFT is the end to pop from, and RIGHT the end to push on.
          zh: LEFT 是从哪一端弹出，RIGHT 是从哪一端推入。
        - en: Type `BLMOVE jobs working LEFT RIGHT 0`.
          zh: 输入 `BLMOVE jobs working LEFT RIGHT 0`。
      mistakes:
        - attempt: BLMOVE jobs working LEFT RIGHT
          when:
            reply: {contains: wrong number}
          say:
            en: It needs two keys, two ends and, like every blocking command, a timeout.
            zh: 它需要两个键、两个方向，还有阻塞命令都要有的超时时间。
        - attempt: BLMOVE jobs working RIGHT LEFT 0
          when:
            state:
              - {run: LINDEX working 0, reply: "mail:6"}
          say:
            en: That took the newest job. Type `:retry`, and pop from the left.
            zh: 这取走的是最新的任务。输入 `:retry`，改从左端弹出。
        - attempt: BLPOP jobs 0
          when:
            typed: "*pop *"
          say:
            en: A crash right now would lose it. Type `:retry`, and move it in one step.
            zh: 如果此刻宕机，任务就丢了。输入 `:retry`，用一步完成移动。
      explain:
        en: >-
          The worker has the job, and so does Redis. When the email has gone, the worker signs it off
          with `LREM working 1 mail:4`. Whatever lingers in `working` was never finished.
        zh: >-
          消费者拿到了任务，Redis 里也还留着一份。邮件发出后，
          消费者用 `LREM working 1 mail:4` 确认完成。长时间留在 `working` 里的，就是没做完的任务。

  - say:
      en: >-
        That worker has crashed too, with mail:4 unsent. You are the supervisor. Get the job back into
        `jobs`, as the **next** to be served, with no moment at which a crash of yours could lose it.
      zh: >-
        这个消费者也宕机了，mail:4 还没发出去。你是监控程序：请把它放回 `jobs`，
        让它成为**下一个**被处理的任务，而且过程中即使你自己宕机，也不能丢任务。
    setup: [":client web"]
    view: jobs as structure
    challenge:
      goal:
        typed: ["*move *", "*rpoplpush *", exec, lrem *, del working, "?pop working*"]
        state:
          - {run: LRANGE jobs 0 -1, reply: ["mail:4", "mail:6"]}
          - {run: EXISTS working, reply: 0}
      solution: LMOVE working jobs LEFT LEFT
      hints:
        - en: Move it the other way. You need not wait, so the command needs no B and no timeout.
          zh: 反方向再移动一次。这次不用等待，所以命令不带 B，也不用写超时时间。
        - en: "Workers pop from the left, so push there: `LMOVE working jobs LEFT LEFT`."
          zh: 消费者从左端取，所以要推到左端：`LMOVE working jobs LEFT LEFT`。
      mistakes:
        - attempt: LMOVE working jobs LEFT RIGHT
          when:
            state:
              - {run: LINDEX jobs -1, reply: "mail:4"}
          say:
            en: Safe, but now it is last in line. Type `:retry`.
            zh: 任务没丢，但排到了队尾。输入 `:retry` 重来。
        - attempt: LPOP working
          when:
            state:
              - {run: EXISTS working, reply: 0}
              - {run: LPOS jobs mail:4, reply: nil}
          say:
            en: "Right now the job is in neither list: that is the moment. Type `:retry`."
            zh: 此刻任务不在任何一个列表里，危险的正是这一刻。输入 `:retry` 重来。
        - attempt: [LPOP working, LPUSH jobs mail:4]
          when:
            typed: lpush *
            state:
              - {run: EXISTS working, reply: 0}
          say:
            en: The right result, but between your two commands the job was nowhere. Type `:retry`.
            zh: 结果是对的，但在你的两条命令之间，任务哪里都不在。输入 `:retry` 重来。
      explain:
        en: >-
          No job is lost now. But if the worker had died just **after** sending, this email would go
          twice, so jobs must be safe to repeat. Streams, later in the course, do this bookkeeping for
          you.
        zh: >-
          现在任务不会丢了。但如果消费者是在发出邮件**之后**才宕机的，这封邮件就会发两次，
          所以任务必须是幂等的。后面要学的 Stream 会替你做这些记录。

recap:
  - en: "`BLPOP` blocks one client, not the server. A timeout of 0 waits for ever."
    zh: "`BLPOP` 阻塞的是客户端，不是服务器；超时为 0 表示一直等。"
  - en: "Each job goes to one worker: the one that has waited longest."
    zh: 每个任务只交给一个消费者，等得最久的先得。
  - en: Push and pop at opposite ends. Several keys are tried in order.
    zh: 推入和弹出要用相反的两端；多个键按顺序检查。
  - en: A popped job dies with its worker. `BLMOVE` keeps it until it is done.
    zh: 弹出的任务会随消费者宕机而丢失；`BLMOVE` 能把它保留到处理完成。
