use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_layer_imports_only_from_those_before_it() {
    let layers: Vec<&str> = include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .collect();
    assert_eq!((layers[0], layers[layers.len() - 1]), ("support", "tournament"));
    for (index, &layer) in layers.iter().enumerate() {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(if layer == "strategies" { "." } else { "src" }).join(layer);
        for path in sources(&folder) {
            let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
            let later = layers[index + 1..].iter().find(|later| text.contains(&format!("crate::{later}::")));
            assert_eq!(later, None, "{}", path.display());
            // The names at the crate's root come from every layer. Only the strategies, as an outsider would, use them.
            let mut imports = text.split("use crate::").skip(1);
            let uses_root = imports.any(|import| !import.starts_with(char::is_lowercase));
            assert!(!uses_root || layer == "strategies", "{}", path.display());
        }
    }
}
