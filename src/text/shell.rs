//! What the shell says.

messages! {
    no_such_key(key) { en: "There is no key {key}.", zh: "没有键 {key}。" }
}
