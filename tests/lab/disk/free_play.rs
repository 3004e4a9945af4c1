//! The user's own folder, through the real terminal.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::pty::Pty;

fn lab(data: &Path) -> Pty {
    let mut lab = Pty::redlab_with(&["--plain"], &[("XDG_DATA_HOME", data.to_str().unwrap())]);
    lab.expect("redlab>");
    lab
}

#[test]
fn it_is_saved_however_the_lab_is_left() {
    let data = tempdir().unwrap();
    for (count, signal) in [(1, None), (2, Some("TERM")), (3, Some("HUP")), (4, None)] {
        let mut lab = lab(data.path());
        lab.enter("incr n").expect(&format!("(integer) {count}")).enter("config set save \"\"").expect("OK");
        match signal {
            Some(signal) => lab.signal(signal),
            None => lab.enter(":quit"),
        };
        lab.finish();
    }
}

#[test]
fn a_second_lab_gets_a_copy_and_saves_nothing() {
    let data = tempdir().unwrap();
    let mut first = lab(data.path());
    first.enter("set a first").enter("save").enter("echo done").expect("\"done\"");
    let saved = fs::read(data.path().join("redlab/dump.rdb")).unwrap();
    let mut second = lab(data.path());
    second.expect("will not be saved").enter("getset a second").expect("\"first\"");
    second.enter("save").expect("OK").enter(":quit").finish();
    assert_eq!(fs::read(data.path().join("redlab/dump.rdb")).unwrap(), saved);
}

#[test]
fn a_damaged_snapshot_is_moved_aside_and_the_lab_starts() {
    let data = tempdir().unwrap();
    let folder = data.path().join("redlab");
    fs::create_dir(&folder).and_then(|()| fs::write(folder.join("dump.rdb"), "REDIS0014\u{7}")).unwrap();
    lab(data.path()).expect("Cannot load").enter("set a 1").expect("OK").enter(":quit").finish();
    assert_eq!(fs::read(folder.join("dump.rdb.refused-1")).unwrap(), b"REDIS0014\x07");
    lab(data.path()).expect("Loaded 1 key from dump.rdb");
}
