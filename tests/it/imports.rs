//! No files import each other in a circle, so that each can be read after those that it uses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path in a `use`, or the name of a module, as its segments.
type Segments = Vec<String>;

struct Module {
    /// What it imports for its own use.
    imports: Vec<Segments>,
    /// What it only passes on, with `pub use`.
    exports: Vec<Segments>,
}

/// `a::{b, c::{d, e}}` is `a::b`, `a::c::d` and `a::c::e`.
fn paths_in(tree: &str) -> Vec<Segments> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![Vec::new()], Vec::new());
    for piece in format!("{tree},").split_inclusive(['{', '}', ',']) {
        let (names, mark) = piece.split_at(piece.len() - 1);
        let names = Vec::from_iter(names.split("::").filter_map(|name| name.split_whitespace().next()));
        path.extend(names.iter().map(|name| name.to_string()));
        match mark {
            "{" => prefixes.push(path.clone()),
            _ if !names.is_empty() => paths.push(path.clone()),
            _ => {}
        }
        if mark == "}" {
            prefixes.pop();
        }
        path.clone_from(prefixes.last().unwrap());
    }
    paths
}

fn read_modules(folder: &Path, name: &[String], modules: &mut BTreeMap<Segments, Module>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let own_name = [name, std::slice::from_ref(&stem)].concat();
        if path.is_dir() && stem != "cli" {
            read_modules(&path, &own_name, modules);
        } else if path.extension().is_some_and(|extension| extension == "rs") && stem != "tests" {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
            let after = |start: &str| -> Vec<Segments> {
                let trees = code.split(start).skip(1).map(|rest| rest.split(';').next().unwrap());
                trees.flat_map(paths_in).collect()
            };
            let exports =
                ["\npub use ", "\npub(crate) use ", "\npub(super) use "].into_iter().flat_map(after).collect();
            let module = Module { imports: [after("\nuse "), after("    use ")].concat(), exports };
            let is_folder = ["mod", "lib", "main"].contains(&stem.as_str());
            modules.insert(if is_folder { name.to_vec() } else { own_name }, module);
        }
    }
}

/// The module that defines what `path` names inside the module `from`, or nothing if that is in another crate.
fn definer(modules: &BTreeMap<Segments, Module>, from: &[String], path: &[String]) -> Option<Segments> {
    let mut place = from.to_vec();
    for (index, segment) in path.iter().enumerate() {
        let child = [&place[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => place.clear(),
            "super" => _ = place.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => place = child,
            _ if index == 0 => return None,
            _ => {
                let Module { imports, exports } = &modules[&place];
                return match imports.iter().chain(exports).find(|path| path.len() > 1 && path.last() == Some(segment)) {
                    Some(passed_on) => definer(modules, &place, passed_on),
                    None => Some(place),
                };
            }
        }
    }
    Some(place)
}

/// The modules that are part of a circle, where those that `unit` gives the same name count as one.
fn in_circles(root: &str, unit: fn(&[String]) -> String) -> Vec<String> {
    let (mut modules, mut uses) = (BTreeMap::new(), BTreeMap::<String, BTreeSet<String>>::new());
    read_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root), &[], &mut modules);
    for (name, module) in &modules {
        let used = module.imports.iter().filter_map(|path| definer(&modules, name, path));
        uses.entry(unit(name)).or_default().extend(used.map(|used| unit(&used)).filter(|used| *used != unit(name)));
    }
    assert!(uses.values().flatten().count() > 10, "no imports were found in {root}");
    let leads_back = |start: &String| {
        let (mut reached, mut to_visit) = (BTreeSet::new(), vec![start]);
        while let Some(name) = to_visit.pop() {
            to_visit.extend(uses[name].iter().filter(|&used| reached.insert(used)));
        }
        reached.contains(start)
    };
    uses.keys().filter(|name| leads_back(name)).cloned().collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for root in ["src", "src/cli"] {
        assert_eq!(in_circles(root, |name| name.join("::")), [""; 0]);
    }
}

#[test]
fn nor_do_the_folders_of_the_engine_and_the_search() {
    let by_folder = |name: &[String]| match name {
        [layer, folder, ..] if layer == "engine" || layer == "search" => format!("{layer}::{folder}"),
        _ => name.join("::"),
    };
    let circles = in_circles("src", by_folder);
    assert!(!circles.iter().any(|name| name.starts_with("engine") || name.starts_with("search")), "{circles:?}");
}

#[test]
fn a_tree_of_imports_is_read_as_its_paths() {
    let paths = Vec::from_iter(paths_in("a::{b as x, c::{d, e},\n f}").iter().map(|path| path.join("::")));
    assert_eq!(paths, ["a::b", "a::c::d", "a::c::e", "a::f"]);
}
