//! The ten values of `maxmemory-policy`: which keys may go, and how they are ranked.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub name: &'static str,
    pub scope: Scope,
    pub rule: Rule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Nothing,
    /// Keys that have a TTL.
    Volatile,
    AllKeys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Least recently used.
    Lru,
    /// Least frequently used.
    Lfu,
    /// Least recently modified.
    Lrm,
    /// Nearest deadline.
    Ttl,
    Random,
}

impl Policy {
    pub const NO_EVICTION: Self = Self::new("noeviction", Scope::Nothing, Rule::Lru);

    /// In the order in which Redis lists them.
    pub const ALL: [Self; 10] = [
        Self::new("volatile-lru", Scope::Volatile, Rule::Lru),
        Self::new("volatile-lfu", Scope::Volatile, Rule::Lfu),
        Self::new("volatile-random", Scope::Volatile, Rule::Random),
        Self::new("volatile-ttl", Scope::Volatile, Rule::Ttl),
        Self::new("volatile-lrm", Scope::Volatile, Rule::Lrm),
        Self::new("allkeys-lru", Scope::AllKeys, Rule::Lru),
        Self::new("allkeys-lfu", Scope::AllKeys, Rule::Lfu),
        Self::new("allkeys-random", Scope::AllKeys, Rule::Random),
        Self::new("allkeys-lrm", Scope::AllKeys, Rule::Lrm),
        Self::NO_EVICTION,
    ];

    const fn new(name: &'static str, scope: Scope, rule: Rule) -> Self {
        Self { name, scope, rule }
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|policy| name.eq_ignore_ascii_case(policy.name.as_bytes()))
    }

    pub fn is_lfu(self) -> bool {
        self.rule == Rule::Lfu
    }

    pub fn is_lrm(self) -> bool {
        self.rule == Rule::Lrm
    }

    pub fn is_lru(self) -> bool {
        self.rule == Rule::Lru && self.scope != Scope::Nothing
    }
}
