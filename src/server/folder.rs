//! Looking through the editor's folders for the templates that include other files.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::aws::transform::INCLUDE;
use crate::ide::IncluderSearch;
use crate::project::files::{Disk, Files};
use crate::tree::limits::ide::MAX_SEARCHED_ENTRIES;

const EXTENSIONS: [&str; 4] = ["yaml", "yml", "json", "template"];
/// Besides those whose names start with a dot.
const GENERATED_FOLDERS: [&str; 4] = ["node_modules", "target", "cdk.out", "venv"];

fn may_include(path: &Path) -> bool {
    path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known))
        && Disk.read(path).is_ok_and(|bytes| crate::project::input::decode(&bytes).0.contains(INCLUDE))
}

pub(super) fn includers(folders: &[PathBuf]) -> IncluderSearch {
    let is_searched = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || GENERATED_FOLDERS.contains(&&*name))
    };
    let walk = |folder| WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_searched).flatten();
    let mut entries = folders.iter().flat_map(walk);
    let files = entries.by_ref().take(MAX_SEARCHED_ENTRIES).filter(|entry| entry.file_type().is_file());
    let candidates = files.map(DirEntry::into_path).filter(|path| may_include(path)).collect();
    IncluderSearch { candidates, is_cut_short: entries.next().is_some() }
}
