format: 1
id: shared-state
title: {en: "Two servers, one memory", zh: 两台服务器，一份状态}
summary:
  en: A login and a cached user that every app server can see
  zh: 让每台应用服务器都看得到登录状态和用户缓存
# In step 2 the goal is judged by a client of its own, so two connections mean no B.

steps:
  - say:
      en: >-
        Your site has grown to two app servers, and users keep being logged out: they sign in on A,
        and their next click lands on B, which has never heard of them. So A now keeps the login in
        Redis, under the random ID in the user's cookie.
      zh: >-
        网站扩容到了两台应用服务器，用户却开始频繁掉线：在 A 上登录，下一次点击落到 B，
        而 B 根本不认识他。于是 A 改为把登录状态存进 Redis，键名用的是用户 Cookie 里的随机 ID。
    view: session:9f2c
    show:
      - run: SET session:9f2c user:1 EX 1800
        reply: OK

  - say:
      en: >-
        The next click lands on B, with the cookie `9f2c`. Play that server: `:client B` opens a
        second connection. Then find out who is logged in.
      zh: >-
        下一次点击落到了 B，带着 Cookie `9f2c`。你来扮演这台服务器：`:client B` 会打开第二个连接。
        然后查一查登录的是谁。
    pane: clients
    exercise:
      goal:
        key: session:9f2c
        reply: "user:1"
        state:
          - {run: INFO clients, reply: {not: {contains: "connected_clients:2"}}}
      solution: [":client B", GET session:9f2c]
      hints:
        - en: "Two lines: one for the lab, with a colon, and one for Redis."
          zh: 需要两行：一行带冒号，给实验室；一行给 Redis。
        - en: Type `:client B`, and then `GET session:9f2c`.
          zh: 先输入 `:client B`，再输入 `GET session:9f2c`。
      mistakes:
        - attempt: GET session:9f2c
          when:
            reply: "user:1"
          say:
            en: That was A asking, and A knew already. Type `:client B` first.
            zh: 这是 A 在问，而 A 本来就知道。请先输入 `:client B`。
        - attempt: [":client B", GET 9f2c]
          when:
            typed: get *
            reply: nil
          say:
            en: "Both servers must build the very same key: `session:` and then the ID."
            zh: 两台服务器拼出的键必须完全一样：`session:` 加上 ID。
      explain:
        en: >-
          B knows the user, without a word to A. Keys belong to the Redis server, not to the
          connection that wrote them. You can now add or restart app servers, and nobody is logged
          out.
        zh: >-
          B 没和 A 说一句话，就认出了用户。键属于 Redis 服务器，而不属于写入它的那个连接。
          现在应用服务器可以随意增加或重启，用户不会掉线。

  - say:
      en: >-
        The session lasts 30 minutes. The user has been shopping for 29, and every click has done a
        GET of it. How long is left after one more?
      zh: >-
        会话的有效期是 30 分钟。用户已经逛了 29 分钟，每次点击都会 GET 一次会话。再点一次之后，
        还剩多久？
    setup: [":client B", ":time +29m", GET session:9f2c]
    pane: ttl
    choices:
      - text: {en: "30 minutes: it was just used", zh: 30 分钟：刚刚才用过}
        say:
          en: Web frameworks make it seem so, but only by asking for it on every request.
          zh: Web 框架给人这种印象，是因为它们每次请求都主动续了期。
      - text: {en: One minute, zh: 1 分钟}
        right: true
        say:
          en: >-
            Reading does not move a deadline. Your keenest customer is about to be logged out at the
            checkout.
          zh: 读取不会推迟过期时间。你最热情的顾客，马上就要在结账时掉线了。
    show:
      - run: GET session:9f2c
        reply: "user:1"
      - run: TTL session:9f2c
        reply: {between: [50, 60]}

  - say:
      en: >-
        A session should end 30 minutes after the **last** click. Handle this click properly: give
        `session:9f2c` its full 1800 seconds again. `GETEX` can read it at the same time.
      zh: >-
        会话应该在**最后一次**点击的 30 分钟后才结束。请正确处理这次点击：
        把 `session:9f2c` 的有效期重新设为 1800 秒。用 `GETEX` 还能顺便把它读出来。
    pane: ttl
    exercise:
      goal:
        state:
          - {run: TTL session:9f2c, reply: {between: [1790, 1800]}}
          - {run: GET session:9f2c, reply: "user:1"}
      solution: GETEX session:9f2c EX 1800
      hints:
        - en: GETEX is GET with the time options of SET.
          zh: GETEX 就是带上了 SET 那些时间选项的 GET。
        - en: Type `GETEX session:9f2c EX 1800`.
          zh: 输入 `GETEX session:9f2c EX 1800`。
      mistakes:
        - attempt: GETEX session:9f2c 1800
          when:
            reply: {contains: syntax error}
          say:
            en: "Say the unit: `EX` goes before the seconds."
            zh: 要说明单位：秒数前面加上 `EX`。
        - attempt: GETEX session:9f2c
          when:
            typed: getex session:9f2c
          say:
            en: With no option it is a plain GET. Add the new time.
            zh: 不带选项，它就是普通的 GET。请加上新的有效期。
      explain:
        en: >-
          The bar is full again: a **sliding** expiry. GETEX and EXPIRE both leave a missing key
          missing, so a late click cannot bring a finished session back, as a SET could.
        zh: >-
          进度条又满了，这叫**滑动过期**。键不存在时，GETEX 和 EXPIRE 都不会创建它，
          所以迟到的请求不会让已结束的会话复活，用 SET 续期就有这个风险。

  - say:
      en: >-
        Each page also needs the user's profile, which is slow to fetch from SQL. B found no copy in
        Redis, so it ran the query. Cache the result for everyone: store `{"name":"zhangch"}` under
        `user:1`, for 600 seconds.
      zh: >-
        每个页面还要用到用户资料，而查 SQL 很慢。B 在 Redis 里没找到，只好查了数据库。
        请把结果缓存起来给大家用：把 `{"name":"zhangch"}` 存到 `user:1`，有效期 600 秒。
    view: user:1
    show:
      - run: GET user:1
        reply: nil
    exercise:
      goal:
        state:
          - {run: GET user:1, reply: {one_of: ['{"name":"zhangch"}', '{"name": "zhangch"}']}}
          - {run: TTL user:1, reply: {between: [590, 600]}}
      solution: SET user:1 '{"name":"zhangch"}' EX 600
      hints:
        - en: The JSON has double quotes in it, so wrap it in single ones.
          zh: JSON 里有双引号，所以外面要用单引号包起来。
        - en: Type `SET user:1 '{"name":"zhangch"}' EX 600`.
          zh: 输入 `SET user:1 '{"name":"zhangch"}' EX 600`。
      mistakes:
        - attempt: SET user:1 {"name":"zhangch"} EX 600
          say:
            en: The command line took those quotes for its own. Put single quotes round the JSON.
            zh: 命令行把这些引号当成了自己的语法。请在 JSON 外面加上单引号。
        - attempt: SET user:1 '{"name":"zhangch"}'
          when:
            state:
              - {run: TTL user:1, reply: -1}
          say:
            en: A copy with no TTL can be wrong for ever. Give it 600 seconds.
            zh: 没有 TTL 的缓存，一旦出错就会永远错下去。请加上 600 秒。
      explain:
        en: >-
          To Redis this is 18 bytes, and nothing more. So all the servers must agree on the format:
          JSON that one writes is no use to another that expects a Java object.
        zh: >-
          在 Redis 眼里，这只是 18 个字节。所以各台服务器必须约定好格式：一台写的是 JSON，
          另一台却按 Java 对象去反序列化，就会出错。

  - say:
      en: >-
        On server A, the user changes his name to zhangchen. A updates the SQL database. His next page
        comes from B. Which name is on it?
      zh: >-
        用户在服务器 A 上把名字改成了 zhangchen，A 更新了数据库。下一个页面由 B 返回，
        上面显示的是哪个名字？
    view: user:1
    choices:
      - text: {en: "The old one, for up to ten minutes", zh: 旧名字，最长持续十分钟}
        right: true
        say:
          en: >-
            Redis knows nothing of your database. B finds a copy and trusts it, until the TTL runs
            out. Whoever changes the truth must deal with the copy.
          zh: >-
            Redis 对你的数据库一无所知。B 查到缓存就直接用，直到 TTL 到期。谁改了数据，
            谁就要负责处理缓存。
      - text: {en: "The new one, as the servers share Redis", zh: 新名字，因为两台服务器共用 Redis}
        say:
          en: They do, but what did A tell Redis?
          zh: 是共用，可 A 告诉过 Redis 吗？
      - text: {en: "The old one on B, though A would show the new", zh: B 显示旧的，而 A 会显示新的}
        say:
          en: That is what private caches do. With a shared one, both are wrong together.
          zh: 各用各的本地缓存才会这样。共用一份缓存时，两台会一起错。
    show:
      - run: GET user:1
        reply: {contains: zhangch}

  - say:
      en: You are A again, just after the update. See to it that no server shows the old name any more.
      zh: 你现在又是 A，刚刚更新完数据库。请确保不会再有服务器显示旧名字。
    setup: [":client A"]
    view: user:1
    exercise:
      goal:
        state:
          - {run: GET user:1, reply: {one_of: [nil, {contains: zhangchen}]}}
          - {run: EXISTS session:9f2c, reply: 1}
      solution: DEL user:1
      hints:
        - en: What does a server do when it finds no copy?
          zh: 服务器查不到缓存时，会怎么做？
        - en: It asks the database. So `DEL user:1` is enough.
          zh: 它会去查数据库。所以 `DEL user:1` 就够了。
      mistakes:
        - attempt: DEL session:9f2c
          when:
            state:
              - {run: EXISTS session:9f2c, reply: 0}
          say:
            en: That logged him out. Type `:retry`; the profile is under `user:1`.
            zh: 这把用户踢下线了。输入 `:retry`，资料缓存在 `user:1` 里。
      explain:
        en: >-
          One command reached every server. Deleting is usually safer than writing the new value: two
          writers could land in the wrong order, while the next reader simply fetches what the
          database has.
        zh: >-
          一条命令，对所有服务器生效。删除通常比写入新值更稳妥：两个写请求到达的顺序可能颠倒，
          而删掉之后，下一个读请求自然会去数据库取最新的。

  - say:
      en: >-
        A third server, C, joins, and users who land on it are asked to log in. Its `GET session:9f2c`
        answers (nil), while A's still works. What should you check first?
      zh: >-
        第三台服务器 C 上线了，落到它上面的用户都被要求重新登录。
        它执行 `GET session:9f2c` 得到 (nil)，而 A 却读得到。你应该先查什么？
    setup: [":client C", SELECT 1, GET session:9f2c]
    pane: clients
    choices:
      - text: {en: Whether the key has had time to reach C, zh: 这个键是不是还没同步到 C}
        say:
          en: Nothing is copied to app servers. Each GET asks the one Redis.
          zh: 数据不会同步到应用服务器，每次 GET 问的都是同一个 Redis。
      - text: {en: Whether A has locked the key, zh: A 是不是锁住了这个键}
        say:
          en: Reading locks nothing, and keys have no owner.
          zh: 读取不会加锁，键也没有主人。
      - text: {en: Which database C has selected, zh: C 选的是哪个数据库}
        right: true
        say:
          en: >-
            The pane gives it away: C is in db1. The selected database belongs to the **connection**.
            To share, servers need the same address, the same database number and the same key names.
          zh: >-
            面板上已经露馅了：C 在 db1。选中哪个库，是**连接**自己的状态。要共享数据，
            各台服务器的地址、库号和键名都必须一致。
    show:
      - run: GET session:9f2c
        reply: nil

  - say:
      en: >-
        User 1 has lost his laptop, and presses "log out everywhere". The pane lists four sessions.
        End all of his, on all three servers, and nobody else's.
      zh: >-
        1 号用户的笔记本丢了，他点了“退出所有设备”。面板上列着四个会话。
        请让他的会话在三台服务器上全部失效，但不要影响别人。
    setup:
      - ":client A"
      - SET session:41aa user:2 EX 1500
      - SET session:c7d0 user:1 EX 900
      - SET session:e5b8 user:12 EX 1200
    pane: ttl
    challenge:
      goal:
        state:
          - {run: EXISTS session:9f2c session:c7d0, reply: 0}
          - {run: EXISTS session:41aa session:e5b8, reply: 2}
      solution:
        - MGET session:41aa session:9f2c session:c7d0 session:e5b8
        - DEL session:9f2c session:c7d0
      hints:
        - en: The names do not say whose they are. Read the four values.
          zh: 从键名看不出会话是谁的，得把四个值都读出来。
        - en: "Two hold `user:1`: `session:9f2c` and `session:c7d0`. Delete those."
          zh: 值为 `user:1` 的有两个：`session:9f2c` 和 `session:c7d0`，删掉它们。
      mistakes:
        - attempt: DEL session:e5b8
          when:
            state:
              - {run: EXISTS session:41aa session:e5b8, reply: {between: [0, 1]}}
          say:
            en: You logged out somebody else. Type `:retry`, and read before you delete.
            zh: 你把别人踢下线了。输入 `:retry`，先看清楚再删。
        - attempt: DEL user:1
          when:
            typed: del user:1
          say:
            en: That is only his cached profile. The logins are the `session:` keys.
            zh: 那只是他的资料缓存。登录状态在 `session:` 开头的键里。
      explain:
        en: >-
          He is out everywhere, and no app server had to be told. But you had to read every session,
          since Redis cannot search by value. A real site also keeps a set of each user's session IDs.
        zh: >-
          他在所有地方都退出了，而且不用通知任何一台应用服务器。不过你不得不读遍所有会话，
          因为 Redis 不能按值查找。真实的网站会另外用一个集合，记下每个用户的会话 ID。

recap:
  - en: "Keys belong to the server: every client in the same database sees them."
    zh: 键属于服务器：同一个库里的所有客户端都看得到。
  - en: Reading does not renew a TTL. `GETEX` or `EXPIRE` makes a session slide.
    zh: 读取不会续期；用 `GETEX` 或 `EXPIRE` 实现会话的滑动过期。
  - en: Give a cached copy a TTL, and delete it when the original changes.
    zh: 缓存要设置 TTL，源数据变了就删掉它。
