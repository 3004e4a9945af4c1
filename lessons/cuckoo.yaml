format: 1
id: cuckoo
title: {en: A filter that can forget, zh: 布谷鸟过滤器}
summary: {en: "Fingerprints, kicks, and the one rule for deleting", zh: 指纹、踢出，以及删除时必须守住的规矩}

setup:
  - BF.ADD old:banned ann

steps:
  - say:
      en: >-
        A forum checks every post against a Bloom filter of banned users. Then ann's ban ends. Can you
        clear her bits?
      zh: 论坛用布隆过滤器保存封禁名单，每次发帖都查一遍。现在 ann 的封禁到期了。能把她的那几位清零吗？
    view: old:banned
    choices:
      - text: {en: "No, others may depend on them", zh: 不能，别人可能也在用}
        right: true
        say:
          en: >-
            Clearing a shared bit would unban someone else, so there is no `BF.DEL`. A **cuckoo filter**
            gives each item a seat of its own, and a seat can be emptied.
          zh: >-
            清掉一个共用的位，就等于把别人也解封了，所以根本没有
            `BF.DEL`。**布谷鸟过滤器**让每个元素有自己的座位，座位是可以腾出来的。
      - text: {en: "Yes, they are hers", zh: 能，那几位是她的}
        say:
          en: Only while she is alone. In a full filter, half of all the bits are on.
          zh: 只有她一个人时才是。过滤器装满以后，一半的位都亮着。

  - say:
      en: >-
        Here is a tiny one: four buckets, each with two seats, or **slots**. Its commands start with
        `CF.`, and mirror those of the Bloom filter. Ban `ann`.
      zh: >-
        这是一个迷你版：四个桶，每桶两个座位（**槽**）。它的命令以 `CF.` 开头，用法和布隆过滤器类似。
        请封禁 `ann`。
    view: banned
    show:
      - {run: CF.RESERVE banned 8, reply: OK}
    exercise:
      goal:
        state:
          - {run: CF.EXISTS banned ann, reply: 1}
      solution: CF.ADD banned ann
      hints:
        - en: A Bloom filter would take `BF.ADD`.
          zh: 布隆过滤器用的是 `BF.ADD`。
        - en: Type `CF.ADD banned ann`.
          zh: 输入 `CF.ADD banned ann`。
      mistakes:
        - attempt: BF.ADD banned ann
          say:
            en: That is the Bloom filter's command. This one starts with C.
            zh: 这是布隆过滤器的命令，这里要以 C 开头。
      explain:
        en: >-
          Her name became a one-byte **fingerprint**, `aa`. Her hash allows it just two buckets, 3 and 1,
          so a lookup need only search those two.
        zh: >-
          她的名字变成了一个字节的**指纹** `aa`。按她的哈希值，指纹只能放在 3 号或 1 号桶，
          所以查询时也只用看这两个桶。

  - say:
      en: >-
        Three more bans have filled buckets 1 and 3. Next comes leo, whose two buckets are also 3 and 1.
        What happens?
      zh: 又封了三个人，1 号桶和 3 号桶都坐满了。接下来是 leo，他的两个桶偏偏也是 3 号和 1 号。会发生什么？
    setup: [CF.INSERT banned ITEMS bob cat dee]
    view: banned
    choices:
      - text: {en: He takes any free seat, zh: 随便找个空位坐下}
        say:
          en: A lookup searches only his two buckets, and would never find him.
          zh: 查询只看他的两个桶，坐到别处就找不到了。
      - text: {en: He is refused, zh: 被拒绝}
        say:
          en: With half of the seats empty? Think of what a cuckoo chick does in a nest.
          zh: 还空着一半座位呢。想想“鸠占鹊巢”。
      - text: {en: He pushes someone else out, zh: 把别人挤出去}
        right: true
        say:
          en: >-
            Like a cuckoo chick, he **kicks** a resident out. That is ann's `aa`, which flies to its other
            bucket and kicks `e9`, which finds a free seat. Everyone is still in one of their own two
            buckets.
          zh: >-
            鸠占鹊巢，他把原住户**踢**了出去。被踢的是 ann 的 `aa`，它飞到自己的另一个桶，又踢走
            `e9`，`e9` 找到了空位。每个指纹仍然待在自己的两个桶之一。
    show:
      - {run: CF.ADD banned leo, reply: 1}

  - say:
      en: "Wait: the filter holds only `aa`, not the name ann. How did it know her other bucket?"
      zh: 等一下：过滤器里只有 `aa`，并没有 ann 这个名字。它怎么知道她的另一个桶是哪个？
    view: banned
    choices:
      - text: {en: It works it out from this bucket and the fingerprint, zh: 用当前的桶号和指纹算出来}
        right: true
        say:
          en: >-
            The other bucket is **this bucket XOR hash(fingerprint)**. XOR undoes itself, so the same
            formula leads from 3 to 1 and from 1 back to 3. Ann has moved, and is still found.
          zh: >-
            另一个桶 = **当前桶号 XOR hash(指纹)**。异或两次就会还原，所以同一个算式既能从 3 算到 1，
            也能从 1 算回 3。ann 搬了家，照样查得到。
      - text: {en: It stores that number beside the fingerprint, zh: 桶号和指纹存在一起}
        say:
          en: A seat is one byte, and the fingerprint fills it.
          zh: 一个座位只有一个字节，指纹已经占满了。
    show:
      - {run: CF.EXISTS banned ann, reply: 1}

  - say:
      en: "Now for what a Bloom filter could not do. The ban on `bob` is over: take him out."
      zh: 现在来做布隆过滤器做不到的事。`bob` 的封禁到期了，请把他移除。
    view: banned
    exercise:
      goal:
        state:
          - {run: CF.MEXISTS banned bob ann cat dee leo, reply: [0, 1, 1, 1, 1]}
      solution: CF.DEL banned bob
      hints:
        - en: The command is `CF.` and the usual word for deleting.
          zh: 命令是 `CF.` 加上表示删除的那个词。
        - en: Type `CF.DEL banned bob`.
          zh: 输入 `CF.DEL banned bob`。
      mistakes:
        - attempt: DEL banned bob
          when: {typed: "del banned*"}
          say:
            en: "That deleted the filter: an amnesty for all. `:retry` brings it back."
            zh: 这把整个过滤器都删了，等于大赦天下。输入 `:retry` 可以恢复。
        - attempt: CF.DEL banned c5
          say:
            en: Give the name. The filter works out the fingerprint.
            zh: 写名字就行，指纹由过滤器来算。
      explain:
        en: His fingerprint `c5` left its seat, and nobody else's was touched.
        zh: 他的指纹 `c5` 离开了座位，别人的一个也没动。

  - say:
      en: >-
        A new user, `u99`, complains that he cannot post. Nobody has ever banned him. Ask the filter about
        him, and read the pane closely.
      zh: 新用户 `u99` 投诉说发不了帖，可从来没人封过他。请在过滤器里查一下他，并仔细看看面板。
    view: banned
    exercise:
      goal:
        key: banned
        typed: ["cf.*exists *u99*", "cf.count *u99"]
        reply: {one_of: [1, {includes: [1]}]}
      solution: CF.EXISTS banned u99
      hints:
        - en: You saw ann looked up two steps ago.
          zh: 两步之前刚查过 ann。
        - en: Type `CF.EXISTS banned u99`.
          zh: 输入 `CF.EXISTS banned u99`。
      mistakes:
        - attempt: CF.ADD banned u99
          say:
            en: Now he really is banned. `:retry`, and only ask.
            zh: 这下他真被封了。输入 `:retry`，只查询就好。
      explain:
        en: >-
          His fingerprint is `aa` too, with the same two buckets. There are only 255 fingerprints, so some
          names are twins. As with Bloom, no is certain and yes is only **maybe**.
        zh: >-
          他的指纹也是 `aa`，连两个桶都一样。指纹一共只有 255 种，难免有人撞上。和布隆过滤器一样：
          说不存在是肯定的，说存在只是**可能**。

  - say:
      en: A kind moderator runs `CF.DEL banned u99`, though u99 was never added. What comes of it?
      zh: 好心的版主执行了 `CF.DEL banned u99`，尽管 u99 从没被加入过。结果会怎样？
    view: banned
    choices:
      - text: {en: Nothing; it answers 0, zh: 什么也不发生，返回 0}
        say:
          en: The filter cannot know that he was never added. It sees an `aa` in his bucket.
          zh: 过滤器不知道他没被加入过，它只看到他的桶里有个 `aa`。
      - text: {en: "u99 can post, and all is well", zh: u99 能发帖了，皆大欢喜}
        say:
          en: He can. But whose `aa` was that?
          zh: 他是能发帖了。可那个 `aa` 是谁的？
      - text: {en: Ann is unbanned, zh: ann 被解封了}
        right: true
        say:
          en: >-
            It deleted ann's fingerprint, and now says no for someone who **was** added. The one
            promise of a filter is broken. Delete only what was really added. Your database knows
            that; the filter does not.
          zh: >-
            删掉的是 ann 的指纹。现在，一个**确实加入过**的人被判为不存在，过滤器唯一的保证被打破了。
            只能删除确定加入过的元素，而这要问数据库，不能问过滤器。
    show:
      - {run: CF.DEL banned u99, reply: 1}
      - {run: CF.EXISTS banned ann, reply: 0}

  - say:
      en: >-
        The ban on `eve` has ended and she was deleted, yet she still cannot post. She is nobody's twin.
        See what was typed, and set her free.
      zh: >-
        `eve` 的封禁到期，也已经删除过了，可她还是发不了帖。她的指纹并没有和别人撞上。看看下面执行过什么，
        帮她解封。
    view: banned
    show:
      - {run: CF.ADD banned eve, reply: 1}
      - {run: CF.ADD banned eve, reply: 1}
      - {run: CF.DEL banned eve, reply: 1}
      - {run: CF.EXISTS banned eve, reply: 1}
    exercise:
      goal:
        state:
          - {run: CF.MEXISTS banned eve cat dee leo, reply: [0, 1, 1, 1]}
      solution: CF.DEL banned eve
      hints:
        - en: Two moderators banned her. `CF.COUNT banned eve` says how many copies remain.
          zh: 两位版主各封了她一次。`CF.COUNT banned eve` 能查出还剩几份。
        - en: Each `CF.DEL` removes one copy.
          zh: 每次 `CF.DEL` 只删一份。
      mistakes:
        - attempt: DEL banned
          when: {typed: "del banned*"}
          say:
            en: That frees everyone. `:retry`, and remove only her.
            zh: 这把所有人都放了。输入 `:retry`，只移除她一个。
      explain:
        en: >-
          Unlike in a set, each add takes another seat. It has to, or two twins would share one, and
          deleting either would free both. That is the risk in `CF.ADDNX`, which skips what seems to
          be there.
        zh: >-
          它不是集合：每添加一次就多占一个座位。也必须如此，否则指纹相同的两人共用一个座位，
          删一个就放走两个。`CF.ADDNX` 会跳过看似已存在的元素，风险正在于此。

  - say:
      en: >-
        This filter has all eight seats taken, and ida is banned too. She kicks, and her victim kicks, and
        so on. How does it end?
      zh: 这个过滤器的八个座位全满了，又要封禁 ida。她踢走一个，被踢的再踢下一个……最后怎么收场？
    setup:
      - CF.RESERVE full 8
      - CF.INSERT full ITEMS ann bob cat dee eve fay gus hal
      - CF.INFO full
    view: full
    choices:
      - text: {en: The last one kicked is dropped, zh: 最后被踢出的那个被丢掉}
        say:
          en: Then a banned user would get a no, and a filter must never allow that.
          zh: 那样被封的人就会查不到，过滤器绝不允许这种事。
      - text: {en: "It gives up, and adds a second table", zh: 放弃，再加一张表}
        right: true
        say:
          en: >-
            After 20 kicks it undoes them and adds a **layer**. Each layer is two more buckets to search,
            and more chances of a twin. So reserve with room to spare.
          zh: >-
            踢了 20 次还没有空位，它就全部撤销，另加一**层**。每多一层，查询就多看两个桶，
            撞指纹的机会也更多。所以创建时要留足余量。
    show:
      - {run: CF.ADD full ida, reply: 1}

  - say:
      en: >-
        A clean start: `bans` holds ann and cat. Three requests come in: ban `dee`, unban `cat`, and unban
        `u99`. The set `truth` is your database of bans. Leave both keys right.
      zh: >-
        重新开始：`bans` 里有 ann 和 cat。来了三个请求：封禁 `dee`，解封 `cat`，解封 `u99`。集合 `truth`
        相当于数据库里的封禁表。请处理完，让两个键都正确。
    setup:
      - CF.RESERVE bans 8
      - SADD truth ann cat
      - CF.INSERT bans ITEMS ann cat
    challenge:
      goal:
        state:
          - {run: SMEMBERS truth, reply: {any_order: [ann, dee]}}
          - {run: CF.MEXISTS bans ann cat dee, reply: [1, 0, 1]}
      solution: [SADD truth dee, CF.ADD bans dee, SREM truth u99, SREM truth cat, CF.DEL bans cat]
      hints:
        - en: Change `truth` first. Touch the filter only if the reply says that something changed.
          zh: 先改 `truth`。只有返回值表明确实有变化，才去动过滤器。
        - en: Add dee to both, and remove cat from both. For u99, `SREM` answers 0, so stop there.
          zh: 两边都加入 dee，两边都删除 cat。至于 u99，`SREM` 返回 0，到此为止。
      mistakes:
        - attempt: CF.DEL bans u99
          when:
            state:
              - {run: CF.EXISTS bans ann, reply: 0}
          say:
            en: Ann's fingerprint has gone. Was u99 ever in `truth`? `:retry`, or add her again.
            zh: ann 的指纹没了。u99 在 `truth` 里出现过吗？输入 `:retry`，或者把她加回去。
      explain:
        en: >-
          Nobody ever banned u99, so there is nothing to delete. The filter still says maybe for him;
          the forum then checks `truth`, and lets him post. A filter saves lookups, but its yes is
          never the last word.
        zh: >-
          u99 从没被封过，也就没什么可删的。过滤器对他仍然回答“可能”，论坛再查一下 `truth`，就会放行。
          过滤器能省掉很多查询，但它说“存在”时，还得由数据库说了算。

recap:
  - en: An item is a small fingerprint in one of two buckets. A newcomer may kick it to the other.
    zh: 元素以一小段指纹的形式存在两个桶之一，新来的可能把它踢到另一个桶。
  - en: "`CF.DEL` removes one copy. Delete only what you know was added."
    zh: "`CF.DEL` 每次删一份，而且只能删确定加入过的元素。"
  - en: Yes is still only maybe. If nothing is ever deleted, a Bloom filter is simpler.
    zh: 说存在仍然只是可能存在。如果从不删除，用布隆过滤器更省心。
