//! `:why`, read as a learner reads it.

use redlab::shell::Block;

use crate::fixtures::shell_at;

/// Runs the lines, and checks that the last one's page says each of these things.
pub fn says(lines: &str, wanted: &[&str]) {
    let mut shell = shell_at(1, 1_900_000_000_000);
    let mut out = Vec::new();
    for line in lines.split(" ; ") {
        shell.run_line(line.as_bytes(), &mut out).unwrap();
    }
    let Some(Block::Page(page)) = out.last() else { panic!("no page after {lines}") };
    let text: String = page.lines.iter().map(|line| format!("{line} ")).collect();
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for wanted in wanted {
        assert!(text.contains(wanted), "{lines}\nshould say: {wanted}\nbut says: {text}");
    }
}

#[test]
fn a_command_is_told_from_lookup_to_log() {
    says(":why", &["No command has run yet"]);
    says(
        &format!("hset h a 1 ; expire h 30 ; hset h b {} ; :why", "x".repeat(65)),
        &[
            "Found h",
            "not due for 30 s",
            "listpack to hashtable: 65 bytes > hash-max-listpack-value 64",
            "Memory +",
            "As typed",
        ],
    );
    says("set k v ; expire k 10 ; :why", &["had no TTL", "TTL of 10.0 s", "PEXPIREAT k 1900000010000"]);
    says(
        ":fill list l 500 ; lrange l 0 -1 ; :why",
        &["500 elements", "LRANGE is O(", "No change", "only writes"],
    );
    says(
        "debug set-active-expire 0 ; set k v px 5 ; :time +1s ; get k ; :why",
        &["995 ms past", "lazy", "DEL k"],
    );
    says("multi ; incr a ; incr b ; exec ; :why", &["Ran incr a incr b", "Created b"]);
}

#[test]
fn a_command_that_did_not_run_is_not_mistaken_for_the_one_before() {
    says("set k v ; gett k ; :why", &["gett k", "Refused before it ran"]);
    says("multi ; set k v ; :why", &["set k v", "Only queued"]);
    says("set k v ; config set maxmemory 1 ; set b 1 ; :why", &["set b 1", "noeviction"]);
    says("blpop q 0 ; :client B ; rpush q job ; :why", &["Command rpush q job", "Client A woke"]);
}

#[test]
fn a_key_that_is_gone_still_has_its_story() {
    says("set k v ex 5 ; :time +6s ; :why k", &["There is no key k", "set k v ex 5", "periodic cycle"]);
    says("set k v ex 5 ; :time +6s ; 200 incr n ; :why k", &["periodic cycle"]);
    says("rpush l a ; lpop l ; :why l", &["lpop l", "went with its last element"]);
    says("set k v ; del k ; 50 get k ; :why k", &["Deleted k"]);
    says("set k v ; flushall ; :why k", &["flushall", "Replaced all of db0"]);
    says("set k v ; config set maxmemory-policy allkeys-lru maxmemory 1 ; ping ; :why k", &["evicted k"]);
    says("set k v ; :crash ; :why k", &["started again, with only what its files held"]);
    says("set k v ex 1 ; :time +1h ; :why k", &["59m 59s ago k expired"]);
    says("hset k f v ; hexpire k 1 fields 1 f ; :time +5s ; :why k", &["k[f] expired"]);
    says("set k v ; move k 3 ; :why k", &["db3 has a key k"]);
    says("set k v px 1 ; :time +1s ; set k w ; unlink k ; 200 incr n ; :why k", &["removed by unlink k"]);
    says("ping ; :why k", &["Nothing that the lab remembers"]);
}
