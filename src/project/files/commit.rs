//! Reading files as they are in a commit, with the `git` program.

use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use super::git::{self, command, run};
use super::{Files, Listing, Unread, within_limit, without_detours};
use crate::project::messages::Messages;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::wording::Shown;

pub(in crate::project) struct Commit {
    /// As the user named it.
    name: String,
    hash: String,
    /// The top of the work tree, with no link in its path.
    top: PathBuf,
}

impl Files for Commit {
    /// Links are followed as they were in the commit.
    fn read(&self, path: &Path) -> Result<Vec<u8>, Unread> {
        self.read_inside(&self.inside(path)?.ok_or(Unread::Outside)?)
    }

    fn follow(&self, folder: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), Unread> {
        let path = without_detours(&folder.join(location));
        self.read(&path).map(|bytes| (path, bytes))
    }

    fn listing(&self, folder: &Path) -> Option<Listing> {
        let files = git::files(&self.top, &["ls-tree", "-r", "-z", "--name-only", &self.hash])?;
        Some(Listing { folder: self.inside(&folder.join(".")).ok()??.into(), files })
    }

    /// A file of a commit must not be taken for the one on disk.
    fn name(&self, path: &Path) -> PathBuf {
        format!("{}:{}", self.name, path.display()).into()
    }
}

impl Commit {
    /// Finds the commit in the one repository that all of `files` are in, or were.
    pub fn find(name: &str, files: &[PathBuf]) -> Result<Self, Messages> {
        let folders: indexmap::IndexSet<_> = files.iter().map(|file| nearest_folder(file)).collect();
        let tops = folders.iter().map(|folder| run(folder, &["rev-parse", "--show-toplevel"]));
        let tops: indexmap::IndexSet<_> = tops.collect::<io::Result<_>>().map_err(|cause| {
            fault(format!("`--base` needs a Git repository: {cause}"), "to compare two files, leave out `--base`")
        })?;
        let (Some(top), 1) = (tops.first(), tops.len()) else {
            return Err(fault("the templates are in different Git repositories".into(), "compare each by itself"));
        };
        let top = Path::new(top).canonicalize().unwrap_or_else(|_| top.into());
        let commit = format!("{name}^{{commit}}");
        let hash = run(&top, &["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]).ok();
        let hash = hash.filter(|hash| hash.bytes().all(|byte| byte.is_ascii_hexdigit())).ok_or_else(|| {
            fault(
                format!("the repository has no commit `{}`", Shown(name)),
                "name one commit, such as `origin/main`; a shallow clone must fetch it first",
            )
        })?;
        Ok(Self { name: name.into(), hash, top })
    }

    /// Goes back to where the current branch left this one, if the name is a branch's: what has been added there since
    /// is not this branch's to remove. A tag or a hash means just its commit. The result is a remark, and its help.
    pub fn go_to_merge_base(&mut self) -> Option<(String, &'static str)> {
        let full = ["rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", &self.name];
        run(&self.top, &full)
            .ok()
            .filter(|full| full.starts_with("refs/heads/") || full.starts_with("refs/remotes/"))?;
        // A merge that is not committed yet has its files in the work tree already.
        let merge_base = run(&self.top, &["merge-base", &self.hash, "HEAD", "MERGE_HEAD"])
            .or_else(|_| run(&self.top, &["merge-base", &self.hash, "HEAD"]));
        let name = Shown(&self.name);
        let Ok(hash) = merge_base else {
            let text = format!("`{name}` shares no commit with this branch, so its latest commit is compared");
            return Some((text, "a shallow clone must fetch the history of both, to find their merge base"));
        };
        let text = format!("`{name}` has moved on, so the merge base {hash:.7} is compared");
        let help = "to compare with its latest commit, give that commit's hash";
        (std::mem::replace(&mut self.hash, hash) != self.hash).then_some((text, help))
    }

    fn read_inside(&self, inside: &str) -> Result<Vec<u8>, Unread> {
        let mut git = command(&self.top, &["cat-file", "--batch", "--follow-symlinks"]);
        let git = git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut git = git.map_err(|cause| Unread::Failed(format!("`git` cannot be run: {cause}")))?;
        let (Some(mut question), Some(answer)) = (git.stdin.take(), git.stdout.take()) else {
            return Err(Unread::Failed("git cannot be talked to".into()));
        };
        writeln!(question, "{}:{inside}", self.hash)?;
        drop(question);
        let file = self.answer(inside, BufReader::new(answer));
        git.wait()?;
        if file == Err(Unread::Absent) { self.read_untracked(inside) } else { file }
    }

    /// A file that the commit does not list may have been deployed all the same.
    fn read_untracked(&self, inside: &str) -> Result<Vec<u8>, Unread> {
        let Some((folder, hash)) = git::submodule(&self.top, &["ls-tree", "-z", &self.hash], inside) else {
            return Err(if git::ignores(&self.top, inside) { Unread::Ignored } else { Unread::Absent });
        };
        let top = self.top.join(folder);
        if !top.join(git::FOLDER).exists() || run(&top, &["cat-file", "-e", &hash]).is_err() {
            return Err(Unread::Submodule(hash));
        }
        Self { name: String::new(), hash, top }.read_inside(&inside[folder.len() + 1..])
    }

    fn answer(&self, inside: &str, mut answer: impl BufRead) -> Result<Vec<u8>, Unread> {
        let mut header = String::new();
        answer.read_line(&mut header)?;
        Err(match header.split_whitespace().collect::<Vec<_>>()[..] {
            // Git says the same of a file whose content a partial clone lacks, and that is no new file.
            [.., "missing"] if run(&self.top, &["ls-tree", &self.hash, "--", inside])?.is_empty() => Unread::Absent,
            [.., "missing"] | [] => Unread::Failed("the repository lacks its content".into()),
            [_, "blob", size] => {
                let size = size.parse().map_err(io::Error::other)?;
                let bytes = within_limit(answer.take(size))?;
                return if bytes.len() as u64 == size { Ok(bytes) } else { Err(Unread::Failed("git stopped".into())) };
            }
            ["symlink", _] => Unread::Outside,
            ["notdir", _] => Unread::Absent,
            _ => Unread::Failed("it is not a file".into()),
        })
    }

    /// The path from the top of the work tree, as Git spells it.
    fn inside(&self, path: &Path) -> io::Result<Option<String>> {
        let path = without_detours(&std::path::absolute(path)?);
        // The way into the work tree may have links. Those inside it are left for Git to follow.
        let entered = |ancestor: &Path| {
            let start = ancestor.canonicalize().ok()?;
            Some(start.strip_prefix(&self.top).ok()?.join(path.strip_prefix(ancestor).ok()?))
        };
        let Some(inside) = path.ancestors().filter_map(entered).last() else { return Ok(None) };
        let names: Option<Vec<_>> =
            inside.iter().map(|name| name.to_str().filter(|name| !name.contains(['\n', '\r']))).collect();
        names.map(|names| Some(names.join("/"))).ok_or_else(|| io::Error::other("its name is not one line of text"))
    }
}

/// The folder of a file that may have been deleted with the folders around it.
fn nearest_folder(file: &Path) -> &Path {
    file.ancestors().skip(1).find(|folder| folder.is_dir()).unwrap_or(Path::new("."))
}

fn fault(cause: String, remedy: &str) -> Messages {
    Messages::general([Diagnostic::new(Code::NO_BASE_COMMIT, cause).help(remedy)])
}
