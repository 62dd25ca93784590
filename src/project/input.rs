//! A template or a parameter file, parsed.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashSet;

use super::files::{folder_of, without_detours};
use super::include::Inclusions;
use super::messages::{FileRole, Messages, Subject};
use crate::aws::parameter::{self, Declared};
use crate::eval::builtin;
use crate::text::read::Format;
use crate::text::source::{FileId, SourceMap};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::node::{Node, Text};
use crate::tree::template::Template;

/// What messages call the file `-`.
pub(crate) const STANDARD_INPUT: &str = "<stdin>";

/// A file that was read and parsed.
#[derive(Clone)]
pub(crate) struct InputFile {
    /// Where it is kept. The paths in it start at this one's folder.
    pub path: PathBuf,
    pub role: FileRole,
    pub map: Rc<SourceMap>,
    pub template: Template,
    pub format: Format,
    pub(super) inclusions: Inclusions,
    /// About how the file is written.
    pub warnings: Vec<Diagnostic>,
    /// Parameters that no message may show the value of, since they are `NoEcho` in a template that gets the same one.
    pub secret_elsewhere: HashSet<Text>,
}

impl InputFile {
    /// For bytes from anywhere. `path` only names them in messages.
    pub fn parse(path: &Path, bytes: &[u8], role: FileRole) -> Result<Self, Messages> {
        Self::parse_into(SourceMap::default(), path, bytes, role)
    }

    pub(super) fn parse_into(mut map: SourceMap, path: &Path, bytes: &[u8], role: FileRole) -> Result<Self, Messages> {
        let (text, flaw) = decode(bytes);
        let file = map.add(path.into(), text);
        let template = match flaw.map_or_else(|| map.read(file), Err) {
            Ok(template) => template,
            Err(fault) => return Err(Messages::about(Subject::unparsed(map, role), [fault])),
        };
        let warnings = map.short_tag_warnings(&template.root, builtin::is_ours);
        let format = map.file(file).format;
        Ok(Self {
            path: path.into(),
            role,
            format,
            map: map.into(),
            template,
            inclusions: Inclusions::default(),
            warnings,
            secret_elsewhere: HashSet::default(),
        })
    }

    /// What messages call it, such as `main:template.yaml`.
    pub fn name(&self) -> &Path {
        &self.map.file(FileId::MAIN).path
    }

    pub fn root(&self) -> &Node {
        &self.template.root
    }

    /// The files whose keys are in it, at any depth.
    pub fn included(&self) -> impl Iterator<Item = PathBuf> {
        self.inclusions.locations.iter().map(|location| folder_of(&self.path).join(location.as_str()))
    }

    pub fn subject(&self) -> Subject {
        let secrets = self.parameters().filter(|one| one.is_secret).map(|one| one.name.clone()).collect();
        Subject { map: self.map.clone(), role: self.role, root: Some(self.root().clone()), secrets }
    }

    pub fn parameters(&self) -> impl Iterator<Item = Declared<'_>> {
        parameter::declared(self.root()).map(|mut declared| {
            declared.is_secret |= self.secret_elsewhere.contains(declared.name);
            declared
        })
    }

    /// Diagnostics whose paths lead into this file, ready to be reported.
    pub fn messages(&self, diagnostics: impl IntoIterator<Item = Diagnostic>) -> Messages {
        Messages::about(self.subject(), diagnostics)
    }

    pub fn warnings(&self) -> Messages {
        self.messages(self.warnings.iter().cloned())
    }
}

/// The test of whether one of `templates` includes a file. Such a file may be a module or a fragment, so it is judged
/// through them, and not as a template.
pub(crate) fn included_by<'t>(templates: impl IntoIterator<Item = &'t InputFile>) -> Box<dyn Fn(&Path) -> bool> {
    let identity = |path: &Path| path.canonicalize().unwrap_or_else(|_| without_detours(path));
    let included: HashSet<_> =
        templates.into_iter().flat_map(InputFile::included).map(|path| identity(&path)).collect();
    Box::new(move |path| included.contains(&identity(path)))
}

/// Whether a path stands for standard input, or standard output.
pub(crate) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(crate) fn file_name(path: &Path) -> String {
    if is_dash(path) { STANDARD_INPUT.into() } else { path.to_string_lossy().into_owned() }
}

/// The text, and an error at the first thing in it that is not text.
pub(crate) fn decode(bytes: &[u8]) -> (String, Option<Diagnostic>) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let flaw = if is_malformed { text.find(['\0', char::REPLACEMENT_CHARACTER]) } else { text.find('\0') };
    let fault = flaw.map(|offset| {
        Diagnostic::new(Code::FILE_NOT_TEXT, "the file has bytes that are not text")
            .help("save it as UTF-8, or as UTF-16 with a byte-order mark")
            .focused(Focus::Bytes(offset..offset))
    });
    (text.into_owned(), fault)
}
