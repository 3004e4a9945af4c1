format: 1
id: bloom
title: {en: "Certainly not, or maybe", zh: 布隆过滤器}
summary:
  en: Build a Bloom filter by hand, fool it, then size a real one
  zh: 手搭一个布隆过滤器，骗过它，再算好真实的容量

steps:
  - say:
      en: >-
        Requests keep asking for users who do not exist, and each costs a database query. A **Bloom
        filter** turns them away in a few bits. Build a toy one: each digit of a user's ID is a hash, and
        sets one bit. Here is user 27.
      zh: >-
        总有请求来查不存在的用户，每次都白白查一遍数据库。**布隆过滤器**只
        用很少的位就能把它们挡在门外。先手搭一个玩具版：把用户 ID
        里的每个数字当作一个哈希值，点亮对应的那一位。这是用户 27。
    view: user_bloom_filter as bits
    show:
      - {run: SETBIT user_bloom_filter 2 1, reply: 0}
      - {run: SETBIT user_bloom_filter 7 1, reply: 0}

  - say:
      en: User 45 signs up. Add her to `user_bloom_filter` in the same way. Tab completes the key.
      zh: 用户 45 注册了。请用同样的办法把她加入 `user_bloom_filter`。按 Tab 可以补全键名。
    view: user_bloom_filter as bits
    exercise:
      goal:
        state:
          - {run: BITFIELD_RO user_bloom_filter GET u8 0, reply: [45]}
      solution: [SETBIT user_bloom_filter 4 1, SETBIT user_bloom_filter 5 1]
      hints:
        - en: Two digits are two hashes, so two bits.
          zh: 两个数字就是两个哈希值，要点亮两位。
        - en: Set bit 4 to 1, and then bit 5.
          zh: 先把第 4 位设为 1，再设第 5 位。
      mistakes:
        - attempt: SETBIT user_bloom_filter 45 1
          say:
            en: That is a plain bitmap, with a bit for every possible ID. `:retry`, and use each digit.
            zh: 这是普通位图的用法，每个可能的 ID 都要占一位。输入 `:retry`，把 4 和 5 分开用。
      explain:
        en: >-
          To look a user up, test the same bits. If **any** is 0, that user was never added, and the
          database can be left in peace.
        zh: 查询时就检查同样的那几位。只要**有一位**是 0，这个用户就肯定没加过，不必去打扰数据库。

  - say:
      en: Only 27 and 45 exist. Which of these strangers gets past the filter?
      zh: 真实存在的只有 27 和 45。下面哪个不存在的用户能混过过滤器？
    view: user_bloom_filter as bits
    choices:
      - text: "38"
        say:
          en: Bit 3 is 0, so 38 is stopped at once.
          zh: 第 3 位是 0，38 马上就被拦下了。
      - text: "47"
        right: true
        say:
          en: >-
            Bit 4 came from 45 and bit 7 from 27: **any mix** of users can supply a stranger's bits. That
            is a **false positive**. Nor can you remove anyone, since a bit may be another's too.
          zh: >-
            第 4 位是 45 点亮的，第 7 位是 27 点亮的：**任意几个**用户都可能凑齐别人的位，这就是**误判**。
            也正因为位是共用的，你没法删除任何人。
      - text: "26"
        say:
          en: Bit 2 is on, but bit 6 is not, and one 0 is enough.
          zh: 第 2 位亮着，第 6 位却没亮，有一个 0 就够了。
    show:
      - {run: GETBIT user_bloom_filter 4, reply: 1}
      - {run: GETBIT user_bloom_filter 7, reply: 1}

  - say:
      en: >-
        A colleague skips the digits, and uses a name's whole 32-bit hash as the offset. The first
        user hashes to 1,999,999,999. How much memory does she take?
      zh: >-
        同事嫌麻烦，直接拿名字的 32 位哈希值当偏移量。第一个用户的哈希值是 1,999,999,999。
        存她一个人要多少内存？
    choices:
      - text: 250 MB
        right: true
        say:
          en: >-
            Two billion bits for one user. And with a single hash, one collision is a false positive.
            A proper filter works out its size from the items expected, and takes **several** hashes
            modulo that size.
          zh: >-
            为一个用户分配了二十亿位；而且只有一个哈希，撞一次就是误判。
            正规的过滤器会按预计的元素数量算出位数，再把**多个**哈希值取模映射进去。
      - text: {en: One bit, zh: 一位}
        say:
          en: A bitmap holds every bit before its last one.
          zh: 位图里，最后一位之前的每一位都得存着。

  - say:
      en: >-
        Redis 8's Bloom module does that for you. `seen` is reserved for 10 items, at an error rate of
        10%, and holds nine names. Add `jon` with `BF.ADD`, and watch which bits he takes.
      zh: >-
        Redis 8 的布隆模块会替你算好这些。`seen` 按 10 个元素、10% 的误判率创建，里面已有九个名字。请用
        `BF.ADD` 加入 `jon`，看看他占了哪几位。
    setup:
      - BF.RESERVE seen 0.1 10 NONSCALING
      - BF.MADD seen ann bob cat dee eve fay gus hal ida
      - BF.CARD seen
    view: seen
    exercise:
      goal:
        state:
          - {run: BF.EXISTS seen jon, reply: 1}
      solution: BF.ADD seen jon
      hints:
        - en: The dot is part of the command's name. The key and the item follow.
          zh: 点号是命令名的一部分，后面跟键和元素。
        - en: Type `BF.ADD seen jon`.
          zh: 输入 `BF.ADD seen jon`。
      mistakes:
        - attempt: SADD seen jon
          say:
            en: A filter is a type of its own. Its commands start with `BF.`.
            zh: 过滤器是一种独立的类型，它的命令都以 `BF.` 开头。
      explain:
        en: >-
          Four hashes pick four bits. The filter is now at its capacity, and about **half** of its
          bits are on. That is by design: half full, a filter of a given size makes the fewest errors.
        zh: >-
          四个哈希函数选出四位。过滤器现在正好装满，大约**一半**的位亮着。这是有意设计的：亮一半的时候，
          同样的空间误判最少。

  - say:
      en: >-
        Now fool it. None of `kim`, `leo`, `oli` and `pam` was ever added, but the filter believes in one
        of them. Find out which, with `BF.EXISTS`.
      zh: >-
        现在来骗骗它。`kim`、`leo`、`oli`、`pam` 都没加过，过滤器却相信其中一个存在。请用 `BF.EXISTS`
        把这个人找出来。
    view: seen
    exercise:
      goal:
        typed: "bf.*exists seen *oli*"
        reply: {one_of: [1, {includes: [1]}]}
      solution: [BF.EXISTS seen kim, BF.EXISTS seen oli]
      hints:
        - en: Ask about each in turn. A `×` in the pane is a bit that gives the stranger away.
          zh: 挨个问一遍。面板里的 `×` 就是让冒牌货露馅的那一位。
        - en: Try `BF.EXISTS seen oli`. `BF.MEXISTS` takes several names at once.
          zh: 试试 `BF.EXISTS seen oli`。`BF.MEXISTS` 可以一次查多个名字。
      mistakes:
        - attempt: BF.EXISTS seen kim leo oli pam
          when: {typed: "bf.exists seen * *"}
          say:
            en: "`BF.EXISTS` takes one item. For several, there is `BF.MEXISTS`."
            zh: "`BF.EXISTS` 一次只查一个，查多个要用 `BF.MEXISTS`。"
        - attempt: BF.EXISTS seen ann
          when: {typed: "bf.exists seen *", reply: 1}
          say:
            en: That name is not one of the four strangers.
            zh: 这个名字不在那四个人里。
      explain:
        en: >-
          Others had turned on all four of oli's bits. So 0 means **certainly not**, and 1 only
          **maybe**. In front of a database, a wrong maybe costs one query. In a spam filter, it loses
          a real email.
        zh: >-
          oli 的四位都被别人点亮了。所以 0 是**一定不存在**，1 只是**可能存在**。挡在数据库前面，
          误判一次不过多查一回；用来过滤垃圾邮件，误判一次就是一封正常邮件进了垃圾箱。

  - say:
      en: >-
        A crawler reserves room for 100 URLs at 1%, and then adds 1,000. Our toy would turn to all 1s and
        say yes to everything. What does Redis's filter do by default?
      zh: >-
        爬虫按 100 个 URL、1% 的误判率建了过滤器，结果加了 1,000 个。换成我们的玩具版，所有位都会变成 1，
        问什么都说存在。Redis 的过滤器默认会怎样？
    setup:
      - BF.RESERVE urls 0.01 100
      - BF.CARD urls
    view: urls
    choices:
      - text: {en: The same, zh: 也是这样}
        say:
          en: A fixed array does, and must be rebuilt from the original items. This one has a way out.
          zh: 固定大小的位数组确实如此，只能拿原始数据重建。但它另有办法。
      - text: {en: It moves the URLs into a larger array, zh: 把 URL 搬进更大的位数组}
        say:
          en: "It cannot: it never kept the URLs, only bits."
          zh: 搬不了：它从没保存过 URL，只有一些位。
      - text: {en: It adds more filters beside the first, zh: 在旁边再加几个过滤器}
        right: true
        say:
          en: >-
            It keeps to 1% by adding **layers**: four here. A lookup may have to try them all, and
            they take twice the memory of one filter reserved for 1,000. With `NONSCALING`, a full
            filter refuses new items.
          zh: >-
            它靠**加层**守住 1%，这里加到了四层。代价是一次查询可能要查遍各层，内存也比一开始就按
            1,000 个创建多出一倍。如果指定了 `NONSCALING`，装满后就会拒绝新元素。
    show:
      - EVAL "for n = 1, 1000 do redis.call('BF.ADD', KEYS[1], 'url:' .. n) end" 1 urls
      - {run: BF.INFO urls SIZE, reply: [2976]}

  - say:
      en: >-
        So size it first. You must know who signed up today: up to 100,000 tokens, at an error rate of
        **0.005%**. `BF.RESERVE` takes a key, an error rate and a capacity. Create `signups`.
      zh: >-
        所以要先定好容量。现在要判断谁是今天注册的：最多 100,000 个 token，误判率 **0.005%**。`BF.RESERVE`
        的参数依次是键、误判率、容量。请创建 `signups`。
    view: signups
    exercise:
      goal:
        state:
          - {run: BF.INFO signups CAPACITY, reply: [100000]}
          - {run: BF.INFO signups SIZE, reply: [{between: [257000, 277000]}]}
      solution: BF.RESERVE signups 0.00005 100000
      hints:
        - en: "The rate is a fraction, not a percentage: 1% is 0.01."
          zh: 误判率要写成小数，不是百分数：1% 是 0.01。
        - en: 0.005% is 0.00005, with four zeros after the point.
          zh: 0.005% 是 0.00005，小数点后面有四个零。
      mistakes:
        - attempt: BF.RESERVE signups 0.0005 100000
          when: {typed: "bf.reserve signups 0.0005 *", reply: OK}
          say:
            en: "0.0005 is 0.05%: ten times the errors, and nothing warns you. `DEL signups`, and add a zero."
            zh: 0.0005 是 0.05%，误判多了十倍，而且没有任何警告。先 `DEL signups`，再补一个零。
        - attempt: BF.RESERVE signups 0.005 100000
          when: {typed: "bf.reserve signups 0.005 *", reply: OK}
          say:
            en: 0.005 is 0.5%. `DEL signups`, and divide the percentage by 100.
            zh: 0.005 是 0.5%。先 `DEL signups`，再把百分数除以 100。
        - attempt: BF.RESERVE signups 0.005% 100000
          when: {typed: "bf.reserve *%*"}
          say:
            en: Redis takes no percent sign. Divide by 100.
            zh: Redis 不认百分号，要除以 100。
        - attempt: [BF.ADD signups x, BF.RESERVE signups 0.00005 100000]
          when: {reply: {contains: exists}}
          say:
            en: A filter cannot be reserved twice. `DEL signups` first.
            zh: 过滤器不能重复创建，先 `DEL signups`。
      explain:
        en: >-
          About a quarter of a megabyte, or under three bytes for each token, however long the tokens are.
          Ten times fewer errors cost only about five more bits for each item.
        zh: >-
          大约四分之一兆，平均每个 token 不到三个字节，和 token 多长无关。误判率每降到十分之一，
          每个元素只需多花大约五位。

  - say:
      en: >-
        The sign-up service added `test-token-001`, as you see below. Yet another service asks for it and
        gets 0, which should be impossible. Work out why, and get the filter to answer 1 **without adding
        anything**.
      zh: >-
        注册服务加入了 `test-token-001`，见下方。另一个服务来查，得到的却是 0，按理说这绝不可能。
        请找出原因，在**不添加任何元素**的前提下，让过滤器回答 1。
    view: signups
    show:
      - {run: "BF.ADD signups '\"test-token-001\"'", reply: 1}
      - {run: BF.EXISTS signups test-token-001, reply: 0}
    exercise:
      goal:
        key: signups
        typed: 'bf.*exists signups *"test-token-001"*'
        reply: {one_of: [1, {includes: [1]}]}
      solution: BF.EXISTS signups '"test-token-001"'
      hints:
        - en: The writer's client turns values into JSON. Which bytes did it really send?
          zh: 写入方的客户端会把值序列化成 JSON。它实际发出的是哪些字节？
        - en: The double quotes are part of the item. Wrap them in single quotes, as the writer did.
          zh: 双引号也是元素的一部分。像写入方那样，在外面再套一层单引号。
      mistakes:
        - attempt: BF.EXISTS signups "test-token-001"
          when: {typed: bf.exists signups test-token-001}
          say:
            en: >-
              The shell takes off the outer quotes, so that sent the bare token. The writer sent two bytes
              more.
            zh: 最外层的引号会被命令行去掉，所以发出去的还是不带引号的 token。写入方多发了两个字节。
        - attempt: BF.ADD signups test-token-001
          when: {typed: "bf.*add *"}
          say:
            en: That hides the bug for one token, and leaves it for all the rest. Ask as the writer wrote.
            zh: 这只是替一个 token 掩盖了问题，其余的照样查不到。请按写入时的样子去查。
      explain:
        en: >-
          A filter hashes **bytes**. The writer encoded the token as JSON and the reader did not, so they
          meant different items. You cannot list a filter to spot this: give both sides the same codec.
        zh: >-
          过滤器是对**字节**做哈希的。写入方把 token 编码成了 JSON，读取方没有，两边说的就不是同一个元素。
          过滤器又没法列出内容来排查，所以读写两端一定要用同一种编解码器。

  - say:
      en: >-
        Tomorrow needs its own filter, `signups:next`: 50,000 tokens at 0.1%. It must hold
        `test-token-002`, and vanish after 25 hours, so that the night's report can still read it.
      zh: >-
        明天要用一个新的过滤器 `signups:next`：50,000 个 token，误判率 0.1%。里面要有 `test-token-002`，
        并且在 25 小时后自动消失，好让凌晨的结算任务还能读到它。
    view: signups:next
    challenge:
      goal:
        state:
          - {run: BF.INFO signups:next CAPACITY, reply: [50000]}
          - {run: BF.INFO signups:next SIZE, reply: [{between: [89000, 100000]}]}
          - {run: BF.EXISTS signups:next test-token-002, reply: 1}
          - {run: TTL signups:next, reply: {between: [89000, 90000]}}
      solution:
        - BF.RESERVE signups:next 0.001 50000
        - BF.ADD signups:next test-token-002
        - EXPIRE signups:next 90000
      hints:
        - en: Reserve before you add. A filter is a key, and expires like any other.
          zh: 先创建，再添加。过滤器也是键，和别的键一样可以设置过期时间。
        - en: 0.1% is 0.001, and 25 hours are 90000 seconds.
          zh: 0.1% 是 0.001，25 小时是 90000 秒。
      mistakes:
        - attempt: BF.ADD signups:next test-token-002
          when:
            state:
              - {run: BF.INFO signups:next CAPACITY, reply: [100]}
          say:
            en: >-
              An add to a missing key makes a default filter, for 100 items at 1%. `DEL` it, and reserve
              first.
            zh: 往不存在的键里添加，会建出默认的过滤器：100 个元素，误判率 1%。`DEL` 掉它，先创建再添加。
        - attempt: BF.RESERVE signups:next 0.01 50000
          when:
            state:
              - {run: BF.INFO signups:next SIZE, reply: [{not: {between: [89000, 100000]}}]}
          say:
            en: That is not 50,000 items at 0.1%, which is 0.001. `DEL` it, and reserve again.
            zh: 这不是 50,000 个元素、0.1%（即 0.001）的配置。`DEL` 掉它，重新创建。
        - attempt: [BF.RESERVE signups:next 0.001 50000, EXPIRE signups:next 1500]
          when:
            state:
              - {run: TTL signups:next, reply: {between: [0, 88999]}}
          say:
            en: Too soon. 25 hours are 25 × 3600 seconds.
            zh: 时间太短了。25 小时是 25 × 3600 秒。
      explain:
        en: >-
          A Bloom filter cannot forget one item, so you forget them all at once: a filter for each day,
          with a TTL. If single items must go, you need the cuckoo filter.
        zh: >-
          布隆过滤器没法忘掉某一个元素，那就整个一起忘：每天一个过滤器，加上 TTL。如果非要删除单个元素，
          就得请出布谷鸟过滤器了。

recap:
  - en: No is certain; yes is only probable. Nothing can be listed or removed.
    zh: 说不存在就一定不存在，说存在只是可能存在。不能列出，也不能删除。
  - en: "`BF.RESERVE` first, with the real capacity, and the rate as a fraction."
    zh: 先 `BF.RESERVE`，容量按实际填，误判率写成小数。
  - en: Writers and readers must turn an item into the same bytes.
    zh: 写入方和读取方必须把元素编码成相同的字节。
  - en: "`BF.*` needs the Bloom module, which Redis 8's official packages include."
    zh: "`BF.*` 需要布隆模块，Redis 8 的官方发行包已经自带。"
