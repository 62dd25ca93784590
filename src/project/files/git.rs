//! Running the `git` program.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::tree::wording::Shown;

pub(super) const FOLDER: &str = ".git";

pub(super) fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder).arg("--literal-pathspecs").args(arguments);
    // A hook is given these for the top of the work tree, and they would mislead Git in any other folder.
    git.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
    git
}

/// What Git prints, or the first line of its complaint.
pub(super) fn run(folder: &Path, arguments: &[&str]) -> io::Result<String> {
    let output = command(folder, arguments).output();
    let output = output.map_err(|cause| io::Error::other(format!("`git` cannot be run: {cause}")))?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).trim_end_matches(['\n', '\r']).into());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(io::Error::other(Shown(complaint.lines().next().unwrap_or_default().trim_start_matches("fatal: ")).to_string()))
}

/// Whether Git ignores the file, which is at `inside` from the `top` of the work tree.
pub(super) fn ignores(top: &Path, inside: &str) -> bool {
    // This command refuses `--literal-pathspecs`. It reads only a leading `:` as a pattern.
    run(top, &["--no-literal-pathspecs", "check-ignore", "--quiet", "--", &format!("./{inside}")]).is_ok()
}

/// The path of the submodule that holds `inside`, and the commit that is recorded for it. `listing` is `ls-tree` or
/// `ls-files`, with the options that make it print modes and hashes.
pub(super) fn submodule<'p>(top: &Path, listing: &[&str], inside: &'p str) -> Option<(&'p str, String)> {
    const SUBMODULE_MODE: &str = "160000 ";
    let folders: Vec<_> = inside.match_indices('/').map(|(end, _)| &inside[..end]).collect();
    let entries = run(top, &[listing, &["--"], &folders].concat()).ok()?;
    entries.split('\0').find_map(|entry| {
        let (facts, path) = entry.strip_prefix(SUBMODULE_MODE)?.split_once('\t')?;
        let commit = facts.split(' ').find(|fact| *fact != "commit")?;
        Some((*folders.iter().find(|folder| **folder == path)?, commit.into()))
    })
}

/// The paths that `listing` prints, each with a NUL after it, and those in the submodules that are checked out.
pub(super) fn files(top: &Path, listing: &[&str]) -> Option<String> {
    let in_submodules = || run(top, &["ls-files", "-z", "--recurse-submodules"]).ok();
    Some(run(top, listing).ok()? + &has_submodules(top).then(in_submodules).flatten().unwrap_or_default())
}

pub(super) fn has_submodules(top: &Path) -> bool {
    top.join(".gitmodules").exists()
}
