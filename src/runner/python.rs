//! Python's imports and packages, read from the source.

use std::path::{Path, PathBuf};

use regex::regex;

use super::submission::File;

/// A module that a file may import. `from a import b` names both `a` and `a/b`.
pub struct Import {
    /// The number of leading dots.
    dots: usize,
    path: PathBuf,
}

impl Import {
    /// The first part of an absolute import.
    pub fn top(&self) -> Option<&str> {
        self.path.iter().next().filter(|_| self.dots == 0)?.to_str()
    }

    /// The file that it loads, looking in `importer`'s folder first and then in those above.
    pub fn file(&self, importer: &File, files: &[File]) -> Option<usize> {
        let mut folders = importer.path.ancestors().skip(self.dots.max(1));
        folders.find_map(|folder| {
            let module = folder.join(&self.path);
            let paths = [module.with_extension("py"), module.join("__init__.py")];
            files.iter().position(|file| paths.contains(&file.path))
        })
    }
}

pub fn imports(source: &str) -> Vec<Import> {
    let mut dotted = Vec::new();
    let statement = regex!(
        r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+([^ \t\n]+)[ \t]+)?import[ \t]+(?:\(([^)]*)\)|([^\n#;]*))"
    );
    for found in statement.captures_iter(source) {
        let from = found.get(1).map(|from| from.as_str());
        let names = found.get(2).or(found.get(3)).map_or("", |it| it.as_str());
        let names = names.split(',');
        dotted.extend(from.map(str::to_owned));
        for name in names.filter_map(|name| name.split_whitespace().next()) {
            dotted.push(match from {
                Some(from) if from.ends_with('.') => format!("{from}{name}"),
                Some(from) => format!("{from}.{name}"),
                None => name.to_owned(),
            });
        }
    }
    let import = |name: &String| Import {
        dots: name.len() - name.trim_start_matches('.').len(),
        path: name.split('.').filter(|part| !part.is_empty()).collect(),
    };
    dotted.iter().map(import).collect()
}

/// For an entry point that works only as `python -m`: how many folders above its own to start.
pub fn package_depth(files: &[File], entry: usize) -> Option<usize> {
    let entry = &files[entry];
    let folders: Vec<&Path> = entry.path.ancestors().skip(1).collect();
    let depth_for = |import: &Import| {
        let Some(top) = import.top() else {
            let is_package = |folder: &&&Path| {
                let marker = folder.join("__init__.py");
                files.iter().any(|file| file.path == marker)
            };
            let packages = folders.iter().take_while(is_package).count();
            return Some(packages.max(import.dots).min(folders.len()));
        };
        let at = folders.iter().position(|folder| folder.ends_with(top))?;
        // `from nim import Game` in the folder nim may mean the nim.py beside it.
        let module = folders[at].parent()?.join(&import.path);
        let is_inside = |file: &File| file.path.with_extension("").starts_with(&module);
        (module != folders[at] && files.iter().any(is_inside)).then_some(at + 1)
    };
    imports(entry.text()).iter().filter_map(depth_for).max()
}

/// Whether `files` are the inside of a package that they import as `name`.
pub fn is_inside_package(files: &[File], name: &str) -> bool {
    let has = |path: &str| files.iter().any(|file| file.path.starts_with(path));
    let imports_it = |file: &File| imports(file.text()).iter().any(|it| it.top() == Some(name));
    (has("__init__.py") || has("__main__.py"))
        && !has(name)
        && !has(&format!("{name}.py"))
        && files.iter().any(imports_it)
}
