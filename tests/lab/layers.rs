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
