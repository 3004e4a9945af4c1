format: 1
id: lock
title: {en: "One lock, broken four ways", zh: 一把锁的四种坏法}
summary: {en: "SET NX PX, tokens, a watchdog and re-entry", zh: SET NX PX、令牌、看门狗与可重入}

steps:
  - say:
      en: >-
        Two servers, A and B, must never settle the same order at once, or it is paid twice. They
        share only Redis, so the lock will be a key: whoever creates `lock` may work. A has just done
        so. You are B. Try for it in the same way.
      zh: A、B 两台服务器绝不能同时结算同一笔订单，否则会重复付款。它们共用的只有 Redis，所以就拿一个键当锁：谁创建了 `lock`，谁就可以干活。A 刚刚创建了它。你是 B，用同样的办法抢一下。
    view: lock
    show:
      - {run: SETNX lock A, reply: 1}
      - ":client B"
    exercise:
      goal:
        key: lock
        typed: "set*nx*"
        reply: {one_of: [0, nil]}
      solution: SETNX lock B
      hints:
        - en: SETNX sets a key only if it does not exist.
          zh: SETNX 只在键不存在时才写入。
        - en: Type `SETNX lock B`.
          zh: 输入 `SETNX lock B`。
      mistakes:
        - attempt: SET lock B
          when: {typed: "set lock *", reply: OK}
          say:
            en: A plain SET walks straight in, and now you both think that you hold it. Use SETNX.
            zh: 普通的 SET 直接闯了进去，现在你们都以为锁是自己的。要用 SETNX。
      explain:
        en: >-
          Refused, so B must wait and try again. A's plan is to follow its SETNX with `EXPIRE lock 10`
          in case it dies, do the work, and then `DEL lock`. That plan has four holes.
        zh: 没抢到，B 只能稍后重试。A 的打算是：SETNX 之后执行 `EXPIRE lock 10`，以防自己挂掉；然后干活，最后 `DEL lock`。这个方案有四个漏洞。

  - say:
      en: "**Hole one.** A is killed after its SETNX, just before the EXPIRE. When does B get the lock?"
      zh: "**漏洞一。**A 执行完 SETNX，还没来得及 EXPIRE 就被杀掉了。B 什么时候能拿到锁？"
    choices:
      - text: {en: "At once, when A's connection closes", zh: 马上，A 的连接一断就行}
        say:
          en: A key does not belong to the connection that made it.
          zh: 键并不属于创建它的那个连接。
      - text: {en: After 10 seconds, zh: 10 秒之后}
        say:
          en: That was the plan, but Redis never heard about the 10 seconds.
          zh: 计划是这样，可 Redis 根本没收到这 10 秒。
      - text: {en: Never, zh: 永远拿不到}
        right: true
        say:
          en: >-
            The TTL is -1: the lock stays until a person deletes it. Any two commands have a gap
            between them. In the lower run, one command takes the lock and sets its TTL, and the same
            crash costs B only 10 seconds.
          zh: TTL 是 -1：除非有人手动删除，锁会一直在。两条命令之间总有空隙。下面那次运行用一条命令同时加锁和设 TTL，同样的崩溃只让 B 等了 10 秒。
    show:
      - {run: TTL lock, reply: -1}
      - run: ":sim lock-crash"
        prints: ["the lock's TTL is -1", "B gets the lock after 10 s"]

  - say:
      en: >-
        We have cleared the stuck lock, and you are A. Take `lock` with the value `A` for 10,000
        milliseconds, in a single command that fails if someone has it. SET has been able to do this since
        Redis 2.6.12.
      zh: 死锁已经清掉，现在你是 A。请只用一条命令加锁：键是 `lock`，值是 `A`，有效期 10000 毫秒，别人持锁时必须失败。从 Redis 2.6.12 起，SET 就能做到。
    setup: [DEL lock, ":client A"]
    view: lock
    exercise:
      goal:
        typed: "set *nx*"
        state:
          - {run: EXISTS lock, reply: 1}
          - {run: PTTL lock, reply: {between: [9000, 10000]}}
      solution: SET lock A NX PX 10000
      hints:
        - en: NX means "only if absent", and PX gives a TTL in milliseconds.
          zh: NX 表示“不存在才写”，PX 以毫秒为单位设置 TTL。
        - en: Type `SET lock A NX PX 10000`. If an earlier try left the key, `DEL lock` first.
          zh: 输入 `SET lock A NX PX 10000`。如果之前的尝试留下了这个键，先 `DEL lock`。
      mistakes:
        - attempt: SET lock A NX EX 10000
          when: {state: [{run: TTL lock, reply: {between: [11, 99999999]}}]}
          say:
            en: Too long. EX counts seconds, and PX milliseconds. `DEL lock`, and try again.
            zh: 太久了。EX 的单位是秒，PX 才是毫秒。先 `DEL lock` 再试。
        - attempt: SETNX lock A
          when: {state: [{run: TTL lock, reply: -1}]}
          say:
            en: Crash now, and it is stuck again. `DEL lock`, and put the TTL in the same command.
            zh: 这时崩溃，又是死锁。先 `DEL lock`，再把 TTL 写进同一条命令。
        - attempt: SET lock A PX 10000
          when: {typed: ["set lock ? px 10000", "set lock ? ex 10", "*setex *"]}
          say:
            en: Without NX you would overwrite another's lock. `DEL lock`, and add it.
            zh: 不加 NX 会覆盖别人的锁。先 `DEL lock`，再加上它。
      explain:
        en: Now the lock never exists without a deadline. But a deadline can also come too soon.
        zh: 现在锁从诞生起就带着期限。可是，期限也可能来得太早。

  - say:
      en: >-
        **Hole two.** Your work drags on for 15 seconds. At last it is done, and you have no idea what has
        happened meanwhile. Unlock as the plan says, with DEL.
      zh: "**漏洞二。**你的业务拖了 15 秒才做完，这期间发生了什么，你一无所知。请按原计划用 DEL 解锁。"
    view: lock
    show:
      - ":time +11s"
      - ":client B"
      - {run: SET lock B NX PX 10000, reply: OK}
      - ":time +4s"
      - ":client A"
    exercise:
      goal:
        state:
          - {run: EXISTS lock, reply: 0}
      solution: DEL lock
      hints:
        - en: Do as the plan says, even if you can see what is wrong with it.
          zh: 就算你已经看出问题，也先照计划做。
        - en: Type `DEL lock`.
          zh: 输入 `DEL lock`。
      mistakes:
        - attempt: DELEX lock IFEQ A
          when: {typed: "delex *"}
          say:
            en: You are a step ahead. See the damage first, with a plain DEL.
            zh: 你已经想到下一步了。先用普通的 DEL 看看后果。
      explain:
        en: >-
          DEL answered 1, and all looks well. But your lock expired at 10 seconds. The one that you
          deleted was **B's**. B works on unprotected, and C can walk in.
        zh: DEL 返回 1，看起来一切正常。可你的锁在第 10 秒就过期了，刚才删掉的是 **B 的锁**。B 还在毫无保护地干活，C 随时可以闯进来。

  - say:
      en: >-
        Rewind: B holds the lock again. Its value is a **token** that says whose it is; in real code,
        a random string. As A, unlock with one command that deletes the key only if it still holds
        `A`. Look at `:help delex`.
      zh: 倒回去：锁又在 B 手里。锁的值是一个**令牌**，表明它属于谁，实际代码里会用随机字符串。你是 A，请用一条命令解锁：只有值仍是 `A` 才删除。可以看看 `:help delex`。
    setup: [SET lock B PX 6000]
    view: lock
    exercise:
      goal:
        key: lock
        typed: ["delex lock ifeq a", "eval *"]
        reply: 0
        state:
          - {run: GET lock, reply: B}
      solution: DELEX lock IFEQ A
      hints:
        - en: DELEX deletes on a condition, and IFEQ compares the value.
          zh: DELEX 是带条件的删除，IFEQ 用来比较值。
        - en: Type `DELEX lock IFEQ A`.
          zh: 输入 `DELEX lock IFEQ A`。
      mistakes:
        - attempt: GET lock
          when: {typed: get lock}
          say:
            en: GET and then DEL is two commands again. The lock could change hands between them.
            zh: 先 GET 再 DEL 又成了两条命令，锁可能恰好在两者之间易主。
        - attempt: DELEX lock IFEQ B
          when: {state: [{run: EXISTS lock, reply: 0}]}
          say:
            en: B's lock is gone again. `:undo`, and compare with your own token.
            zh: B 的锁又被删了。输入 `:undo`，然后拿你自己的令牌去比较。
      explain:
        en: >-
          0 means "not yours", and B keeps its lock. DELEX came with Redis 8.4. Before that, the
          same compare-and-delete takes a short Lua script, which also runs as one step.
        zh: 返回 0 表示“不是你的”，B 的锁安然无恙。DELEX 是 Redis 8.4 新增的。更早的版本要用一小段 Lua 脚本来比较并删除，脚本同样是一步完成的。

  - say:
      en: Every client now takes the lock with SET NX PX, and releases it by its token. A's work still takes 15 seconds. Can two of them be at work at once?
      zh: 现在所有客户端都用 SET NX PX 加锁，凭令牌解锁。A 的业务仍然要 15 秒。还可能有两个客户端同时在干活吗？
    choices:
      - text: {en: "No: nobody can delete another's lock", zh: 不会，谁也删不了别人的锁}
        say:
          en: Nobody has to. What does the TTL do at 10 seconds?
          zh: 用不着谁来删。第 10 秒时，TTL 会做什么？
      - text: {en: "Yes: A and B", zh: 会，A 和 B}
        right: true
        say:
          en: >-
            **Hole three.** With DEL, one theft leads to the next. The token ends that, but see the
            overlap in the lower run: A's lock still expires under it, and A and B are both inside for 4.5
            seconds.
          zh: >-
            **漏洞三。**用 DEL 时，一次误删会引发下一次。令牌止住了误删，
            但看下面那次运行里重叠的部分：A 的锁照样中途过期，A 和 B 有 4.5 秒在同时干活。
    show:
      - run: ":sim lock-stolen"
        prints: ["locks deleted by others: 2", "two inside for 4.5 s"]

  - say:
      en: >-
        A longer TTL would make every crash cost longer. Better to keep it short, and have a
        **watchdog** thread renew it while the work goes on. You are A's watchdog, and some seconds
        have passed. Put the TTL back to 10,000 ms, but only if the lock still holds `A`.
      zh: 把 TTL 调长，每次崩溃就要等更久。更好的办法是让 TTL 保持较短，业务没做完时由**看门狗**线程不断续期。你是 A 的看门狗，已经过去几秒了。请把 TTL 续回 10000 毫秒，前提是锁的值仍然是 `A`。
    setup: [":reset", SET lock A PX 10000, ":time +3300ms"]
    pane: ttl
    exercise:
      goal:
        typed: ["set *ifeq*", "eval *"]
        state:
          - {run: GET lock, reply: A}
          - {run: PTTL lock, reply: {between: [9000, 10000]}}
      solution: SET lock A IFEQ A PX 10000
      hints:
        - en: SET takes IFEQ too, in the place of NX. Write the same value again, with a new TTL.
          zh: SET 也支持 IFEQ，写在 NX 的位置上。把同样的值再写一遍，带上新的 TTL。
        - en: Type `SET lock A IFEQ A PX 10000`.
          zh: 输入 `SET lock A IFEQ A PX 10000`。
      mistakes:
        - attempt: PEXPIRE lock 10000
          when: {typed: ["*expire *", "set *xx*"]}
          say:
            en: That renews whoever's lock is there. Had yours expired, you would be renewing B's, and never find out.
            zh: 这样不管锁是谁的都会续期。万一你的锁已经过期，续的就是 B 的锁，而你还蒙在鼓里。
        - attempt: SET lock A NX PX 10000
          when: {typed: "set *nx*"}
          say:
            en: NX refuses because the key exists, even though it is yours.
            zh: 键已存在，NX 就会拒绝，哪怕锁是你自己的。
        - attempt: SET lock A IFEQ A
          when: {state: [{run: TTL lock, reply: -1}]}
          say:
            en: A SET with no PX removes the TTL altogether.
            zh: 不带 PX 的 SET 会把 TTL 整个去掉。
      explain:
        en: OK means that the lock is still yours. A nil would mean that it is lost, and that the work must stop.
        zh: 返回 OK 说明锁还是你的；如果返回 nil，说明锁已经丢了，业务必须停下。

  - say:
      en: >-
        The watchdog renews at every third of the TTL, as Redisson's does. The overlap is gone: B and C
        wait for their turns. And if A crashes, its watchdog dies with it, so the lock still frees itself
        within 10 seconds. You can try that with `:sim lock-watchdog crash=5s`.
      zh: >-
        看门狗每过 TTL 的三分之一就续期一次，Redisson 也是这么做的。重叠消失了，B 和 C 依次等待。
        如果 A 崩溃，看门狗也跟着没了，锁仍会在 10 秒内自动释放。
        可以用 `:sim lock-watchdog crash=5s` 试试。
    show:
      - run: ":sim lock-watchdog"
        prints: ["watchdog: never two inside"]

  - say:
      en: A does not crash, but its whole process freezes for 12 seconds, as in a long garbage collection. Does the watchdog keep B out?
      zh: A 没有崩溃，只是整个进程卡住了 12 秒，比如一次很长的 GC。看门狗还能挡住 B 吗？
    setup: [":sim lock-watchdog"]
    choices:
      - text: {en: "Yes: it has a thread of its own", zh: 能，它有自己的线程}
        say:
          en: A thread in the same process, which stands still with all the others.
          zh: 那个线程在同一个进程里，会和其他线程一起停住。
      - text: {en: "No: it freezes too", zh: 不能，它也一起卡住了}
        right: true
        say:
          en: >-
            A wakes and works on, until its next renewal fails. No lock with a TTL can close this
            gap. Where twice would be a disaster, the database must check as well, with a unique key
            or a version number.
          zh: A 醒来后继续干活，直到下一次续期失败才发现。任何带 TTL 的锁都堵不上这个缺口。如果重复执行后果严重，数据库也必须把关，比如用唯一键或版本号。
    show:
      - run: ":sim lock-watchdog freeze=12s"
        prints: ["✗ watchdog: two inside"]

  - say:
      en: >-
        **Hole four.** A holds the lock, and calls a function that locks it too. NX refuses, and A waits
        for itself. A **re-entrant** lock is a hash from its owner to a count, and A's is at 1. Go in a
        second time: raise the field `A` of `lock` by one.
      zh: >-
        **漏洞四。**A 持有锁，
        又调用了一个也要加锁的函数。NX 拒绝了它，A 只好等它自己。**可重入**锁是一个哈希，
        记录持有者和加锁次数，A 现在是 1。请再进入一层：把 `lock` 的字段 `A` 加一。
    setup: [DEL lock]
    view: lock
    show:
      - {run: HSET lock A 1, reply: 1}
      - {run: PEXPIRE lock 10000, reply: 1}
    exercise:
      goal:
        state:
          - {run: HGETALL lock, reply: [A, 2]}
      solution: HINCRBY lock A 1
      hints:
        - en: A hash has its own command for adding to a field.
          zh: 哈希有专门给字段做加法的命令。
        - en: Type `HINCRBY lock A 1`.
          zh: 输入 `HINCRBY lock A 1`。
      mistakes:
        - attempt: SET lock A NX PX 10000
          when: {typed: "set*nx*"}
          say:
            en: Refused by your own lock. That is the very trap. Count instead.
            zh: 被自己的锁拒绝了，这正是那个陷阱。改用计数。
        - attempt: HINCRBY lock a 1
          when: {state: [{run: HLEN lock, reply: 2}]}
          say:
            en: Now the hash has two owners. `:undo`, and use the field `A`, in upper case.
            zh: 现在哈希里有两个持有者了。输入 `:undo`，字段要用大写的 `A`。
      explain:
        en: Each unlock takes one off, and only the one that reaches 0 deletes the key. So the inner function cannot release the outer one's lock.
        zh: 每解锁一次就减一，减到 0 才删除键。这样内层函数就不会把外层的锁释放掉。

  - say:
      en: >-
        Checking the owner, counting and setting the TTL are three commands, and you know what gaps
        do. So they go into a Lua function, which Redis runs as one step. Above, A is stuck until its
        own lock has expired. Below, `enter` counts up and `leave` counts down.
      zh: 检查持有者、计数、设置 TTL 是三条命令，而空隙的后果你已经见过了。所以要把它们放进 Lua 函数，让 Redis 一步执行完。上面的 A 一直卡到自己的锁过期；下面的 `enter` 加计数，`leave` 减计数。
    show:
      - run: ":sim lock-reentry"
        prints: ["A's own lock stops it", "FCALL enter 1 lock A 10000 → 2"]

  - say:
      en: >-
        You are a worker with the token `w7`, back from a long pause. You had locked `lock:1` and
        `lock:2`, but either may have passed to someone else. Release whatever is still yours, and
        nothing more. Then lock `lock:3` for 30 seconds.
      zh: 你是令牌为 `w7` 的 worker，刚从一次长时间停顿中恢复。你之前锁住了 `lock:1` 和 `lock:2`，但它们都可能已经易主。请只释放仍属于你的锁，然后给 `lock:3` 加锁 30 秒。
    setup: [":reset", "SET lock:1 k2 PX 24000", "SET lock:2 w7 PX 21000"]
    pane: ttl
    challenge:
      goal:
        typed: ["set lock:3 *nx*", "delex *", "eval *", exec]
        without: ["set lock:3 w7", "?set lock:3 w7", "setnx lock:3 w7", "*setex lock:3 *", "set lock:3 w7 [ep]x *[0-9]"]
        state:
          - {run: "MGET lock:1 lock:2 lock:3", reply: [k2, nil, w7]}
          - {run: "TTL lock:3", reply: {between: [25, 30]}}
          # A DEL is safe only in a script, or under WATCH.
          - run: INFO commandstats
            reply:
              one_of:
                - {contains: cmdstat_eval}
                - {contains: cmdstat_watch}
                - {not: {one_of: [{contains: "del:"}, {contains: "unlink:"}]}}
      solution: ["DELEX lock:1 IFEQ w7", "DELEX lock:2 IFEQ w7", "SET lock:3 w7 NX PX 30000"]
      hints:
        - en: You need not find out which is yours. Let Redis compare the token for each.
          zh: 不必先查哪把是你的，让 Redis 逐个比较令牌就行。
        - en: Use DELEX with `IFEQ w7` on both. Then SET the third to `w7`, with NX and a TTL.
          zh: 对两把锁都用 DELEX 加 `IFEQ w7`，再用带 NX 和 TTL 的 SET 把第三把设为 `w7`。
      mistakes:
        - attempt: "DEL lock:1 lock:2"
          when: {state: [{run: "GET lock:1", reply: {not: k2}}]}
          say:
            en: "`lock:1` had passed to another worker, who is now unprotected. Take that back with `:undo`."
            zh: "`lock:1` 已经属于另一个 worker，它现在失去了保护。用 `:undo` 撤销。"
        - attempt: "SETNX lock:3 w7"
          when: {state: [{run: "TTL lock:3", reply: -1}]}
          say:
            en: That is the first hole again. `:undo`, and take the lock and its TTL together.
            zh: 这又是第一个漏洞。输入 `:undo`，加锁和设 TTL 要一起完成。
        - attempt: "SET lock:3 w7 PX 30000"
          when: {typed: ["set lock:3 w7 ex 30", "set lock:3 w7 px 30000", "*setex lock:3 *"]}
          say:
            en: Without NX, that would have overwritten another worker's lock. `:undo`, and add it.
            zh: 不加 NX，别人持锁时就会被你覆盖。输入 `:undo`，把它加上。
        - attempt: "DEL lock:2"
          when: {typed: ["del *", "unlink *", "getdel *"], reply: {not: QUEUED}}
          say:
            en: A lock can change hands between a look and a DEL. `:undo`, and let Redis compare the token.
            zh: 从查看到 DEL 之间，锁就可能易主。输入 `:undo`，让 Redis 来比较令牌。
        - attempt: ["DEL lock:2", "SET lock:3 w7 NX PX 30000"]
          when:
            typed: ["set *", "delex *", "*expire *"]
            state:
              - {run: "MGET lock:1 lock:2 lock:3", reply: [k2, nil, w7]}
              - {run: "TTL lock:3", reply: {between: [25, 30]}}
          say:
            en: The keys are right, but only by luck. `:retry`, with no plain DEL, and with NX and the TTL in one SET.
            zh: 结果对了，但只是运气好。输入 `:retry` 重来：不要直接 DEL，NX 和 TTL 要写在同一条 SET 里。
      explain:
        en: >-
          One lock was no longer yours, and you left it alone. Every repair here had the same shape:
          a check and an action that must not be parted became one command.
        zh: 有一把锁已经不是你的，你也没有碰它。这一课的每个修复都是同一个思路：把不能分开的“检查”和“动作”合成一条命令。

recap:
  - en: "Lock with `SET lock token NX PX 10000`, never with SETNX and then EXPIRE."
    zh: 加锁用 `SET lock 令牌 NX PX 10000`，不要先 SETNX 再 EXPIRE。
  - en: "Unlock with `DELEX lock IFEQ token`, or a script before 8.4. Never with DEL."
    zh: 解锁用 `DELEX lock IFEQ 令牌`，8.4 之前用脚本；不要直接 DEL。
  - en: A watchdog renews the lock during long work. A count in a hash allows re-entry.
    zh: 业务耗时长，就让看门狗续期；需要可重入，就在哈希里计数。
  - en: A frozen client can outlast any TTL, so what must never happen twice needs a check in the database too.
    zh: 卡住的客户端可能拖过任何 TTL，所以绝不能重复的操作，数据库也要把关。
