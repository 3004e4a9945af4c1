//! redlab gives the replies that were recorded from real Redis in tests/transcripts.

use crate::support::server::Server;
use crate::support::transcript::Transcript;

#[test]
fn replies_are_those_that_redis_gave() {
    let names = Transcript::names().unwrap();
    assert!(!names.is_empty());
    let replay = |name: &String| Transcript::load(name)?.play(&Server::redlab(1)?)?.verdict();
    let failures: Vec<String> = names.iter().filter_map(|name| replay(name).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}
