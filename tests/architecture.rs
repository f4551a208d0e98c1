//! The import graph has no cycle, and `docs/architecture.md` states its directions.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, UseTree, visit::Visit};

/// A module or an item, without the leading `crate`.
type ItemPath = Vec<String>;
type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths that one file mentions, as written.
#[derive(Default)]
struct Imports {
    used_paths: Vec<ItemPath>,
    /// `pub use` forwards a name and is not a dependency.
    reexports: BTreeMap<String, ItemPath>,
}

fn flatten_use_tree(tree: &UseTree, prefix: &[String]) -> Vec<ItemPath> {
    let append = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        UseTree::Path(path) => flatten_use_tree(&path.tree, &append(&path.ident)),
        UseTree::Group(group) => {
            group.items.iter().flat_map(|item| flatten_use_tree(item, prefix)).collect()
        }
        UseTree::Name(name) => vec![append(&name.ident)],
        UseTree::Rename(rename) => vec![append(&rename.ident)],
        UseTree::Glob(_) => vec![prefix.to_vec()],
    }
}

impl Visit<'_> for Imports {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Use(item) => {
                let paths = flatten_use_tree(&item.tree, &[]).into_iter();
                match item.vis {
                    syn::Visibility::Inherited => self.used_paths.extend(paths),
                    _ => self
                        .reexports
                        .extend(paths.map(|path| (path[path.len() - 1].clone(), path))),
                }
            }
            Item::Mod(module) if module.ident == "tests" => {}
            _ => syn::visit::visit_item(self, item),
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.used_paths
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }
}

fn parse_modules(path: &Path, module: ItemPath, modules: &mut BTreeMap<ItemPath, Imports>) {
    if path.is_file() {
        let file = syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap();
        return modules.entry(module).or_default().visit_file(&file);
    }
    for entry in path.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        match entry.file_stem().unwrap().to_str().unwrap() {
            "lib" | "main" | "mod" => parse_modules(&entry, module.clone(), modules),
            name => parse_modules(&entry, [&module[..], &[name.into()]].concat(), modules),
        }
    }
}

/// Returns the module that defines what `path` names in `module`.
fn resolve_path(
    modules: &BTreeMap<ItemPath, Imports>,
    module: &ItemPath,
    path: &[String],
) -> ItemPath {
    let mut module = module.clone();
    for segment in path {
        let child = [&module[..], std::slice::from_ref(segment)].concat();
        match segment.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => module = child,
            name => match modules[&module].reexports.get(name).filter(|path| path.len() > 1) {
                Some(path) => return resolve_path(modules, &module, path),
                None => break,
            },
        }
    }
    module
}

/// Returns the imports between the modules under `directory`, with paths cut to `max_depth`.
fn build_import_graph(directory: &str, max_depth: usize) -> Graph {
    let mut modules = BTreeMap::new();
    parse_modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(directory), Vec::new(), &mut modules);
    let get_name = |module: &ItemPath| module[..module.len().min(max_depth)].join("::");
    let mut graph = Graph::new();
    for (module, imports) in &modules {
        let targets =
            imports.used_paths.iter().map(|path| get_name(&resolve_path(&modules, module, path)));
        graph
            .entry(get_name(module))
            .or_default()
            .extend(targets.filter(|target| *target != get_name(module)));
    }
    graph
}

/// Returns the modules that are in a cycle or between two cycles, with their imports.
fn find_cycles(mut graph: Graph) -> Graph {
    loop {
        let previous = graph.clone();
        graph.retain(|module, targets| {
            targets.retain(|target| previous.contains_key(target));
            !targets.is_empty() && previous.values().any(|targets| targets.contains(module))
        });
        if graph == previous {
            return graph;
        }
    }
}

#[test]
fn imports_have_no_cycle() {
    for directory in ["src", "tools/level_generator/src"] {
        let graph = build_import_graph(directory, usize::MAX);
        assert!(graph.values().map(BTreeSet::len).sum::<usize>() > graph.len());
        assert_eq!(find_cycles(graph), Graph::new(), "in {directory}");
    }
}

#[test]
fn architecture_page_lists_actual_imports() {
    let parse_row = |line: &str| {
        let [module, _, imports] =
            line.strip_prefix("| `src/")?.split('|').collect::<Vec<_>>().first_chunk().copied()?;
        let imports = imports.split('`').skip(1).step_by(2).map(String::from);
        Some((module.trim_end_matches(['`', ' ']).to_owned(), imports.collect()))
    };
    let documented: Graph =
        include_str!("../docs/architecture.md").lines().filter_map(parse_row).collect();
    let mut actual = build_import_graph("src", 1);
    // The crate root only declares modules and exports macros.
    actual.remove("");
    actual.values_mut().for_each(|targets| _ = targets.remove(""));
    assert_eq!(documented, actual);
    assert_eq!(find_cycles(actual), Graph::new());
}
