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
    assert_eq!((layers[0], layers[layers.len() - 1]), ("support", "verification"));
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

/// The text of a layer's files, without their comments.
fn code_of(layer: &str) -> impl Iterator<Item = (PathBuf, String)> {
    let is_code = |line: &&str| !line.trim_start().starts_with("//");
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer)).into_iter();
    files.map(move |path| (path.clone(), fs::read_to_string(path).unwrap().lines().filter(is_code).collect()))
}

#[test]
fn results_and_reports_touch_no_file() {
    for (path, code) in code_of("results").chain(code_of("report")) {
        assert!(!code.contains("fs::") && !code.contains("files::"), "{}", path.display());
    }
}

#[test]
fn only_the_command_line_names_flags() {
    for (path, code) in code_of("").filter(|(path, _)| !path.components().any(|part| part.as_os_str() == "cli")) {
        assert!(!code.contains("`--") && !code.contains("`-r"), "{}", path.display());
    }
}

#[test]
fn no_folder_has_more_than_16_source_files() {
    let mut counts = std::collections::BTreeMap::<PathBuf, usize>::new();
    for folder in ["src", "strategies"] {
        let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder));
        for file in files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
            *counts.entry(file.parent().unwrap().to_owned()).or_default() += 1;
        }
    }
    counts.retain(|_, count| *count > 16);
    assert!(counts.is_empty(), "{counts:?}");
}
