//! Each module imports only from those that `lib.rs` lists before it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::generated::{in_repository, read};

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(files) => files.flat_map(|file| sources(&file.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.with_extension("rs")).filter(|file| file.exists())),
    }
}

#[test]
fn imports_go_one_way() {
    let map = read("src/lib.rs");
    let layers: Vec<_> =
        map.lines().filter_map(|line| line.strip_prefix("//! | [`")?.split('`').next()).collect();
    assert_eq!(layers.len(), map.matches("\npub mod ").count());
    let mut upward = Vec::new();
    for (height, layer) in layers.iter().enumerate() {
        for file in sources(&in_repository("src").join(layer)) {
            let source = fs::read_to_string(&file).unwrap();
            let code = source.lines().filter(|line| !line.trim_start().starts_with("//"));
            for used in code.flat_map(|line| line.split("crate::").skip(1)) {
                let braced = used.strip_prefix('{').and_then(|list| list.split('}').next());
                let names = braced.unwrap_or_else(|| used.split([':', ';', ')']).next().unwrap()).split(", ");
                let above = names.filter(|name| layers[height + 1..].contains(name));
                upward.extend(above.map(|name| format!("{} uses {name}", file.display())));
            }
        }
    }
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn what_a_mode_or_a_backend_is_built_on_does_not_know_of_it() {
    for (lower, uppers) in [
        ("host/remote", &["Backend", "backend::"][..]),
        ("demo/player", &["commands::", "session::"]),
        ("demo/commands", &["session::"]),
        ("course/classroom", &["commands::", "session::"]),
        ("cli/options", &["super::connect", "super::demo", "super::lesson"]),
    ] {
        let files = sources(&in_repository("src").join(lower));
        assert!(!files.is_empty(), "{lower}");
        for file in files {
            let source = fs::read_to_string(&file).unwrap();
            assert_eq!(uppers.iter().find(|upper| source.contains(**upper)), None, "{}", file.display());
        }
    }
}
