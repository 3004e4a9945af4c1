format: 1
id: rate-limit
title: {en: Rate limits, zh: 限流}
summary:
  en: One SMS at a time; a fixed window, its flaw, and a sliding one
  zh: 短信防重发；固定窗口、它的漏洞，以及滑动窗口

steps:
  - say:
      en: >-
        Each login code that you text costs money, and Ann keeps pressing "Send". The rule: no new
        code while the last is valid. Store her code, 4821, under `sms:ann` for 300 seconds, but
        **only if there is none** already.
      zh: >-
        每发一条短信验证码都要花钱，而 Ann 还在不停地点“发送”。规则是：上一条还有效，就不再发新的。
        请把她的验证码 4821 存到 `sms:ann`，有效期 300 秒，但**仅当它还不存在时**才写入。
    pane: ttl
    exercise:
      goal:
        typed: set * nx*
        state:
          - {run: GET sms:ann, reply: 4821}
          - {run: TTL sms:ann, reply: {between: [290, 300]}}
      solution: SET sms:ann 4821 NX EX 300
      hints:
        - en: "One SET, with two options: a condition and a time."
          zh: 一条 SET，带两个选项：一个条件，一个时间。
        - en: Type `SET sms:ann 4821 NX EX 300`.
          zh: 输入 `SET sms:ann 4821 NX EX 300`。
      mistakes:
        - attempt: SET sms:ann 4821 NX
          when:
            state:
              - {run: TTL sms:ann, reply: -1}
          say:
            en: >-
              With no TTL she could never get another code. Type `:retry`, and use SET with both
              options.
            zh: 没有 TTL，她就再也收不到新的验证码了。输入 `:retry`，用 SET 同时带上两个选项。
        - attempt: SET sms:ann 4821 EX 300
          when:
            typed: [set sms:ann *, setex sms:ann *]
            reply: OK
          say:
            en: It needs both `NX` and `EX 300`, or each press would send again. Type `:retry`.
            zh: "`NX` 和 `EX 300` 缺一不可，否则每点一次都会重发。输入 `:retry` 重来。"
      explain:
        en: >-
          `OK` is your permission to send the text. Had you looked first and written afterwards, a
          double tap could pass the check twice. With NX, only one request can win.
        zh: >-
          拿到 `OK`，才可以发短信。如果是先查再写，连点两下就可能两次都通过检查；有了 NX，
          只有一个请求能成功。

  - say:
      en: >-
        Forty seconds later she presses again, and Redis refuses: no text is sent. A good page tells
        her **how long to wait**. Get that number of seconds.
      zh: >-
        四十秒后她又点了一次，Redis 拒绝了写入，短信不会发出。好的页面还会告诉她**要等多久**。
        请查出这个秒数。
    setup: [":time +40s"]
    pane: ttl
    show:
      - run: SET sms:ann 7305 NX EX 300
        reply: nil
    exercise:
      goal:
        key: sms:ann
        typed: [ttl *, pttl *]
      solution: TTL sms:ann
      hints:
        - en: She may try again when the key is gone.
          zh: 等这个键消失，她就可以再试了。
        - en: Type `TTL sms:ann`.
          zh: 输入 `TTL sms:ann`。
      mistakes:
        - attempt: GET sms:ann
          when:
            typed: get *
          say:
            en: That is her code, which the page had better not show. You want the time left.
            zh: 这是她的验证码，可不能显示在页面上。你要查的是剩余时间。
      explain:
        en: >-
          "Try again in 260 seconds." The refused SET changed neither the code nor its deadline. This
          is the simplest rate limit: one per period.
        zh: >-
          “请在 260 秒后重试。”被拒绝的 SET 既没有改验证码，也没有改过期时间。这就是最简单的限流：
          每个周期一次。

  - say:
      en: >-
        Your API allows **five a minute**. First try: each request does INCR and then `EXPIRE 60`, and
        is refused if the count is over 5. Bob calls just once every 50 seconds. What happens to him?
      zh: >-
        你的接口限制**每分钟五次**。第一版：每个请求先 INCR，再 `EXPIRE 60`，
        计数超过 5 就拒绝。Bob 每 50 秒才调用一次，他会怎样？
    setup: [DEL sms:ann rate:bob]
    pane: ttl
    choices:
      - text: {en: He is never refused, zh: 永远不会被拒绝}
        say:
          en: He should not be. But when does his counter get the chance to expire?
          zh: 按理说不该被拒绝。可他的计数器什么时候才有机会过期？
      - text: {en: He is refused from his sixth call on, zh: 从第六次起一直被拒绝}
        right: true
        say:
          en: >-
            Each EXPIRE pushes the deadline back, so the count never starts afresh. Here he is at 3
            after 100 seconds, with a full bar again. Only the **first** request of a window may set
            the deadline.
          zh: >-
            每次 EXPIRE 都把过期时间往后推，计数永远没有机会清零。你看，100 秒过去，他的计数到了 3，
            进度条又是满的。过期时间只能由窗口里的**第一个**请求来设置。
    show:
      - run: INCR rate:bob
        reply: 1
      - EXPIRE rate:bob 60
      - ":time +50s"
      - run: INCR rate:bob
        reply: 2
      - EXPIRE rate:bob 60
      - ":time +50s"
      - run: INCR rate:bob
        reply: 3
      - EXPIRE rate:bob 60

  - say:
      en: >-
        Ann's window opened 20 seconds ago, and we have just counted her second request. Now send the
        EXPIRE that **every** request can safely send: 60 seconds for `rate:ann`, but only if it has
        no deadline yet.
      zh: >-
        Ann 的窗口是 20 秒前开启的，我们刚给她的第二个请求计了数。
        现在请发出一条**每个**请求都能放心发的 EXPIRE：给 `rate:ann` 设置 60 秒，
        但仅当它还没有过期时间时才生效。
    setup: [DEL rate:bob, SET rate:ann 1 EX 60, ":time +20s"]
    pane: ttl
    show:
      - run: INCR rate:ann
        reply: 2
    exercise:
      goal:
        key: rate:ann
        typed: [expire * 60 nx, expire * 60 lt, pexpire * 60000 nx, increx * enx*]
        state:
          - {run: TTL rate:ann, reply: {between: [1, 40]}}
      solution: EXPIRE rate:ann 60 NX
      hints:
        - en: EXPIRE takes the same two letters as SET does for "only if there is none".
          zh: 表示“仅当没有时”的那两个字母，EXPIRE 和 SET 用的是一样的。
        - en: Type `EXPIRE rate:ann 60 NX`.
          zh: 输入 `EXPIRE rate:ann 60 NX`。
      mistakes:
        - attempt: EXPIRE rate:ann 60
          when:
            state:
              - {run: TTL rate:ann, reply: {between: [41, 60]}}
          say:
            en: "The bar filled up again: that is Bob's bug. Type `:retry`, and add a condition."
            zh: 进度条又满了，这正是 Bob 遇到的 bug。输入 `:retry`，加上条件。
      explain:
        en: >-
          It answered 0, and the 40 seconds stand. This is a **fixed window**. A crash between the
          INCR and the EXPIRE would leave no deadline, so send them as one transaction, or use the
          single command of Redis 8.8: `INCREX key EX 60 ENX`.
        zh: >-
          返回 0，剩余的 40 秒没有变。这就是**固定窗口**。程序若在 INCR 和 EXPIRE 之间崩溃，
          计数器就没有过期时间，所以要把两条放进一个事务，或者用 Redis 8.8 的二合一命令：`INCREX key
          EX 60 ENX`。

  - say:
      en: >-
        Be Ann, and keep calling until you are refused. Each request is one `INCR rate:ann`; the Up
        key recalls the last line.
      zh: >-
        现在你是 Ann，不停地调用，直到被拒绝为止。每个请求就是一次 `INCR rate:ann`，
        按上方向键可以调出上一行。
    view: rate:ann
    exercise:
      goal:
        state:
          - {run: GET rate:ann, reply: {between: [6, 1000000]}}
      solution: [INCR rate:ann, INCR rate:ann, INCR rate:ann, INCR rate:ann]
      hints:
        - en: Five are allowed. Which is the first count that is over the limit?
          zh: 允许五次。第一个超限的计数是几？
        - en: Repeat `INCR rate:ann` until it answers 6.
          zh: 重复 `INCR rate:ann`，直到它返回 6。
      mistakes:
        - attempt: GET rate:ann
          when:
            typed: get *
          say:
            en: >-
              Looking first is a race: ten requests at once could all see 4. Count first, then judge.
            zh: 先查再加会有竞态：同时到来的十个请求可能都看到 4。要先计数，再判断。
      explain:
        en: >-
          6 is over the limit, so your app answers "429 Too Many Requests". Redis refused nothing: it
          only counts, and the app decides. For callers who are not logged in, put the IP address in
          the key.
        zh: >-
          6 超过了上限，于是应用返回“429 Too Many Requests”。Redis 并没有拒绝什么，它只管计数，
          做决定的是应用。对于没有登录的调用方，可以把 IP 地址放进键名。

  - say:
      en: >-
        Eve has studied your limiter. She opens a window with one request, and waits 59 seconds. How
        many can she get through in the next **two seconds**?
      zh: >-
        Eve 研究过你的限流器。她先用一个请求开启窗口，然后等了 59 秒。在接下来的**两秒**里，
        她最多能通过多少个请求？
    setup: [DEL rate:ann, SET rate:eve 1 EX 60, ":time +59s"]
    pane: ttl
    choices:
      - text: {en: "Four: she has used one of five", zh: 四个：五次里已经用掉一次}
        say:
          en: Four in this window, yes. And how long has this window left?
          zh: 这个窗口里确实还剩四次。可这个窗口还剩多久？
      - text: {en: "Five: that is the limit", zh: 五个：上限就是五}
        say:
          en: It is the limit for one window. Her two seconds touch two.
          zh: 那是一个窗口的上限，而这两秒跨了两个窗口。
      - text: {en: Nine, zh: 九个}
        right: true
        say:
          en: >-
            Four at the end of one window, and five at the start of the next: no count went over 5. At
            its **edge**, a fixed window lets through nearly twice the limit, since it forgets
            everything at once. (A number before a command repeats it.)
          zh: >-
            上个窗口的末尾四个，下个窗口的开头五个，计数一次都没超过 5。固定窗口会一下子忘掉所有记录，
            所以在**窗口边界**上，能放过将近两倍的请求。（命令前的数字表示重复几次。）
    show:
      - run: 4 INCR rate:eve
        reply: 5
      - ":time +2s"
      - run: 5 INCR rate:eve
        reply: 5
      - run: EXPIRE rate:eve 60 NX
        reply: 1

  - say:
      en: >-
        A **sliding window** forgets one request at a time. It logs them in a **sorted set**, which
        orders names by a number, their **score**. Here that is the second at which Eve called. She
        calls again at 61: first remove what is 60 or more seconds old, with `ZREMRANGEBYSCORE`.
      zh: >-
        **滑动窗口**让请求一条一条地失效。它把请求记进**有序集合**：每个成员带一个**分数**，
        并按分数排序。面板上是 Eve 刚才的请求，分数就是第几秒。第 61 秒，她又来了。请先用
        `ZREMRANGEBYSCORE` 删掉已满 60 秒的记录。
    setup: [DEL rate:eve log:eve]
    view: log:eve as entries
    show:
      - run: ZADD log:eve 0 r1 59 r2 59 r3 59 r4 59 r5
        reply: 5
    exercise:
      goal:
        state:
          - {run: ZRANGE log:eve 0 -1, reply: [r2, r3, r4, r5]}
      solution: ZREMRANGEBYSCORE log:eve -inf 1
      hints:
        - en: It takes the key, and the lowest and highest score to remove. What is 61 - 60?
          zh: 它的参数是键，以及要删除的最低分和最高分。61 - 60 是多少？
        - en: Type `ZREMRANGEBYSCORE log:eve -inf 1`.
          zh: 输入 `ZREMRANGEBYSCORE log:eve -inf 1`。
      mistakes:
        - attempt: ZREMRANGEBYSCORE log:eve 0 60
          when:
            state:
              - {run: ZCARD log:eve, reply: {between: [0, 3]}}
          say:
            en: >-
              That forgot requests that are two seconds old. Type `:retry`, and remove up to now minus
              60.
            zh: 两秒前的请求也被删了。输入 `:retry`，只删到“当前时间减 60”为止。
      explain:
        en: >-
          Only r1 has left the window. `ZCARD` would now count four in the last minute, so this
          request is allowed, and is logged.
        zh: >-
          只有 r1 滑出了窗口。现在用 `ZCARD` 数一下，最近一分钟里有四个请求，所以这一个可以放行，
          并且记入集合。

  - say:
      en: >-
        We have logged it as r6. Eve sends four more in the same second, just as before. How many of
        them get through?
      zh: 我们把它记成了 r6。和上次一样，Eve 在同一秒里又发了四个请求。其中能通过几个？
    setup: [ZADD log:eve 61 r6]
    view: log:eve as entries
    choices:
      - text: {en: None, zh: 一个也不能}
        right: true
        say:
          en: >-
            There are five in the last 60 seconds, and there will be until second 119. **No** span of
            60 seconds can hold six. The price is an entry for each request, where the fixed window
            kept one number.
          zh: >-
            最近 60 秒里已经有五个了，
            而且要到第 119 秒才会减少。**任何**连续的 60 秒里都不会出现第六个。
            代价是每个请求都要存一条记录，而固定窗口只存一个数。
      - text: {en: "All four: a new minute has begun", zh: 四个都能：新的一分钟开始了}
        say:
          en: This window has no beginning. It is always the 60 seconds up to now.
          zh: 这个窗口没有起点，它永远是“到现在为止的 60 秒”。
    show:
      - run: ZCARD log:eve
        reply: 5

  - say:
      en: >-
        Here are both limiters, meeting the same burst at the edge of a window. Time runs to the
        right. The shaded marks are the requests that only the fixed window lets through. The Right
        key steps through the commands.
      zh: >-
        让两种限流器面对同一波发生在窗口边界的突发请求，对比着看。横轴是时间。带阴影的标记，
        是只有固定窗口才会放过的请求。按右方向键可以逐条查看命令。
    show:
      - run: ":sim rate-limit window=1m"
        prints: ["fixed: 9 pass within 60 s", "sliding: 5 pass within 60 s"]

  - say:
      en: >-
        A colleague finds names like r6 a bother, and uses the time as both score and name. Eve sends
        three requests in second 61. What does his ZCARD count?
      zh: >-
        同事嫌 r6 这样的名字麻烦，干脆让时间既当分数，又当成员名。Eve 在第 61 秒发来三个请求，他的
        ZCARD 会数出几个？
    setup: [DEL log:bad]
    view: log:bad as entries
    choices:
      - text: {en: Three, zh: 三个}
        say:
          en: Scores may repeat in a sorted set. Can the names, its members?
          zh: 有序集合里，分数可以重复。成员呢？
      - text: {en: One, zh: 一个}
        right: true
        say:
          en: >-
            Members are unique, so a whole burst counts as one request: the limiter fails just when it
            is needed. Milliseconds only make that rarer. Give each request an ID of its own.
          zh: >-
            成员是唯一的，一整波突发请求只算作一个，限流器恰好在最需要它的时候失灵了。
            换成毫秒也只是降低概率。每个请求都要有自己唯一的 ID。
    show:
      - 3 ZADD log:bad 61 61
      - run: ZCARD log:bad
        reply: 1

  - say:
      en: >-
        It is second 120, and Eve sends request `r7`. Be the sliding limiter from start to finish, on
        `log:eve`. And in case she never comes back, see that her log cleans itself away 60 seconds
        from now.
      zh: >-
        现在是第 120 秒，Eve 发来了请求 `r7`。请在 `log:eve` 上完整地执行一遍滑动窗口限流。另外，
        她可能再也不来了，所以要让这份记录在 60 秒后自动清除。
    setup: [DEL log:bad]
    view: log:eve as entries
    challenge:
      goal:
        state:
          - {run: ZRANGE log:eve 0 -1 WITHSCORES, reply: [r6, 61, r7, 120]}
          - {run: TTL log:eve, reply: {between: [55, 61]}}
      solution:
        - ZREMRANGEBYSCORE log:eve -inf 60
        - ZCARD log:eve
        - ZADD log:eve 120 r7
        - EXPIRE log:eve 60
      hints:
        - en: Forget, count, log if there is room, and set the deadline.
          zh: 四步：删旧记录，计数，有余量就记下，最后设置过期时间。
        - en: Remove scores up to 60. Then ZCARD, `ZADD log:eve 120 r7` and EXPIRE.
          zh: 先删掉分数不超过 60 的，再 ZCARD、`ZADD log:eve 120 r7`，最后 EXPIRE。
      mistakes:
        - attempt: ZADD log:eve 120 r7
          when:
            state:
              - {run: ZCARD log:eve, reply: 6}
          say:
            en: >-
              Six entries, and you have not checked the limit. Remove the ones that have left the
              window.
            zh: 已经有六条记录了，而你还没检查上限。先把滑出窗口的删掉。
        - attempt: ZREMRANGEBYSCORE log:eve -inf 120
          when:
            state:
              - {run: ZSCORE log:eve r6, reply: nil}
          say:
            en: r6 is only 59 seconds old, and still counts. Type `:retry`.
            zh: r6 才过去 59 秒，仍然要算数。输入 `:retry` 重来。
      explain:
        en: >-
          Here EXPIRE is right to renew, as the log matters until its newest entry is old. In
          production, put these four in one Lua script, so that two requests cannot both take the last
          place.
        zh: >-
          这里的 EXPIRE 就应该每次续期，因为要等最新的一条也过时，这份记录才没用。
          线上要把这四步写进一个 Lua 脚本，免得两个请求同时抢到最后一个名额。

recap:
  - en: "Once per period: `SET` with `NX` and `EX`. `TTL` says how long to wait."
    zh: 每周期一次：`SET` 加 `NX` 和 `EX`，用 `TTL` 告知还要等多久。
  - en: A fixed window is `INCR` and `EXPIRE NX`. Its edge lets nearly double through.
    zh: 固定窗口：`INCR` 加 `EXPIRE NX`，但边界处能放过将近两倍的请求。
  - en: "A sliding window is a sorted set of times: exact, at one entry per request."
    zh: 滑动窗口：用有序集合记录时间，精确，但每个请求占一条记录。
  - en: Check and count in one atomic step, or a burst will slip between them.
    zh: 检查和计数必须是一个原子操作，否则突发请求会从中间溜过去。
