//! Files, and what is read from them: templates with their includes, nested stacks, and parameter values.
//!
//! Every command gets its templates from a [`Project`], so all of them read an include alike. A project remembers what
//! it has read, and writes over none of it.

mod codes;
pub(crate) mod deployment;
mod environment;
pub(crate) mod files;
mod include;
pub(crate) mod input;
pub(crate) mod messages;
pub(crate) mod modules;
pub(crate) mod output;
pub(crate) mod parameters;
pub(crate) mod place;
pub(crate) mod scratch;
#[cfg(test)]
mod tests;
mod write;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use files::{Commit, Disk, Files, Listing, Unread, folder_of, way};
use foldhash::HashMap;
use include::IncludedFile;
use input::{InputFile, decode};
use messages::{FileRole, Messages};

use crate::aws::route::Route;
use crate::text::source::SourceMap;
use crate::text::write::json;
use crate::tree::code::Code;

/// The warnings about what CloudFormation does not read as the CLI does.
pub(crate) const ENDED_BY_BUNDLE: [Code; 4] =
    [Code::OUR_SHORT_TAG, Code::INCLUDED_SHORTHAND, Code::INCLUDE_IN_A_LIST, Code::NESTED_INCLUDE];

pub(crate) struct Project {
    files: Box<dyn Files>,
    /// The files that the user named. They are kept because a pipe can be read only once.
    named: RefCell<HashMap<PathBuf, Rc<[u8]>>>,
    /// The files that templates named.
    followed: RefCell<Vec<PathBuf>>,
    /// By the folder that was asked about.
    listings: RefCell<HashMap<PathBuf, Option<Listing>>>,
    tolerates_duplicate_keys: bool,
    remark: Option<(PathBuf, String, &'static str)>,
}

/// The file that a nested stack names.
pub(crate) struct NestedFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// Nothing if it is faulty. Its errors are dropped: the file may be no template at all, and hold any secret.
    pub template: Option<InputFile>,
}

impl Project {
    pub fn new(files: impl Files + 'static) -> Self {
        let (named, followed, listings) = Default::default();
        Self { files: Box::new(files), named, followed, listings, tolerates_duplicate_keys: false, remark: None }
    }

    pub fn disk() -> Self {
        Self::new(Disk)
    }

    /// The files of a commit, in the one repository that all of `paths` are in. A branch stands for its merge base with
    /// the current one, as in a pull request.
    pub fn at_commit(revision: &str, paths: &[PathBuf]) -> Result<Self, Messages> {
        let mut commit = Commit::find(revision, paths)?;
        let remark =
            commit.go_to_merge_base().zip(paths.first()).map(|((text, help), path)| (path.clone(), text, help));
        Ok(Self { remark, ..Self::new(commit) })
    }

    /// Notes on where the files come from.
    pub fn remarks(&self) -> Messages {
        self.remark.iter().map(|(path, text, help)| Messages::note(path, text, *help)).collect()
    }

    /// For templates that were deployed as they are: a key that is written twice gets a warning, and the last counts.
    pub fn tolerating_duplicate_keys(self) -> Self {
        Self { tolerates_duplicate_keys: true, ..self }
    }

    fn parse(&self, path: &Path, name: &Path, bytes: &[u8], role: FileRole) -> Result<InputFile, Messages> {
        let map = SourceMap::tolerating_duplicate_keys(self.tolerates_duplicate_keys);
        Ok(InputFile { path: path.into(), ..InputFile::parse_into(map, name, bytes, role)? })
    }

    /// What messages call the file.
    pub fn name(&self, path: &Path) -> PathBuf {
        self.files.name(path)
    }

    /// The bytes of a file that the user named.
    pub fn read(&self, path: &Path) -> Result<Rc<[u8]>, Messages> {
        self.try_read(path).map_err(|why| why.about(&self.name(path)))
    }

    /// Like `read`, for a caller to whom a missing file is no fault.
    pub fn try_read(&self, path: &Path) -> Result<Rc<[u8]>, Unread> {
        let kept = self.named.borrow().get(path).cloned();
        let bytes = kept.map_or_else(|| self.files.read(path).map(Rc::from), Ok)?;
        self.named.borrow_mut().insert(path.into(), bytes.clone());
        Ok(bytes)
    }

    /// A YAML or JSON file as it is written, with no include read.
    pub fn document(&self, path: &Path, role: FileRole) -> Result<InputFile, Messages> {
        self.parse(path, &self.name(path), &self.read(path)?, role)
    }

    /// A template as the macro would be sent it: with the keys of each local file in place of its `AWS::Include`.
    pub fn template(&self, path: &Path) -> Result<InputFile, Messages> {
        self.template_from(path, &self.read(path)?)
    }

    /// Each of these templates, but for a file that another of them includes. That is judged through its users.
    pub fn templates<'p>(&self, paths: &[&'p Path]) -> Vec<(&'p Path, Result<InputFile, Messages>)> {
        let mut loaded: Vec<_> = paths.iter().map(|path| (*path, self.template(path))).collect();
        let is_included = input::included_by(loaded.iter().flat_map(|(_, file)| file));
        loaded.retain(|(path, _)| !is_included(path));
        loaded
    }

    /// Like `template`, as if the file at `path` held these bytes.
    pub fn template_from(&self, path: &Path, bytes: &[u8]) -> Result<InputFile, Messages> {
        self.with_includes(self.parse(path, &self.name(path), bytes, FileRole::Template)?)
    }

    /// Like `template`, but the file may also be what `aws cloudformation get-template` prints.
    pub fn deployed_template(&self, path: &Path) -> Result<InputFile, Messages> {
        let mut file = self.document(path, FileRole::Template)?;
        if let Some(body) = file.root().get("TemplateBody").filter(|_| file.root().get("Resources").is_none()) {
            // There YAML is text and JSON is an object.
            let text = body.as_str().map_or_else(|| json::pretty(body), String::from);
            // Lines are counted within the body, so messages must not pass it off as the file.
            let name = PathBuf::from(format!("TemplateBody of {}", file.name().display()));
            file = self.parse(path, &name, text.as_bytes(), FileRole::Template)?;
        }
        self.with_includes(file)
    }

    /// The template that the one at `parent` names in a `TemplateURL` or `Location`.
    pub fn nested(&self, parent: &Path, location: &str) -> Result<NestedFile, Unread> {
        let (path, bytes) = self.follow(parent, location)?;
        Ok(NestedFile { template: self.template_from(&path, &bytes).ok(), path, bytes })
    }

    /// The location, from `parent`, of each file of its repository whose path ends in `ending`, such as
    /// `stacks/data.yaml`. With no repository, only the file at `ending` itself is found.
    pub fn locations_ending_in(&self, parent: &Path, ending: &str) -> Vec<String> {
        let ending = ending.trim_start_matches('/');
        if ending.is_empty() {
            return Vec::new();
        }
        self.locations_where(parent, |path| path.ends_with(ending) && Path::new(path).ends_with(ending))
            .unwrap_or_else(|| Vec::from_iter(self.exists(parent, ending).then(|| ending.into())))
    }

    /// The same for each file whose path in the repository `fits`. Nothing if there is no repository.
    pub fn locations_where(&self, parent: &Path, fits: impl Fn(&str) -> bool) -> Option<Vec<String>> {
        let folder = folder_of(parent);
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry(folder.into()).or_insert_with(|| self.files.listing(folder)).as_ref()?;
        let paths = listing.files.split('\0').filter(|path| fits(path));
        let mut found = Vec::from_iter(paths.map(|path| way(&listing.folder, Path::new(path))));
        found.sort();
        found.dedup();
        found.retain(|location| self.exists(parent, location));
        Some(found)
    }

    fn exists(&self, parent: &Path, location: &str) -> bool {
        self.files.follow(folder_of(parent), location).err() != Some(Unread::Absent)
    }

    /// Turns a `document` into a `template`.
    pub fn with_includes(&self, mut file: InputFile) -> Result<InputFile, Messages> {
        let mut open = |location: &str| {
            let (path, bytes) = self.follow(&file.path, location).map_err(|why| match why {
                Unread::Absent => format!("{why}; the path starts at the folder of the file that it is written in"),
                _ => format!("cannot read the file: {why}"),
            })?;
            let (text, flaw) = decode(&bytes);
            Ok(IncludedFile { path: self.name(&path), size: bytes.len(), text: flaw.is_none().then_some(text) })
        };
        let (template, inclusions, warnings) = include::resolve(Rc::make_mut(&mut file.map), &file.template, &mut open)
            .map_err(|fault| file.messages([fault]))?;
        file.warnings.extend(warnings);
        file.warnings.extend(file.map.duplicate_key_warnings());
        file.warnings.extend(Route::slip(&template.root));
        Route::Bundle.sift(&template.root, &ENDED_BY_BUNDLE, &mut file.warnings);
        Ok(InputFile { template, inclusions, ..file })
    }

    fn follow(&self, from: &Path, location: &str) -> Result<(PathBuf, Vec<u8>), Unread> {
        let (path, bytes) = self.files.follow(folder_of(from), location)?;
        self.followed.borrow_mut().push(path.clone());
        Ok((path, bytes))
    }

    /// Every file that has been read so far, in no order. One may be there twice.
    pub fn files_read(&self) -> Vec<PathBuf> {
        self.named.borrow().keys().chain(self.followed.borrow().iter()).cloned().collect()
    }
}
