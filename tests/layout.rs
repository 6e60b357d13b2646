//! Holds `src/` to the layout that `docs/architecture.md` gives.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::{self, Visit};

/// A module's or an item's path from the crate root.
type ModulePath = Vec<String>;

/// What one file names.
#[derive(Default)]
struct Mentions {
    /// The file's module, then any inline modules around the place being read.
    inside: ModulePath,
    children: BTreeSet<String>,
    paths: Vec<ModulePath>,
    /// The first word of each path that leads out of the crate.
    crates: BTreeSet<String>,
}

impl Mentions {
    fn add(&mut self, words: &[String]) {
        let ups = words.iter().take_while(|word| *word == "super").count();
        let (base, skipped) = match words[0].as_str() {
            "crate" => (&[][..], 1),
            "self" => (&self.inside[..], 1),
            "super" => (&self.inside[..self.inside.len() - ups], ups),
            child if self.children.contains(child) => (&self.inside[..], 0),
            other => {
                self.crates.insert(other.into());
                return;
            }
        };
        self.paths.push([base, &words[skipped..]].concat());
    }

    fn add_tree(&mut self, mut words: Vec<String>, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => {
                words.push(path.ident.to_string());
                self.add_tree(words, &path.tree);
            }
            syn::UseTree::Group(group) => {
                group.items.iter().for_each(|item| self.add_tree(words.clone(), item));
            }
            syn::UseTree::Name(syn::UseName { ident })
            | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
                words.push(ident.to_string());
                self.add(&words);
            }
            syn::UseTree::Glob(_) => self.add(&words),
        }
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_tree(Vec::new(), &item.tree);
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.inside.push(item.ident.to_string());
        visit::visit_item_mod(self, item);
        self.inside.pop();
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let words: Vec<String> = path.segments.iter().map(|part| part.ident.to_string()).collect();
        if words.len() > 1 {
            self.add(&words);
        }
        visit::visit_path(self, path);
    }

    /// A macro's arguments are not parsed, so its paths are picked out of the text.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let text = call.tokens.to_string().replace(" :: ", "::");
        let paths = text.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c)));
        for path in paths.filter(|path| path.contains("::")) {
            self.add(&path.split("::").map(String::from).collect::<Vec<_>>());
        }
    }
}

struct Crate(BTreeMap<ModulePath, Mentions>);

impl Crate {
    fn parse(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let parse = |(name, text): (String, String)| {
            let parts = name.trim_end_matches(".rs").split('/').filter(|part| *part != "mod");
            let module: ModulePath = parts.map(String::from).collect();
            let file = syn::parse_file(&text).unwrap();
            let children = file.items.iter().filter_map(|item| match item {
                syn::Item::Mod(child) => Some(child.ident.to_string()),
                _ => None,
            });
            let mut mentions = Mentions {
                inside: module.clone(),
                children: children.collect(),
                ..Mentions::default()
            };
            mentions.visit_file(&file);
            (module, mentions)
        };
        Self(files.into_iter().map(parse).collect())
    }

    /// The file that defines what a path names. Re-exports are followed, so they hide nothing.
    fn home(&self, path: &[String]) -> ModulePath {
        let depth =
            (0..=path.len()).rfind(|&depth| self.0.contains_key(&path[..depth])).unwrap_or(0);
        let imported = self.0.get(&path[..depth]).and_then(|module| {
            let is_same_name = |other: &&ModulePath| {
                other.last() == path.get(depth) && other[..] != path[..other.len().min(path.len())]
            };
            module.paths.iter().find(is_same_name)
        });
        imported.map_or_else(|| path[..depth].to_vec(), |other| self.home(other))
    }

    /// Each use of one file or folder by another beside it. A `mod.rs` may use its children, and
    /// they it.
    fn uses(&self) -> BTreeSet<(ModulePath, ModulePath)> {
        let mut uses = BTreeSet::new();
        for (from, mentions) in &self.0 {
            for to in mentions.paths.iter().map(|path| self.home(path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    uses.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
                }
            }
        }
        uses
    }

    fn faults(&self, layers: &[String]) -> Vec<String> {
        let place = |name: &String| layers.iter().position(|layer| layer == name);
        let mut faults = Vec::new();
        for (module, mentions) in &self.0 {
            let name = module.join("::");
            if place(&module[0]).is_none() {
                faults.push(format!("{name} is not in docs/architecture.md"));
            }
            for path in mentions.paths.iter().filter(|path| path.first().and_then(place).is_none())
            {
                faults.push(format!("{name} imports {} through the crate root", path.join("::")));
            }
            if module[0] == "truth"
                && ["parry3d", "rapier3d"].iter().any(|library| mentions.crates.contains(*library))
            {
                faults.push(format!("{name} shares geometry with what it judges"));
            }
        }
        let mut uses = self.uses();
        for (from, to) in
            uses.iter().filter(|(from, to)| from.len() == 1 && place(&from[0]) < place(&to[0]))
        {
            faults.push(format!("{} imports from {}, which comes later", from[0], to[0]));
        }
        // Dropping the ends of chains until none is left leaves only the circles.
        while let Some(end) = uses.iter().find(|(from, to)| {
            uses.iter().all(|other| other.0 != *to) || uses.iter().all(|other| other.1 != *from)
        }) {
            uses.remove(&end.clone());
        }
        faults
            .extend(uses.iter().map(|(from, to)| {
                format!("a circle has {} -> {}", from.join("::"), to.join("::"))
            }));
        faults
    }
}

fn source_files(folder: &Path, prefix: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            files.extend(source_files(&entry.path(), &format!("{name}/")));
        } else if name.ends_with(".rs") && name != "lib.rs" && name != "main.rs" {
            files.push((name, fs::read_to_string(entry.path()).unwrap()));
        }
    }
    files
}

#[test]
fn imports_flow_one_way() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("\n## ").find(|section| section.starts_with("The modules")).unwrap();
    let layers =
        table.lines().filter_map(|line| line.strip_prefix("| `")?.split(['`', '/', '.']).next());
    let faults = Crate::parse(source_files(Path::new("src"), ""))
        .faults(&layers.map(String::from).collect::<Vec<_>>());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn each_kind_of_fault_is_noticed() {
    let layers = ["truth", "low", "high"].map(String::from);
    let cases: [(&[(&str, &str)], &str); 6] = [
        (&[("low.rs", "use crate::high::A;"), ("high.rs", "")], "low imports from high"),
        (
            &[("low.rs", "fn f() { vec![crate::high::a()]; }"), ("high.rs", "")],
            "low imports from high",
        ),
        (&[("low.rs", "use crate::Tick;")], "through the crate root"),
        (&[("other.rs", "")], "not in docs"),
        (&[("truth.rs", "use parry3d::shape;")], "shares geometry"),
        (
            &[
                ("low/mod.rs", "mod a; mod b; pub use a::A;"),
                ("low/a.rs", "use super::b::B;"),
                ("low/b.rs", "use super::A;"),
            ],
            "a circle has low::b -> low::a",
        ),
    ];
    for (files, fault) in cases {
        let files = files.iter().map(|&(name, text)| (name.into(), text.into()));
        let faults = Crate::parse(files).faults(&layers);
        assert!(faults.iter().any(|found| found.contains(fault)), "{fault}: {faults:?}");
    }
}
