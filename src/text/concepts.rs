//! The ideas that `:help` explains, each with lines that show it in an empty lab.

use super::Phrase;

pub struct Concept {
    /// Its name, and then other words for it.
    pub names: &'static [&'static str],
    pub text: Phrase,
    pub examples: &'static [&'static str],
}

/// Other names for the groups of commands.
pub const GROUP_NAMES: &[(&str, &[&str])] = &[
    ("string", &["strings", "字符串"]),
    ("hash", &["hashes", "哈希", "散列"]),
    ("list", &["lists", "列表"]),
    ("set", &["sets", "集合"]),
    ("sorted-set", &["zset", "sorted-sets", "有序集合"]),
    ("stream", &["streams", "流", "消息流"]),
    ("bitmap", &["bitmaps", "位图"]),
    ("hyperloglog", &["hll", "基数统计"]),
    ("geo", &["地理位置"]),
    ("bf", &["bloom", "bloom-filter", "布隆", "布隆过滤器"]),
    ("cf", &["cuckoo", "cuckoo-filter", "布谷鸟", "布谷鸟过滤器"]),
    ("pubsub", &["pub/sub", "发布订阅"]),
    ("scripting", &["lua", "脚本"]),
    ("generic", &["key", "键"]),
];

pub const CONCEPTS: &[Concept] = &[
    Concept {
        names: &["encoding", "encodings", "编码"],
        text: Phrase {
            en: "A type says which commands a key takes; its encoding is how the value lies in memory. Redis starts with a compact encoding, and changes to one that stays fast when the value passes a limit.",
            zh: "类型决定一个键能用哪些命令，编码则是值在内存里的实际存放方式。Redis 先用紧凑的编码，值超过某个限制后，再换成数据量大时也很快的编码。",
        },
        examples: &[
            "hset cart apple 3",
            "object encoding cart",
            ":fill hash cart 512",
            "object encoding cart",
        ],
    },
    Concept {
        names: &["replication", "replica", "backlog", "主从", "复制"],
        text: Phrase {
            en: "A replica starts from a snapshot of its master, then repeats the master's writes. The master does not wait for it, so reads there can be stale. After a cut, the replica gets just what it missed if the master's backlog still holds that, and otherwise a new snapshot.",
            zh: "从节点先加载主节点的快照，再重放主节点的写命令。主节点不会等它，所以从节点上可能读到旧值。断线之后，如果缺的数据还在主节点的积压缓冲区里就只补发这部分，否则重新全量同步。",
        },
        examples: &[
            ":node add",
            "replicaof 127.0.0.1 6379",
            ":link 6380 slow 5s",
            ":node 6379",
            "set price 9",
        ],
    },
    Concept {
        names: &["slot", "slots", "hashtag", "moved", "crossslot", "槽", "集群"],
        text: Phrase {
            en: "A cluster puts each key in one of 16384 slots, by the CRC16 of its name or of its {tag}, and gives each slot to one master. Any other node answers MOVED, or ASK while the slot is on its way. The keys of one command must share a slot.",
            zh: "集群按键名或其中 {tag} 的 CRC16 把键分到 16384 个槽里，每个槽由一个主节点负责。别的节点会回答 MOVED，槽正在迁移时则可能回答 ASK。一条命令里的键必须在同一个槽。",
        },
        examples: &[":cluster", ":redirect follow", "set foo 1", "mset {ann}:name ann {ann}:city oslo"],
    },
    Concept {
        names: &["embstr", "raw", "sds"],
        text: Phrase {
            en: "A string that spells a 64-bit integer is kept as that number (int). A short one shares one allocation with its header and key (embstr). A long one, or one edited in place, has an allocation of its own (raw).",
            zh: "能写成 64 位整数的字符串直接按数字保存（int）。短字符串与对象头、键名共用一次内存分配（embstr）。长字符串或被原地修改过的字符串单独分配内存（raw）。",
        },
        examples: &["set n 42", "set greeting hello", "append greeting !"],
    },
    Concept {
        names: &["listpack", "ziplist", "压缩列表"],
        text: Phrase {
            en: "Entries packed one after another in a single block of bytes, with no pointers. It is small, but finding an entry means walking past the others, so only small hashes, sets, sorted sets and lists use it. It replaced the ziplist in Redis 7.0; `:redis 6.2` brings that back.",
            zh: "把元素一个接一个地放在一整块字节里，不用指针。它很省内存，但查找要从头走过去，所以只用于较小的哈希、集合、有序集合和列表。Redis 7.0 用它取代了 ziplist，输入 `:redis 6.2` 可以换回去看。",
        },
        examples: &["hset cart apple 3 pear 5", ":view cart as bytes"],
    },
    Concept {
        names: &["intset", "整数集合"],
        text: Phrase {
            en: "A small set of integers, as a sorted array that is searched by halving. All entries have one width: 2, 4 or 8 bytes. One large number widens them all, and they never narrow again.",
            zh: "只含整数的小集合，存成有序数组，用二分查找。所有元素宽度相同：2、4 或 8 字节。加入一个大数会让全部元素变宽，之后不会再变窄。",
        },
        examples: &["sadd ids 3 1 2", "sadd ids 70000", "sadd ids ann"],
    },
    Concept {
        names: &["quicklist", "快速列表"],
        text: Phrase {
            en: "A long list, as a doubly linked chain of listpacks. Both ends are quick to reach, and a change rewrites only one node.",
            zh: "长列表的编码：由多个 listpack 组成的双向链表。两端都能很快访问，修改时只需改写一个节点。",
        },
        examples: &[":fill list queue 3000", "lpop queue"],
    },
    Concept {
        names: &["hashtable", "dict", "rehash", "哈希表"],
        text: Phrase {
            en: "An array of buckets, each with a chain of the entries that hash to it. When it fills, Redis makes a larger one and moves the buckets over a few at a time, so that no one command pays for it all.",
            zh: "一个桶数组，哈希到同一个桶的元素串成链。表满之后，Redis 新建一张更大的表，每次只搬几个桶（渐进式 rehash），不让某一条命令承担全部开销。",
        },
        examples: &[":fill hash cart 1025", "hget cart f7"],
    },
    Concept {
        names: &["skiplist", "跳表", "跳跃表"],
        text: Phrase {
            en: "A sorted linked list with express lanes: each node reaches the next level up with a chance of one in four. A search starts at the top and drops a level whenever it would overshoot. Each link knows how many nodes it spans, so adding them up gives a rank. A large sorted set keeps a hash table beside it, to find a member's score.",
            zh: "带“快车道”的有序链表：每个节点有四分之一的概率再升高一层。查找从最高层开始，要越过目标时就下降一层。每条指针都记着跨过了几个节点，加起来就是排名。大的有序集合还配有一张哈希表，用来按成员查分数。",
        },
        examples: &[":fill zset board 200", "zrank board m42"],
    },
    Concept {
        names: &["expiry", "expiration", "过期"],
        text: Phrase {
            en: "A TTL is stored as a deadline, and no timer goes off at it. The key is deleted when a command next wants it (lazy expiry), or when the sampling that runs ten times a second finds it (active expiry).",
            zh: "TTL 保存为一个截止时刻，到点时并没有定时器触发。键要等到下次被命令访问（惰性删除），或被每秒十次的抽样发现（定期删除），才真正删除。",
        },
        examples: &["set code 1234 ex 30", ":pane ttl", ":time +25s"],
    },
    Concept {
        names: &["eviction", "maxmemory", "lru", "lfu", "淘汰"],
        text: Phrase {
            en: "Before a command runs, Redis checks its memory against maxmemory, and deletes keys until it fits. The policy says which. LRU and LFU look only at a few sampled keys, so they are approximate. Under noeviction, the default, writes that add data get an error instead.",
            zh: "执行命令之前，Redis 会把内存用量与 maxmemory 比较，超出就删除键，直到放得下。删哪些由淘汰策略决定。LRU 和 LFU 只看抽样到的少数键，所以是近似的。默认策略 noeviction 不删键，而是让增加数据的写命令报错。",
        },
        examples: &[
            "config set maxmemory 4kb maxmemory-policy allkeys-lru",
            ":fill string user 100",
            ":pane evict",
            ":traffic scan",
        ],
    },
    Concept {
        names: &["lock", "distributedlock", "锁", "分布式锁"],
        text: Phrase {
            en: "A lock is a key that only one client can create. Take it and give it a TTL in one SET, so that a crash cannot leave it for ever. Store a token of your own, and delete it only if the token is still there: by then it may be another client's.",
            zh: "锁就是一个只有一个客户端能创建的键。加锁和设置 TTL 要用同一条 SET 完成，这样崩溃也不会留下永不过期的锁。值里存自己的令牌，释放时先核对：那时锁可能已经属于别人。",
        },
        examples: &["set lock token1 nx px 10000", "set lock token2 nx px 10000", "delex lock ifeq token1"],
    },
    Concept {
        names: &["transaction", "atomic", "rollback", "事务", "原子性", "回滚"],
        text: Phrase {
            en: "After MULTI, commands are only queued, and EXEC runs them with no other client's in between. One that fails does not undo the others. WATCH makes EXEC give up if a key has changed meanwhile.",
            zh: "MULTI 之后的命令只是入队，EXEC 时连续执行，中间不会插入别的客户端的命令。某一条失败不会回滚其他命令。WATCH 可以让 EXEC 在键被改动时放弃执行。",
        },
        examples: &["watch stock", "multi", "decr stock", "incr sold", "exec"],
    },
    Concept {
        names: &["penetration", "cachepenetration", "穿透", "缓存穿透"],
        text: Phrase {
            en: "Requests for something that exists nowhere miss the cache every time, and all reach the database. Cache the absence for a short while, or ask a Bloom filter first.",
            zh: "缓存穿透：查询根本不存在的数据，每次都不命中，请求全部落到数据库。可以把“不存在”也短暂缓存，或先问布隆过滤器。",
        },
        examples: &["bf.add users 1", "bf.exists users 404", "set user:404 none ex 60"],
    },
    Concept {
        names: &["breakdown", "cachebreakdown", "stampede", "击穿", "缓存击穿"],
        text: Phrase {
            en: "One hot key expires, and all its readers go to the database at once. Let the one who gets a lock rebuild it, while the others wait or use the old value.",
            zh: "缓存击穿：一个热点键过期，所有读它的请求同时涌向数据库。可以只让拿到锁的那个去重建，其余的等待或先用旧值。",
        },
        examples: &["set hot:lock token1 nx ex 5", "set hot page ex 300"],
    },
    Concept {
        names: &["avalanche", "cacheavalanche", "雪崩", "缓存雪崩"],
        text: Phrase {
            en: "Many keys expire together, or the cache goes down, and the database gets the whole load. Add a random amount to each TTL, and limit what may reach the database.",
            zh: "缓存雪崩：大量键同时过期或缓存宕机，全部压力落到数据库。可以给每个 TTL 加一个随机量，并对数据库限流。",
        },
        examples: &["set page:1 a ex 307", "set page:2 b ex 352", ":pane ttl"],
    },
    Concept {
        names: &["complexity", "bigo", "复杂度", "时间复杂度"],
        text: Phrase {
            en: "Redis runs one command at a time, so a slow one holds up every client. O(1) costs the same at any size, O(log(N)) grows very slowly, and O(N) walks every element.",
            zh: "Redis 一次只执行一条命令，一条慢命令会拖住所有客户端。O(1) 与数据量无关，O(log(N)) 增长很慢，O(N) 要遍历每个元素。",
        },
        examples: &[":fill set ids 1000", "smembers ids", ":why"],
    },
    Concept {
        names: &["blocking", "阻塞"],
        text: Phrase {
            en: "A command such as BLPOP makes its own client wait, while the server goes on serving the others. Clients that wait for the same key are served in the order in which they came.",
            zh: "BLPOP 这类命令只让发出它的客户端等待，服务器照常处理其他客户端。等待同一个键的客户端按先来后到的顺序得到结果。",
        },
        examples: &["blpop jobs 0", ":client B", "rpush jobs mail"],
    },
    Concept {
        names: &["rdb", "snapshot", "快照"],
        text: Phrase {
            en: "A file that holds all the data as it was at one instant. BGSAVE forks a child to write it, and the two share their memory until the server changes a page. A crash loses every write since the last snapshot.",
            zh: "保存某一瞬间全部数据的文件。BGSAVE 会 fork 一个子进程来写它，父子进程共享内存，直到服务器修改某一页时才复制。崩溃会丢掉上一次快照之后的所有写入。",
        },
        examples: &["set a 1", "save", "set b 2", ":pane disk", ":crash"],
    },
    Concept {
        names: &["aof", "fsync", "persistence", "持久化"],
        text: Phrase {
            en: "The append-only file logs each write, and hands it to the OS before the reply, so killing the process loses nothing. `appendfsync` says how soon it is forced to the disk, and so what a power cut can lose.",
            zh: "AOF 记录每一次写入，并在回复之前交给操作系统，所以进程被杀不会丢数据。`appendfsync` 决定多久强制落盘一次，也就决定了断电会丢多少。",
        },
        examples: &["config set appendonly yes", "set a 1 ex 60", ":pane disk", ":powercut"],
    },
];
